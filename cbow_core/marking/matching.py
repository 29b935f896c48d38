"""Gives each student of a class list their hand-in: by its sheet, and by a name only where that fails."""

import re
from collections import defaultdict
from dataclasses import replace

from cbow_core.base.messages import Message, msg
from cbow_core.marking.papers import Paper
from cbow_core.marking.roster import Roster, Student, id_key, name_key

# A shorter number in a file's name is more likely a counter than an id.
_SHORTEST_ID_IN_A_PATH = 3


def in_the_list(papers: list[Paper], roster: Roster) -> list[Paper]:
    """A paper for each student, in the list's order, and then those that fill no row."""
    finder = _Finder(roster)
    named = [finder.by_name(paper) for paper in papers]
    owners = [finder.by_sheet(paper) for paper in papers]

    def priority(at: int) -> tuple[bool, bool, bool, float]:
        """For one row: a marked paper, on the student's own sheet, in their name, with the best score."""
        paper = papers[at]
        return not paper.report, not owners[at], named[at] not in (None, owners[at]), -(paper.score or 0)

    papers, rows = list(papers), dict[Student, int]()
    for at in sorted(range(len(papers)), key=priority):
        wanted = [each for each in (owners[at], named[at]) if each]
        student = next((each for each in wanted if each not in rows), None)
        paper = papers[at]
        if not wanted:
            papers[at] = paper.noting(msg("It could not be matched to a student of the class list."))
        elif paper.status == "repeated":
            continue
        elif student:
            rows[student] = at
            papers[at] = replace(paper, listed=student).noting(*_doubts(paper, owners[at], named[at]))
        else:
            student, first = wanted[-1], papers[rows[wanted[-1]]]
            another = msg(
                "{file} is another hand-in for this student. It has a row of its own.", file=paper.file
            )
            taken = msg("The row of {student} already holds {file}.", student=student.title, file=first.file)
            papers[rows[student]], papers[at] = first.noting(another), paper.noting(taken)
    listed = [
        papers[rows[student]] if student in rows else Paper("", "", None, "missing", listed=student)
        for student in roster.students
    ]
    return listed + [paper for paper in papers if not paper.listed]


def _doubts(paper: Paper, owner: Student | None, named: Student | None) -> list[Message]:
    if owner and named and owner != named:
        note = msg(
            "The sheet was issued to {owner}, but the hand-in names {named}.",
            owner=owner.title,
            named=named.title,
        )
        return [note]
    if not owner and paper.number and paper.number.student:
        return [msg("It is matched by name, since its sheet was issued to nobody in this class list.")]
    return []


class _Finder:
    def __init__(self, roster: Roster) -> None:
        self.students = roster.students
        self.known: dict[str, set[Student]] = defaultdict(set)
        self.identities = {student: student.identities for student in roster.students}
        for student, identities in self.identities.items():
            for identity in identities:
                self.known[identity].add(student)

    def by_sheet(self, paper: Paper) -> Student | None:
        """The list may have been sorted, or have gained and lost students, since the sheets were made."""
        if not (number := paper.number) or not number.student:
            return None
        at_its_place = self.students[number.place - 1 : number.place]

        def is_theirs(student: Student) -> bool:
            return any(number.student_code(each) == number.student for each in self.identities[student])

        found = [*filter(is_theirs, at_its_place)] or [*filter(is_theirs, self.students)]
        return found[0] if len(found) == 1 else None

    def by_name(self, paper: Paper) -> Student | None:
        """A course site puts an id or a name in the file's path, which is surer than what is typed."""
        pieces = [each for each in re.split("[/_]", paper.file) if len(each) >= _SHORTEST_ID_IN_A_PATH]
        in_path = [*map(id_key, pieces), *(name_key(each) for each in pieces if not each.isdigit())]
        # Moodle's folders have the number of the participant.
        in_path += [f"participant {each}" for each in pieces]
        typed = [id_key(paper.student), name_key(paper.student)]
        for keys in (in_path, typed):
            matches = [self.known[key] for key in keys if key in self.known]
            if matches and len(found := set.intersection(*matches)) == 1:
                return found.pop()
        return None
