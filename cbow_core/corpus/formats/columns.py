"""The column of text in a table: CSV, TSV, JSON or JSON Lines."""

import html
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from cbow_core.base.messages import InputError, excerpt, msg
from cbow_core.corpus.formats.log import Log
from cbow_core.corpus.formats.markup import page_text
from cbow_core.corpus.formats.scripts import UNSPACED
from cbow_core.io.tables import find_separator, is_number, iter_rows
from cbow_core.io.text import lines_in
from cbow_core.lesson.text import nfc

Row = list[str]

_SAMPLE_ROWS, _TITLE_ROWS, _MOST_OFFERED = 200, 8, 4
_TEXT_NAME = re.compile(
    r"(?:(?:review|comment|message|tweet|full)[\W_]?)?(?:text|body|content)"
    r"|(?:review|comment|sentence|tweet|message|token)s?|văn bản|nội dung|bình luận|文本|内容|评论",
    re.IGNORECASE,
)
_WORD = re.compile(rf"{UNSPACED}{{1,2}}|(?<!\S)[^\w\s]*[^\W\d_]\S*")
_TAG = re.compile(r"</?(?:br|p|a|b|i|div|span|em|strong|li)\b[^<>]*>", re.IGNORECASE)
_JSON = re.compile(r'\s*(?:\[\s*){0,2}(?:\{\s*"[^"\n]*"\s*:|\[\s*"(?:[^"\\\n]|\\.)*"\s*[,\]])')


class Table(NamedTuple):
    names: Row
    rows: Iterator[Row]


def is_json(head: str) -> bool:
    return bool(_JSON.match(head))


def json_table(blocks: Iterable[str], head: str) -> Table:
    """Each record, text or list of words is a row. JSON Lines is streamed, and other JSON is read whole."""
    first, _, rest = head.strip().partition("\n")
    if rest and _parsed(first) is not None:
        records: Iterator[Any] = map(_parsed, filter(str.strip, lines_in(blocks)))
    else:
        whole = _parsed("".join(blocks))
        if isinstance(whole, dict):
            lists = [value for value in whole.values() if isinstance(value, list)]
            whole = lists[0] if len(lists) == 1 else [whole]
        records = iter(whole or [])
    sample = list(islice(records, _SAMPLE_ROWS))
    names = list(
        dict.fromkeys(key for each in sample for key, value in _fields(each).items() if _text(value))
    )
    if not names:
        raise InputError(
            msg("The file is JSON that is damaged, or that holds no list of texts. Save its text as .txt.")
        )
    rows = ([_text(fields.get(name)) for name in names] for fields in map(_fields, chain(sample, records)))
    return Table(names, (row if any(row) else [] for row in rows))


def _parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _fields(record: object) -> dict[str, object]:
    return record if isinstance(record, dict) else {"1": record}


def _text(value: object) -> str:
    words = value if isinstance(value, list) else [value]
    text = " ".join(" ".join(word.split()) for word in words if isinstance(word, str))
    return text.replace("\0", "").encode(errors="ignore").decode()  # JSON can spell half a character


def csv_table(blocks: Iterable[str], head: str, suffix: str, column: str | None) -> Table | None:
    """None for a text that is no table. Prose has commas too, so a file not named as one needs more signs."""
    is_named, lines = suffix in (".csv", ".tsv") or column is not None, head.split("\n")
    separator = find_separator(lines)
    if not (sample := list(islice(filter(any, iter_rows(lines, separator)), _SAMPLE_ROWS))):
        return None
    headers = [
        row
        for row in sample[:_TITLE_ROWS]
        if (is_named or len(row) > 1)
        and any(_TEXT_NAME.fullmatch(cell.strip()) or (cell == column and not cell.isdigit()) for cell in row)
    ]
    width = Counter(map(len, headers[-1:] or sample)).most_common(1)[0][0]
    body = [row for row in sample if len(row) == width]
    top = sample.index(headers[-1] if headers else body[0])
    has_header = bool(headers) or all(_words([cell]) < 2 and not is_number(cell) for cell in sample[top])
    columns = list(zip(*(body[has_header:] or body), strict=True))
    # In prose a space follows a comma, and no column holds only numbers or a few labels.
    is_tight = 2 * sum(line.partition(separator)[2].startswith(" ") for line in lines[:_SAMPLE_ROWS]) < len(
        body
    )
    is_regular = (
        width > 1 and top <= _TITLE_ROWS and len(body) >= (0.5 if is_named else 0.9) * len(sample[top:])
    )
    has_signs = has_header or any(map(_are_labels, columns))
    if separator == "\t":
        is_sure = is_regular and sum(map(any, columns)) > 1
    else:
        is_sure = is_regular and ((is_tight or has_signs) if is_named else (is_tight and has_signs))
    is_headed = bool(headers) and (is_named or is_regular)
    if not (is_headed or is_sure):
        if not is_named:
            return None
        width, top, has_header = 1, 0, len(sample[0]) == 1 and _words(sample[0]) < 2
    elif not is_headed and column is None and max(map(_words, columns)) < 1.5:
        return None  # rows of single words, such as shopping baskets, are sentences themselves
    names = [(has_header and cell.strip()) or str(place) for place, cell in enumerate(sample[top][:width], 1)]
    rows = filter(any, iter_rows(lines_in(blocks), separator, width))
    return Table(names, islice(rows, top + has_header, None))


def _words(cells: Iterable[str]) -> float:
    """How many a cell has, on average."""
    counts = [len(_WORD.findall(cell[:1000])) for cell in cells]
    return sum(counts) / max(len(counts), 1)


def _are_labels(cells: Sequence[str]) -> bool:
    are_few = any(cells) and 3 * len(set(cells)) <= len(cells) and _words(cells) <= 2
    return are_few or 2 * sum(map(is_number, cells)) > len(cells)


def column_text(table: Table, column: str | None, log: Log) -> Iterator[str]:
    """The text of each row, with a blank line after it."""
    names, sample = list(map(nfc, table.names)), list(islice(table.rows, _SAMPLE_ROWS))
    columns = [[row[at] for row in sample if len(row) >= len(names)] for at in range(len(names))]

    def wordiness(at: int) -> tuple[bool, float]:
        words = _words(distinct := set(columns[at])) * len(distinct)
        return bool(words and _TEXT_NAME.fullmatch(names[at])), words

    ranked = sorted(range(len(names)), key=wordiness, reverse=True)
    chosen = ranked[0] if column is None else _column_named(column, names)
    others = [
        at for at in ranked if at != chosen and _words(columns[at]) >= 1.5 and not _are_labels(columns[at])
    ]
    log.columns = log.columns or [names[at] for at in (chosen, *others[:_MOST_OFFERED])]
    for row in chain(sample, table.rows):
        if len(row) <= chosen:
            log.left_out["rows"] += 1
            continue
        # Cells too many are pieces of a text whose separators were not quoted.
        text = ", ".join(row[chosen : chosen + 1 + max(len(row) - len(names), 0)])
        yield ("".join(page_text([text])) if _TAG.search(text) else html.unescape(text)) + "\n\n"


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
