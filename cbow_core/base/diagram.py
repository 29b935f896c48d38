"""A picture of nodes and links, which any view can draw without knowing what it is of."""

from dataclasses import dataclass
from typing import Literal

from cbow_core.base.messages import Message

Role = Literal["context", "target", "negative"]


@dataclass(frozen=True)
class Node:
    x: float
    y: float
    label: Message | str = ""
    side: Literal["left", "right", "above", "below"] = "below"
    value: float | None = None
    role: Role | None = None


@dataclass(frozen=True)
class Link:
    start: int
    end: int
    label: str = ""
    value: float | None = None
    role: Role | None = None


@dataclass(frozen=True)
class Diagram:
    title: Message
    width: float
    height: float
    nodes: tuple[Node, ...]
    links: tuple[Link, ...]
