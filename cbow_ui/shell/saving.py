"""The work as the browser stores it: one document, which the server sends as a series of patches.

version      3
entries      by id, those in the Lessons menu
preferences  shared by all tabs
tab          what this tab has open, the entries that it only looks at, and its last action
"""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from cbow_core.base.messages import InputError
from cbow_ui.shell.entry import Entry
from cbow_ui.shell.history import MALFORMED
from cbow_ui.shell.library import Library
from cbow_ui.shell.patches import Document, difference
from cbow_ui.shell.snapshot import as_texts, from_texts
from cbow_ui.shell.state import Workspace

VERSION = 3


def document(work: Workspace) -> Document:
    entries = work.library.entries.items()
    return {
        "version": VERSION,
        "entries": {id: entry.document for id, entry in entries if entry.is_listed},
        "preferences": as_texts(work.preferences),
        "tab": {
            "lesson": work.library.lesson_id,
            "preview": work.library.preview_id,
            "entries": {id: entry.document for id, entry in entries if not entry.is_listed},
            "handled": work.handled,
            "state": as_texts(work.tab_state),
        },
    }


def read_entries(documents: Document) -> dict[str, Entry]:
    """One that is damaged is left out, and stays in the browser as it is."""
    entries = {}
    for id, stored in documents.items():
        with suppress(*MALFORMED):
            entry = Entry.from_document(stored)
            _ = entry.name, entry.has_answers
            entries[id] = entry
    return entries


def enter_tab(work: Workspace, tab: Document) -> bool:
    """Show what a tab had on show. Says whether that is still there."""
    entries = read_entries(tab.get("entries", {})) | work.library.listed()
    wanted = tab.get("lesson", ""), tab.get("preview")
    work.library = Library(entries, *wanted)
    work.handled, work.tab_state = tab.get("handled", 0), from_texts(tab.get("state", {}))
    try:
        for id in filter(None, (work.library.lesson_id, work.library.preview_id)):
            work.library.entries[id].history.check()
    except InputError as error:
        work.problem = error.message
        work.open_preset("i-love-learning")
    return wanted == (work.library.lesson_id, work.library.preview_id)


@dataclass
class Journal:
    """Streamlit may drop a rerun's output, so each patch is sent again until the browser confirms it."""

    # What the browser holds once it has every patch so far.
    latest: Document = field(default_factory=dict)
    count: int = 0
    unconfirmed: list[dict[str, Any]] = field(default_factory=list)

    def note(self, work: Workspace) -> None:
        now = document(work)
        if patch := difference(self.latest, now):
            self.latest, self.count = now, self.count + 1
            self.unconfirmed.append({"number": self.count, "patch": patch})

    def confirm(self, number: int) -> None:
        self.unconfirmed = [each for each in self.unconfirmed if each["number"] > number]
