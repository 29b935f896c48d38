"""The Training page: watch the embeddings form, then ask them questions."""

import streamlit as st

from cbow_core.base.messages import InputError
from cbow_ui.controls.examples import trace_in_view
from cbow_ui.controls.lesson_bar import lesson_bar
from cbow_ui.player import player, questions, run_bar, runs
from cbow_ui.shell import figures, sync
from cbow_ui.shell.state import workspace


def page() -> None:
    work = workspace()
    runs.come_back(work)
    lesson_bar(work, run_bar.menu_controls(work))
    sync.live(work)
    if not trace_in_view(work):
        return
    try:
        run_bar.show(work)
        held = runs.current(work)
    except InputError as error:
        figures.draw(work, "refusal", figures.note(error.message, "warning"))
        return
    player.status(work, held)
    if held.shown and not held.halted:
        with st.container(key="last-run"):
            player.show(work, held.shown)
            player.keeping(work, held.shown)
            questions.show(work, held.shown)
        if not held.job:
            player.downloads(work, held.shown)
