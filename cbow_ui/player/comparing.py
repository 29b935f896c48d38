"""Runs kept for comparison: loss curves among the preferences, each with the settings that gave it."""

import hashlib
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from cbow_core.base.messages import InputError, Message, excerpt, msg
from cbow_core.base.numerals import Array
from cbow_core.lesson import Lesson
from cbow_core.plots.losses import loss_points
from cbow_ui.controls.settings import SETTINGS, described
from cbow_ui.player.making import Shown
from cbow_ui.shell import bridge
from cbow_ui.shell.state import Workspace

MOST_KEPT = 3
_PREFERENCE = "pinned"
_TRAINING_LABELS = {"epochs": msg("Epochs"), "decay": msg("Decay"), "shuffle": msg("Shuffle")}
# Too long to write in a legend, so runs that differ only in one of these are told apart by a letter.
_DIGESTS = {"text_digest": msg("text"), "weights_digest": msg("starting weights")}

Keys = Mapping[str, Any]


def _kept(work: Workspace) -> list[dict[str, Any]]:
    return work.preference(_PREFERENCE, [])


def keep(work: Workspace, shown: Shown) -> None:
    kept, keys = _kept(work), _keys(shown)
    if any(each["keys"] == keys for each in kept):
        return
    if len(kept) == MOST_KEPT:
        raise InputError(msg("You can keep {most} runs for comparison. Remove one first.", most=MOST_KEPT))
    number = kept[-1]["number"] + 1 if kept else 1
    run = {"number": number, "keys": keys, "points": loss_points(shown.review).tolist()}
    work.preferences[_PREFERENCE] = [*kept, run]


def curves(work: Workspace, shown: Shown) -> dict[int, tuple[Message, Array]]:
    """Each kept run's legend and loss curve, by its number."""
    compared = [*(each["keys"] for each in _kept(work)), _keys(shown)]
    return {
        each["number"]: (_legend(work, each["number"], each["keys"], compared), np.array(each["points"]))
        for each in _kept(work)
    }


def _digest(lesson: Lesson, keys: Iterable[str]) -> str:
    return hashlib.sha256(lesson.model_dump_json(include=set(keys)).encode()).hexdigest()[:16]


def _keys(shown: Shown) -> Keys:
    schedule = shown.run.schedule
    lesson = schedule.lesson
    return {
        **{key: getattr(lesson, key) for key, each in SETTINGS.items() if each.choices or each.bounds},
        "text": excerpt(" ".join(lesson.text.split() or lesson.vocabulary), 16),
        "learning_rate": lesson.learning_rate,
        **shown.settings._asdict(),
        "text_digest": _digest(lesson, ["text", "vocabulary", "examples", "codes"]),
        "weights_digest": _digest(lesson, [*schedule.updated, "draw"]),
    }


def _legend(work: Workspace, number: int, keys: Keys, compared: list[Keys]) -> Message:
    """The learning rate, and whatever else differs among the curves on the chart."""
    settings = [key for key in keys if key not in _DIGESTS]
    differing = [key for key in settings if any(each.get(key, keys[key]) != keys[key] for each in compared)]
    named = [_described(key, keys[key]) for key in differing if key != "learning_rate"]
    alike = [each for each in compared if all(each.get(key) == keys[key] for key in settings)]
    for key, label in _DIGESTS.items():
        if key not in keys:  # kept by a release that drew another curve
            named.append(msg("mean of each epoch"))
            break
        digests = list(dict.fromkeys(each[key] for each in alike if key in each))
        if len(digests) > 1:
            named.append(msg("{what} {letter}", what=label, letter="ABCD"[digests.index(keys[key])]))
            alike = [each for each in alike if each.get(key) == keys[key]]
    return msg(
        "Run {number}: learning rate {rate:.12g}{others}",
        number=number,
        rate=keys["learning_rate"],
        others="".join(f", {work.say(each)}" for each in named),
    )


def _described(key: str, value: Any) -> Message:
    if key == "text":
        return msg("“{words}”", words=value)
    if key not in _TRAINING_LABELS:
        return described(key, value)
    if isinstance(value, bool):
        value = msg("on") if value else msg("off")
    return msg("{setting}: {value}", setting=_TRAINING_LABELS[key], value=value)


@bridge.action
def remove_kept_run(work: Workspace, number: int) -> None:
    work.preferences[_PREFERENCE] = [each for each in _kept(work) if each["number"] != number]
