"""Keeps the work in the browser's own storage, opens links, and takes in the browser's actions."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlencode, urlsplit

import streamlit as st

from cbow_core.base.messages import LANGUAGES, InputError, excerpt, msg
from cbow_core.checking.issued import Number
from cbow_core.lesson import EXTRA_KEYS, Lesson, links
from cbow_core.lesson.courses import COURSES
from cbow_core.lesson.presets import PRESETS
from cbow_ui.shell import bridge, downloads, restoring, saving, widgets
from cbow_ui.shell.changes import Sent
from cbow_ui.shell.snapshot import SETTING_KEYS
from cbow_ui.shell.state import Workspace

# The keys of the panels that stand outside the fragment and, while open, show what any change affects.
_PANELS = ("compare",)


@dataclass
class _Connection:
    # The query that this session began with.
    link: dict[str, str] | None = None
    journal: saving.Journal = field(default_factory=saving.Journal)
    # A greeting hands over the browser's work: to a new session, and after another tab has changed it. It
    # comes in pieces, since Streamlit limits the size of a message.
    greeting: int = 0
    pieces: list[str] = field(default_factory=list)
    # The last greeting that was taken, and what came of it.
    greeted: int = 0
    migrated: list[str] = field(default_factory=list)
    unreadable: bool = False
    # The last link that was asked for, with the number of the action that asked.
    made_link: dict[str, Any] | None = None


def link(work: Workspace) -> str | None:
    """A link to this page with this lesson, unless the lesson is too large for one."""
    packed = links.pack(work.lesson_for_page)
    if len(packed) > links.LINK_CHARACTERS:
        return None
    return f"{_page_address()}?{urlencode({'lang': work.language, 'lesson': packed})}"


@bridge.action
def make_link(work: Workspace) -> None:
    if not (address := link(work)):
        raise InputError(msg("This lesson is too large for a link. Save it, and send the file."))
    work.part(_Connection).made_link = {"address": address, "action": work.handled}


def made_link(work: Workspace) -> dict[str, Any] | None:
    """Until the next action, which may change the lesson."""
    made = work.part(_Connection).made_link
    return made if made and made["action"] == work.handled else None


def _page_address() -> str:
    """Streamlit drops the slash after a base path, and its redirect to it overflows a proxy's buffer."""
    address = st.context.url or ""
    is_first_page = urlsplit(address).path.strip("/") == st.get_option("server.baseUrlPath").strip("/")
    return f"{address}/" if is_first_page else address


def receive(work: Workspace) -> None:
    connection = work.part(_Connection)
    if connection.link is None:
        browsers = (st.context.locale or "en").split("-")[0].lower()
        work.preferences["language"] = browsers if browsers in LANGUAGES else "en"
        arrive(work, st.query_params.to_dict())
        if connection.link:
            # From here on, a reload should bring back the person's work, and not the link's.
            st.query_params.clear()
    outbox = st.session_state.get("sync", {}).get("outbox") or {}
    # After a restart, the tab first has to hear of the new session and hand its work back.
    if outbox.get("session") == work.session:
        take(work, outbox)


def arrive(work: Workspace, query: dict[str, str]) -> None:
    """Open the link now, and again among the person's lessons if the browser hands any over."""
    work.part(_Connection).link = query
    _follow(work, query)


def take(work: Workspace, outbox: Mapping[str, Any]) -> None:
    """Act on what web/shell/connection.js posts. The same post may come any number of times."""
    connection = work.part(_Connection)
    work.tab = outbox.get("tab", work.tab)
    if "piece" not in outbox:
        work.part(Sent).confirm(outbox.get("holds", {}))
        connection.journal.confirm(outbox.get("saved", 0))
        bridge.carry_out(work, outbox["actions"])
        return
    if outbox["greeting"] > connection.greeting:
        connection.greeting, connection.pieces = outbox["greeting"], []
    is_awaited = connection.greeted < outbox["greeting"] == connection.greeting
    if is_awaited and outbox["number"] == len(connection.pieces):
        connection.pieces.append(outbox["piece"])
        if outbox["last"]:
            _take_greeting(work, connection)


