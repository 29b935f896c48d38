"""All that Undo brings back, as one immutable value."""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

from cbow_core.lesson import EXTRA_KEYS, KEYS, Lesson, editing
from cbow_core.lesson.collection import Answers
from cbow_core.lesson.methods import METHOD_KEYS, Matrix, resized_projections, with_hidden_cells
from cbow_core.lesson.parameters import UPDATED
from cbow_ui.shell.patches import Document
from cbow_ui.shell.weight_store import WeightStore

# The keys that say where a lesson stands in its text.
PLACE_KEYS = ("position", "draw", "what_if")
SETTING_KEYS = tuple(key for key in KEYS if key not in (*UPDATED, *PLACE_KEYS, *EXTRA_KEYS, *METHOD_KEYS))
DRAWING_KEYS = ("init", "seed")
# A change to one of these leaves the results of each example as they were.
_NEUTRAL_KEYS = (*EXTRA_KEYS, "method", "position", "sentence")

_encode = json.JSONEncoder(ensure_ascii=False).encode


class Preview(NamedTuple):
    """What is on show in place of the person's lesson, such as ("experiment", "zeros"), and on which page."""

    kind: str
    subject: str
    page: str
    # The lesson's keys that "Keep this" puts back, unless the person has set them in the preview.
    kept_with: Mapping[str, Any] = {}


def as_texts(values: Mapping[str, Any]) -> dict[str, str]:
    """Each value as JSON, so that the browser can neither reorder its keys nor turn 1.0 into 1."""
    return {name: _encode(value) for name, value in values.items()}


def from_texts(texts: Mapping[str, str]) -> dict[str, Any]:
    return {name: json.loads(text) for name, text in texts.items()}


