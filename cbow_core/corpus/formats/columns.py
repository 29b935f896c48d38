"""The column of text in a CSV or TSV file."""

import csv
import html
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from cbow_core.base.messages import InputError, excerpt, msg
from cbow_core.base.streams import LONGEST_LINE
from cbow_core.corpus.formats.log import Log
from cbow_core.corpus.formats.markup import page_text
from cbow_core.corpus.formats.scripts import UNSPACED
from cbow_core.lesson.text import nfc

Row = list[str]

_SUFFIXES = {".csv": ",", ".tsv": "\t"}
_SAMPLE_ROWS, _TITLE_ROWS, _MOST_OFFERED = 200, 8, 4
_TEXT_NAME = re.compile(
    r"(?:(?:review|comment|message|tweet|full)[\W_]?)?(?:text|body|content)|(?:review|comment|sentence|tweet|message)s?"
    r"|văn bản|nội dung|bình luận|文本|内容|评论",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"[-+−(]?\d[\d.,:/ TZ+%)-]*")
_WORD = re.compile(rf"{UNSPACED}{{1,2}}|(?<!\S)[^\w\s]*[^\W\d_]\S*")
_TAG = re.compile(r"</?(?:br|p|a|b|i|div|span|em|strong|li)\b[^<>]*>", re.IGNORECASE)


class Layout(NamedTuple):
    separator: str
    width: int
    rows_above: int  # titles and the header
    names: Sequence[str]
    texts: Sequence[int]  # the column to read, then the others that hold text


def _rows(lines: Iterable[str], separator: str, width: int | None = None) -> Iterator[Row]:
    """The rows that are not blank. Where quotes do not pair up, as in many a TSV file, they are only text."""
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_LINE))  # a cell may be a whole article
    rest, again, used = iter(lines), deque[str](), list[str]()

    def feed() -> Iterator[str]:
        while (line := again.popleft() if again else next(rest, None)) is not None:
            used.append(line)
            yield line + "\n"

    while True:
        try:
            for row in csv.reader(feed(), delimiter=separator, strict=True):
                if len(used) > 1 and width not in (None, len(row)):
                    break
                used.clear()
                if any(map(str.strip, row)):
                    yield row
            else:
                return
        except csv.Error:
            pass
        yield used[0].split(separator)
        again.extendleft(reversed(used[1:]))
        used.clear()


def layout(head: str, suffix: str, column: str | None) -> Layout | None:
    """None for a text that is no table. Prose has commas too, so a file not named as one needs more signs."""
    is_named = suffix in _SUFFIXES or column is not None
    lines = head.split("\n")
    samples = {mark: list(islice(_rows(lines, mark), _SAMPLE_ROWS)) for mark in "\t;|," if mark in head}
    found = (_fitted(rows, mark, is_named, column) for mark, rows in samples.items() if rows)
    table = max(filter(None, found), key=lambda each: each[0], default=(0, None))[1]
    if table is None and is_named and head.strip():
        first = head.lstrip().partition("\n")[0].strip('" ')
        has_header = (
            bool(_TEXT_NAME.fullmatch(first)) or first == column or ("," not in first and _words([first]) < 2)
        )
        table = Layout(_SUFFIXES.get(suffix, ","), 1, has_header, [first if has_header else "1"], [0])
    if table and column is not None:
        wanted = _column_named(column, table.names)
        table = table._replace(texts=[wanted, *(each for each in table.texts if each != wanted)])
    return table if table and table.texts else None


