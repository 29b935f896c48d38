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
        training = runs.current(work)
    except InputError as error:
        figures.warn(work, "refusal", error.message)
        return
    player.status(work, training)
    if training.shown and not training.halted:
        with st.container(key="last-run"):
            player.show(work, training.shown)
            player.keeping(work, training.shown)
            questions.show(work, training.shown)
        if not training.job:
            player.downloads(work, training.shown)
