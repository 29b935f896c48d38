"""A cell's arithmetic in Excel's notation."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, cast

from xlsxwriter.utility import xl_rowcol_to_cell

from cbow_core.calc import cells
from cbow_core.calc.cells import Applied, Call, Cell, Expression, Index, Pattern, Ref
from cbow_core.calc.functions import FUNCTIONS

EXCEL = {name: function.excel for name, function in FUNCTIONS.items()}
# Excel allows a formula 8,192 characters and a function 255 arguments; this many terms stay within both.
MOST_TERMS = 50


class Place(NamedTuple):
    """Where a table's first cell is."""

    sheet: str
    row: int
    column: int

    def address(self, seen_from: str, at: tuple[int, ...] = ()) -> str:
        row, column = (0, 0, *at)[-2:]
        cell: str = xl_rowcol_to_cell(self.row + row, self.column + column)
        return cell if seen_from == self.sheet else "'{}'!{}".format(self.sheet.replace("'", "''"), cell)


def formula(
    expression: Expression, places: Mapping[str, Place], sheet: str, set_aside: Callable[[Expression], str]
) -> str:
    """`=B12*B7+C12*B8`. `set_aside` works part of a long sum in another cell, and gives its address."""

    def address(cell: Ref) -> str:
        # A range, or a part set aside, stands in the expression under its own text.
        return places[cell.name].address(sheet, cell.at) if cell.name in places else cell.name

    def shortened(part: Expression) -> Expression:
        if not isinstance(part, Applied):
            return part
        function, terms = part.function, part.arguments
        if len(terms) > 2 and (ends := _ends_of_run(terms)):
            first, last = address(ends[0]), address(ends[1]).rpartition("!")[2]
            return Ref(f"{FUNCTIONS[function].excel_range}({first}:{last})", ())
        if len(terms) > MOST_TERMS:
            groups = (terms[start : start + MOST_TERMS] for start in range(0, len(terms), MOST_TERMS))
            return Applied(function, tuple(Ref(set_aside(Applied(function, each)), ()) for each in groups))
        return Applied(function, tuple(map(shortened, terms)))

    return "=" + cells.write(shortened(expression), address, EXCEL)


def filled_across(
    pattern: Pattern, axes: tuple[str, ...], places: Mapping[str, Place], sheet: str
) -> Callable[[Index], str] | None:
    """`formula` by a cell's index, if a table's formulas differ only in their addresses: it is spelt once."""
    operands: list[tuple[Place, list[int | None]]] = []

    def blank(part: Pattern) -> Expression:
        if isinstance(part, Call):
            return Applied(part.function, tuple(map(blank, part.arguments)))
        if isinstance(part, Cell):
            operands.append((places[part.name], [axes.index(a) if a in axes else None for a in part.axes]))
            return Ref("{}", ())
        return cast(float, part)

    for part in cells.parts(pattern):
        if not (isinstance(part, Call | float) or (isinstance(part, Cell) and not part.via)):
            return None
    spelt = "=" + cells.write(blank(pattern), lambda cell: cell.name, EXCEL)
    return lambda at: spelt.format(
        *(
            place.address(sheet, tuple(0 if side is None else at[side] for side in sides))
            for place, sides in operands
        )
    )


def _ends_of_run(terms: tuple[Expression, ...]) -> tuple[Ref, Ref] | None:
    """The first and last of the terms, if they are neighbouring cells of one row or column."""
    first, last = terms[0], terms[-1]
    if isinstance(first, Ref) and isinstance(last, Ref):
        for axis, start in enumerate(first.at):
            run = ((*first.at[:axis], start + step, *first.at[axis + 1 :]) for step in range(len(terms)))
            if terms == tuple(Ref(first.name, at) for at in run):
                return first, last
    return None
