"""What the checker found, and how it is put to the student: a hint first, the answer last."""

import hashlib
import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cbow_core.base import limits, notebook
from cbow_core.base.messages import Message, msg
from cbow_core.base.numerals import DEFAULT_DECIMALS, Array, format_number
from cbow_core.calc import cells, roundoff
from cbow_core.calc.attempt import StudentAttempt
from cbow_core.calc.calculation import Calculation
from cbow_core.calc.cells import Applied, Expression, Index, Ref
from cbow_core.calc.plan import Quantity
from cbow_core.checking.answers import Mask, Table, read_numeral
from cbow_core.checking.exercise import Exercise
from cbow_core.checking.methods import Method
from cbow_core.lesson import Lesson
from cbow_core.models.methods import calculate

Verdict = Literal["right", "rounded", "carried", "slip"]
# For each cell of a table, a place in some list, or −1.
Places = NDArray[np.int16]

# A sign and a word for each, so that colour is never the only difference.
VERDICTS: dict[Verdict, tuple[str, Message]] = {
    "right": ("✓", msg("right")),
    "rounded": ("≈", msg("rounded")),
    "carried": ("↳", msg("follows")),
    "slip": ("✗", msg("mistake")),
}
_IN_ORDER = list(VERDICTS)
MEANINGS: dict[Verdict, Message] = {
    "right": msg("This is right, to the digits that you wrote."),
    "rounded": msg("This is right, apart from rounding."),
    "carried": msg("This follows from an earlier mistake. Your method here is right."),
    "slip": msg("This does not follow from the numbers before it."),
}


class Mark(NamedTuple):
    """The verdict on one written cell."""

    quantity: str
    at: Index
    written: str
    verdict: Verdict
    true: float
    expected: float  # what the student's own earlier numbers give
    cause: str | None = None
    why: Message | None = None

    @property
    def cell(self) -> Ref:
        return Ref(self.quantity, self.at)


class Convention(NamedTuple):
    """Lesson keys under which the same answers have no mistake."""

    keys: Mapping[str, str]
    offer: Message


@dataclass(frozen=True, eq=False)
class Judgement:
    """The verdicts on one table, and what they rest on."""

    verdicts: Places  # in VERDICTS
    true: Array
    expected: Array
    causes: Places  # in `reasons`
    reasons: list[tuple[str, Message]]
    mistake_throughout: int | None  # its place among the possible mistakes
    consulted: frozenset[str]
    grounds: bytes

    def are(self, verdict: Verdict) -> Mask:
        return np.asarray(self.verdicts == _IN_ORDER.index(verdict))

    @cached_property
    def digest(self) -> bytes:
        return hashlib.sha256(self.verdicts.tobytes()).digest()


