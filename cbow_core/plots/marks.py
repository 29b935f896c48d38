"""What a chart is drawn from. Points have two coordinates, or three for a view in space."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from cbow_core.base.messages import Message
from cbow_core.plots.chart import COLOURS, Mark, Phrase, Text, as_typed


def _trace(points: ArrayLike, name: Text, hover: str) -> Mark:
    """A point that is not finite leaves a gap."""
    columns = np.atleast_2d(np.asarray(points, dtype=float)).T
    values = np.where(np.isfinite(columns).all(axis=0), columns, None).tolist()  # type: ignore[call-overload]
    coordinates = dict(zip("xyz", values, strict=False))
    return {
        "type": "scatter3d" if len(coordinates) == 3 else "scatter",
        **coordinates,
        "name": Phrase(name),
        "showlegend": bool(name),
        "hovertemplate": f"{hover}({', '.join(f'%{{{axis}}}' for axis in coordinates)})<extra></extra>",
    }


def line(
    points: ArrayLike,
    colour: str = "accent",
    name: Text = "",
    *,
    dashed: bool = False,
    faint: bool = False,
    dots: bool = False,
) -> Mark:
    """A name puts it in the legend."""
    mark = _trace(points, name, "%{fullData.name}<br>" if name else "")
    width = (1 if faint else 1.5 if dashed else 2) * (2 if "z" in mark else 1)
    mark |= {
        "mode": "lines+markers" if dots else "lines",
        "line": {"color": COLOURS[colour], "width": width, "dash": "dash" if dashed else "solid"},
        "marker": {"color": COLOURS[colour], "size": 2 if "z" in mark else 5},
    }
    return mark | {"opacity": 0.5, "hoverinfo": "skip", "hovertemplate": ""} if faint else mark


def level(height: float, span: tuple[float, float], name: Text, colour: str = "muted") -> Mark:
    return line([(end, height) for end in span], colour, name, dashed=True)


def labelled_level(height: float, span: tuple[float, float], at: float, name: Text, colour: str) -> Mark:
    """A level whose name stands beside it, at some place along it, and not in the legend."""
    mark = line([(x, height) for x in (span[0], at, span[1])], colour, name, dashed=True)
    font = {"color": [COLOURS[colour]] * 3, "weight": [400] * 3}
    return mark | {
        "mode": "lines+text",
        "text": ["", Phrase(name), ""],
        "textfont": font,
        "showlegend": False,
    }


def arrows(ends: ArrayLike, colour: str = "ink", name: Text = "", *, dashed: bool = False) -> Mark:
    """From the first point of each pair to the second. In space, Plotly has only a diamond for a head."""
    pairs = np.asarray(ends, dtype=float)
    pairs = pairs.reshape(-1, 2, pairs.shape[-1])
    gaps = np.full_like(pairs[:, :1], np.nan)
    mark = line(np.hstack([pairs, gaps]).reshape(-1, pairs.shape[-1]), colour, name, dashed=dashed, dots=True)
    head: dict[str, Any] = {"symbol": "arrow", "angleref": "previous"}
    head, size = ({"symbol": "diamond"}, 8) if "z" in mark else (head, 11)
    sizes = [each for start, end in pairs for each in (0, size if (start != end).any() else 0, 0)]
    mark["marker"] |= head | {"size": sizes, "opacity": 1, "line": {"width": 0}}
    return mark


class Dot(NamedTuple):
    at: ArrayLike
    # A str is a person's word.
    label: Text
    colour: str = "ink"
    strong: bool = False
    labelled: bool = True


def dots(*each: Dot, hollow: bool = False) -> Mark:
    """The pages move each label to where it is clear of the other marks."""
    labels = [Phrase(dot.label) if isinstance(dot.label, Message) else as_typed(dot.label) for dot in each]
    colours = [COLOURS[dot.colour] for dot in each]
    mark = _trace(np.array([dot.at for dot in each]), "", "%{hovertext}<br>")
    return mark | {
        "mode": "markers+text",
        "hovertext": labels,
        "text": [label if dot.labelled else "" for label, dot in zip(labels, each, strict=True)],
        "textposition": "top center",
        "textfont": {
            "color": colours,
            "weight": [700 if dot.strong else 400 for dot in each],
            "style": "italic" if hollow else "normal",
        },
        "marker": {
            "color": colours,
            "size": [12 if dot.strong and "z" not in mark else 8 if dot.labelled else 5 for dot in each],
            "symbol": "circle-open" if hollow else "circle",
            "opacity": 1,
            "line": {"color": COLOURS["paper"], "width": 1.6 if hollow else 0.6},
        },
    }


def relief(
    xs: Sequence[float], ys: Sequence[float], heights: ArrayLike, name: Message, *, flat: bool
) -> Mark:
    """Heights on a grid, a row for each y: as a contour map if `flat`, else as a surface."""
    mark: Mark = {
        "x": list(xs),
        "y": list(ys),
        "z": np.asarray(heights, dtype=float).tolist(),
        "name": Phrase(name),
        "colorscale": [[0, COLOURS["paper" if flat else "rule"]], [1, "#5f8fc4"]],
        "showscale": False,
        "showlegend": False,
        "hovertemplate": "(%{x}, %{y})<br>%{fullData.name}: %{z:.4~g}<extra></extra>",
    }
    if not flat:
        lines = {"z": {"show": True, "color": COLOURS["muted"]}}
        return mark | {"type": "surface", "opacity": 0.85, "contours": lines}
    contours = {"coloring": "heatmap", "showlabels": True, "labelfont": {"color": COLOURS["ink"]}}
    return mark | {"type": "contour", "contours": contours, "line": {"color": COLOURS["muted"], "width": 0.7}}
