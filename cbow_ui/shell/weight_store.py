"""Every weight that a lesson has had, by the word that owns it, with what training and typing did to it.

A weight that a setting hides, such as a second dimension, is still here when the setting comes back.
"""

import base64
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

import numpy as np

from cbow_core.base.numerals import Array
from cbow_core.lesson import Lesson
from cbow_core.lesson.parameters import PARAMETERS, Parameter
from cbow_ui.shell.patches import Document

# Past these, the oldest updates are taken back together, and weights that are long out of use are dropped.
MOST_UPDATES = 500
MOST_UPDATE_CHARACTERS = 12_000_000
MOST_VECTORS = 5_000

# "w_in cat" to that word's numbers, as float64 in base 64. NaN stands for a cell that is left out.
Vectors = Mapping[str, str]


def _packed(numbers: Array) -> str:
    return base64.b64encode(numbers.astype("<f8").tobytes()).decode()


def _numbers(packed: str) -> Array:
    return np.frombuffer(base64.b64decode(packed), "<f8")


def _padded(*packed: str) -> Array:
    vectors = list(map(_numbers, packed))
    rows = np.full((len(vectors), max(map(len, vectors))), np.nan)
    for row, vector in zip(rows, vectors, strict=True):
        row[: len(vector)] = vector
    return rows


def _by_owner(lesson: Lesson, parameter: Parameter, values: Array) -> tuple[tuple[str, ...], Array]:
    """A parameter's owners, and a view into its values with a row for each."""
    owned = [axis for axis in parameter.axes if axis != "dim"]
    owners = lesson.owners(owned[0]) if owned else ("",)
    return owners, (values.T if parameter.axes[0] == "dim" else values).reshape(len(owners), -1)


def _rows(lesson: Lesson, weights: Mapping[str, Array]) -> Iterator[tuple[str, Array]]:
    """Each owner's key, and its numbers as a view into `weights`."""
    for parameter in lesson.parameters:
        for owner, row in zip(*_by_owner(lesson, parameter, weights[parameter.name]), strict=True):
            yield f"{parameter.name} {owner}", row


def _vectors(lesson: Lesson) -> dict[str, str]:
    return {key: _packed(row) for key, row in _rows(lesson, lesson.weights)}


def _overlaid(base: Vectors, top: Vectors) -> dict[str, str]:
    result = {**base, **top}
    for key in top:
        if base.get(key, top[key]) != top[key]:
            under, over = _padded(base[key], top[key])
            result[key] = _packed(np.where(np.isnan(over), under, over))
    return result


def _differing(vectors: Vectors, others: Vectors) -> dict[str, str]:
    """The cells of `vectors` that `others` has otherwise."""
    result = {}
    for key, packed in others.items():
        if vectors.get(key, packed) != packed:
            ours, theirs = _padded(vectors[key], packed)
            differs = (ours != theirs) & ~np.isnan(ours) & ~np.isnan(theirs)
            if differs.any():
                result[key] = _packed(np.where(differs, ours, np.nan))
    return result


class Update(NamedTuple):
    # What the cells that have changed since held before it.
    before: Vectors
    # Where the lesson stood in its text, as JSON.
    place: str
    # The cells typed since, which taking the update back leaves alone.
    typed: Vectors


@dataclass(frozen=True)
class WeightStore:
    values: Vectors
    # What the cells typed before any update held at first.
    original: Vectors = field(default_factory=dict)
    # The oldest first, by numbers that never shift, so that a new one changes no other in the document.
    updates: Mapping[int, Update] = field(default_factory=dict)

    @classmethod
    def of(cls, lesson: Lesson) -> Self:
        return cls(_vectors(lesson))

    def put_into(self, lesson: Lesson) -> Lesson:
        weights = lesson.weights
        for key, row in _rows(lesson, weights):
            row[:] = _numbers(self.values[key])[: len(row)]
        return lesson.replace(**weights)

    def following(self, lesson: Lesson, typed: Collection[str]) -> Self:
        """With the lesson's new cells added, and its `typed` parameters taken as the person's own."""
        shown = _vectors(lesson)
        known = self.values
        if len(known) > MOST_VECTORS:
            known = {key: known[key] for key in shown if key in known}
        weight_store = replace(self, values=_overlaid(shown, known))
        given = {key: packed for key, packed in shown.items() if key.partition(" ")[0] in typed}
        return weight_store._typing(_differing(given, weight_store.values))

    def with_typed(self, lesson: Lesson, name: str, cells: Collection[tuple[int, ...]]) -> Self:
        """The same where only these cells of one parameter can have changed."""
        parameter = PARAMETERS[name]
        side = next((side for side, axis in enumerate(parameter.axes) if axis != "dim"), None)
        places = {0 if side is None else at[side] for at in cells}
        owners, rows = _by_owner(lesson, parameter, np.array(getattr(lesson, name)))
        given = {f"{name} {owners[place]}": _packed(rows[place]) for place in places}
        return self._typing(_differing(given, self.values))

    def _typing(self, cells: Vectors) -> Self:
        values, overwritten = _overlaid(self.values, cells), _differing(self.values, cells)
        if not self.updates:
            return replace(self, values=values, original=_overlaid(overwritten, self.original))
        number, last = max(self.updates.items())
        last = Update(_overlaid(overwritten, last.before), last.place, _overlaid(last.typed, cells))
        return replace(self, values=values, updates={**self.updates, number: last})

    def updated(self, lesson: Lesson, place: str) -> Self:
        """With the weights that training has reached."""
        after = _vectors(lesson)
        updates = {**self.updates}
        updates[max(updates, default=0) + 1] = Update(_differing(self.values, after), place, {})
        while len(updates) > 2 and _too_many(updates):
            first, second, *_ = updates
            old, new = updates[first], updates.pop(second)
            updates[first] = Update(
                _overlaid(new.before, old.before), old.place, _overlaid(old.typed, new.typed)
            )
        return replace(self, values=_overlaid(self.values, after), updates=updates)

    def without_last_update(self) -> Self:
        updates = {**self.updates}
        _, last = updates.popitem()
        return replace(self, values=_overlaid(self.values, last.before), updates=updates)._typing(last.typed)

    def without_typing(self) -> Self:
        return replace(self, values=_overlaid(self.values, self.original), original={})

    def document(self) -> Document:
        updates = {str(number): update._asdict() for number, update in self.updates.items()}
        return {"values": self.values, "original": self.original, "updates": updates}

    @classmethod
    def from_document(cls, document: Document) -> Self:
        updates = document["updates"]
        in_order = {int(number): Update(**updates[number]) for number in sorted(updates, key=int)}
        return cls(document["values"], document["original"], in_order)


def _too_many(updates: Mapping[int, Update]) -> bool:
    characters = sum(sum(map(len, update.before.values())) for update in updates.values())
    return len(updates) > MOST_UPDATES or characters > MOST_UPDATE_CHARACTERS
