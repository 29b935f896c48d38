"""A class list, as Canvas, Moodle or Blackboard exports it, or as a teacher types it."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from cbow_core.base import files
from cbow_core.base.messages import InputError, Message, excerpt, msg
from cbow_core.checking.series import MOST_SHEETS
from cbow_core.io.tables import read_rows
from cbow_core.marking.hand_in import one_line

MOST_BYTES = 2_000_000
_MOST_COLUMNS = 1_000
_ROWS_ABOVE_THE_HEADER = 10
_TOO_LONG = msg(
    "A class list may have up to {rows} students and {columns:,} columns. Divide it.",
    rows=MOST_SHEETS,
    columns=_MOST_COLUMNS,
)

# Headings, as `_plain` writes them. Ids that stay the same in every export of a course come first.
_IDS = (
    *("sisloginid", "username", "emailaddress", "email", "sisuserid", "studentid", "idnumber"),
    *("studentnumber", "studentno", "userid", "id", "identifier"),
    *("mssv", "masv", "masinhvien", "masosinhvien", "学号", "用户名"),
)
_FULL_NAMES = ("fullname", "student", "studentname", "name", "hovaten", "hoten", "sinhvien", "姓名", "学生")
_PARTS_OF_NAMES = ("firstname", "givenname", "lastname", "surname", "familyname", "ho", "ten", "姓", "名")
_KNOWN = {*_IDS, *_FULL_NAMES, *_PARTS_OF_NAMES}
# Canvas puts these between the header and the students.
_POINTS_ROW = "pointspossible"
_POSTING_ROW = re.compile("(muted|manualposting.*)?")
_SUMMARY_ROWS = ("total", "average", "mean")


class Student(NamedTuple):
    place: int  # among the students, from 1. It is the place of their sheet in the set
    row: int  # in `Roster.rows`
    name: str
    ids: tuple[str, ...]

    @property
    def title(self) -> str:
        return self.name or self.ids[0]

    @property
    def identities(self) -> list[str]:
        """What tells this student from the others, in spellings that outlive a spreadsheet. Best first."""
        return [*map(id_key, self.ids), *filter(None, [name_key(self.name)])]


@dataclass(frozen=True)
class Roster:
    header: list[str]
    # Every row under the header, as wide as it. Some are not students.
    rows: list[list[str]]
    students: list[Student]
    # What is wrong with single rows. The other rows can still be used.
    problems: list[Message]

    @cached_property
    def _headings(self) -> list[str]:
        return list(map(_plain, self.header))

    def column(self, heading: str) -> int | None:
        return self._headings.index(_plain(heading)) if _plain(heading) in self._headings else None

    @property
    def personal_columns(self) -> int:
        """How many columns at the left say who a student is. Earlier grades come after them."""
        return 1 + max(at for at, heading in enumerate(self._headings) if heading in {*_KNOWN, "section"})

    @property
    def points_row(self) -> int | None:
        return next((at for at, row in enumerate(self.rows) if _POINTS_ROW in map(_plain, row)), None)


def _words(text: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", text.casefold().replace("đ", "d"))
    return re.findall(r"[^\W_]+", "".join(each for each in letters if not unicodedata.combining(each)))


def _plain(heading: str) -> str:
    return "".join(_words(heading))


def name_key(name: str) -> str:
    """The same for “Nguyễn, Ánh” and “anh nguyen”."""
    return " ".join(sorted(_words(name))) or name


def id_key(text: str) -> str:
    """A spreadsheet may have dropped the zeros of 007."""
    return text.casefold().lstrip("0") or text


def read_roster(data: bytes, encoding: str = "utf-8") -> Roster:
    table = read_rows(files.within_limit(data, MOST_BYTES), encoding)
    known = [len(_KNOWN.intersection(map(_plain, row))) for row in table[:_ROWS_ABOVE_THE_HEADER]]
    if not any(known):
        raise InputError(
            msg("The class list has no row of headings. Add a first row with “Name”, “ID” or both.")
        )
    top = known.index(max(known))
    header = table[top]
    # Numbered as a spreadsheet shows them.
    numbered = [(number, row) for number, row in enumerate(table[top + 1 :], top + 2) if any(row)]
    if len(numbered) > 2 * MOST_SHEETS or len(header) > _MOST_COLUMNS:
        raise InputError(_TOO_LONG)
    roster = Roster(header, [], [], [])
    seen: dict[tuple[int, str], int] = {}
    for number, row in numbered:
        roster.rows.append((row + [""] * len(header))[: len(header)])
        if problem := _add_student(roster, row, number, seen):
            roster.problems.append(msg("Row {row} of the class list: {problem}", row=number, problem=problem))
    if not roster.students:
        raise InputError(msg("The class list has headings, but no students under them."))
    if len(roster.students) > MOST_SHEETS:
        raise InputError(_TOO_LONG)
    return roster


def _add_student(
    roster: Roster, row: list[str], number: int, seen: dict[tuple[int, str], int]
) -> Message | None:
    """`seen` has the row in which each column first had each id."""

    def under(headings: tuple[str, ...]) -> dict[int, str]:
        columns = (at for at in map(roster.column, headings) if at is not None)
        return {at: text for at in columns if (text := one_line(roster.rows[-1][at]))}

    if _POINTS_ROW in map(_plain, row) or all(_POSTING_ROW.fullmatch(_plain(cell)) for cell in row):
        return None
    ids, parts = under(_IDS), under(_PARTS_OF_NAMES)
    whole = next(iter(under(_FULL_NAMES).values()), "")
    name = whole or " ".join(parts[at] for at in sorted(parts))
    if not ids and _plain(name) in _SUMMARY_ROWS:
        return None
    if not (name or ids):
        return msg("it has neither a name nor an id.")
    roster.students.append(Student(len(roster.students) + 1, len(roster.rows) - 1, name, tuple(ids.values())))
    if any(row[len(roster.header) :]):
        return msg("it has more cells than there are headings. Put a name with a comma in quotes.")
    for at, text in ids.items():
        if (first := seen.setdefault((at, text.casefold()), number)) != number:
            return msg("its id “{id}” is also in row {row}.", id=excerpt(text), row=first)
    return None
