"""The operations on whole tables.

Each makes a Term, which holds the same operation in every form: a line of NumPy, a formula in TeX, the
pattern of one cell, and the signs to draw between its operands. Axes match by name, never by position.
"""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

from cbow_core.calc import functions
from cbow_core.calc.cells import Call, Cell, Choose, Over, Pattern, operand_names, parts
from cbow_core.calc.functions import (
    ATOM,
    POWER,
    PRODUCT,
    Expr,
    Function,
    Spelling,
    call,
    constant_text,
    infix,
)

Axes = tuple[str, ...]
# Each operand's name, after the sign that stands before it.
Signed = tuple[tuple[str, str], ...]
# "ids" are positions, which are never shown as numbers; "counts" are whole numbers.
Kind = Literal["values", "probabilities", "counts", "ids"]

# One multiplication of cells, and three products of tables.
_ENTRY_BY_ENTRY = replace(functions.MULTIPLY, tex=infix(r" \odot ", PRODUCT), sign="⊙")
_DOT = replace(functions.MULTIPLY, numpy=infix(" @ ", PRODUCT), sign="•")
_OUTER = replace(
    functions.MULTIPLY, numpy=call("np.multiply.outer"), tex=infix(r" \otimes ", PRODUCT, PRODUCT), sign="⊗"
)


class AxisError(TypeError):
    """Operands whose axes do not fit their operation."""


@dataclass(frozen=True, eq=False)
class Term:
    axes: Axes
    numpy: Expr
    tex: Expr
    cell: Pattern
    # None where signs alone, read from left to right, would not say what is done.
    signed: Signed | None = None
    # The arithmetic to show where `cell` would overflow or take the logarithm of zero.
    safe_cell: Pattern | None = None
    # The formula again, with a named function such as σ written out.
    tex_in_full: str = ""
    # What its NumPy does to one cell, where that is more careful than `cell`.
    careful_cell: Pattern | None = None
    # Its NumPy as the formula reads, where `numpy` is more careful.
    by_hand: str = ""
    # The operands that decide between `cell` and `safe_cell`, where not all of them do.
    guards: tuple[str, ...] | None = None
    # The axes that it takes to have a single place. A Calculation refuses numbers that have more.
    single: frozenset[str] = frozenset()

    def __post_init__(self) -> None:
        if len(self.axes) > 2:
            raise AxisError(f"A table has at most two axes, not {self.axes}")
        if len(set(self.axes)) < len(self.axes):
            raise AxisError(f"The two axes of a table need different names, not {self.axes}. Rename one.")

    def __radd__(self, other: float) -> "Term":
        return each_cell(functions.ADD, other, self)

    def __rmul__(self, other: float) -> "Term":
        return each_cell(functions.MULTIPLY, other, self)

    def __rtruediv__(self, other: float) -> "Term":
        return each_cell(functions.DIVIDE, other, self)

    def __rpow__(self, other: float) -> "Term":
        return each_cell(functions.RAISE, other, self)

    def __add__(self, other: "Term | float") -> "Term":
        return each_cell(functions.ADD, self, other)

    def __sub__(self, other: "Term | float") -> "Term":
        return each_cell(functions.SUBTRACT, self, other)

    def __rsub__(self, other: float) -> "Term":
        return each_cell(functions.SUBTRACT, other, self)

    def __mul__(self, other: "Term | float") -> "Term":
        are_tables = self.axes and isinstance(other, Term) and other.axes
        return each_cell(_ENTRY_BY_ENTRY if are_tables else functions.MULTIPLY, self, other)

    def __truediv__(self, other: "Term | float") -> "Term":
        quotient = each_cell(functions.DIVIDE, self, other)
        if (
            isinstance(other, Named) and other.kind == "counts" and not other.axes
        ):  # a mean, as books write it
            share = functions.DIVIDE.tex.write(Expr("1"), other.tex)
            return replace(quotient, tex=infix(" ", PRODUCT, PRODUCT).write(share, self.tex))
        return quotient

    def __pow__(self, other: "Term | float") -> "Term":
        return each_cell(functions.RAISE, self, other)

    def __neg__(self) -> "Term":
        return each_cell(functions.NEGATE, self)

    def __matmul__(self, other: "Term") -> "Term":
        """The sum of products along the one axis that the two share."""
        shared = [axis for axis in self.axes if axis in other.axes]
        if len(shared) != 1:
            raise AxisError(f"@ needs exactly one axis in both {self.axes} and {other.axes}")
        left, right = (tuple(axis for axis in term.axes if axis not in shared) for term in (self, other))
        first, second = _laid(self, (*left, *shared)), _laid(other, (*shared, *right))
        if left and right:  # between two matrices, a formula must say which is turned
            first, second = (
                _transposed_if(first, first is not self),
                _transposed_if(second, second is not other),
            )
        product = _applied(_DOT, left + right, first, second)
        cell, careful = (Over("add", shared[0], each) for each in (product.cell, product.computed))
        return replace(product, cell=cell, careful_cell=careful)

    @property
    def computed(self) -> Pattern:
        """The pattern that gives a cell's number, whatever its operands are."""
        return self.cell if self.careful_cell is None else self.careful_cell

    @property
    def code(self) -> str:
        return self.numpy.text

    @property
    def operands(self) -> Signed:
        """What it is worked from, in reading order. A sign is "" where none would be truthful."""
        names = dict.fromkeys(operand_names(self.cell))
        if self.signed and len(self.signed) == len(names):
            return self.signed
        return tuple(("", name) for name in names)

    def computed_as(self, safe: "Term", guard: "Named | None" = None) -> "Term":
        """Written as people work it by hand, but computed in a form that cannot overflow.

        The safe form is also written out once an operand, or else the `guard`, overflows or comes to 0.
        """
        if set(safe.axes) != set(self.axes):
            raise AxisError(f"{safe.axes} cannot stand for {self.axes}")
        return replace(
            self,
            numpy=_laid(safe, self.axes).numpy,
            safe_cell=safe.cell,
            careful_cell=safe.computed,
            by_hand=self.code,
            guards=(guard.name,) if guard else None,
            single=self.single | safe.single,
        )


