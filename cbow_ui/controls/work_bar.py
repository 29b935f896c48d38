"""What stands beside the sentence on every page: the visit, the model, unusual settings, and Undo's line."""

from typing import Any

from cbow_core.base.messages import Message, excerpt, msg
from cbow_core.gradients.experiments import EXPERIMENTS
from cbow_core.lesson.courses import COURSES
from cbow_core.lesson.parameters import PARAMETERS
from cbow_core.models.word2vec.conventions import CONVENTIONS
from cbow_ui.controls import settings
from cbow_ui.shell import bridge
from cbow_ui.shell.snapshot import DRAWING_KEYS, Preview
from cbow_ui.shell.state import Workspace


def content(work: Workspace) -> dict[str, Any]:
    """What web/controls/work_bar.js needs."""
    lesson, history, weight_store = work.lesson, work.history, work.now.weight_store
    left = work.visited.now.visit if work.visited and work.visited.past and not work.visiting else None
    # Its number stands for its seed, which is sixteen digits long.
    is_set_problem = work.now.visit is not None and work.now.visit.kind in (
        "practice",
        "sheet",
        "paper",
        "class",
    )
    return {
        "can": {
            "undo": bool(history.past) or work.visiting,
            "redo": bool(history.future),
            "stepBack": bool(weight_store.updates),
            "reset": bool(weight_store.updates or weight_store.original),
        },
        "trained": bool(weight_store.updates),
        "updates": lesson.draw if weight_store.updates else 0,
        "visit": work.now.visit and _title(work.now.visit),
        "leftVisit": left and _title(left),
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


def _title(visit: Preview) -> Message:
    experiment = EXPERIMENTS.get(visit.subject)
    return {
        "step": msg("Step {number} of a training run", number=visit.subject),
        "experiment": msg("Experiment: {title}", title=experiment.title if experiment else visit.subject),
        "practice": msg("Practice problem {number}", number=visit.subject),
        "printed": msg("A published example with slips"),
        "sheet": msg("Worksheet {number}", number=excerpt(visit.subject, 80)),
        "paper": msg("The hand-in of “{student}”", student=excerpt(visit.subject)),
        "class": msg("A sheet on which the class slipped"),
        "tour": msg("The tour's example"),
        "corpus": msg("A step of real text, at “{word}”", word=excerpt(visit.subject)),
    }[visit.kind]


def _clearing(work: Workspace, key: str) -> Message:
    usual = settings.value_name(key, settings.default_of(work.lesson, key))
    if key in DRAWING_KEYS:
        return msg("Back to the default ({value}), which draws new weights", value=usual)
    return msg("Back to the default ({value})", value=usual)


def _course(work: Workspace) -> dict[str, Any]:
    name = work.preference("course", "")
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
    if name in COURSES:
        work.change(**COURSES[name].keys)
    work.preferences["course"] = name


@bridge.action
def undo(work: Workspace) -> None:
    work.undo()


@bridge.action
def redo(work: Workspace) -> None:
    work.redo()


@bridge.action
def leave_visit(work: Workspace) -> None:
    work.leave()


@bridge.action
def keep_visit(work: Workspace) -> None:
    work.keep()


@bridge.action
def resume_visit(work: Workspace) -> None:
    work.resume()


@bridge.action
def go_to_tour(work: Workspace) -> None:
    work.destination = "learn"
