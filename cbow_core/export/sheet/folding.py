"""Which rows and columns of a large table are on show. web/sheet/folding.js unfolds them in the same way."""

import math
from typing import Any

from cbow_core.calc.calculation import Axis

# An axis up to WHOLE is never folded. A longer one shows the places that have a role, made up to FOLDED,
# or else one block of all its places.
WHOLE = 12
_FOLDED, _FOLDED_DIMENSIONS = 8, 6
_BLOCK, _BLOCK_OF_DIMENSIONS = 50, 20


def axis_view(name: str, axis: Axis, opened: int | None) -> dict[str, Any]:
    """The places on show, with their labels. `opened` is the block that the person has unfolded, if any."""
    size = len(axis.labels)
    fewest, block = (_FOLDED_DIMENSIONS, _BLOCK_OF_DIMENSIONS) if axis.is_numbered else (_FOLDED, _BLOCK)
    blocks = math.ceil(size / block)
    opened = opened and min(opened, blocks - 1)
    all_touched = len(axis.roles) == size
    count = min(max(len(axis.roles), fewest), WHOLE if all_touched else block)
    folded = sorted(list(dict.fromkeys([*axis.roles, *range(count)]))[:count])
    if size <= (2 * WHOLE if all_touched else WHOLE):
        places, fold = list(range(size)), None
    else:
        places = folded if opened is None else list(range(size))[opened * block :][:block]
        fold = {"block": opened, "blocks": blocks, "length": block, "folded": folded}
    return {
        "name": name,
        "title": axis.title,
        "size": size,
        "isNumbered": axis.is_numbered,
        "places": places,
        "labels": [axis.labels[place] for place in places],
        "roles": [axis.roles.get(place, "") for place in places],
        "touched": list(axis.roles),
        "all": {"labels": axis.labels, "roles": list(axis.roles.values())},
        "fold": fold,
    }
