"""A pasted text, a CSV file or a workbook as rows of cells. Every cell is text, so 007 stays 007."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from cbow_core.base.messages import InputError, msg
from cbow_core.base.numerals import parse_number
from cbow_core.io.text import LONGEST_LINE, decode
from cbow_core.io.workbook import Workbook, is_workbook

Rows = list[list[str]]

MARKS, MARKS_OR_SPACES = "\t;|,", "\t;| ,"
_SAMPLE_ROWS, _SAMPLE_CELLS = 50, 12
# The space is a separator too in “0.1, 0.2” and “cat 0.1, 0.2”. R puts words in quotes.
_SPACED_CELL = re.compile(r'"([^"]*)"(?!\S)|(\S+?),?(?!\S)')

csv.field_size_limit(max(csv.field_size_limit(), LONGEST_LINE))  # a cell may be a whole article


def read_rows(data: bytes, encoding: str = "utf-8") -> Rows:
    """The rows of a CSV or TSV file, or of a workbook's only filled sheet."""
    return Workbook(data).only_sheet() if is_workbook(data) else split_rows(decode(data, encoding))


def split_rows(text: str, separators: str = MARKS) -> Rows:
    """Cells come without spaces around them. Rows may differ in length, and a blank line is an empty row."""
    lines = re.split(r"\r\n?|\n", text.rstrip("\r\n"))
    rows = iter_rows(lines, find_separator(lines, separators))
    return [[cell.strip() for cell in row] for row in rows]


def find_separator(lines: Sequence[str], separators: str = MARKS) -> str:
    """The one that makes most rows equally long. A tie goes to the one that leaves fewest cells of text."""
    sample = list(islice(filter(str.strip, lines), 20 * _SAMPLE_ROWS))
    if 2 * len(tabbed := [line for line in sample if "\t" in line]) > len(sample):
        sample = tabbed  # else a title's spaces could tip the balance

    def fit(separator: str) -> tuple[int, int]:
        rows = [row for row in islice(iter_rows(sample, separator), _SAMPLE_ROWS) if len(row) > 1]
        cells = [cell for row in rows for cell in row[:_SAMPLE_CELLS] if cell]
        # A row with a number counts twice, so that lines of title do not outvote a short table.
        widths = Counter(
            len(row) for row in rows + [row for row in rows if any(map(is_number, row[:_SAMPLE_CELLS]))]
        )
        return max(widths.values(), default=0), sum(map(is_number, cells)) - len(cells)

    present = [each for each in separators if each == " " or any(each in line for line in sample)]
    return max(present, key=fit, default=separators[0])


def iter_rows(lines: Iterable[str], separator: str, width: int | None = None) -> Iterator[list[str]]:
    """Quotes are only text where they do not pair up, or would join lines into a row of another `width`."""
    if separator == " ":
        yield from ([quoted or bare for quoted, bare in _SPACED_CELL.findall(line)] for line in lines)
        return
    rest, again, used = iter(lines), deque[str](), list[str]()

    def feed() -> Iterator[str]:
        while (line := again.popleft() if again else next(rest, None)) is not None:
            used.append(line)
            yield line + "\n"

    while True:
        try:
            for row in csv.reader(feed(), delimiter=separator, skipinitialspace=True, strict=True):
                if len(used) > 1 and width not in (None, len(row)):
                    break
                used.clear()
                yield row
            else:
                return
        except csv.Error:
            if len(used[-1]) > LONGEST_LINE:
                raise InputError(msg("A line is far too long for a table. Choose another file.")) from None
        yield used[0].split(separator)
        again.extendleft(reversed(used[1:]))
        used.clear()


def trimmed(row: list[str]) -> list[str]:
    """Without the blank cells at its end."""
    return row[: max((place for place, cell in enumerate(row, 1) if cell), default=0)]


def is_number(cell: str) -> bool:
    try:
        parse_number(cell)
    except InputError:
        return False
    return True


def counts_up(cells: Sequence[str]) -> bool:
    """Whether these are 0, 1, 2… or 1, 2, 3…"""
    return any(list(cells) == [str(start + step) for step in range(len(cells))] for start in (0, 1))
