"""The uploader behind Open a file. It takes a lesson, a file of lessons, or matrices."""

from dataclasses import dataclass, field
from functools import partial

import streamlit as st

from cbow_core.base import files, limits
from cbow_core.base.messages import InputError, msg
from cbow_core.checking.issued import Sheet
from cbow_core.io import decode
from cbow_core.lesson import Lesson, collection
from cbow_core.lesson.parameters import PARAMETERS
from cbow_core.matrices import named_in, with_matrices
from cbow_ui.controls import lessons
from cbow_ui.shell import widgets
from cbow_ui.shell.state import Workspace


@dataclass
class _Undecided:
    """The lesson that a file would give as each of the parameters that it fits."""

    readings: dict[str, Lesson] = field(default_factory=dict)
    revision: int = 0


def uploader(work: Workspace) -> None:
    """Its button is in the Lessons menu. Only a question about the file takes room on the page."""
    with st.container(key="open-file"):
        widgets.upload_named(work, "lesson", msg("Open a file"), partial(open_file, work), limits.JSON_BYTES)
        _ask_which_weights(work)


def _ask_which_weights(work: Workspace) -> None:
    undecided = work.part(_Undecided)
    if undecided.revision != work.revision:
        undecided.readings = {}
    if undecided.readings:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(work.say(msg("The file does not say which weights it holds. Open it as:")))
            for name, lesson in undecided.readings.items():
                if st.button(f"`{PARAMETERS[name].symbol}`", key=f"open-as-{name}"):
                    undecided.readings = {}
                    widgets.perform(work, partial(work.commit, lesson, [name]))


def open_file(work: Workspace, data: bytes, encoding: str, file_name: str) -> None:
    undecided = work.part(_Undecided)
    undecided.readings, undecided.revision = {}, work.revision
    if text := _lesson_text(data, encoding):
        if "lessons" in (keys := files.parse_json(text)):
            lessons.add_saved(work, collection.from_keys(keys))
        elif "answers" in keys:
            raise InputError(
                msg("This is a hand-in. Open it on Check, under “Save, open or clear my answers”.")
            )
        elif sheet := Sheet.of_lesson_file(lesson := Lesson.from_json(text)):
            work.open_sheet("sheet", sheet.number, sheet.lesson)
        else:
            work.open(lesson)
    elif names := named_in(files.within_limit(data), work.lesson, encoding, file_name):
        work.commit(_read_as(work, names, data, encoding), names)
    elif len(readings := _readings(work, data, encoding)) > 1:
        undecided.readings = readings
    else:
        ((name, lesson),) = readings.items()
        work.commit(lesson, [name])


def _lesson_text(data: bytes, encoding: str) -> str | None:
    """A lesson is a JSON object, and unlike a dictionary of vectors it has a text or examples."""
    try:
        text = decode(files.within_limit(data, limits.JSON_BYTES), encoding)
    except InputError:
        if data.lstrip().startswith(b"{"):
            raise
        return None
    if not text.lstrip().startswith("{"):
        return None
    values = files.parse_json(text).values()
    are_numbers = (isinstance(each, list) and not any(isinstance(x, dict) for x in each) for each in values)
    return None if values and all(are_numbers) else text


def _read_as(work: Workspace, names: list[str], data: bytes, encoding: str) -> Lesson:
    return with_matrices(work.lesson, dict.fromkeys(names, data), encoding, work.transposed)


def _readings(work: Workspace, data: bytes, encoding: str) -> dict[str, Lesson]:
    """If the file fits no parameter, it is refused for the first one's reason."""
    readings, refusals = {}, []
    for parameter in work.lesson.parameters:
        try:
            readings[parameter.name] = _read_as(work, [parameter.name], data, encoding)
        except InputError as error:
            refusals.append(error)
    if not readings:
        raise refusals[0]
    return readings
