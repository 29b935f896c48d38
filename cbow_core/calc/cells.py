"""Which cells make one cell of a result, and how.

A Pattern holds for every cell of a quantity, by naming axes instead of indices. `expand` turns it
into the Expression of one cell, which can be written out or evaluated on any numbers, and `tabulate`
works it for all the cells at once.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from cbow_core.base.numerals import Array
from cbow_core.calc.functions import ATOM, FUNCTIONS, LOG_ADD_EXP, SUM, Expr, Spelling, applied, constant_text

Index: TypeAlias = tuple[int, ...]
# A choice that is left open, as a function of the flag and the two branches. Only workbooks need it.
IF = "if"
# An extra last axis, along which `tabulate` works several versions of a table. An operand may lack it.
VERSIONS = "versions of the table"


class Ref(NamedTuple):
    """One cell of one quantity."""

    name: str
    at: Index


@dataclass(frozen=True)
class Cell:
    """A quantity's cell at the present indices. With `via`, one axis is read from a list of ids."""

    name: str
    axes: tuple[str, ...]
    via: "tuple[str, Cell] | None" = None


@dataclass(frozen=True)
class Call:
    function: str
    arguments: "tuple[Pattern, ...]"


@dataclass(frozen=True)
class Over:
    """A sum, product, minimum or maximum along an axis; with `where`, of the terms whose id is an index."""

    function: str
    axis: str
    term: "Pattern"
    where: tuple[str, Cell] | None = None


@dataclass(frozen=True)
class Choose:
    """`yes` where the flag is not 0, and `no` where it is."""

    flag: Cell
    yes: "Pattern"
    no: "Pattern"


Pattern: TypeAlias = Cell | Call | Over | Choose | float


@dataclass(frozen=True)
class Applied:
    function: str
    arguments: "tuple[Expression, ...]"


Expression: TypeAlias = Ref | Applied | float


def expand(
    pattern: Pattern, at: Mapping[str, int], values: Mapping[str, Any], sizes: Mapping[str, int]
) -> Expression:
    """The arithmetic of the cell at the given index along each axis."""
    match pattern:
        case Cell():
            return _locate(pattern, at, values)
        case Call(function, arguments):
            return Applied(function, tuple([expand(argument, at, values, sizes) for argument in arguments]))
        case Choose(flag, yes, no):
            return expand(yes if _read(flag, at, values) else no, at, values, sizes)
        case Over(function, axis, term, where):
            places = np.flatnonzero(values[where[1].name] == at[where[0]]) if where else range(sizes[axis])
            terms = tuple(expand(term, {**at, axis: int(index)}, values, sizes) for index in places)
            return Applied(function, terms) if len(terms) > 1 else terms[0] if terms else 0.0
    return pattern


def _locate(cell: Cell, at: Mapping[str, int], values: Mapping[str, Any]) -> Ref:
    if cell.via:
        at = {**at, cell.via[0]: _read(cell.via[1], at, values)}
    return Ref(cell.name, tuple([at.get(axis, 0) for axis in cell.axes]))


def _read(cell: Cell, at: Mapping[str, int], values: Mapping[str, Any]) -> int:
    return int(values[cell.name][_locate(cell, at, values).at])


def operand_names(pattern: Pattern) -> Iterator[str]:
    """The quantities whose numbers a pattern works on."""
    match pattern:
        case Cell(name):
            yield name
        case Call(_, arguments):
            for argument in arguments:
                yield from operand_names(argument)
        case Choose(flag, yes, no):
            for part in (yes, no, flag):
                yield from operand_names(part)
        case Over(_, _, term):
            yield from operand_names(term)


def parts(pattern: Pattern) -> Iterator[Pattern]:
    """A pattern and all that it is made of."""
    yield pattern
    match pattern:
        case Call(_, inner):
            pass
        case Choose(flag, yes, no):
            inner = (flag, yes, no)
        case Over(_, _, term, where):
            inner = (term, where[1]) if where else (term,)
        case Cell(_, _, (_, ids)):
            inner = (ids,)
        case _:
            inner = ()
    for part in inner:
        yield from parts(part)


def references(expression: Expression) -> Iterator[Ref]:
    if isinstance(expression, Ref):
        yield expression
    elif isinstance(expression, Applied):
        for argument in expression.arguments:
            yield from references(argument)


