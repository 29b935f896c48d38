"""Formulas as MathML, which browsers draw with no script and no download."""

from functools import cache


@cache
def mathml(tex: str) -> str:
    """A stage's formula as a `<math>` element. The TeX must hold no words of a person's."""
    from latex2mathml.converter import convert  # slow to import

    return convert(tex, display="block")
