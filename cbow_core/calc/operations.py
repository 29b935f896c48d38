"""The operations on whole tables.

Each makes a Term, which holds the same operation in every form: a line of NumPy, a formula in TeX, the
pattern of one cell, and the signs to draw between its operands. Axes match by name, never by position.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

from cbow_core.calc import functions
from cbow_core.calc.cells import Call, Cell, Choose, Over, Pattern, operand_names, parts
from cbow_core.calc.functions import ATOM, PRODUCT, Expr, Function, Spelling, call, infix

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
        if isinstance(other, Named) and other.kind == "counts":  # a mean, as books write it
            share = functions.DIVIDE.tex.write(Expr("1"), other.tex)
            return replace(quotient, tex=infix(" ", PRODUCT, PRODUCT).write(share, self.tex))
        return quotient

    def __pow__(self, other: float) -> "Term":
        return each_cell(functions.RAISE, self, other)

    def __neg__(self) -> "Term":
        return each_cell(functions.NEGATE, self)

    def __matmul__(self, other: "Term") -> "Term":
        """The sum of products along the one axis that the two share."""
        shared = [axis for axis in self.axes if axis in other.axes]
        if len(shared) != 1:
            raise AxisError(f"@ needs exactly one axis in both {self.axes} and {other.axes}")
        left, right = (tuple(axis for axis in term.axes if axis not in shared) for term in (self, other))
        product = _applied(_DOT, left + right, _laid(self, (*left, *shared)), _laid(other, (*shared, *right)))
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

    def computed_as(self, safe: "Term") -> "Term":
        """Written as people work it by hand, but computed in a form that cannot overflow."""
        if set(safe.axes) != set(self.axes):
            raise AxisError(f"{safe.axes} cannot stand for {self.axes}")
        return replace(
            self,
            numpy=_laid(safe, self.axes).numpy,
            safe_cell=safe.cell,
            careful_cell=safe.computed,
            by_hand=self.code,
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
    terms = [each if isinstance(each, Term) else _constant(each) for each in arguments]
    axes = _common_axes(*terms)
    return _applied(function, axes, *(_laid(term, axes) for term in terms))


def _constant(value: float) -> Term:
    written = Expr(f"{value:g}", ATOM if value >= 0 else functions.SUM)
    return Term((), written, written, float(value))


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


def _applied(function: Function, axes: Axes, *terms: Term) -> Term:
    if len(axes) > 2:
        raise AxisError(f"A table has at most two axes, not {axes}")
    return Term(
        axes,
        function.numpy.write(*(term.numpy for term in terms)),
        function.tex.write(*(term.tex for term in terms)),
        Call(function.name, tuple(term.cell for term in terms)),
        _signed(function, *terms) if function.sign else None,
        careful_cell=Call(function.name, tuple(term.computed for term in terms)),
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


def exp(term: Term) -> Term:
    return each_cell(functions.EXP, term)


def ln(term: Term) -> Term:
    return each_cell(functions.LN, term)


def length(term: Term) -> Term:
    """The length of a vector, or of each row of a matrix."""
    squares = each_cell(functions.SQUARE, term)
    code = f"{squares.numpy.bracketed()}.sum({'axis=1' if len(term.axes) > 1 else ''})"
    tex = Expr(rf"\sum {squares.tex.text}", PRODUCT)
    summed = Term(term.axes[:-1], Expr(code), tex, Over("add", term.axes[-1], squares.cell))
    return each_cell(functions.SQRT, summed)


def sigmoid(term: Term) -> Term:
    in_full = _constant(1) / (_constant(1) + exp(-term))
    return replace(each_cell(functions.SIGMOID, term), tex_in_full=in_full.tex.text, by_hand=in_full.code)


def relu(term: Term) -> Term:
    larger = each_cell(functions.MAX, 0, term)
    return replace(larger, tex=call(r"\text{ReLU}").write(term.tex), tex_in_full=larger.tex.text)


def positive(term: Term) -> Term:
    """1 where a cell is above 0, and 0 elsewhere."""
    return each_cell(functions.POSITIVE, term)


def softplus(term: Term) -> Term:
    """ln(1 + e^x), in a form that holds for any x."""
    safe = relu(term) + ln(_constant(1) + exp(-each_cell(functions.ABS, term)))
    careful = Call(functions.LOG_ADD_EXP, (0.0, term.computed))
    return replace(safe, numpy=Expr(f"np.logaddexp(0, {term.code})"), careful_cell=careful)


def log_sum_exp(scores: Named, exp_sum: Named) -> Term:
    """ln(exp_sum), taken from the scores so that a sum of 1 + 1e-20 keeps its small part."""
    careful = Over(functions.LOG_ADD_EXP, _only_axis(scores), scores.cell)
    return replace(ln(exp_sum), numpy=call("np.logaddexp.reduce").write(scores.numpy), careful_cell=careful)


def total(term: Term, index: str = "j") -> Term:
    """The sum of a vector, or of a matrix's rows. `index` is the letter under the Σ."""
    code = f"{term.numpy.bracketed()}.sum({'axis=0' if len(term.axes) > 1 else ''})"
    tex = Spelling(rf"\sum\nolimits_{{{index}}} ", binds=PRODUCT, first=PRODUCT).write(term.tex)
    signed = (("Σ" * (len(term.axes) > 1), term.name),) if isinstance(term, Named) else None
    cell, careful = (Over("add", term.axes[0], each) for each in (term.cell, term.computed))
    return Term(term.axes[1:], Expr(code), tex, cell, signed, careful_cell=careful)


