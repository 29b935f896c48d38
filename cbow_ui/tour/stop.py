"""What a stop of the tour is made of. web/tour/figures.js draws its figure, and goals.js judges its goal."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from cbow_core.base.messages import Message
from cbow_core.lesson import Lesson


class Choice(NamedTuple):
    """A button that sets some keys of the stop's lesson."""

    label: Message | str
    keys: Mapping[str, Any]


@dataclass(frozen=True)
class Figure:
    kind: Literal["picture", "question", "player"] = "picture"
    # The panels that hold these quantities are left out of the picture.
    without: Collection[str] = ()
    # Where the map goes on a narrow screen. On a wide one it is beside the panels.
    map: Literal["first", "last"] | None = "last"
    # For attention, the word whose output in each sentence is on the map.
    followed: str | None = None
    has_loss: bool = True
    has_update: bool = False
    choices: Sequence[Choice] = ()


@dataclass(frozen=True)
class Stop:
    title: Message
    says: Sequence[Message]
    lesson: Lesson
    figure: Figure
    asks: Message
    # Its `kind`, and the keys that this kind reads. The last stop has none.
    goal: Mapping[str, Any] = field(default_factory=dict)
    # Shown once the goal is met. It must hold whatever else the person has changed on the screen.
    answer: Message | None = None
