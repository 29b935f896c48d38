"""Operations on tables, beyond + − × ÷ and @. Each makes a Term, or refuses axes that do not fit."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from cbow_core.calc import functions
from cbow_core.calc.cells import Call, Cell, Choose, Over
from cbow_core.calc.functions import PRODUCT, Expr, Spelling, call, infix
from cbow_core.calc.terms import (
    Axes,
    AxisError,
    LibraryCall,
    Named,
    Term,
    as_term,
    combined,
    common_axes,
    each_cell,
    laid,
    named,
    single_axes,
)

_OUTER = replace(
    functions.MULTIPLY, numpy=call("np.multiply.outer"), tex=infix(r" \otimes ", PRODUCT, PRODUCT), sign="⊗"
)


def _place(axis: str, term: Term) -> int:
    if axis not in term.axes:
        raise AxisError(f"{term.axes} has no axis {axis!r}")
    return term.axes.index(axis)


def _only_axis(term: Term) -> str:
    if len(term.axes) != 1:
        raise AxisError(f"A vector is needed, not {term.axes}")
    return term.axes[0]


def _ids_axis(ids: Named) -> str:
    if ids.kind != "ids":
        raise AxisError(f"{ids.name} is not a list of ids")
    return _only_axis(ids)


# Functions of each cell.


def exp(term: Term) -> Term:
    return each_cell(functions.EXP, term)


def ln(term: Term) -> Term:
    return each_cell(functions.LN, term)


def log2(term: Term) -> Term:
    return each_cell(functions.LOG2, term)


def sqrt(term: Term) -> Term:
    return each_cell(functions.SQRT, term)


def square(term: Term) -> Term:
    return each_cell(functions.SQUARE, term)


def maximum(term: Term, other: Term | float) -> Term:
    return each_cell(functions.MAX, term, other)


def minimum(term: Term, other: Term | float) -> Term:
    return each_cell(functions.MIN, term, other)


def sigmoid(term: Term) -> Term:
    in_full = 1 / (1 + exp(-term))
    return replace(each_cell(functions.SIGMOID, term), tex_in_full=in_full.tex.text, by_hand=in_full.code)


def relu(term: Term) -> Term:
    larger = each_cell(functions.MAX, 0, term)
    return replace(larger, tex=call(r"\text{ReLU}").write(term.tex), tex_in_full=larger.tex.text)


def positive(term: Term) -> Term:
    """1 where a cell is above 0, and 0 elsewhere."""
    return each_cell(functions.POSITIVE, term)


def softplus(term: Term) -> Term:
    """ln(1 + e^x), in a form that holds for any x."""
    safe = relu(term) + ln(1 + exp(-each_cell(functions.ABS, term)))
    careful = Call(functions.LOG_ADD_EXP, (0.0, term.computed))
    return replace(safe, numpy=Expr(f"np.logaddexp(0, {term.code})"), careful_cell=careful)


def choose(flags: Named, yes: Term | float, no: Term | float) -> Term:
    """`yes` where a flag is not 0, and `no` where it is."""
    yes, no = as_term(yes), as_term(no)
    axes = common_axes(flags, yes, no)
    code = call("np.where").write(*(laid(term, axes).numpy for term in (flags, yes, no)))
    tex = Expr(rf"{yes.tex.text} \text{{ if }} {flags.tex.text} \neq 0 \text{{, else }} {{{no.tex.text}}}", 0)
    cell, careful = Choose(flags.cell, yes.cell, no.cell), Choose(flags.cell, yes.computed, no.computed)
    return Term(axes, code, tex, cell, careful_cell=careful, single=single_axes(yes, no))


# Along an axis. That of a vector need not be named. `index` is the letter under the Σ.


def _along(function: str, method: str, term: Term, axis: str | None, tex: Expr) -> Term:
    axis = _only_axis(term) if axis is None else axis
    side, rest = _place(axis, as_term(term)), tuple(own for own in term.axes if own != axis)
    code = Expr(f"{term.numpy.bracketed()}.{method}({f'axis={side}' if rest else ''})")
    cell, careful = Over(function, axis, term.cell), Over(function, axis, term.computed)
    return Term(rest, code, tex, cell, careful_cell=careful, single=term.single)


def total(term: Term, axis: str | None = None, *, index: str = "j") -> Term:
    tex = Spelling(rf"\sum\nolimits_{{{index}}} ", binds=PRODUCT, first=PRODUCT).write(term.tex)
    signed = (("Σ" * (len(term.axes) > 1), term.name),) if isinstance(term, Named) else None
    return replace(_along("add", "sum", term, axis, tex), signed=signed)


def largest(term: Term, axis: str | None = None) -> Term:
    return _along("max", "max", term, axis, functions.MAX.tex.write(term.tex))


def smallest(term: Term, axis: str | None = None) -> Term:
    return _along("min", "min", term, axis, functions.MIN.tex.write(term.tex))


def length(term: Term, axis: str | None = None) -> Term:
    """The Euclidean length."""
    squares = square(term)
    return sqrt(_along("add", "sum", squares, axis, Expr(rf"\sum {squares.tex.text}", PRODUCT)))


def log_sum_exp(scores: Named, exp_sum: Named) -> Term:
    """ln(exp_sum), taken from the scores so that a sum of 1 + 1e-20 keeps its small part."""
    if exp_sum.axes:
        raise AxisError(f"The sum of a vector has no axes, not {exp_sum.axes}")
    careful = Over(functions.LOG_ADD_EXP, _only_axis(scores), scores.cell)
    return replace(ln(exp_sum), numpy=call("np.logaddexp.reduce").write(scores.numpy), careful_cell=careful)


# Changes of shape.


def outer(left: Term, right: Term) -> Term:
    """Each entry of one vector times each entry of another."""
    return combined(_OUTER, (_only_axis(left), _only_axis(right)), as_term(left), as_term(right))


def renamed(table: Named, **names: str) -> Named:
    """The same table with other names for its axes: `renamed(x, query="key")`. The lengths must agree."""
    for axis in names:
        _place(axis, table)
    axes = tuple(names.get(axis, axis) for axis in table.axes)
    return named(table.name, axes, table.tex, table.kind)


def only_row(rows: Term) -> Term:
    """The one row of a matrix, or the one entry of a vector."""
    if not rows.axes:
        raise AxisError("A single number has no rows")
    code, single = Expr(f"{rows.numpy.bracketed()}[0]"), rows.single | {rows.axes[0]}
    return Term(rows.axes[1:], code, rows.tex, rows.cell, careful_cell=rows.computed, single=single)


# By lists of ids.


def look_up(table: Named, axis: str, ids: Named) -> Term:
    """The rows, columns or entries of a table that a list of ids names."""
    code = f"{table.name}[{':, ' * _place(axis, table)}{ids.name}]"
    axes = tuple(_ids_axis(ids) if own == axis else own for own in table.axes)
    cell = Cell(table.name, table.axes, via=(axis, ids.cell))
    return Term(axes, Expr(code), Expr(f"{table.tex.text}[{ids.tex.text}]"), cell, table.signed)


def tally(ids: Named, like: Named, axis: str) -> Term:
    """For each place along an axis of `like`, how many ids name it."""
    code = f"np.bincount({ids.name}, minlength={like.name}.shape[{_place(axis, like)}])"
    return _by_ids(ids, axis, as_term(1), (axis,), Expr(code))


def scatter(amounts: Term, ids: Named, like: Named, axis: str) -> Term:
    """The reverse of `look_up`: each entry, row or column is added at the place that its id names."""
    side, size = _place(_ids_axis(ids), amounts), f"{like.name}.shape[{_place(axis, like)}]"
    axes = tuple(axis if own in ids.axes else own for own in amounts.axes)
    one_hot, table = f"np.eye({size})[{ids.name}]", amounts.numpy.bracketed()
    if len(axes) == 1:
        code = Expr(f"np.bincount({ids.name}, {amounts.code}, minlength={size})")
    else:
        code = Expr(f"{table} @ {one_hot}" if side else f"{one_hot}.T @ {table}", PRODUCT)
    return _by_ids(ids, axis, as_term(amounts), axes, code)


def _by_ids(ids: Named, axis: str, amounts: Term, axes: Axes, code: Expr) -> Term:
    if _ids_axis(ids) == axis:
        raise AxisError(f"The ids must lie along another axis than {axis!r}, whose places they name")
    tex = Spelling(rf"\sum\nolimits_{{{ids.tex.text}}} ", binds=PRODUCT, first=PRODUCT).write(amounts.tex)
    cell, careful = (
        Over("add", ids.axes[0], each, (axis, ids.cell)) for each in (amounts.cell, amounts.computed)
    )
    return Term(axes, code, tex, cell, careful_cell=careful, single=amounts.single)


def product_by(groups: Named, like: Named, factors: Named) -> Term:
    """For each entry of `like`, the product of the factors that belong to it, which lie side by side."""
    if factors.axes != groups.axes or like.axes == groups.axes:
        raise AxisError(f"Factors along {factors.axes} cannot be grouped by {groups.axes} into {like.axes}")
    code = f"np.multiply.reduceat({factors.name}, np.unique({groups.name}, return_index=True)[1])"
    cell = Over("multiply", _ids_axis(groups), factors.cell, (_only_axis(like), groups.cell))
    return Term(like.axes, Expr(code), Expr(rf"\prod {factors.tex.text}", PRODUCT), cell)


# With no cell pattern.


def library(
    function: Callable[..., Any], *operands: Named, axes: Axes, part: int | None = None
) -> LibraryCall:
    tables = tuple(each.name for each in operands if each.kind != "ids")
    return LibraryCall(function, tuple(each.name for each in operands), axes, part, tables)
