"""Marks one hand-in on the sheet that it belongs to. What is wrong with it is said in its own row."""

import itertools
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from cbow_core.base.messages import InputError, Message, msg
from cbow_core.checking.checker import check
from cbow_core.checking.issued import Number, Sheet
from cbow_core.checking.report import Report
from cbow_core.lesson import EXTRA_KEYS, KEYS, Lesson
from cbow_core.marking import marks
from cbow_core.marking.hand_in import HandIn
from cbow_core.marking.marks import FirstMistake, Outcome
from cbow_core.marking.roster import Student
from cbow_core.marking.submissions import Issued
from cbow_core.marking.worksheets import marks_text

Status = Literal["marked", "changed", "not_issued", "repeated", "broken", "missing"]

_NO_LESSON = msg("It has answers, but no lesson to mark them by. Ask for the file from “Save my hand-in”.")


@dataclass(frozen=True)
class Paper:
    """One row of the gradebook."""

    file: str
    student: str  # as typed
    sheet: int | str | None
    status: Status = "marked"
    # For the teacher; and those of them that the student is to see too, which name nobody else.
    notes: tuple[Message, ...] = ()
    remarks: tuple[Message, ...] = ()
    number: Number | None = None
    # Whose row of the class list it fills.
    listed: Student | None = None
    # These three are empty unless it counts.
    report: Report | None = None
    outcomes: Mapping[str, Outcome] = field(default_factory=dict)
    first_mistake: FirstMistake | None = None

    @property
    def title(self) -> str:
        return self.listed.title if self.listed else self.student or self.file

    @property
    def marks(self) -> dict[str, float]:
        """What each quantity earned."""
        worth = self.report.exercise.marks if self.report else {}
        return {name: worth[name] if each == "earned" else 0 for name, each in self.outcomes.items()}

    @property
    def score(self) -> float | None:
        return _tidy(sum(self.marks.values())) if self.report else None

    @property
    def out_of(self) -> float | None:
        return _tidy(self.report.exercise.total) if self.report else None

    def note(self, language: str) -> str:
        return " ".join(each.render(language) for each in self.notes)

    def noting(self, *notes: Message) -> "Paper":
        return replace(self, notes=(*self.notes, *notes))

    def remarking(self, *remarks: Message) -> "Paper":
        return replace(self.noting(*remarks), remarks=(*self.remarks, *remarks))

    def marked(self, sheet: Sheet, answers: Mapping[str, Any]) -> "Paper":
        # The judgements serve only to mark it again, and take much memory.
        report = replace(check(sheet.lesson, answers, asked=sheet.asked), judgements={})
        paper = replace(
            self, report=report, outcomes=marks.outcomes(report), first_mistake=marks.first_mistake(report)
        )
        return paper if report.tables else paper.noting(report.summary())


def _tidy(total: float) -> float:
    """0.3 for 0.1 + 0.2, and 2 for 2.0."""
    return int(total) if total == int(total) else float(marks_text(total))


class Problems:
    """Draws the problem of a sheet's number, and each problem of a series only once."""

    def __init__(self) -> None:
        self._series: dict[str, tuple[Iterator[Lesson], list[Lesson]]] = {}

    def of(self, number: Number, own: Lesson | None) -> Lesson:
        series, place = number.source(own or Lesson(text="a b"))
        rest, drawn = self._series.setdefault(series.number(1), (series.problems(), []))
        drawn += itertools.islice(rest, max(place - len(drawn), 0))
        return drawn[place - 1]

    def in_series(self) -> Iterator[tuple[int, Lesson]]:
        """All that were drawn on the way to a later sheet, with their places."""
        return (each for _, drawn in self._series.values() if len(drawn) > 1 for each in enumerate(drawn, 1))


