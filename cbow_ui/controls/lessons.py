"""The Lessons menu: a person's lessons, the previews that they have worked in, and the presets."""

from dataclasses import replace
from functools import partial
from typing import Any

from cbow_core.base.messages import InputError, msg
from cbow_core.lesson import collection
from cbow_core.lesson.lesson import TITLE_CHARACTERS
from cbow_core.lesson.presets import PRESETS, preset
from cbow_ui.shell import bridge, downloads
from cbow_ui.shell.entry import SHEET_KINDS, Entry, new_id, sheet_id
from cbow_ui.shell.history import History
from cbow_ui.shell.snapshot import Preview
from cbow_ui.shell.state import Workspace


def content(work: Workspace) -> dict[str, Any]:
    """What web/controls/lessons.js needs beside the person's own lessons, which shell/sync.py lists."""
    shown = work.entry
    shows_preset = not (shown.is_listed or shown.preview)
    return {
        "presets": [
            {"id": name, "name": each.title, "isOpen": shows_preset and each.title == shown.name}
            for name, each in PRESETS.items()
        ],
        "longestName": TITLE_CHARACTERS,
    }


def around(work: Workspace) -> dict[str, Any]:
    """The lessons before and after the one on show."""
    ids = {side: work.library.neighbour(work.shown_id, by) for side, by in (("previous", -1), ("next", 1))}
    return {side: id and {"id": id, "title": work.library.entries[id].name} for side, id in ids.items()}


def _listed(work: Workspace, id: str) -> Entry:
    if id not in work.library.listed():
        raise InputError(msg("That lesson has been deleted."))
    return work.library.entries[id]


@bridge.action
def open_lesson(work: Workspace, id: str) -> None:
    _listed(work, id)
    work.open_entry(id)


@bridge.action
def open_preset(work: Workspace, name: str) -> None:
    work.open_preset(name)


@bridge.action
def add_preset(work: Workspace, name: str) -> None:
    work.library.put_last(new_id(), Entry.opening(preset(name)))


@bridge.action
def rename_lesson(work: Workspace, id: str, title: str) -> None:
    entry = _listed(work, id)
    renamed = replace(entry.history.now, lesson=entry.history.now.lesson.replace(title=title))
    work.library.put(id, replace(entry, history=entry.history.then(renamed)))


@bridge.action
def copy_lesson(work: Workspace, id: str) -> None:
    entry, library = _listed(work, id), work.library
    name = work.say(entry.name)[: TITLE_CHARACTERS - 20]
    lesson = entry.history.now.lesson.replace(title=work.say(msg("{name} (copy)", name=name)))
    copy = library.put_last(new_id(), Entry(History.of(replace(entry.history.now, lesson=lesson))))
    ids = library.lessons()
    library.move(copy, ids.index(id) + 1 - ids.index(copy))
    work.open_entry(copy)


@bridge.action
def move_lesson(work: Workspace, id: str, by: int) -> None:
    _listed(work, id)
    work.library.move(id, by)


@bridge.action
def delete_lesson(work: Workspace, id: str) -> None:
    if id in work.library.listed():  # a double click asks twice
        work.delete(id)


@bridge.action
def forget_deleted(work: Workspace) -> None:
    work.deleted = []


@bridge.action
def save_lessons(work: Workspace) -> None:
    items = items_to_save(work)
    seconds = 2e-6 * sum(len(item.lesson.vocabulary) * item.lesson.dim for item in items)
    downloads.start(work, "lessons.json", "application/json", partial(collection.to_json, items), seconds)


def items_to_save(work: Workspace) -> list[collection.Item]:
    items = []
    for entry in work.library.listed().values() or [work.library.entries[work.library.lesson_id]]:
        now, preview, sheet = entry.history.now, entry.preview, None
        lesson = now.lesson
        if preview and preview.kind in SHEET_KINDS:
            sheet = collection.Sheet.model_validate({"kind": preview.kind, "number": preview.subject})
        elif preview:
            lesson = lesson.replace(title=work.say(entry.name)[:TITLE_CHARACTERS])
        items.append(collection.Item(lesson, now.answers, now.other_answers, sheet))
    return items


def add_saved(work: Workspace, items: list[collection.Item]) -> None:
    """Add those that the person does not have already, and show the first."""
    ids = []
    for lesson, answers, other_answers, sheet in items:
        preview = Preview(sheet.kind, sheet.number, "check") if sheet else None
        entry = Entry.opening(lesson, preview, answers=answers, other_answers=other_answers)
        ids.append(work.library.add(entry, sheet_id(preview, lesson) if preview else None))
    work.open_entry(next((id for id in ids if id in work.library.lessons()), ids[0]))
