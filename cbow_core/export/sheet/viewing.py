"""The choices that shape a sheet and are no part of its calculation."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from cbow_core.base.numerals import DEFAULT_DECIMALS


@dataclass(frozen=True)
class Viewing:
    language: str = "en"
    decimals: int = DEFAULT_DECIMALS
    # The block of each long axis that is unfolded.
    unfolded: Mapping[str, int] = field(default_factory=dict)
