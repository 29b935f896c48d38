"""The File menu: lessons and matrices in; lessons, links and documents out."""

from functools import partial

import streamlit as st

from cbow_core.base.messages import Message, msg
from cbow_core.export import FORMATS
from cbow_ui.controls import documents, opening
from cbow_ui.shell import bridge, downloads, sync
from cbow_ui.shell.state import Workspace

# For formats that share a suffix.
_STEMS = {"live": "live-sheet", "numpy": "step_numpy", "pytorch": "step_pytorch"}


def menu(work: Workspace) -> None:
    outward, inward = st.container(width=660).columns(2, gap="medium")
    with outward:
        _outward(work)
    with inward:
        opening.uploader(work)


download = downloads.button


def _outward(work: Workspace) -> None:
    name = work.lesson.file_name("lesson.json")
    download(work, msg("Save the lesson"), name, "application/json", work.lesson.to_json)
    if link := sync.link(work):
        st.caption(work.say(msg("A link to this page with this lesson, edited weights included:")))
        bridge.show(work, "controls/copy_link", {"link": link})
    else:
        st.caption(work.say(msg("This lesson is too large for a link. Save it, and pass on the file.")))
    if work.lesson.has_example:
        _formats(work, msg("The worked step as a document:"), "live", "html", "markdown", "latex", "xlsx")
        _formats(work, msg("The same step as code:"), "numpy", "pytorch")


def _formats(work: Workspace, caption: Message, *names: str) -> None:
    st.caption(work.say(caption))
    with st.container(horizontal=True):
        for name in names:
            kind = FORMATS[name]
            render = partial(documents.render, name, work.lesson, work.language, work.decimals)
            seconds = documents.seconds_to_render(name, work.lesson)
            file = work.lesson.file_name(_STEMS.get(name, "step") + kind.suffix)
            download(work, kind.title, file, kind.mime, render, seconds)
