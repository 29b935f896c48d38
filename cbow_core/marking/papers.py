"""Marks each hand-in of a class. Whatever is wrong with one is said in its own row, and stops nothing."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from cbow_core.base import progress
from cbow_core.base.archives import Member
from cbow_core.base.messages import InputError, Message, msg
from cbow_core.checking.checker import check
from cbow_core.checking.report import Report
from cbow_core.lesson import KEYS, Lesson
from cbow_core.marking import marks
from cbow_core.marking.hand_in import HandIn
from cbow_core.marking.marks import FirstSlip, Outcome
from cbow_core.marking.submissions import Issued, read_hand_in

Status = Literal["marked", "changed", "not_issued", "repeated", "broken"]

SECONDS_A_PAPER = 0.06


@dataclass(frozen=True)
class Paper:
    """One row of the gradebook."""

    file: str
    student: str
    sheet: int | str | None
    status: Status = "marked"
    # For the teacher; and those of them that the student is to see too, which name nobody else.
    notes: tuple[Message, ...] = ()
    remarks: tuple[Message, ...] = ()
    # These three are empty unless it counts.
    report: Report | None = None
    outcomes: Mapping[str, Outcome] = field(default_factory=dict)
    first_slip: FirstSlip | None = None

    @property
    def score(self) -> int | None:
        return list(self.outcomes.values()).count("earned") if self.outcomes else None

    @property
    def out_of(self) -> int | None:
        return len(self.outcomes) or None

    def note(self, language: str) -> str:
        return " ".join(each.render(language) for each in self.notes)

    def noting(self, *notes: Message) -> "Paper":
        return replace(self, notes=(*self.notes, *notes))

    def remarking(self, *remarks: Message) -> "Paper":
        return replace(self.noting(*remarks), remarks=(*self.remarks, *remarks))

    def marked(self, lesson: Lesson, answers: Mapping[str, Any]) -> "Paper":
        report = replace(check(lesson, answers), judgements={})  # these serve only to mark it again
        paper = replace(
            self, report=report, outcomes=marks.outcomes(report), first_slip=marks.first_slip(report)
        )
        return paper if report.tables else paper.noting(report.summary())


def mark_class(files: Sequence[Member], issued: Issued | None = None, encoding: str = "utf-8") -> list[Paper]:
    """A paper for each file, in the same order."""
    if not files:
        raise InputError(msg("There are no hand-ins here."))
    papers = []
    for done, file in enumerate(files):
        progress.report(done / len(files), msg("{done} of {count} hand-ins", done=done, count=len(files)))
        with progress.as_a_part():
            papers.append(_paper(file.name, read_hand_in(file, encoding), issued or {}))
    return _with_namesakes(list(_without_repeats(papers)))


def _paper(file: str, hand_in: HandIn, issued: Issued) -> Paper:
    paper = Paper(file, hand_in.student, hand_in.sheet)
    try:
        if hand_in.problem:
            raise InputError(hand_in.problem)
        nameless = [] if hand_in.student else [msg("It has no name.")]
        return _against_the_set(paper.remarking(*nameless, *hand_in.remarks), hand_in, issued)
    except InputError as error:
        return replace(paper.noting(error.message), status="broken")


def _against_the_set(paper: Paper, hand_in: HandIn, issued: Issued) -> Paper:
    own, named, sheet = hand_in.lesson, hand_in.sheet, _sheet_of(hand_in, issued)
    if sheet is not None:
        if isinstance(named, int) and isinstance(sheet, int) and named != sheet:
            other = msg("It names sheet {named}, but its lesson is sheet {sheet}.", named=named, sheet=sheet)
            paper = paper.remarking(other)
        paper, original = replace(paper, sheet=sheet), issued[sheet]
    elif own is None:
        raise InputError(
            msg("It has answers, but no lesson to mark them by. Ask for the file from “Save my hand-in”.")
        )
    elif issued:
        paper = replace(paper, status="not_issued").noting(msg("Its lesson is none of the issued sheets."))
        return _with_its_own_score(paper, own, hand_in.answers)
    else:
        original = hand_in.issued or own
    if own is None or own == original:
        return paper.marked(original, hand_in.answers)

    keys = ", ".join(key for key in KEYS if getattr(own, key) != getattr(original, key))
    paper = replace(paper, status="changed").remarking(msg("The lesson was changed ({keys}).", keys=keys))
    with suppress(InputError):  # its tables may be of another size
        paper = paper.marked(original, hand_in.answers).remarking(
            msg("It is marked against the sheet as issued.")
        )
    return _with_its_own_score(paper, own, hand_in.answers)


def _sheet_of(hand_in: HandIn, issued: Issued) -> int | str | None:
    """Going by its lesson; then by the seed of its weights, which outlives edits; then by what it says."""
    own, named = hand_in.issued or hand_in.lesson, hand_in.sheet
    same = [sheet for sheet, lesson in issued.items() if lesson == own]
    alike = [sheet for sheet, lesson in issued.items() if own and lesson.seed == own.seed != 0]
    # A lone lesson is everyone's, unless it is a sheet of a set and the student names another.
    lone = [sheet for sheet in issued if len(issued) == 1 and (named is None or isinstance(sheet, str))]
    found = same or alike or [sheet for sheet in issued if sheet == named] or lone
    return named if named in found else next(iter(found), None)


def _with_its_own_score(paper: Paper, own: Lesson, answers: Mapping[str, Any]) -> Paper:
    """For a teacher who finds the change innocent."""
    try:
        marked = paper.marked(own, answers)
    except InputError:
        return paper
    return paper.noting(
        msg("On its own lesson it would score {score} of {most}.", score=marked.score, most=marked.out_of)
    )


def _without_repeats(papers: list[Paper]) -> Iterator[Paper]:
    firsts: dict[object, Paper] = {}
    for paper in papers:
        if report := paper.report:
            written = tuple((name, table.digest) for name, table in report.tables.items())
            # With no name to go by, equal answers may well be two students'.
            who = paper.student.casefold() or paper.file
            first = firsts.setdefault((who, paper.status, report.lesson.model_dump_json(), written), paper)
            if first is not paper:
                note = msg(
                    "The same name, sheet and answers as {file}, so it is not counted again.", file=first.file
                )
                paper = Paper(paper.file, paper.student, paper.sheet, "repeated", (note,))
        yield paper


def _with_namesakes(papers: list[Paper]) -> list[Paper]:
    """Two students of one name cannot be told from one who handed in twice, so both are marked."""
    by_name = defaultdict(list)
    for paper in (each for each in papers if each.student and each.report):
        by_name[paper.student.casefold()].append(paper)

    def noted(paper: Paper) -> Paper:
        other = next((each for each in by_name[paper.student.casefold()] if each is not paper), None)
        if other and paper.report:
            return paper.noting(msg("{file} has the same name, with other work.", file=other.file))
        return paper

    return [noted(paper) for paper in papers]
