"""Labels kept apart in a plain Plotly figure, which has none of the pages' scripts to move them."""

from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    import plotly.graph_objects as go

# Roughly, in pixels: a notebook's plot, a letter and a dot.
_PLOT, _LETTER, _DOT = np.array([650, 280]), np.array([7, 14]), np.array([10, 10])
_SIDES = {
    "top center": (0, 1), "bottom center": (0, -1), "middle right": (1, 0), "middle left": (-1, 0),
    "top right": (1, 1), "top left": (-1, 1), "bottom right": (1, -1), "bottom left": (-1, -1),
}  # fmt: skip


def with_labels_apart(figure: "go.Figure") -> "go.Figure":
    """Each label of a flat plot takes the side of its dot on which it covers least."""
    for mark in (each for each in figure.data if each.type == "scatter" and each.text):
        points = np.column_stack([mark.x, mark.y])
        points = points / np.fmax(np.ptp(points, axis=0), 1e-300) * _PLOT
        centres, sizes, sides = list(points), [_DOT] * len(points), []
        for point, text in zip(points, mark.text, strict=True):
            size = _LETTER * [len(text), 1]
            places = point + np.array(list(_SIDES.values())) * (size + _DOT) / 2
            overlaps = (size + np.array(sizes)) / 2 - np.abs(places[:, None] - np.array(centres))
            best = int(overlaps.clip(0).prod(axis=2).sum(axis=1).round().argmin())
            centres.append(places[best])
            sizes.append(size)
            sides.append(list(_SIDES)[best])
        mark.update(textposition=sides, cliponaxis=False)
    return figure
