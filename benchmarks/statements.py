"""Holds each thing that the checker says to the simulated student's own account of the paper."""

import math
import re
from collections.abc import Iterator, Mapping
from decimal import ROUND_DOWN, ROUND_HALF_DOWN, ROUND_HALF_UP, Decimal
from typing import Any

from benchmarks.student import Case, Habits, Paper
from cbow_core import check
from cbow_core.checking.report import Mark, Report

# The causes that truly describe each planted mistake, beside the one of its own name.
CAUSES = {
    "other_rows": {"gradient_on_target", "gradient_on_context"},
    "every_row": {"gradient_on_every_row"},
    "bias_forgotten": {"dropped_term"},
    "y_minus_p": {"wrong_sign"},
    "sign": {"wrong_sign"},
    "point": {"decimal_point"},
}
# A student makes these once for each table that they apply to.
REPEATED = {"batch_sum_for_mean", "rate_forgotten", "gradient_added", "not_updated"}
_FUNCTIONS = {"exp": math.exp, "ln": math.log, "sigmoid": lambda x: 1 / (1 + math.exp(-x)), "max": max}


def _is_rounding_of(written: str, true: str) -> bool:
    unit = Decimal(10) ** -max(len(written.partition(".")[2]), 2)
    manners = ROUND_HALF_UP, ROUND_HALF_DOWN, ROUND_DOWN
    return Decimal(written) in {Decimal(true).quantize(unit, manner) for manner in manners}


def _is_near(mark: Mark, texts: Mapping[str, Any]) -> bool:
    unit = 10.0 ** -len(mark.written.partition(".")[2])
    return bool(abs(float(mark.written) - float(texts[mark.quantity][mark.at])) < 2.5 * unit)


def _adds_up(arithmetic: str) -> bool:
    """Whether `u = 0.35 × 0.1 + 0.6 × 0.5 = 0.335` is true, allowing for its rounded operands."""
    *_, working, result = arithmetic.replace("−", "-").replace("×", "*").replace("σ", "sigmoid").split(" = ")
    if arithmetic.count(" = ") < 2:
        return True
    pieces = re.split(r"(\d+\.\d+(?:e-?\d+)?)", re.sub(r"\[(.*) > 0\]", r"(\1 > 0)", working))

    def value(moved: int = -1) -> float:
        code = "".join(f"({each} + 5e-5)" if place == moved else each for place, each in enumerate(pieces))
        return float(eval(code, dict(_FUNCTIONS)))

    allowance = 5.1e-5 + sum(abs(value(place) - value()) for place in range(1, len(pieces), 2))
    return abs(value() - float(result)) <= allowance


def statements(case: Case) -> Iterator[tuple[str, bool]]:
    """Each kind of statement in the report on this paper, with whether it is true."""
    report = check(case.lesson, case.answers)
    exact = [Paper(case.lesson, Habits(shifted=each)).texts for each in (False, True)]

    sound, own_way = Paper(case.lesson, case.habits).texts, exact[case.habits.shifted]

    def is_true(mark: Mark) -> bool:
        return any(_is_rounding_of(mark.written, each[mark.quantity][mark.at]) for each in exact)

    if not case.mistake:
        yield (
            "a right paper has no mistake",
            not (report.slips or report.counts["carried"] or report.convention),
        )
    else:
        yield "the first mistake is at its stage", report.first_slip == case.mistake
    for mark in report.cells:
        if mark.verdict == "right":
            yield "a right cell is the true value", is_true(mark)
        elif mark.verdict == "rounded" and (mark.quantity == case.mistake or case.kind in REPEATED):
            yield (
                "no wrong cell passes as rounded",
                any(_is_near(mark, each) for each in (sound, *exact)),
            )
        elif mark.verdict == "slip":
            yield (
                "a mistake is not the true value",
                not _is_rounding_of(mark.written, own_way[mark.quantity][mark.at]),
            )
    if report.first_slip == case.mistake and (first := report.first_mistaken_cell):
        yield from _about_the_mistake(case, report, first)
        values = (float(each[first.quantity][first.at]) for each in exact)
        yield "the true value is right", any(math.isclose(first.true, each, abs_tol=1e-9) for each in values)


def _about_the_mistake(case: Case, report: Report, first: Mark) -> Iterator[tuple[str, bool]]:
    if case.kind not in REPEATED:
        yield "one mistake is not counted twice", len(report.slips) == 1
    order = list(report.tables)
    earlier = order[: order.index(first.quantity) + 1]
    yield (
        "what follows from a mistake comes after it",
        not any(mark.verdict == "carried" and mark.quantity in earlier for mark in report.cells),
    )
    if first.cause:
        yield "the likely cause is the planted one", first.cause in {case.kind, *CAUSES.get(case.kind, ())}
    yield "the arithmetic of an answer adds up", _adds_up(report.arithmetic(first.cell))
    if report.convention:
        theirs = Paper(case.lesson.replace(**report.convention.keys), case.habits).texts
        fits = all(_is_near(mark, theirs) for mark in report.cells)
        yield "the other convention gives the student's numbers", fits
