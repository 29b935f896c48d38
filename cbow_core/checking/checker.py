"""Mark a student's working as a fair teacher would: each stage against their own earlier numbers."""

import hashlib
import itertools
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import reduce
from typing import Any

import numpy as np

from cbow_core.base import progress
from cbow_core.base.messages import Message, msg
from cbow_core.base.numerals import DEFAULT_DECIMALS, Array
from cbow_core.calc.attempt import StudentAttempt
from cbow_core.calc.calculation import Calculation
from cbow_core.calc.mistakes import Mistake, Rule
from cbow_core.checking import methods
from cbow_core.checking.answers import Mask, Table, answerable, read_answers
from cbow_core.checking.diagnosis import Finding, diagnose, mistake_at
from cbow_core.checking.exercise import Exercise
from cbow_core.checking.report import VERDICTS, Convention, Judgement, Places, Report
from cbow_core.checking.rounding import copying_givens, explained_by_rounding
from cbow_core.lesson import Lesson
from cbow_core.models.methods import calculate

# Values of these are read from a calculator or a table, and even printed ones are one off in the last digit.
LOOKED_UP = ("exp", "ln", "log2", "sigmoid", "sqrt")

_ROUNDED, _MISTAKE = list(VERDICTS).index("rounded"), list(VERDICTS).index("slip")

TOO_COARSE = Mistake(
    "too_few_decimals",
    msg("This is right to one decimal, but that is too coarse. Write at least two decimals."),
    {},
)


def check(
    lesson: Lesson | Calculation,
    answers: Mapping[str, Any],
    *,
    tolerance: float | None = None,
    asked: Mapping[str, float] | None = None,
) -> Report:
    """Mark the cells in `answers`: strings as written, None where blank, or a program's numbers.

    The last are judged to a relative `tolerance`, by default one that suits float32. If only some results
    were `asked`, the student may go on from the others as their sheet gives them.

    >>> lesson = Lesson(text="a b", w_in=[[0.1, 0.3], [0.4, 0.2]])
    >>> [mark.verdict for mark in check(lesson, {"h": ["0.4", "0.5"]}).cells]
    ['right', 'slip']
    """
    calculation, source = (calculate(lesson), lesson) if isinstance(lesson, Lesson) else (lesson, None)
    tables = read_answers(calculation, answers, tolerance=tolerance)
    return _report(calculation, _Paper(source, Exercise.of(calculation, asked), tables, {}))


def recheck(earlier: Report, changed: Mapping[str, Any]) -> Report:
    """What `check` gives once some tables are changed (None empties one), marking only what they affect."""
    tables = read_answers(earlier.calculation, changed, earlier.tables)
    return _report(earlier.calculation, _Paper(earlier.lesson, earlier.exercise, tables, earlier.judgements))


def seconds_to_check(calculation: Calculation, tables: int, new_cells: int) -> float:
    """Roughly, for a paper with so many tables, of whose cells so many have not been read before."""
    weights = sum(np.size(each) for each in calculation.inputs.values())
    return 0.001 * tables + min(1.5e-4 * weights, 3) + 2e-5 * new_cells


@dataclass
class _Paper:
    lesson: Lesson | None
    exercise: Exercise
    tables: dict[str, Table]
    # Each by its convention, its method and its table.
    earlier: Mapping[tuple[str, ...], Judgement]
    judgements: dict[tuple[str, ...], Judgement] = field(default_factory=dict)


def _report(calculation: Calculation, paper: _Paper) -> Report:
    with np.errstate(all="ignore"):  # a student's numbers may overflow, or divide by zero
        markings = list(_markings(calculation, paper))
        for name in progress.through(list(paper.tables)):
            # Of two markings, the fairer is the one that stays sound for longer.
            faults = [each.faults(name) for each in markings]
            markings = [each for each, found in zip(markings, faults, strict=True) if found == min(faults)]
        best = markings[0]
        convention = _other_convention(calculation, paper, next(iter(best.wrong))) if best.wrong else None
    return Report(
        calculation,
        paper.lesson,
        paper.exercise,
        paper.tables,
        best.judged,
        convention,
        best.method,
        paper.judgements,
    )


