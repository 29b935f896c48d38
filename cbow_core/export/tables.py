"""A table of a document: its texts, how its digits align, and how it is cut to fit a page."""

import math
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from rich.cells import cell_len

from cbow_core.base.diagram import Role

COLUMN_GAP = 2
# An exponent, −∞ and NaN have no decimal point to align.
_ALIGNS = re.compile(r"[^e∞N]*")
_FRACTION = re.compile(r"\.\d+$")


class Label(NamedTuple):
    text: str
    role: Role | None = None


@dataclass(frozen=True)
class Table:
    """A vector is one row with no row labels; a single number has no column labels either."""

    name: str  # the quantity's, in the Calculation
    symbol: str
    caption: str
    rows: Sequence[Label]
    columns: Sequence[Label]
    cells: Sequence[Sequence[str]]  # "" where a person is to fill one in

    @property
    def widths(self) -> list[int]:
        """The characters that each column needs. The first is that of the row labels."""
        cells = [max(len(text + filler) for text, filler in each) for each in zip(*self.aligned, strict=True)]
        labels = [cell_len(label.text) for label in self.columns] or [0]
        return [max((cell_len(label.text) for label in self.rows), default=0), *map(max, cells, labels)]

    @cached_property
    def aligned(self) -> list[tuple[tuple[str, str], ...]]:
        """Each cell, with what it lacks of its column's longest fraction: 0.35 beside 0.3130 lacks "00"."""

        def filled(column: Sequence[str]) -> list[tuple[str, str]]:
            lengths = [len(match[0]) if (match := _FRACTION.search(text)) else 0 for text in column]
            zeros = ".".ljust(max(lengths), "0") if any(lengths) else ""
            return [
                (text, zeros[length:] if _ALIGNS.fullmatch(text) else "")
                for text, length in zip(column, lengths, strict=True)
            ]

        return list(zip(*map(filled, zip(*self.cells, strict=True)), strict=True))

    def pieces(self, width: int, height: int | None = None, narrowest: int = 0) -> Iterator["Table"]:
        """The table cut to so many characters across and rows down. Each piece keeps its labels."""
        side, *widths = self.widths
        needs = [max(each, narrowest) + COLUMN_GAP for each in widths]
        room = width - side
        # The least room that takes no more pieces, so that the last is not one lonely column.
        count = len(_starts(needs, room))
        starts = _starts(
            needs, bisect_left(range(room), True, key=lambda each: len(_starts(needs, each)) <= count)
        )
        height = math.ceil(len(self.cells) / math.ceil(len(self.cells) / (height or len(self.cells))))
        for top in range(0, len(self.cells), height):
            for left, right in zip(starts, [*starts[1:], len(widths)], strict=True):
                cells = [row[left:right] for row in self.cells[top : top + height]]
                rows, columns = self.rows[top : top + height], self.columns[left:right]
                yield replace(self, rows=rows, columns=columns, cells=cells)


def _starts(needs: Sequence[int], room: int) -> list[int]:
    """The columns at which a new piece starts."""
    starts, used = [0], 0
    for place, needed in enumerate(needs):
        if place and used + needed > room:
            starts.append(place)
            used = 0
        used += needed
    return starts
