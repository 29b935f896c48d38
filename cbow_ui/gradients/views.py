"""The figures of the Gradients page, one function for each of its views."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from cbow_core.base.messages import Message, msg
from cbow_core.base.numerals import decimals_to_show, format_number
from cbow_core.calc.cells import Ref
from cbow_core.gradients import numerical, slopes
from cbow_core.gradients.geometry import geometry
from cbow_core.models.word2vec.chain_rule import Factor, chain_rule, over_batch, why_zero
from cbow_core.models.word2vec.trace import Trace
from cbow_core.plots import gradients as plots
from cbow_ui.shell.figures import Figure, chart, note, table
from cbow_ui.shell.state import Workspace

HEIGHT = 380


@dataclass
class Selection:
    """What a visitor is looking at on the Gradients page."""

    view: str = "slope"
    # The weights picked, the latest first.
    picked: list[Ref] = field(default_factory=list)
    epsilon_power: int = 5
    experiment: str | None = None

    def cells(self, trace: Trace) -> list[Ref]:
        """The last two picks that this lesson has, made up with a featured weight of each matrix."""
        matrices = [name for name in reversed(trace.plan.weights) if trace.arrays[name].ndim == 2]
        featured = [Ref(name, trace.featured_cell(f"grad_{name}")) for name in matrices]
        named = (cell for cell in self.picked if cell.name in trace.plan.weights)
        present = [cell for cell in named if all(np.less(cell.at, trace.arrays[cell.name].shape))]
        return list(dict.fromkeys(present + featured))[:2]


class Shown(NamedTuple):
    charts: list[Figure]
    beside: list[Figure]
    below: tuple[Figure, ...] = ()
    # What web/gradients/tracking.js needs to move the first chart's point with its weight.
    tracking: dict[str, Any] | None = None


def slope_view(work: Workspace, trace: Trace, selection: Selection) -> Shown:
    cell, exact = selection.cells(trace)[0], slopes.exact_trace(trace)
    slope, weight = slopes.slope(trace, cell), trace.label(cell)
    # Enough decimals that the product of small factors can be followed.
    decimals = decimals_to_show(slope.gradient / 10, work.decimals)
    gradient = format_number(slope.gradient, decimals)
    picture = chart(work, plots.slope_chart(trace, cell, slope, work.decimals), HEIGHT)
    readings = (
        msg(
            "The slope is negative: raising this weight a little lowers the loss. "
            "So gradient descent raises it."
        ),
        msg(
            "The slope is positive: raising this weight a little raises the loss. "
            "So gradient descent lowers it."
        ),
    )
    if trace.lesson.optimizer == "adam":  # which may move the weight either way
        readings = (
            msg("The slope is negative: raising this weight a little lowers the loss."),
            msg("The slope is positive: raising this weight a little raises the loss."),
        )
    reading = why_zero(exact, cell) or readings[slope.gradient > 0]
    beside = [note(f"∂L/∂{weight} = {gradient}", "heading"), note(reading), _nudge(work, trace)]
    tracking = {
        "cell": cell._asdict(),
        "symbol": f"∂L/∂{weight}",
        "loss": trace.plan.loss,
        "gradient": trace.plan.gradient(cell.name),
        "updated": f"{cell.name}_new" if exact is trace else None,
        "readings": readings,
    }
    return Shown([picture], beside, (_chain_table(exact, cell, decimals),), tracking)


def _chain_table(exact: Trace, cell: Ref, decimals: int) -> Figure:
    def row(factor: Factor) -> list[Message | str]:
        return [factor.symbol, factor.meaning, f"{factor.working} = {format_number(factor.value, decimals)}"]

    factors, mean = chain_rule(exact, cell, decimals), over_batch(exact, cell, decimals)
    values = (format_number(factor.value, decimals) for factor in factors)
    product = Factor(
        f"∂L/∂{exact.label(cell)}",
        msg("Their product is this example's gradient.") if mean else msg("Their product is the gradient."),
        " × ".join(f"({value})" if value.startswith("−") else value for value in values),
        float(exact.shown[f"grad_{cell.name}"][cell.at]),
    )
    rows = map(row, filter(None, [*factors, product, mean]))
    return table([msg("factor"), msg("meaning"), msg("numbers")], rows, msg("The chain rule")) | {
        "prose": True
    }


def _nudge(work: Workspace, trace: Trace) -> Figure:
    before = work.previous
    nudge = slopes.last_nudge(before.replace(batch=trace.lesson.batch), trace) if before else None
    if nudge is None:
        return note(
            msg(
                "Change the weight, then compare the real change in the loss with the one that the slope "
                "predicts."
            ),
            "muted",
        )
    moved, gradient, predicted, happened = (format_number(value, work.decimals + 2) for value in nudge[1:])
    rows: list[list[Message | str]] = [
        [msg("predicted: {gradient} × {moved}", gradient=gradient, moved=moved), predicted],
        [msg("real"), happened],
    ]
    caption = msg("{weight} moved by {moved}", weight=trace.label(nudge.cell), moved=moved)
    return table(["", msg("change in loss")], rows, caption)


def map_view(work: Workspace, trace: Trace, selection: Selection) -> Shown:
    second, first = selection.cells(trace)
    land = slopes.landscape(trace, first, second)
    here = land.descent[0]
    pictures = [chart(work, each, HEIGHT) for each in plots.landscape_charts(trace, (first, second), land)]
    rows = [
        [trace.label(cell), format_number(value, work.decimals), format_number(gradient, work.decimals)]
        for cell, value, gradient in zip((first, second), here, land.gradient, strict=True)
    ]
    reading = msg(
        "Each line joins points of equal loss, and more blue means a higher loss. The gradient points "
        "straight uphill. Gradient descent goes the other way."
    )
    if not np.ptp(land.losses):
        reading = msg("The map is flat: here, these two weights do not change the loss. Click others.")
    how = msg("The map shows the last two weights that you clicked.")
    return Shown(
        pictures,
        [
            note(reading),
            table(["", msg("now"), msg("gradient")], rows),
            note(how, "muted"),
        ],
    )


def check_view(work: Workspace, trace: Trace, selection: Selection) -> Shown:
    exact, cells = slopes.exact_trace(trace), numerical.checked_cells(trace)
    checks = [
        numerical.check_gradients(trace, exact.arrays, cells, epsilon) for epsilon in numerical.EPSILONS
    ]
    index = selection.epsilon_power - 1
    check = checks[index]
    errors = [max(each.error, 1e-17) for each in checks]
    total = sum(trace.arrays[name].size for name in trace.plan.weights)
    caption = (
        msg("Every weight")
        if len(cells) == total
        else msg(
            "A sample of {count} of the {total:,} weights. Those that this step uses are chosen first.",
            count=len(cells),
            total=total,
        )
    )
    rows = [
        [
            trace.label(cell),
            format_number(exact.shown[exact.plan.gradient(cell.name)][cell.at], 10),
            format_number(value, 10),
            _short(off),
        ]
        for cell, value, off in zip(cells, check.numerical, check.cell_errors, strict=True)
    ]
    method = msg(
        "A slope can be measured without calculus: (L(w + ε) − L(w − ε)) / 2ε. This is how engineers test "
        "backpropagation."
    )
    columns = [msg("weight"), msg("backpropagation"), msg("measured"), msg("relative error")]
    return Shown(
        [chart(work, plots.check_chart(errors, index), 300)],
        [note(method), note(check_verdict(check), "heading")],
        (table(columns, rows, caption),),
    )


def check_verdict(check: numerical.GradientCheck) -> Message:
    error = _short(check.error)
    if check.error < numerical.RELATIVE_TOLERANCE:
        return msg("They agree. The relative error over all these weights is {error}.", error=error)
    if check.agrees:
        return msg(
            "They agree. No two differ by more than {most}.", most=_short(numerical.ABSOLUTE_TOLERANCE)
        )
    if check.largest_difference > check.roundoff:
        return msg(
            "The relative error is {error}. The curve bends between w − ε and w + ε (truncation error).",
            error=error,
        )
    return msg(
        "The relative error is {error}. The two losses are so close that rounding can explain it "
        "(round-off error).",
        error=error,
    )


def _short(error: float) -> str:
    return format_number(error, 3)


def rate_view(work: Workspace, trace: Trace, selection: Selection) -> Shown:
    curves, rate = slopes.rate_curves(trace), trace.lesson.learning_rate
    before, after = (float(each.arrays[trace.plan.loss]) for each in (trace, trace.after))
    picture = chart(work, plots.rate_chart(curves, rate, before, after, bool(trace.others)), HEIGHT)
    loss = trace.outcome(work.decimals)[0]
    now = msg(
        "At your learning rate, the loss goes from {before} to {after}.", before=loss.before, after=loss.after
    )
    return Shown([picture], [note(now, "heading"), note(rate_verdict(curves, before))])


def rate_verdict(curves: slopes.RateCurves, before: float) -> Message:
    if curves.this_example.max() > 1.01 * before + 1e-9:
        if curves.has_momentum:
            return msg(
                "Where the curve is above the dashed line, the loss ends higher than it began. The update "
                "goes too far, or the earlier gradients point another way."
            )
        return msg(
            "A very low learning rate hardly changes the loss. Where the curve is above the dashed line, the "
            "update goes too far, and the loss ends higher than it began."
        )
    return msg(
        "No learning rate on this chart makes this loss clearly higher. A high one can still be bad for "
        "other examples."
    )


def geometry_view(work: Workspace, trace: Trace, selection: Selection) -> Shown:
    shape = geometry(trace)
    picture = chart(work, plots.geometry_chart(shape), HEIGHT + 60)
    scale = msg(
        "The arrows are drawn at {inputs:,.0f}× their length for W_in, and {outputs:,.0f}× for W_out.",
        inputs=shape.stretch(shape.inputs),
        outputs=shape.stretch(shape.outputs),
    )
    small_print = [shape.projection.description, scale]
    return Shown([picture], [*map(note, shape.readings), *(note(text, "muted") for text in small_print)])


VIEWS = {
    "slope": (msg("The slope of one weight"), slope_view),
    "map": (msg("The loss over two weights"), map_view),
    "check": (msg("A numerical check of the gradient"), check_view),
    "rate": (msg("The effect of the learning rate"), rate_view),
    "geometry": (msg("How the update moves the vectors"), geometry_view),
}


def shown(work: Workspace, trace: Trace, selection: Selection) -> Shown:
    """The chosen view, with a warning wherever it shows something other than the lesson's own step."""
    (_, view), studied = VIEWS[selection.view], slopes.studied(trace)
    charts, beside, below, tracking = view(work, studied, selection)
    warnings = (note(text, "warning") for text in slopes.caveats(trace))
    return Shown(charts, [*beside, *warnings], below, tracking if studied is trace else None)
