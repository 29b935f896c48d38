"""A Snapshot, with the patches that lead back and forward from it."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

from cbow_core.base.messages import InputError, msg
from cbow_ui.shell.patches import Document, difference, patched
from cbow_ui.shell.snapshot import Snapshot

MOST_STEPS = 500
MOST_CHARACTERS = 32_000_000

# What reading a stored value raises if it has the wrong shape.
MALFORMED = (ValueError, LookupError, TypeError, AttributeError)

# Patches as JSON, the nearest last. A step keeps its number as it moves between past and future.
Steps = dict[str, str]


@dataclass(frozen=True)
class History:
    # The present Snapshot's document, which is read only when the lesson is opened.
    present: Document
    past: Steps = field(default_factory=dict)
    future: Steps = field(default_factory=dict)

    @classmethod
    def of(cls, snapshot: Snapshot, past: Steps | None = None) -> Self:
        history = cls(snapshot.document, past or {})
        history.__dict__["now"] = snapshot
        return history

    @cached_property
    def now(self) -> Snapshot:
        return _read(self.present)

    def check(self) -> None:
        """Raise InputError if the present Snapshot cannot be read."""
        _ = self.now

    def then(self, snapshot: Snapshot) -> Self:
        if snapshot.document == self.present:
            return self
        number = int(next(reversed(self.past), 0)) + 1
        past = {**self.past, str(number): step_between(snapshot.document, self.present)}
        while len(past) > MOST_STEPS or (len(past) > 1 and sum(map(len, past.values())) > MOST_CHARACTERS):
            del past[next(iter(past))]
        return self.of(snapshot, past)

    @property
    def undone(self) -> Self:
        return type(self)(*_moved(self.present, self.past, self.future)) if self.past else self

    @property
    def redone(self) -> Self:
        if not self.future:
            return self
        present, future, past = _moved(self.present, self.future, self.past)
        return type(self)(present, past, future)

    @cached_property
    def previous(self) -> Snapshot | None:
        return self.undone.now if self.past else None

    def snapshots(self) -> Iterator[Snapshot]:
        """From now back to the first."""
        yield self.now
        document = self.present
        for patch in reversed(self.past.values()):
            document = patched(document, json.loads(patch))
            yield _read(document)

    def document(self) -> Document:
        return {"now": self.present, "past": self.past, "future": self.future}

    @classmethod
    def from_document(cls, document: Document) -> Self:
        past, future = (sorted(document.get(side, {}).items(), key=_number) for side in ("past", "future"))
        return cls(document["now"], dict(past), dict(reversed(future)))


def step_between(start: Document, end: Document) -> str:
    return json.dumps(difference(start, end), ensure_ascii=False, separators=(",", ":"))


def _read(document: Document) -> Snapshot:
    try:
        return Snapshot.from_document(document)
    except MALFORMED as error:
        raise InputError(
            msg("This lesson is damaged in the browser's storage, and cannot be opened.")
        ) from error


def _number(step: tuple[str, str]) -> int:
    return int(step[0])


def _moved(present: Document, ahead: Steps, behind: Steps) -> tuple[Document, Steps, Steps]:
    """Take the nearest step ahead, and leave the way back behind."""
    further = dict(ahead)
    number, patch = further.popitem()
    document = patched(present, json.loads(patch))
    return document, further, {**behind, number: step_between(document, present)}
