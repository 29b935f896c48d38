"""The part of the Lessons menu that takes a lesson out: as a file, a link, a document or code."""

from functools import partial
from typing import Any

from cbow_core.export import FORMATS
from cbow_ui.controls import documents
from cbow_ui.shell import bridge, downloads, sync
from cbow_ui.shell.state import Workspace

# The stem of each format's file name.
_STEMS = {
    "live": "live-sheet",
    "html": "step",
    "xlsx": "step",
    "markdown": "step",
    "latex": "step",
    "numpy": "step_numpy",
    "pytorch": "step_pytorch",
}


def content(work: Workspace) -> dict[str, Any]:
    """What web/controls/sharing.js needs."""
    names = _STEMS if work.method != "word2vec" or work.lesson.has_example else ()
    return {
        "formats": [{"name": name, "title": FORMATS[name].title} for name in names],
        "link": sync.made_link(work),
    }


@bridge.action
def save_lesson(work: Workspace) -> None:
    downloads.start(
        work, work.lesson.file_name("lesson.json"), "application/json", work.lesson_for_page.to_json
    )


@bridge.action
def export_step(work: Workspace, name: str) -> None:
    lesson, kind = work.lesson_for_page, FORMATS[name]
    render = partial(documents.render, name, lesson, work.language, work.decimals)
    file = lesson.file_name(_STEMS[name] + kind.suffix)
    downloads.start(work, file, kind.mime, render, documents.seconds_to_render(name, lesson))
