"""The loss as a function of one weight, of two, and of the learning rate."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cbow_core.base import limits
from cbow_core.base.chance import uniforms
from cbow_core.base.messages import Message, msg
from cbow_core.base.numerals import Array
from cbow_core.calc.cells import Ref
from cbow_core.lesson import KEYS, Lesson
from cbow_core.models.word2vec.step import Model, step
from cbow_core.models.word2vec.trace import Trace

CURVE_POINTS, MAP_POINTS, RATE_POINTS = 101, 37, 61
DESCENT_STEPS = 100
MOST_EXAMPLES = 12
# Each point of a curve or a map works the whole batch again.
MOST_IN_A_BATCH = 32


def _weights_with(trace: Trace, cells: Sequence[Ref], values: Sequence[float]) -> dict[str, Array]:
    weights = {cell.name: trace.arrays[cell.name].copy() for cell in cells}
    for (name, at), value in zip(cells, values, strict=True):
        weights[name][at] = value
    return weights


def loss_with(trace: Trace, cells: Sequence[Ref], values: Sequence[float]) -> float:
    """The step's loss with a few weights set to other values."""
    return float(trace.compute(trace.plan.loss, **_weights_with(trace, cells, values))[0])


def studied(trace: Trace) -> Trace:
    """The step whose loss the views draw: this one, or its example alone if its batch is too large."""
    return trace if len(trace.others) < MOST_IN_A_BATCH else step(trace.lesson.replace(batch=1))


def exact_trace(trace: Trace) -> Trace:
    """The step whose gradients are true slopes. It differs only where W_in takes the "whole" gradient."""
    lesson = trace.lesson
    return trace if lesson.context_gradient == "exact" else step(lesson.replace(context_gradient="exact"))


def caveats(trace: Trace) -> list[Message]:
    """What a person must know to read the slopes of this step rightly."""
    shown, count, notes = studied(trace), len(trace.others) + 1, []
    if shown is not trace:
        notes.append(
            msg(
                "A batch of {count:,} is too large to draw, so this is the example in view alone, as if it "
                "had an update of its own. Batches of up to {most} are drawn whole.",
                count=count,
                most=MOST_IN_A_BATCH,
            )
        )
    elif trace.others:
        notes.append(
            msg(
                "The loss and the gradients here are the means over the batch's {count} examples.",
                count=count,
            )
        )
    if "share" in exact_trace(shown) and "share" not in shown and (shown.others or shown.inputs["C"] > 1):
        notes.append(
            msg(
                "With the “whole” convention, each example gives W_in C times its true gradient, on purpose. "
                "The slopes and the check here use the true gradient."
            )
            if shown.others
            else msg(
                "With the “whole” convention, W_in gets C = {times} times the true gradient, on purpose. "
                "The slopes and the check here use the true gradient.",
                times=shown.inputs["C"],
            )
        )
    if shown.lesson.optimizer == "adam":
        notes.append(
            msg(
                "This lesson uses Adam, whose update comes from running means of the gradients. So it may "
                "not go straight downhill."
            )
        )
    return notes + [note for stage in shown.plan.stages if stage.caveats for note in stage.caveats(shown)]


def _span(value: float, landing: float, least_reach: float) -> tuple[float, float]:
    """Around a whole number, so that the axis holds still while the weight is nudged."""
    reach = max(least_reach, np.ceil(1.3 * abs(landing - value)) + 0.5)
    return round(value) - reach, round(value) + reach


def _loss(trace: Trace) -> float:
    return float(trace.arrays[trace.plan.loss])


def _gradient(trace: Trace, cell: Ref) -> float:
    return float(trace.shown[trace.plan.gradient(cell.name)][cell.at])


class Slope(NamedTuple):
    curve: Array  # (weight, loss) points
    tangent: Array  # its two ends
    here: tuple[float, float]
    # Where the update takes this weight, with the loss if it alone moved.
    landing: tuple[float, float]
    gradient: float


def slope(trace: Trace, cell: Ref) -> Slope:
    name, at = cell
    value, landing = float(trace.arrays[name][at]), float(trace.arrays[f"{name}_new"][at])
    gradient, loss = _gradient(exact_trace(trace), cell), _loss(trace)
    low, high = _span(value, landing, 5)
    weights = np.union1d(np.linspace(low, high, CURVE_POINTS), [value])
    curve = np.array([(weight, loss_with(trace, [cell], [weight])) for weight in weights])
    ends = np.array([-1, 1]) * (high - low) / 2.2
    tangent = np.column_stack([value + ends, loss + gradient * ends])
    return Slope(curve, tangent, (value, loss), (landing, loss_with(trace, [cell], [landing])), gradient)


