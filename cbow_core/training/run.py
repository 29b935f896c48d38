"""Training on a lesson: the Walkthrough's own stages, one update after another."""

import math
from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple, cast

import numpy as np

from cbow_core.base import limits, notebook
from cbow_core.base.chance import uniforms
from cbow_core.base.messages import InputError, Message, msg
from cbow_core.base.numerals import Array
from cbow_core.lesson import Example, Lesson
from cbow_core.lesson.lesson import MOST_EPOCHS
from cbow_core.lesson.parameters import PARAMETERS
from cbow_core.models.word2vec.narrowing import Narrowed, summed
from cbow_core.models.word2vec.step import Model
from cbow_core.models.word2vec.step import step as work_step
from cbow_core.vectors.vectors import Vectors

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go

DEFAULT_EPOCHS = 100
# Work is steps × (weights and scores in a step + STEP_OVERHEAD); the limit is about half a minute.
MOST_WORK = 3_000_000_000
WORK_A_SECOND = 100_000_000
STEP_OVERHEAD = 3_000
# Adam works on every weight in each update. This is the work for one of them.
ADAM_WORK = 1.5
# A run keeps its weights only at frames, and fewer frames of a large lesson.
MOST_FRAMES = 240
FRAME_CELLS = 1_000_000
# The player scores every word for every example at each frame, so a long text has fewer frames too.
FRAME_SCORES, FEWEST_FRAMES = 30_000_000, 16

# Every input that a step updates: the weights, and anything else that one step hands to the next.
Weights = dict[str, Array]


class Frame(NamedTuple):
    """The weights after so many steps."""

    step: int
    weights: Weights


class Schedule:
    """Which examples, rate and draw each step of a run takes. A step is one update, and they count from 0."""

    def __init__(self, lesson: Lesson, epochs: int, decay: bool, shuffle: bool) -> None:
        self.lesson, self.epochs, self.decay, self.shuffle = lesson, epochs, decay, shuffle
        self.model = Model(lesson)
        self.examples = lesson.require_examples()
        self._batches = [lesson.batch_around(first) for first in range(0, len(self.examples), lesson.batch)]
        self.per_epoch = len(self._batches)
        self.planned = epochs * self.per_epoch
        self.updated = tuple(self.model.plan.updates)
        self._draws = any(stage.draws for stage in self.model.plan.stages)
        self._order = lru_cache(maxsize=1)(self._shuffled)
        self._prepared = lru_cache(maxsize=2_000)(self._prepare)

    def __reduce__(self) -> tuple[type["Schedule"], tuple[Lesson, int, bool, bool]]:
        return Schedule, (self.lesson, self.epochs, self.decay, self.shuffle)

    def _shuffled(self, epoch: int) -> list[int]:
        return list(np.argsort(uniforms(self.per_epoch, self.lesson.seed, "shuffle", epoch)).tolist())

    def batch(self, step: int) -> range:
        """The positions of a step's examples. A shuffle keeps a batch whole, so that it opens as a lesson."""
        epoch, place = divmod(step, self.per_epoch)
        return self._batches[self._order(epoch)[place] if self.shuffle else place]

    def example(self, step: int) -> Example:
        return self.examples[self.batch(step).start]

    def rate(self, step: int) -> float:
        """After the last step it is the lesson's own again, as a further run would begin."""
        is_lowered = self.decay and step < self.planned
        return self.lesson.learning_rate * (1 - step / self.planned if is_lowered else 1)

    def _prepare(self, position: int) -> Narrowed:
        return self.model.narrowed(self.examples[position], self.lesson.draw)

    def _narrowed(self, position: int, step: int) -> Narrowed:
        if self._draws:
            return self.model.redrawn(
                self._prepared(position), self.examples[position], self.lesson.draw + step
            )
        return self._prepared(position)

    def steps(self, weights: Weights, start: int, stop: int) -> Iterator[float]:
        """Update `weights` step by step, giving the total loss of each step's examples."""
        plan = self.model.plan
        # Plain descent on one example changes only the rows and columns that the example touches.
        is_local = not plan.has_batch and self.updated == plan.weights
        update = self._update_parts if is_local else self._update_all
        return update(weights, range(start, stop))

    def _update_parts(self, weights: Weights, steps: range) -> Iterator[float]:
        plan = self.model.plan
        # Where only a part is touched, its new values are put back. A whole parameter moves in place.
        narrowed = self._prepared(0).parts
        wanted = (f"{name}_new" if name in narrowed else f"{name}_step" for name in plan.weights)
        program, places = plan.program("loss", *wanted, known=plan.counts), list(enumerate(plan.weights, 1))
        for step in steps:
            example = self._narrowed(self.batch(step).start, step)
            results = program(**example.arguments(plan, weights), rate=self.rate(step))
            for place, name in places:
                if name in narrowed:
                    weights[name][example.parts[name].where] = results[place]
                else:
                    weights[name] -= results[place]
            yield float(results[0])
            del results  # so that the next step can use the same memory

    def _update_all(self, weights: Weights, steps: range) -> Iterator[float]:
        plan = self.model.plan
        gradients = [f"grad_{name}" for name in plan.weights]
        known = tuple(f"sum_{gradient}" if plan.has_batch else gradient for gradient in gradients)
        program = plan.program(*plan.updates.values(), known=known)
        for step in steps:
            examples = (self._narrowed(position, step) for position in self.batch(step))
            loss, *sums = summed(plan, examples, weights, "loss", *gradients)
            givens = dict(zip(known, sums, strict=True), B=len(self.batch(step)), rate=self.rate(step))
            weights.update(zip(self.updated, program(**givens, **weights), strict=True))
            yield float(loss)


