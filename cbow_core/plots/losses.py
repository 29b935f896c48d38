"""The loss over the epochs."""

from collections.abc import Mapping, Sequence

import numpy as np

from cbow_core.base.messages import Message, msg
from cbow_core.base.numerals import Array
from cbow_core.plots.chart import Axis, Chart, Mark
from cbow_core.plots.marks import labelled_level, line
from cbow_core.training.review import Review, loss_text

DOTTED_POINTS = 30
_KEPT_COLOURS = ("negative", "down", "target")


def loss_points(review: Review) -> Array:
    """(epoch, loss on the whole text) at each frame."""
    run = review.run
    return np.column_stack([[frame.step / run.schedule.per_epoch for frame in run.frames], review.losses])


def run_loss(review: Review, kept: Sequence[tuple[Message, Array]] = ()) -> Chart:
    """The whole curve is faint. The player draws the part "so-far" over it, up to the point "now"."""
    points = loss_points(review)
    now = line(points[-1:], dots=True)
    now["marker"]["size"] = 10
    marks = [
        *(line(curve, colour, name) for (name, curve), colour in zip(kept, _KEPT_COLOURS, strict=False)),
        line(points) | {"uid": "whole", "opacity": 0.25},
        line(points, name=msg("this run") if kept else "") | {"uid": "so-far"},
        now | {"uid": "now"},
    ]
    return _with_levels(review, marks, np.concatenate([points, *(curve for _, curve in kept)]))


def epoch_loss(review: Review) -> Chart:
    """The mean of the losses that each epoch met, each before its update."""
    run = review.run
    epochs = np.minimum(np.arange(len(run.loss_per_epoch)) + 1, run.steps / run.schedule.per_epoch)
    points = np.column_stack([epochs, run.loss_per_epoch])
    curve = line(points, name=msg("mean of each epoch"), dots=len(points) <= DOTTED_POINTS)
    return _with_levels(review, [curve], points)


def _with_levels(review: Review, marks: list[Mark], points: Array) -> Chart:
    last_epoch, highest = np.vstack([points, [1, review.blind]]).max(axis=0).tolist()
    epochs, exploded = (0, last_epoch), highest > 20 * review.blind > 0
    blind = msg("blind guessing: {loss}", loss=loss_text(review.blind))
    best = msg("best possible: {loss}", loss=loss_text(review.best))
    # A falling curve leaves the top right and the bottom left free.
    levels = [
        labelled_level(review.blind, epochs, 0.75 * last_epoch, blind, "muted"),
        labelled_level(review.best, epochs, 0.2 * last_epoch, best, "up"),
    ]
    if exploded:
        span = max(points[:, 1].min(), review.blind / 100) / 2, 2 * highest
    else:
        span = -0.03 * highest, 1.14 * highest or 1
    axes = Axis(msg("epoch"), (-0.02 * last_epoch, 1.02 * last_epoch)), Axis(msg("loss"), span, log=exploded)
    return Chart(msg("Loss"), axes, [*marks, *levels])


def corpus_loss(losses: Mapping[int, float]) -> Chart:
    curve = line(list(losses.items()), dots=len(losses) <= DOTTED_POINTS)
    axes = Axis(msg("epoch"), (0, 1.02 * max(losses))), Axis(msg("mean loss of a step"))
    return Chart(msg("Loss"), axes, [curve])
