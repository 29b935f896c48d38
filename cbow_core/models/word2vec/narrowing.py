"""An example cut down to the weights that it touches, which is what makes many steps quick.

The other rows and columns have no gradient, so leaving them out changes no bit of a result.
"""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cbow_core.base.numerals import Array
from cbow_core.calc.plan import Plan


class Part(NamedTuple):
    """Some rows or columns of a parameter."""

    places: NDArray[np.intp]
    side: int
    where: Any  # the same, as an index


class Narrowed(NamedTuple):
    # Its ids count along the parts, and not along the whole parameters.
    givens: dict[str, Any]
    # A parameter that is not here is touched all over.
    parts: dict[str, Part]

    def along(self, ids: str, sides: Mapping[str, int]) -> "Narrowed":
        """Keep, on one side of some parameters, only the places that a list of ids names."""
        places: dict[int, int] = {}
        renumbered = np.array([places.setdefault(each, len(places)) for each in self.givens[ids].tolist()])
        kept = np.array(list(places))
        parts = {
            name: Part(kept, side, (slice(None), kept) if side else kept) for name, side in sides.items()
        }
        return Narrowed(self.givens | {ids: renumbered}, self.parts | parts)

    def counted(self, plan: Plan, weights: Mapping[str, Array]) -> "Narrowed":
        """With the counts worked out once, since no weight changes them."""
        counts = plan.program(*plan.counts)(**self.arguments(plan, weights))
        floats = {name: count.astype(float) for name, count in zip(plan.counts, counts, strict=True)}
        return Narrowed(self.givens | floats, self.parts)

    def arguments(self, plan: Plan, weights: Mapping[str, Array]) -> dict[str, Any]:
        """What to give a program of the plan that takes `plan.counts` as known."""
        arguments = self.givens.copy()
        for name in plan.weights:
            part = self.parts.get(name)
            arguments[name] = weights[name].take(part.places, part.side) if part else weights[name]
        return arguments


def summed(
    plan: Plan, examples: Iterable[Narrowed], weights: Mapping[str, Array], *names: str
) -> list[Array]:
    """The loss or the gradients of several examples on the same weights, added up."""
    program = plan.program(*names, known=plan.counts)
    parameters = [plan.quantities[name].gradient_of or "" for name in names]
    sums = [np.zeros(weights[parameter].shape if parameter else ()) for parameter in parameters]
    for example in examples if names else ():
        for total, parameter, value in zip(
            sums, parameters, program(**example.arguments(plan, weights)), strict=True
        ):
            total[example.parts[parameter].where if parameter in example.parts else ...] += value
    return sums