@dataclass(frozen=True, eq=False)
class LibraryCall:
    """A result that nobody works by hand, such as an SVD. It has no cell pattern."""

    # It may use only NumPy, as `np`, because exported scripts include its source.
    function: Callable[..., Any]
    operands: tuple[str, ...]
    axes: Axes
    tex: str = ""
    # Which of the function's results is meant, if it gives several.
    part: int | None = None

    @property
    def numpy(self) -> Expr:
        index = "" if self.part is None else f"[{self.part}]"
        return Expr(f"{self.function.__name__}({', '.join(self.operands)}){index}")


@dataclass(frozen=True, eq=False, kw_only=True)
class Named(Term):
    """A table with a name. With no rule and no library call, it is an input."""

    cell: Cell
    name: str
    rule: Term | None = None
    library: LibraryCall | None = None
    kind: Kind = "values"

    @property
    def is_input(self) -> bool:
        return not (self.rule or self.library)

    @property
    def source(self) -> Expr:
        """The NumPy that makes it."""
        return (self.rule or self.library or self).numpy

    @cached_property
    def needs(self) -> tuple[str, ...]:
        """Every table that is read to make it, in any of its forms."""
        if not self.rule:
            return self.library.operands if self.library else ()
        read = (part for pattern in (self.rule.cell, self.rule.computed) for part in parts(pattern))
        return tuple(dict.fromkeys(part.name for part in read if isinstance(part, Cell)))


def named(
    name: str,
    axes: Axes,
    tex: Expr | None = None,
    kind: Kind = "values",
    rule: Term | LibraryCall | None = None,
) -> Named:
    cell, signed = Cell(name, axes), (("", name),)
    table = Named(axes, Expr(name), tex or Expr(name), signed=signed, cell=cell, name=name, kind=kind)
    return replace(table, library=rule) if isinstance(rule, LibraryCall) else replace(table, rule=rule)


def library(
    function: Callable[..., Any], *operands: Named, axes: Axes, tex: str = "", part: int | None = None
) -> LibraryCall:
    return LibraryCall(function, tuple(each.name for each in operands), axes, tex, part)


def each_cell(function: Function, *arguments: Term | float) -> Term:
    """A function of matching cells. An argument with fewer axes is repeated along the others."""
    terms = list(map(_term, arguments))
    axes = _common_axes(*terms)
    return _applied(function, axes, *(_laid(term, axes) for term in terms))


