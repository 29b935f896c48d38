"""Training on a corpus: epochs, threads, progress and stopping. The steps themselves are in kernels.py."""

import importlib
import math
import threading
import time
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import NamedTuple

import numpy as np

from cbow_core.base.messages import InputError, Message, msg
from cbow_core.corpus import limits
from cbow_core.corpus.reading import Corpus
from cbow_core.corpus.settings import Settings
from cbow_core.corpus.tables import padded_matrix, recipe_for, room_for_steps
from cbow_core.corpus.trained import Snapshot, Trained
from cbow_core.vectors.space import WordSpace

NO_NUMBA = msg(
    "Training on a long text needs the numba package, which is not installed here. With Python 3.12 or 3.13, "
    "installing CBOW Lab brings it on every common machine. Vector files can still be opened."
)
# The rate falls in a straight line to this share of where it began, as in word2vec.c.
LAST_RATE = 1e-4
# A stretch of text is at most so many multiplications, about 10 ms, so that a stop is heard at once.
_STRETCH_WORK, _STRETCH_WORDS = 30_000_000, (8, 20_000)
_LARGEST_WEIGHT = 1e6
SNAPSHOTS, SNAPSHOT_WORDS = 5, 10_000


class Progress(NamedTuple):
    share: float
    epoch: int
    epochs: int
    words_per_second: float
    seconds_left: float
    loss: float  # the mean of this epoch's steps so far

    @property
    def description(self) -> Message:
        minutes, seconds = divmod(math.ceil(self.seconds_left), 60)
        clock = f"{minutes}:{seconds:02}"
        return msg(
            "Epoch {epoch} of {epochs} · {speed:,.0f} words a second · {left} left · loss {loss:.3f}",
            epoch=self.epoch,
            epochs=self.epochs,
            speed=float(format(self.words_per_second, ".3g")),
            left=clock,
            loss=self.loss,
        )


def load_kernels() -> ModuleType:
    """numba takes a second to import, so nothing does before a training starts."""
    try:
        return importlib.import_module("cbow_core.corpus.kernels")
    except ImportError as error:
        raise InputError(NO_NUMBA) from error


def _checked_vocabulary(corpus: Corpus, settings: Settings, most_weights: int) -> int:
    size = corpus.vocabulary_size(settings.min_count)
    if len(corpus.words) < 2:
        problem = msg("The text has only one distinct word, so there is nothing to learn. Use a longer text.")
    elif size < 2:
        problem = msg(
            "Fewer than two words reach the minimum count of {count:,}. "
            "Lower the minimum count to {most:,} or less, or use a longer text.",
            count=settings.min_count,
            most=int(corpus.counts[1]),
        )
    elif settings.objective == "softmax" and size > limits.SOFTMAX_VOCABULARY:
        problem = msg(
            "The full softmax scores every word at every step, so it is limited to {limit:,} words, and this "
            "vocabulary has {size:,}. Raise the minimum count to {count:,}, or choose another objective.",
            limit=limits.SOFTMAX_VOCABULARY,
            size=size,
            count=int(corpus.counts[limits.SOFTMAX_VOCABULARY]) + 1,
        )
    elif size * settings.dim > most_weights:
        problem = msg(
            "{size:,} words of dimension {dim} are more than the limit of {limit:,} numbers. "
            "Raise the minimum count, or lower the dimension.",
            size=size,
            dim=settings.dim,
            limit=most_weights,
        )
    else:
        return size
    raise InputError(problem)


class _Trainer:
    """One thread's part: buffers of its own, and the weights that all threads share without a lock."""

    def __init__(self, training: "Training") -> None:
        self.training, recipe = training, training.recipe
        self.kept = np.zeros(training.stretch + 2 * recipe.window + 1, np.int32)
        self.steps = room_for_steps(recipe, training.stretch)
        self.h = padded_matrix(2, training.settings.dim)
        self.scores = np.zeros(len(training.w_out) + recipe.negative, np.float32)

    def train(self, key: int, start: int, stop: int, rates: tuple[float, float]) -> tuple[int, float]:
        """Train on ids[start:stop]; give the number of steps and the sum of their losses."""
        run, recipe, kernels = self.training, self.training.recipe, self.training.kernels
        take = kernels.softmax_steps if run.settings.objective == "softmax" else kernels.sigmoid_steps
        words = kernels.subsample(recipe.ids, recipe.keep, key, start, stop, recipe.window, self.kept)
        count = kernels.draw_steps(recipe, key + 1 + start, self.kept, words, self.steps)
        each_rate = np.linspace(*rates, count, endpoint=False, dtype=np.float32)
        return count, take(run.w_in, run.w_out, self.steps, each_rate, self.h, self.scores)


