"""The frame around every page: the visitor's work, the menu and the language."""

from collections.abc import Callable
from typing import NamedTuple

import streamlit as st

from cbow_core.base.messages import LANGUAGES, Message, msg
from cbow_ui.shell import bridge, downloads, resources, sync, waiting, widgets
from cbow_ui.shell.state import Workspace, workspace


class Page(NamedTuple):
    path: str
    title: Message
    draw: Callable[[], None]


def run(*listed: Page) -> None:
    """Draw the page that the address names. The first is the one at /."""
    work = workspace()
    with work.turn:
        _draw(work, listed)


def _draw(work: Workspace, listed: tuple[Page, ...]) -> None:
    widgets.apply_changes(work)
    sync.receive(work)
    resources.attend(work)

    pages = {
        path: st.Page(draw, title=work.say(title), url_path=path, default=path == listed[0].path)
        for path, title, draw in listed
    }
    page = st.navigation(list(pages.values()), position="top")
    st.set_page_config(page_title=f"{page.title} · CBOW Lab", page_icon="🧮", layout="wide")
    work.page = next(path for path, each in pages.items() if each is page)
    destination, work.destination = work.destination, None
    if destination and pages[destination] is not page:
        st.switch_page(pages[destination])

    with st.container(key="frame", gap=None):
        bridge.show(work, "shell/poll", {}, on_rings_change=lambda: None)
        choose = widgets.preferring(work, "language")
        options = {"label_visibility": "collapsed", "filter_mode": None}
        widgets.choice(work, "language", msg("Language"), work.language, choose, LANGUAGES, None, **options)
    page.run()
    downloads.give_up_on_the_rest(work)
    waiting.show_the_rest(work, page.url_path)
