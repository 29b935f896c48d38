"""How a model declares its likely mistakes: as other arithmetic, which the checker works and compares.

The functions here are given a StudentAttempt (attempt.py). general_mistakes.py has helpers for writing them.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from cbow_core.base.messages import Message
from cbow_core.base.numerals import Array

# How a student worked one quantity out.
Rule: TypeAlias = Callable[[Any], Array]


@dataclass(frozen=True, eq=False)
class Mistake:
    cause: str
    message: Message  # it never gives the answer away
    rules: Mapping[str, Rule]
    # Whether it can happen in one cell of a table and not in the others.
    local: bool = False


# Declared beside a quantity, with `Naming(mistakes=…)`. Given that quantity's name, it lists ways to get it
# wrong. Those of an input are ways to misread it, and are tried on every result.
MistakeKind: TypeAlias = Callable[[Any, str], Iterable[Mistake]]


@dataclass(frozen=True, eq=False)
class MarkingScheme:
    """What a model tells the checker about its calculation as a whole."""

    # Where two mistakes give the same numbers, the one of the earlier group is named, and within a group
    # that of the nearer quantity. Unlisted kinds come first. By default it lists only the general ones.
    order: Sequence[Sequence[MistakeKind]] = ()
    # The lesson's keys on which textbooks differ, with a description of each value.
    conventions: Mapping[str, Mapping[Any, Message]] = field(default_factory=dict)
    # How many things make a Calculation awkward to work by hand. A practice problem is drawn to have none.
    drawbacks: Callable[[Any], int] = lambda calculation: 0
