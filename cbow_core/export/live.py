"""The app's own sheet as one HTML file, in which the inputs can be edited with no server."""

from typing import Any

from cbow_core.base.messages import InputError, msg
from cbow_core.calc.calculation import Calculation
from cbow_core.export.packing import packed_page
from cbow_core.export.sheet.content import whole_content
from cbow_core.export.sheet.viewing import Viewing

_STYLES = tuple(f"sheet/{name}.css" for name in ("table", "diagram", "sheet", "picture", "slides"))


def render(calculation: Calculation, language: str, decimals: int) -> str:
    if calculation.other_inputs is None:
        raise InputError(
            msg(
                "A batch of {count:,} is too large for a live sheet of this lesson. Choose a smaller batch.",
                count=len(calculation.batch),
            )
        )
    page = content(calculation, Viewing(language, decimals))
    return packed_page("sheet/alone.js", "default", _STYLES, page, language)


def content(calculation: Calculation, viewing: Viewing) -> dict[str, Any]:
    """What web/sheet/alone.js needs."""
    whole = whole_content(calculation, viewing)
    # Only Python can draw at random again.
    return whole | {"stages": [stage | {"drawn": None} for stage in whole["stages"]], "isAlone": True}
