"""How a model declares a likely mistake: as other arithmetic, which the checker works and compares."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from cbow_core.base.messages import Message
from cbow_core.base.numerals import Array

# It gives a quantity's numbers from a person's attempt.
Rule: TypeAlias = Callable[[Any], Array]


@dataclass(frozen=True, eq=False)
class Mistake:
    cause: str
    message: Message  # it never gives the answer away
    rules: Mapping[str, Rule]
    # Whether it can happen in one cell of a table and not in the others.
    local: bool = False


# Given a person's attempt and a quantity's name, it gives the ways to get that quantity wrong.
MistakeKind: TypeAlias = Callable[[Any, str], Iterable[Mistake]]
