"""From verdicts on cells to marks: one for each main quantity, and none lost twice for one slip."""

from typing import Literal, NamedTuple

from cbow_core.base.messages import Message
from cbow_core.checking.report import Report
from cbow_core.models.word2vec.step import step

Outcome = Literal["earned", "slip", "blank", "incomplete"]


class FirstSlip(NamedTuple):
    quantity: str
    stage: str
    title: Message  # the stage's
    # How far through the step the stage lies, from 0 to 1.
    progress: float
    cause: str | None
    why: Message | None


def outcomes(report: Report) -> dict[str, Outcome]:
    """A slip in working that has no mark of its own costs that of the first result to carry it."""
    plan, slips = step(report.lesson).plan, report.slips
    carrying = {mark.quantity for mark in report.cells if mark.verdict == "carried"}
    found: dict[str, Outcome] = {}
    owes = False
    for name, quantity in plan.quantities.items():
        if quantity.naming.rank != "main":
            owes |= name in slips
            continue
        table = report.tables.get(name)
        # Zeros follow from zeros with no work at all.
        is_idle = table is not None and not table.values[table.filled].any()
        if name in slips or (name in carrying and (owes or is_idle)):
            found[name] = "slip"
        else:
            found[name] = "blank" if table is None else "earned" if table.filled.all() else "incomplete"
        owes &= found[name] == "earned"
    return found


def first_slip(report: Report) -> FirstSlip | None:
    if not (mark := report.first_slipped_cell):
        return None
    plan = step(report.lesson).plan
    quantity = plan.quantities[mark.quantity]
    # A count that the sheet gives belongs to the first stage that uses it.
    place, stage = next(
        (place, stage)
        for place, stage in enumerate(plan.stages)
        if quantity in (*stage.quantities, *plan.operands(stage.quantities))
    )
    return FirstSlip(mark.quantity, stage.name, stage.title, place / len(plan.stages), mark.cause, mark.why)
