"""A visitor's training run: made when its lesson or settings change, and kept in between."""

import hashlib
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from cbow_core.base import jobs
from cbow_core.base.jobs import Job
from cbow_core.base.messages import InputError, Message, msg
from cbow_core.base.numerals import Array
from cbow_core.lesson import Lesson
from cbow_core.lesson.presets import preset_of
from cbow_core.plots.losses import loss_points
from cbow_core.training.run import epochs_that_fit, seconds_to_train
from cbow_ui.player import pins
from cbow_ui.player.making import Settings, Shown, made
from cbow_ui.shell import bridge, resources
from cbow_ui.shell.snapshot import Preview, Snapshot
from cbow_ui.shell.state import Workspace

USUAL_STEPS = 2_000
# To make the player's content of a small run.
_CONTENT_SECONDS = 0.05


@dataclass
class Runs(resources.PageJobs):
    page = "training"
    shown: Shown | None = None
    # What was last asked for, its job, and why that gave no run.
    asked: tuple[Lesson, Settings] | None = None
    job: Job[Shown] | None = None
    halted: Message | None = None

    def jobs(self) -> list[Job[Any]]:
        return [self.job] if self.job else []

    def collect(self, work: Workspace) -> None:
        if self.job and self.job.finished.is_set():
            job, self.job = self.job, None
            self.shown = job.result or self.shown
            self.halted = None if job.result else job.problem or msg("The run was stopped.")

    def ask_for(self, lesson: Lesson, settings: Settings) -> None:
        self.release()
        self.asked, self.job, self.halted = None, None, None
        if not (self.shown and (self.shown.run.course.lesson, self.shown.settings) == (lesson, settings)):
            seconds = seconds_to_train(lesson, settings.epochs) + _CONTENT_SECONDS
            self.job = jobs.SERVER.start(msg("Training the lesson"), partial(made, lesson, settings), seconds)
        self.asked = lesson, settings


def come_back(work: Workspace) -> None:
    """A step of a run is looked at elsewhere. This page shows the run, and so ends that visit."""
    if work.now.visit and work.now.visit.kind == "step":
        work.leave()


def settings_of(work: Workspace) -> Settings:
    lesson, preset, chosen = work.lesson, preset_of(work.lesson), work.now.training
    usual = preset.epochs if preset else min(max(USUAL_STEPS // len(lesson.require_examples()), 1), 300)
    epochs = chosen.get("epochs") or max(min(usual, epochs_that_fit(lesson)), 1)
    return Settings(epochs, chosen.get("decay", False), chosen.get("shuffle", False))


def _from_the_top(lesson: Lesson) -> Lesson:
    return lesson.replace(position=0, what_if=None)


def _fingerprint(lesson: Lesson, settings: Settings) -> str:
    return hashlib.sha256(f"{settings}{_from_the_top(lesson).model_dump_json()}".encode()).hexdigest()


def is_adopted(work: Workspace) -> bool:
    """Whether the lesson is just as a run left it, so that the page shows that run and not a further one."""
    adopted = work.now.training.get("adopted")
    return bool(
        adopted and work.now.weight_store.updates and adopted == _fingerprint(work.lesson, settings_of(work))
    )


def _start(work: Workspace) -> Snapshot:
    return work.now.stepped_back() if is_adopted(work) else work.now


def current(work: Workspace) -> Runs:
    """With the run of the present lesson and settings made, or in the making."""
    runs, wanted = resources.held(work, Runs), (_from_the_top(_start(work).lesson), settings_of(work))
    if runs.asked != wanted:
        runs.ask_for(*wanted)
    runs.collect(work)
    return runs


def _trained(work: Workspace) -> Shown:
    runs = current(work)
    if runs.job or runs.halted or not runs.shown:
        raise InputError(msg("That needs the finished run. Let it train to the end first."))
    return runs.shown


def pinned(work: Workspace) -> list[tuple[Message, Array]]:
    """Each pinned run's legend and loss curve."""
    return pins.curves(work, settings_of(work)._asdict())


@bridge.action
def open_step(work: Workspace, step: int) -> None:
    lesson = _trained(work).run.lesson_at(step)
    work.visit(Preview("step", str(step), "walkthrough"), _start(work).advanced(lesson))


@bridge.action
def keep_trained(work: Workspace) -> None:
    if not is_adopted(work):
        snapshot = work.now.advanced(_trained(work).run.trained)
        adopted = _fingerprint(snapshot.lesson, settings_of(work))
        work.go_on(replace(snapshot, training={**snapshot.training, "adopted": adopted}))


@bridge.action
def train_on(work: Workspace) -> None:
    work.commit(training={**work.now.training, "adopted": None})


@bridge.action
def untrain(work: Workspace) -> None:
    work.go_on(work.now.stepped_back(len(work.now.weight_store.updates)))


@bridge.action
def pin_run(work: Workspace) -> None:
    pins.add(work, settings_of(work)._asdict(), loss_points(_trained(work).run))
