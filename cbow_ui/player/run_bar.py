"""The Training page's own bar: how the run is made."""

from typing import Any

from cbow_core.base import limits
from cbow_core.base.messages import InputError, excerpt, msg
from cbow_core.base.numerals import parse_number
from cbow_core.lesson.lesson import MOST_EPOCHS
from cbow_ui.controls import work_bar
from cbow_ui.controls.lesson_bar import number_field
from cbow_ui.controls.model_menu import Control, control
from cbow_ui.player import runs
from cbow_ui.shell import bridge
from cbow_ui.shell.state import Workspace

_SWITCHES = {
    "decay": (msg("Decay"), msg("Lower the learning rate in a straight line to zero.")),
    "shuffle": (msg("Shuffle"), msg("Take the examples in a new order each epoch, fixed by the seed.")),
}
_FROM_THE_START = msg("Training makes one update after another. Press Play to see the words move.")
_FROM_UPDATED = msg("Training goes on from your updated weights. Press Play to see the words move.")


def content(work: Workspace) -> dict[str, Any]:
    settings = runs.settings_of(work)
    why = msg("One epoch goes once through all the examples of the text.")
    return {
        "fields": [
            number_field("learning_rate", msg("Learning rate"), work.lesson.learning_rate, None, None),
            number_field("epochs", msg("Epochs"), settings.epochs, why, None),
        ],
        "switches": [
            {"text": label, "help": why} for key, (label, why) in _SWITCHES.items() if getattr(settings, key)
        ],
        "introduction": _FROM_UPDATED if work.now.is_updated else _FROM_THE_START,
        **bridge.acknowledgement(work),
        **work_bar.content(work),
    }


def show(work: Workspace) -> None:
    bridge.show(work, "player/run_bar", content(work))


def menu_controls(work: Workspace) -> list[Control]:
    """This page's part of the model's menu."""
    lesson = work.lesson
    batches = {
        lesson.batch: msg("After {count} examples", count=lesson.batch),
        1: msg("After each example"),
        # No text has more examples than this, so it stays the whole text as the text grows.
        limits.EXAMPLES: msg("After the whole text"),
    }
    return [
        control("batch", msg("When to update"), lesson.batch, choices=dict(sorted(batches.items()))),
        *(control(key, label, bool(getattr(lesson, key)), why) for key, (label, why) in _SWITCHES.items()),
    ]


@bridge.action
def set_epochs(work: Workspace, text: str) -> None:
    epochs = parse_number(text)
    if not (epochs.is_integer() and 1 <= epochs <= MOST_EPOCHS):
        raise InputError(
            msg(
                "Epochs is “{text}”, but must be a whole number from 1 to {most:,}.",
                text=excerpt(text),
                most=MOST_EPOCHS,
            )
        )
    work.change(epochs=int(epochs))
