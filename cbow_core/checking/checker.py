"""Mark a person's working as a fair teacher would: each stage against their own earlier numbers."""

import hashlib
import itertools
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from cbow_core.base import progress
from cbow_core.base.messages import Message, msg
from cbow_core.base.numerals import Array
from cbow_core.calc.cells import Pattern
from cbow_core.checking.answers import Mask, Table, answerable, read_answers
from cbow_core.checking.attempt import Rule, StudentAttempt
from cbow_core.checking.diagnosis import Finding, diagnose, mistake_at
from cbow_core.checking.mistakes import Mistake
from cbow_core.checking.report import VERDICTS, Convention, Judgement, Places, Report
from cbow_core.checking.rounding import explained_by_rounding
from cbow_core.lesson import Lesson
from cbow_core.models.word2vec.step import step
from cbow_core.models.word2vec.trace import Trace

# What may stand in the cells of e^u and its sum, when the largest score was subtracted first.
SHIFTED = {"exp_u": "exp_shifted", "exp_sum": "exp_shifted_sum"}

CONVENTIONS: dict[str, dict[str, Message]] = {
    "combine": {
        "mean": msg("a mean over the context words, not a sum"),
        "sum": msg("a sum over the context words, not a mean"),
    },
    "context_gradient": {
        "exact": msg("1/C of the gradient for each context word"),
        "whole": msg("the whole gradient for each context word, as in word2vec.c"),
    },
}

TOO_COARSE = Mistake(
    "too_few_decimals",
    msg("This is right to one decimal, but that is too coarse. Write at least two decimals."),
    {},
)


def check(lesson: Lesson, answers: Mapping[str, Any], *, tolerance: float | None = None) -> Report:
    """Mark the cells in `answers`: strings as written, None where blank, or a program's numbers.

    The last are judged to a relative `tolerance`, by default one that suits float32.

    >>> lesson = Lesson(text="a b", w_in=[[0.1, 0.3], [0.4, 0.2]])
    >>> [mark.verdict for mark in check(lesson, {"h": ["0.4", "0.5"]}).cells]
    ['right', 'slip']
    """
    trace = step(lesson)
    return _report(trace, read_answers(trace, answers, tolerance=tolerance), {})


def recheck(earlier: Report, changed: Mapping[str, Any]) -> Report:
    """What `check` gives once some tables are changed (None empties one), marking only what they affect."""
    trace = step(earlier.lesson)
    return _report(trace, read_answers(trace, changed, earlier.tables), earlier.judgements)


def seconds_to_check(lesson: Lesson, tables: int, new_cells: int) -> float:
    """Roughly, for a paper with so many tables, of whose cells so many have not been read before."""
    weights = 2 * len(lesson.vocabulary) * lesson.dim
    return 0.001 * tables + min(1.5e-4 * weights, 3) + 2e-5 * new_cells


@dataclass
class _Paper:
    tables: dict[str, Table]
    # Each by its convention, its way through the step and its table.
    earlier: Mapping[tuple[str, ...], Judgement]
    judgements: dict[tuple[str, ...], Judgement] = field(default_factory=dict)


def _report(trace: Trace, tables: dict[str, Table], earlier: Mapping[tuple[str, ...], Judgement]) -> Report:
    paper = _Paper(tables, earlier)
    with np.errstate(all="ignore"):  # a person's numbers may overflow, or divide by zero
        markings = list(_markings(trace, paper))
        for name in progress.through(list(tables)):
            # Of two markings, the fairer is the one that stays sound for longer.
            faults = [each.faults(name) for each in markings]
            markings = [each for each, own in zip(markings, faults, strict=True) if own == min(faults)]
        best = markings[0]
        convention = _other_convention(trace, paper, next(iter(best.slips))) if best.slips else None
    return Report(trace.lesson, tables, best.judged, convention, best.own.patterns, paper.judgements)


