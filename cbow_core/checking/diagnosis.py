"""Which of the usual mistakes gives the numbers that a person wrote."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from cbow_core.base import progress
from cbow_core.base.numerals import Array
from cbow_core.checking.answers import Mask, Table
from cbow_core.checking.attempt import StudentAttempt, accounts_to_try
from cbow_core.checking.mistakes import Mistake, possible_mistakes
from cbow_core.checking.rounding import rounding_throughout

# A number that a mistake only comes near counts if the mistake closes this much of the gap.
GAP_CLOSED = 0.8
LEAST_SHARE = 0.3
MOST_LUCK = 0.5
# Beside slips that nothing explains, a match in one cell needs about three significant digits.
MOST_LUCK_OF_ONE_CELL = 0.01


class Finding(NamedTuple):
    mistake: Mistake
    cells: Mask  # the slips that it reproduces
    throughout: bool  # whether every cell of the table agrees with it
    place: int  # among the possible mistakes


def _possible(own: StudentAttempt, name: str) -> Iterator[tuple[int, Mistake]]:
    return possible_mistakes(own, name, accounts_to_try(own.trace) // 4)


def mistake_at(own: StudentAttempt, name: str, place: int) -> Mistake:
    """The mistake of an earlier Finding, whose rules cannot be stored."""
    return next(islice(_possible(own, name), place, None))[1]


def diagnose(
    own: StudentAttempt, name: str, table: Table, slipped: Mask, slips: dict[str, Array]
) -> list[Finding]:
    """The mistakes that reproduce some of a table's slips, the best supported first."""
    gap = np.abs(own.worked(name) - table.values)
    # The person may also have rounded the stages left blank, or kept more digits than they wrote.
    accounts = [own]
    if own.unwritten(name):
        accounts.append(rounding_throughout(own, name, table.decimals))
    if next(iter(own.written)) != name:
        accounts.append(own.but(written=slips))
    # Roughly how likely any number of a cell's size is to match its digits.
    luck = table.units / np.fmax(gap, np.abs(table.values))
    findings = []
    for place, (tried, mistake) in enumerate(_possible(own, name)):
        progress.beat()
        for account in accounts:
            numbers = account.but(mistakes=mistake.rules).worked(name)
            near = table.is_near(numbers)
            closes_gap = np.abs(numbers - table.values) < (1 - GAP_CLOSED) * gap
            cells = slipped & (table.reads_as(numbers) | (near & closes_gap))
            if tried * luck[cells].prod() > MOST_LUCK:
                continue  # with so many tries at so few digits, one was bound to fit
            throughout = bool(near[table.filled].all())
            if throughout and cells[slipped].all():
                return [Finding(mistake, cells, throughout, place)]
            # Among many slips a few would fit by chance, so a mistake must explain its share of them.
            borne_out = cells.sum() > 2 and near[table.filled & ~slipped].all()
            has_its_share = cells.sum() >= LEAST_SHARE * slipped.sum()
            if has_its_share and (throughout or borne_out or (mistake.local and account is own)):
                findings.append(Finding(mistake, cells, throughout, place))
    if (slipped & ~np.any([each.cells for each in findings], axis=0)).any():
        findings = [
            each for each in findings if each.cells.sum() > 1 or luck[each.cells][0] < MOST_LUCK_OF_ONE_CELL
        ]
    return sorted(findings, key=lambda finding: (not finding.throughout, -finding.cells.sum()))
