"""The charts that show a gradient as a slope."""

from collections.abc import Sequence

import numpy as np

from cbow_core.base.messages import msg
from cbow_core.calc.cells import Ref
from cbow_core.gradients.geometry import Geometry
from cbow_core.gradients.numerical import EPSILONS
from cbow_core.gradients.slopes import Landscape, RateCurves, Slope
from cbow_core.models.word2vec.trace import Trace
from cbow_core.plots.chart import Axis, Chart
from cbow_core.plots.marks import Dot, arrows, dots, level, line, relief

LOSS = msg("loss")


def slope_chart(trace: Trace, cell: Ref, slope: Slope, decimals: int) -> Chart:
    now = trace.text(cell, decimals)
    landing = trace.text(Ref(trace.plan.updates[cell.name], cell.at), decimals)
    low, high = slope.curve[:, 1].min(), slope.curve[:, 1].max()
    pad = max(0.12 * (high - low), 0.02)
    axes = (
        Axis(trace.label(cell), (slope.curve[0, 0], slope.curve[-1, 0])),
        Axis(LOSS, (low - pad, high + pad)),
    )
    marks = (
        line(slope.curve, "accent", msg("the loss, if only this weight changes")),
        line(slope.tangent, "alarm", msg("the slope at this point"), dashed=True) | {"uid": "tangent"},
        dots(Dot(slope.here, msg("now: {value}", value=now), strong=True)) | {"uid": "here"},
        dots(Dot(slope.landing, msg("after the update: {value}", value=landing), "up"), hollow=True)
        | {"uid": "landing"},
    )
    return Chart(msg("The loss over one weight"), axes, marks)


def landscape_charts(trace: Trace, cells: Sequence[Ref], land: Landscape) -> tuple[Chart, Chart]:
    """A contour map, and the same as a surface."""
    grid = land.xs.tolist(), land.ys.tolist()
    axes = [Axis(trace.label(cell), (side[0], side[-1])) for cell, side in zip(cells, grid, strict=True)]
    here = land.descent[0]
    uphill = land.gradient / (np.linalg.norm(land.gradient) or 1) * np.ptp(land.xs) / 7
    descent = msg("{steps} updates of these two weights", steps=len(land.descent) - 1)
    flat = (
        relief(*grid, land.losses, LOSS, flat=True),
        line(land.descent, "up", descent, dots=True),
        arrows([here, here + uphill], "alarm", msg("direction of the gradient")),
        dots(Dot(here, msg("now"), strong=True)),
    )
    path = np.column_stack([land.descent, land.descent_losses])
    on_map = np.all((land.descent >= np.min(grid, axis=1)) & (land.descent <= np.max(grid, axis=1)), axis=1)
    # From the side of its highest corner, a surface would hide the rest of itself.
    highest = np.argmax(land.losses[[0, 0, -1, -1], [0, -1, -1, 0]])
    downhill = 45 + 90 * int(highest)
    raised = (
        relief(*grid, land.losses, LOSS, flat=False),
        line(np.where(on_map[:, None], path, np.nan), "up", dots=True),
        dots(Dot(path[0], msg("now"), strong=True)),
    )
    return (
        Chart(
            msg("The loss over two weights"),
            [axis._replace(bounded=True) for axis in axes],
            flat,
            to_scale=True,
        ),
        Chart(msg("The same loss as a surface"), [*axes, Axis(LOSS)], raised, seen_from=downhill + 20),
    )


def check_chart(errors: Sequence[float], chosen: int) -> Chart:
    """The check's relative error at each of EPSILONS."""
    points = np.column_stack([EPSILONS, errors])
    marks = (
        line(points, dots=True),
        dots(Dot(points[chosen], f"ε = 1e−{chosen + 1}", strong=True)),
    )
    axes = Axis("ε", log=True), Axis(msg("relative error"), log=True)
    return Chart(msg("The error of the check over ε"), axes, marks)


def rate_chart(curves: RateCurves, rate: float, before: float, after: float, of_batch: bool) -> Chart:
    own = msg("this batch") if of_batch else msg("this example")
    rates = curves.rates[0], curves.rates[-1]
    marks = [line(np.column_stack([curves.rates, curves.this_example]), "accent", own)]
    if curves.text is not None:
        name = msg("mean of {count} of the text's examples", count=curves.examples)
        marks.append(line(np.column_stack([curves.rates, curves.text]), "negative", name))
    marks.append(level(before, rates, msg("this loss before the update")))
    if rate:
        marks.append(dots(Dot((rate, after), msg("your rate, {rate:g}", rate=rate), strong=True)))
    top = max(2.5 * before, 1.15 * after, 0 if curves.text is None else 2 * curves.text[0]) or 1
    axes = Axis(msg("learning rate"), rates, log=True), Axis(msg("loss after one update"), (-0.04 * top, top))
    return Chart(msg("The loss after one update, over the learning rate"), axes, marks)


def geometry_chart(shape: Geometry) -> Chart:
    marks = [arrows([0 * shape.h, shape.h]), dots(Dot(shape.h, "h", strong=True))]
    marks += [
        line([each.at, shape.h], each.role or "muted", faint=True, dashed=True) for each in shape.inputs
    ]
    for vectors, hollow in ((shape.inputs, False), (shape.outputs, True)):
        stretch = shape.stretch(vectors)
        for role in dict.fromkeys(each.role for each in vectors):
            moves = [(each.at, each.at + stretch * each.move) for each in vectors if each.role == role]
            marks.append(arrows(moves, role or "muted"))
        marks.append(
            dots(*(Dot(each.at, each.label, each.role or "muted") for each in vectors), hollow=hollow)
        )
    axes = [Axis(title) for title in shape.projection.axis_titles]
    return Chart(msg("How the update moves the vectors"), axes, marks, to_scale=True)