class _Marking:
    """The verdicts on a paper, if its writer took one of the sound ways through the step."""

    def __init__(
        self, trace: Trace, paper: _Paper, key: tuple[str, ...], patterns: Mapping[str, Pattern]
    ) -> None:
        self.paper, self.tables, self.key = paper, paper.tables, key
        self.own = StudentAttempt(
            trace, {name: table.values for name, table in self.tables.items()}, patterns
        )
        self.judged: dict[str, Judgement] = {}
        # The written cells that are right or rounded, and those that are slips; NaN elsewhere.
        self.sound: dict[str, Array] = {}
        self.slips: dict[str, Array] = {}
        # Mistakes found in cells left blank, which later stages then carry as well; and where each was found.
        self.unwritten_mistakes: dict[str, Rule] = {}
        self.found_in: list[str] = []

    def faults(self, name: str) -> tuple[int, int]:
        """Mark the next table, and count its slips and all its cells that are not right."""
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
            self.slips[name] = np.where(judged.are("slip"), values, np.nan)
        if judged.mistake_throughout is not None:
            rules = mistake_at(self.own, name, judged.mistake_throughout).rules
            stages = [name, *self.own.unwritten(name)]
            self.unwritten_mistakes |= {each: rules[each] for each in stages if each in rules}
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
        own, table = self.own.but(consulted=set()), self.tables[name]
        true = own.trace.shown[SHIFTED[name] if name in SHIFTED and name in own.patterns else name]
        expected = np.asarray(own.worked(name))
        verdicts = self._verdicts(own, name, true, expected)
        slipped = verdicts == list(VERDICTS).index("slip")
        findings = diagnose(own, name, table, slipped, self.slips) if with_causes and slipped.any() else []
        coarse = table.right_to_one_decimal(true, slipped) | table.right_to_one_decimal(expected, slipped)
        causes, reasons = _causes(findings, slipped, coarse)
        throughout = findings[0].place if findings and findings[0].throughout else None
        consulted = frozenset(own.consulted)
        grounds = self._grounds(name, consulted)
        return Judgement(verdicts, true, expected, causes, reasons, throughout, consulted, grounds)

    def _verdicts(self, own: StudentAttempt, name: str, true: Array, expected: Array) -> Places:
        table = self.tables[name]
        without_slips = own.but(written=self.sound)
        from_sound = without_slips.worked(name)
        # A value of exp, ln or σ is looked up, and even printed ones are one off in their last digit.
        fits = table.is_near if own.calls(name, "exp", "ln", "sigmoid") else table.is_beside
        close = fits(true) | fits(from_sound)
        tainted = ~np.isclose(expected, from_sound, rtol=1e-12, atol=0)
        follows = np.where(tainted, table.is_near(expected), fits(expected))
        if self.unwritten_mistakes:
            carried = table.is_near(own.but(mistakes=self.unwritten_mistakes).worked(name)) & ~follows
            follows, tainted = follows | carried, tainted | carried
        near = (table.is_near(true) | table.is_near(from_sound)) & ~close
        if (near & tainted).any():
            close = close | (near & explained_by_rounding(without_slips, name, table, {}, near, near))
        if (doubted := table.filled & ~close & ~follows).any():
            follows = follows | explained_by_rounding(own, name, table, self.slips, doubted, near)
        sound = close | (follows & ~tainted)
        return _first([table.reads_as(true), sound, follows, table.filled])  # in the order of VERDICTS


def _first(masks: list[Mask]) -> Places:
    """For each cell, the place of the first mask that has it, or −1."""
    return np.select(masks, list(np.arange(len(masks))), -1).astype(np.int16)


def _causes(findings: list[Finding], slipped: Mask, coarse: Mask) -> tuple[Places, list[tuple[str, Message]]]:
    """Too few decimals is the plainest cause, unless one mistake explains other slips as well."""
    found = [(each.mistake, each.cells) for each in findings]
    explains_more = findings and findings[0].throughout and coarse.sum() < slipped.sum()
    found.insert(len(found) if explains_more else 0, (TOO_COARSE, coarse))
    return _first([cells for _, cells in found]), [(each.cause, each.message) for each, _ in found]


def _markings(trace: Trace, paper: _Paper, convention: str = "") -> Iterator[_Marking]:
    """By the sheet's own way; then with shifted scores, written in the aside or in place of e^u."""
    yield _Marking(trace, paper, (convention, "sheet"), {})
    rules = {name: quantity.rule for name, quantity in trace.plan.quantities.items() if quantity.rule}
    aside = {quantity.name for stage in trace.plan.stages for quantity in stage.aside}
    if aside & paper.tables.keys() and rules["p"].safe_cell is not None:
        yield _Marking(trace, paper, (convention, "aside"), {"p": rules["p"].safe_cell})
    if SHIFTED.keys() & paper.tables.keys():
        by_hand = {name: rules[name].cell for name in ("exp_sum", "p")}
        yield _Marking(
            trace, paper, (convention, "in place"), by_hand | {"exp_u": rules[SHIFTED["exp_u"]].cell}
        )


def _other_convention(trace: Trace, paper: _Paper, first_slip: str) -> Convention | None:
    """The smallest change of convention that leaves no slip."""
    others = [
        (key, value)
        for key, values in CONVENTIONS.items()
        for value in values
        if value != getattr(trace.lesson, key)
    ]
    for count in range(1, len(others) + 1):
        for changes in itertools.combinations(others, count):
            other = step(trace.lesson.model_copy(update=dict(changes)))
            could_mend = paper.tables.keys() <= set(answerable(other)) and not np.array_equal(
                other.arrays[first_slip], trace.arrays[first_slip]
            )
            if could_mend and any(each.is_sound() for each in _markings(other, paper, repr(changes))):
                ways = [CONVENTIONS[key][value] for key, value in changes]
                way = ways[0] if count == 1 else msg("{first}, and {second}", first=ways[0], second=ways[1])
                return Convention(
                    dict(changes), msg("All your numbers fit another convention: {way}.", way=way)
                )
    return None
