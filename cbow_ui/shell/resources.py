"""What the server holds for a browser tab: its jobs and their results.

Streamlit's session cache empties when the connection drops, so it cannot hold what must outlive a reload.
It only tells us when a tab has gone. The resources are kept here, under the id that the browser gave it.
"""

import ctypes
import gc
import secrets
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar, cast

import streamlit as st

from cbow_core.base.jobs import Job
from cbow_core.base.messages import msg
from cbow_core.lesson.examples import forget_texts
from cbow_ui.shell import internals
from cbow_ui.shell.state import Workspace

# Both count from when a tab has gone. The first allows for a reload on a slow link.
STOP_AFTER_SECONDS = 60
KEEP_MINUTES: float = 30
_CHECK_EVERY_SECONDS, _TRIM_EVERY_SECONDS = 2, 120

# The tab stores what it has to lose, so that a server which no longer has it can say so.
_AT_STAKE = "at stake"
LOSSES = {
    "file": msg("the file that was being made"),
    "class": msg("the class list and the hand-ins on the Teach page"),
    "text": msg("your text on the Real text page"),
    "training": msg("the training that was running on the Real text page"),
    "vectors": msg("your vectors on the Real text page"),
}
_STOPPED = msg(
    "The work on the server was stopped, because this tab was disconnected for over {seconds} seconds.",
    seconds=STOP_AFTER_SECONDS,
)


class PageJobs:
    """One page's part of a tab's resources."""

    # The page that shows these jobs itself. Any other page shows them in a corner.
    page: str | None = None

    def jobs(self) -> list[Job[Any]]:
        """Those that are not collected yet."""
        return []

    def collect(self, work: Workspace) -> None:
        """Take over what finished jobs have left."""

    def losses(self) -> list[str]:
        """Keys of LOSSES: what cannot be made again from the browser's work, and so is kept for longer."""
        return []

    def release(self) -> None:
        for job in self.jobs():
            job.cancel()


Kind = TypeVar("Kind", bound=PageJobs)
Result = TypeVar("Result")


class SingleJob(PageJobs, Generic[Result]):
    """A part that runs one job at a time."""

    job: Job[Result] | None = None

    def jobs(self) -> list[Job[Any]]:
        return [self.job] if self.job else []

    def collect(self, work: Workspace) -> None:
        if self.job and self.job.finished.is_set():
            job, self.job = self.job, None
            self.on_finish(work, job)

    def on_finish(self, work: Workspace, job: Job[Result]) -> None:
        raise NotImplementedError

    def release(self) -> None:
        super().release()
        self.job = None


@dataclass
class Connection:
    is_open: bool = True

    def close(self) -> None:
        self.is_open = False


@dataclass(eq=False)
class TabResources:
    parts: dict[type, PageJobs] = field(default_factory=dict)
    # The tab's latest. After a dropped connection, the server may not yet know that an earlier one is dead.
    connection: Connection = field(default_factory=lambda: Connection(is_open=False))
    last_seen: float = 0
    # Tells these from any that the same tab had before.
    id: str = field(default_factory=lambda: secrets.token_hex(8))

    @property
    def seconds_away(self) -> float:
        return 0 if self.connection.is_open else time.monotonic() - self.last_seen

    def drop(self, kinds: list[type]) -> None:
        for kind in kinds:
            self.parts.pop(kind).release()


@dataclass
class _Session:
    """Under which name this session's resources are. It holds none itself, as Streamlit may keep it long."""

    name: str | None = None


_TABS: dict[str, TabResources] = {}
_LOCK = threading.RLock()


def page_jobs(work: Workspace, kind: type[Kind]) -> Kind:
    """A page's part of this tab's resources, made on first use."""
    parts = _tab_of(work).parts
    if kind not in parts:
        parts[kind] = kind()
    return cast(Kind, parts[kind])


def parts_of(work: Workspace) -> list[PageJobs]:
    return list(_tab_of(work).parts.values())


def in_all_tabs(kind: type[Kind]) -> list[Kind]:
    with _LOCK:
        return [cast(Kind, part) for tab in _TABS.values() if (part := tab.parts.get(kind))]


