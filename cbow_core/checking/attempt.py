"""A step worked again from a person's own numbers, by the arithmetic that the sheet shows."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import takewhile
from typing import Any, TypeAlias

import numpy as np

from cbow_core.base.numerals import Array
from cbow_core.calc.cells import Call, Over, Pattern, TermChange, operand_names, parts, tabulate
from cbow_core.calc.plan import Plan
from cbow_core.models.word2vec.trace import Trace

Change: TypeAlias = Callable[[Array], Array]
Rule: TypeAlias = Callable[["StudentAttempt"], Array]


@dataclass(frozen=True, eq=False)
class StudentAttempt:
    """One account of how a person went through a step. Its tables are worked when first asked for."""

    trace: Trace
    written: Mapping[str, Array]  # taken as exact; NaN where blank
    patterns: Mapping[str, Pattern]  # another sound way to a quantity
    mistakes: Mapping[str, Rule] = field(default_factory=dict)
    roundings: Mapping[str, Change] = field(default_factory=dict)  # of cells left blank
    terms: TermChange | None = None  # of the sums that work their terms out
    givens: Mapping[str, Array] = field(default_factory=dict)  # as the person had them
    # The quantities whose written cells this account, or one made from it, has looked for.
    consulted: set[str] = field(default_factory=set)
    _values: dict[str, Array] = field(default_factory=dict, init=False)

    def but(self, **changes: Any) -> "StudentAttempt":
        return replace(self, **changes)

    def value(self, name: str) -> Array:
        """What the person had for a quantity: their own cells, and the rest as this account has it."""
        if name not in self._values:
            written = self.written.get(name)
            if self._has_blanks(name):
                worked = self.worked(name)
                worked = self.roundings[name](worked) if name in self.roundings else worked
                written = worked if written is None else np.where(np.isnan(written), worked, written)
            self._values[name] = np.asarray(written)
        return self._values[name]

    def worked(self, name: str) -> Array:
        """What the person's earlier numbers give for a quantity."""
        if name in self.mistakes:
            return self.mistakes[name](self)
        if name in self.trace.givens:
            return self.givens.get(name, self.trace.arrays[name])
        return self.by_hand(name)

    def by_hand(
        self, name: str, swaps: Mapping[str, Array] | None = None, terms: TermChange | None = None
    ) -> Array:
        """A quantity's own arithmetic, with some operands swapped for other numbers if asked."""

        def read(operand: str) -> Array:
            if swaps and operand in swaps:
                return np.asarray(swaps[operand])
            return self.as_read(operand, by=name)

        quantity, sizes = self.trace.plan.quantities[name], self.trace.sizes
        pattern, rule = self.pattern(name), quantity.rule
        if self.terms and not terms and self.works_terms(name):
            terms = self.terms
        table = tabulate(pattern, quantity.axes, sizes, read, terms)
        if rule and rule.safe_cell is not None and not np.isfinite(table).all():
            return np.where(np.isfinite(table), table, tabulate(rule.safe_cell, quantity.axes, sizes, read))
        return table

    def as_read(self, operand: str, by: str) -> Array:
        """An operand of a later quantity. Who writes only its copy, a bias's gradient, goes on from that."""
        value = self.value(operand)
        for copy in _copies(self.trace.plan, operand, by):
            self.consulted.add(copy)
            if copy in self.written and operand not in self.written:
                value = np.where(np.isnan(self.written[copy]), value, self.written[copy])
        return value

    def pattern(self, name: str) -> Pattern:
        """A quantity's arithmetic by hand. A given has none, and stands as a constant."""
        rule = self.trace.plan.quantities[name].rule
        return self.patterns.get(name, rule.cell if rule else 0.0)

    def operands(self, name: str) -> list[str]:
        return list(dict.fromkeys(operand_names(self.pattern(name))))

    def calls(self, name: str, *functions: str) -> list[Call]:
        """Where a quantity's arithmetic uses one of these functions."""
        return [
            part
            for part in parts(self.pattern(name))
            if isinstance(part, Call) and part.function in functions
        ]

    def works_terms(self, name: str) -> bool:
        """Whether a quantity is a sum whose terms must each be worked out first."""
        return any(
            isinstance(part, Over) and isinstance(part.term, Call) for part in parts(self.pattern(name))
        )

    def unwritten(self, name: str) -> list[str]:
        """The results with blank cells that lie between a quantity and what is written, nearest first."""
        found = [name]
        for each in found:
            found += [
                operand
                for operand in self.operands(each)
                if operand not in found and operand not in self.trace.givens and self._has_blanks(operand)
            ]
        return found[1:]

    def _has_blanks(self, name: str) -> bool:
        self.consulted.add(name)
        return name not in self.written or bool(np.isnan(self.written[name]).any())


@cache
def _copies(plan: Plan, name: str, before: str) -> list[str]:
    earlier = takewhile(lambda quantity: quantity.name != before, plan.tables)
    return [each.name for each in earlier if each.rule and each.rule.cell == plan.quantities[name].cell]


def accounts_to_try(trace: Trace) -> int:
    """How many accounts of one table to try: all, unless the lesson is far too large to work by hand."""
    return max(4_000_000 // sum(trace.arrays[name].size for name in trace.plan.weights), 40)
