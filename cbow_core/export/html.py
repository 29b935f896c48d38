"""Documents as one HTML file that needs nothing else, or as a fragment of another."""

from collections.abc import Sequence
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from cbow_core.calc.calculation import Calculation
from cbow_core.export.diagrams import label_corner
from cbow_core.export.document import SUBSCRIPT, Document, solved_step
from cbow_core.export.mathml import mathml

# What fits a printed page, in characters and rows, and the room that a cell has for handwriting.
PAGE_WIDTH, PAGE_HEIGHT, BLANK_WIDTH = 86, 36, 8


def render(calculation: Calculation, language: str, decimals: int) -> str:
    return page([solved_step(calculation, language, decimals)])


def page(documents: Sequence[Document]) -> str:
    """One file. In print, each document starts on a new sheet of paper."""
    return templates().get_template("page.html").render(documents=documents)


def fragment(documents: Sequence[Document]) -> str:
    """The same, to stand in another's page."""
    return templates().get_template("documents.html").render(documents=documents)


@cache
def templates() -> Environment:
    loaded = Environment(
        loader=PackageLoader("cbow_core.export"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=StrictUndefined,
    )
    loaded.globals["label_corner"] = label_corner
    loaded.filters["mathml"] = lambda tex: Markup(mathml(tex))
    loaded.filters["subscripts"] = lambda text: Markup(SUBSCRIPT.sub(r"<sub>\1</sub>", str(escape(text))))
    loaded.filters["css_text"] = lambda text: "".join(f"\\{ord(letter):06x}" for letter in text)
    loaded.filters["pieces"] = lambda table: table.pieces(
        PAGE_WIDTH, PAGE_HEIGHT, 0 if table.cells[0][0] else BLANK_WIDTH
    )
    return loaded
