"""Keeps the work in the browser's own storage, opens links, and takes in the browser's actions."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlencode, urlsplit

import streamlit as st

from cbow_core.base.messages import LANGUAGES, InputError, excerpt, msg
from cbow_core.lesson import Lesson, links
from cbow_core.lesson.courses import COURSES
from cbow_core.lesson.presets import PRESETS, preset_of
from cbow_ui.shell import bridge, downloads, saving, widgets
from cbow_ui.shell.changes import Sent
from cbow_ui.shell.snapshot import SETTING_KEYS, Preview
from cbow_ui.shell.state import Workspace

# The keys of the panels that stand outside the fragment and, while open, show what any change affects.
_PANELS = ("file", "compare")


@dataclass
class _Kept:
    # The query that this session began with.
    link: dict[str, str] | None = None
    journal: saving.Journal = field(default_factory=saving.Journal)
    # The browser hands its work to a new session in pieces, since Streamlit limits the size of a message.
    pieces: list[str] = field(default_factory=list)
    restored: bool = False
    unreadable: bool = False


def link(work: Workspace) -> str | None:
    """A link to this page with this lesson, unless the lesson is too large for one."""
    packed = links.pack(work.lesson)
    if len(packed) > links.LINK_CHARACTERS:
        return None
    course = {"course": name} if (name := work.preference("course", "")) else {}
    return f"{_page_address()}?{urlencode({'lang': work.language, **course, 'lesson': packed})}"


def _page_address() -> str:
    """Streamlit drops the slash after a base path, and its redirect to it overflows a proxy's buffer."""
    address = st.context.url or ""
    is_first_page = urlsplit(address).path.strip("/") == st.get_option("server.baseUrlPath").strip("/")
    return f"{address}/" if is_first_page else address


def receive(work: Workspace) -> None:
    kept = work.part(_Kept)
    if kept.link is None:
        browsers = (st.context.locale or "en").split("-")[0].lower()
        work.preferences["language"] = browsers if browsers in LANGUAGES else "en"
        kept.link = st.query_params.to_dict()
        _follow(work, kept.link)
        if kept.link:
            # From here on, a reload should bring back the person's work, and not the link's.
            st.query_params.clear()
    outbox = st.session_state.get("sync", {}).get("outbox") or {}
    # After a restart, the tab first has to hear of the new session and hand its work back.
    if outbox.get("session") == work.session:
        take(work, outbox)


def take(work: Workspace, outbox: Mapping[str, Any]) -> None:
    """Act on what web/shell/sync.js posts. The same post may come any number of times."""
    kept = work.part(_Kept)
    if "piece" not in outbox:
        work.part(Sent).hear(outbox.get("holds", {}))
        kept.journal.confirm(outbox.get("saved", 0))
        bridge.carry_out(work, outbox["actions"])
    elif not kept.restored and outbox["number"] == len(kept.pieces):
        kept.pieces.append(outbox["piece"])
        if outbox["last"]:
            _restore(work, kept)


def _restore(work: Workspace, kept: _Kept) -> None:
    greeting = json.loads("".join(kept.pieces))
    kept.pieces, kept.restored = [], True
    try:
        saving.load(work, greeting["work"] or greeting["released"])
    except InputError as error:
        work.problem, kept.unreadable, kept.journal = error.message, True, saving.Journal()
        # The actions were meant for that work.
        work.handled = max((each["number"] for each in greeting["actions"]), default=0)
        return
    kept.journal = saving.Journal(greeting["work"])
    bridge.carry_out(work, greeting["actions"])
    _follow(work, kept.link or {})


def _follow(work: Workspace, query: Mapping[str, str]) -> None:
    if query.get("lang") in LANGUAGES:
        work.preferences["language"] = query["lang"]
    if query.get("course") in COURSES:
        work.preferences["course"] = query["course"]
    with work.attempt():
        lesson = _linked(query)
        if lesson and "sheet" in query:
            visit_sheet(work, lesson, query["sheet"])
        elif lesson:
            work.open(lesson)


def visit_sheet(work: Workspace, lesson: Lesson, number: str) -> None:
    work.visit_problem(Preview("sheet", excerpt(number, 80), "check"), lesson)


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
    carry: Callable[[Workspace], bridge.Parcel] | None = None,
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
        parcels = [bridge.whole(work, "shell/sync", content(work)), *([carry(work)] if carry else [])]
        bridge.place(work, "sync", *parcels, on_outbox_change=lambda: None)
        if draw:
            draw(work)


def _shown_outside(work: Workspace, everything: bool) -> tuple[object, ...]:
    """What the navigation and the lesson bar depend on."""
    settings = [getattr(work.lesson, key) for key in SETTING_KEYS]
    changes = (work.handled, work.revision) if everything else None
    return settings, work.lesson.has_example, dict(work.preferences), work.destination, work.refused, changes


def content(work: Workspace) -> dict[str, Any]:
    kept, own = work.part(_Kept), work.own.now
    kept.journal.note(work)
    return {
        "session": work.session,
        "pieces": len(kept.pieces),
        "restored": kept.restored,
        "unreadable": kept.unreadable,
        "handled": work.handled,
        "patches": [{"number": number, "patch": patch} for number, patch in kept.journal.unconfirmed],
        "title": excerpt(own.lesson.text or " ".join(own.lesson.vocabulary)) if _has_work(work) else None,
        "files": downloads.waiting(work),
        "language": work.language,
        "problem": work.problem,
    }


def _has_work(work: Workspace) -> bool:
    """Whether the tab has done more than open a preset."""
    own, preset = work.own, preset_of(work.own.now.lesson)
    untouched = preset and preset.lesson == own.now.lesson and not own.now.answers and len(own.past) <= 1
    return not untouched or bool(work.visited and work.visited.past)


@bridge.action
def dismiss(work: Workspace) -> None:
    work.problem = None
