"""A Snapshot, with the changes that lead back and forward from it."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

from cbow_ui.shell.patches import Document, difference, patched
from cbow_ui.shell.snapshot import Snapshot

MOST_STEPS = 500
MOST_CHARACTERS = 32_000_000

# Patches as JSON, the nearest last. A step keeps its number as it moves between past and future.
Steps = dict[str, str]


@dataclass(frozen=True)
class History:
    now: Snapshot
    past: Steps = field(default_factory=dict)
    future: Steps = field(default_factory=dict)

    def then(self, snapshot: Snapshot) -> Self:
        if snapshot.document == self.now.document:
            return self
        number = int(next(reversed(self.past), 0)) + 1
        past = {**self.past, str(number): _way(snapshot, self.now)}
        while len(past) > MOST_STEPS or (len(past) > 1 and sum(map(len, past.values())) > MOST_CHARACTERS):
            del past[next(iter(past))]
        return type(self)(snapshot, past)

    @property
    def undone(self) -> Self:
        return type(self)(*_moved(self.now, self.past, self.future))

    @property
    def redone(self) -> Self:
        now, future, past = _moved(self.now, self.future, self.past)
        return type(self)(now, past, future)

    @cached_property
    def previous(self) -> Snapshot | None:
        return self.undone.now if self.past else None

    def moments(self) -> Iterator[Snapshot]:
        """From now back to the first."""
        yield (snapshot := self.now)
        for patch in reversed(self.past.values()):
            yield (snapshot := Snapshot.from_document(patched(snapshot.document, json.loads(patch))))

    def document(self) -> Document:
        return {"now": self.now.document, "past": self.past, "future": self.future}

    @classmethod
    def from_document(cls, document: Document) -> Self:
        past, future = (sorted(document[side].items(), key=_number) for side in ("past", "future"))
        return cls(Snapshot.from_document(document["now"]), dict(past), dict(reversed(future)))


def _number(step: tuple[str, str]) -> int:
    return int(step[0])


def _way(start: Snapshot, end: Snapshot) -> str:
    return json.dumps(difference(start.document, end.document), ensure_ascii=False, separators=(",", ":"))


def _moved(now: Snapshot, ahead: Steps, behind: Steps) -> tuple[Snapshot, Steps, Steps]:
    """Take the nearest step ahead, if there is one, and leave the way back behind."""
    if not ahead:
        return now, ahead, behind
    further = dict(ahead)
    number, patch = further.popitem()
    snapshot = Snapshot.from_document(patched(now.document, json.loads(patch)))
    return snapshot, further, {**behind, number: _way(snapshot, now)}
