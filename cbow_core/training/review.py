"""All that the app says about a run. Each statement is about the weights that the run reached."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cbow_core.base.messages import Message, excerpt, msg
from cbow_core.base.numerals import format_number
from cbow_core.lesson import Lesson, editing
from cbow_core.training.run import Run, epochs_that_fit
from cbow_core.training.text_loss import TextLoss

# A run that comes less than this share of the way from blind guessing to the best loss gets a suggestion.
ENOUGH = 2 / 3
# A loss that rises by a smaller factor than this may be chance.
CLEAR_RISE = 1.1
_SMALLEST_GAIN = 1e-9
_STEPS_TO_SEE = 4_000
_ADAM_RATE = 0.01


class Suggestion(NamedTuple):
    dim: int
    learning_rate: float
    epochs: int


def loss_text(loss: float) -> str:
    return format_number(loss, 2)


@dataclass(frozen=True)
class Review:
    run: Run
    # On the whole text, at each frame.
    losses: list[float]
    blind: float
    best: float
    # Counted from 1.
    dead_units: list[int]

    @classmethod
    def of(cls, run: Run) -> "Review":
        lesson = run.schedule.lesson
        loss = TextLoss(lesson)
        is_dead = ~loss.hidden(run.frames[-1].weights).any(axis=0) & (lesson.activation == "relu")
        losses = [loss(frame.weights) for frame in run.frames]
        return cls(run, losses, loss.blind, loss.best, (np.flatnonzero(is_dead) + 1).tolist())

    @property
    def can_learn(self) -> bool:
        return self.blind - self.best >= _SMALLEST_GAIN

    @property
    def comparison(self) -> Message:
        """What a loss on this text is to be compared with."""
        if not self.can_learn:
            return msg("On this text, no weights do better than blind guessing.")
        return msg("The best possible for this text is {best}.", best=loss_text(self.best))

    @property
    def warning(self) -> Message | None:
        """Why the run as a whole went wrong."""
        start, end = self.losses[0], self.losses[-1]
        if self.run.diverged:
            return self.run.warning
        if not self.run.schedule.lesson.learning_rate:
            return msg("The learning rate is 0, so no weight changes.")
        if end > CLEAR_RISE * max(start, self.blind) and loss_text(end) != loss_text(start):
            return msg(
                "Training raised the loss from {start} to {end}. Try a lower learning rate.",
                start=loss_text(start),
                end=loss_text(end),
            )
        return None

    @property
    def remarks(self) -> list[Message]:
        """Why some weights do not move."""
        dead = msg(
            "At the end of the run, the ReLU gives 0 for every example in these hidden units: {units}. "
            "They are dead, so no gradient passes through them. Try raising their biases or weights.",
            units=excerpt(", ".join(map(str, self.dead_units))),
        )
        return list(filter(None, [unmoved(self.run.schedule.lesson), dead if self.dead_units else None]))

    @property
    def suggestion(self) -> Suggestion | None:
        """Other settings, if the run ended far from the best loss and has not tried them."""
        schedule = self.run.schedule
        if not self.can_learn or self.blind - self.losses[-1] >= ENOUGH * (self.blind - self.best):
            return None
        offer, lesson = suggested(schedule.lesson), schedule.lesson
        is_tried = offer[:2] == (lesson.dim, lesson.learning_rate) and schedule.epochs >= offer.epochs
        return None if is_tried else offer


def unmoved(lesson: Lesson) -> Message | None:
    """Why some words stay where they started, if any do."""
    is_cbow = lesson.architecture == "cbow"
    fed = {
        word for each in lesson.require_examples() for word in (each.context if is_cbow else [each.target])
    }
    # Under Adam, gradients from before the text was changed can still move a word.
    fed |= {word for word, mean in zip(lesson.vocabulary, lesson.m_w_in or (), strict=False) if any(mean)}
    if not (words := excerpt(" · ".join(word for word in lesson.vocabulary if word not in fed))):
        return None
    if is_cbow:
        return msg(
            "“{words}” will not move. A row of W_in changes only when its word is in a context.", words=words
        )
    return msg(
        "“{words}” will not move. In skip-gram, a row of W_in changes only when its word is the target.",
        words=words,
    )


def suggested(lesson: Lesson) -> Suggestion:
    """Settings that usually bring a text of this size near its best loss in a few seconds."""
    examples, size = lesson.require_examples(), len(lesson.vocabulary)
    dim = max(lesson.dim, min(size - 1, 10 if size <= 100 else 20))
    # Where each predicted word adds a gradient of its own, a step is that much longer.
    predicted = max(len(each.predicted(lesson.architecture)) for each in examples)
    batch = min(lesson.batch, len(examples))
    rate = 0.2 / (predicted if lesson.combine == "sum" else 1) * batch**0.5
    if lesson.optimizer == "adam":  # whose steps do not grow with the gradient
        rate = _ADAM_RATE * batch**0.5
    epochs = min(max(10 * round(_STEPS_TO_SEE * batch**0.5 / len(examples) / 10), 30), 300)
    most = epochs_that_fit(editing.change(lesson, dim=dim))
    return Suggestion(dim, float(f"{rate:.1g}"), min(epochs, most))
