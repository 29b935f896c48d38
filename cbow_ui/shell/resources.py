"""What the server holds for a tab beside its work: jobs and their results.

A tab's seat outlives a reload, and is cleared soon after the tab has gone. The tab stores the seat's secret
ticket among its preferences, with a list of what it would lose, so that a restarted server can say so.
"""

import ctypes
import gc
import secrets
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from cbow_core.base.jobs import Job
from cbow_core.base.messages import msg
from cbow_core.lesson.lesson import forget_texts
from cbow_ui.shell import internals
from cbow_ui.shell.state import Workspace

# Counted from the tab's leaving. The first is long enough for a reload.
STOP_AFTER_SECONDS, CLEAR_AFTER_SECONDS = 12, 120
_ROUND_SECONDS = 0.5

PREFERENCES = _TICKET, _AT_STAKE = "seat", "at stake"
LOSSES = {
    "file": msg("the file that was being made"),
    "class": msg("the hand-ins that were being marked on the Check page"),
    "text": msg("your text on the Real text page"),
    "training": msg("the training that was running on the Real text page"),
    "vectors": msg("the vectors on the Real text page"),
}


class PageJobs:
    """One page's part of a seat."""

    # The page that shows these jobs itself. On any other, they are shown in a corner.
    page: str | None = None

    def jobs(self) -> list[Job[Any]]:
        """Those that are not collected yet."""
        return []

    def collect(self, work: Workspace) -> None:
        """Take over what finished jobs have left."""

    def losses(self) -> list[str]:
        """Of LOSSES: what could not be made again from the work that the browser keeps."""
        return []

    def release(self) -> None:
        for job in self.jobs():
            job.cancel()


Kind = TypeVar("Kind", bound=PageJobs)


@dataclass(eq=False)
class TabResources:
    ticket: str = field(default_factory=lambda: secrets.token_hex(16))
    holdings: dict[type, PageJobs] = field(default_factory=dict)
    session: str | None = None
    left_at: float | None = None

    def clear(self) -> None:
        holdings, self.holdings = self.holdings, {}
        for holding in holdings.values():
            holding.release()

    def is_gone_for(self, seconds: float) -> bool:
        return self.left_at is not None and time.monotonic() - self.left_at >= seconds


_SEATS: set[TabResources] = set()
_LOCK = threading.RLock()
_ROUNDS_ARE_ON = threading.Lock()


def held(work: Workspace, kind: type[Kind]) -> Kind:
    """A page's holding for this tab, made on first use."""
    holdings = _seat_of(work).holdings
    if kind not in holdings:
        holdings[kind] = kind()
    return cast(Kind, holdings[kind])


def holdings_of(work: Workspace) -> list[PageJobs]:
    return list(_seat_of(work).holdings.values())


def everyones(kind: type[Kind]) -> list[Kind]:
    with _LOCK:
        return [cast(Kind, holding) for seat in _SEATS if (holding := seat.holdings.get(kind))]


def attend(work: Workspace) -> None:
    """At the start of each page."""
    holdings = holdings_of(work)
    for holding in holdings:
        holding.collect(work)
    work.preferences[_AT_STAKE] = [loss for holding in holdings for loss in holding.losses()]


def _seat_of(work: Workspace) -> TabResources:
    seat = work.part(TabResources)
    with _LOCK:
        # A stored work has come, or this seat was cleared while its session could still be resumed.
        if (ticket := work.preference(_TICKET, seat.ticket)) != seat.ticket:
            _rejoin(work, seat, ticket)
        work.preferences[_TICKET] = seat.ticket
        if seat not in _SEATS and (session := internals.session_id()):
            seat.session, seat.left_at = session, None
            _SEATS.add(seat)
            if _ROUNDS_ARE_ON.acquire(blocking=False):
                threading.Thread(target=_make_rounds, daemon=True).start()
    return seat


def _rejoin(work: Workspace, seat: TabResources, ticket: str) -> None:
    earlier = next((each for each in _SEATS if each.ticket == ticket), None)
    if earlier is None:
        at_stake: list[Any] = work.preference(_AT_STAKE, [])
        if lost := [work.say(loss) for key, loss in LOSSES.items() if key in at_stake]:
            work.problem = msg(
                "The server was restarted, or this tab was away too long. Your lesson and answers are "
                "safe. Lost: {things}.",
                things="; ".join(lost),
            )
    elif not internals.is_connected(cast(str, earlier.session)):  # else this tab is a duplicate of that one
        seat.clear()
        seat.holdings, earlier.holdings = earlier.holdings, {}
        seat.ticket, earlier.ticket = earlier.ticket, secrets.token_hex(16)
    work.preferences[_AT_STAKE] = []


def make_room() -> None:
    """Those who are here come before those who might come back."""
    with _LOCK:
        for seat in [seat for seat in _SEATS if seat.is_gone_for(STOP_AFTER_SECONDS)]:
            _clear(seat)


def _clear(seat: TabResources) -> None:
    _SEATS.remove(seat)
    seat.clear()
    seat.ticket = secrets.token_hex(16)
    internals.close(cast(str, seat.session))


def look_round() -> bool:
    """Stop the jobs of tabs that have gone, and later clear their seats. Says whether any was cleared."""
    with _LOCK:
        count = len(_SEATS)
        for seat in list(_SEATS):
            is_here = internals.is_connected(cast(str, seat.session))
            seat.left_at = None if is_here else seat.left_at or time.monotonic()
            if seat.is_gone_for(CLEAR_AFTER_SECONDS):
                _clear(seat)
            elif seat.is_gone_for(STOP_AFTER_SECONDS):
                for job in (job for holding in list(seat.holdings.values()) for job in holding.jobs()):
                    job.stop()
        return len(_SEATS) < count


def _make_rounds() -> None:
    has_cleared, tidied_at = False, 0.0
    while True:
        time.sleep(_ROUND_SECONDS)
        # Tidying holds up every thread, so it is rare while anyone is here.
        if has_cleared and (not _SEATS or time.monotonic() - tidied_at > CLEAR_AFTER_SECONDS):
            _give_back_memory()
            has_cleared, tidied_at = False, time.monotonic()
        has_cleared |= look_round()


def _give_back_memory() -> None:
    if not _SEATS:
        forget_texts()
    gc.collect()
    with suppress(OSError, AttributeError):  # only glibc has this, and needs it
        ctypes.CDLL("libc.so.6").malloc_trim(0)
