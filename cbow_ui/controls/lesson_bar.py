"""The row at the top of each page that works on the lesson: its text, its size, two menus and Undo."""

from collections.abc import Sequence
from typing import Any

from cbow_core.base import limits
from cbow_core.base.messages import Message, msg
from cbow_core.base.numerals import parse_number
from cbow_core.lesson import Lesson, editing
from cbow_core.lesson.courses import COURSES
from cbow_core.lesson.parameters import PARAMETERS
from cbow_core.lesson.presets import preset_of
from cbow_ui.controls import lessons, model_menu, opening, settings, sharing, work_bar
from cbow_ui.shell import bridge, widgets
from cbow_ui.shell.snapshot import DRAWING_KEYS
from cbow_ui.shell.state import Workspace


def lesson_bar(work: Workspace, for_training: Sequence[model_menu.Control] = ()) -> None:
    bridge.show(work, "controls/lesson_bar", content(work, for_training))
    opening.uploader(work)


def content(work: Workspace, for_training: Sequence[model_menu.Control] = ()) -> dict[str, Any]:
    """What web/controls/lesson_bar.js needs."""
    lesson = work.lesson_for_page
    numbers = [
        number_field(key, setting.label, getattr(lesson, key), setting.help, setting.bounds)
        for key, setting in settings.at("row", lesson).items()
        if key != "text"
    ]
    # A problem's number stands for its seed, which is sixteen digits long.
    is_set_problem = work.entry.kind in ("practice", "sheet", "paper", "class")
    unusual = [key for key in settings.unusual(lesson) if not (is_set_problem and key == "seed")]
    return {
        "title": "" if work.preview else lesson.title or "",
        "text": lesson.text,
        "isPresetText": preset_of(lesson) is not None,
        "numbers": numbers,
        "model": model_menu.content(work, for_training),
        "lessons": lessons.content(work),
        "sharing": sharing.content(work),
        "unusual": [{"key": key, "text": settings.described(key, getattr(lesson, key))} for key in unusual],
        "alsoChanged": _also_changed(work),
        **work_bar.content(work),
        **bridge.acknowledgement(work),
    }


def _also_changed(work: Workspace) -> str | None:
    """Sentences on what the last change had to change besides."""
    lesson, keys = work.lesson, work.also_changed
    sentences = [
        msg(
            "{setting} is now “{value}”.",
            setting=settings.SETTINGS[key].label,
            value=settings.value_name(key, getattr(lesson, key)),
        )
        for key in keys
        if key in settings.SETTINGS
    ]
    if "what_if" in keys:
        sentences.append(msg("The example comes from the text again."))
    if any(key in PARAMETERS for key in keys):
        sentences += _news_of_weights(work.previous or lesson, lesson, work.now.chosen)
    return " ".join(map(work.say, sentences)) or None


def _news_of_weights(old: Lesson, new: Lesson, chosen: frozenset[str]) -> list[Message]:
    if any(getattr(old, key) != getattr(new, key) for key in DRAWING_KEYS if key in chosen):
        return [msg("All the weights are new. Undo brings yours back.")]
    if set(new.vocabulary) - set(old.vocabulary):
        return [msg("New words got random weights.")]
    if new.dim > old.dim:
        return [msg("New dimensions got random weights.")]
    if added := [PARAMETERS[name].symbol for name in new.weights if name not in old.weights]:
        return [msg("The model has new weights: {names}.", names=", ".join(added))]
    if new.dim < old.dim or len(new.vocabulary) < len(old.vocabulary) or len(new.weights) < len(old.weights):
        return [msg("Some weights were removed. Undo brings them back.")]
    names = [each.symbol for name, each in PARAMETERS.items() if _by_owner(old, name) != _by_owner(new, name)]
    return [msg("These weights changed too: {names}.", names=", ".join(names))] if names else []


def _by_owner(lesson: Lesson, name: str) -> list[set[Any]] | None:
    """Whose weights a table holds, in whichever order."""
    return [set(lesson.owners(axis)) for axis in PARAMETERS[name].axes] if name in lesson.weights else None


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
    lesson = lesson.replace(position=_first_full_window(lesson))
    # The vocabulary goes with the text, unless the person had added words to it.
    had_more_words = not old.examples and len(old.vocabulary) > len(old.reading.counts)
    work.commit(lesson, asked=("text",) if had_more_words else ("text", "vocabulary"))


def _first_full_window(lesson: Lesson) -> int:
    """Or the fullest that the text has. A first word has neighbours on one side only."""
    sizes = [len(example.context) for example in lesson.all_examples]
    return sizes.index(max(sizes)) if sizes else 0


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
