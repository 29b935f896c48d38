"""A cell's arithmetic in Excel's notation."""

import math
from collections.abc import Callable, Container, Mapping
from dataclasses import replace
from typing import NamedTuple, cast

from xlsxwriter.utility import xl_rowcol_to_cell

from cbow_core.calc import cells
from cbow_core.calc.cells import Applied, Call, Cell, Choose, Expression, Index, Over, Pattern, Ref
from cbow_core.calc.functions import FUNCTIONS, call, constant_text

EXCEL = {name: function.excel for name, function in FUNCTIONS.items()} | {cells.IF: call("IF", ",")}
# Excel has no infinity. This stands for −∞, and its EXP is 0 too.
MINUS_INFINITY = -1e300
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

    def span(self, seen_from: str, first: Index, last: Index) -> str:
        return f"{self.address(seen_from, first)}:{self.address(self.sheet, last)}"


def with_ifs(pattern: Pattern, changing: Container[str]) -> Pattern:
    """The pattern with IF for each choice whose flag can change in the workbook."""
    match pattern:
        case Choose(flag, yes, no):
            yes, no = with_ifs(yes, changing), with_ifs(no, changing)
            return Call(cells.IF, (flag, yes, no)) if flag.name in changing else Choose(flag, yes, no)
        case Call(function, arguments):
            return Call(function, tuple(with_ifs(each, changing) for each in arguments))
        case Over():
            return replace(pattern, term=with_ifs(pattern.term, changing))
    return pattern


def _written(expression: Expression, address: Callable[[Ref], str]) -> str:
    return "=" + cells.write(expression, address, EXCEL).replace(
        constant_text(-math.inf), f"{MINUS_INFINITY:G}"
    )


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
        if len(terms) > 2 and function != cells.IF and (ends := _ends_of_run(terms)):
            span = places[ends[0].name].span(sheet, ends[0].at, ends[1].at)
            return Ref(f"{FUNCTIONS[function].excel_range}({span})", ())
        if len(terms) > MOST_TERMS:
            groups = (terms[start : start + MOST_TERMS] for start in range(0, len(terms), MOST_TERMS))
            return Applied(function, tuple(Ref(set_aside(Applied(function, each)), ()) for each in groups))
        return Applied(function, tuple(map(shortened, terms)))

    return _written(shortened(expression), address)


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
    spelt = _written(blank(pattern), lambda cell: cell.name)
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
