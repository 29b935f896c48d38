"""Seeded problems whose numbers suit hand work."""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np

from cbow_core.base import limits
from cbow_core.base.chance import uniforms
from cbow_core.base.messages import InputError, msg
from cbow_core.lesson import Lesson
from cbow_core.lesson.methods import PROJECTIONS
from cbow_core.lesson.parameters import UPDATED
from cbow_core.lesson.start import tenths
from cbow_core.models.methods import calculate

Item = TypeVar("Item")

_ACTORS, _THINGS = "cats dogs foxes children robots", "apples boats kites stones"
# The places of a sentence in reading order, each with the length from which it is filled.
_PLACES = (
    (8, "our those some many"),
    (4, "small clever sleepy hungry"),
    (3, _ACTORS),
    (6, "often never rarely always"),
    (3, "like find chase paint carry"),
    (5, "red round shiny tiny"),
    (3, _THINGS),
    (7, "here outside together today"),
)
WORDS = (3, len(_PLACES))
DIMENSIONS = (1, 6)
WINDOWS = (1, 3)
# A person's own text may be a little longer than those made here.
MOST_OWN_WORDS = 20
DRAWS = 40
# A series ends with an error when so many draws in a row give nothing new.
MOST_REPEATS = 200
SENTENCES_TO_COUNT = 5
VARIANT_KEYS = (
    "architecture",
    "objective",
    "combine",
    "context_gradient",
    "negative",
    "biases",
    "activation",
    "batch",
    "optimizer",
    "score_loss",
    "never_drawn",
)
REDRAWN_KEYS = ("position", "init", "seed", "counts", *UPDATED, *PROJECTIONS)


class Size(NamedTuple):
    words: int = 3
    dim: int = 2
    window: int = 1


def problems(seed: int, size: Size, **variant: Any) -> Iterator[Lesson]:
    """Different problems without end, each on a new sentence."""
    for key, value, (least, most) in zip(Size._fields, size, (WORDS, DIMENSIONS, WINDOWS), strict=True):
        if not least <= value <= most:
            raise InputError(
                msg("For hand work, {key} must be from {least} to {most}.", key=key, least=least, most=most)
            )

    if (method := Lesson(text="a b", **variant).method) != "word2vec":
        # A sheet's number spells out only the settings that its method uses.
        variant = variant_of(Lesson(text="a b", **variant))
    elif "causal" in variant:
        variant = {key: value for key, value in variant.items() if key != "causal"}

    def base(number: int) -> Lesson:
        places = [choices.split() for length, choices in _PLACES if length <= size.words]
        text = " ".join(_pick(words, seed, number, "word", place) for place, words in enumerate(places))
        return Lesson(text=text, dim=size.dim, window=size.window, **variant)

    def to_count(number: int) -> Lesson:
        texts = (_text_to_count(size.words, seed, number, draw) for draw in range(DRAWS))
        own_seed = _pick(range(limits.SEED), seed, number, "text")
        keys = {"dim": size.dim, "window": size.window, "seed": own_seed, **variant}
        return _most_suitable(Lesson(text=text, **keys) for text in texts)

    if method == "counts":
        return _different(map(to_count, itertools.count()))
    return _different(_redrawn(base(number), seed, number) for number in itertools.count())


def _text_to_count(length: int, *key: int) -> str:
    """A few sentences from few words, so that the words come back."""
    places = [choices.replace(_THINGS, _ACTORS) for least, choices in _PLACES if least <= length]
    pools = [
        _pick([*itertools.combinations(place.split(), 3 if place == _ACTORS else 2)], *key, place)
        for place in places
    ]
    sentences = (
        " ".join(_pick(pool, *key, "word", sentence, at) for at, pool in enumerate(pools))
        for sentence in range(SENTENCES_TO_COUNT)
    )
    return ". ".join(sentences) + "."


def problems_like(lesson: Lesson, seed: int) -> Iterator[Lesson]:
    """Different problems without end, on a lesson's own text and settings."""
    lesson = lesson.without_other_methods()
    if max(map(len, lesson.count_labels)) > MOST_OWN_WORDS or lesson.dim > DIMENSIONS[1]:
        raise InputError(
            msg(
                "This lesson is too large to work by hand. Use up to {words} words and dimension {dim}.",
                words=MOST_OWN_WORDS,
                dim=DIMENSIONS[1],
            )
        )
    calculate(lesson)  # refuses a lesson that has no example
    return _different(_redrawn(lesson, seed, number) for number in itertools.count())


def variant_of(lesson: Lesson) -> dict[str, Any]:
    keys = {"word2vec": VARIANT_KEYS, "counts": ("method",), "attention": ("method", "causal")}
    return {key: getattr(lesson, key) for key in keys[lesson.method]}


def _pick(items: Sequence[Item], *key: int | str) -> Item:
    return items[int(uniforms(1, "practice", *key)[0] * len(items))]


def _different(lessons: Iterator[Lesson]) -> Iterator[Lesson]:
    seen, repeats = set(), 0
    for lesson in lessons:
        weights = tuple(getattr(lesson, each.name) for each in lesson.parameters)
        numbers = (lesson.counts or lesson.text) if lesson.method == "counts" else weights
        repeats = repeats + 1 if numbers in seen else 0
        if repeats > MOST_REPEATS:
            raise InputError(msg("This lesson does not give so many different sheets. Ask for fewer."))
        if not repeats:
            seen.add(numbers)
            yield lesson


def _redrawn(base: Lesson, seed: int, number: int) -> Lesson:
    sizes = [len(example.context) for example in base.all_examples] or [0]
    widest = max(sizes)
    position = _pick([place for place, size in enumerate(sizes) if size == widest], seed, number, "example")
    seeds = (_pick(range(limits.SEED), seed, number, "weights", draw) for draw in range(DRAWS))
    keys = {"position": position, "init": "tidy", **dict.fromkeys(UPDATED)}
    return _most_suitable(base.replace(seed=each, **keys, **_own_tables(base, each)) for each in seeds)


def _own_tables(base: Lesson, seed: int) -> dict[str, Any]:
    """New numbers for the tables of counting or attention. A count of 0 stays 0."""
    if base.method == "counts":
        counts = calculate(base).arrays["counts"]
        drawn = np.floor(1 + 9 * uniforms(counts.size, "counts", seed)).reshape(counts.shape)
        return {"counts": np.where(counts, drawn, 0)}
    matrices = base.projections if base.method == "attention" else {}
    return {name: tenths(each.size, seed, name).reshape(each.shape) for name, each in matrices.items()}


def _most_suitable(lessons: Iterator[Lesson]) -> Lesson:
    """The first that suits hand work, or else the one that comes closest."""
    tried = []
    for lesson in lessons:
        calculation = calculate(lesson)
        tried.append((calculation.plan.checking.drawbacks(calculation), lesson))
        if tried[-1][0] == 0:
            break
    return min(tried, key=lambda each: each[0])[1]
