"""One visitor's work, and the ways in which a page may read and change it."""

import threading
import uuid
from collections.abc import Collection, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np
import streamlit as st

from cbow_core.base.messages import InputError, Message, msg, translate
from cbow_core.base.numerals import DEFAULT_DECIMALS, Array
from cbow_core.lesson import Lesson, editing
from cbow_core.lesson.collection import Answers
from cbow_core.lesson.courses import COURSES
from cbow_core.lesson.lesson import TITLE_CHARACTERS
from cbow_core.lesson.methods import PROJECTIONS, Method
from cbow_core.lesson.parameters import PARAMETERS
from cbow_core.lesson.presets import preset, preset_of
from cbow_core.models.methods import calculate
from cbow_ui.shell.entry import SHEET_KINDS, Entry, new_id, sheet_id
from cbow_ui.shell.history import History
from cbow_ui.shell.library import Library
from cbow_ui.shell.patches import difference
from cbow_ui.shell.snapshot import PLACE_KEYS, SETTING_KEYS, Preview, Snapshot

Value = TypeVar("Value")

_SHEET_KEYS = (*PARAMETERS, *PLACE_KEYS)
# The page that shows each method's whole calculation.
METHOD_PAGES: dict[Method, str] = {"word2vec": "walkthrough", "counts": "counting", "attention": "attention"}


class Deleted(NamedTuple):
    id: str
    entry: Entry
    was_on_show: bool
    # The preferences that went with it.
    preferences: dict[str, Any]


