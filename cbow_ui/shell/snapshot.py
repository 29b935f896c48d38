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
        chosen = self.chosen | {key for key in asked if key in SETTING_KEYS}
        if any(key in asked and getattr(lesson, key) != getattr(self.lesson, key) for key in DRAWING_KEYS):
            return replace(
                self,
                lesson=lesson,
                weight_store=WeightStore.of(lesson),
                chosen=chosen,
                largest_projections={},
            )
        largest = self.largest_projections
        if lesson.dim != self.lesson.dim and self.lesson.given_projections:
            largest = with_hidden_cells(self.lesson.given_projections, largest)
            lesson = lesson.replace(**resized_projections(largest, lesson.seed, lesson.dim))
        weight_store = self.weight_store.following(lesson, typed=asked)
        if any(parameter.name not in asked for parameter in lesson.state_parts):
            lesson = weight_store.put_into(lesson)
        return self._showing(lesson, weight_store=weight_store, chosen=chosen, largest_projections=largest)

    def with_cells(self, name: str, cells: Mapping[tuple[int, ...], float]) -> Self:
        lesson = editing.set_cells(self.lesson, name, [(*at, value) for at, value in cells.items()])
        return replace(self, lesson=lesson, weight_store=self.weight_store.with_typed(lesson, name, cells))

    @property
    def is_trained(self) -> bool:
        return bool(self.weight_store.start)

    def advanced(self, lesson: Lesson) -> Self:
        """With a lesson that training has reached."""
        first_draw = self.first_draw if self.is_trained else self.lesson.draw
        return self._showing(lesson, weight_store=self.weight_store.updated(lesson), first_draw=first_draw)

    def at_start(self) -> Self:
        """With the weights from before the first update. The text and the settings stay as they are."""
        if not self.is_trained:
            return self
        weight_store = self.weight_store.at_start()
        lesson = weight_store.put_into(self.lesson).replace(draw=self.first_draw)
        return replace(self, lesson=lesson, weight_store=weight_store, first_draw=0)

    def _showing(self, lesson: Lesson, **parts: Any) -> Self:
        """Each example has its own answers. Where the examples themselves change, those in view stay."""
        old, new = _words_in_view(self.lesson), _words_in_view(lesson)
        if old != new and lesson.all_examples == self.lesson.all_examples:
            others = {**self.other_answers, **({old: self.answers} if self.answers else {})}
            parts |= {"answers": others.pop(new, {}), "other_answers": others}
        return replace(self, lesson=lesson, **parts)

    @cached_property
    def document(self) -> Document:
        keys = self.lesson.model_dump(mode="json", exclude_none=True, exclude=set(UPDATED))
        rest = {
            "chosen": sorted(self.chosen),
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
        chosen = frozenset(rest.pop("chosen"))
        return cls(lesson, weight_store, chosen, document["answers"], document["other_answers"], **rest)


def _words_in_view(lesson: Lesson) -> str:
    if lesson.method != "word2vec":
        words = lesson.sentences[lesson.sentence :][:1] if lesson.method == "attention" else ()
        return json.dumps({lesson.method: words})
    return json.dumps([lesson.example.target, *lesson.example.context]) if lesson.has_example else ""
