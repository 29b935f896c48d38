"""What a student can do with an issued worksheet, apart from filling it in."""

import secrets

import streamlit as st

from cbow_core.base.messages import msg
from cbow_core.checking import practice
from cbow_ui.check import hand_ins
from cbow_ui.check.task import task_on_show
from cbow_ui.shell import bridge
from cbow_ui.shell.state import Workspace


def hand_in_bar(work: Workspace) -> None:
    with st.container(key="hand-in-bar", border=True):
        st.markdown(work.say(msg("**Hand in your work.** Save the file, and give it to your teacher.")))
        with st.container(horizontal=True, vertical_alignment="bottom"):
            hand_ins.hand_in(work, work.preview.subject if work.preview else None)
            hand_ins.menu(work, with_hand_in=False)


@bridge.action
def explore_worksheet(work: Workspace) -> None:
    """Add a lesson like the sheet. It has the same weights only if the sheet shows its answers anyway."""
    if not (sheet := task_on_show(work).sheet):
        return
    lesson = sheet.lesson
    if sheet.help != "check":
        lesson = next(practice.problems_like(lesson, secrets.randbits(64)))
    work.open(lesson.replace(title=work.say(msg("Like worksheet {number}", number=sheet.short))))
    work.destination = "walkthrough"
