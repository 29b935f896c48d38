"""A calculation worked again from a student's own numbers, by the arithmetic that the sheet shows."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import takewhile
from typing import Any, TypeAlias

import numpy as np

from cbow_core.base.numerals import Array
from cbow_core.calc.calculation import Calculation
from cbow_core.calc.cells import VERSIONS, Call, Over, Pattern, TermChange, operand_names, parts, tabulate
from cbow_core.calc.mistakes import Rule
from cbow_core.calc.plan import Plan
from cbow_core.calc.terms import LibraryCall

Change: TypeAlias = Callable[[Array], Array]


@dataclass(frozen=True, eq=False)
class StudentAttempt:
    """One guess at how a student went through a calculation. Its tables are worked when first asked for."""

    calculation: Calculation
    written: Mapping[str, Array] = field(default_factory=dict)  # taken as exact; NaN where blank
    patterns: Mapping[str, Pattern] = field(default_factory=dict)  # another correct way to a quantity
    mistakes: Mapping[str, Rule] = field(default_factory=dict)
    roundings: Mapping[str, Change] = field(default_factory=dict)  # of cells left blank
    terms: TermChange | None = None  # of the sums that work their terms out
    # If set, the roundings take and give so many versions of a table, along an extra last axis.
    versions: int = 0
    # The results that the student copied from their sheet, and did not work out.
    given_results: frozenset[str] = frozenset()
    copied: Mapping[str, Array] = field(default_factory=dict)  # given tables, as the student had them
    # All that the student wrote, which shows their choice where a quantity has several right answers.
    chosen: Mapping[str, Array] = field(default_factory=dict)
    checked: str = ""  # the quantity for whose wrong cells a cause is sought
    # The quantities whose written cells this attempt, or one made from it, has looked for.
    consulted: set[str] = field(default_factory=set)
    _values: dict[str, Array] = field(default_factory=dict, init=False)

    @property
    def plan(self) -> Plan:
        return self.calculation.plan

    def but(self, **changes: Any) -> "StudentAttempt":
        """Like `dataclasses.replace`, which is too slow for the checker's thousands of attempts."""
        other = object.__new__(StudentAttempt)
        vars(other).update(vars(self), _values={}, **changes)
        vars(other).pop("suspects", None)
        return other

    def making(self, mistakes: Mapping[str, Rule]) -> "StudentAttempt":
        """With these mistakes as well. The tables that they cannot affect are not worked again."""
        other = self.but(mistakes={**self.mistakes, **mistakes})
        if not (self.patterns or self.mistakes):  # which may read other tables than the plan says
            affected = self.plan.downstream(mistakes)
            other._values.update({name: each for name, each in self._values.items() if name not in affected})
        return other

    def is_given(self, name: str) -> bool:
        return self.plan.quantities[name].is_input or name in self.given_results

    def value(self, name: str) -> Array:
        """What the student had for a quantity: their own cells, and the rest as this attempt has it."""
        if name not in self._values:
            written = self.written.get(name)
            if self._has_blanks(name):
                worked = self.worked(name)
                worked = self.roundings[name](worked) if name in self.roundings else worked
                written = worked if written is None else _filled_in(written, worked)
            self._values[name] = np.asarray(written)
        return self._values[name]

    def worked(self, name: str) -> Array:
        """What the student's earlier numbers give for a quantity."""
        if name in self.mistakes:
            return self.mistakes[name](self)
        if self.is_given(name):
            return self.copied.get(name, self.calculation.arrays[name])
        return self.by_hand(name)

    def by_hand(
        self, name: str, swaps: Mapping[str, Array] | None = None, terms: TermChange | None = None
    ) -> Array:
        """A quantity's own arithmetic, with some operands swapped for other numbers if asked."""

        def read(operand: str) -> Array:
            if swaps and operand in swaps:
                return np.asarray(swaps[operand])
            return self.as_read(operand, by=name)

        quantity, sizes = self.plan.quantities[name], self.calculation.sizes
        if quantity.library:
            return self.as_chosen(name, self._from_library(quantity.library, read), read)
        pattern, rule, axes = self.pattern(name), quantity.rule, quantity.axes
        if self.versions:
            axes, sizes = (*axes, VERSIONS), {**sizes, VERSIONS: self.versions}
        if self.terms and not terms and self.works_terms(name):
            terms = self.terms
        table = tabulate(pattern, axes, sizes, read, terms)
        if rule and rule.safe_cell is not None and not np.isfinite(table).all():
            table = np.where(np.isfinite(table), table, tabulate(rule.safe_cell, axes, sizes, read))
        return self.as_chosen(name, table, read)

    def _from_library(self, call: LibraryCall, read: Callable[[str], Array]) -> Array:
        operands = [read(name) for name in call.operands]
        if not all(np.isfinite(each).all() for each in operands):  # on which a library may fail
            return np.full([self.calculation.sizes[axis] for axis in call.axes], np.nan)
        result = call.function(*operands)
        return np.asarray(result if call.part is None else result[call.part])

    def as_chosen(self, name: str, table: Array, read: Callable[[str], Array]) -> Array:
        """The right answer nearest to the student's. `read` gives the operands of the table."""
        nearest = self.plan.quantities[name].naming.nearest_right
        return nearest(table, self.chosen[name], read) if nearest and name in self.chosen else table

    def as_read(self, operand: str, by: str) -> Array:
        """An operand of a later quantity. A student who writes only a copy of it goes on from the copy."""
        value = self.value(operand)
        for copy in _copies(self.plan, operand, by):
            self.consulted.add(copy)
            if copy in self.written and operand not in self.written:
                value = _filled_in(self.written[copy], value)
        return value

    def pattern(self, name: str) -> Pattern:
        """A quantity's arithmetic by hand. An input or a library call has none, and stands as a constant."""
        rule = self.plan.quantities[name].rule
        return self.patterns.get(name, rule.cell if rule else 0.0)

    def operands(self, name: str) -> list[str]:
        call = self.plan.quantities[name].library
        return list(dict.fromkeys(call.operands if call else operand_names(self.pattern(name))))

    def calls(self, name: str, *functions: str) -> list[Call]:
        """Where a quantity's arithmetic uses one of these functions."""
        return [
            part
            for part in parts(self.pattern(name))
            if isinstance(part, Call) and part.function in functions
        ]

    def summed_axes(self, name: str) -> list[str]:
        return [
            part.axis
            for part in parts(self.pattern(name))
            if isinstance(part, Over) and part.function == "add"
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
                if operand not in found and not self.is_given(operand) and self._has_blanks(operand)
            ]
        return found[1:]

    @cached_property
    def suspects(self) -> list[str]:
        """Where a mistake may lie: the checked quantity, and then the blank ones that lead to it."""
        return [self.checked, *self.unwritten(self.checked)]

    def _has_blanks(self, name: str) -> bool:
        self.consulted.add(name)
        return name not in self.written or bool(np.isnan(self.written[name]).any())


def _filled_in(written: Array, worked: Array) -> Array:
    """Both are transposed, so that `worked` may have an extra last axis."""
    return np.where(np.isnan(written.T), np.transpose(worked), written.T).T


def decimal_inputs(plan: Plan) -> list[str]:
    """The inputs that may have more digits than a sheet shows: tables of numbers, and a batch's sums."""
    inputs = (each for each in plan.givens if each.axes or each.naming.gathers)
    return [each.name for each in inputs if each.kind not in ("ids", "counts")]


@cache
def _copies(plan: Plan, name: str, before: str) -> list[str]:
    earlier = takewhile(lambda quantity: quantity.name != before, plan.tables)
    return [each.name for each in earlier if each.rule and each.rule.cell == plan.quantities[name].cell]