class Training:
    """Making one checks the settings and readies the kernels; `run` then trains."""

    def __init__(self, corpus: Corpus, settings: Settings, most_weights: int = limits.WEIGHTS) -> None:
        self.corpus = corpus
        self.settings = settings = settings.suited(corpus.tokens)
        self.size = _checked_vocabulary(corpus, settings, most_weights)
        self.kernels = load_kernels()
        self.recipe = recipe_for(corpus, settings)
        self._chance = np.random.default_rng(settings.seed)
        self.w_in = padded_matrix(self.size, settings.dim)
        self.w_out = padded_matrix(int(self.recipe.answers.rows.max()) + 1, settings.dim)
        for rows in np.array_split(self.w_in[:, : settings.dim], self.size // 4096 + 1):
            rows[:] = (self._chance.random(rows.shape, np.float32) - 0.5) / settings.dim
        self.stretch = self._stretch_length()
        self._trainers = [_Trainer(self) for _ in range(settings.threads)]
        self._trainers[0].train(0, 0, 0, (0, 0))  # compiles, so that the clock does not count it
        self._lock = threading.Lock()
        self._done = 0  # places of the text, over all epochs
        self._steps: list[int] = []  # for each epoch
        self._losses: list[float] = []
        self._started = 0.0

    def _stretch_length(self) -> int:
        recipe = self.recipe
        scores = len(recipe.answers.rows) / self.size + recipe.negative
        if self.settings.objective == "softmax":
            scores = self.size
        rows = (recipe.window + 1) * (1 + scores) if recipe.skipgram else recipe.window + 1 + scores
        return int(np.clip(_STRETCH_WORK / (rows * self.w_in.shape[1]), *_STRETCH_WORDS))

    def run(
        self,
        report: Callable[[Progress], object] = lambda progress: None,
        stop: threading.Event | None = None,
        snapshots: bool = False,
    ) -> Trained:
        """Train to the end, or until `stop` is set; either way, give what was learnt."""
        settings, stop = self.settings, stop or threading.Event()
        # Most of the change comes early, so the snapshots are spaced by ratio.
        noted = set(np.geomspace(1, settings.epochs, SNAPSHOTS).round()[:-1]) - {settings.epochs}
        history = [self._snapshot(0)] if snapshots else []
        self._started = time.perf_counter()
        for epoch in range(1, settings.epochs + 1):
            self._epoch(report, stop)
            if stop.is_set() or not math.isfinite(self._losses[-1]):
                break
            if snapshots and epoch in noted:
                history.append(self._snapshot(epoch))
        seconds = time.perf_counter() - self._started
        self._check_outcome(stop.is_set())
        return Trained(
            self.corpus,
            settings,
            WordSpace(
                self.corpus.words[: self.size].tolist(), self.w_in[:, : settings.dim], settings.min_count
            ),
            self.w_out[:, : settings.dim],
            self.recipe.answers,
            {
                epoch: loss / steps
                for epoch, (loss, steps) in enumerate(zip(self._losses, self._steps, strict=True), 1)
                if steps
            },
            self._done / len(self.corpus.ids),
            seconds,
            tuple(history),
        )

    def _epoch(self, report: Callable[[Progress], object], stop: threading.Event) -> None:
        key, before, length = int(self._chance.integers(2**62)), self._done, len(self.corpus.ids)
        self._steps.append(0)
        self._losses.append(0.0)

        def work(trainer: _Trainer, starts: Iterator[int]) -> None:
            for start in starts:
                if stop.is_set() or not math.isfinite(self._losses[-1]):
                    return
                end = min(start + self.stretch, length)
                steps, loss = trainer.train(
                    key, start, end, (self._rate(before + start), self._rate(before + end))
                )
                with self._lock:
                    self._done += end - start
                    self._steps[-1] += steps
                    self._losses[-1] += loss
                    report(self._progress())

        starts = iter(range(0, length, self.stretch))
        own, *rest = self._trainers
        others = [threading.Thread(target=work, args=(trainer, starts), daemon=True) for trainer in rest]
        for thread in others:
            thread.start()
        work(own, starts)
        for thread in others:
            thread.join()

    def _share(self, places: int) -> float:
        return places / (len(self.corpus.ids) * self.settings.epochs)

    def _rate(self, places: int) -> float:
        left = max(1 - self._share(places), LAST_RATE) if self.settings.decay else 1
        return self.settings.learning_rate * left

    def _progress(self) -> Progress:
        share, epochs = self._share(self._done), self.settings.epochs
        seconds = max(time.perf_counter() - self._started, 1e-9)
        speed = share * epochs * self.corpus.tokens / seconds
        loss = self._losses[-1] / max(self._steps[-1], 1)
        return Progress(share, len(self._steps), epochs, speed, seconds * (1 - share) / share, loss)

    def _snapshot(self, epoch: int) -> Snapshot:
        return Snapshot(epoch, self.w_in[:SNAPSHOT_WORDS, : self.settings.dim].copy())

    def _check_outcome(self, stopped: bool) -> None:
        extremes = [self.w_in.min(), self.w_in.max(), self.w_out.min(), self.w_out.max()]
        if not (math.isfinite(self._losses[-1]) and np.all(np.abs(extremes) < _LARGEST_WEIGHT)):
            raise InputError(
                msg(
                    "Training blew up in epoch {epoch}: the rate of {rate:g} is too high for this text. "
                    "Lower it.",
                    epoch=len(self._losses),
                    rate=self.settings.learning_rate,
                )
            )
        if not any(self._steps) and not stopped:
            raise InputError(
                msg(
                    "No word had another beside it in its sentence, so there was nothing to learn. "
                    "Use longer sentences, lower the minimum count, or set subsampling to 0."
                )
            )