def _fitted(
    rows: list[Row], separator: str, is_named: bool, column: str | None
) -> tuple[float, Layout] | None:
    """How well the rows make a table, and its layout."""

    def is_known(cell: str) -> bool:
        return bool(_TEXT_NAME.fullmatch(cell.strip())) or (
            cell.strip() == column and not _are_numbers([cell])
        )

    known = [at for at, row in enumerate(rows[:_TITLE_ROWS]) if len(row) > 1 and any(map(is_known, row))]
    if not (filled := known[:1] or [at for at, row in enumerate(rows) if sum(map(bool, row)) > 1]):
        return None
    width = Counter(len(rows[at]) for at in filled).most_common(1)[0][0]
    first = next(at for at in filled if len(rows[at]) == width)
    top, *below = rows[first:]
    body = [row for row in below if len(row) == width]
    # Under a header, a longer row has only forgotten its quotes.
    fitting = sum(len(row) >= width for row in below) if is_named and known else len(body)
    share = fitting / max(len(below), 1)
    if first > _TITLE_ROWS or share < (0.5 if is_named else 0.9) or (first > len(below) and not is_named):
        return None
    has_header = bool(known) or _is_header(top, body)
    columns = list(zip(*(body if has_header and body else [top, *body]), strict=True))
    texts = _with_text(columns, [is_known(cell) for cell in top])
    is_tight = 2 * sum(row[1].startswith(" ") for row in body) < len(body)
    has_labels = any(_are_numbers(cells) or _are_labels(cells) for cells in columns)
    if is_named:
        is_sure = separator == "\t" or has_labels or has_header or (is_tight and share >= 0.9)
    else:
        has_text = sum(map(any, columns)) > 1 and _words(columns[texts[0]]) >= 1.5
        is_sure = has_text and (separator == "\t" or (is_tight and (has_labels or has_header)))
    if not (known or is_sure):
        return None
    if not known and column is None and _words(columns[texts[0]]) < 1.5:
        texts = []  # rows of single words, such as shopping baskets, are sentences themselves
    names = [(has_header and nfc(cell.strip())) or str(place) for place, cell in enumerate(top, 1)]
    return share + bool(known), Layout(separator, width, first + has_header, names, texts)


def _is_header(top: Row, body: list[Row]) -> bool:
    """Whether a first row has only single words, or a word above numbers."""
    if all(len(cell.split()) < 2 and _words([cell]) < 3 and not _are_numbers([cell]) for cell in top):
        return True
    return any(
        name and not _are_numbers([name]) and _are_numbers(cells)
        for name, *cells in zip(top, *body, strict=True)
    )


def _with_text(columns: Sequence[Sequence[str]], is_known: Sequence[bool]) -> list[int]:
    """The column that is named as text, else the one with most words, and then a few others with text."""

    def wordiness(at: int) -> tuple[bool, float]:
        words = _words(distinct := set(columns[at])) * len(distinct)
        return is_known[at] and words > 0, words

    first, *rest = sorted(range(len(columns)), key=wordiness, reverse=True)
    return [
        first,
        *[at for at in rest if _words(columns[at]) >= 1.5 and not _are_labels(columns[at])][:_MOST_OFFERED],
    ]


def _words(cells: Iterable[str]) -> float:
    """How many a cell has, on average."""
    counts = [len(_WORD.findall(cell[:1000])) for cell in cells]
    return sum(counts) / len(counts)


def _are_numbers(cells: Sequence[str]) -> bool:
    return 2 * sum(bool(_NUMBER.fullmatch(cell.strip())) for cell in cells) > len(cells)


def _are_labels(cells: Sequence[str]) -> bool:
    return any(cells) and 3 * len(set(cells)) <= len(cells) and _words(cells) <= 2


def _column_named(column: str, names: Sequence[str]) -> int:
    numbers = [str(place + 1) for place in range(len(names))]
    for known in (names, [name.casefold() for name in names], numbers):
        for spelling in (nfc(column), nfc(column).strip().casefold()):
            if spelling in known:
                return known.index(spelling)
    raise InputError(
        msg(
            "The table has no column “{name}”. Choose from: {names}",
            name=excerpt(column),
            names=excerpt(" · ".join(names), 200),
        )
    )


def cells(lines: Iterable[str], table: Layout, log: Log) -> Iterator[str]:
    """The text of each row, with a blank line after it."""
    column = table.texts[0]
    log.columns = log.columns or [table.names[each] for each in table.texts]
    for row in islice(_rows(lines, table.separator, table.width), table.rows_above, None):
        if len(row) <= column:
            log.left_out["rows"] += 1
            continue
        # Cells too many are pieces of a text whose separators were not quoted.
        text = f"{table.separator} ".join(row[column : column + 1 + max(len(row) - table.width, 0)])
        yield ("".join(page_text([text])) if _TAG.search(text) else html.unescape(text)) + "\n\n"
