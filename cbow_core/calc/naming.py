"""What a model declares beside each quantity. Every view reads this, and none names a quantity itself."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from cbow_core.base.messages import Message
from cbow_core.base.numerals import Array
from cbow_core.calc.mistakes import MistakeKind
from cbow_core.calc.terms import Kind

# Every textbook works the "main" quantities: their names stay, and each earns a mark in homework.
# Their formulas name the "needed" ones, which a worksheet also shows.
Rank = Literal["main", "needed", "helper"]
# What a quantity is to a calculation that learns.
Purpose = Literal["weight", "rate", "loss"]


class Editable(NamedTuple):
    """The numbers that a person may put in an input, and the key under which a lesson stores it."""

    least: float
    most: float
    key: str


@dataclass(frozen=True, eq=False)
class Naming:
    """What a quantity is called, and what kind of thing it is."""

    symbol: str
    caption: Message
    # How a formula refers to it. Without this, it is written out as its own formula.
    notation: str = ""
    rank: Rank = "helper"
    kind: Kind = "values"
    # The left side of its own formula, where that says more than `notation`.
    heading: str = ""
    purpose: Purpose | None = None
    editable: Editable | None = None

    # It is the loss's derivative with respect to the quantity of this name.
    with_respect_to: str | None = None
    # It is the sum, over a batch's other examples, of the quantity of this name.
    gathers: str | None = None
    # It is the updated copy of the input of this name.
    updates: str | None = None
    # Its ids count along the axis of this name.
    indexes: str | None = None

    # Its label among the results that stay in view, and that are compared before and after an update.
    headline: str = ""
    # How its rows and columns run, for a reader who has no labels.
    layout: Message | None = None
    # It is shown with at least these decimals, because a later stage multiplies it by a large number.
    least_decimals: int = 0

    mistakes: tuple[MistakeKind, ...] = ()
    # A quantity of an aside, whose numbers a person may write in this one's cells instead.
    alternative: str | None = None
    # If it has several right answers, as singular vectors do: from one of them, what a student wrote (NaN
    # where blank) and a way to read other quantities, the right answer that is nearest to the student's.
    nearest_right: Callable[[Array, Array, Callable[[str], Array]], Array] | None = None