def _within_limit(weights: Weights) -> bool:
    return all(np.abs(weights[name]).max() <= limits.WEIGHT for name in weights.keys() & PARAMETERS)


def _copy(weights: Weights) -> Weights:
    return {name: matrix.copy() for name, matrix in weights.items()}


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """A finished training. Its public parts are in docs/scripting.md."""

    schedule: Schedule
    frames: tuple[Frame, ...]
    loss_per_epoch: list[float]

    def __repr__(self) -> str:
        return f"<Run of {self.steps} steps{', diverged' * self.diverged}>"

    def _repr_html_(self) -> str:
        return notebook.as_html(self)

    @property
    def steps(self) -> int:
        return self.frames[-1].step

    @property
    def diverged(self) -> bool:
        return self.steps < self.schedule.planned

    @property
    def w_in(self) -> "pd.DataFrame":
        return cast("pd.DataFrame", work_step(self.trained)["w_in"])

    @property
    def w_out(self) -> "pd.DataFrame":
        return cast("pd.DataFrame", work_step(self.trained)["w_out"])

    @cached_property
    def vectors(self) -> Vectors:
        """The rows of W_in at the end."""
        return Vectors(self.schedule.lesson.vocabulary, self.frames[-1].weights["w_in"])

    @cached_property
    def trained(self) -> Lesson:
        """The lesson with the weights that the run ended on."""
        return self.lesson_at(self.steps).replace(learning_rate=self.schedule.lesson.learning_rate)

    def lesson_at(self, step: int) -> Lesson:
        """The lesson after so many steps: the weights, and the example, rate and draw of the next."""
        if not 0 <= step <= self.steps:
            raise InputError(msg("This run has steps 0 to {last:,}. Choose one of those.", last=self.steps))
        frame = self.frames[bisect_right(self.frames, step, key=lambda frame: frame.step) - 1]
        weights = _copy(frame.weights)
        for _ in self.schedule.steps(weights, frame.step, step):
            pass
        lesson = self.schedule.lesson
        next_step = {"position": self.schedule.batch(step).start, "learning_rate": self.schedule.rate(step)}
        return lesson.replace(**weights, **next_step, draw=lesson.draw + step, what_if=None)

    def plot(self, kind: Literal["words", "3d", "loss"] = "words") -> "go.Figure":
        return cast("go.Figure", notebook.as_figure(self, kind))

    @property
    def warning(self) -> Message | None:
        if self.diverged:
            return msg(
                "The run diverged. It stopped after step {step:,}, because the next update would take a "
                "weight past ±{limit:,}. Try a lower learning rate.",
                step=self.steps,
                limit=limits.WEIGHT,
            )
        return None


