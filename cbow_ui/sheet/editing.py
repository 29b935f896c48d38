"""The edits that come back from the sheet."""

from decimal import Decimal

from cbow_core.base.numerals import parse_number
from cbow_core.calc.calculation import Calculation
from cbow_core.calc.cells import Index
from cbow_core.matrices import place_block, with_titled
from cbow_core.models.methods import calculate
from cbow_ui.shell import bridge
from cbow_ui.shell.state import Workspace


def pasted_cells(
    calculation: Calculation, name: str, at: list[int], text: str, transposed: bool
) -> dict[Index, str]:
    """The cells of a quantity that a paste at `at` fills, as written, with "" for a blank."""
    return place_block(text, [axis.labels for axis in calculation.axes_of(name)], at, transposed)


@bridge.action
def set_weight(work: Workspace, name: str, at: list[int], text: str) -> None:
    work.set_cells(name, {tuple(at): parse_number(text)})


@bridge.action
def set_weights(work: Workspace, name: str, cells: list[tuple[list[int], str]]) -> None:
    work.set_cells(name, {tuple(at): parse_number(text) for at, text in cells})


@bridge.action
def paste_weights(work: Workspace, name: str, at: list[int], text: str, transposed: bool) -> None:
    if work.method == "word2vec" and (lesson := with_titled(work.lesson, text, work.transposed)):
        work.commit(
            lesson, [key for key in lesson.weights if getattr(lesson, key) != getattr(work.lesson, key)]
        )
        return
    cells = pasted_cells(calculate(work.lesson_for_page), name, at, text, transposed)
    work.set_cells(name, {index: parse_number(cell) for index, cell in cells.items() if cell})


@bridge.action
def nudge_weight(work: Workspace, name: str, at: list[int], by: float) -> None:
    # In decimal, so that 0.2 nudged by 0.1 is 0.3.
    value = Decimal(repr(float(work.table(name)[tuple(at)]))) + Decimal(repr(by))
    work.set_cells(name, {tuple(at): float(value)})