def largest(vector: Named) -> Term:
    cell = Over("max", _only_axis(vector), vector.cell)
    return Term((), Expr(f"{vector.name}.max()"), functions.MAX.tex.write(vector.tex), cell)


def outer(left: Term, right: Term) -> Term:
    """Each entry of one vector times each entry of another."""
    if _only_axis(left) == _only_axis(right):
        raise AxisError(f"An outer product needs two different axes, not {left.axes} twice")
    return _applied(_OUTER, left.axes + right.axes, left, right)


def choose(flags: Named, yes: Term, no: Term) -> Term:
    axes = _common_axes(flags, yes, no)
    code = call("np.where").write(*(_laid(term, axes).numpy for term in (flags, yes, no)))
    tex = call(r"\text{if}").write(flags.tex, yes.tex, no.tex)
    careful = Choose(flags.cell, yes.computed, no.computed)
    return Term(axes, code, tex, Choose(flags.cell, yes.cell, no.cell), careful_cell=careful)


def look_up(table: Named, axis: str, ids: Named) -> Term:
    """The rows, columns or entries of a table that a list of ids names."""
    code = f"{table.name}[{':, ' * _place(axis, table)}{ids.name}]"
    axes = tuple(_only_axis(ids) if own == axis else own for own in table.axes)
    if len(set(axes)) < len(axes):
        raise AxisError(f"Looking up would give {axes}")
    cell = Cell(table.name, table.axes, via=(axis, ids.cell))
    return Term(axes, Expr(code), Expr(f"{table.tex.text}[{ids.tex.text}]"), cell, table.signed)


def only_row(rows: Term) -> Term:
    code = Expr(f"{rows.numpy.bracketed()}[0]")
    return Term(rows.axes[1:], code, rows.tex, rows.cell, careful_cell=rows.computed)


def tally(ids: Named, like: Named, axis: str, amounts: Named | None = None) -> Term:
    """For each place along an axis of `like`, how many ids name it, or the sum of their amounts."""
    if amounts and amounts.axes != ids.axes:
        raise AxisError(f"Each of {ids.axes} needs an amount, not {amounts.axes}")
    size = f"{like.name}.shape[{_place(axis, like)}]"
    code = f"np.bincount({ids.name}, {f'{amounts.name}, ' if amounts else ''}minlength={size})"
    each = amounts or _constant(1)
    tex = Expr(rf"\sum\nolimits_{{{ids.tex.text}}} {each.tex.text}", PRODUCT)
    return Term((axis,), Expr(code), tex, Over("add", _only_axis(ids), each.cell, (axis, ids.cell)))


def product_by(groups: Named, like: Named, factors: Named) -> Term:
    """For each entry of `like`, the product of the factors that belong to it, which lie side by side."""
    if factors.axes != groups.axes:
        raise AxisError(f"Each of {groups.axes} needs a factor, not {factors.axes}")
    code = f"np.multiply.reduceat({factors.name}, np.unique({groups.name}, return_index=True)[1])"
    cell = Over("multiply", _only_axis(groups), factors.cell, (_only_axis(like), groups.cell))
    return Term(like.axes, Expr(code), Expr(rf"\prod {factors.tex.text}", PRODUCT), cell)
