"""The checks that need numbers: whether a calculation's inputs fit its axes and its operations."""

from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from cbow_core.calc.cells import Cell, Over, parts
from cbow_core.calc.plan import Plan
from cbow_core.calc.terms import AxisError, Named


class Demands(NamedTuple):
    """What a plan's operations take for granted."""

    axes: set[str]
    same_length: set[tuple[str, str]]
    single: set[str]
    # Each list of ids, with an axis whose places it names; and those that must name every place, in order.
    ids: set[tuple[str, str]]
    runs: set[tuple[str, str]]


@cache
def demands(plan: Plan) -> Demands:
    found = Demands({axis for each in plan.tables for axis in each.axes}, set(), set(), set(), set())
    for rule in (each.rule for each in plan.tables if each.rule):
        found.single.update(rule.single)
        for part in (*parts(rule.cell), *parts(rule.computed)):
            if isinstance(part, Cell):
                pairs = zip(plan.quantities[part.name].axes, part.axes, strict=True)
                found.same_length.update((own, other) for own, other in pairs if own != other)
                found.axes.update(part.axes)
                if part.via:
                    found.ids.add((part.via[1].name, part.via[0]))
            elif isinstance(part, Over) and part.where:
                found.ids.add((part.where[1].name, part.where[0]))
                if part.function == "multiply":
                    found.runs.add((part.where[1].name, part.where[0]))
    return found


def check_shape(table: Named, values: Any, sizes: Mapping[str, int]) -> None:
    shape, wanted = np.shape(values), tuple(sizes[axis] for axis in table.axes)
    if shape != wanted:
        raise AxisError(f"{table.name} has the shape {shape}, but its axes {table.axes} need {wanted}")


def check_inputs(plan: Plan, inputs: Mapping[str, Any], sizes: Mapping[str, int]) -> None:
    needs = demands(plan)
    for axis in (axis for axis in needs.axes if not sizes.get(axis)):
        raise AxisError(f"The axis {axis!r} has no labels")
    for each in (each for each in plan.givens if not each.naming.gathers):
        if each.name not in inputs:
            raise AxisError(f"The input {each.name} is missing")
        check_shape(each, inputs[each.name], sizes)
    for name in (name for name in inputs if name in plan.quantities and not plan.quantities[name].is_input):
        raise AxisError(f"{name} is a result, and cannot be given")
    for own, other in needs.same_length:
        if sizes[own] != sizes[other]:
            raise AxisError(f"The axis {own!r} is renamed to {other!r}, which has another length")
    for axis in (axis for axis in needs.single if sizes[axis] != 1):
        raise AxisError(f"only_row needs one place along {axis!r}, not {sizes[axis]}")
    for name, axis in needs.ids:
        ids = inputs[name].tolist()
        if not 0 <= min(ids) <= max(ids) < sizes[axis]:
            raise AxisError(f"{name} names a place that the axis {axis!r} does not have")
        if (name, axis) in needs.runs and (ids != sorted(ids) or len(set(ids)) < sizes[axis]):
            raise AxisError(f"{name} must name every place along {axis!r}, in order")
