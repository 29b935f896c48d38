"""A visitor's training run: made when its lesson or settings change, and kept in between."""

from dataclasses import dataclass
from functools import partial

from cbow_core.base import jobs
from cbow_core.base.jobs import Job
from cbow_core.base.messages import InputError, Message, msg
from cbow_core.lesson import EXTRA_KEYS, Lesson
from cbow_core.lesson.presets import preset_of
from cbow_core.training import review
from cbow_core.training.run import epochs_that_fit, seconds_to_train
from cbow_ui.player import comparing
from cbow_ui.player.making import Settings, Shown, made
from cbow_ui.shell import bridge, resources
from cbow_ui.shell.snapshot import Preview
from cbow_ui.shell.state import Workspace

USUAL_STEPS = 2_000
# To make the player's content of a small run, and for each score of each example of a large one.
_CONTENT_SECONDS, _SECONDS_FOR_A_SCORE = 0.05, 1e-6


@dataclass
class Runs(resources.SingleJob[Shown]):
    page = "training"
    shown: Shown | None = None
    # What was last asked for, and why its job gave no run.
    asked: tuple[Lesson, Settings] | None = None
    halted: Message | None = None

    def on_finish(self, work: Workspace, job: Job[Shown]) -> None:
        self.shown = job.result or self.shown
        self.halted = None if job.result else job.problem or msg("The run was stopped.")

    def ask_for(self, lesson: Lesson, settings: Settings) -> None:
        self.release()
        self.asked, self.halted = None, None
        if not (self.shown and (self.shown.run.schedule.lesson, self.shown.settings) == (lesson, settings)):
            scores = len(lesson.all_examples) * len(lesson.vocabulary)
            seconds = seconds_to_train(lesson, settings.epochs)
            seconds += _CONTENT_SECONDS + scores * _SECONDS_FOR_A_SCORE
            self.job = jobs.SERVER.start(msg("Training the lesson"), partial(made, lesson, settings), seconds)
        self.asked = lesson, settings


def come_back(work: Workspace) -> None:
    """A step of a run is shown on other pages. This page shows the run, and so ends that preview."""
    if work.preview and work.preview.kind == "step":
        work.leave()


def settings_of(work: Workspace) -> Settings:
    lesson, preset = work.lesson, preset_of(work.lesson)
    usual = preset.epochs if preset else min(max(USUAL_STEPS // len(lesson.require_examples()), 1), 300)
    epochs = lesson.epochs or max(min(usual, epochs_that_fit(lesson)), 1)
    return Settings(epochs, bool(lesson.decay), bool(lesson.shuffle))


def current(work: Workspace) -> Runs:
    """With the run of the present lesson and settings made, or in the making."""
    # Neither the lesson's title nor the example in view changes a run.
    lesson = work.lesson.with_method("word2vec").without_extras()
    wanted = lesson.replace(position=0, what_if=None), settings_of(work)
    runs = resources.page_jobs(work, Runs)
    if runs.asked != wanted:
        runs.ask_for(*wanted)
    runs.collect(work)
    return runs


def _finished(work: Workspace) -> Shown:
    runs = current(work)
    if runs.job or runs.halted or not runs.shown:
        raise InputError(msg("The run is not finished yet. Let it train to the end first."))
    return runs.shown


def _with_extras(work: Workspace, lesson: Lesson) -> Lesson:
    """A lesson of the run, with the keys of the person's own that the run left aside."""
    return lesson.replace(**{key: getattr(work.lesson, key) for key in ("method", *EXTRA_KEYS)})


@bridge.action
def open_step(work: Workspace, step: int) -> None:
    lesson = _with_extras(work, _finished(work).run.lesson_at(step))
    # A step shows the rate that Decay has lowered, but a lesson that is made from it gets the full rate.
    full_rate = {"learning_rate": work.lesson.learning_rate}
    work.show(Preview("step", str(step), "walkthrough", kept_with=full_rate), work.now.advanced(lesson))


@bridge.action
def keep_trained(work: Workspace) -> None:
    work.record(work.now.advanced(_with_extras(work, _finished(work).run.trained)))


@bridge.action
def keep_run(work: Workspace) -> None:
    comparing.keep(work, _finished(work))


@bridge.action
def use_suggestion(work: Workspace) -> None:
    work.change(**review.suggested(work.lesson)._asdict())


@bridge.action
def open_clusters(work: Workspace) -> None:
    work.open_preset("pets-and-food")
