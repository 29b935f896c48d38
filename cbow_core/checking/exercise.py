"""Which results of a calculation a student is asked for, their marks, and what the sheet must give."""

import difflib
import math
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Self

from cbow_core.base.messages import InputError, excerpt, msg
from cbow_core.base.numerals import parse_number
from cbow_core.calc.calculation import Calculation
from cbow_core.calc.cells import Over, parts
from cbow_core.calc.plan import Plan, Quantity

MOST_MARKS = 1_000


@dataclass(frozen=True)
class Exercise:
    """Each part is in the order of the calculation."""

    marks: Mapping[str, float]  # for each result that is asked
    # The results that are needed but not asked, which the sheet prints.
    given: tuple[str, ...]
    # The smaller steps towards what is asked. They are left blank, and earn no mark.
    working: tuple[str, ...]
    # The calculation's own inputs that are needed, such as weights.
    inputs: tuple[str, ...]

    @classmethod
    def of(cls, calculation: Calculation, asked: Mapping[str, float] | None = None) -> Self:
        """Without `asked`, every main quantity is asked, for one mark."""
        plan = calculation.plan
        asked = _checked(
            plan, {each.name: 1 for each in plan.tables if each.earns_mark} if asked is None else asked
        )
        printable = _printable(plan, asked)
        needed = list(asked)
        for name in needed:
            if name not in printable:
                operands = plan.operands([plan.quantities[name]])
                needed += [each.name for each in operands if each.name not in needed]
        rest = [each for each in plan.tables if each.name in needed and each.name not in asked]
        return cls(
            marks={name: asked[name] for name in plan.quantities if name in asked},
            given=tuple(each.name for each in rest if each.name in printable),
            working=tuple(each.name for each in rest if not each.is_input and each.name not in printable),
            inputs=tuple(each.name for each in rest if each.is_input),
        )

    @property
    def total(self) -> float:
        return sum(self.marks.values())


def _printable(plan: Plan, asked: Collection[str]) -> set[str]:
    """The main results that are not asked, and all of a stage whose main results are none of them asked."""
    printable: set[str] = set()
    for stage in plan.stages:
        main = [each for each in stage.results if each.earns_mark]
        is_skipped = main and not any(each.name in asked for each in stage.results)
        printable |= {each.name for each in (stage.results if is_skipped else main)}

    if printable <= set(asked):
        return set()

    def original(quantity: Quantity) -> str:
        for operand in plan.operands([quantity]):
            if quantity.rule and quantity.rule.cell == operand.cell:
                return original(operand)
        return quantity.name

    # A result that only repeats one that is asked would give it away.
    answers = {original(plan.quantities[name]) for name in asked}
    revealing = _revealing(plan, asked)
    return {name for name in printable - revealing if original(plan.quantities[name]) not in answers}


def _revealing(plan: Plan, asked: Collection[str]) -> set[str]:
    """The results from which an answer can be worked back cell by cell, as p can from e = p − y."""
    found: set[str] = set()
    for answer in asked:
        own, later = {answer}, plan.downstream([answer])
        for each in plan.tables:
            if each.rule and not any(isinstance(part, Over) for part in parts(each.rule.cell)):
                unknown = later.intersection(operand.name for operand in plan.operands([each]))
                if unknown and unknown <= own:
                    own.add(each.name)
        found |= own
    return found


def _results(plan: Plan) -> list[str]:
    return [each.name for stage in plan.stages for each in stage.results]


def _checked(plan: Plan, asked: Mapping[str, float]) -> dict[str, float]:
    if not asked:
        raise InputError(msg("Ask for at least one result."))
    marks = {}
    for key, worth in asked.items():
        name = result_named(key, _results(plan))
        if isinstance(worth, bool) or not isinstance(worth, int | float) or not 0 < worth <= MOST_MARKS:
            raise InputError(
                msg("The marks for {name} must be above 0 and at most {most:,}.", name=name, most=MOST_MARKS)
            )
        marks[name] = int(worth) if math.floor(worth) == worth else worth
    return marks


def result_named(key: object, names: Collection[str]) -> str:
    """The one of `names` that a person means, in any letter case."""
    known, typed = {name.lower(): name for name in names}, str(key).strip()
    if typed in names or typed.lower() in known:
        return typed if typed in names else known[typed.lower()]
    key = excerpt(key)
    for near in difflib.get_close_matches(key.lower(), known, n=1, cutoff=0.8):
        raise InputError(
            msg("This step has no result named “{key}”. Did you mean “{near}”?", key=key, near=known[near])
        )
    raise InputError(
        msg(
            "This step has no result named “{key}”. Its results are: {names}.",
            key=key,
            names=", ".join(names),
        )
    )


def read_asked(calculation: Calculation, text: str) -> dict[str, float]:
    """`h,u=2,p`: results, each for one mark unless it says otherwise. `forward` is that whole pass."""
    plan = calculation.plan
    asked: dict[str, float] = {}
    for item in filter(None, re.split(r"[,;\s]+", re.sub(r"\s*=\s*", "=", text))):
        key, has_marks, marks = item.partition("=")
        phase = [
            each.name
            for stage in plan.stages
            for each in stage.results
            if stage.phase == key.lower() and each.earns_mark
        ]
        for name in phase or [result_named(key, _results(plan))]:
            asked[name] = parse_number(marks) if has_marks else asked.get(name, 1)
    return dict(Exercise.of(calculation, asked).marks)
