"""Undo, Redo and the way out of a preview, which the row and several views offer."""

from typing import Any

from cbow_ui.controls import lessons
from cbow_ui.shell import bridge
from cbow_ui.shell.state import Workspace


def content(work: Workspace) -> dict[str, Any]:
    """What web/controls/work_bar.js needs."""
    return {
        "can": work.can,
        "lessonId": work.shown_id,
        "lessonsAround": lessons.around(work),
        "preview": work.entry.name if work.preview else None,
    }


@bridge.action
def undo(work: Workspace) -> None:
    work.undo()


@bridge.action
def redo(work: Workspace) -> None:
    work.redo()


@bridge.action
def leave_preview(work: Workspace) -> None:
    work.leave()


@bridge.action
def keep_preview(work: Workspace) -> None:
    work.keep()
