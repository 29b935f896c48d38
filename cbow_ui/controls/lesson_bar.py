"""The bar at the top of each page that works on the lesson."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from cbow_core.base import limits
from cbow_core.base.messages import Message, msg
from cbow_core.base.numerals import parse_number
from cbow_core.lesson import Lesson, editing
from cbow_core.lesson.courses import COURSES
from cbow_core.lesson.presets import preset_of
from cbow_ui.controls import lessons, more, settings, sharing
from cbow_ui.shell import bridge, widgets
from cbow_ui.shell.snapshot import DRAWING_KEYS
from cbow_ui.shell.state import Workspace


def lesson_bar(work: Workspace, own_settings: Callable[[Workspace], None] | None = None) -> None:
    """A page's `own_settings` are drawn at the head of More."""
    with st.container(key="lesson-bar", horizontal=True, vertical_alignment="bottom"):
        bridge.show(work, "controls/lesson_fields", fields_content(work), key="text_box")
        # These two are drawn only while open, which keeps an edit quick.
        for key, title, draw in (("more", msg("More"), more.menu), ("file", msg("File"), sharing.menu)):
            popover = st.popover(work.say(title), key=key, on_change="rerun")
            if popover.open:
                with popover:
                    if key == "more" and own_settings:
                        own_settings(work)
                    draw(work)


def fields_content(work: Workspace) -> dict[str, Any]:
    numbers = [
        number_field(key, setting.label, getattr(work.lesson, key), setting.help, setting.bounds)
        for key, setting in settings.at("field", work.lesson).items()
        if key != "text"
    ]
    return {
        "text": work.lesson.text,
        "numbers": numbers,
        "lessons": lessons.content(work),
        **answers_to_fields(work),
    }


def number_field(
    key: str, label: Message, value: float, help: Message | None, bounds: tuple[int, int] | None
) -> dict[str, Any]:
    drags_to = limits.LEARNING_RATE if key == "learning_rate" else None
    return {
        "key": key,
        "label": label,
        "value": f"{value:.12g}",
        "help": help,
        "bounds": bounds,
        "dragsTo": drags_to,
    }


def answers_to_fields(work: Workspace) -> dict[str, Any]:
    """What tells web/controls/field.js whether what it sent was taken."""
    return {"handled": work.handled, "refused": work.refused, "revision": work.revision}


@bridge.action
def set_number(work: Workspace, key: str, text: str) -> None:
    with widgets.under_label(settings.SETTINGS[key].label):
        number = parse_number(text)
        work.change(**{key: int(number) if number.is_integer() else number})


@bridge.action
def set_text(work: Workspace, text: str) -> None:
    old = work.lesson
    if text == old.text:
        return
    lesson = editing.change(_without_the_presets_conventions(work), text=text)
    if not old.examples:
        lesson = editing.change(lesson, vocabulary=_in_the_order_of(old, lesson))
    # The vocabulary goes with the text, unless the person had added words to it.
    had_more_words = not old.examples and len(old.vocabulary) > len(old.reading.counts)
    work.commit(lesson, asked=("text",) if had_more_words else ("text", "vocabulary"))


def _without_the_presets_conventions(work: Workspace) -> Lesson:
    """What suited the preset's text, and the person never chose, would be a surprise on their own."""
    lesson, preset = work.lesson, preset_of(work.lesson)
    chosen = {*work.now.chosen, *(COURSES[lesson.course].keys if lesson.course else ())}
    inherited = [
        key
        for key in settings.unusual(lesson)
        if preset and key not in chosen and getattr(lesson, key) == getattr(preset.lesson, key)
    ]
    defaults = {key: settings.default_of(lesson, key) for key in inherited}
    # The drawing keys are set by themselves, since `change` would draw new weights for them.
    drawing = {key: defaults.pop(key) for key in DRAWING_KEYS if key in defaults}
    return editing.change(lesson, **defaults).replace(**drawing)


def _in_the_order_of(old: Lesson, new: Lesson) -> tuple[str, ...]:
    if order := settings.vocabulary_order(old):
        return editing.ordered_vocabulary(new, order)
    places = {word: place for place, word in enumerate(old.vocabulary)}
    return tuple(sorted(new.vocabulary, key=lambda word: places.get(word, len(places))))
