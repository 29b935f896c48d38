"""The screen on show, as web/tour/tour.js needs it."""

from functools import cache
from typing import Any

from cbow_core.export.sheet.content import Viewing, whole_content
from cbow_core.models.methods import calculate
from cbow_ui.controls.examples import example_content
from cbow_ui.methods import attention
from cbow_ui.player import player
from cbow_ui.sheet import editing  # noqa: F401  (its actions answer the picture's edits)
from cbow_ui.shell import bridge
from cbow_ui.shell.state import Workspace
from cbow_ui.tour import preview, question
from cbow_ui.tour.examples import DECIMALS, training
from cbow_ui.tour.path import stops
from cbow_ui.tour.stop import Figure


def content(work: Workspace) -> dict[str, Any]:
    name, is_open = preview.place(work), preview.is_open(work)
    stop = stops()[name]
    return {
        "stops": [{"name": name, "title": each.title} for name, each in stops().items()],
        "place": name,
        "solved": preview.solved(work),
        "isOpen": is_open,
        "isTouched": is_open and work.lesson != stop.lesson,
        "handled": work.handled,
        "screen": {
            "title": stop.title,
            "says": stop.says,
            "asks": stop.asks,
            "goal": stop.goal or None,
            "answer": stop.answer,
            "kind": stop.figure.kind,
        },
        "figure": _figure(work, stop.figure, is_open),
    }


def _figure(work: Workspace, figure: Figure, is_open: bool) -> dict[str, Any] | None:
    if figure.kind == "question":
        return question.content(work) | bridge.acknowledgement(work)
    if figure.kind == "player":
        return _player(work.language)
    # Until the preview is open, the lesson on show is the person's own.
    return _picture(work, figure) | bridge.acknowledgement(work) if is_open else None


@cache
def _player(language: str) -> dict[str, Any]:
    return player.content(training(), language)


def _picture(work: Workspace, figure: Figure) -> dict[str, Any]:
    lesson, calculation = work.lesson, calculate(work.lesson)
    sheet = whole_content(calculation, Viewing(work.language, DECIMALS))
    whole = sheet["picture"]
    panels = [
        panel
        for panel in whole["panels"]
        if all(each["name"] not in figure.without for each in panel["tables"])
    ]
    choices = [
        {"label": label, "isChosen": all(getattr(lesson, key) == value for key, value in keys.items())}
        for label, keys in figure.choices
    ]
    return {
        **sheet,
        **(example_content(work) if lesson.method == "word2vec" else {}),
        "picture": whole | {"panels": panels, "map": whole["map"] if figure.map else None},
        **(attention.sentences_content(lesson) if figure.followed else {}),
        "followed": figure.followed,
        "isMapFirst": figure.map == "first",
        "hasLoss": figure.has_loss,
        "hasUpdate": figure.has_update,
        "choices": choices,
    }


def payload(work: Workspace) -> bridge.Payload:
    return bridge.changed(work, "tour/tour", content(work))
