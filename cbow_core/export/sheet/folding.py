"""Which rows and columns of a large table are on show."""

import math
from collections.abc import Mapping
from typing import Any

from cbow_core.calc.calculation import Axis, Calculation

# An axis up to WHOLE is never folded. A longer one shows the places that the step touches, made up
# to FOLDED, or else one block of the rest.
WHOLE, FOLDED = 12, 6
_BLOCK, _BLOCK_OF_DIMENSIONS = 50, 20
_DIMENSIONS = ("dim", "entry")
ROOMY = "roomy "


def axis_views(worked: Calculation, unfolded: Mapping[str, int]) -> dict[str, dict[str, Any]]:
    """Each axis by its name and, as the editable weights show it, by ROOMY and its name."""
    of_weights = {axis: None for name in worked.plan.weights for axis in worked.plan.quantities[name].axes}
    return {
        prefix + name: _axis_view(name, worked.axes[name], bool(prefix), unfolded.get(name))
        for prefix, names in (("", worked.axes), (ROOMY, of_weights))
        for name in names
    }


def _axis_view(name: str, axis: Axis, roomy: bool, opened: int | None) -> dict[str, Any]:
    """The places on show, with their labels. A `roomy` table scrolls, and is whole up to a block."""
    size, block = len(axis.labels), _BLOCK_OF_DIMENSIONS if name in _DIMENSIONS else _BLOCK
    blocks = math.ceil(size / block)
    opened = opened and min(opened, blocks - 1)
    all_touched = len(axis.roles) == size
    foldable = size > (block if roomy else 2 * WHOLE if all_touched else WHOLE)
    if not foldable:
        places = list(range(size))
    elif opened is not None:
        places = list(range(size))[opened * block :][:block]
    else:
        count = min(max(len(axis.roles), FOLDED), WHOLE if all_touched else block)
        places = sorted(list(dict.fromkeys([*axis.roles, *range(count)]))[:count])
    return {
        "name": name,
        "title": axis.title,
        "size": size,
        "isNumbered": name in _DIMENSIONS,
        "places": places,
        "labels": [axis.labels[place] for place in places],
        "roles": [axis.roles.get(place, "") for place in places],
        "touched": list(axis.roles),
        "fold": {"block": opened, "blocks": blocks} if foldable else None,
    }