class _Marking:
    """The verdicts on a paper, if its writer used one of the correct methods."""

    def __init__(
        self, calculation: Calculation, paper: _Paper, convention: str, method: methods.Method
    ) -> None:
        self.paper, self.tables, self.method = paper, paper.tables, method
        self.key = convention, method.name
        self.attempt = method.attempt(
            calculation, {name: table.values for name, table in paper.tables.items()}
        )
        self.judged: dict[str, Judgement] = {}
        # The written cells that are right or rounded, and those that are mistakes; NaN elsewhere.
        self.sound: dict[str, Array] = {}
        self.wrong: dict[str, Array] = {}
        # Mistakes found in cells left blank, which later stages then carry as well; and where each was found.
        self.unwritten_mistakes: dict[str, Rule] = {}
        self.found_in: list[str] = []

    def faults(self, name: str) -> tuple[int, int]:
        """Mark the next table, and count its mistakes and all its cells that are not right."""
        judged = self.mark(name)
        return int(judged.are("slip").sum()), self.tables[name].count - int(judged.are("right").sum())

    def is_sound(self) -> bool:
        return not any(self.mark(name, with_causes=False).are("slip").any() for name in self.tables)

    def mark(self, name: str, with_causes: bool = True) -> Judgement:
        """Judge the next table, unless nothing that its last judgement rests on has changed."""
        judged = self.paper.earlier.get((*self.key, name))
        if judged is None or judged.grounds != self._grounds(name, judged.consulted):
            judged = self._judgement(name, with_causes)
        self.judged[name] = self.paper.judgements[*self.key, name] = judged
        values = self.tables[name].values
        self.sound[name] = np.where(judged.are("right") | judged.are("rounded"), values, np.nan)
        if judged.are("slip").any():
            self.wrong[name] = np.where(judged.are("slip"), values, np.nan)
        if judged.mistake_throughout is not None:
            rules = mistake_at(self.attempt, name, judged.mistake_throughout).rules
            if stages := rules.keys() & {name, *self.attempt.unwritten(name)}:
                self.unwritten_mistakes |= {each: rules[each] for each in stages}
                self.found_in.append(name)
        return judged

    def _grounds(self, name: str, consulted: frozenset[str]) -> bytes:
        """A digest of all that a table's judgement depends on, beside the lesson."""

        def state(each: str) -> tuple[object, ...]:
            table, judged = self.tables.get(each), self.judged.get(each)
            return each, table and table.digest, judged and judged.digest

        mistakes = [self.judged[each].grounds for each in self.found_in]
        grounds = list(self.judged), mistakes, [state(each) for each in sorted({name, *consulted})]
        return hashlib.sha256(repr(grounds).encode()).digest()

    def _judgement(self, name: str, with_causes: bool) -> Judgement:
        attempt, table = self.attempt.but(consulted=set()), self.tables[name]
        shown = attempt.calculation.shown
        true = attempt.as_chosen(name, shown[self.method.holds.get(name, name)], shown.__getitem__)
        expected = np.asarray(attempt.worked(name))
        verdicts = self._verdicts(attempt, name, true, expected)
        mistaken = verdicts == _MISTAKE
        findings = (
            diagnose(attempt, name, table, mistaken, self.wrong) if with_causes and mistaken.any() else []
        )
        if findings and findings[0].throughout and attempt.plan.quantities[name].replaces:
            # A coarse rounding can hide a small update, but here one mistake explains the whole table.
            from_the_sheet = (each.worked(name) for each in copying_givens(attempt, DEFAULT_DECIMALS))
            near = np.any([table.is_near(each) for each in (expected, true, *from_the_sheet)], axis=0)
            hidden = (verdicts == _ROUNDED) & ~near
            verdicts[hidden], mistaken = _MISTAKE, mistaken | hidden
            findings[0] = findings[0]._replace(cells=findings[0].cells | hidden)
        coarse = table.right_to_one_decimal(true, mistaken) | table.right_to_one_decimal(expected, mistaken)
        causes, reasons = _causes(findings, mistaken, coarse)
        throughout = findings[0].place if findings and findings[0].throughout else None
        consulted = frozenset(attempt.consulted)
        grounds = self._grounds(name, consulted)
        return Judgement(verdicts, true, expected, causes, reasons, throughout, consulted, grounds)

    def _verdicts(self, attempt: StudentAttempt, name: str, true: Array, expected: Array) -> Places:
        table = self.tables[name]
        right = table.reads_as(true)
        if right[table.filled].all():
            return _first([right])
        without_mistakes = attempt.but(written=self.sound)
        from_sound = without_mistakes.worked(name)
        is_looked_up = attempt.calls(name, *LOOKED_UP) or attempt.plan.quantities[name].library
        fits = table.is_near if is_looked_up else table.is_beside
        close = fits(true) | fits(from_sound)
        tainted = ~np.isclose(expected, from_sound, rtol=1e-12, atol=0)
        follows = np.where(tainted, table.is_near(expected), fits(expected))
        carrying = attempt.but(mistakes=self.unwritten_mistakes)
        if self.unwritten_mistakes:
            carried = table.is_near(carrying.worked(name)) & ~follows
            follows, tainted = follows | carried, tainted | carried
        near = (table.is_near(true) | table.is_near(from_sound)) & ~close
        if (near & tainted).any():
            close = close | (near & explained_by_rounding(without_mistakes, name, table, {}, near, near))
        if (doubted := table.filled & ~close & ~follows).any():
            follows = follows | explained_by_rounding(attempt, name, table, self.wrong, doubted, near)
        if self.unwritten_mistakes and (doubted := table.filled & ~close & ~follows).any():
            # What a wrong method gives may be rounded, or kept in full, just as a right one's results are.
            wrong = {each: cells for each, cells in self.wrong.items() if each not in self.found_in}
            carried = doubted & explained_by_rounding(carrying, name, table, wrong, doubted, near)
            follows, tainted = follows | carried, tainted | carried
        sound = close | (follows & ~tainted)
        return _first([right, sound, follows, table.filled])  # in the order of VERDICTS


