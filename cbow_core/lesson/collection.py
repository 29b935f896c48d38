"""Several lessons in one file, each with the answers written on it; see docs/lesson-file.md."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from cbow_core.base import files, schema
from cbow_core.base.messages import InputError, msg
from cbow_core.lesson.lesson import FORMAT_VERSION, Lesson, check_version

MOST_LESSONS = 500

# By quantity and cell, as {"u": {"1": "0.08"}}.
Answers = Mapping[str, Mapping[Annotated[str, Field(pattern=r"^[0-9,*]{0,20}$")], str]]


class Sheet(BaseModel):
    """Says that a lesson is a practice problem or a worksheet."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    kind: Literal["practice", "sheet"]
    number: str


class Item(NamedTuple):
    lesson: Lesson
    answers: Answers
    # For the examples that are not in view, by each example's words.
    other_answers: Mapping[str, Answers]
    sheet: Sheet | None


class _Item(BaseModel):
    model_config = ConfigDict(extra="forbid")

    lesson: dict[str, Any]
    answers: Answers = {}
    other_answers: Mapping[str, Answers] = {}
    sheet: Sheet | None = None


class _File(BaseModel):
    model_config = ConfigDict(extra="forbid")

    version: int = FORMAT_VERSION
    lessons: list[_Item] = Field(min_length=1, max_length=MOST_LESSONS, fail_fast=True)


def to_json(items: Iterable[Item]) -> str:
    """With a line for each lesson."""
    saved = (
        _Item(lesson=lesson.model_dump(exclude_none=True), answers=answers, other_answers=others, sheet=sheet)
        for lesson, answers, others, sheet in items
    )
    lines = [each.model_dump_json(exclude_defaults=True) for each in saved]
    if len(lines) > MOST_LESSONS:
        raise InputError(msg("One file holds up to {most} lessons. Delete some first.", most=MOST_LESSONS))
    return files.openable_json(
        f'{{"version": {FORMAT_VERSION}, "lessons": [\n' + ",\n".join(lines) + "\n]}\n"
    )


def from_keys(keys: Mapping[str, Any]) -> list[Item]:
    """All of the file's lessons, or an error that names the first bad one."""
    check_version(keys.get("version", FORMAT_VERSION))
    try:
        saved = _File.model_validate(keys).lessons
    except ValidationError as error:
        raise schema.explain(error, _File.model_fields, _Item.model_fields) from None
    items = []
    for number, each in enumerate(saved, 1):
        try:
            items.append(Item(Lesson(**each.lesson), each.answers, each.other_answers, each.sheet))
        except InputError as error:
            raise InputError(
                msg("Lesson {number} of the file: {problem}", number=number, problem=error.message)
            ) from None
    return items
