"""All that Undo brings back, as one immutable value."""

import json
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

from cbow_core.base.messages import InputError
from cbow_core.lesson import KEYS, Lesson
from cbow_core.lesson.parameters import PARAMETERS
from cbow_ui.shell.patches import Document
from cbow_ui.shell.weight_store import WeightStore

# The keys that say where a lesson stands in its text.
PLACE_KEYS = ("position", "draw", "what_if")
SETTING_KEYS = tuple(key for key in KEYS if key not in (*PARAMETERS, *PLACE_KEYS))
DRAWING_KEYS = ("init", "seed")

_encode = json.JSONEncoder(ensure_ascii=False).encode


class Preview(NamedTuple):
    """What is on show in place of the person's lesson, such as ("experiment", "zeros"), and on which page."""

    kind: str
    subject: str
    page: str


def as_texts(values: Mapping[str, Any]) -> dict[str, str]:
    """JSON values as the leaves of a document."""
    return {name: _encode(value) for name, value in values.items()}


def from_texts(texts: Mapping[str, str]) -> dict[str, Any]:
    return {name: json.loads(text) for name, text in texts.items()}


@dataclass(frozen=True)
class Snapshot:
    lesson: Lesson
    weight_store: WeightStore
    # The settings that the person has set since opening the lesson.
    chosen: frozenset[str] = frozenset()
    # What they have written on the Check page, by quantity and cell.
    answers: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    # Their answers for the examples that are not in view, by each example's words.
    shelved: Mapping[str, Mapping[str, Mapping[str, str]]] = field(default_factory=dict)
    # What they have set on the Training page.
    training: Mapping[str, Any] = field(default_factory=dict)
    visit: Preview | None = None

    @classmethod
    def opening(cls, lesson: Lesson, **parts: Any) -> Self:
        return cls(lesson, WeightStore.of(lesson), **parts)

    def edited(self, lesson: Lesson, asked: Collection[str]) -> Self:
        """With a lesson in which the `asked` keys were set. Its other weights come from the ledger."""
        chosen = self.chosen | {key for key in asked if key in SETTING_KEYS}
        if any(key in asked and getattr(lesson, key) != getattr(self.lesson, key) for key in DRAWING_KEYS):
            return replace(self, lesson=lesson, weight_store=WeightStore.of(lesson), chosen=chosen)
        weight_store = self.weight_store.following(lesson, typed=asked)
        if any(parameter.name not in asked for parameter in lesson.parameters):
            lesson = weight_store.put_into(lesson)
        return self._showing(lesson, weight_store=weight_store, chosen=chosen)

    def advanced(self, lesson: Lesson) -> Self:
        """With a lesson that training has reached, in a way that Step back and Reset can take back."""
        place = self.lesson.model_dump(mode="json", include=set(PLACE_KEYS))
        place["example"] = _words_at(self.lesson, self.lesson.position)
        return self._showing(lesson, weight_store=self.weight_store.updated(lesson, json.dumps(place)))

    def stepped_back(self, updates: int = 1) -> Self:
        """Without the last updates. The text, the settings and the cells typed since stay as they are."""
        weight_store, place = self.weight_store, None
        for update in list(weight_store.updates.values())[-updates:][::-1]:
            weight_store, place = weight_store.without_last_update(), json.loads(update.place)
        if place is None:
            return self
        lesson = weight_store.put_into(self.lesson).replace(draw=place["draw"])
        if place.pop("example") == _words_at(lesson, place["position"]):
            with suppress(InputError):  # the text has since lost a word of the what-if
                lesson = lesson.replace(**place)
        return self._showing(lesson, weight_store=weight_store)

    def reset(self) -> Self:
        """Without any update or, where none is applied, without the typed cells."""
        if self.weight_store.updates:
            return self.stepped_back(len(self.weight_store.updates))
        weight_store = self.weight_store.without_typing()
        return replace(self, lesson=weight_store.put_into(self.lesson), weight_store=weight_store)

    def _showing(self, lesson: Lesson, **parts: Any) -> Self:
        """Each example has its own answers. Where the examples themselves change, those in view stay."""
        old, new = _words_in_view(self.lesson), _words_in_view(lesson)
        if old != new and lesson.all_examples == self.lesson.all_examples:
            shelved = {**self.shelved, **({old: self.answers} if self.answers else {})}
            parts |= {"answers": shelved.pop(new, {}), "shelved": shelved}
        return replace(self, lesson=lesson, **parts)

    @cached_property
    def document(self) -> Document:
        keys = self.lesson.model_dump(mode="json", exclude_none=True, exclude=set(PARAMETERS))
        rest = {"chosen": sorted(self.chosen), "training": self.training, "visit": self.visit}
        return {
            "lesson": as_texts(keys),
            "ledger": self.weight_store.document(),
            "answers": self.answers,
            "shelved": self.shelved,
            "rest": as_texts(rest),
        }

    @classmethod
    def from_document(cls, document: Document) -> Self:
        weight_store, rest = WeightStore.from_document(document["ledger"]), from_texts(document["rest"])
        return cls(
            weight_store.put_into(Lesson(**from_texts(document["lesson"]))),
            weight_store,
            frozenset(rest["chosen"]),
            document["answers"],
            document["shelved"],
            rest["training"],
            Preview(*rest["visit"]) if rest["visit"] else None,
        )


def _words_in_view(lesson: Lesson) -> str:
    return json.dumps([lesson.example.target, *lesson.example.context]) if lesson.has_example else ""


def _words_at(lesson: Lesson, position: int) -> list[str]:
    examples = lesson.all_examples[position : position + 1]
    return [word for example in examples for word in (example.target, *example.context)]
