"""What heads a calculation in a document, apart from its numbers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from cbow_core.base.diagram import Role
from cbow_core.base.messages import Message, msg


class Fact(NamedTuple):
    name: Message
    value: Message | str
    role: Role | None = None


class Notation(NamedTuple):
    """The symbols of somebody's course."""

    key: str
    title: Message
    # By our name for the quantity. Plain text, but for `_{…}`, which marks a subscript.
    symbols: Mapping[str, str]
    # The inputs that the course writes as the transposes of ours.
    transposed: tuple[str, ...] = ()


@dataclass(frozen=True)
class About:
    title: Message = field(default_factory=lambda: msg("The calculation"))
    # A few words for a crowded place, such as the name of a variant.
    short_title: Message | None = None
    # The name that a person gave it.
    name: str = ""
    inputs_title: Message = field(default_factory=lambda: msg("The inputs"))
    # What the results are that are compared before and after an update.
    outcome_caption: Message = field(default_factory=lambda: msg("Result"))
    facts: tuple[Fact, ...] = ()
    # What a program needs to read the numbers, as JSON values.
    data: Mapping[str, Any] = field(default_factory=dict)
    notation: Notation | None = None


class Member(NamedTuple):
    """One example of a batch."""

    position: int
    description: Message
    data: Mapping[str, Any]  # the same, as JSON values
    loss: float
    in_view: bool