def _take_greeting(work: Workspace, connection: _Connection) -> None:
    greeting, journal = json.loads("".join(connection.pieces)), connection.journal
    if greeting["saved"] is not None:
        journal.note(work)
        if greeting["saved"] < journal.count:
            return  # the browser stores the patches that it lacks, and greets again
    connection.pieces, connection.greeted = [], connection.greeting
    try:
        held, connection.migrated = restoring.restore(work, greeting)
    except InputError as error:
        work.problem, connection.unreadable, held = error.message, True, {}
        # The actions were meant for that work.
        work.handled = max((each["number"] for each in greeting["actions"]), default=greeting["handled"])
    connection.journal = saving.Journal(held, journal.count)
    if greeting["saved"] is None:
        _follow(work, connection.link or {})


def _follow(work: Workspace, query: Mapping[str, str]) -> None:
    if query.get("lang") in LANGUAGES:
        work.preferences["language"] = query["lang"]
    with work.attempt():
        lesson = _linked(query)
        if lesson and "sheet" in query:
            Number.read(query["sheet"])  # refuses one that is cut short
            work.open_sheet("sheet", query["sheet"], lesson)
        elif lesson:
            work.open(lesson.replace(course=query["course"]) if query.get("course") in COURSES else lesson)


def _linked(query: Mapping[str, str]) -> Lesson | None:
    if "lesson" in query:
        return links.unpack(query["lesson"])
    if "preset" not in query:
        return None
    if query["preset"] not in PRESETS:
        raise InputError(msg("The link names an unknown preset, “{name}”.", name=excerpt(query["preset"])))
    return PRESETS[query["preset"]].lesson


@st.fragment
def live(
    work: Workspace,
    draw: Callable[[Workspace], None] | None = None,
    carry: Callable[[Workspace], bridge.Payload] | None = None,
) -> None:
    """Every page calls this once. An action that changes only what `draw` shows reruns nothing else.

    A view that this is to `carry` travels in its message, which is the cheapest answer there is.
    """
    with work.turn:
        everything = not (draw or carry) or any(map(st.session_state.get, _PANELS))
        before = _shown_outside(work, everything)
        widgets.apply_changes(work)
        receive(work)
        if before != _shown_outside(work, everything):
            st.rerun()
        payloads = [bridge.whole(work, "shell/sync", content(work)), *([carry(work)] if carry else [])]
        bridge.place(work, "sync", *payloads, on_outbox_change=lambda: None)
        if draw:
            draw(work)


def _shown_outside(work: Workspace, everything: bool) -> tuple[object, ...]:
    """What the navigation and the lesson bar depend on, beside `_bar_news`."""
    lesson = work.lesson
    settings = [getattr(lesson, key) for key in ("method", *SETTING_KEYS, *EXTRA_KEYS)], lesson.has_example
    shown = work.shown_id, work.entry.name
    changes = (work.handled, work.revision) if everything else None
    row = work.also_changed, made_link(work)
    greeted = work.part(_Connection).greeted
    return settings, shown, row, dict(work.preferences), work.destination, work.refused, greeted, changes


def _bar_news(work: Workspace) -> dict[str, Any]:
    """What a first edit changes in the lesson bar. A rerun of the whole page would cost three edits' time."""
    listed = [
        {"id": id, "name": entry.name, "isOpen": id == work.shown_id, "isPreview": bool(entry.preview)}
        for id, entry in work.library.listed().items()
    ]
    return {"can": work.can, "listed": listed}


def content(work: Workspace) -> dict[str, Any]:
    """What web/shell/sync.js needs."""
    connection = work.part(_Connection)
    connection.journal.note(work)
    return {
        "session": work.session,
        "page": work.page,
        "greeting": connection.greeting,
        "pieces": len(connection.pieces),
        "greeted": connection.greeted,
        "migrated": connection.migrated,
        "unreadable": connection.unreadable,
        "handled": work.handled,
        "revision": work.revision,
        "patches": list(connection.journal.unconfirmed),
        "bar": _bar_news(work),
        "deleted": work.deleted[-1].entry.name if work.deleted else None,
        "files": downloads.waiting(work),
        "language": work.language,
        "problem": work.problem,
    }


@bridge.action
def dismiss(work: Workspace) -> None:
    work.problem = None
