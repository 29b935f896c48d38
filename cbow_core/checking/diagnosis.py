"""Which of the usual mistakes gives the numbers that a student wrote."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from cbow_core.base import progress
from cbow_core.base.numerals import DEFAULT_DECIMALS, Array
from cbow_core.calc.attempt import StudentAttempt
from cbow_core.calc.general_mistakes import GENERAL_MISTAKES
from cbow_core.calc.mistakes import Mistake
from cbow_core.checking.answers import Mask, Table
from cbow_core.checking.rounding import attempts_to_try, copying_givens, rounding_throughout

# A number that a mistake only comes near counts if the mistake closes this much of the gap.
GAP_CLOSED = 0.8
LEAST_SHARE = 0.3
MOST_LUCK = 0.5
# Beside wrong cells that nothing explains, a match in one cell needs about three significant digits.
MOST_LUCK_OF_ONE_CELL = 0.01


class Finding(NamedTuple):
    mistake: Mistake
    cells: Mask  # the wrong cells that it reproduces
    throughout: bool  # whether every cell of the table agrees with it
    place: int  # among the possible mistakes


def _possible(attempt: StudentAttempt, name: str) -> Iterator[tuple[int, Mistake]]:
    """What could have gone wrong in a quantity, or in the blank stages that lead to it.

    Each comes with the number of its group that have been tried so far.
    """
    if attempt.is_given(name):
        return
    attempt, plan = attempt.but(checked=name), attempt.plan
    kinds = [
        (kind, each)
        for each in attempt.suspects
        for kind in (*plan.quantities[each].naming.mistakes, *GENERAL_MISTAKES)
    ]
    kinds += [(kind, each.name) for each in plan.givens for kind in each.naming.mistakes]
    order = plan.checking.order or [[kind] for kind in GENERAL_MISTAKES]
    places = {kind: place for place, group in enumerate(order) for kind in group}
    most = attempts_to_try(attempt.calculation) // 4
    for place in range(-1, len(order)):
        group = (kind(attempt, each) for kind, each in kinds if places.get(kind, -1) == place)
        yield from enumerate(islice(chain.from_iterable(group), most), 1)


def mistake_at(attempt: StudentAttempt, name: str, place: int) -> Mistake:
    """The mistake of an earlier Finding, whose rules cannot be stored."""
    return next(islice(_possible(attempt, name), place, None))[1]


def diagnose(
    attempt: StudentAttempt, name: str, table: Table, mistaken: Mask, wrong: dict[str, Array]
) -> list[Finding]:
    """The mistakes that reproduce some of a table's wrong cells, the best supported first."""
    gap = np.abs(attempt.worked(name) - table.values)
    # The student may also have rounded the stages left blank, or kept more digits than they wrote.
    variants = [attempt]
    if attempt.unwritten(name):
        variants.append(rounding_throughout(attempt, name, table.decimals))
    if next(iter(attempt.written)) != name:
        variants.append(attempt.but(written=wrong))
    if table.decimals > DEFAULT_DECIMALS:  # enough to show that the givens were copied from the sheet
        variants += copying_givens(attempt, DEFAULT_DECIMALS)
    for variant in variants[1:]:
        variant.worked(name)  # once, for all the mistakes to share
    # Roughly how likely any number of a cell's size is to match its digits.
    luck = table.units / np.fmax(gap, np.abs(table.values))
    findings = []
    for place, (tried, mistake) in enumerate(_possible(attempt, name)):
        progress.heartbeat()
        for variant in variants:
            numbers = variant.making(mistake.rules).worked(name)
            near = table.is_near(numbers)
            if not (near & mistaken).any():
                continue
            closes_gap = np.abs(numbers - table.values) < (1 - GAP_CLOSED) * gap
            cells = mistaken & (table.reads_as(numbers) | (near & closes_gap))
            if tried * luck[cells].prod() > MOST_LUCK:
                continue  # with so many tries at so few digits, one was bound to fit
            throughout = bool(near[table.filled].all())
            if throughout and cells[mistaken].all():
                return [Finding(mistake, cells, throughout, place)]
            # Among many wrong cells a few would fit by chance, so a mistake must explain its share of them.
            borne_out = cells.sum() > 2 and near[table.filled & ~mistaken].all()
            has_its_share = cells.sum() >= LEAST_SHARE * mistaken.sum()
            if has_its_share and (throughout or borne_out or (mistake.local and variant is attempt)):
                findings.append(Finding(mistake, cells, throughout, place))
    if (mistaken & ~np.any([each.cells for each in findings], axis=0)).any():
        findings = [
            each for each in findings if each.cells.sum() > 1 or luck[each.cells][0] < MOST_LUCK_OF_ONE_CELL
        ]
    return sorted(findings, key=lambda finding: (not finding.throughout, -finding.cells.sum()))
