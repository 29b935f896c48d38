"""Terms: tables on named axes, and their arithmetic. operations.py has the other operations.

A Term holds one operation in every form: a line of NumPy, a formula in TeX, the
pattern of one cell, and the signs to draw between its operands. Axes match by name, never by position.
"""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

from cbow_core.calc import functions
from cbow_core.calc.cells import Call, Cell, Over, Pattern, operand_names, parts
from cbow_core.calc.functions import (
    ATOM,
    POWER,
    PRODUCT,
    Expr,
    Function,
    constant_text,
    infix,
)

Axes = tuple[str, ...]
# Each operand's name, after the sign that stands before it.
Signed = tuple[tuple[str, str], ...]
# "ids" are positions, which are never shown as numbers; "counts" are whole numbers.
Kind = Literal["values", "probabilities", "counts", "ids"]

# One multiplication of cells, and two products of tables.
_ENTRY_BY_ENTRY = replace(functions.MULTIPLY, tex=infix(r" \odot ", PRODUCT), sign="⊙")
_DOT = replace(functions.MULTIPLY, numpy=infix(" @ ", PRODUCT), sign="•")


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
        first, second = laid(self, (*left, *shared)), laid(other, (*shared, *right))
        if left and right:  # between two matrices, a formula must say which is turned
            first, second = (
                _transposed_if(first, first is not self),
                _transposed_if(second, second is not other),
            )
        product = combined(_DOT, left + right, first, second)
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
            numpy=laid(safe, self.axes).numpy,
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
    # Which of the function's results is meant, if it gives several.
    part: int | None = None
    # The operands that are drawn beside the result. Lists of ids are not.
    tables: tuple[str, ...] = ()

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


def each_cell(function: Function, *arguments: Term | float) -> Term:
    """A function of matching cells. An argument with fewer axes is repeated along the others."""
    terms = list(map(as_term, arguments))
    axes = common_axes(*terms)
    return combined(function, axes, *(laid(term, axes) for term in terms))


def as_term(value: Term | float) -> Term:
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


def common_axes(*terms: Term) -> Axes:
    axes = max((term.axes for term in terms), key=len)
    for term in (term for term in terms if not set(term.axes) <= set(axes)):
        raise AxisError(f"{term.axes} does not fit {axes}")
    return axes


def laid(term: Term, axes: Axes) -> Term:
    """The term with its NumPy turned or widened, so that NumPy's positions agree with the names."""
    if term.axes == axes[len(axes) - len(term.axes) :]:
        return term
    change = ".T" if len(term.axes) == 2 else "[:, None]"
    return replace(term, numpy=Expr(term.numpy.bracketed() + change))


def _transposed_if(term: Term, is_turned: bool) -> Term:
    return replace(term, tex=Expr(term.tex.bracketed() + r"^{\top}", POWER)) if is_turned else term


def single_axes(*terms: Term) -> frozenset[str]:
    return frozenset(axis for term in terms for axis in term.single)


def combined(function: Function, axes: Axes, *terms: Term) -> Term:
    return Term(
        axes,
        function.numpy.write(*(term.numpy for term in terms)),
        function.tex.write(*(term.tex for term in terms)),
        Call(function.name, tuple(term.cell for term in terms)),
        _signed(function, *terms) if function.sign else None,
        careful_cell=Call(function.name, tuple(term.computed for term in terms)),
        single=single_axes(*terms),
    )


def _signed(function: Function, left: Term, right: Term) -> Signed | None:
    needs_brackets = left.numpy.binds < function.plain.first or right.numpy.binds < function.plain.rest
    if needs_brackets or not (left.signed and right.signed):
        return None
    return (*left.signed, (function.sign, right.signed[0][1]), *right.signed[1:])