@dataclass(frozen=True)
class Snapshot:
    lesson: Lesson
    weight_store: WeightStore
    # The settings that the person has set since opening the lesson.
    chosen: frozenset[str] = frozenset()
    # What they have written on the Check page for the example in view.
    answers: Answers = field(default_factory=dict)
    # Their answers for the other examples, by each example's words.
    other_answers: Mapping[str, Answers] = field(default_factory=dict)
    # The tables of answers from before the lesson last changed, each as its example's words and its name.
    outdated: frozenset[tuple[str, str]] = frozenset()
    # The target that a setting has left without an example, counted in words from the start of the text.
    skipped_target: int | None = None
    # The values that the course's conventions replaced.
    before_course: Mapping[str, Any] = field(default_factory=dict)
    # The lesson's `draw` before the first update, so that training again draws the same negatives.
    first_draw: int = 0
    # Attention's matrices at the largest dimension that they have had, for when it comes back.
    largest_projections: Mapping[str, Matrix] = field(default_factory=dict)

    @classmethod
    def opening(cls, lesson: Lesson, **parts: Any) -> Self:
        return cls(lesson, WeightStore.of(lesson), **parts)

    def edited(self, lesson: Lesson, asked: Collection[str]) -> Self:
        """With a lesson in which the `asked` keys were set. Its other weights come from the store."""
        lesson, skipped = self._at_the_same_target(lesson, asked)
        parts = {
            "chosen": self.chosen | {key for key in asked if key in SETTING_KEYS},
            "skipped_target": skipped,
        }
        if any(key in asked and getattr(lesson, key) != getattr(self.lesson, key) for key in DRAWING_KEYS):
            return self.with_lesson(
                lesson, weight_store=WeightStore.of(lesson), largest_projections={}, **parts
            )
        largest = self.largest_projections
        if lesson.dim != self.lesson.dim and self.lesson.given_projections:
            largest = with_hidden_cells(self.lesson.given_projections, largest)
            lesson = lesson.replace(**resized_projections(largest, lesson.seed, lesson.dim))
        weight_store = self.weight_store.following(lesson, typed=asked)
        if any(parameter.name not in asked for parameter in lesson.state_parts):
            lesson = weight_store.put_into(lesson)
        return self.with_lesson(lesson, weight_store=weight_store, largest_projections=largest, **parts)

    def _at_the_same_target(self, lesson: Lesson, asked: Collection[str]) -> tuple[Lesson, int | None]:
        """Like a hidden weight, a skipped target comes back with its setting, unless another is chosen."""
        old = self.lesson
        is_same_text = (old.text, old.tokenizer) == (lesson.text, lesson.tokenizer)
        if "position" in asked or not is_same_text or old.examples or lesson.examples:
            return lesson, None
        target, places = self.skipped_target, editing.target_places(lesson)
        if target is None and old.all_examples:
            target = editing.target_places(old)[old.position]
        if target is None or target not in places:
            return lesson, target
        position = places.index(target)
        return lesson if position == lesson.position else lesson.replace(position=position), None

    def with_cells(self, name: str, cells: Mapping[tuple[int, ...], float]) -> Self:
        lesson = editing.set_cells(self.lesson, name, [(*at, value) for at, value in cells.items()])
        return self.with_lesson(lesson, weight_store=self.weight_store.with_typed(lesson, name, cells))

    def with_answers(self, answers: Answers) -> Self:
        """To write on an example is to choose it, so a skipped target no longer comes back."""
        words = _words_in_view(self.lesson)
        rewritten = {(words, name) for name, cells in self.answers.items() if answers.get(name) != cells}
        return replace(self, answers=answers, outdated=self.outdated - rewritten, skipped_target=None)

    def is_outdated(self, name: str) -> bool:
        return (_words_in_view(self.lesson), name) in self.outdated

    @property
    def is_updated(self) -> bool:
        return bool(self.weight_store.start)

    def advanced(self, lesson: Lesson) -> Self:
        """With a lesson that training has reached."""
        first_draw = self.first_draw if self.is_updated else self.lesson.draw
        weight_store = self.weight_store.updated(lesson)
        return self.with_lesson(lesson, weight_store=weight_store, first_draw=first_draw, skipped_target=None)

    def at_start(self) -> Self:
        """With the weights from before the first update. The text and the settings stay as they are."""
        if not self.is_updated:
            return self
        weight_store = self.weight_store.at_start()
        lesson = weight_store.put_into(self.lesson).replace(draw=self.first_draw)
        return self.with_lesson(lesson, weight_store=weight_store, first_draw=0)

    def with_lesson(self, lesson: Lesson, **parts: Any) -> Self:
        """Each example has its own answers. Where the examples themselves change, those in view stay."""
        if not (self.answers or self.other_answers):
            return replace(self, lesson=lesson, **parts)
        old, new = _words_in_view(self.lesson), _words_in_view(lesson)
        answers, others, outdated = self.answers, dict(self.other_answers), self.outdated
        if old != new and lesson.all_examples == self.lesson.all_examples:
            others |= {old: answers} if answers else {}
            answers = others.pop(new, {})
        # A what-if with the same words has other negatives.
        neutral = _NEUTRAL_KEYS if old == new else (*_NEUTRAL_KEYS, "what_if")
        if any(getattr(lesson, key) != getattr(self.lesson, key) for key in KEYS if key not in neutral):
            every = others | {new: answers}
            outdated = frozenset((words, name) for words, tables in every.items() for name in tables)
        return replace(self, lesson=lesson, answers=answers, other_answers=others, outdated=outdated, **parts)

    @cached_property
    def document(self) -> Document:
        keys = self.lesson.model_dump(mode="json", exclude_none=True, exclude=set(UPDATED))
        rest = {
            "chosen": sorted(self.chosen),
            "outdated": sorted(self.outdated),
            "skipped_target": self.skipped_target,
            "before_course": self.before_course,
            "first_draw": self.first_draw,
            "largest_projections": self.largest_projections,
        }
        return {
            "lesson": as_texts(keys),
            "weights": self.weight_store.values,
            "starting_weights": self.weight_store.start,
            "answers": self.answers,
            "other_answers": self.other_answers,
            "rest": as_texts(rest),
        }

    @classmethod
    def from_document(cls, document: Document) -> Self:
        weight_store = WeightStore(document["weights"], document["starting_weights"])
        lesson = weight_store.put_into(Lesson(**from_texts(document["lesson"])))
        rest = from_texts(document["rest"])
        rest["chosen"] = frozenset(rest["chosen"])
        rest["outdated"] = frozenset(map(tuple, rest.get("outdated", ())))
        return cls(
            lesson, weight_store, answers=document["answers"], other_answers=document["other_answers"], **rest
        )


def _words_in_view(lesson: Lesson) -> str:
    if lesson.method != "word2vec":
        words = lesson.sentences[lesson.sentence :][:1] if lesson.method == "attention" else ()
        return json.dumps({lesson.method: words})
    return json.dumps([lesson.example.target, *lesson.example.context]) if lesson.has_example else ""
