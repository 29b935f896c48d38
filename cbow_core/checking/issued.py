"""An issued sheet: a lesson, and a number that says what the sheet asks and which help it allows.

In `483920-2-w4-hints-s771204-x93:h,u=2,p`, the start is a number of a series. Each later part is optional:

- `hints` or `check` is the help that is allowed;
- `s771204` is a hash of the student's id, by which a hand-in finds its row in a class list;
- `x93` says that the sheet was drawn on its own, so that its number leads to no other sheet of the set.
  The digits are a checksum, which catches a typing mistake;
- what follows the colon is what is asked.

Printed sheets carry these numbers: never change what a part means.
"""

import hashlib
import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Self, cast

from cbow_core.base.messages import InputError, excerpt, msg
from cbow_core.base.numerals import plain_numeral
from cbow_core.checking.exercise import Exercise, read_asked
from cbow_core.checking.series import Series, place_in, read_number
from cbow_core.lesson import Lesson
from cbow_core.lesson.lesson import TITLE_CHARACTERS
from cbow_core.models.methods import calculate

Help = Literal["none", "hints", "check"]

LONGEST_NUMBER = 400
SECONDS_A_PROBLEM = 0.02

_PARTS = re.compile(r"(.*?)(?:-(hints|check))?(?:-s(\d{6}))?(?:-x(\d\d))?", re.ASCII)


def hashed(digits: int, *key: object) -> str:
    """So many digits that depend on all of the key, and do not give it away."""
    digest = hashlib.sha256("\0".join(map(str, key)).encode()).digest()
    return f"{int.from_bytes(digest) % 10**digits:0{digits}}"


@dataclass(frozen=True)
class Number:
    in_series: str
    help: Help = "none"
    student: str = ""
    is_private: bool = False
    ask: str = ""

    @classmethod
    def read(cls, typed: str) -> Self:
        start, _, ask = "".join(typed.replace("：", ":").split()).partition(":")
        parts = _PARTS.fullmatch(plain_numeral(start)) if len(typed) <= LONGEST_NUMBER else None
        if not parts or place_in(parts[1]) is None:
            raise InputError(
                msg(
                    "“{number}” is not a worksheet's number. Type all that follows “Number” on the sheet, "
                    "such as 0-2-w4.",
                    number=excerpt(typed),
                )
            )
        number = cls(parts[1], cast(Help, parts[2] or "none"), parts[3] or "", bool(parts[4]), ask)
        if parts[4] and parts[4] != number._checksum:
            raise InputError(
                msg(
                    "The number “{number}” has a typing mistake. Copy it from the sheet again.",
                    number=excerpt(typed, 80),
                )
            )
        return number

    @property
    def text(self) -> str:
        parts = {
            f"-{self.help}": self.help != "none",
            f"-s{self.student}": self.student,
            f"-x{self._checksum}": self.is_private,
            f":{self.ask}": self.ask,
        }
        return self.in_series + "".join(part for part, is_used in parts.items() if is_used)

    @property
    def _checksum(self) -> str:
        return hashed(2, self.in_series, self.help, self.student, self.ask)

    @property
    def place(self) -> int:
        """In its set, counting from 1."""
        return place_in(self.in_series) or 0

    @property
    def short(self) -> str:
        """Enough for a title: `483920-2`."""
        return re.split("-(?=[a-z])", self.in_series)[0]

    @property
    def kind(self) -> tuple[str, str]:
        """What all the sheets of a set have in common: their settings, and what they ask."""
        return self.in_series.removeprefix(self.short), self.ask

    @property
    def seconds(self) -> float:
        """Roughly how long `problem` takes."""
        return SECONDS_A_PROBLEM * (1 if self.is_private else self.place)

    def source(self, on_show: Lesson) -> tuple[Series, int]:
        """The series that holds this problem, and its place there. `on_show` supplies a person's own text."""
        series, place = read_number(self.in_series, on_show)
        if self.is_private:
            return replace(series, seed=int(hashed(30, series.seed, place))), 1
        return series, place

    def problem(self, on_show: Lesson) -> Lesson:
        series, place = self.source(on_show)
        return series.problem(place)

    def student_code(self, identity: str) -> str:
        """What `student` is if this sheet was issued to the student with this id."""
        return hashed(6, self.short, identity)


def is_number(text: str) -> bool:
    """Whether this has the form of a sheet's number, right or mistyped."""
    return place_in(text.partition(":")[0]) is not None


@dataclass(frozen=True)
class Sheet:
    """A sheet with no number, or only a label, asks for every main quantity and allows no help."""

    number: str
    lesson: Lesson

    def __post_init__(self) -> None:
        _ = self.asked  # refuses a mistyped number at once

    @cached_property
    def terms(self) -> Number | None:
        return Number.read(self.number) if is_number(self.number) else None

    @property
    def short(self) -> str:
        return self.terms.short if self.terms else excerpt(self.number)

    @property
    def help(self) -> Help:
        return self.terms.help if self.terms else "none"

    @cached_property
    def asked(self) -> dict[str, float] | None:
        """The marks for each quantity, as `check` takes them."""
        return read_asked(calculate(self.lesson), self.terms.ask) if self.terms and self.terms.ask else None

    @property
    def exercise(self) -> Exercise:
        return Exercise.of(calculate(self.lesson), self.asked)

    def lesson_file(self) -> str:
        """Its title is the number, so that the app opens it as this sheet and does not show it solved.

        A seeded set has no secret to keep, and its number could be anyone's title: 2024-25.
        """
        if not (self.terms and self.terms.is_private):
            return self.lesson.to_json()
        return self.lesson.replace(title=excerpt(self.number, TITLE_CHARACTERS)).to_json()

    @classmethod
    def of_lesson_file(cls, lesson: Lesson) -> Self | None:
        """The sheet, if `lesson_file` wrote this lesson."""
        title = lesson.title or ""
        parts = _PARTS.fullmatch(title.partition(":")[0])
        if not (parts and parts[4] and is_number(title)):
            return None
        if title.endswith("…"):  # its list of what is asked was too long for a title
            raise InputError(msg("This file belongs to a worksheet. Open the worksheet's link."))
        try:
            return cls(title, lesson.without_extras())
        except InputError:
            return None
