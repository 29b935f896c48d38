"""Similarity ratings and analogy questions, as they are published."""

import io
import re
from collections import Counter, deque
from collections.abc import Sequence
from functools import partial
from itertools import islice, pairwise
from statistics import fmean
from typing import IO, NamedTuple

from cbow_core.base import files, limits
from cbow_core.base.messages import InputError, Message, excerpt, msg
from cbow_core.base.numerals import parse_number
from cbow_core.io import Rows, archives
from cbow_core.io.tables import MARKS_OR_SPACES, counts_up, find_separator, is_number, iter_rows
from cbow_core.io.text import text_blocks
from cbow_core.lesson.text import lower_case
from cbow_core.vectors.published import Skipped, first_readable, numbered_lines

MOST_ROWS = 100_000
_TITLE_LINES, _TELLING_ROWS, _WIDEST = 5, 2_000, 200
_WORD_NAME = re.compile(r"(?:word|term|w)[\W_]?[1-4a-d]|[a-d]\*?|target|answer")
_RATING_NAME = re.compile(r"sim|score|rating|mean|human|av(?:era)?g|related|gold")
_RATER_NAME = re.compile(r"annotator|rater|judge|subject")
_ASIDE_NAME = re.compile(
    r"(?:pair[\W_]?)?(?:id|index|no\.?)|row|rank|unnamed.*|pos\d?|type|kind|category|section|relation"
)
# A part of speech, or a kind of relation.
_TAG = re.compile(r"[a-z]|noun|verb|adj|adv|(?:nn|vb|jj)\w*|(?:nouns|verbs|adjectives|adverbs)")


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


class _Columns(NamedTuple):
    words: list[int]
    ratings: list[int]  # none for analogies; several where each person's is given
    section: int | None = None

    def row(self, cells: list[str], width: int, section: str) -> Pair | Question | None:
        # Where more ratings follow the one that is read, their number may vary.
        last = max(self.words + self.ratings)
        if len(cells) != width and not (self.ratings and last + 1 < min(width, len(cells) + 1)):
            return None
        words = [cells[at] for at in self.words]
        if not self.ratings:
            return Question(tuple(words), section if self.section is None else cells[self.section])
        ratings = [parse_number(cells[at]) for at in self.ratings if is_number(cells[at])]
        return Pair(words[0], words[1], fmean(ratings)) if ratings and all(words) else None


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
    width = Counter(map(len, reversed(table[:_TELLING_ROWS]))).most_common(1)[0][0]
    above, names = _header(table, width)
    body = [cells for cells in table[above:_TELLING_ROWS] if len(cells) == width]
    columns = _columns(body, names, separator) if body and width <= _WIDEST else None
    rows: list[Pair | Question] = []
    skipped = Skipped()
    for place, (number, text, section) in enumerate(lines[above:], above):
        if columns and (row := columns.row(table[place], width, section)):
            rows.append(row)
        elif columns and not rows and place < _TITLE_LINES and not any(names):
            above = place + 1
        else:
            skipped.add(msg("Line {line}, “{text}”, does not fit.", line=number, text=excerpt(text)))
    if not (columns and rows) or skipped.are_many(len(rows)):
        raise InputError(
            msg(
                "{problem} Every row must hold two words and a rating (cup mug 8.5), "
                "or every row four words (man woman king queen).",
                problem=skipped.first[0] if skipped.count else msg("The file has no rows to score."),
            )
        )
    # A broken first row looks like a header, so the person gets to see what was passed over.
    notes = [msg("Taken as a header: “{title}”.", title=excerpt(lines[above - 1][1]))] * bool(above)
    if width > len(columns.words) + bool(columns.ratings):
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
    cells = [cell.strip() for cell in next(iter_rows([lower_case(line)], separator))]
    while cells and not cells[-1]:
        cells.pop()
    return cells[:1] + list(filter(None, cells[1:])) if separator == "\t" else cells  # tabs may only align


def _header(table: Rows, width: int) -> tuple[int, list[str]]:
    """The number of lines above the rows, and the columns' names, which are "" where there is no header."""
    for place, (cells, below) in enumerate(pairwise(table[: _TITLE_LINES + 1])):
        names_words = len({cell for cell in cells if _WORD_NAME.fullmatch(cell)})
        heads_ratings = any(map(is_number, below)) and not any(map(is_number, cells))
        is_named = names_words > 1 or any(map(_RATING_NAME.search, cells))
        if len(cells) in (width - 1, width) and (names_words >= 4 or (heads_ratings and is_named)):
            # R and pandas print no name above their column of row numbers.
            blanks = [""] * (width - len(cells))
            is_shifted = below[0].isdecimal() and not _RATING_NAME.search(cells[0])
            return place + 1, blanks + cells if is_shifted else cells + blanks
    return 0, [""] * width


def _columns(body: Rows, names: Sequence[str], separator: str) -> _Columns | None:
    columns = list(zip(*body, strict=True))
    numbers = [at for at, cells in enumerate(columns) if 2 * sum(map(is_number, cells)) >= len(body)]
    texts = [at for at, cells in enumerate(columns) if any(cells) and at not in numbers]
    if len(texts) < 2:
        return None

    def is_aside(at: int) -> bool:
        """A column of row numbers, parts of speech or categories."""
        is_index = (
            at < texts[0] and all(map(str.isdecimal, columns[at])) and not _RATING_NAME.search(names[at])
        )
        is_index = is_index and (len(numbers) > 1 or len(texts) > 3 or counts_up(columns[at]))
        return is_index or bool(_ASIDE_NAME.fullmatch(names[at])) or all(map(_TAG.fullmatch, columns[at]))

    def likeliest(count: int, tie: int) -> list[int]:
        def likelihood(at: int) -> tuple[int, ...]:
            return bool(_WORD_NAME.fullmatch(names[at])), not is_aside(at), len(set(columns[at])), tie * at

        return sorted(sorted(texts, key=likelihood)[-count:])

    ratings = [at for at in numbers if not is_aside(at)]
    are_named = sum(bool(_WORD_NAME.fullmatch(names[at])) for at in texts) >= 4
    if are_named or (len(texts) >= 4 and not ratings):
        words = sorted(
            likeliest(4, 1),
            key=lambda at: (names[at] == "answer", names[at] == "target", names[at]) * are_named,
        )
        return _Columns(words, [], next((at for at in texts if at not in words), None))
    named = [at for at in ratings if _RATING_NAME.search(names[at])]
    raters = [at for at in ratings if _RATER_NAME.search(names[at])]
    if separator == "," and len(ratings) == 2 and not names[ratings[1]] and ratings[1] == ratings[0] + 1:
        halves = [cells[ratings[0] :] for cells in body]
        if all("".join(each).isdecimal() for each in halves):
            raise InputError(
                msg(
                    "“{text}” could be one rating or two. Write decimals with a point.",
                    text=excerpt(",".join(halves[0])),
                )
            )
    return _Columns(likeliest(2, -1), named[:1] or raters or ratings[:1]) if ratings else None
