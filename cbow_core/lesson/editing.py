"""Changes to a Lesson that keep as much of the person's work as they can."""

from collections.abc import Iterable
from functools import cache
from itertools import accumulate
from typing import Any, Literal, get_args

import numpy as np

from cbow_core.base import limits
from cbow_core.base.messages import InputError, Message, msg
from cbow_core.base.numerals import Array
from cbow_core.lesson.examples import Architecture, Example
from cbow_core.lesson.lesson import Lesson
from cbow_core.lesson.methods import PROJECTIONS, resized_projections
from cbow_core.lesson.parameters import UPDATED, Side, as_tuples

Order = Literal["appearance", "alphabetical", "frequency"]
ORDERS: tuple[Order, ...] = get_args(Order)


def change(lesson: Lesson, **keys: Any) -> Lesson:
    """Set some keys and refit the rest: words and columns that remain keep their weights."""
    changed = {key for key, value in keys.items() if value != getattr(lesson, key, None)}
    cleared: dict[str, Any] = {}
    if "text" in keys or ("tokenizer" in changed and lesson.text):
        cleared |= {"examples": None, "what_if": None, "codes": None, "vocabulary": None}
    elif changed & {"window", "edges", "boundaries"}:
        cleared["what_if"] = None
    if "architecture" in changed:
        cleared = _without_clashing_negatives(lesson, keys["architecture"]) | cleared
        cleared["combine"] = None
    if lesson.counts and not keys.keys() & {"counts", "rows"}:
        cleared["rows"] = lesson.count_labels[0]  # a person's own table does not follow the vocabulary
    redrawn = dict.fromkeys((*UPDATED, *PROJECTIONS))
    fresh = lesson.replace(**{"position": 0, "sentence": 0} | redrawn | cleared | keys)
    kept: dict[str, Any] = {
        "position": _same_place(lesson, fresh),
        "sentence": lesson.sentence if lesson.sentence < len(fresh.sentences) else 0,
    }
    if fresh.rows == fresh.vocabulary:
        kept["rows"] = None
    if not changed & {"init", "seed"}:
        kept |= _kept_weights(lesson, fresh)
        matrices = lesson.with_method(fresh.method).given_projections if lesson.given_projections else {}
        kept |= resized_projections(matrices, fresh.seed, fresh.dim)
    return fresh.replace(**{key: value for key, value in kept.items() if keys.get(key) is None})


def _kept_weights(old: Lesson, new: Lesson) -> dict[str, Array]:
    """The new lesson's weights and moments, overlaid with the old one's wherever their owners agree."""

    def in_both(axis: Side) -> tuple[list[int], list[int]]:
        was_at = {owner: place for place, owner in enumerate(old.owners(axis))}
        places = {place: was_at[owner] for place, owner in enumerate(new.owners(axis)) if owner in was_at}
        return list(places), list(places.values())

    weights, earlier = new.state, old.state
    for name in weights.keys() & earlier.keys():
        places = [in_both(axis) for axis in UPDATED[name].axes]
        here, there = ([each[side] for each in places] for side in (0, 1))
        weights[name][np.ix_(*here)] = earlier[name][np.ix_(*there)]
    return weights


def _same_place(old: Lesson, new: Lesson) -> int:
    """The example at the same word of the text, where the text still has one there."""
    if new.examples:
        return min(old.position, len(new.examples) - 1)
    if old.examples or not old.all_examples or old.text != new.text:
        return 0
    place, places = target_places(old)[old.position], target_places(new)
    return places.index(place) if place in places else 0


def target_places(lesson: Lesson) -> list[int]:
    """Each example's target, counted in words from the start of the text."""
    starts = [0, *accumulate(map(len, lesson.reading.sentences))]
    return [starts[window.sentence] + window.target for window in lesson.reading.windows]


def _without_clashing_negatives(lesson: Lesson, architecture: Architecture) -> dict[str, Any]:
    def mended(example: Example) -> Example:
        clash = set(example.negatives or ()) & example.never_negative(architecture)
        return example.model_copy(update={"negatives": None}) if clash else example

    return {
        "examples": lesson.examples and tuple(map(mended, lesson.examples)),
        "what_if": lesson.what_if and mended(lesson.what_if),
    }


@cache
def _collator() -> Any:
    """Unicode's order for all languages at once, in which ăn and đi come before và."""
    from pyuca import Collator  # its table is slow to load

    return Collator()


def ordered_vocabulary(lesson: Lesson, order: Order) -> tuple[str, ...]:
    appearance = tuple(dict.fromkeys((*lesson.reading.counts, *lesson.vocabulary)))
    if order == "alphabetical":
        return tuple(sorted(appearance, key=_collator().sort_key))
    if order == "frequency":
        counts = dict(zip(lesson.vocabulary, lesson.frequencies, strict=True))
        return tuple(sorted(appearance, key=lambda word: -counts[word]))
    return appearance


def set_cells(lesson: Lesson, name: str, cells: Iterable[tuple[Any, ...]]) -> Lesson:
    """Set the (row, column, value) cells of a matrix, or the (index, value) cells of a vector."""
    values = lesson.weights.get(name)
    if values is None:
        raise InputError(msg("This lesson has no {name}.", name=name))
    for *at, value in cells:
        if len(at) != values.ndim or not all(0 <= i < size for i, size in zip(at, values.shape, strict=True)):
            raise InputError(_does_not_fit(name, values.shape))
        values[tuple(at)] = value
    if not np.abs(values).max() <= limits.WEIGHT:
        return lesson.replace(**{name: values})  # which words the refusal
    # Nothing else depends on a weight's value, so the rest need not be checked again.
    return lesson.model_copy(update={name: as_tuples(values)})


def _does_not_fit(name: str, shape: tuple[int, ...]) -> Message:
    if len(shape) == 1:
        return msg(
            "That does not fit: {name} has length {length}. Start from an earlier cell.",
            name=name,
            length=shape[0],
        )
    return msg(
        "That does not fit: {matrix} has {rows} rows and {columns} columns. "
        "Start from an earlier cell, or change the dimension first.",
        matrix=name,
        rows=shape[0],
        columns=shape[1],
    )


def draw_again(lesson: Lesson) -> Lesson:
    """Other negatives for the example in view, drawn even if the present ones were chosen."""
    drawn = lesson.example.model_copy(update={"negatives": None})
    is_listed = drawn in lesson.all_examples[lesson.position : lesson.position + 1]
    return lesson.replace(draw=lesson.draw + 1, what_if=None if is_listed else drawn)
