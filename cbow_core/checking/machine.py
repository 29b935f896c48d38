"""Answers that a program made: its arrays, and how far its arithmetic may stray from ours."""

import itertools
from collections.abc import Sequence
from functools import cached_property, partial
from typing import Any

import numpy as np

from cbow_core.base.chance import uniforms
from cbow_core.base.messages import InputError, excerpt, msg
from cbow_core.base.numerals import Array
from cbow_core.calc.attempt import StudentAttempt, decimal_inputs
from cbow_core.calc.calculation import Axis, Calculation

# For float64 too, since it is often worked from float32 weights.
TOLERANCE = 1e-5
HALF_PRECISION = {"float16": 1e-2, "bfloat16": 5e-2}
_LEAST_SLACK = 1e-15
_SHAKES = 3
# Each earlier number is shaken by this share of the tolerance, which is still several times its real error.
_SHAKE = 0.1


def is_array(cells: Any) -> bool:
    """NumPy's, pandas' or a tensor, told without importing their libraries."""
    return hasattr(cells, "shape")


def as_lists(array: Any) -> Any:
    if hasattr(array, "to_dense"):  # PyTorch's, which NumPy cannot read while it has a gradient
        return array.to_dense().tolist()
    return np.asarray(array).tolist()


def by_labels(table: Any, axes: Sequence[Axis]) -> Any:
    """A DataFrame or Series that is labelled with the sheet's words, in the sheet's order and way round."""
    sides = getattr(table, "axes", None)
    if sides is None or len(sides) != len(axes):
        return table

    def fits(labels: Any, axis: Axis) -> bool:
        return len(set(labels)) == len(labels) == len(axis.labels) and set(labels) == set(axis.labels)

    if sum(map(fits, sides[::-1], axes)) > sum(map(fits, sides, axes)):
        table = table.T
    for side, axis in enumerate(axes):
        if fits(table.axes[side], axis):
            table = table.reindex(list(axis.labels), axis=side)
    return table


def as_text(number: float) -> str:
    """In full, except that a float32's 0.35, which `tolist` gives as 0.3499999940395355, is 0.35 again."""
    short = float(f"{number:z.6g}")
    with np.errstate(over="ignore"):
        return str(short if float(np.float32(short)) == number else number)


class Precision:
    """How far a program's numbers may lie from the true ones."""

    def __init__(self, calculation: Calculation, tolerance: float | None, answers: Sequence[Any]) -> None:
        if tolerance is not None and not 0 < tolerance < 1:
            raise InputError(
                msg(
                    "The tolerance must lie between 0 and 1, such as 1e-5, not {value}.",
                    value=excerpt(tolerance),
                )
            )
        types = (str(getattr(each, "dtype", "")).removeprefix("torch.") for each in answers)
        self.calculation, self.is_chosen = calculation, tolerance is not None
        self.tolerance = tolerance or max(
            (HALF_PRECISION.get(each, TOLERANCE) for each in types), default=TOLERANCE
        )

    def slack(self, name: str, values: Array) -> Array:
        """A share of the table's largest number, and what small errors on the way add where terms cancel."""
        true = self.calculation.arrays[name]
        with np.errstate(all="ignore"):
            tables = [each.value(name) for each in self._shaken]
            if nearest := self.calculation.plan.quantities[name].naming.nearest_right:
                tables = [nearest(each.value(name), true, each.value) for each in self._shaken]
            moves = np.abs(np.subtract(tables, true))
        size = np.fmax(
            np.abs(np.where(np.isinf(values), 0, values)),
            np.abs(true).max(initial=0, where=np.isfinite(true)),
        )
        return np.asarray(
            self.tolerance * size + moves.max(axis=0, initial=_LEAST_SLACK, where=np.isfinite(moves))
        )

    @cached_property
    def _shaken(self) -> list[StudentAttempt]:
        """The step with a small error in every number. Both ways, so that a ReLU at its corner does turn."""

        def shake(name: str, turn: int, way: int, values: Array) -> Array:
            errors = 2 * uniforms(np.size(values), name, turn).reshape(np.shape(values)) - 1
            return np.asarray(values * (1 + way * _SHAKE * self.tolerance * errors))

        calculation, attempts = self.calculation, []
        results = [
            each.name for each in calculation.plan.tables if not each.is_input and each.kind != "counts"
        ]
        inputs = [name for name in decimal_inputs(calculation.plan) if name in calculation.inputs]
        for turn, way in itertools.product(range(_SHAKES), (1, -1)):
            weights = {name: shake(name, turn, way, calculation.inputs[name]) for name in inputs}
            errors = {name: partial(shake, name, turn, way) for name in results}
            attempts.append(StudentAttempt(calculation.with_givens(**weights), roundings=errors))
        return attempts
