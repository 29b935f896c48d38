"""A Plan with numbers in it: each cell's value, label and written arithmetic."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np

from cbow_core.base.diagram import Role
from cbow_core.base.messages import Message
from cbow_core.base.numerals import DEFAULT_DECIMALS, Array, decimals_to_show, format_number
from cbow_core.calc import cells, roundoff
from cbow_core.calc.cells import Expression, Index, Pattern, Ref
from cbow_core.calc.plan import Plan

LEAST_SAFE = 1e-300


@dataclass(frozen=True)
class Axis:
    """The labels along one side of a table."""

    title: Message
    labels: tuple[str, ...]
    # The places that the example touches, the most telling first, and the part that each plays.
    roles: Mapping[int, Role] = field(default_factory=dict, hash=False)


@dataclass(frozen=True, eq=False, repr=False)
class Calculation:
    plan: Plan
    inputs: Mapping[str, Any]  # the plan's givens
    axes: Mapping[str, Axis]

    @cached_property
    def shown(self) -> Mapping[str, Array]:
        """Every quantity for display, where a sum such as 0.1 + 0.2 − 0.3 is 0 and not 5.6e−17."""
        return roundoff.Swept(self.plan.quantities, self.sizes, self.inputs.__getitem__)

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

    def telling_cell(self, name: str) -> Index:
        """The cell that best shows how a quantity is worked: the target's, or else a context word's."""
        value = self.shown[name]
        touched = [list(axis.roles) or [0] for axis in self.axes_of(name)]
        replaced = self.plan.quantities[name].replaces
        tells = value != (self.shown[replaced.name] if replaced else 0)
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
        """The decimals to show a quantity with: more than asked only where an update would not show."""
        move = self._typical_moves.get(name, 0) if self.plan.quantities[name].replaces else 0
        return decimals_to_show(move, decimals)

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
