"""A set of homework: which sheets it has, and the files for the students and for the teacher."""

import ipaddress
import itertools
import re
import secrets
import statistics
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

from cbow_core.base import progress
from cbow_core.base.messages import InputError, msg
from cbow_core.calc.calculation import Calculation
from cbow_core.checking.exercise import Exercise, read_asked
from cbow_core.checking.issued import LONGEST_NUMBER, Help, Number, Sheet, hashed
from cbow_core.checking.series import MOST_SHEETS, Series
from cbow_core.export import html
from cbow_core.io.saving import Cell, csv_file, zipped
from cbow_core.lesson import Lesson, links
from cbow_core.marking import worksheets
from cbow_core.marking.blank_form import form
from cbow_core.marking.offline import offline_page
from cbow_core.marking.roster import Roster
from cbow_core.models.methods import calculate

SECONDS_A_SHEET = 0.08
_DRAWS_A_SHEET = 10
LOCAL_ADDRESS = "http://localhost:8501"
# Every name that a set's folder has, or had in an earlier release.
FILES_OF_A_SET = (
    r"(worksheets|answer-key|sheet-\d\d+)\.html|links\.csv|lesson-\d\d+\.json|workbook-\d\d+\.xlsx"
)

ONLY_HERE = msg("This link works only on the computer that made the homework.")
_NO_LINK = msg("This sheet is too large for a link. Use its file.")


class Address(NamedTuple):
    """Where students reach the app."""

    site: str

    @classmethod
    def read(cls, typed: str) -> "Address":
        try:
            parts = urlsplit(typed.strip())
        except ValueError:
            parts = urlsplit("")
        if parts.scheme not in ("http", "https") or not parts.hostname:
            raise InputError(msg("The app's address must start with http:// or https://."))
        folder = re.sub("/(check|teach)$", "", parts.path.rstrip("/"))
        return cls(f"{parts.scheme}://{parts.netloc}{folder}")

    @property
    def is_local(self) -> bool:
        host = urlsplit(self.site).hostname or ""
        try:
            return (address := ipaddress.ip_address(host)).is_loopback or address.is_unspecified
        except ValueError:
            return host.rstrip(".").rpartition(".")[2] == "localhost"

    def link(self, sheet: Sheet, language: str) -> str | None:
        packed = links.pack(sheet.lesson)
        query = urlencode({"lang": language, "sheet": sheet.number, "lesson": packed})
        return f"{self.site}/check?{query}" if len(packed) <= links.LINK_CHARACTERS else None


def new_seed() -> int:
    return secrets.randbelow(10**30)


@dataclass(frozen=True)
class Homework:
    series: Series
    # How many sheets. A class list gives each of its students one instead.
    count: int = 1
    roster: Roster | None = None
    ask: str = ""
    help: Help = "none"
    # Whether the seed is a secret. If it is, no sheet's number leads to it, or to another sheet.
    is_private: bool = False
    language: str = "en"
    address: Address = Address.read(LOCAL_ADDRESS)  # noqa: RUF009

    def __post_init__(self) -> None:
        if not 1 <= self.size <= MOST_SHEETS:
            raise InputError(msg("The number of sheets must be from 1 to {most}.", most=MOST_SHEETS))
        if self.roster and self.roster.problems:
            raise InputError(self.roster.problems[0])

    @property
    def size(self) -> int:
        return len(self.roster.students) if self.roster else self.count

    def sheets(self) -> Iterator[Sheet]:
        drawn = self._drawn_apart() if self.is_private else self._drawn_in_series()
        ask = ""
        for place, (number, lesson) in enumerate(itertools.islice(drawn, self.size)):
            progress.report(place / self.size)
            if self.roster:
                number = replace(
                    number, student=number.student_code(self.roster.students[place].identities[0])
                )
            ask = ask if place else _in_short(self.ask, calculate(lesson))
            text = replace(number, ask=ask, help=self.help).text
            if len(text) > LONGEST_NUMBER:
                raise InputError(msg("Too many tables have marks of their own. Ask for fewer tables."))
            yield Sheet(text, lesson)

    def _drawn_in_series(self) -> Iterator[tuple[Number, Lesson]]:
        for place, lesson in enumerate(self.series.problems(), 1):
            yield Number(self.series.number(place)), lesson

    def _drawn_apart(self) -> Iterator[tuple[Number, Lesson]]:
        seen: set[bytes] = set()
        for draw in range(_DRAWS_A_SHEET * self.size):
            seed = 100_000 + int(hashed(12, self.series.seed, draw)) % 900_000
            number = Number(replace(self.series, seed=seed).number(len(seen) + 1), is_private=True)
            lesson = number.problem(self.series.like or Lesson(text="a b"))
            calculation = calculate(lesson)
            inputs = b"".join(calculation.arrays[name].tobytes() for name in calculation.plan.changeable)
            if inputs not in seen:
                seen.add(inputs)
                yield number, lesson
        raise InputError(msg("This lesson does not give so many different sheets. Ask for fewer."))


