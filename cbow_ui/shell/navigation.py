"""The frame around every page: the visitor's work, the menu and the language."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import streamlit as st

from cbow_core.base.messages import LANGUAGES, Message
from cbow_ui.shell import bridge, downloads, resources, sync, waiting, widgets
from cbow_ui.shell.state import Workspace, workspace


class Page(NamedTuple):
    path: str
    title: Message
    draw: Callable[[], None]
    # Where its link is: in the bar, under More, or at the side as an invitation.
    place: Literal["bar", "more", "invitation"] = "bar"


def run(*listed: Page) -> None:
    """Draw the page that the address names. The first is the one at /."""
    work = workspace()
    with work.turn:
        _draw(work, listed)


def _draw(work: Workspace, listed: tuple[Page, ...]) -> None:
    widgets.apply_changes(work)
    sync.receive(work)
    resources.refresh(work)

    pages = {
        path: st.Page(draw, title=work.say(title), url_path=path, default=path == listed[0].path)
        for path, title, draw, _ in listed
    }
    page = st.navigation(list(pages.values()), position="hidden")
    st.set_page_config(page_title=f"{page.title} · CBOW Lab", page_icon="🧮", layout="wide")
    work.enter_page(next(path for path, each in pages.items() if each is page))
    destination, work.destination = work.destination, None
    if destination in pages and pages[destination] is not page:
        st.switch_page(pages[destination])

    with st.container(key="frame", gap=None):
        bridge.show(work, "shell/poll", {}, on_polls_change=lambda: None)
        links = [{"path": path, "title": title, "place": place} for path, title, _, place in listed]
        content = {"pages": links, "page": work.page, "languages": LANGUAGES, "language": work.language}
        bridge.show(work, "shell/navigation", content)
    page.run()
    downloads.give_up_on_the_rest(work)
    waiting.show_the_rest(work, page.url_path)


@bridge.action
def go_to(work: Workspace, path: str) -> None:
    work.destination = path


@bridge.action
def set_language(work: Workspace, language: str) -> None:
    if language in LANGUAGES:
        work.preferences["language"] = language
