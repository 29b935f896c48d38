"""The model's menu: every setting that has no field in the row, and the course."""

from collections.abc import Mapping, Sequence
from typing import Any

from cbow_core.base import limits
from cbow_core.base.messages import InputError, Message, excerpt, msg
from cbow_core.base.numerals import parse_number
from cbow_core.lesson import Lesson, editing
from cbow_core.lesson.courses import COURSES
from cbow_core.lesson.methods import METHOD_NAMES, Method
from cbow_core.models.word2vec.conventions import CONVENTIONS, WORD2VEC_C_DIFFERENCES, word2vec_c_keys
from cbow_ui.controls import settings
from cbow_ui.shell import bridge, widgets
from cbow_ui.shell.snapshot import DRAWING_KEYS
from cbow_ui.shell.state import Workspace

Control = dict[str, Any]

_SECTIONS = {
    "model": msg("The model"),
    "text": msg("Reading the text"),
    "weights": msg("Starting weights"),
    "update": msg("The update"),
    "training": msg("Training"),
    "screen": msg("On screen"),
}
_ORDERS: dict[editing.Order | None, Message] = {
    "appearance": msg("First appearance"),
    "alphabetical": msg("Alphabetical"),
    "frequency": msg("Most frequent first"),
}


def content(work: Workspace, for_training: Sequence[Control] = ()) -> dict[str, Any]:
    """What web/controls/model_menu.js needs."""
    lesson = work.lesson_for_page
    decimals = control("decimals", msg("Decimals"), str(work.decimals), action="set_decimals")
    others = {"training": list(for_training), "screen": [decimals | {"bounds": (1, limits.DECIMALS)}]}
    sections = [
        {"place": place, "title": title, "controls": controls}
        for place, title in _SECTIONS.items()
        if (controls := others.get(place) or _section(work, place))
    ]
    is_word2vec_c = all(getattr(lesson, key) == value for key, value in word2vec_c_keys(lesson).items())
    return {
        "name": settings.model_name(lesson),
        "sections": sections,
        "myCourse": _course(work) if lesson.method == "word2vec" else None,
        "word2vecNote": WORD2VEC_C_DIFFERENCES if is_word2vec_c else None,
    }


def control(
    key: str,
    label: Message,
    value: object,
    help: Message | None = None,
    choices: Mapping[Any, Message] | None = None,
    action: str = "set_setting",
) -> Control:
    """A list if it has choices, a checkbox if its value is a bool, and otherwise a field for text."""
    options = [{"value": each, "title": title} for each, title in (choices or {}).items()]
    described = {"key": key, "label": label, "value": value, "help": help, "options": options}
    return described | {"action": action, "bounds": None, "reset": None}


def _section(work: Workspace, place: str) -> list[Control]:
    lesson = work.lesson_for_page
    unusual, controls = settings.unusual(lesson), []
    # Every other page has a method of its own.
    if place == "model" and work.page == "check":
        controls.append(control("method", msg("Method"), lesson.method, None, METHOD_NAMES, "set_method"))
    for key in settings.at(place, lesson):
        if key == "vocabulary":
            order = settings.vocabulary_order(lesson)
            orders = _ORDERS if order else {None: msg("As typed below"), **_ORDERS}
            controls.append(control("order", msg("Vocabulary order"), order, None, orders, "set_order"))
        if key != "examples" or key in unusual:
            controls.append(
                _setting(lesson, key) | {"reset": _reset(lesson, key) if key in unusual else None}
            )
    return controls


def _setting(lesson: Lesson, key: str) -> Control:
    setting, value = settings.SETTINGS[key], getattr(lesson, key)
    label, help = setting.label, CONVENTIONS[key][value].effect if key in CONVENTIONS else setting.help
    if setting.choices:
        return control(key, label, value, help, setting.choices)
    if key == "vocabulary":
        return control(key, label, " ".join(value), help, action="set_vocabulary")
    if key == "codes":
        codes = (f"{word}={code}" for word, code in zip(lesson.vocabulary, lesson.word_codes, strict=True))
        return control(key, label, " ".join(codes), help, action="set_codes")
    if key == "examples":
        return control(key, label, str(len(value)), help, action="")
    typed = str(value) if setting.bounds else f"{value:.12g}"
    return control(key, label, typed, help, action="set_number") | {"bounds": setting.bounds}


def _reset(lesson: Lesson, key: str) -> Message:
    usual = settings.value_name(key, settings.default_of(lesson, key))
    if key in DRAWING_KEYS:
        return msg("Back to the default ({value}), with new random weights", value=usual)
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


@bridge.action
def set_setting(work: Workspace, key: str, value: str | int | None) -> None:
    """None stands for the default."""
    work.change(**{key: value})


@bridge.action
def set_method(work: Workspace, key: str, value: Method) -> None:
    work.commit(work.lesson.with_method(value))


@bridge.action
def choose_course(work: Workspace, name: str) -> None:
    """An empty name is no course, which takes back the conventions that the last one set."""
    lesson, now = work.lesson, work.now
    last, new = (COURSES[each].keys if each else {} for each in (lesson.course, name))
    current = {key: getattr(lesson, key) for key in (*last, *new)}
    # What the person has changed since choosing the last course is theirs, and stays.
    untouched = [key for key in last if key in now.before_course and current[key] == last[key]]
    own = current | {key: now.before_course[key] for key in untouched}
    keys = {**(new if name else own), "course": name or None}
    work.commit(editing.change(lesson, **keys), keys, before_course=own if name else {}, chosen=now.chosen)


@bridge.action
def use_word2vec_c(work: Workspace) -> None:
    work.change(**word2vec_c_keys(work.lesson))


@bridge.action
def set_decimals(work: Workspace, key: str, text: str) -> None:
    if (decimals := parse_number(text)) not in range(1, limits.DECIMALS + 1):
        raise InputError(msg("Decimals must be a whole number from 1 to {most}.", most=limits.DECIMALS))
    work.preferences[key] = int(decimals)


@bridge.action
def set_order(work: Workspace, key: str, value: editing.Order | None) -> None:
    if value:
        work.change(vocabulary=editing.ordered_vocabulary(work.lesson, value))


@bridge.action
def set_vocabulary(work: Workspace, key: str, text: str) -> None:
    with widgets.under_label(settings.SETTINGS[key].label):
        work.change(vocabulary=_listed(text, work.lesson) or None)


@bridge.action
def set_codes(work: Workspace, key: str, text: str) -> None:
    pairs = [entry.rpartition("=") for entry in _listed(text, work.lesson)]
    for word, _, entry in pairs:
        if not word:
            raise InputError(msg("“{entry}” is not a code. Write each as word=010.", entry=excerpt(entry)))
    with widgets.under_label(settings.SETTINGS[key].label):
        work.change(codes={word: code for word, _, code in pairs} or None)


def _listed(typed: str, lesson: Lesson) -> list[str]:
    """Words between spaces. Commas may separate them too, unless a word of the lesson has one."""
    commas_are_words = any("," in word for word in lesson.vocabulary)
    return (typed if commas_are_words else typed.replace(",", " ")).split()
