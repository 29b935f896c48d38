"""One entry of a person's work: a lesson of their own or a preview, with its history."""

import hashlib
import json
import secrets
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from cbow_core.base.messages import Message, excerpt, msg
from cbow_core.gradients.experiments import EXPERIMENTS
from cbow_core.lesson import Lesson
from cbow_core.lesson.presets import PRESETS
from cbow_ui.shell.history import History
from cbow_ui.shell.patches import Document
from cbow_ui.shell.snapshot import Preview, Snapshot

# The kinds of preview that have a number, and keep the answers written on them.
SHEET_KINDS = ("practice", "sheet")
# The kinds that no other page shows.
_ONE_PAGE_KINDS = ("sheet", "tour")

_PRESET_TITLES = {preset.keys["text"]: preset.title for preset in PRESETS.values()}


@dataclass(frozen=True)
class Entry:
    history: History
    preview: Preview | None = None
    # Its place in the Lessons menu. What has only been looked at has none, and is dropped when it is left.
    order: int | None = None

    @classmethod
    def opening(cls, lesson: Lesson, preview: Preview | None = None, **parts: Any) -> Self:
        """With no history yet. `parts` are those of its Snapshot."""
        return cls(History.of(Snapshot.opening(lesson, **parts)), preview)

    @property
    def is_listed(self) -> bool:
        return self.order is not None

    @property
    def kind(self) -> str:
        return self.preview.kind if self.preview else "lesson"

    def shows_on(self, page: str | None) -> bool:
        return not self.preview or self.kind not in _ONE_PAGE_KINDS or page in (None, self.preview.page)

    @property
    def has_answers(self) -> bool:
        return bool(self.history.present["answers"] or self.history.present["other_answers"])

    @cached_property
    def name(self) -> Message | str:
        if self.preview:
            return _title(self.preview)
        keys = self.history.present["lesson"]
        title, text = (json.loads(keys.get(key, '""')) for key in ("title", "text"))
        words = text.split() or json.loads(keys["vocabulary"])
        return title or _PRESET_TITLES.get(text) or excerpt(" ".join(words[:20]))

    @cached_property
    def document(self) -> Document:
        return {
            "about": {"order": self.order, "preview": json.dumps(self.preview)},
            **self.history.document(),
        }

    @classmethod
    def from_document(cls, document: Document) -> Self:
        preview = json.loads(document["about"]["preview"])
        return cls(History.from_document(document), preview and Preview(*preview), document["about"]["order"])


def new_id() -> str:
    return secrets.token_hex(8)


def id_of(*facts: object) -> str:
    """The same in every tab, for the same facts."""
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:16]


def sheet_id(preview: Preview, lesson: Lesson) -> str:
    return id_of(preview.kind, preview.subject, lesson.without_extras().model_dump(exclude_none=True))


def _title(preview: Preview) -> Message:
    subject = excerpt(preview.subject)
    experiment = EXPERIMENTS.get(preview.subject)
    return {
        "step": msg("Step {number} of a training run", number=subject),
        "experiment": msg("Experiment: {title}", title=experiment.title if experiment else subject),
        "practice": msg("Practice problem {number}", number=subject),
        "printed": msg("A published example with mistakes"),
        # The rest of a sheet's number spells out its settings.
        "sheet": msg("Worksheet {number}", number="-".join(subject.split("-")[:2])),
        "paper": msg("The hand-in of “{student}”", student=subject),
        "class": msg("A sheet on which the class made a mistake"),
        "tour": msg("The tour's example"),
        "corpus": msg("A step of real text, at “{word}”", word=subject),
    }[preview.kind]
