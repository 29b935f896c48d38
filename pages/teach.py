"""The Teach page: set homework and mark it, in three steps."""

import streamlit as st

from cbow_core.base.messages import msg
from cbow_ui.shell import resources, sync
from cbow_ui.shell.state import workspace
from cbow_ui.teach import marks, setting
from cbow_ui.teach.classroom import Classroom


def page() -> None:
    work = workspace()
    room = resources.page_jobs(work, Classroom)
    sync.live(work)
    steps, result = st.container(key="teach").columns([2, 3], gap="medium")
    with steps:
        st.subheader(work.say(msg("1. What to ask")), anchor=False)
        asked = setting.what_to_ask(work, room)
        st.subheader(work.say(msg("2. Who gets it")), anchor=False)
        setting.who_gets_it(work, room, asked)
        st.subheader(work.say(msg("3. The marks")), anchor=False)
        marks.hand_ins(work, room)
    with result:
        if room.shows_marks:
            marks.show(work, room)
        else:
            setting.preview(work, asked)
