"""How a model lays out its whole calculation as one picture: panels from left to right, and a map."""

from dataclasses import dataclass

from cbow_core.base.messages import Message


@dataclass(frozen=True)
class Table:
    """One quantity in a panel. An editable input is edited there."""

    name: str
    # What joins it to the table before it in its panel, such as "+".
    sign: str = ""
    # The list of ids that picks some of its rows or columns, which are then outlined.
    picked_by: str | None = None
    # Whether a bar stands beside each of its numbers, which run from 0 to 1.
    bars: bool = False


@dataclass(frozen=True)
class Panel:
    title: Message
    tables: tuple[Table, ...]
    # What joins it to the panel before it. With no sign, curves lead here from that panel's picked rows.
    sign: str = "→"
    # After an update, what happened here on the way back, and a quantity to show as it was then.
    on_the_way_back: Message | None = None
    error: str | None = None


@dataclass(frozen=True)
class Map:
    """The rows of a matrix as points, at its first two columns. Those of an editable input can be dragged."""

    caption: Message
    rows: str
    # A vector in the same space, made from the picked rows; or a matrix with one such vector for each row.
    result: str | None = None


@dataclass(frozen=True)
class Picture:
    panels: tuple[Panel, ...]
    # One sentence that says what the calculation is for.
    caption: Message | None = None
    map: Map | None = None