def _work_of_an_epoch(lesson: Lesson) -> float:
    examples = lesson.require_examples()
    predicted = max(len(example.predicted(lesson.architecture)) for example in examples)
    scores = Model(lesson).objective.scores_needed(predicted, len(lesson.vocabulary))
    work = ((len(lesson.vocabulary) + scores) / 2 * lesson.dim + STEP_OVERHEAD) * len(examples)
    if lesson.optimizer == "adam":
        update = ADAM_WORK * 2 * len(lesson.vocabulary) * lesson.dim + 2 * STEP_OVERHEAD
        work += update * math.ceil(len(examples) / lesson.batch)
    return work


def epochs_that_fit(lesson: Lesson) -> int:
    return min(int(MOST_WORK // _work_of_an_epoch(lesson)), MOST_EPOCHS)


def seconds_to_train(lesson: Lesson, epochs: int) -> float:
    """Roughly. A run that cannot be made is refused."""
    _check_epochs(lesson, epochs)
    return epochs * _work_of_an_epoch(lesson) / WORK_A_SECOND


def _check_epochs(lesson: Lesson, epochs: int) -> None:
    if epochs < 1:
        raise InputError(msg("A run needs at least 1 epoch."))
    if epochs > (fit := epochs_that_fit(lesson)):
        raise InputError(
            msg(
                "That is past the limit of work for one run. With this text and dimension, the most "
                "epochs that fit is {fit:,}. Ask for fewer, or use the Real text page.",
                fit=fit,
            )
        )


def train(
    lesson: Lesson,
    epochs: int | None = None,
    *,
    decay: bool | None = None,
    shuffle: bool | None = None,
    progress: Callable[[float], None] | None = None,
) -> Run:
    """Update once for each example, or each batch, from the first, `epochs` times over.

    `decay` lowers the rate in a straight line to zero, `shuffle` gives each epoch a seeded order of its
    own, and `progress` is called now and then with the share done. What is not given is the lesson's.
    """
    if lesson.method != "word2vec":
        raise InputError(
            msg(
                "Only word2vec is trained, and this lesson's method is “{method}”. To train word2vec on its "
                "text, set its method to “word2vec”.",
                method=lesson.method,
            )
        )
    epochs = (lesson.epochs or DEFAULT_EPOCHS) if epochs is None else epochs
    decay = bool(lesson.decay) if decay is None else decay
    shuffle = bool(lesson.shuffle) if shuffle is None else shuffle
    _check_epochs(lesson, epochs)
    schedule = Schedule(lesson, epochs, decay, shuffle)
    with np.errstate(all="ignore"):  # a diverging run may overflow before its next frame
        return _run(schedule, schedule.planned, progress)


def _run(schedule: Schedule, stop: int, progress: Callable[[float], None] | None) -> Run:
    lesson, per_epoch = schedule.lesson, schedule.per_epoch
    size = len(lesson.vocabulary)
    most_frames = min(
        MOST_FRAMES,
        FRAME_CELLS // (size * max(lesson.dim, 16)),
        max(FRAME_SCORES // (size * len(schedule.examples)), FEWEST_FRAMES),
    )
    kept = set(np.linspace(0, stop, most_frames + 1).round().astype(int).tolist())
    weights = lesson.state
    frames = [Frame(0, _copy(weights))]
    totals = [0.0] * schedule.epochs
    for step, loss in enumerate(schedule.steps(weights, 0, stop)):
        totals[step // per_epoch] += loss
        if step + 1 in kept:
            if not _within_limit(weights):
                # Go through it again up to there, which also spreads the frames over what there is to see.
                return _run(schedule, _last_good_step(schedule, frames[-1]), progress)
            frames.append(Frame(step + 1, _copy(weights)))
            if progress:
                progress((step + 1) / stop)
    whole, unfinished = divmod(stop, per_epoch)
    sizes = [len(schedule.examples)] * whole
    if unfinished:
        sizes.append(sum(len(schedule.batch(step)) for step in range(stop - unfinished, stop)))
    return Run(schedule, tuple(frames), [total / size for total, size in zip(totals, sizes, strict=False)])


def _last_good_step(schedule: Schedule, frame: Frame) -> int:
    weights = _copy(frame.weights)
    steps = enumerate(schedule.steps(weights, frame.step, schedule.planned), frame.step)
    return next(step for step, _ in steps if not _within_limit(weights))
