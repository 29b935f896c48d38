"""The bar over an issued worksheet. It has nothing that could change the sheet or work it out."""

import secrets
from functools import partial

import streamlit as st
from cbow_core.checking.issued import Sheet

from cbow_core.base.messages import msg
from cbow_core.checking import practice
from cbow_ui.check import hand_ins
from cbow_ui.shell import widgets
from cbow_ui.shell.state import Workspace


def worksheet_bar(work: Workspace, sheet: Sheet) -> None:
    with st.container(key="worksheet-bar", horizontal=True, vertical_alignment="bottom"):
        hand_ins.hand_in(work, work.preview.subject if work.preview else None)
        hand_ins.menu(work, with_hand_in=False)
        title = msg("Explore a copy") if sheet.help == "check" else msg("Explore a copy with other numbers")
        if st.button(work.say(title)):
            widgets.perform(work, partial(explore, work, sheet))
        if st.button(work.say(msg("Back to my lesson"))):
            widgets.perform(work, work.leave)


def explore(work: Workspace, sheet: Sheet) -> None:
    """Add a lesson like the sheet. It has the same weights only if the sheet shows its answers anyway."""
    lesson = sheet.lesson
    if sheet.help != "check":
        lesson = next(practice.problems_like(lesson, secrets.randbits(64)))
    work.open(lesson.replace(title=work.say(msg("Like worksheet {number}", number=sheet.short))))
    work.destination = "walkthrough"