@dataclass
class Workspace:
    # The browser stores these three.
    library: Library = field(default_factory=Library)
    # Choices that are no part of a lesson, as JSON values. All of a browser's tabs share them.
    preferences: dict[str, Any] = field(default_factory=dict)
    # The same for this tab alone.
    tab_state: dict[str, Any] = field(default_factory=dict)

    # The browser's name for this tab, which outlives a reload. None until the browser has posted.
    tab: str | None = None
    # The URL path of the page on show, and of a page to go to.
    page: str | None = None
    destination: str | None = None
    # What Undo would bring back next. It is held here only, so the browser has nothing left of it.
    deleted: list[Deleted] = field(default_factory=list)
    # Counts changes of what is on show.
    revision: int = 0
    # The lesson's keys that the last change had to change beside those asked for.
    also_changed: tuple[str, ...] = ()
    # Why the last thing that the person tried was refused.
    problem: Message | None = None
    # The block of each long axis that is unfolded.
    unfolded: dict[str, int] = field(default_factory=dict)
    # The browser numbers its actions: the last one carried out, and the last few that were refused.
    handled: int = 0
    refused: tuple[int, ...] = ()
    session: str = field(default_factory=lambda: uuid.uuid4().hex)
    # Held for a whole rerun. A host that forces runner.fastReruns starts one before the last has stopped.
    turn: AbstractContextManager[Any] = field(default_factory=threading.RLock)
    _parts: dict[type, Any] = field(default_factory=dict)

    @property
    def shown_id(self) -> str:
        """Of the entry on show, which is what every change goes to."""
        id = self.library.preview_id
        return id if id and self.library.entries[id].shows_on(self.page) else self.library.lesson_id

    @property
    def entry(self) -> Entry:
        return self.library.entries[self.shown_id]

    @property
    def preview(self) -> Preview | None:
        return self.entry.preview

    @property
    def history(self) -> History:
        return self.entry.history

    @property
    def now(self) -> Snapshot:
        return self.history.now

    @property
    def lesson(self) -> Lesson:
        return self.now.lesson

    @property
    def method(self) -> Method:
        """Check, Teach and the tour follow the lesson's method. Every other page has its own."""
        if self.page in ("check", "teach") or self.entry.kind == "tour":
            return self.lesson.method
        return next((method for method, page in METHOD_PAGES.items() if page == self.page), "word2vec")

    @property
    def lesson_for_page(self) -> Lesson:
        """The lesson as this page works it, which is what is saved, linked and exported from here."""
        return self.lesson.with_method(self.method)

    @property
    def own_lesson(self) -> Lesson:
        """The person's lesson, even while a preview is in front of it."""
        return self.library.entries[self.library.lesson_id].history.now.lesson

    @property
    def previous(self) -> Lesson | None:
        """The lesson one Undo away."""
        return self.history.previous.lesson if self.history.previous else None

    @property
    def can(self) -> dict[str, bool]:
        """Which ways through the history are open."""
        return {
            "undo": bool(self.history.past or self.deleted),
            "redo": bool(self.history.future),
            "restore": self.now.is_updated,
        }

    @property
    def course(self) -> str:
        """Whose symbols to show. A worksheet cannot be changed, so it borrows those of the own lesson."""
        return self.lesson.course or (self.entry.kind == "sheet" and self.own_lesson.course) or ""

    @property
    def transposed(self) -> Collection[str]:
        """The matrices that this course writes the other way round."""
        return COURSES[self.course].transposed if self.course in COURSES else ()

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
        """A page's view of the work, made on first use. A reload forgets it."""
        if kind not in self._parts:
            self._parts[kind] = kind()
        return cast(Value, self._parts[kind])

    def say(self, message: Message | str) -> str:
        return translate(message, self.language)

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """Show bad input as the present problem. A Snapshot is immutable, so the work is as it was."""
        try:
            yield
        except InputError as error:
            self.problem = error.message

    # Changing what is on show

    def commit(self, lesson: Lesson, asked: Collection[str] = _SHEET_KEYS, **parts: Any) -> None:
        """One step of Undo: a lesson in which the `asked` keys were set, with other parts of a Snapshot."""
        before = self.lesson
        self.record(replace(self.now.edited(lesson, asked), **parts))
        keys = (key for key in (*SETTING_KEYS, "what_if", *PARAMETERS) if key not in asked)
        self.also_changed = tuple(key for key in keys if getattr(before, key) != getattr(self.lesson, key))

    def change(self, **keys: Any) -> None:
        self.commit(editing.change(self.lesson, **keys), asked=keys)

    def changed(self, **keys: Any) -> Lesson:
        """The lesson that `change` would give."""
        return self.now.edited(editing.change(self.lesson, **keys), keys).lesson

    def set_cells(self, name: str, cells: Mapping[tuple[int, ...], float]) -> None:
        if name in PARAMETERS:
            self.record(self.now.with_cells(name, cells))
            return
        table = self.table(name)
        for at, value in cells.items():
            if len(at) != 2 or not all(
                0 <= index < size for index, size in zip(at, table.shape, strict=True)
            ):
                raise InputError(msg("The table has changed its size, so that cell is gone."))
            table[at] = value
        self.record(self.now.with_lesson(self.lesson.replace(**{name: table})))

    def set_answers(self, answers: Answers) -> None:
        self.record(self.now.with_answers(answers))

    def table(self, name: str) -> Array:
        """A copy of a table that can be edited. The lesson need not hold it yet, as with a text's counts."""
        if values := getattr(self.lesson, name):
            return np.array(values)
        if name in PROJECTIONS:
            return self.lesson.projections[name]
        return np.array(calculate(self.lesson.with_method("counts")).compute(name)[0])

    def record(self, snapshot: Snapshot) -> None:
        """Make it the present one, as one step of Undo."""
        if self.entry.kind == "sheet" and snapshot.lesson != self.lesson:
            raise InputError(msg("A worksheet cannot be changed. Make a copy to try other numbers."))
        is_work = not self.entry.is_listed and self.entry.kind != "tour" and _is_work(self.now, snapshot)
        self._set_history(self.history.then(snapshot))
        if is_work:
            self.library.put_last(self.shown_id, self.entry)

    def undo(self) -> None:
        if not self.deleted:
            self._set_history(self.history.undone)
            return
        id, entry, was_on_show, preferences = self.deleted.pop()
        self.library.put(id, entry)
        self.preferences |= preferences
        if was_on_show:
            self._open(id)

    def redo(self) -> None:
        self._set_history(self.history.redone)

    def _set_history(self, history: History) -> None:
        self.also_changed = ()
        if history is not self.history:
            history.check()
            self.library.put(self.shown_id, replace(self.entry, history=history))
            self.revision, self.deleted = self.revision + 1, []

    # Showing something else

    def enter_page(self, page: str) -> None:
        """The news of a change stays with the page on which it was made."""
        if page != self.page:
            self.page, self.also_changed = page, ()

    def open(self, lesson: Lesson) -> None:
        """Add a lesson and show it. A preset joins the Lessons menu only when it is changed."""
        entry, like = Entry.opening(lesson), preset_of(lesson)
        is_preset = like and like.lesson == lesson
        self._open(self.library.put(new_id(), entry) if is_preset else self.library.add(entry))
        self._go_to_its_method()

    def open_preset(self, name: str) -> None:
        self.open(preset(name))

    def open_entry(self, id: str) -> None:
        """Show a lesson, or a preview on its page."""
        entry = self.library.entries[id]
        entry.history.check()
        self._open(id)
        self.destination = entry.preview and entry.preview.page
        if not entry.preview:
            self._go_to_its_method()

    def _go_to_its_method(self) -> None:
        """A lesson on counting or attention opens on that page. Any lesson can be looked at from there."""
        if self.lesson.method not in ("word2vec", self.method):
            self.destination = METHOD_PAGES[self.lesson.method]

    def show(self, preview: Preview, shown: Lesson | Snapshot, id: str | None = None) -> None:
        """Show a preview in front of the person's lesson. It joins the Lessons menu when it is changed."""
        snapshot = Snapshot.opening(shown) if isinstance(shown, Lesson) else shown
        if preview.kind in ("practice", "experiment", "corpus") and self.own_lesson.course:
            snapshot = replace(snapshot, lesson=snapshot.lesson.replace(course=self.own_lesson.course))
        history = History.of(replace(snapshot, chosen=frozenset()) if preview.kept_with else snapshot)
        self.open_entry(self.library.put(id or new_id(), Entry(history, preview)))

    def open_sheet(self, kind: str, number: str, lesson: Lesson) -> None:
        """Show a practice problem or a worksheet on Check, with the answers written on it before."""
        preview = Preview(kind, number, "check")
        id = sheet_id(preview, lesson)
        if not (known := self.library.listed().get(id)):
            self.show(preview, lesson, id)
            return
        history, plain = known.history, lesson.without_extras()
        unchanged = (each for each in history.snapshots() if each.lesson.without_extras() == plain)
        # Changes to the problem itself stay one Undo away.
        history = history.then(next(unchanged, None) or Snapshot.opening(lesson))
        self.library.put(id, replace(known, history=history))
        self.open_entry(id)

    def leave(self) -> None:
        """Close the preview."""
        self._open(self.library.lesson_id)

    def keep(self) -> None:
        """Make a new lesson of the preview. A sheet stays too, with its answers."""
        if not (preview := self.preview):
            return
        id, entry, now = self.shown_id, self.entry, self.now
        keys = {key: value for key, value in preview.kept_with.items() if key not in now.chosen}
        lesson = now.lesson.replace(**keys, title=self.say(entry.name)[:TITLE_CHARACTERS])
        kept = replace(now, lesson=lesson)
        moves = entry.is_listed and entry.kind not in SHEET_KINDS
        history = self.library.remove(id).history.then(kept) if moves else History.of(kept)
        self._open(self.library.put_last(new_id(), Entry(history)))

    def delete(self, id: str) -> None:
        was_on_show, entry = id == self.shown_id, self.library.remove(id)
        # The name on a student's hand-ins goes with the last of their answers.
        is_last = entry.has_answers and not any(each.has_answers for each in self.library.listed().values())
        name = (
            {"student": self.preferences.pop("student")} if is_last and "student" in self.preferences else {}
        )
        self.deleted.append(Deleted(id, entry, was_on_show, name))
        self.revision, self.also_changed = self.revision + 1, ()

    def _open(self, id: str) -> None:
        self.library.open(id)
        self.revision, self.unfolded, self.also_changed = self.revision + 1, {}, ()


def _is_work(old: Snapshot, new: Snapshot) -> bool:
    """Going to another example is only looking."""
    looking = (("lesson", "position"), ("lesson", "draw"), ("lesson", "sentence"))
    return any(change[0] not in looking for change in difference(old.document, new.document))


def workspace() -> Workspace:
    if "workspace" not in st.session_state:
        st.session_state["workspace"] = Workspace()
    return cast(Workspace, st.session_state["workspace"])
