"""The work as the browser stores it: one document, which the server sends as a series of patches."""

from dataclasses import dataclass, field
from typing import Any

from cbow_core.base import limits
from cbow_core.base.messages import InputError, msg
from cbow_core.lesson import links
from cbow_ui.shell.history import History
from cbow_ui.shell.patches import Document, difference
from cbow_ui.shell.snapshot import Snapshot, as_texts, from_texts
from cbow_ui.shell.state import Workspace

VERSION = 2


def document(work: Workspace) -> Document:
    histories = {"own": work.own} | ({"visited": work.visited} if work.visited else {})
    return {
        **as_texts({"version": VERSION, "handled": work.handled, "visiting": work.visiting}),
        **{name: history.document() for name, history in histories.items()},
        "preferences": as_texts(work.preferences),
    }


def load(work: Workspace, stored: Document) -> None:
    """Take over a document, or what the first release kept in a tab. If it cannot be read, change nothing."""
    try:
        _load(work, stored if "version" in stored else _from_first_release(**stored))
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise InputError(
            msg("The work kept in this browser is damaged, or is from a newer CBOW Lab. It is left as it is.")
        ) from error


def _load(work: Workspace, stored: Document) -> None:
    facts = from_texts({key: stored[key] for key in ("version", "handled", "visiting")})
    if facts["version"] != VERSION:
        raise ValueError(facts["version"])
    own = History.from_document(stored["own"])
    visited = History.from_document(stored["visited"]) if "visited" in stored else None
    work.preferences = from_texts(stored["preferences"])
    work.own, work.visited, work.visiting, work.handled = own, visited, facts["visiting"], facts["handled"]
    work.revision += 1


def _from_first_release(lesson: str, answers: dict[str, Any], preferences: dict[str, Any]) -> Document:
    opened, preferences = links.unpack(lesson, 2 * limits.JSON_BYTES), dict(preferences)
    training = {key: preferences.pop(key) for key in ("epochs", "decay", "shuffle") if key in preferences}
    if preferences.pop("epochs_for", None) != opened.text[:200]:
        training.pop("epochs", None)
    snapshot = Snapshot.opening(opened, answers=answers, training=training)
    return document(Workspace(History(snapshot), preferences=preferences))


@dataclass
class Journal:
    """Streamlit may drop a rerun's output, so each patch is sent again until the browser confirms it."""

    # What the browser holds once it has every patch so far.
    latest: Document = field(default_factory=dict)
    count: int = 0
    unconfirmed: list[tuple[int, Document]] = field(default_factory=list)

    def note(self, work: Workspace) -> None:
        now = document(work)
        if patch := difference(self.latest, now):
            self.latest, self.count = now, self.count + 1
            self.unconfirmed.append((self.count, patch))

    def confirm(self, number: int) -> None:
        self.unconfirmed = [each for each in self.unconfirmed if each[0] > number]
