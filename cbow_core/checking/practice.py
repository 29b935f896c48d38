"""Seeded problems whose numbers suit hand work."""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

from cbow_core.base import limits
from cbow_core.base.chance import uniforms
from cbow_core.base.messages import InputError, msg
from cbow_core.lesson import Lesson
from cbow_core.lesson.parameters import PARAMETERS
from cbow_core.models.methods import calculate

Item = TypeVar("Item")

# The places of a sentence in reading order, each with the length from which it is filled.
_PLACES = (
    (8, "our those some many"),
    (4, "small clever sleepy hungry"),
    (3, "cats dogs foxes children robots"),
    (6, "often never rarely always"),
    (3, "like find chase paint carry"),
    (5, "red round shiny tiny"),
    (3, "apples boats kites stones"),
    (7, "here outside together today"),
)
WORDS = (3, len(_PLACES))
DIMENSIONS = (1, 6)
WINDOWS = (1, 3)
# A person's own text may be a little longer than those made here.
MOST_OWN_WORDS = 20
DRAWS = 40
VARIANT_KEYS = (
    "architecture",
    "objective",
    "combine",
    "context_gradient",
    "negative",
    "biases",
    "activation",
    "batch",
)
REDRAWN_KEYS = ("position", "init", "seed", *PARAMETERS)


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

    def base(number: int) -> Lesson:
        places = [choices.split() for length, choices in _PLACES if length <= size.words]
        text = " ".join(_pick(words, seed, number, "word", place) for place, words in enumerate(places))
        return Lesson(text=text, dim=size.dim, window=size.window, **variant)

    return _different(_redrawn(base(number), seed, number) for number in itertools.count())


def problems_like(lesson: Lesson, seed: int) -> Iterator[Lesson]:
    """Different problems without end, on a lesson's own text and settings."""
    if len(lesson.vocabulary) > MOST_OWN_WORDS or lesson.dim > DIMENSIONS[1]:
        raise InputError(
            msg(
                "This lesson is too large to work by hand. Use up to {words} words and dimension {dim}.",
                words=MOST_OWN_WORDS,
                dim=DIMENSIONS[1],
            )
        )
    calculate(lesson)  # refuses a lesson that has no example
    if not lesson.parameters:
        raise InputError(msg("This lesson has no weights to draw again, so each problem needs a new text."))
    return _different(_redrawn(lesson, seed, number) for number in itertools.count())


def variant_of(lesson: Lesson) -> dict[str, Any]:
    return {key: getattr(lesson, key) for key in VARIANT_KEYS}


def _pick(items: Sequence[Item], *key: int | str) -> Item:
    return items[int(uniforms(1, "practice", *key)[0] * len(items))]


def _different(lessons: Iterator[Lesson]) -> Iterator[Lesson]:
    seen = set()
    for lesson in lessons:
        numbers = tuple(getattr(lesson, each.name) for each in lesson.parameters) or lesson.text
        if numbers not in seen:
            seen.add(numbers)
            yield lesson


def _redrawn(base: Lesson, seed: int, number: int) -> Lesson:
    """The first draw of weights that suits hand work, or else the one that comes closest."""
    sizes = [len(example.context) for example in base.all_examples] or [0]
    widest = max(sizes)
    position = _pick([place for place, size in enumerate(sizes) if size == widest], seed, number, "example")
    tried = []
    for draw in range(DRAWS):
        own_seed = _pick(range(limits.SEED), seed, number, "weights", draw)
        lesson = base.replace(position=position, init="tidy", seed=own_seed, **dict.fromkeys(PARAMETERS))
        calculation = calculate(lesson)
        tried.append((calculation.plan.checking.drawbacks(calculation), lesson))
        if tried[-1][0] == 0:
            break
    return min(tried, key=lambda each: each[0])[1]
