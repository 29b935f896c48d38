"""Takes over the work that the browser hands to a session, and carries out the actions that it missed."""

from collections.abc import Mapping
from typing import Any

from cbow_core.base.messages import InputError, msg
from cbow_ui.shell import bridge, saving
from cbow_ui.shell.history import MALFORMED
from cbow_ui.shell.library import Library
from cbow_ui.shell.migration import migrate
from cbow_ui.shell.patches import Document
from cbow_ui.shell.snapshot import from_texts
from cbow_ui.shell.state import Workspace

Action = dict[str, Any]

_UNREADABLE = msg(
    "The work kept in this browser is damaged, or is from a newer CBOW Lab. It is left as it is."
)


def restore(work: Workspace, greeting: Mapping[str, Any]) -> tuple[Document, list[str]]:
    """Gives the document as the browser has it, and the names of the older documents that were taken in.

    Raises InputError, and changes nothing, if the document cannot be read.
    """
    stored = greeting["document"]
    if stored.get("version", saving.VERSION) != saving.VERSION:
        raise InputError(_UNREADABLE)
    try:
        preferences = from_texts(stored.get("preferences", {}))
    except MALFORMED as error:
        raise InputError(_UNREADABLE) from error
    language, entries = work.language, saving.read_entries(stored.get("entries", {}))
    held = {**stored, "entries": {id: entry.document for id, entry in entries.items()}}
    work.library, work.preferences = Library(entries), preferences

    tab, destination = stored.get("tab", {}), work.destination
    migrated: list[str] = []
    for older in greeting["older"]:
        if opened := _take_in(work, older):
            tab = tab if migrated else opened | {"handled": tab.get("handled", 0)}
            migrated.append(older["name"])
    for closed in greeting["closed"]:
        _replay(work, closed["tab"], closed["actions"])
    work.destination = destination
    work.preferences.setdefault("language", language)
    _replay(work, tab, greeting["actions"])
    work.revision += 1
    return held, migrated


def _take_in(work: Workspace, older: Mapping[str, Any]) -> dict[str, Any] | None:
    """Add an earlier release's work. Gives its tab as it then stands, or None if it cannot be read."""
    try:
        entries, preferences, preview_id, handled = migrate(older["work"])
    except MALFORMED:
        work.problem = _UNREADABLE
        return None
    work.preferences = preferences | work.preferences
    ids = {id: work.library.add(entry, id) if entry.is_listed else id for id, entry in entries.items()}
    unlisted = {id: entry.document for id, entry in entries.items() if not entry.is_listed}
    tab = {"lesson": next(iter(ids.values())), "preview": preview_id and ids[preview_id], "handled": handled}
    _replay(work, tab | {"entries": unlisted}, older["actions"])
    return dict(saving.document(work)["tab"])


def _replay(work: Workspace, tab: Document, actions: list[Action]) -> None:
    # The actions of a lesson that has since been deleted must not reach another.
    if saving.enter_tab(work, tab) or not tab.get("lesson"):
        for action in actions:
            try:
                bridge.carry_out(work, [action])
            except (LookupError, TypeError):  # it is from another release, or another tab changed the lesson
                work.problem = msg(
                    "A change that was still waiting no longer fits the lesson, and was not made."
                )
    work.handled = max([work.handled, *(action["number"] for action in actions)])
