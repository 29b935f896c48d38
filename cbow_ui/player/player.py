"""A run on the page: its player, and below that what can be done with it."""

from dataclasses import dataclass, field
from functools import partial
from typing import Any

import streamlit as st

from cbow_core.base.messages import msg
from cbow_core.plots import animation
from cbow_core.plots.losses import run_loss
from cbow_core.training import sheets
from cbow_core.training.run import Run
from cbow_core.vectors.questions import WordSum
from cbow_ui.player import comparing, questions, runs
from cbow_ui.player.making import Shown, with_every_view
from cbow_ui.shell import assets, bridge, figures, waiting, widgets
from cbow_ui.shell.downloads import button as download_button
from cbow_ui.shell.state import Workspace

# With no more words than these, a text has no groups of words to find.
_TOO_FEW_TO_CLUSTER = 5


@dataclass
class _Maps:
    """The views of the words that were asked for, and their content while it holds."""

    wanted: frozenset[str] = frozenset(["in"])
    subject: tuple[Run, WordSum | None, str, frozenset[str]] | None = None
    content: dict[str, Any] = field(default_factory=dict)


@bridge.action
def ask_for_map(work: Workspace, name: str) -> None:
    work.part(_Maps).wanted |= {name}


def content(shown: Shown, language: str) -> dict[str, Any]:
    """What web/player/player.js needs to play W_in alone, as the tour does."""
    maps = animation.views_content(shown.run, None, language, ["in"])
    loss = run_loss(shown.review).spec(language)
    return shown.content | maps | {"loss": loss, "script": assets.plotly_address()}


def _content(work: Workspace, shown: Shown) -> dict[str, Any]:
    maps = work.part(_Maps)
    subject = shown.run, questions.sum_to_draw(work, shown.run), work.language, maps.wanted
    if maps.subject != subject:
        maps.subject, maps.content = subject, animation.views_content(*subject)
    loss = run_loss(shown.review, list(comparing.curves(work, shown).values())).spec(work.language)
    return shown.content | maps.content | {"loss": loss}


def status(work: Workspace, training: runs.Runs) -> None:
    # The container is always there, so that the player keeps its place.
    with st.container(key="next-run"):
        if training.job:
            waiting.show(work, [training.job])
        elif training.halted:
            figures.warn(work, "halted", training.halted)
            widgets.button(work, msg("Train again"), partial(setattr, training, "asked", None))


def show(work: Workspace, shown: Shown) -> None:
    suggestion = shown.suggestion and msg(
        "Try dimension {dim}, learning rate {learning_rate:g} and {epochs} epochs",
        **shown.suggestion._asdict(),
    )
    offers = {"suggestion": suggestion, "isTiny": len(work.lesson.vocabulary) <= _TOO_FEW_TO_CLUSTER}
    played = _content(work, shown) | offers | {"script": assets.plotly_address()}
    bridge.show(work, "player/training", played)


def keeping_content(work: Workspace, shown: Shown) -> dict[str, Any]:
    """What web/player/keeping.js needs."""
    kept = comparing.curves(work, shown)
    return {"kept": [{"number": number, "legend": legend} for number, (legend, _) in kept.items()]}


def keeping(work: Workspace, shown: Shown) -> None:
    bridge.show(work, "player/keeping", keeping_content(work, shown))


def downloads(work: Workspace, shown: Shown) -> None:
    run, name = shown.run, work.lesson.file_name
    words = questions.sum_to_draw(work, run)
    offline = partial(with_every_view, _content(work, shown), run, words, work.language)
    with st.container(horizontal=True):
        for label, file, make in (
            (msg("Download the loss, averaged over each epoch's steps (CSV)"), "loss.csv", sheets.loss_csv),
            (msg("Download the word vectors (CSV)"), "embeddings.csv", sheets.embeddings_csv),
        ):
            download_button(work, label, name(file), "text/csv", partial(make, run))
        label = msg("Download the animation (HTML, plays offline)")
        download_button(work, label, name("training.html"), "text/html", offline, seconds=0.1)