def _first(masks: list[Mask]) -> Places:
    """For each cell, the place of the first mask that has it, or −1."""
    stacked = np.array(masks)
    return np.where(stacked.any(axis=0), stacked.argmax(axis=0), -1).astype(np.int16)


def _causes(
    findings: list[Finding], mistaken: Mask, coarse: Mask
) -> tuple[Places, list[tuple[str, Message]]]:
    """Too few decimals is the plainest cause, unless one mistake explains other cells as well."""
    found = [(each.mistake, each.cells) for each in findings]
    explains_more = findings and findings[0].throughout and coarse.sum() < mistaken.sum()
    found.insert(len(found) if explains_more else 0, (TOO_COARSE, coarse))
    return _first([cells for _, cells in found]), [(each.cause, each.message) for each, _ in found]


def _markings(calculation: Calculation, paper: _Paper, convention: str = "") -> Iterator[_Marking]:
    for method in methods.to_try(calculation.plan, paper.tables, paper.exercise.given):
        yield _Marking(calculation, paper, convention, method)


def _other_convention(calculation: Calculation, paper: _Paper, first_mistake: str) -> Convention | None:
    """The smallest change of convention that leaves no mistake."""
    if paper.lesson is None:
        return None
    conventions = calculation.plan.checking.conventions
    others = [
        (key, value)
        for key, values in conventions.items()
        for value in values
        if value != getattr(paper.lesson, key)
    ]
    tried: set[int] = set()
    for count in range(1, len(others) + 1):
        for changes in itertools.combinations(others, count):
            other = calculate(paper.lesson.model_copy(update=dict(changes)))
            could_mend = paper.tables.keys() <= set(answerable(other)) and not np.array_equal(
                other.arrays[first_mistake], calculation.arrays[first_mistake]
            )
            # A convention that does not bear on these tables gives the same numbers as one already tried.
            read = sorted(other.plan.upstream(paper.tables) & other.arrays.keys())
            numbers = hash(tuple(other.arrays[name].tobytes() for name in read))
            if not could_mend or numbers in tried:
                continue
            tried.add(numbers)
            if any(each.is_sound() for each in _markings(other, paper, repr(changes))):
                ways = [conventions[key][value] for key, value in changes]
                way = reduce(
                    lambda first, second: msg("{first}, and {second}", first=first, second=second), ways
                )
                return Convention(
                    dict(changes), msg("All your numbers fit another convention: {way}.", way=way)
                )
    return None
