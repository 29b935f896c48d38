"""From verdicts on cells to marks. One mistake costs marks only once."""

from typing import Literal, NamedTuple

from cbow_core.base.messages import Message
from cbow_core.checking.report import Report

Outcome = Literal["earned", "slip", "blank", "incomplete"]


class FirstMistake(NamedTuple):
    quantity: str
    stage: str
    title: Message  # the stage's
    # How far through the calculation the stage lies, from 0 to 1.
    progress: float
    cause: str | None
    why: Message | None


def outcomes(report: Report) -> dict[str, Outcome]:
    """A mistake in working that has no marks of its own costs those of the first result to follow from it."""
    mistaken = report.slips
    following = {mark.quantity for mark in report.cells if mark.verdict == "carried"}
    found: dict[str, Outcome] = {}
    is_unpaid = False
    for name in report.calculation.plan.quantities:
        if name not in report.exercise.marks:
            is_unpaid |= name in mistaken
            continue
        table = report.tables.get(name)
        # Zeros follow from zeros with no work at all.
        is_all_zero = table is not None and not table.values[table.filled].any()
        if name in mistaken or (name in following and (is_unpaid or is_all_zero)):
            found[name] = "slip"
        else:
            found[name] = "blank" if table is None else "earned" if table.filled.all() else "incomplete"
        is_unpaid &= found[name] == "earned"
    return found


def first_mistake(report: Report) -> FirstMistake | None:
    if not (mark := report.first_mistaken_cell):
        return None
    plan = report.calculation.plan
    quantity = plan.quantities[mark.quantity]
    # A count that the sheet gives belongs to the first stage that uses it.
    place, stage = next(
        (place, stage)
        for place, stage in enumerate(plan.stages)
        if quantity in (*stage.quantities, *plan.operands(stage.quantities))
    )
    progress = place / len(plan.stages)
    return FirstMistake(mark.quantity, stage.name, stage.title, progress, mark.cause, mark.why)
