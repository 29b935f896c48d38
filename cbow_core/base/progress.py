"""How a long piece of work says how far it has come. Outside a job, nobody listens."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeVar

from cbow_core.base.messages import Message

Item = TypeVar("Item")


class JobProgress(NamedTuple):
    """How far the work has come."""

    share: float = 0
    status: Message | None = None
    # Whether it would now obey `stop`, and give what it has so far. Other work is stopped by force.
    can_stop_early: bool = False


@dataclass
class Watch:
    on_progress: Callable[[JobProgress], object] = lambda progress: None
    stop: threading.Event = field(default_factory=threading.Event)
    # Called often, and may raise to break the work off.
    heartbeat: Callable[[], object] = lambda: None


WATCH: ContextVar[Watch] = ContextVar("watch")


def watch() -> Watch:
    return WATCH.get(Watch())


@contextmanager
def watched_by(watcher: Watch) -> Iterator[None]:
    token = WATCH.set(watcher)
    try:
        yield
    finally:
        WATCH.reset(token)


def report(share: float, status: Message | None = None) -> None:
    if watching := WATCH.get(None):
        watching.heartbeat()
        watching.on_progress(JobProgress(share, status))


def heartbeat() -> None:
    """For work that cannot say how far it has come."""
    if watching := WATCH.get(None):
        watching.heartbeat()


def through(items: Sequence[Item]) -> Iterator[Item]:
    """Each item in turn, reporting the share that is done."""
    for done, item in enumerate(items):
        report(done / len(items))
        yield item


def as_a_part() -> AbstractContextManager[None]:
    """For one piece of a larger work, whose own share that is done would mislead."""
    return watched_by(replace(watch(), on_progress=lambda progress: None))