def _in_short(ask: str, calculation: Calculation) -> str:
    """The same request with a whole pass under its name, since every sheet's number has to carry it."""
    marks = read_asked(calculation, ask) if ask.strip() else {}
    if marks in ({}, Exercise.of(calculation).marks):
        return ""
    items, rest = [], dict(marks)
    for phase in calculation.plan.phases:
        results = (
            each for stage in calculation.plan.stages if stage.phase == phase for each in stage.results
        )
        names = [each.name for each in results if each.earns_mark]
        if len(names) > 1 and marks.keys() >= set(names):
            usual = statistics.mode(marks[name] for name in names)
            items.append((str(phase), usual))
            rest = {name: worth for name, worth in rest.items() if name not in names or worth != usual}
    # A mark of 1 goes without saying, unless it overrides that of a pass.
    is_plain = all(worth == 1 for _, worth in items)
    named = [phase if worth == 1 else f"{phase}={worksheets.marks_text(worth)}" for phase, worth in items]
    named += [
        name if worth == 1 and is_plain else f"{name}={worksheets.marks_text(worth)}"
        for name, worth in rest.items()
    ]
    return ",".join(named)


def student_files(homework: Homework) -> dict[str, bytes]:
    """By name. They hold no answer, and no student's name or id."""
    language, address = homework.language, homework.address
    documents, rows, made = [], [], {}
    for place, sheet in enumerate(homework.sheets(), 1):
        blank = worksheets.blank(sheet, language)
        documents.append(worksheets.for_print(blank, place, address.link(sheet, language), address.is_local))
        rows.append([place, sheet.number, *_link_and_note(homework, sheet)])
        made[f"sheet-{place:02}.html"] = offline_page(sheet, blank).encode()
        made[f"lesson-{place:02}.json"] = sheet.lesson_file().encode()
        made[f"workbook-{place:02}.xlsx"] = form(sheet.lesson, blank, sheet.number)
    return {
        "worksheets.html": html.page(documents).encode(),
        "links.csv": csv_file(["sheet", "number", "link", "note"], rows),
        **dict(sorted(made.items())),
    }


def student_archive(homework: Homework) -> bytes:
    return zipped(student_files(homework))


def answer_key(homework: Homework) -> bytes:
    return html.page([worksheets.key(sheet, homework.language) for sheet in homework.sheets()]).encode()


def class_links(homework: Homework, roster: Roster) -> bytes:
    """Who has which sheet, for the teacher to send out."""
    columns, rows = roster.personal_columns, list[list[Cell]]()
    for student, sheet in zip(roster.students, homework.sheets(), strict=True):
        own: list[Cell] = [student.place, sheet.number, f"sheet-{student.place:02}.html"]
        rows.append([*roster.rows[student.row][:columns], *own, *_link_and_note(homework, sheet)])
    return csv_file([*roster.header[:columns], "sheet", "number", "file", "link", "note"], rows)


def _link_and_note(homework: Homework, sheet: Sheet) -> list[Cell]:
    link = homework.address.link(sheet, homework.language)
    note = _NO_LINK if link is None else ONLY_HERE if homework.address.is_local else None
    return [link, note.render(homework.language) if note else None]
