"""What stands beside the sentence on every page: the preview, the model, unusual settings and Undo."""

from typing import Any

from cbow_core.base.messages import Message, msg
from cbow_core.lesson import editing
from cbow_core.lesson.courses import COURSES
from cbow_core.lesson.parameters import PARAMETERS
from cbow_core.models.word2vec.conventions import CONVENTIONS
from cbow_ui.controls import lessons, settings
from cbow_ui.shell import bridge
from cbow_ui.shell.snapshot import DRAWING_KEYS
from cbow_ui.shell.state import Workspace


def content(work: Workspace) -> dict[str, Any]:
    """What web/controls/work_bar.js needs."""
    lesson, history, now = work.lesson, work.history, work.now
    # Its number stands for its seed, which is sixteen digits long.
    is_set_problem = work.entry.kind in ("practice", "sheet", "paper", "class")
    return {
        "can": {
            "undo": bool(history.past or work.deleted),
            "redo": bool(history.future),
            "restore": now.is_trained,
        },
        "lessonId": work.shown_id,
        "lessonsAround": lessons.around(work),
        "preview": work.entry.name if work.preview else None,
        "choices": [
            {
                "key": key,
                "label": setting.label,
                "value": getattr(lesson, key),
                "help": CONVENTIONS[key][getattr(lesson, key)].effect,
                "options": [{"value": value, "title": title} for value, title in setting.choices.items()],
            }
            for key, setting in settings.at("choice", lesson).items()
        ],
        "myCourse": _course(work),
        "unusual": [
            {"key": key, "text": settings.described(key, getattr(lesson, key)), "help": _clearing(work, key)}
            for key in settings.unusual(lesson)
            if not (is_set_problem and key == "seed")
        ],
        "alsoChanged": _also_changed(work),
    }


def _clearing(work: Workspace, key: str) -> Message:
    usual = settings.value_name(key, settings.default_of(work.lesson, key))
    if key in DRAWING_KEYS:
        return msg("Back to the default ({value}), which draws new weights", value=usual)
    return msg("Back to the default ({value})", value=usual)


def _course(work: Workspace) -> dict[str, Any]:
    name = work.course
    course = COURSES.get(name)
    return {
        "value": name if course else "",
        "options": [{"value": value, "title": each.title} for value, each in COURSES.items()],
        "note": course and f"{work.say(course.note)} ({course.credit})",
        "departs": bool(course and course.departures(work.lesson)),
    }


def _also_changed(work: Workspace) -> Message | None:
    lesson, keys = work.lesson, work.also_changed
    changes = [settings.described(key, getattr(lesson, key)) for key in keys if key in settings.SETTINGS]
    if "what_if" in keys:
        changes.append(msg("back to the text's example"))
    if names := ", ".join(PARAMETERS[key].symbol for key in keys if key in PARAMETERS):
        before = work.previous or lesson
        redrawn = any(
            getattr(before, key) != getattr(lesson, key) for key in DRAWING_KEYS if key in work.now.chosen
        )
        changes.append(
            msg("every weight was drawn anew; Undo brings yours back")
            if redrawn
            else msg("weights of {names}", names=names)
        )
    return msg("Also changed: {changes}", changes=" · ".join(map(work.say, changes))) if changes else None


@bridge.action
def set_setting(work: Workspace, key: str, value: str | int | None) -> None:
    """None stands for the default."""
    work.change(**{key: value})


@bridge.action
def choose_course(work: Workspace, name: str) -> None:
    """An empty name is no course, which takes back the conventions that the last one set."""
    lesson, now = work.lesson, work.now
    last = COURSES[lesson.course].keys if lesson.course else {}
    current = {key: getattr(lesson, key) for key in (*last, *(COURSES[name].keys if name else ()))}
    # What the person has changed since choosing the last course is theirs, and stays.
    own = current | {key: old for key, old in now.before_course.items() if current.get(key) == last.get(key)}
    keys = {**(COURSES[name].keys if name else own), "course": name or None}
    work.commit(editing.change(lesson, **keys), keys, before_course=own if name else {}, chosen=now.chosen)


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


@bridge.action
def go_to_tour(work: Workspace) -> None:
    work.destination = "learn"