def evaluate(expression: Expression, read: Callable[[Ref], Any]) -> Any:
    """Work an expression on the numbers that `read` gives for its cells."""
    if isinstance(expression, Ref):
        return read(expression)
    if isinstance(expression, Applied):
        values = [evaluate(part, read) for part in expression.arguments]
        if expression.function == IF:
            return values[1] if values[0] else values[2]
        return applied(FUNCTIONS[expression.function].evaluate, values)
    return expression


# What is done to the terms of a sum, given the name of the axis that they lie along (their first).
TermChange: TypeAlias = Callable[[str, Array], Array]
_EVALUATE = {name: function.evaluate for name, function in FUNCTIONS.items()} | {LOG_ADD_EXP: np.logaddexp}


def tabulate(
    pattern: Pattern,
    axes: tuple[str, ...],
    sizes: Mapping[str, int],
    read: Callable[[str], Array],
    terms: TermChange | None = None,
    functions: Mapping[str, Any] = _EVALUATE,
) -> Array:
    """`expand` and `evaluate` for every cell at once."""
    compute, shape = _prepared(pattern, axes, tuple(sizes.items()))
    table = np.asarray(compute(read, terms, functions))
    return table if table.shape == shape else np.broadcast_to(table, shape)


# Computes part of a pattern, given `tabulate`'s last three arguments.
_Compute: TypeAlias = Callable[[Callable[[str], Array], TermChange | None, Mapping[str, Any]], Any]


@lru_cache(maxsize=1024)
def _prepared(
    pattern: Pattern, axes: tuple[str, ...], lengths: tuple[tuple[str, int], ...]
) -> tuple[_Compute, Index]:
    """A pattern's function and shape. Cached, since the checker tabulates a pattern thousands of times."""
    sizes = dict(lengths)

    def places(axis: str, depth: int) -> Any:
        return np.arange(sizes[axis]).reshape(-1, *[1] * depth)

    def prepare(part: Pattern, at: Mapping[str, Any], depth: int) -> _Compute:
        """An index is here an array of indices."""
        match part:
            case Cell(operand, own_axes, via):
                index = [at.get(axis, 0) for axis in (*own_axes, VERSIONS)]
                ids = prepare(via[1], at, depth) if via else None

                def cells(read: Callable[[str], Array], *rest: Any) -> Any:
                    table, where = read(operand), index.copy()
                    if via and ids:
                        where[own_axes.index(via[0])] = ids(read, *rest)
                    return table[tuple(where[: table.ndim])]

                return cells
            case Call(function, arguments):
                inner = [prepare(argument, at, depth) for argument in arguments]
                return lambda read, terms, functions: applied(
                    functions[function], [each(read, terms, functions) for each in inner]
                )
            case Choose(flag, yes, no):
                inner = [prepare(each, at, depth) for each in (flag, yes, no)]
                return lambda *given: np.where(*(each(*given) for each in inner))
            case Over():
                return prepare_over(part, at, depth)
        return lambda read, terms, functions: part

    def prepare_over(over: Over, at: Mapping[str, Any], depth: int) -> _Compute:
        inner = {**at, over.axis: places(over.axis, depth)}
        term, zeros = prepare(over.term, inner, depth + 1), np.zeros(inner[over.axis].shape)
        ids, wanted = (
            (prepare(over.where[1], inner, depth + 1), at[over.where[0]]) if over.where else (None, 0)
        )

        def compute(
            read: Callable[[str], Array], terms: TermChange | None, functions: Mapping[str, Any]
        ) -> Any:
            function, values = functions[over.function], term(read, terms, functions) + zeros
            if ids:
                values = np.where(ids(read, terms, functions) == wanted, values, function.identity)
            if terms and over.function == "add":
                values = terms(over.axis, values)
            # From the left, as it is written. `reduce` may pair the terms off, and end on another bit.
            return function.accumulate(values)[-1]

        return compute

    at = {axis: places(axis, len(axes) - 1 - order) for order, axis in enumerate(axes)}
    return prepare(pattern, at, len(axes)), tuple(sizes[axis] for axis in axes)


PLAIN: Mapping[str, Spelling] = {name: function.plain for name, function in FUNCTIONS.items()}


def write(
    expression: Expression, leaf: Callable[[Ref], str], notation: Mapping[str, Spelling] = PLAIN
) -> str:
    """`0.35 × 0.1 + 0.6 × (−0.5)`, where `leaf` writes each cell."""

    def written(part: Expression) -> Expr:
        if isinstance(part, Applied):
            return notation[part.function].write(*map(written, part.arguments))
        text = leaf(part) if isinstance(part, Ref) else constant_text(part)
        return Expr(text, SUM if text.startswith(("−", "-", ">")) else ATOM)

    return written(expression).text
