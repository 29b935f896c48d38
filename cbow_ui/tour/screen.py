"""What a screen of the tour is made of. web/tour/parts.js draws the parts, and goals.js judges the goals."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from cbow_core.base.messages import Message
from cbow_core.plots.chart import Chart
from cbow_ui.shell import assets

Part = dict[str, Any]
Goal = dict[str, Any]


@dataclass(frozen=True)
class Screen:
    says: Sequence[Message]
    shows: Sequence[Part]
    asks: Message
    goals: Sequence[Goal]
    # Told once every goal is met.
    answer: Message
    # What is said to each thing that can be chosen.
    replies: Mapping[str, Message] = field(default_factory=dict)


class Stop(NamedTuple):
    """A place on the tour."""

    name: str
    title: Message
    # Takes the language, since a chart is sent with its words in place.
    screen: Callable[[str], Screen]
    # The keys of the lesson that its task changes.
    changes: tuple[str, ...] = ()


def part(kind: str, **details: Any) -> Part:
    return {"kind": kind, **details}


def chart_part(kind: str, chart: Chart, language: str, lines: int) -> Part:
    """Its height is in lines of type, so that it grows in a presentation."""
    return part(kind, figure=chart.spec(language), script=assets.plotly_address(), lines=lines)


def goal(kind: str, label: Message | None = None, **details: Any) -> Goal:
    """One with a label is listed under the question, and ticked when it is met."""
    return {"kind": kind, "label": label, **details}
