"""A document as text for a terminal."""

import io
from collections.abc import Iterator, Sequence

from rich.cells import cell_len, set_cell_size
from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.rule import Rule
from rich.segment import Segment, Segments
from rich.style import Style
from rich.table import Table as Grid
from rich.text import Text

from cbow_core.base.diagram import Role
from cbow_core.calc.calculation import Calculation
from cbow_core.export.document import Document, Section, solved_step
from cbow_core.export.mathml import plain_formula
from cbow_core.export.tables import COLUMN_GAP, Label, Table

FILE_WIDTH = 100
INDENT = 4
STYLES: dict[Role | None, Style] = {
    "context": Style(color="blue", bold=True),
    "target": Style(color="dark_orange3", bold=True),
    "negative": Style(color="magenta"),
    None: Style(),
}


def render(calculation: Calculation, language: str, decimals: int) -> str:
    file = io.StringIO()
    console = Console(file=file, width=FILE_WIDTH, color_system=None, force_jupyter=False)
    show(solved_step(calculation, language, decimals), console)
    return "".join(f"{line.rstrip()}\n" for line in file.getvalue().splitlines())


def show(document: Document, console: Console) -> None:
    # Every string goes in as Text, which rich never reads as markup.
    facts = Grid.grid(padding=(0, COLUMN_GAP))
    facts.add_column(style="dim")
    facts.add_column(overflow="fold")
    for fact in document.facts:
        facts.add_row(Text(fact.name), Text(fact.value, STYLES[fact.role]))
    console.print(Text(document.title + "\n", "bold"), facts)
    for part in document.parts:
        console.print(Text(), Rule(Text(part.title, "bold"), align="left", style="dim"))
        for section in part.sections:
            for block in _section(section, console.width - INDENT):
                console.line()
                console.print(block, crop=False)


def _indented(lines: Sequence[str], style: str = "") -> RenderableType:
    return Padding(Text("\n".join(lines), style), (0, 0, 0, INDENT), expand=False)


def _section(section: Section, width: int) -> Iterator[RenderableType]:
    title = [Text(f"{section.number:<{INDENT}}{section.title}", "bold")] if section.title else []
    if section.why:
        yield Group(*title, _indented([section.why]))
    if section.formula:
        yield _indented([plain_formula(section.formula)], "italic")
    if section.course_formula:
        yield _indented([f"{section.course_label} {plain_formula(section.course_formula)}"], "italic")
    for table in section.tables:
        for piece in table.pieces(width):
            yield Segments(_table(piece))
    if section.arithmetic:
        yield _indented(section.arithmetic)
    if section.remarks:
        yield _indented(section.remarks, "italic")


def _table(table: Table) -> Iterator[Segment]:
    """Laid out here, because rich's own tables take minutes over the largest lesson."""
    margin, end = Segment(" " * INDENT), Segment.line()
    symbol = table.symbol if table.columns else f"{table.symbol} = {table.cells[0][0]}"
    yield from (margin, Segment(symbol and f"{symbol}  ", Style(bold=True)))
    yield from (Segment(table.caption, Style(dim=True)), end)
    if not table.columns:
        return
    side, *widths = table.widths
    widths = [width + COLUMN_GAP for width in widths]
    yield Segment(" " * (INDENT + side))
    for label, width in zip(table.columns, widths, strict=True):
        yield Segment(" " * (width - cell_len(label.text)) + label.text, STYLES[label.role])
    yield from (end, margin, Segment("─" * (side + sum(widths)), Style(dim=True)), end)
    for label, row in zip(table.rows or [Label("")], table.aligned, strict=True):
        cells = (
            text.rjust(width - len(filler)).ljust(width)
            for (text, filler), width in zip(row, widths, strict=True)
        )
        yield from (margin, Segment(set_cell_size(label.text, side), STYLES[label.role]))
        yield from (Segment("".join(cells)), end)