def refresh(work: Workspace) -> None:
    """At the start of each page: take the results of finished jobs, and say if the server has lost any."""
    tab = _tab_of(work)
    tab.connection = _connection()
    for part in list(tab.parts.values()):
        part.collect(work)
    # A duplicated tab starts with a copy of another tab's list, and has lost nothing.
    tab_id, resources_id, losses = work.tab_state.get(_AT_STAKE, (None, None, ()))
    if tab_id == work.tab and resources_id != tab.id:
        _say_what_is_lost(work, losses)
    losses = [loss for part in list(tab.parts.values()) for loss in part.losses()]
    work.tab_state[_AT_STAKE] = [work.tab, tab.id, losses]


def _connection() -> Connection:
    if not internals.session_id():
        return Connection()
    connection = _session_connection()
    # If the session has just been disconnected, nothing would close this. Streamlit then stops us here.
    st.session_state.get("workspace")
    return connection


@st.cache_resource(scope="session", on_release=Connection.close, show_spinner=False)
def _session_connection() -> Connection:
    return Connection()


def _tab_of(work: Workspace) -> TabResources:
    """Until the browser has named its tab, the session stands for it."""
    session, name = work.part(_Session), work.tab or work.session
    with _LOCK:
        unnamed = _TABS.pop(session.name, None) if session.name and session.name != name else None
        if name not in _TABS:
            _TABS[name] = unnamed or TabResources()
        elif unnamed:
            _TABS[name].connection = unnamed.connection
            unnamed.drop(list(unnamed.parts))
        session.name, _TABS[name].last_seen = name, time.monotonic()
        return _TABS[name]


def _say_what_is_lost(work: Workspace, losses: list[str]) -> None:
    if lost := [work.say(loss) for key, loss in LOSSES.items() if key in losses]:
        work.problem = msg(
            "The server no longer has {things}. It keeps such things for {minutes} minutes after a tab is "
            "disconnected, unless it restarts or needs the memory. Your lessons and answers are safe.",
            things="; ".join(lost),
            minutes=KEEP_MINUTES,
        )


def make_room(kind: type[PageJobs]) -> bool:
    """Of the tabs with such a part, forget the one that has been away longest. False if none is away."""
    with _LOCK:
        away = {name: tab.seconds_away for name, tab in _TABS.items() if kind in tab.parts}
        if max(away.values(), default=0) < STOP_AFTER_SECONDS:
            return False
        _forget(max(away, key=away.__getitem__))
        return True


def _forget(name: str) -> None:
    tab = _TABS.pop(name)
    tab.drop(list(tab.parts))


def tidy() -> bool:
    """Stop the jobs of tabs that have gone, and later forget those tabs. Says whether any was forgotten."""
    with _LOCK:
        count = len(_TABS)
        for name, tab in list(_TABS.items()):
            if tab.connection.is_open:
                tab.last_seen = time.monotonic()
            elif tab.seconds_away >= STOP_AFTER_SECONDS:
                tab.drop([kind for kind, part in tab.parts.items() if not part.losses()])
                for job in (job for part in tab.parts.values() for job in part.jobs()):
                    job.stop(_STOPPED)
                if not tab.parts or tab.seconds_away >= 60 * KEEP_MINUTES:
                    _forget(name)
        return len(_TABS) < count


def keep_tidying() -> None:
    """For a thread of its own."""
    is_due, trimmed_at = False, 0.0
    while True:
        time.sleep(_CHECK_EVERY_SECONDS)
        is_due |= tidy()
        # Trimming holds up every thread, so it is rare while anyone is here.
        if is_due and (not _TABS or time.monotonic() - trimmed_at > _TRIM_EVERY_SECONDS):
            _give_back_memory()
            is_due, trimmed_at = False, time.monotonic()


def _give_back_memory() -> None:
    if not _TABS:
        forget_texts()
    gc.collect()
    with suppress(OSError, AttributeError):  # only glibc has this, and needs it
        ctypes.CDLL("libc.so.6").malloc_trim(0)
