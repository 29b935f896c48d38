"""The correct ways through an exercise. A paper is marked by the one that suits it best."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cache

from cbow_core.base.numerals import Array
from cbow_core.calc.attempt import StudentAttempt
from cbow_core.calc.calculation import Calculation
from cbow_core.calc.cells import Pattern
from cbow_core.calc.plan import Plan, Quantity


@dataclass(frozen=True)
class Method:
    name: str = "sheet"
    # The arithmetic that differs from the sheet's.
    patterns: Mapping[str, Pattern] = field(default_factory=dict)
    # The tables that then hold the numbers of another quantity.
    holds: Mapping[str, str] = field(default_factory=dict)
    # The results that are copied from the sheet, and not worked out.
    given_results: frozenset[str] = frozenset()

    def attempt(self, calculation: Calculation, written: Mapping[str, Array]) -> StudentAttempt:
        return StudentAttempt(
            calculation, written, self.patterns, given_results=self.given_results, chosen=written
        )


def _follows_an_alternative(plan: Plan, quantity: Quantity) -> bool:
    return any(each.naming.alternative for each in plan.operands([quantity]))


@cache
def in_place(plan: Plan) -> Method:
    """An aside's numbers are written in the usual tables, as when the largest score is subtracted first."""
    holds = {each.name: each.naming.alternative for each in plan.tables if each.naming.alternative}
    patterns = {
        name: rule.cell
        for name, other in holds.items()
        if (rule := plan.quantities[other].rule) and not _follows_an_alternative(plan, plan.quantities[name])
    }
    return Method("in place", patterns, holds)


@cache
def from_the_aside(plan: Plan) -> Method:
    """The aside is filled in, and the next result is worked from it."""
    patterns = {
        each.name: each.rule.safe_cell
        for each in plan.tables
        if each.rule and each.rule.safe_cell is not None and _follows_an_alternative(plan, each)
    }
    return Method("aside", patterns)


def to_try(plan: Plan, written: Collection[str], given: Collection[str]) -> list[Method]:
    """The sheet's method, and each other that the `written` tables are a sign of, the likeliest first."""
    methods = [Method()]
    if any(each.name in written for stage in plan.stages for each in stage.aside):
        methods.append(from_the_aside(plan))
    if not in_place(plan).holds.keys().isdisjoint(written):
        methods.append(in_place(plan))
    if not given:
        return methods
    # A student may copy what the sheet gives, or work it out for themselves.
    copying = [
        replace(each, name=f"{each.name}, copying", given_results=frozenset(given)) for each in methods
    ]
    return copying + methods
