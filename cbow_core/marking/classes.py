"""Marks a class, and notes what only a comparison of its hand-ins shows. A note states a fact, no more."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from cbow_core.base import progress
from cbow_core.base.messages import InputError, Message, msg
from cbow_core.base.numerals import Array
from cbow_core.checking.report import Report
from cbow_core.io.archives import Member
from cbow_core.lesson import Lesson
from cbow_core.marking.matching import in_the_list
from cbow_core.marking.papers import Paper, Problems, mark_paper
from cbow_core.marking.roster import Roster, name_key
from cbow_core.marking.submissions import Issued, read_hand_in
from cbow_core.models.methods import calculate

SECONDS_A_PAPER = 0.06
# So many digits of mistaken cells must be another sheet's. benchmarks/fair_notes.py measures what luck gives.
DIGITS_BEYOND_LUCK = 8
# One mistake may happen to give another sheet's table. A second that gives the same sheet's is worth more.
_DIGITS_A_FURTHER_TABLE = 3

# What a browser or a file manager adds to the name of a second copy, and the suffix.
_COPY = re.compile(r"( ?\(\d+\)|( -)? copy( \d+)?)*(\.[a-z]+)*$", re.IGNORECASE)

_UNNUMBERED = msg(
    "Unlike most of the class, it has no sheet number. It is marked on the lesson that it brings."
)
_OTHER_KIND = msg(
    "Its sheet has other settings or questions than most of the class. It may be from another homework."
)


def mark_class(
    files: Sequence[Member],
    issued: Issued | None = None,
    roster: Roster | None = None,
    shared: bool = False,
    encoding: str = "utf-8",
) -> list[Paper]:
    """A paper for each file, in their order; or one for each student of the list, and then any others.

    `shared` says that the class was meant to share sheets.
    """
    if not files and not roster:
        raise InputError(msg("There are no hand-ins here."))
    papers, problems, issued = [], Problems(), issued or {}
    for done, file in enumerate(files):
        progress.report(done / len(files), msg("{done} of {count} hand-ins", done=done, count=len(files)))
        with progress.as_a_part():
            papers.append(mark_paper(file.name, read_hand_in(file, encoding), issued, problems))
    papers = list(_without_repeats(papers))
    if not (shared or _must_share(papers, issued)):
        papers = _noting_pairs(papers, _sheet_key, _same_sheet)
    sheets = [(place, sheet.lesson) for place, sheet in issued.items()] or [
        *((paper.sheet, paper.report.lesson) for paper in papers if paper.report and paper.sheet),
        *problems.in_series(),
    ]
    others = OtherSheets(sheets)
    papers = [paper.noting(*others.notes(paper.report)) if paper.report else paper for paper in papers]
    papers = papers if issued else _noting_odd_ones(papers)
    papers = in_the_list(papers, roster) if roster else papers
    return _noting_pairs(papers, lambda paper: paper.student.casefold(), _same_name)


def _without_repeats(papers: list[Paper]) -> Iterator[Paper]:
    """Two students may have one name and the same right answers, so only a copy of a file is a repeat."""
    firsts: dict[object, Paper] = {}
    for paper in papers:
        if report := paper.report:
            written = tuple((name, table.digest) for name, table in report.tables.items())
            who = paper.student.casefold(), _COPY.sub("", paper.file) if paper.student else paper.file
            first = firsts.setdefault((who, paper.status, report.lesson.model_dump_json(), written), paper)
            if first is not paper:
                note = msg(
                    "It is a copy of {file}, with the same name and answers, so it is not counted again.",
                    file=first.file,
                )
                paper = Paper(
                    paper.file, paper.student, paper.sheet, "repeated", (note,), number=paper.number
                )
        yield paper


def _must_share(papers: list[Paper], issued: Issued) -> bool:
    """Whether there are more students than sheets. A set made for a class list has one for each."""
    counted = [paper for paper in papers if paper.report]
    if any(paper.number and paper.number.student for paper in counted):
        return False
    # Without the set, its last sheet may be one that nobody handed in.
    size = len(issued) or 1 + max(
        (paper.sheet for paper in counted if isinstance(paper.sheet, int)), default=0
    )
    return len({name_key(paper.student) or paper.file for paper in counted}) > size


def _noting_pairs(
    papers: list[Paper], key: Callable[[Paper], Hashable], note: Callable[[Paper, Paper], Message | None]
) -> list[Paper]:
    """Each marked paper gets the first note that there is on it and another with the same key."""
    keys = [paper.report and key(paper) for paper in papers]
    groups: dict[Hashable, list[Paper]] = defaultdict(list)
    for paper, each in zip(papers, keys, strict=True):
        if each:
            groups[each].append(paper)

    def noted(paper: Paper, group: list[Paper]) -> Paper:
        found = next(filter(None, (note(paper, other) for other in group if other is not paper)), None)
        return paper.noting(found) if found else paper

    return [noted(paper, groups[each]) for paper, each in zip(papers, keys, strict=True)]


def _sheet_key(paper: Paper) -> Hashable:
    return isinstance(paper.sheet, int) and paper.report and paper.report.lesson.model_dump_json()


def _same_sheet(paper: Paper, other: Paper) -> Message | None:
    if name_key(paper.student) == name_key(other.student):
        return None
    return msg("{file} is the same sheet, {sheet}, under another name.", file=other.file, sheet=paper.sheet)


def _same_name(paper: Paper, other: Paper) -> Message | None:
    if paper.listed and other.listed:  # the class list tells them apart
        return None
    return msg("{file} has the same name. Both are marked.", file=other.file)


def _noting_odd_ones(papers: list[Paper]) -> list[Paper]:
    """Without the set, only the rest of the class shows that a hand-in is not one of its sheets."""

    def kind(paper: Paper) -> Hashable:
        return isinstance(paper.sheet, int) and (paper.number.kind if paper.number else True)

    kinds = Counter(kind(paper) for paper in papers if paper.report)
    usual = next((each for each, count in kinds.items() if 2 * count > kinds.total()), None)

    def notes(paper: Paper) -> list[Message]:
        if not (usual and paper.report):
            return []
        if not kind(paper):
            return [_UNNUMBERED]
        return [_OTHER_KIND] if paper.number and usual not in (True, kind(paper)) else []

    return [paper.noting(*notes(paper)) for paper in papers]


class OtherSheets:
    """Finds the sheet of a set, if any, whose right answers stand where a paper has its mistakes."""

    def __init__(self, sheets: Iterable[tuple[Any, Lesson]]) -> None:
        self._sheets = list({lesson.model_dump_json(): (place, lesson) for place, lesson in sheets}.values())
        self._stacks: dict[tuple[str, tuple[int, ...]], Array] = {}
        self._results: list[Any] = []

    def notes(self, report: Report) -> list[Message]:
        digits = self.digits(report)
        if not digits or max(digits) < DIGITS_BEYOND_LUCK:
            return []
        place, _ = self._sheets[digits.index(max(digits))]
        return [msg("Answers that are wrong for this sheet are right for sheet {sheet}.", sheet=place)]

    def digits(self, report: Report) -> list[int]:
        """For each sheet, the significant digits of unexplained mistakes in tables that fit it throughout."""
        evidence: list[set[str]] = [set() for _ in self._sheets]
        tables = [0] * len(self._sheets)
        unexplained = [each for each in report.cells if each.verdict == "slip" and not each.cause]
        for name in report.slips if self._sheets else ():
            table = report.tables[name]
            fits = table.is_near(self._stack(name, table.values.shape)) | ~table.filled
            mistaken = (each for each in unexplained if each.quantity == name)
            # A number that stands in several cells is no more of a surprise than in one.
            digits = {
                f"{abs(table.values[each.at]):.5e}"[:7].replace(".", "").strip("0") for each in mistaken
            }
            for sheet in np.flatnonzero(fits.reshape(len(fits), -1).all(axis=1)):
                if digits - evidence[sheet] and self._sheets[sheet][1] != report.lesson:
                    evidence[sheet] |= digits
                    tables[sheet] += 1
        further = (_DIGITS_A_FURTHER_TABLE * max(count - 1, 0) for count in tables)
        return [len("".join(each)) + more for each, more in zip(evidence, further, strict=True)]

    def _stack(self, name: str, shape: tuple[int, ...]) -> Array:
        """Every sheet's table of this name, and NaN for a sheet that has none of this shape."""
        if (name, shape) not in self._stacks:
            self._results = self._results or [calculate(lesson).arrays for _, lesson in self._sheets]
            absent = np.full(shape, np.nan)
            tables = (each.get(name, absent) for each in self._results)
            self._stacks[name, shape] = np.array([each if each.shape == shape else absent for each in tables])
        return self._stacks[name, shape]
