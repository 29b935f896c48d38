"""The screen on show, as web/tour/tour.js needs it."""

from functools import cache
from typing import Any

from cbow_core.export.sheet.content import sheet_content, stages_content
from cbow_core.export.sheet.example import example_in_view
from cbow_core.export.sheet.viewing import Viewing
from cbow_core.models.word2vec.step import step
from cbow_ui.sheet import editing  # noqa: F401  (its actions answer the sheet's edits)
from cbow_ui.shell import bridge
from cbow_ui.shell.state import Workspace
from cbow_ui.tour import preview
from cbow_ui.tour.facts import DECIMALS, LESSON
from cbow_ui.tour.path import STOPS


@cache
def _screen(name: str, language: str) -> dict[str, Any] | None:
    return next((vars(stop.screen(language)) for stop in STOPS if stop.name == name), None)


def content(work: Workspace) -> dict[str, Any]:
    name, is_open = preview.place(work), preview.is_open(work)
    return {
        "stops": [{"name": stop.name, "title": stop.title} for stop in STOPS],
        "place": name,
        "solved": preview.solved(work),
        "isOpen": is_open,
        "isTouched": is_open and work.lesson != LESSON,
        "handled": work.handled,
        "screen": _screen(name, work.language),
        "sheet": _sheet(work, is_open),
    }


def _sheet(work: Workspace, is_open: bool) -> dict[str, Any]:
    lesson = work.lesson if is_open else LESSON
    trace, viewing = step(lesson), Viewing(work.language, DECIMALS)
    sheet, changes = sheet_content(trace, viewing, held=True), preview.CHANGES.get(preview.place(work), ())
    return {
        **sheet,
        "weights": {name: table for name, table in sheet["weights"].items() if name in changes},
        **stages_content(trace, viewing, held=True),
        "example": example_in_view(lesson),
        "sentences": lesson.reading.sentences,
        "vocabulary": lesson.vocabulary,
        "position": lesson.position,
        "steps": lesson.draw,
        "revision": work.revision,
        "handled": work.handled,
    }


def parcel(work: Workspace) -> bridge.Parcel:
    return bridge.changed(work, "tour/tour", content(work))
