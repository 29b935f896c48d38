"""The gradient check: backpropagation beside central differences."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from cbow_core.base.chance import uniforms
from cbow_core.base.numerals import Array
from cbow_core.calc.cells import Ref
from cbow_core.gradients.slopes import loss_with
from cbow_core.models.word2vec.trace import Trace

EPSILONS = tuple(10.0**-power for power in range(1, 14))
CELLS_OF_A_MATRIX = 40
RELATIVE_TOLERANCE = 1e-6
# Below this, a difference is lost in the rounding of the loss itself.
ABSOLUTE_TOLERANCE = 1e-10
# A loss is rounded many times on its way, so it may be off by several of its last bits.
_LAST_BITS = 8


class GradientCheck(NamedTuple):
    cells: list[Ref]
    analytic: Array
    numerical: Array
    # The largest difference that rounding the two losses could explain.
    roundoff: float

    @property
    def cell_errors(self) -> Array:
        size = np.maximum(np.abs(self.analytic), np.abs(self.numerical))
        return np.asarray(np.abs(self.analytic - self.numerical) / np.where(size > 0, size, 1))

    @property
    def error(self) -> float:
        """‖a − n‖ / max(‖a‖, ‖n‖) over all the cells, which one tiny gradient cannot dominate."""
        size = max(np.linalg.norm(self.analytic), np.linalg.norm(self.numerical))
        return float(np.linalg.norm(self.analytic - self.numerical) / size) if size else 0.0

    @property
    def largest_difference(self) -> float:
        return float(np.abs(self.analytic - self.numerical).max())

    @property
    def agrees(self) -> bool:
        return self.error < RELATIVE_TOLERANCE or self.largest_difference < ABSOLUTE_TOLERANCE


def checked_cells(trace: Trace) -> list[Ref]:
    """Every weight or, of a large matrix, a seeded sample that favours those which the step uses."""
    cells = []
    for name in trace.plan.weights:
        gradient = trace.arrays[trace.plan.gradient(name)]
        shuffled = np.argsort(uniforms(gradient.size, "gradient check", name))
        used = shuffled[gradient.ravel()[shuffled] != 0][: CELLS_OF_A_MATRIX * 3 // 4]
        chosen = list(dict.fromkeys([*used.tolist(), *shuffled[:CELLS_OF_A_MATRIX].tolist()]))
        places = np.transpose(np.unravel_index(sorted(chosen[:CELLS_OF_A_MATRIX]), gradient.shape))
        cells += [Ref(name, tuple(at)) for at in places.tolist()]
    return cells


def check_gradients(
    trace: Trace, gradients: Mapping[str, Array], cells: list[Ref], epsilon: float
) -> GradientCheck:
    """Hold `gradients["grad_w_in"]` and its like to (L(w + ε) − L(w − ε)) / 2ε."""

    def central_difference(cell: Ref) -> float:
        value = trace.arrays[cell.name][cell.at]
        above, below = (loss_with(trace, [cell], [value + nudge]) for nudge in (epsilon, -epsilon))
        return (above - below) / (2 * epsilon)

    analytic = np.array([gradients[trace.plan.gradient(name)][at] for name, at in cells])
    measured = np.array([central_difference(cell) for cell in cells])
    size = max(1, float(trace.arrays[trace.plan.loss]), float(np.abs(trace.arrays["u"]).max()))
    return GradientCheck(cells, analytic, measured, _LAST_BITS * float(np.spacing(size)) / epsilon)