@dataclass(frozen=True, repr=False, eq=False)
class Report:
    """The verdicts on a student's working, in the order of the step."""

    calculation: Calculation
    # The lesson that it comes from. A calculation that a program made by itself has none.
    _lesson: Lesson | None
    exercise: Exercise
    tables: Mapping[str, Table]
    _judged: Mapping[str, Judgement]
    convention: Convention | None
    _method: Method
    # Under every method and convention that was tried, for `recheck`.
    judgements: Mapping[tuple[str, ...], Judgement]

    def __reduce__(self) -> tuple[Any, ...]:
        # A calculation holds functions, so it is made again from its lesson.
        return _restored, (self.lesson, *(getattr(self, each.name) for each in fields(self)[2:]))

    @property
    def lesson(self) -> Lesson:
        if self._lesson is None:
            raise AttributeError("This report is on a calculation that has no lesson")
        return self._lesson

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Report) and (self.cells, self.convention) == (other.cells, other.convention)

    def __hash__(self) -> int:
        return hash(self.cells)

    @cached_property
    def _attempt(self) -> StudentAttempt:
        written = {name: table.values for name, table in self.tables.items()}
        return self._method.attempt(self.calculation, written)

    def mark(self, cell: Ref) -> Mark | None:
        """None for a blank cell."""
        name, at = cell
        if name not in self.tables or not (text := self.tables[name].texts[at]):
            return None
        judged = self._judged[name]
        reason = judged.reasons[judged.causes[at]] if judged.causes[at] >= 0 else (None, None)
        numbers = float(judged.true[at]), float(judged.expected[at])
        return Mark(name, at, text, _IN_ORDER[judged.verdicts[at]], *numbers, *reason)

    @cached_property
    def cells(self) -> tuple[Mark, ...]:
        written = (Ref(name, at) for name, table in self.tables.items() for at, _ in table.written())
        return tuple(filter(None, map(self.mark, written)))

    @cached_property
    def first_mistaken_cells(self) -> list[Mark]:
        """The first mistake of each quantity that holds one."""
        firsts = (
            Ref(name, tuple(at))
            for name, judged in self._judged.items()
            for at in np.argwhere(judged.are("slip"))[:1].tolist()
        )
        return list(filter(None, map(self.mark, firsts)))

    @property
    def slips(self) -> list[str]:
        """The quantities that hold a mistake."""
        return [mark.quantity for mark in self.first_mistaken_cells]

    @property
    def first_slip(self) -> str | None:
        return next(iter(self.slips), None)

    @property
    def first_mistaken_cell(self) -> Mark | None:
        return next(iter(self.first_mistaken_cells), None)

    @property
    def counts(self) -> dict[Verdict, int]:
        judged = self._judged.values()
        return {verdict: sum(int(each.are(verdict).sum()) for each in judged) for verdict in VERDICTS}

    def __repr__(self) -> str:
        counts = ", ".join(f"{count} {verdict}" for verdict, count in self.counts.items())
        return f"<Report {counts}; first mistake: {self.first_slip}>"

    def _repr_html_(self) -> str:
        return notebook.as_html(self)

    def summary(self) -> Message:
        if mark := self.first_mistaken_cell:
            return msg("The first mistake is in {cell}.", cell=self.calculation.label(mark.cell))
        return (
            msg("No mistake was found in what you wrote.")
            if self.tables
            else msg("Nothing is filled in yet.")
        )

    def hint(self, cell: Ref) -> str:
        """A cell's arithmetic in symbols: `u[love] = h[1] × W_out[1, love] + h[2] × W_out[2, love]`"""
        calculation = self.calculation
        stage = next((each for each in calculation.plan.stages if cell.name in _names(each.results)), None)
        # The stage's formula has no symbols for its helper tables, and a worksheet leaves them out.
        helpers = _names(each for each in stage.results if each.naming.rank == "helper") if stage else set()

        def by_formula(cell: Ref) -> Expression:
            rule = calculation.plan.quantities[cell.name].rule
            return calculation.expression(cell, rule.cell if rule else 0.0)

        expression = by_formula(cell)
        if cell.name not in helpers:
            expression = _written_out(
                expression, lambda each: by_formula(each) if each.name in helpers else None
            )
        if not any(cells.references(expression)):
            return ""
        return f"{calculation.label(cell)} = {cells.write(expression, calculation.label)}"

    def arithmetic(self, cell: Ref) -> str:
        """A cell worked from the student's own numbers: `u[love] = 0.35 × 0.1 + 0.6 × 0.5 = 0.335`"""
        calculation = self.calculation
        mark = self.mark(cell)
        digits = round(-math.log10(read_numeral(mark.written)[1])) if mark else 0
        decimals = min(max(digits + 1, DEFAULT_DECIMALS), limits.DECIMALS)

        def leaf(operand: Ref) -> str:
            exact = self.mark(operand) or calculation.plan.quantities[operand.name].is_input
            return format_number(self._read(operand, cell.name), limits.DECIMALS if exact else decimals)

        result = self._result(cell)
        if self._attempt.is_given(cell.name) or calculation.plan.quantities[cell.name].library:
            return f"{calculation.label(cell)} = {format_number(result)}"
        expression = self._expression(cell)
        if cell.name in calculation.main_quantities:
            expression = _written_out(expression, self._hidden_step)
        steps = [calculation.label(cell), cells.write(expression, leaf), format_number(result, decimals)]
        return " = ".join(dict.fromkeys(steps))

    def true_value(self, cell: Ref) -> Message | None:
        """The true value, where an earlier mistake keeps the student's own numbers from giving it."""
        mark = self.mark(cell)
        true = mark.true if mark else float(self.calculation.shown[cell.name][cell.at])
        order = list(self.calculation.plan.quantities)
        if not any(order.index(name) < order.index(cell.name) for name in self.slips):
            return None
        if format_number(self._result(cell)) == format_number(true):
            return None
        return msg("That is from your own numbers. The true value is {value}.", value=format_number(true))

    def _hidden_step(self, cell: Ref) -> Expression | None:
        """The arithmetic of a blank cell of a helper table."""
        return self._expression(cell) if cell.name in self._helpers and not self.mark(cell) else None

    @cached_property
    def _helpers(self) -> set[str]:
        results = (each for stage in self.calculation.plan.stages for each in stage.results)
        return {each.name for each in results if each.kind != "counts"} - set(
            self.calculation.main_quantities
        )

    def _read(self, cell: Ref, by: str) -> float:
        with np.errstate(all="ignore"):
            return float(self._attempt.as_read(cell.name, by)[cell.at])

    def _result(self, cell: Ref) -> float:
        """What the student's own numbers give for a cell, with 0.1 + 0.2 − 0.3 as 0."""
        attempt, name = self._attempt, cell.name
        with np.errstate(all="ignore"):
            axes = attempt.plan.quantities[name].axes
            table, _ = roundoff.cleaned(
                attempt.worked(name),
                attempt.pattern(name),
                axes,
                attempt.calculation.sizes,
                lambda each: np.abs(attempt.value(each)),
            )
        return float(table[cell.at])

    def _can_be_worked(self, expression: Expression, name: str) -> bool:
        try:
            with np.errstate(all="raise", under="ignore"):
                return math.isfinite(cells.evaluate(expression, lambda cell: self._read(cell, name)))
        except FloatingPointError:
            return False

    def _expression(self, cell: Ref) -> Expression:
        calculation, rule = self.calculation, self.calculation.plan.quantities[cell.name].rule
        by_hand = calculation.expression(cell, self._attempt.pattern(cell.name))
        if rule and rule.safe_cell is not None and not self._can_be_worked(by_hand, cell.name):
            return calculation.expression(cell, rule.safe_cell)
        return by_hand

    def to_dict(self, language: str = "en") -> dict[str, Any]:
        """What `cbow check --format json` prints."""

        def entry(mark: Mark) -> dict[str, Any]:
            return {
                "quantity": mark.quantity,
                "index": list(mark.at),
                "verdict": mark.verdict,
                "written": mark.written,
                "true": mark.true if math.isfinite(mark.true) else None,
                "expected": mark.expected if math.isfinite(mark.expected) else None,
                "cause": mark.cause,
                "why": mark.why and mark.why.render(language),
            }

        first = self.first_mistaken_cell
        return {
            "first_slip": self.first_slip,
            "arithmetic": first and self.arithmetic(first.cell),
            "convention": self.convention and dict(self.convention.keys),
            "cells": [entry(mark) for mark in self.cells],
        }


def _restored(lesson: Lesson, *parts: Any) -> Report:
    return Report(calculate(lesson), lesson, *parts)


def _names(quantities: Iterable[Quantity]) -> set[str]:
    return {each.name for each in quantities}


def _written_out(expression: Expression, arithmetic: Callable[[Ref], Expression | None]) -> Expression:
    """Each cell replaced by its own arithmetic, where that is given."""
    if isinstance(expression, Ref) and (inner := arithmetic(expression)) is not None:
        return _written_out(inner, arithmetic)
    if not isinstance(expression, Applied):
        return expression
    arguments = tuple(_written_out(each, arithmetic) for each in expression.arguments)
    match expression.function, arguments:
        case "multiply", (factor, Applied("divide", (top, bottom))):  # a × b / c needs no brackets
            return Applied("divide", (Applied("multiply", (factor, top)), bottom))
    return Applied(expression.function, arguments)
