"""What earlier releases kept in a browser, as entries of today's document."""

import json
from collections.abc import Iterator, Mapping
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from cbow_core.base import limits
from cbow_core.lesson import links
from cbow_core.lesson.courses import COURSES
from cbow_core.lesson.lesson import MOST_EPOCHS
from cbow_core.lesson.presets import preset_of
from cbow_ui.shell.entry import SHEET_KINDS, Entry, id_of, sheet_id
from cbow_ui.shell.history import History, step_between
from cbow_ui.shell.patches import Document
from cbow_ui.shell.snapshot import Preview, Snapshot, as_texts, from_texts
from cbow_ui.shell.weight_store import overlaid

_TRAINING_KEYS = ("epochs", "decay", "shuffle")
_NO_LONGER_PREFERENCES = (*_TRAINING_KEYS, "epochs_for", "course", "seat", "at stake")


class Migrated(NamedTuple):
    # By id, which is the same if the same work is migrated twice. The tab's own lesson is first.
    entries: dict[str, Entry]
    preferences: dict[str, Any]
    preview_id: str | None = None
    handled: int = 0


def migrate(stored: Mapping[str, Any]) -> Migrated:
    migrated = _from_version_1(stored) if "lesson" in stored else _from_version_2(stored["patches"])
    for entry in migrated.entries.values():
        entry.history.check()
    kept = {key: value for key, value in migrated.preferences.items() if key not in _NO_LONGER_PREFERENCES}
    return migrated._replace(preferences=kept)


def _from_version_1(stored: Mapping[str, Any]) -> Migrated:
    """One lesson in the tab's sessionStorage, with no history."""
    lesson, preferences = links.unpack(stored["lesson"], 2 * limits.JSON_BYTES), stored["preferences"]
    is_for_this_text = preferences.get("epochs_for") == lesson.text[:200]
    keys = _training_keys(preferences if is_for_this_text else {**preferences, "epochs": None})
    history = History.of(Snapshot.opening(lesson.replace(**keys), answers=stored["answers"]))
    return Migrated({id_of(stored): Entry(history, order=0)}, preferences)


def _from_version_2(patches: list[Document]) -> Migrated:
    """A document for each tab, kept as JSON merge patches, with one history for all of its previews."""
    stored: Document = {}
    for patch in patches:
        stored = _merged(stored, patch)
    if stored["version"] != "2":
        raise ValueError(stored["version"])
    preferences = from_texts(stored["preferences"])
    course = {"course": preferences["course"]} if preferences.get("course") in COURSES else {}

    own = _history(list(_timeline(stored["own"])), course)
    preset = preset_of(own.now.lesson)
    is_untouched = (
        preset and preset.lesson == own.now.lesson and not (own.past or own.future or own.now.answers)
    )
    entries, preview_id = {id_of(stored["own"]): Entry(own, order=None if is_untouched else 0)}, None

    for id, (preview, steps) in (_previews(stored["visited"]) if "visited" in stored else {}).items():
        is_on_show = stored["visiting"] == "true" and any(distance == 0 for distance, _ in steps)
        history = _history(steps, {})
        is_work = bool(history.past or history.future) and preview.kind != "tour"
        if is_work or is_on_show:
            entries[id] = Entry(history, preview, 0 if is_work else None)
        preview_id = id if is_on_show else preview_id
    return Migrated(entries, preferences, preview_id, int(stored["handled"]))


def _previews(history: Document) -> dict[str, tuple[Preview, list[tuple[int, Document]]]]:
    """Each preview's own part of the one history. A sheet may have been opened several times."""
    previews: dict[str, tuple[Preview, list[tuple[int, Document]]]] = {}
    for visit, group in groupby(_timeline(history), key=lambda each: each[1]["rest"]["visit"]):
        steps, preview = list(group), Preview(*json.loads(visit))
        first = Snapshot.from_document(_snapshot(steps[0][1], {}))
        id = sheet_id(preview, first.lesson) if preview.kind in SHEET_KINDS else id_of(steps)
        previews.setdefault(id, (preview, []))[1].extend(steps)
    return previews


def _merged(document: Document, patch: Document) -> Document:
    """RFC 7386."""
    result = dict(document)
    for key, value in patch.items():
        if value is None:
            result.pop(key, None)
        else:
            result[key] = _merged(result.get(key, {}), value) if isinstance(value, Mapping) else value
    return result


def _timeline(history: Document) -> Iterator[tuple[int, Document]]:
    """Every state from the oldest on, each with its distance from the present one."""

    def states(side: str, backwards: bool) -> Iterator[Document]:
        state = history["now"]
        for number in sorted(history[side], key=int, reverse=backwards):
            state = _merged(state, json.loads(history[side][number]))
            yield state

    past = list(states("past", backwards=True))[::-1]
    return enumerate([*past, history["now"], *states("future", backwards=False)], -len(past))


def _history(timeline: list[tuple[int, Document]], keys: Mapping[str, Any]) -> History:
    states = [_snapshot(state, keys) for _, state in timeline]
    present = max(sum(distance <= 0 for distance, _ in timeline) - 1, 0)
    steps = list(enumerate(pairwise(states), 1))
    past = {str(number): step_between(new, old) for number, (old, new) in steps[:present] if old != new}
    future = {str(number): step_between(old, new) for number, (old, new) in steps[present:] if old != new}
    return History(states[present], past, dict(reversed(future.items())))


def _snapshot(old: Document, keys: Mapping[str, Any]) -> Document:
    rest, values = from_texts(old["rest"]), old["ledger"]["values"]
    updates = [old["ledger"]["updates"][number] for number in sorted(old["ledger"]["updates"], key=int)]
    start = values if updates else {}
    for update in reversed(updates):
        start = overlaid(start, update["before"])
    first_draw = json.loads(updates[0]["place"])["draw"] if updates else 0
    return {
        "lesson": {**old["lesson"], **as_texts({**keys, **_training_keys(rest["training"])})},
        "weights": values,
        "starting_weights": start,
        "answers": old["answers"],
        "other_answers": old["shelved"],
        "rest": as_texts({"chosen": rest["chosen"], "before_course": {}, "first_draw": first_draw}),
    }


def _training_keys(chosen: Mapping[str, Any]) -> dict[str, Any]:
    keys = {key: chosen[key] for key in _TRAINING_KEYS if chosen.get(key) is not None}
    return keys | ({"epochs": min(keys["epochs"], MOST_EPOCHS)} if "epochs" in keys else {})
