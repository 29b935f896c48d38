"""Similarity ratings and analogy questions, as they are published."""

import io
import re
from collections import Counter, deque
from functools import partial
from itertools import compress, islice
from statistics import fmean
from typing import IO, NamedTuple

from cbow_core.base import files, limits
from cbow_core.base.messages import InputError, Message, excerpt, msg
from cbow_core.base.numerals import parse_number
from cbow_core.io import Rows, archives
from cbow_core.io.tables import MARKS_OR_SPACES, counts_up, find_separator, is_number, iter_rows, trimmed
from cbow_core.io.text import text_blocks
from cbow_core.lesson.text import lower_case
from cbow_core.vectors.published import Skipped, first_readable, numbered_lines

MOST_ROWS = 100_000
_TITLE_LINES, _SAMPLE_ROWS, _WIDEST = 5, 2_000, 200
_WORD_NAME = re.compile(r"(?:word|term|w)[\W_]?[1-4a-d]|[a-d]\*?|target|answer")
_RATING_NAME = re.compile(r"sim|score|rating|mean|human|av(?:era)?g|related|gold")
_RATER_NAME = re.compile(r"annotator|rater|judge|subject")
_ASIDE_NAME = re.compile(
    r"(?:pair[\W_]?)?(?:id|index|no\.?)|row|rank|unnamed.*|pos\d?|type|kind|category|section|relation"
)
# A part of speech, or a kind of relation.
_TAG = re.compile(r"[a-z]|noun|verb|adj|adv|(?:nn|vb|jj)\w*|(?:nouns|verbs|adjectives|adverbs)")
_RULE = msg("A row must be two words and a rating (cup mug 8.5), or four words (man woman king queen).")

Pattern = tuple[bool, ...]  # which cells of a row are numbers


class Pair(NamedTuple):
    a: str
    b: str
    rating: float


class Question(NamedTuple):
    """a is to b as c is to d."""

    words: tuple[str, ...]
    section: str


class Benchmark(NamedTuple):
    notes: list[Message]  # what was passed over
    rows: list[Pair | Question]  # of one kind


def read_test(data: bytes, encoding: str = "utf-8") -> Benchmark:
    archives.check_size(files.within_limit(data), limits.FILE_BYTES)
    (notes, rows), named = first_readable(
        io.BytesIO(data), limits.FILE_BYTES, partial(_read, encoding=encoding)
    )
    return Benchmark(named + notes, rows)


def count_lines(data: bytes, encoding: str) -> int:
    """In all the texts of a file or archive. A wrong encoding is refused, as by `read_test`."""
    first_readable(
        io.BytesIO(files.within_limit(data)),
        limits.FILE_BYTES,
        lambda file: deque(text_blocks(file, encoding), 0),
    )
    return sum(member.data.count(b"\n") + 1 for member in archives.members(data, limits.FILE_BYTES))


def _read(file: IO[bytes], encoding: str) -> Benchmark:
    lines = _lines(file, encoding)
    separator = find_separator([text for _, text, _ in lines], MARKS_OR_SPACES)
    table = [_cells(text, separator) for _, text, _ in lines]
    # The commonest sequence of words and numbers shows which lines are rows, and what each column holds.
    patterns = [tuple(map(is_number, cells[:_WIDEST])) for cells in table[:_SAMPLE_ROWS]]
    usual = Counter(reversed(patterns)).most_common(1)[0][0]
    top, names = _header(table, usual)
    body = [cells for cells, pattern in zip(table[top:], patterns[top:], strict=False) if pattern == usual]
    words, ratings = _columns(body, names, usual)
    if separator == "," and ratings and not any(names):
        _refuse_split_ratings([cells[ratings[0] :] for cells in body])
    rows, skipped = list[Pair | Question](), Skipped(_RULE)
    # Where more ratings follow the one that is read, their number may vary.
    needed = max(words + ratings) + 1 if ratings else len(usual)
    for cells, (number, text, section) in zip(table[top:], lines[top:], strict=True):
        fits = words and (len(cells) == len(usual) or len(cells) >= needed < len(usual))
        fits = fits and all(cells[at] for at in words)
        if fits and not ratings:
            rows.append(Question(tuple(cells[at] for at in words), section))
        elif fits and (given := [parse_number(cells[at]) for at in ratings if is_number(cells[at])]):
            rows.append(Pair(cells[words[0]], cells[words[1]], fmean(given)))
        else:
            skipped.add(number, text)
    skipped.check(len(rows), least=1)
    # A broken first row looks like a header, so the person gets to see what was passed over.
    notes = [msg("Taken as a header: “{title}”.", title=excerpt(lines[top - 1][1]))] if top else []
    if len(usual) > len(words) + bool(ratings):
        first = rows[0].words if isinstance(rows[0], Question) else (*rows[0][:2], f"{rows[0].rating:g}")
        notes.append(msg("Of its columns, the first row gives “{row}”.", row=excerpt(" · ".join(first), 80)))
    return Benchmark(notes + skipped.notes(), rows)