def mark_paper(file: str, hand_in: HandIn, issued: Issued, problems: Problems) -> Paper:
    paper = Paper(file, hand_in.student, hand_in.sheet)
    with suppress(InputError):
        paper = replace(paper, number=Number.read(hand_in.number))
    try:
        if hand_in.problem:
            raise InputError(hand_in.problem)
        nameless = [] if hand_in.student else [msg("It has no name.")]
        paper = paper.remarking(*nameless, *hand_in.remarks)
        return _by_the_set(paper, hand_in, issued) if issued else _by_its_number(paper, hand_in, problems)
    except InputError as error:
        return replace(paper.noting(error.message), status="broken")


def _by_its_number(paper: Paper, hand_in: HandIn, problems: Problems) -> Paper:
    own = hand_in.issued or hand_in.lesson
    if not hand_in.number:
        if own is None:
            raise InputError(_NO_LESSON)
        return _on_sheet(paper, hand_in, Sheet("", own))
    try:
        sheet = Sheet(hand_in.number, problems.of(Number.read(hand_in.number), own))
    except InputError:
        if own is None:
            raise InputError(_NO_LESSON) from None
        unfit = msg("Its lesson does not fit its number, {number}.", number=hand_in.number)
        return _with_its_own_score(replace(paper, status="changed").noting(unfit), hand_in)
    return _on_sheet(paper, hand_in, sheet)


def _by_the_set(paper: Paper, hand_in: HandIn, issued: Issued) -> Paper:
    named, place = hand_in.sheet, _place_of(hand_in, issued)
    if place is None:
        if hand_in.lesson is None:
            raise InputError(_NO_LESSON)
        paper = replace(paper, status="not_issued").noting(msg("Its lesson is none of the issued sheets."))
        return _with_its_own_score(paper, hand_in)
    if isinstance(named, int) and isinstance(place, int) and named != place:
        other = msg("It names sheet {named}, but its lesson is sheet {sheet}.", named=named, sheet=place)
        paper = paper.remarking(other)
    # Lesson files alone do not say what was asked.
    sheet = issued[place] if issued[place].number else Sheet(hand_in.number, issued[place].lesson)
    return _on_sheet(replace(paper, sheet=place, number=sheet.terms), hand_in, sheet)


def _place_of(hand_in: HandIn, issued: Issued) -> int | str | None:
    """Going by its lesson; then by the seed of its weights, which outlives edits; then by what it says."""
    own, named = hand_in.issued or hand_in.lesson, hand_in.sheet
    alike = [place for place, sheet in issued.items() if own and sheet.lesson.seed == own.seed]
    same = [place for place in alike if own and not _changed_keys(own, issued[place].lesson)]
    # A lone lesson is everyone's, unless it is a sheet of a set and the student names another.
    lone = [place for place in issued if len(issued) == 1 and (named is None or isinstance(place, str))]
    found = same or (alike if own and own.seed else []) or [each for each in issued if each == named] or lone
    return named if named in found else next(iter(found), None)


def _changed_keys(own: Lesson, issued: Lesson) -> list[str]:
    return [key for key in KEYS if key not in EXTRA_KEYS and getattr(own, key) != getattr(issued, key)]


def _on_sheet(paper: Paper, hand_in: HandIn, sheet: Sheet) -> Paper:
    if not (keys := _changed_keys(hand_in.lesson or sheet.lesson, sheet.lesson)):
        return paper.marked(sheet, hand_in.answers)
    changed = msg("The lesson was changed ({keys}).", keys=", ".join(keys))
    paper = replace(paper, status="changed").remarking(changed)
    with suppress(InputError):  # its tables may be of another size
        paper = paper.marked(sheet, hand_in.answers).remarking(
            msg("It is marked against the sheet as issued.")
        )
    return _with_its_own_score(paper, hand_in)


def _with_its_own_score(paper: Paper, hand_in: HandIn) -> Paper:
    """For a teacher who finds the change innocent."""
    with suppress(InputError):
        if hand_in.lesson:
            sheet = Sheet(paper.number.text if paper.number else "", hand_in.lesson)
            own = paper.marked(sheet, hand_in.answers)
            return paper.noting(
                msg("On its own lesson it would score {score} of {most}.", score=own.score, most=own.out_of)
            )
    return paper
