"""A Plan with numbers in it: each cell's value, label and written arithmetic."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple, Self

import numpy as np

from cbow_core.base import notebook
from cbow_core.base.diagram import Role
from cbow_core.base.messages import InputError, Message, msg
from cbow_core.base.numerals import DEFAULT_DECIMALS, Array, decimals_to_show, format_number
from cbow_core.calc import cells, fitting, roundoff
from cbow_core.calc.about import About, Member
from cbow_core.calc.cells import Expression, Index, Pattern, Ref
from cbow_core.calc.notation import in_notation
from cbow_core.calc.plan import Plan, Stage
from cbow_core.calc.program import program

LEAST_SAFE = 1e-300


@dataclass(frozen=True)
class Axis:
    """The labels along one side of a table."""

    title: Message
    labels: tuple[str, ...]
    # The places that the example touches, the most informative first, and the part that each plays.
    roles: Mapping[int, Role] = field(default_factory=dict, hash=False)
    # Whether its labels only count its places, as those of a vector's dimensions do.
    is_numbered: bool = False
    # What an exported script calls the list of its labels, if it needs one.
    variable: str = ""

    @classmethod
    def numbered(cls, title: Message, length: int) -> Self:
        return cls(title, tuple(str(place + 1) for place in range(length)), is_numbered=True)


class Comparison(NamedTuple):
    """One number before and after the update, as shown."""

    label: str
    before: str
    after: str


@dataclass(frozen=True, eq=False, repr=False)
class Calculation(Mapping[str, Any]):
    """`calculation["h"]` is labelled pandas data (a float for a scalar); a notebook shows the tables."""

    plan: Plan
    inputs: Mapping[str, Any]  # the numbers of the plan's givens
    axes: Mapping[str, Axis]
    about: About = field(default_factory=About, kw_only=True)

    def __post_init__(self) -> None:
        fitting.check_inputs(self.plan, self.inputs, self.sizes)

    # The numbers.

    @cached_property
    def arrays(self) -> dict[str, Array]:
        """Every quantity in float64, as NumPy computes it."""
        return self.plan.work(self.plan.tables, self._with_batch(self.inputs, self.plan.quantities))

    @cached_property
    def forward(self) -> dict[str, Array]:
        """The same for the forward pass alone, which is all that the answer to an edit needs."""
        return self.plan.work(self.plan.forward, self.inputs)

    @cached_property
    def shown(self) -> Mapping[str, Array]:
        """Every quantity for display, where a sum such as 0.1 + 0.2 − 0.3 is 0 and not 5.6e−17."""
        return roundoff.CleanedTables(self.plan.quantities, self.sizes, self._given)

    def _given(self, name: str) -> Any:
        quantity = self.plan.quantities[name]
        if not quantity.library:
            return self.inputs[name]
        fitting.check_shape(quantity, self.arrays[name], self.sizes)
        return roundoff.from_library(self.arrays[name])

    @cached_property
    def givens(self) -> dict[str, Any]:
        """Every quantity that has no cell pattern: the inputs, a batch's sums and what a library gives."""
        from_library = {each.name: self.shown[each.name] for each in self.plan.tables if each.library}
        return self._with_batch(self.inputs, self.plan.quantities) | from_library

    def compute(self, *wanted: str, **changes: Any) -> tuple[Any, ...]:
        """Some quantities, quickly, with other values for some of the inputs."""
        run, needs = program(self.plan.tables, wanted)
        return run(**self._with_batch({**self.inputs, **changes}, needs))

    # Changing the inputs.

    def with_givens(self, **inputs: Any) -> Self:
        """The same calculation on other numbers."""
        return replace(self, inputs={**self.inputs, **inputs})

    def edited(self, cell: Ref, value: float) -> Self:
        """The same calculation after a person has changed one cell of an input."""
        allowed = self.plan.quantities[cell.name].naming.editable
        if not allowed:
            raise InputError(msg("{cell} cannot be edited.", cell=self.label(cell)))
        if not allowed.least <= value <= allowed.most:
            least, most = format_number(allowed.least), format_number(allowed.most)
            raise InputError(
                msg("{cell} must be from {least} to {most}.", cell=self.label(cell), least=least, most=most)
            )
        table = np.array(self.inputs[cell.name], dtype=float)
        table[cell.at] = value
        return self.with_givens(**{cell.name: table[()]})

    @cached_property
    def after(self) -> Self:
        """The same calculation, worked again on the inputs that it updated."""
        return self.with_givens(**{old: self.arrays[new] for old, new in self.plan.updates.items()})

    # A model with batches overrides these.

    @property
    def batch(self) -> Sequence[Member]:
        """The examples that share this update, in order; none where each has an update of its own."""
        return ()

    @property
    def other_inputs(self) -> Sequence[Mapping[str, Any]] | None:
        """The inputs in which each other example of the batch differs, or None if there are too many."""
        return ()

    def member(self, position: int) -> "Calculation":
        """One example of the batch by itself, on the same weights."""
        raise IndexError(position)

    def member_inputs(self, position: int) -> Mapping[str, Any]:
        """The inputs in which that example differs from the others."""
        raise IndexError(position)

    def _with_batch(self, inputs: Mapping[str, Any], needs: Container[str]) -> dict[str, Any]:
        """The inputs, with the sums over the rest of the batch that are needed."""
        return dict(inputs)

    # What stands out.

    @property
    def main_quantities(self) -> list[str]:
        """Those that every textbook works, under names that stay."""
        return [quantity.name for quantity in self.plan.tables if quantity.naming.rank == "main"]

    @cached_property
    def marks(self) -> dict[str, dict[Index, Message]]:
        """For each quantity that has any, the cells that deserve a second look, with the reason."""
        marks: dict[str, dict[Index, Message]] = {}
        for stage in self.plan.stages:
            for (name, at), reason in stage.marks(self).items() if stage.marks else ():
                marks.setdefault(name, {})[at] = reason
        return marks

    @cached_property
    def headline(self) -> dict[str, Ref]:
        """The results that stay in view, by their labels, the last result first."""
        found = {}
        for each in (each for each in reversed(self.plan.tables) if each.naming.headline):
            axes = self.axes_of(each.name)
            for at in np.ndindex(*(len(axis.labels) for axis in axes)):
                labels = ", ".join(axis.labels[place] for axis, place in zip(axes, at, strict=True))
                found[each.naming.headline + (f"({labels})" if axes else "")] = Ref(each.name, at)
        return found

    def outcome(self, decimals: int = DEFAULT_DECIMALS) -> list[Comparison]:
        """The headline before and after the update, or nothing if there is no update."""
        rows = []
        updated = self.with_givens(**{old: self.shown[new] for old, new in self.plan.updates.items()})
        for label, cell in self.headline.items() if self.plan.updates else ():
            before, after = (float(each.shown[cell.name][cell.at]) for each in (self, updated))
            enough = decimals_to_show(after - before, decimals)
            rows.append(Comparison(label, format_number(before, enough), format_number(after, enough)))
        return rows

    def course_formula(self, stage: Stage) -> str:
        """A stage's formula in the symbols of the chosen course, or "" if there is nothing to add."""
        return in_notation(stage.formula, self.plan, self.about.notation) if self.about.notation else ""

    # Single cells.

    @cached_property
    def sizes(self) -> dict[str, int]:
        return {name: len(axis.labels) for name, axis in self.axes.items()}

    def axes_of(self, name: str) -> list[Axis]:
        return [self.axes[axis] for axis in self.plan.quantities[name].axes]

    def pattern(self, name: str) -> Pattern:
        """A result's arithmetic as it is worked by hand, unless these numbers are too extreme for that."""
        rule = self.plan.quantities[name].rule
        if rule is None:
            raise KeyError(name)
        if rule.safe_cell is not None:
            for operand in self.plan.guards(name):
                if not np.all((self.shown[operand] > LEAST_SAFE) & (self.shown[operand] < np.inf)):
                    return rule.safe_cell
        return rule.cell

    def expression(self, cell: Ref, pattern: Pattern | None = None) -> Expression:
        """Which cells make this one, and how."""
        at = dict(zip(self.plan.quantities[cell.name].axes, cell.at, strict=True))
        return cells.expand(
            self.pattern(cell.name) if pattern is None else pattern, at, self.shown, self.sizes
        )

    def featured_cell(self, name: str) -> Index:
        """The cell that best shows how a quantity is worked: one at a place with a role, and not 0."""
        value = self.shown[name]
        touched = [list(axis.roles) or [0] for axis in self.axes_of(name)]
        replaced = self.plan.quantities[name].replaces
        tells = (value != (self.shown[replaced.name] if replaced else 0)) & (value != -np.inf)
        if value.ndim == 2 and not any(axis.roles for axis in self.axes_of(name)):
            touched = [list(range(length)) for length in value.shape]
        return next((at for at in product(*touched) if tells[at]), next(product(*touched)))

    def label(self, cell: Ref, symbol: str = "") -> str:
        """`u[love]`, or another symbol with this cell's indices."""
        labels = [axis.labels[index] for axis, index in zip(self.axes_of(cell.name), cell.at, strict=True)]
        symbol = symbol or self.plan.quantities[cell.name].symbol
        return f"{symbol}[{', '.join(labels)}]" if labels else symbol

    @cached_property
    def _typical_moves(self) -> dict[str, float]:
        moves = {
            name: np.abs(self.shown[name] - self.shown[quantity.replaces.name])
            for name, quantity in self.plan.quantities.items()
            if quantity.replaces
        }
        return {name: float(np.median(move[move > 0])) for name, move in moves.items() if move.any()}

    def decimals(self, name: str, decimals: int) -> int:
        """The decimals to show a quantity with: more than asked where it or its update needs them."""
        quantity = self.plan.quantities[name]
        move = self._typical_moves.get(name, 0) if quantity.replaces else 0
        return decimals_to_show(move, max(decimals, quantity.naming.least_decimals))

    def text(self, cell: Ref, decimals: int = DEFAULT_DECIMALS) -> str:
        return format_number(float(self.shown[cell.name][cell.at]), self.decimals(cell.name, decimals))

    def arithmetic(self, cell: Ref, decimals: int = DEFAULT_DECIMALS) -> str:
        """`u[love] = 0.35 × 0.1 + 0.6 × 0.5 = 0.335`"""
        expression = self.expression(cell)
        if isinstance(expression, Ref):
            working = self.label(expression)
        else:
            finer = self.decimals(cell.name, decimals)
            working = cells.write(expression, lambda operand: self.text(operand, finer))
        return " = ".join(dict.fromkeys([self.label(cell), working, self.text(cell, decimals)]))

    # The Python face.

    def __getitem__(self, name: str) -> Any:
        import pandas as pd  # slow to import, and only this needs it

        value = self.arrays[name]
        labels = [list(axis.labels) for axis in self.axes_of(name)]
        if len(labels) == 2:
            return pd.DataFrame(value, index=labels[0], columns=labels[1], copy=True)
        return pd.Series(value, index=labels[0], name=name, copy=True) if labels else float(value)

    def __contains__(self, name: object) -> bool:
        return name in self.plan.quantities

    # Mapping's own equality would compare tables, which has no single answer.
    __eq__, __hash__ = object.__eq__, object.__hash__

    def __iter__(self) -> Iterator[str]:
        return iter(self.plan.quantities)

    def __len__(self) -> int:
        return len(self.plan.quantities)

    def __repr__(self) -> str:
        return f"<{self.about.title}: {', '.join(self.main_quantities)}>"

    def _repr_html_(self) -> str:
        return notebook.as_html(self)