def _lines(file: IO[bytes], encoding: str) -> list[tuple[int, str, str]]:
    """Each line that may be a row, with its number and its section."""
    numbered = list(islice(numbered_lines(file, encoding), MOST_ROWS + 1))
    if len(numbered) > MOST_ROWS:
        raise InputError(msg("The file has more than the limit of {limit:,} rows.", limit=MOST_ROWS))
    lines, section = [], ""
    for number, line in numbered:
        bare = line.strip(' \t,;|"')
        if bare.startswith(":"):
            section = bare.strip(": ")
        elif bare.strip("-|: ") and not bare.startswith(("#", "```")):
            lines.append((number, line, section))
    if not lines:
        raise InputError(msg("The file has no rows to score."))
    return lines


def _cells(line: str, separator: str) -> list[str]:
    cells = trimmed([cell.strip() for cell in next(iter_rows([lower_case(line)], separator))])
    return cells[:1] + list(filter(None, cells[1:])) if separator == "\t" else cells  # tabs may only align


def _header(table: Rows, usual: Pattern) -> tuple[int, list[str]]:
    """The number of lines above the rows, and the columns' names, which are "" where there is no header."""

    def is_row(cells: list[str]) -> bool:
        if any(usual):
            return len(cells) > 2 and set(map(is_number, compress(cells, usual))) == {True}
        return len(cells) == len(usual) and len(set(filter(_WORD_NAME.fullmatch, cells))) < 4

    top = next((place for place, cells in enumerate(table[: _TITLE_LINES + 1]) if is_row(cells)), 0)
    names = table[top - 1] if top and 0 <= len(usual) - len(table[top - 1]) <= 1 else []
    blanks = [""] * (len(usual) - len(names))
    # R and pandas print no name above their column of row numbers.
    is_shifted = names and table[top][0].isdecimal() and not _RATING_NAME.search(names[0])
    return top, blanks + names if is_shifted else names + blanks


def _columns(body: Rows, names: list[str], usual: Pattern) -> tuple[list[int], list[int]]:
    """The columns of the words and of the ratings. Analogies have no rating, and annotators one each."""
    columns = list(zip(*body, strict=False))[: len(usual)]
    texts = [at for at, cells in enumerate(columns) if any(cells) and not usual[at]]
    if len(texts) < 2:
        return [], []

    def is_aside(at: int) -> bool:
        """A column of row numbers, parts of speech or categories."""
        is_index = (
            at < texts[0] and all(map(str.isdecimal, columns[at])) and not _RATING_NAME.search(names[at])
        )
        is_index = is_index and (sum(usual) > 1 or len(texts) > 3 or counts_up(columns[at]))
        return is_index or bool(_ASIDE_NAME.fullmatch(names[at])) or all(map(_TAG.fullmatch, columns[at]))

    named = [at for at in texts if _WORD_NAME.fullmatch(names[at])]
    if len(named) == 4:
        return sorted(named, key=lambda at: (names[at] == "answer", names[at] == "target", names[at])), []
    ratings = [at for at in range(len(usual)) if usual[at] and not is_aside(at)]
    # Among equals, a category stands before an analogy's words, and after a pair's.
    ranked = sorted(
        texts[::-1] if ratings else texts,
        key=lambda at: (at in named, not is_aside(at), len(set(columns[at]))),
    )
    if not ratings:
        return sorted(ranked[-4:]) if len(texts) >= 4 else [], []
    means = [at for at in ratings if _RATING_NAME.search(names[at])]
    raters = [at for at in ratings if _RATER_NAME.search(names[at])]
    return sorted(ranked[-2:]), means[:1] or raters or ratings[:1]


def _refuse_split_ratings(ends: Rows) -> None:
    if all(len(cells) == 2 and "".join(cells).isdecimal() for cells in ends):
        text = excerpt(",".join(ends[0]))
        raise InputError(msg("“{text}” could be one rating or two. Write decimals with a point.", text=text))
