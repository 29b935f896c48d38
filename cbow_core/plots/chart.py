"""A Chart: a Plotly figure whose text is not yet in any language."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from cbow_core.base.messages import Message, translate
from cbow_core.plots.labels import with_labels_apart

if TYPE_CHECKING:
    import plotly.graph_objects as go

# The light theme's. The pages swap each for its dark twin, which they find by this value.
COLOURS = {
    "paper": "#fffefb",
    "ink": "#22252b",
    "muted": "#5c6068",
    "rule": "#d9d6cc",
    "accent": "#1f4e79",
    "context": "#0961a5",
    "target": "#a34700",
    "negative": "#a12a6d",
    "up": "#0f7555",
    "down": "#7d38a6",
    "alarm": "#b3261e",
}

Text = Message | str
# A Plotly trace, in Plotly's own keys. Building the validated objects would cost more than the mathematics.
Mark = dict[str, Any]

_MARKUP = str.maketrans({sign: f"&#{ord(sign)};" for sign in "<>&$%"})
_QUOTED = re.compile(r"(\[.*\]|“.*”)")
_SUBSCRIPT = re.compile(r"(?<=\b[Wb])_([a-z]+)\b")


def as_typed(word: str) -> str:
    """Plotly reads tags, $TeX$ and %{templates} in any text, and shows their entities as plain signs."""
    return word.translate(_MARKUP)


class Phrase(NamedTuple):
    """Our own text, with W_in set as a subscript. What it has in brackets or quotes is a person's."""

    text: Text

    def render(self, language: str) -> str:
        parts = _QUOTED.split(as_typed(translate(self.text, language)))
        return "".join(
            part if place % 2 else _SUBSCRIPT.sub(r"<sub>\1</sub>", part) for place, part in enumerate(parts)
        )


class Axis(NamedTuple):
    """Without a span, an axis fits the marks."""

    title: Text
    span: tuple[float, float] | None = None
    log: bool = False
    # Whether a chart that is to scale narrows, rather than show more than the span.
    bounded: bool = False


@dataclass(frozen=True)
class Chart:
    title: Message
    # Two, or three for a view in space.
    axes: Sequence[Axis]
    marks: Sequence[Mark]
    # Whether a unit is equally long on every axis.
    to_scale: bool = False
    # Where the camera of a view in space stands, in degrees from the first axis.
    seen_from: float = -60
    # More of Plotly's layout. A part such as "xaxis" adds to the usual one.
    layout: Mapping[str, Any] = field(default_factory=dict)

    def figure(self) -> "go.Figure":
        """For a notebook."""
        import plotly.graph_objects as go  # the pages need only `spec`

        spec = self.spec("en")
        return with_labels_apart(go.Figure(spec["data"], spec["layout"] | {"template": "none"}))

    def spec(self, language: str) -> dict[str, Any]:
        """The figure as plain JSON values."""
        axes = {f"{name}axis": _axis(axis) for name, axis in zip("xyz", self.axes, strict=False)}
        if len(axes) == 3:
            angle = math.radians(self.seen_from)
            eye = {"x": 1.8 * math.cos(angle), "y": 1.8 * math.sin(angle), "z": 0.85}
            shape = {"x": 1, "y": 1, "z": 1 if self.to_scale else 0.7}
            camera = {"eye": eye, "center": {"x": 0, "y": 0, "z": -0.2}}
            axes = {"scene": axes | {"aspectmode": "manual", "aspectratio": shape, "camera": camera}}
        elif self.to_scale:
            axes["yaxis"]["scaleanchor"] = "x"
        layout = _LAYOUT | axes | {"title": {"text": Phrase(self.title)}}
        for key, more in self.layout.items():
            layout[key] = layout[key] | more if key in layout else more
        return {"data": _worded(list(self.marks), language), "layout": _worded(layout, language)}


_LAYOUT: dict[str, Any] = {
    "paper_bgcolor": COLOURS["paper"],
    "plot_bgcolor": COLOURS["paper"],
    "font": {"color": COLOURS["muted"]},
    "hovermode": "closest",
    "hoverlabel": {"bgcolor": COLOURS["paper"], "font": {"color": COLOURS["ink"]}, "namelength": 0},
    "showlegend": True,
    "legend": {
        "orientation": "h",
        "x": 0,
        "xref": "container",
        "y": 0,
        "yref": "container",
        "yanchor": "bottom",
    },
}


def _axis(axis: Axis) -> dict[str, Any]:
    keys: dict[str, Any] = {
        "title": {"text": Phrase(axis.title)},
        "type": "log" if axis.log else "linear",
        "gridcolor": COLOURS["rule"],
        "zerolinecolor": "#8b8d92",
        "ticks": "",
        "exponentformat": "e",
        "hoverformat": ".4~g",
    }
    if axis.log:
        keys["minorloglabels"] = "none"
    if axis.bounded:
        keys["constrain"] = "domain"
    if axis.span:
        keys["range"] = [math.log10(end) if axis.log else float(end) for end in axis.span]
    return keys


def _worded(part: Any, language: str) -> Any:
    if isinstance(part, Phrase):
        return part.render(language)
    if isinstance(part, dict):
        return {key: _worded(value, language) for key, value in part.items()}
    # Lists of numbers, the bulk of a figure, are passed over whole.
    if isinstance(part, list) and part and not isinstance(part[0], float):
        return [_worded(each, language) for each in part]
    return part
