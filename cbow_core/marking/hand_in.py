"""What a student hands in, and its JSON file."""

import json
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from cbow_core.base import files
from cbow_core.base.messages import InputError, Message, excerpt, msg
from cbow_core.checking.issued import LONGEST_NUMBER, is_number
from cbow_core.checking.series import place_in
from cbow_core.lesson import Lesson
from cbow_core.lesson.text import nfc

LONGEST_NAME = 120
# Control characters, and those that would turn the rest of a row around.
_UNSHOWN = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff\ufffe\uffff]")
_PLACE = re.compile(r"(?:(?:lesson|workbook|worksheet|sheet)[- ]?)?(\d{1,9})(?:\.0|\.json|\.xlsx)?", re.I)
# Every lesson file or worked step has one of these. A lesson's other keys may be names of quantities too.
_NEVER_ANSWERS = {"version", "text", "examples", "vocabulary", "rows", "quantities"}


@dataclass(frozen=True)
class HandIn:
    student: str = ""
    # What it calls its sheet: by a number such as 7-2-w4, by its place in the set, or anyhow.
    label: str = ""
    lesson: Lesson | None = None
    answers: Mapping[str, Any] = field(default_factory=dict)
    # What a workbook was issued with, before anyone could type over its weights.
    issued: Lesson | None = None
    remarks: tuple[Message, ...] = ()
    # Why it cannot be marked.
    problem: Message | None = None

    @property
    def number(self) -> str:
        return self.label if is_number(self.label) else ""

    @property
    def sheet(self) -> int | str | None:
        """Its place in the set, if the label says that: 2 for `02`, `lesson-02.json` and `7-2-w4`."""
        if place := _PLACE.fullmatch(self.label):
            return int(place[1])
        return place_in(self.label.partition(":")[0]) or excerpt(self.label, LONGEST_NAME) or None


def one_line(name: object, longest: int = LONGEST_NAME) -> str:
    text = "" if name is None else excerpt(name, 10 * longest)
    return excerpt(nfc(" ".join(_UNSHOWN.sub(" ", text).split())), longest)


def hand_in_file(student: str, sheet: str | None, lesson: Lesson, answers: Mapping[str, Any]) -> str:
    if not one_line(student):
        raise InputError(msg("Type your name first."))
    if not answers:
        raise InputError(msg("Nothing is filled in yet."))
    keys = {"student": one_line(student), **({"sheet": sheet} if sheet else {})}
    keys_and_work = {**keys, "lesson": json.loads(lesson.to_json()), "answers": answers}
    return files.openable_json(json.dumps(keys_and_work, ensure_ascii=False, indent=2) + "\n")


def from_json(text: str) -> HandIn:
    """An answers file gives a hand-in with neither name nor lesson."""
    keys = files.parse_json(text)
    if not keys.keys() & {"student", "lesson", "answers"}:
        if keys.keys() & _NEVER_ANSWERS:
            raise InputError(msg("This is a lesson or a worked step, not a student's answers."))
        return HandIn(answers=keys)
    if isinstance(keys.get("student"), dict | list | bool):
        raise InputError(msg("“student” must be a name in quotes."))
    named = HandIn(one_line(keys.get("student")), one_line(keys.get("sheet"), LONGEST_NUMBER))
    try:
        lesson = None if keys.get("lesson") is None else Lesson(**_object(keys, "lesson"))
        return replace(named, lesson=lesson, answers=_object(keys, "answers"))
    except InputError as error:
        return replace(named, problem=error.message)


def to_be_marked(text: str) -> HandIn:
    """Where a mark depends on it, a key that is given twice is refused. JSON would keep the last, unasked."""
    hand_in = from_json(text)
    json.loads(text, object_pairs_hook=_refuse_repeats)
    return hand_in


def _refuse_repeats(pairs: list[tuple[str, object]]) -> None:
    for key, count in Counter(key for key, _ in pairs).most_common(1):
        if count > 1:
            raise InputError(msg("The answers give {name} twice. Keep one.", name=one_line(key, 40)))


def _object(keys: Mapping[str, Any], key: str) -> dict[str, Any]:
    if not isinstance(value := keys.get(key), dict):
        raise InputError(msg("A hand-in needs “{key}”, with its content between braces.", key=key))
    return value