class Nudge(NamedTuple):
    cell: Ref
    moved: float
    gradient: float
    predicted: float
    happened: float


def last_nudge(before: Lesson, after: Trace) -> Nudge | None:
    """What the gradient predicted and what happened, if two lessons differ in exactly one weight."""
    lesson, names = after.lesson, after.plan.weights
    # `after` may be the example alone, cut from a large batch.
    before = before if after.plan.has_batch else before.replace(batch=1)
    if any(getattr(before, key) != getattr(lesson, key) for key in KEYS if key not in names):
        return None
    earlier = exact_trace(step(before))
    cells = [
        Ref(name, tuple(at))
        for name in names
        for at in np.argwhere(earlier.arrays[name] != after.arrays[name]).tolist()
    ]
    if len(cells) != 1:
        return None
    name, at = cells[0]
    moved = float(after.arrays[name][at] - earlier.arrays[name][at])
    gradient = _gradient(earlier, cells[0])
    return Nudge(cells[0], moved, gradient, gradient * moved, _loss(after) - _loss(earlier))


class Landscape(NamedTuple):
    xs: Array
    ys: Array
    losses: Array  # a row for each y
    gradient: Array
    # The updates at the lesson's rate, with only these two weights moving.
    descent: Array
    descent_losses: Array


def landscape(trace: Trace, first: Ref, second: Ref) -> Landscape:
    cells = first, second
    path = [[float(trace.arrays[name][at]) for name, at in cells]]
    # What the optimizer hands from one update to the next.
    handed_on = {old: new for old, new in trace.plan.updates.items() if old not in trace.plan.weights}
    wanted = [*(f"{name}_new" for name, _ in cells), *handed_on.values()]
    state: dict[str, Array] = {}
    while len(path) <= DESCENT_STEPS and max(map(abs, path[-1])) <= limits.WEIGHT:
        weights = _weights_with(trace, cells, path[-1])
        results = dict(zip(wanted, trace.compute(*wanted, **weights, **state), strict=True))
        path.append([float(results[f"{name}_new"][at]) for name, at in cells])
        state = {old: results[new] for old, new in handed_on.items()}
    spans = [_span(value, landing, 2.5) for value, landing in zip(path[0], path[1], strict=True)]
    reach = max(high - low for low, high in spans) / 2
    xs, ys = (np.linspace(-reach, reach, MAP_POINTS) + (low + high) / 2 for low, high in spans)
    losses = np.array([[loss_with(trace, cells, (x, y)) for x in xs] for y in ys])
    exact = exact_trace(trace)
    gradient = np.array([_gradient(exact, cell) for cell in cells])
    return Landscape(
        xs, ys, losses, gradient, np.array(path), np.array([loss_with(trace, cells, at) for at in path])
    )


class RateCurves(NamedTuple):
    rates: Array
    this_example: Array
    # The mean over some of the text's examples, where it has more than one.
    text: Array | None
    examples: int
    # Whether earlier gradients take part in the update.
    has_momentum: bool


def rate_curves(trace: Trace) -> RateCurves:
    """The loss after one update of the example or batch in view, at rates from too small to too large."""
    lesson, names = trace.lesson, trace.plan.weights
    rate = lesson.learning_rate or 0.1
    rates = np.union1d(np.geomspace(min(1e-3, rate / 10), max(300, rate * 10), RATE_POINTS), [rate])
    model, everything = Model(lesson), lesson.all_examples
    # Drawn at random: every n-th example of sentences of one length would be the same word of each.
    sample = (
        np.argsort(uniforms(len(everything), "rate curve"))[:MOST_EXAMPLES] if len(everything) > 1 else ()
    )
    others = [model.givens(everything[position], lesson.draw) for position in sample]
    gradients = tuple(map(trace.plan.gradient, names))
    update = trace.plan.program(*(f"{name}_new" for name in names), known=gradients)
    loss = trace.plan.program("loss")
    own, mean = [], []
    for each in rates:
        moved = dict(zip(names, update(**trace.arrays | {"rate": each}), strict=True))
        own.append(trace.compute(trace.plan.loss, **moved)[0])
        mean.append(sum(loss(**moved, **givens)[0] for givens in others) / max(len(others), 1))
    text = np.array(mean) if others else None
    return RateCurves(rates, np.array(own), text, len(others), lesson.state_parts != lesson.parameters)
