"""Every weight that a lesson has had, by the word that owns it.

A weight that a setting hides, such as a second dimension, is still here when the setting comes back.
Adam's moments and its count of updates are kept in the same way.
"""

import base64
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from cbow_core.base.numerals import Array
from cbow_core.lesson import Lesson
from cbow_core.lesson.parameters import PARAMETERS, Parameter

# Past this, the vectors that are not in use are dropped.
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
    return owners, (values.T if parameter.axes[:1] == ("dim",) else values).reshape(len(owners), -1)


def _rows(lesson: Lesson, weights: Mapping[str, Array]) -> Iterator[tuple[str, Array]]:
    """Each owner's key, and its numbers as a view into `weights`."""
    for parameter in lesson.state_parts:
        for owner, row in zip(*_by_owner(lesson, parameter, weights[parameter.name]), strict=True):
            yield f"{parameter.name} {owner}", row


def _vectors(lesson: Lesson) -> dict[str, str]:
    return {key: _packed(row) for key, row in _rows(lesson, lesson.state)}


def overlaid(base: Vectors, top: Vectors) -> dict[str, str]:
    result = {**base, **top}
    for key in top:
        if base.get(key, top[key]) != top[key]:
            under, over = _padded(base[key], top[key])
            result[key] = _packed(np.where(np.isnan(over), under, over))
    return result


@dataclass(frozen=True)
class WeightStore:
    values: Vectors
    # The weights as they were before the first update. Empty until there is one.
    start: Vectors = field(default_factory=dict)

    @classmethod
    def of(cls, lesson: Lesson) -> Self:
        return cls(_vectors(lesson))

    def put_into(self, lesson: Lesson) -> Lesson:
        weights = lesson.state
        for key, row in _rows(lesson, weights):
            row[:] = _numbers(self.values[key])[: len(row)]
        return lesson.replace(**weights)

    def following(self, lesson: Lesson, typed: Collection[str]) -> Self:
        """With the lesson's new cells added, and with its own values for the `typed` parameters."""
        shown, known, start = _vectors(lesson), self.values, self.start
        if len(known) > MOST_VECTORS:
            known, start = ({key: each[key] for key in shown if key in each} for each in (known, start))
        given = {key: packed for key, packed in shown.items() if key.partition(" ")[0] in typed}
        return type(self)(overlaid(overlaid(shown, known), given), start)

    def with_typed(self, lesson: Lesson, name: str, cells: Collection[tuple[int, ...]]) -> Self:
        """The same, more quickly, where only these cells of one parameter can have changed."""
        parameter = PARAMETERS[name]
        side = next((side for side, axis in enumerate(parameter.axes) if axis != "dim"), None)
        places = {0 if side is None else at[side] for at in cells}
        owners, rows = _by_owner(lesson, parameter, np.array(getattr(lesson, name)))
        given = {f"{name} {owners[place]}": _packed(rows[place]) for place in places}
        return replace(self, values=overlaid(self.values, given))

    def updated(self, lesson: Lesson) -> Self:
        """With the weights that training has reached."""
        return type(self)(overlaid(self.values, _vectors(lesson)), overlaid(self.values, self.start))

    def at_start(self) -> Self:
        return type(self)(overlaid(self.values, self.start))