def _term(value: Term | float) -> Term:
    """A number as a table with no axes."""
    if isinstance(value, Term):
        if isinstance(value, Named) and value.kind == "ids":
            raise AxisError(f"{value.name} holds positions, which are not numbers to calculate with")
        return value
    if not value < math.inf:
        raise ValueError(f"{value} cannot be a constant")
    text, binds = constant_text(float(value)), ATOM if value >= 0 else functions.SUM
    tex = re.sub(r"e([+-]\d+)", lambda power: rf" \cdot 10^{{{int(power[1])}}}", text).removeprefix(
        r"1 \cdot "
    )
    code, tex = ("-np.inf", r"-\infty") if value == -math.inf else (text, tex)
    return Term((), Expr(code, binds), Expr(tex, min(binds, PRODUCT) if "^" in tex else binds), float(value))


def _common_axes(*terms: Term) -> Axes:
    axes = max((term.axes for term in terms), key=len)
    for term in (term for term in terms if not set(term.axes) <= set(axes)):
        raise AxisError(f"{term.axes} does not fit {axes}")
    return axes


def _laid(term: Term, axes: Axes) -> Term:
    """The term with its NumPy turned or widened, so that NumPy's positions agree with the names."""
    if term.axes == axes[len(axes) - len(term.axes) :]:
        return term
    change = ".T" if len(term.axes) == 2 else "[:, None]"
    return replace(term, numpy=Expr(term.numpy.bracketed() + change))


def _transposed_if(term: Term, is_turned: bool) -> Term:
    return replace(term, tex=Expr(term.tex.bracketed() + r"^{\top}", POWER)) if is_turned else term


def _single(*terms: Term) -> frozenset[str]:
    return frozenset(axis for term in terms for axis in term.single)


def _applied(function: Function, axes: Axes, *terms: Term) -> Term:
    return Term(
        axes,
        function.numpy.write(*(term.numpy for term in terms)),
        function.tex.write(*(term.tex for term in terms)),
        Call(function.name, tuple(term.cell for term in terms)),
        _signed(function, *terms) if function.sign else None,
        careful_cell=Call(function.name, tuple(term.computed for term in terms)),
        single=_single(*terms),
    )


def _signed(function: Function, left: Term, right: Term) -> Signed | None:
    needs_brackets = left.numpy.binds < function.plain.first or right.numpy.binds < function.plain.rest
    if needs_brackets or not (left.signed and right.signed):
        return None
    return (*left.signed, (function.sign, right.signed[0][1]), *right.signed[1:])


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
    yes, no = _term(yes), _term(no)
    axes = _common_axes(flags, yes, no)
    code = call("np.where").write(*(_laid(term, axes).numpy for term in (flags, yes, no)))
    tex = Expr(rf"{yes.tex.text} \text{{ if }} {flags.tex.text} \neq 0 \text{{, else }} {{{no.tex.text}}}", 0)
    cell, careful = Choose(flags.cell, yes.cell, no.cell), Choose(flags.cell, yes.computed, no.computed)
    return Term(axes, code, tex, cell, careful_cell=careful, single=_single(yes, no))


# Along an axis. That of a vector need not be named. `index` is the letter under the Σ.


def _along(function: str, method: str, term: Term, axis: str | None, tex: Expr) -> Term:
    axis = _only_axis(term) if axis is None else axis
    side, rest = _place(axis, _term(term)), tuple(own for own in term.axes if own != axis)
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
    return _applied(_OUTER, (_only_axis(left), _only_axis(right)), _term(left), _term(right))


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
    return _by_ids(ids, axis, _term(1), (axis,), Expr(code))


def scatter(amounts: Term, ids: Named, like: Named, axis: str) -> Term:
    """The reverse of `look_up`: each entry, row or column is added at the place that its id names."""
    side, size = _place(_ids_axis(ids), amounts), f"{like.name}.shape[{_place(axis, like)}]"
    axes = tuple(axis if own in ids.axes else own for own in amounts.axes)
    one_hot, table = f"np.eye({size})[{ids.name}]", amounts.numpy.bracketed()
    if len(axes) == 1:
        code = Expr(f"np.bincount({ids.name}, {amounts.code}, minlength={size})")
    else:
        code = Expr(f"{table} @ {one_hot}" if side else f"{one_hot}.T @ {table}", PRODUCT)
    return _by_ids(ids, axis, _term(amounts), axes, code)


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
