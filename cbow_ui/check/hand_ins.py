"""How a student's answers leave the page and come back: as an answers file, or as a hand-in."""

from functools import partial

import streamlit as st

from cbow_core.base import limits
from cbow_core.base.messages import msg
from cbow_core.io.saving import file_name
from cbow_core.marking.hand_in import LONGEST_NAME, one_line
from cbow_ui.check import answers, kept
from cbow_ui.shell import downloads, widgets
from cbow_ui.shell.form import Form
from cbow_ui.shell.state import Workspace


def menu(work: Workspace, with_hand_in: bool) -> None:
    popover = st.popover(work.say(msg("Save, open or clear my answers")), key="answers", on_change="rerun")
    if popover.open:
        with popover, st.container(width=420):
            _answers_file(work)
            if with_hand_in:
                with st.container(horizontal=True, vertical_alignment="bottom"):
                    hand_in(work, None)
                st.caption(
                    work.say(msg("A hand-in is a file for your teacher, with your name and the lesson."))
                )


def _answers_file(work: Workspace) -> None:
    st.caption(work.say(msg("Your answers stay in this browser only. Save them to take them with you.")))
    with st.container(horizontal=True):
        alone = partial(kept.saved_file, work.lesson, work.now.answers)
        name = work.lesson.file_name("answers.json")
        downloads.button(
            work, msg("Save my answers"), name, "application/json", alone, _seconds_to_save(work)
        )
        widgets.button(
            work, msg("Clear my answers"), partial(answers.clear_answers, work), disabled=not work.now.answers
        )
    read = partial(answers.open_file, work)
    widgets.upload(work, "answers", msg("Open an answers file or a hand-in"), read, limits.JSON_BYTES)


def hand_in(work: Workspace, number: str | None) -> None:
    """The student's name, and the button that saves their answers under it."""
    student, keep_name = work.preference("student", ""), partial(Form(work).set, "student")
    widgets.text(work, "student", msg("Your name"), student, keep_name, max_chars=LONGEST_NAME, width=220)
    content = partial(kept.saved_hand_in, student, number, work.lesson, work.now.answers)
    name, title = file_name(f"hand-in {one_line(student)}", ".json"), msg("Save my hand-in")
    downloads.button(work, title, name, "application/json", content, _seconds_to_save(work), "hand-in")


def _seconds_to_save(work: Workspace) -> float:
    return 5e-6 * kept.cell_count(work.now.answers)


def hand_in_bar(work: Workspace) -> None:
    with st.container(key="hand-in-bar", border=True):
        st.markdown(work.say(msg("**Hand in your work.** Save the file, and give it to your teacher.")))
        with st.container(horizontal=True, vertical_alignment="bottom"):
            hand_in(work, work.preview.subject if work.preview else None)
            menu(work, with_hand_in=False)
