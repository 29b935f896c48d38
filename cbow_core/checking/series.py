"""A series of problems, and the number that leads back to each: `7-2-w4-sg` is the second of series 7.

The number spells out whatever differs from the defaults, so it gives the same sheet on any screen.
Printed sheets carry it: never change what a code means.
"""

import itertools
import re
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from cbow_core.base.messages import InputError, excerpt, msg
from cbow_core.base.numerals import plain_numeral
from cbow_core.checking import practice
from cbow_core.checking.practice import Size
from cbow_core.lesson import EXTRA_KEYS, Lesson

MOST_SHEETS = 500

_CHOICES = {
    "sg": ("architecture", "skipgram"),
    "ns": ("objective", "negative_sampling"),
    "hs": ("objective", "hierarchical_softmax"),
    "sum": ("combine", "sum"),
    "mean": ("combine", "mean"),
    "whole": ("context_gradient", "whole"),
    "bo": ("biases", "output"),
    "bh": ("biases", "hidden"),
    "bb": ("biases", "both"),
    "relu": ("activation", "relu"),
    "adam": ("optimizer", "adam"),
    "ms": ("score_loss", "mean"),
    "nt": ("never_drawn", "answers_and_target"),
    "counts": ("method", "counts"),
    "attention": ("method", "attention"),
    "causal": ("causal", True),
}
# Each of these letters is followed by a number.
_AMOUNTS = {"w": "words", "d": "dim", "c": "window", "k": "negative", "b": "batch", "r": "learning_rate"}
# A person's own text cannot be spelt out, so a checksum stands for it.
_OWN_TEXT = "t"
# It covers these keys, and any later one only where it is used, so that printed checksums stay right.
_FIRST_KEYS = {"version", "text", "tokenizer", "vocabulary", "window", "edges", "examples", "what_if", "dim"}
_FIRST_KEYS |= {"learning_rate", "architecture", "objective", "combine", "context_gradient", "negative"}
_FIRST_KEYS |= {"draw", "codes"}
_NUMBER = re.compile(r"(-?\d{1,40})-(\d{1,3})((?:-[a-z]+(?:\d{1,9}(?:\.\d{1,400})?)?)*)", re.ASCII)


@dataclass(frozen=True)
class Series:
    """Problems on new sentences of one size and variant, or else on the text and settings of `like`."""

    seed: int = 0
    size: Size = Size()  # noqa: RUF009
    variant: Mapping[str, Any] = field(default_factory=dict)
    like: Lesson | None = None

    def problems(self) -> Iterator[Lesson]:
        if self.like:
            return practice.problems_like(self.like, self.seed)
        return practice.problems(self.seed, self.size, **self.variant)

    def problem(self, place: int) -> Lesson:
        """Places count from 1."""
        return next(itertools.islice(self.problems(), place - 1, None))

    def number(self, place: int) -> str:
        return "-".join([str(self.seed), str(place), *self._codes()])

    def _codes(self) -> list[str]:
        if self.like:
            return [_checksum(self.like)]
        own = _settings(self.size, **self.variant)
        # The usual way to combine depends on the architecture.
        usual = _settings(Size(), architecture=own.get("architecture"))
        usual |= {"architecture": "cbow", "method": "word2vec", "causal": False}
        unusual = {key: value for key, value in own.items() if value != usual[key]}
        amounts = [
            code + np.format_float_positional(unusual[key], trim="-")
            for code, key in _AMOUNTS.items()
            if key in unusual
        ]
        return [*amounts, *(code for code, choice in _CHOICES.items() if choice in unusual.items())]


def _settings(size: Size, **variant: Any) -> dict[str, Any]:
    lesson = Lesson(text="a b", **variant)
    rate = {"learning_rate": lesson.learning_rate} if lesson.method == "word2vec" else {}
    return practice.variant_of(lesson) | size._asdict() | rate


def _checksum(lesson: Lesson) -> str:
    lesson = lesson.without_other_methods()
    used = _FIRST_KEYS | lesson.model_dump(exclude_defaults=True).keys()
    kept = lesson.model_dump_json(include=used - {*practice.REDRAWN_KEYS, *EXTRA_KEYS})
    return f"{_OWN_TEXT}{zlib.crc32(kept.encode()) % 100_000}"


def _parts(number: str) -> re.Match[str] | None:
    return _NUMBER.fullmatch("".join(plain_numeral(number).split()))


def place_in(number: str) -> int | None:
    """None unless this has the form of a sheet's number."""
    return int(parts[2]) if (parts := _parts(number)) else None


def read_number(number: str, on_show: Lesson) -> tuple[Series, int]:
    """The series and the place that a sheet's number stands for."""
    unknown = InputError(
        msg(
            "“{number}” is not a problem's number. Type a whole number, or all that follows “Number” "
            "on a sheet, such as 0-2-w4.",
            number=excerpt(number),
        )
    )
    if not (parts := _parts(number)) or not 1 <= int(parts[2]) <= MOST_SHEETS:
        raise unknown
    seed, place, codes = int(parts[1]), int(parts[2]), parts[3].split("-")[1:]
    if len(codes) == 1 and re.fullmatch(rf"{_OWN_TEXT}\d+", codes[0]):
        if codes[0] != _checksum(on_show):
            raise InputError(
                msg(
                    "This sheet is on another text than yours. "
                    "Open its link, or its lesson file under Lessons."
                )
            )
        return Series(seed, like=on_show), place
    keys = dict(filter(None, map(_meaning, codes)))
    if len(keys) < len(codes):
        raise unknown
    size = Size(**{key: keys.pop(key) for key in Size._fields if key in keys})
    series = Series(seed, size, keys)
    series.problems(), series.number(place)  # these refuse what is out of range
    return series, place


def _meaning(code: str) -> tuple[str, Any] | None:
    key, amount = _AMOUNTS.get(code[0]), code[1:]
    if key and amount.isdigit():
        return key, int(amount)
    if key == "learning_rate" and amount[:1].isdigit():
        return key, float(amount)
    return _CHOICES.get(code)
