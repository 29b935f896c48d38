"""One visitor's work: their own lesson, the visit on show in its place, and what they chose to see."""

import threading
import uuid
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import Any, TypeVar, cast

import streamlit as st

from cbow_core.base.messages import InputError, Message
from cbow_core.base.numerals import DEFAULT_DECIMALS
from cbow_core.lesson import Lesson, editing, presets
from cbow_core.lesson.parameters import PARAMETERS
from cbow_ui.shell.history import History
from cbow_ui.shell.snapshot import PLACE_KEYS, SETTING_KEYS, Preview, Snapshot

Value = TypeVar("Value")

_SHEET_KEYS = (*PARAMETERS, *PLACE_KEYS)


@dataclass
class Workspace:
    own: History = field(default_factory=lambda: History(Snapshot.opening(presets.FIRST.lesson)))
    # The latest visit has a history of its own, and outlives leaving it.
    visited: History | None = None
    visiting: bool = False
    # Counts changes of `now`.
    revision: int = 0
    # The lesson's keys that the last change had to change beside those asked for.
    also_changed: tuple[str, ...] = ()
    # Why the last thing that the person tried was refused.
    problem: Message | None = None
    # Choices that are no part of the lesson but outlive a reload, as JSON values.
    preferences: dict[str, Any] = field(default_factory=dict)
    # The block of each long axis that is unfolded.
    unfolded: dict[str, int] = field(default_factory=dict)
    # The URL path of a page to go to.
    destination: str | None = None
    # The browser numbers its actions: the last one carried out, and the last few that were refused.
    handled: int = 0
    refused: tuple[int, ...] = ()
    session: str = field(default_factory=lambda: uuid.uuid4().hex)
    # Held for a whole rerun. A host that forces runner.fastReruns starts one before the last has stopped.
    turn: AbstractContextManager[Any] = field(default_factory=threading.RLock)
    _parts: dict[type, Any] = field(default_factory=dict)

    @property
    def history(self) -> History:
        """Of what is on show, which is what every change goes to."""
        return self.visited if self.visited and self.visiting else self.own

    @property
    def now(self) -> Snapshot:
        return self.history.now

    @property
    def lesson(self) -> Lesson:
        return self.now.lesson

    @property
    def previous(self) -> Lesson | None:
        """The lesson one Undo away."""
        return self.history.previous.lesson if self.history.previous else None

    @property
    def language(self) -> str:
        return self.preference("language", "en")

    @property
    def decimals(self) -> int:
        return self.preference("decimals", DEFAULT_DECIMALS)

    def preference(self, name: str, default: Value) -> Value:
        value = self.preferences.get(name)
        return value if isinstance(value, type(default)) else default

    def part(self, kind: type[Value]) -> Value:
        """A page's own state for this visitor, made on first use."""
        if kind not in self._parts:
            self._parts[kind] = kind()
        return cast(Value, self._parts[kind])

    def say(self, message: Message) -> str:
        return message.render(self.language)

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """Show bad input as the present problem. A Snapshot is immutable, so the work is as it was."""
        try:
            yield
        except InputError as error:
            self.problem = error.message

    def commit(
        self, lesson: Lesson | None = None, asked: Collection[str] = _SHEET_KEYS, **parts: Any
    ) -> None:
        """One step of Undo: a lesson in which the `asked` keys were set, or other parts of a Snapshot."""
        before = self.lesson
        self.go_on(replace(self.now.edited(lesson, asked) if lesson else self.now, **parts))
        self.also_changed = _differences(before, self.lesson, asked)

    def change(self, **keys: Any) -> None:
        self.commit(editing.change(self.lesson, **keys), asked=keys)

    def changed(self, **keys: Any) -> Lesson:
        """The lesson that `change` would give."""
        return self.now.edited(editing.change(self.lesson, **keys), keys).lesson

    def go_on(self, snapshot: Snapshot) -> None:
        self._show(self.history.then(snapshot), self.visiting)

    def undo(self) -> None:
        """With nothing to undo in a visit, this takes back the visit."""
        if self.history.past:
            self._show(self.history.undone, self.visiting)
        else:
            self.leave()

    def redo(self) -> None:
        self._show(self.history.redone, self.visiting)

    def open(self, lesson: Lesson, **parts: Any) -> None:
        """Make a lesson the person's own."""
        self.unfolded = {}
        self._show(self.own.then(Snapshot.opening(lesson, **parts)), visiting=False)

    def visit(self, visit: Preview, snapshot: Snapshot) -> None:
        """Show something else. Work done in the visit before it stays within reach of Undo."""
        snapshot, before = replace(snapshot, visit=visit), self.visited
        self._show(before.then(snapshot) if before and before.past else History(snapshot), visiting=True)
        self.unfolded, self.destination = {}, visit.page

    def visit_problem(self, visit: Preview, lesson: Lesson) -> None:
        """Opening a problem again brings back the answers written on it."""
        earlier = self.visited.moments() if self.visited else ()
        same = (snapshot for snapshot in earlier if (snapshot.visit, snapshot.lesson) == (visit, lesson))
        self.visit(visit, next(same, Snapshot.opening(lesson)))

    @property
    def as_visited(self) -> Lesson:
        """The lesson on show, as it was when its visit began."""
        *_, first = takewhile(lambda snapshot: snapshot.visit == self.now.visit, self.history.moments())
        return first.lesson

    def resume(self) -> None:
        if self.visited and self.visited.now.visit:
            self._show(self.visited, visiting=True)
            self.destination = self.visited.now.visit.page

    def leave(self) -> None:
        self._show(self.own, visiting=False)

    def keep(self) -> None:
        """Make the visit the person's own lesson."""
        if self.visiting:
            before, kept = self.own.now.lesson, replace(self.now, visit=None)
            self._show(self.own.then(kept), visiting=False)
            self.visited, self.also_changed = None, _differences(before, kept.lesson, _SHEET_KEYS)

    def _show(self, history: History, visiting: bool) -> None:
        self.revision += history is not self.history
        self.visiting, self.also_changed = visiting, ()
        if visiting:
            self.visited = history
        else:
            self.own = history


def _differences(old: Lesson, new: Lesson, asked: Collection[str]) -> tuple[str, ...]:
    keys = (key for key in (*SETTING_KEYS, "what_if", *PARAMETERS) if key not in asked)
    return tuple(key for key in keys if getattr(old, key) != getattr(new, key))


def workspace() -> Workspace:
    if "workspace" not in st.session_state:
        st.session_state["workspace"] = Workspace()
    return cast(Workspace, st.session_state["workspace"])
