"""StageText a table's numbers from the titles, headers and labels around them."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from cbow_core.base.messages import InputError, excerpt, msg
from cbow_core.base.numerals import plain_numeral
from cbow_core.matrices.grid import Grid, counts_up, is_number, split_text
from cbow_core.matrices.matching import Side

# What was meant as a number, though it may not be one. It is never dropped as a label.
_MEANT_AS_NUMBER = re.compile(r"[-+−–]?(?:\d*[.,]\d.*|n/a|nan|inf(?:inity)?|∞)|#[A-Z/0]+[!?]?", re.IGNORECASE)
_WHOLE = re.compile(r"[-+−]?\d+")
_ROW_NUMBER = re.compile(r"\d+(?:[.,]0+|[.:)])?")
_CORNER = re.compile(r"w\W?_?(?:in|out)\W?|words?|tokens?|dim\w*|index|id|row|#", re.IGNORECASE)
_INDEX = re.compile(
    r"(?:(?:word|token)\W?_?)?(?:index|idx|id)|i|row|no\.?|#|rank|count|freq\w*|unnamed.*|stt|序号|编号|索引",
    re.IGNORECASE,
)
_GROUPED = re.compile(r"[-+−]?[1-9]\d{0,2}([.,])\d{3}")


class Table(NamedTuple):
    cells: Grid
    row_labels: list[str] | None
    column_labels: list[str] | None

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.cells), len(self.cells[0])

    def transposed(self) -> "Table":
        return Table(
            [list(column) for column in zip(*self.cells, strict=True)], self.column_labels, self.row_labels
        )


def pasted_rows(text: str) -> Grid:
    """A pasted text's rows, in which a blank cell keeps its place."""
    rows = split_text(text)
    while rows and not rows[-1]:
        rows.pop()
    if all(len(row) < 2 for row in rows):
        rows = [row or [""] for row in rows]  # in a column, an empty line is a blank cell
    else:
        rows = [row for row in rows if len(row) > 1 or any(row)]
        if "\t" in text:
            width = max(map(len, rows))
            rows[1:] = [row + [""] * (width - len(row)) for row in rows[1:]]
        else:
            width = max(map(_filled, rows)) or 1
            rows = [row[:width] for row in rows]  # lines may end in their separator
    return rows or [[""]]


def read_table(rows: Grid, sides: Sequence[Side]) -> Table:
    """The numbers as written and the labels around them, in rows meant for a table with these sides."""
    if not any(map(any, rows)):
        return Table([[""] * max(map(len, rows)) for _ in rows], None, None)
    words = {label.casefold() for side in sides if side.has_words for label in side.labels}
    if not (table := _labelled_as(rows, sides)):
        rows = _without_index_name(_without_bare_shape(rows, sides), sides)
        rows = _words_first(_without_index(rows), words)
        table = _labelled_as(rows, sides) or _without_counts(_without_notes(_find_table(rows, words)), words)
    _check_numbers(table.cells)
    return table


def _labelled_as(rows: Grid, sides: Sequence[Side]) -> Table | None:
    """A table whose labels are all known, so that it does not matter what they look like."""
    header, *body = rows
    if not body or any(len(row) != len(header) for row in body):
        return None

    def known(labels: list[str]) -> bool:
        return any(side.has_all(labels) for side in sides)

    down = [row[0] for row in body]
    if not header[0] and known(header[1:]) and (known(down) or all(map(_is_word, down))):
        return Table([row[1:] for row in body], down, header[1:])
    if len(body) == 1 and known(header) and not any(map(is_number, header)) and not _is_word(down[0]):
        return Table(body, None, header)
    return None


def all_whole(rows: Grid) -> bool:
    return all(_WHOLE.fullmatch(cell) for row in rows for cell in row if cell)


def _is_word(cell: str) -> bool:
    return bool(cell) and not _MEANT_AS_NUMBER.fullmatch(cell) and not is_number(cell)


def _mostly_words(cells: Sequence[str]) -> bool:
    return 2 * sum(map(_is_word, cells)) > sum(map(bool, cells))


def _filled(row: list[str]) -> int:
    return max((place + 1 for place, cell in enumerate(row) if cell), default=0)


def _lists(words: Collection[str], cells: Sequence[str]) -> bool:
    return len(words) > 1 and {cell.casefold() for cell in cells} >= set(words)


def _without_bare_shape(rows: Grid, sides: Sequence[Side]) -> Grid:
    """The rows without a line such as “3 2”, above or below them, that states their number and length."""
    numbered = [place for place, row in enumerate(rows) if any(map(is_number, row))]
    for place in numbered[:1] + numbered[-1:]:
        stated = [cell for cell in rows[place] if cell]
        rest = [[cell for cell in rows[at] if is_number(cell)] for at in numbered if at != place]
        if (
            len(rest) > 1
            and counts_up(rest[0])
            and not all_whole(rest)
            and stated[:1] == [str(len(rest) - 1)]
        ):
            rest.pop(0)  # pandas's header
        if (
            not rest
            or any(len(row) != len(rest[0]) for row in rest)
            or stated != [str(len(rest)), str(len(rest[0]))]
        ):
            continue
        if not rows[place][0] or counts_up(stated):
            continue  # a header
        lengths = sorted(map(len, sides))
        counts = [len(side) for side in sides if side.has_words]
        could_be_row = all(_filled(rows[at]) == 2 for at in numbered) and len(rest[0]) == 2
        is_needed = lengths == sorted([len(numbered), 2]) or len(numbered) in counts
        if not could_be_row or (not is_needed and (len(rest) in counts or lengths == sorted([len(rest), 2]))):
            return rows[:place] + rows[place + 1 :]
        if not all_whole(rest):
            raise InputError(
                msg(
                    "“{numbers}” could be the matrix's shape or a row of it. "
                    "If it is the shape, remove it; if not, write it with decimals, as in 2.0.",
                    numbers=" ".join(stated),
                )
            )
    return rows


def _without_index_name(rows: Grid, sides: Sequence[Side]) -> Grid:
    """pandas prints the name of its index on a line of its own, under the header."""
    for place, (header, lone, below) in enumerate(zip(rows[:3], rows[1:], rows[2:], strict=False), 1):
        if _filled(lone) != 1 or len(below) < 2 or _filled(header) not in (len(below) - 1, len(below)):
            continue
        is_name = _is_word(lone[0]) and not any(side.has_all(lone[:1]) for side in sides)
        is_header = counts_up(header[1 - len(below) :]) or not any(map(is_number, header))
        # With blanks after it, it could label a row that is left blank.
        if is_name and is_header and (len(lone) == 1 or any(side.has_words for side in sides)):
            return rows[:place] + rows[place + 1 :]
    return rows


def _without_index(rows: Grid) -> Grid:
    """The rows without the columns that only number them, before a column of words."""
    last = rows[-1]
    at = next((place for place, cell in enumerate(last[:-1]) if _is_word(cell)), len(last))
    if at == len(last):
        return rows
    body = [row for row in rows if len(row) == len(last) and _is_word(row[at]) and not _is_word(row[-1])]
    if at and body and not all(_ROW_NUMBER.fullmatch(cell) for cell in body[0][:at]):
        body.pop(0)  # a header
    if len(body) < 2:
        return rows
    numbers = [[row[place] for row in body] for place in range(at)]
    if numbers and all(
        len(set(each)) == len(each) and all(map(_ROW_NUMBER.fullmatch, each)) for each in numbers
    ):
        return [
            row[max(at - len(last) + len(row), 0) :] if len(row) >= len(last) - 1 else row for row in rows
        ]
    after = [row[at + 1] for row in body]
    if counts_up(after) and len(rows) == len(body) > 2 and not all_whole([row[at + 2 :] for row in body]):
        raise unclear_labels(after)
    return rows


def _words_first(rows: Grid, words: Collection[str]) -> Grid:
    """Under a header, the words may stand in any column, among row numbers and columns of notes."""
    if len(rows) != len(words) + 1 or len(set(map(len, rows))) > 1:
        return rows
    columns = [list(column) for column in zip(*rows, strict=True)]
    if not (labels := next((column for column in columns[1:] if _lists(words, column[1:])), None)):
        return rows

    def is_aside(name: str, *cells: str) -> bool:
        return all(map(_is_word, cells)) or (not name and all(map(_ROW_NUMBER.fullmatch, cells)))

    kept = [column for column in columns if column is not labels and not is_aside(*column)]
    return [list(row) for row in zip(labels, *kept, strict=True)] if _is_word(labels[0]) else rows


def _without_counts(table: Table, words: Collection[str]) -> Table:
    """The table without the columns of whole numbers that are headed “index”, “count” or the like."""
    header = table.column_labels or []
    kept = [
        place
        for place, label in enumerate(header)
        if not (_INDEX.fullmatch(label) and all(_ROW_NUMBER.fullmatch(row[place]) for row in table.cells))
    ]
    # Labels of which one is a word of the lesson are all meant as words.
    if len(kept) in (0, len(header)) or any(label.casefold() in words for label in header):
        return table
    return Table(
        [[row[at] for at in kept] for row in table.cells], table.row_labels, [header[at] for at in kept]
    )


def _without_notes(table: Table) -> Table:
    """The table without its last column, if that has a header and only words under it."""
    if table.column_labels and len(table.column_labels) > 1 and all(_is_word(row[-1]) for row in table.cells):
        return Table([row[:-1] for row in table.cells], table.row_labels, table.column_labels[:-1])
    return table


def _find_table(rows: Grid, words: Collection[str]) -> Table:
    """The table in some rows. A line that lists the given words is labels, even if they look like numbers."""
    header, body = _header_and_body(rows, words)
    width = len(body[0])
    if width == 1:
        return Table(body, None, header if len(header) == 1 else None)
    if len(body) > 1 and all(_is_word(row[-1]) and not _is_word(row[0]) for row in body[1:]):
        header, *body = (row[-1:] + row[:-1] for row in (header, *body))  # the labels stand on the right
    side = [row[0] for row in body]
    labelled = _mostly_words(side) or _lists(words, side)
    if len(body) > 1 and _starts_with_header(body, labelled, words):
        header, labelled = body.pop(0), True
    elif header and not labelled:
        labelled = _starts_with_labels(header, body, words)
    if labelled:
        return Table([row[1:] for row in body], [row[0] for row in body], header[1 - width :] or None)
    return Table(body, None, header if len(header) == width else None)


def _header_and_body(rows: Grid, words: Collection[str]) -> tuple[list[str], Grid]:
    """The rectangle that holds the numbers and, if it could head their columns, the line above it."""
    numbered = [row for row in rows if any(cell and not _is_word(cell) for cell in row)]
    if not numbered:
        text = excerpt(next((cell for row in rows for cell in row if cell), ""))
        raise InputError(msg("There is no number in “{text}”. Give rows of numbers.", text=text))
    last = max(numbered[-2:], key=lambda row: sum(not _is_word(cell) for cell in row if cell))
    width, side = len(last), [row[0] for row in rows if row]
    labelled = _is_word(last[0]) or _lists(words, side)

    def is_text(row: list[str]) -> bool:
        """A title, a header or a note, as against a row of the table."""
        numbers = [cell for cell in row if cell and not _is_word(cell)]
        if _lists(words, row):
            return len(row) <= len(words) + 1 and (not labelled or len(numbers) < width - 1 or not row[0])
        if not all_whole([numbers]) or not any(map(_is_word, row)):
            return False
        if labelled and len(row) == width and not any(row[1:]):
            # One word before blanks labels a row left blank, unless a header is still to come.
            return " " in row[0] or any(any(each) and not each[0] for each in rows[rows.index(row) :])
        return _filled(row) < width - 1 or not numbers or (_mostly_words(row) and len(numbers) != width - 1)

    first = next((place for place, row in enumerate(rows) if any(row) and not is_text(row)), len(rows) - 1)
    above = [row for row in rows[:first] if any(row)]
    body = rows[first:] if above else rows[:]
    while len(body) > 1 and len(body[-1]) < width and _mostly_words(body[-1]) and is_text(body[-1]):
        body.pop()
    # pandas prints its header without a corner, and a word2vec file starts with its shape.
    has_index = counts_up(body[0]) and counts_up([row[0] for row in body[1:]])
    if len(body) > 1 and len(body[0]) < width and all_whole(body[:1]) and (labelled or has_index):
        above.append(body.pop(0))
    _check_rectangle(body, width)
    header = max(reversed(above), key=lambda row: _lists(words, row), default=[])
    header = header[: _filled(header)]
    if len(header) > width and not header[0] and _lists(words, header):
        _check_rectangle([header], width)  # else a column of labels could pass for the missing one
    return header if len(header) in (width - 1, width) else [], body


def _starts_with_header(body: Grid, labelled: bool, words: Collection[str]) -> bool:
    """Whether a first row that holds numbers labels the columns."""
    (corner, *labels), rest = body[0], body[1:]
    side = [row[0] for row in rest]
    if corner and _is_word(corner) and counts_up(labels):
        if words:
            names_words = any(label.casefold() in words for label in side)
            return corner.casefold() not in words and (names_words or counts_up(side))
        return _is_labels(corner, labels, [row[1:] for row in rest])
    if corner or not all(labels) or (any(side) and not all(side)):
        return False
    if counts_up(labels):
        return any(_is_word(cell) or all_whole([[cell]]) for cell in side)
    return labelled or any(map(_is_word, labels)) or (counts_up(side) and all_whole([labels]))


def _starts_with_labels(header: list[str], body: Grid, words: Collection[str]) -> bool:
    """Whether a first column that holds numbers, under a header, labels the rows."""
    corner, side = header[0], [row[0] for row in body]
    if not corner:
        return True
    if len(header) < len(body[0]):
        return len(header) > 1 and counts_up(side)
    if not counts_up(side) or corner.casefold() in words:
        return False
    if any(label.casefold() in words for label in header):
        return True
    return bool(_CORNER.fullmatch(corner)) if words else _is_labels(corner, side, [row[1:] for row in body])


def _is_labels(corner: str, counting: list[str], rest: Grid) -> bool:
    if _CORNER.fullmatch(corner):
        return True
    if all_whole(rest) or len(counting) == 1:
        return False
    raise unclear_labels(counting)


def unclear_labels(counting: list[str]) -> InputError:
    return InputError(
        msg(
            "“{numbers}” could be labels or numbers of the matrix. "
            "If they are labels, remove them; if not, write them with a decimal, as in 1.0.",
            numbers=excerpt(", ".join(counting)),
        )
    )


def _check_rectangle(rows: Grid, width: int) -> None:
    for row in (row for row in rows if len(row) != width):
        raise InputError(
            msg(
                "The rows differ in length: “{row}” has {found} where another has {width}. Make them equal.",
                row=excerpt(" ".join(row)),
                found=len(row),
                width=width,
            )
        )


def _check_numbers(cells: Grid) -> None:
    """Refuse a cell that is neither blank nor clearly one number."""
    for row_number, row in enumerate(cells, 1):
        for column_number, cell in enumerate(row, 1):
            if cell and not is_number(cell):
                raise InputError(
                    msg(
                        "“{text}”, in row {row} and column {column} of the numbers, is not a finite number. "
                        "Write one such as 0.5, −0.3, 1e-2 or 1/3.",
                        text=excerpt(cell),
                        row=row_number,
                        column=column_number,
                    )
                )
    written = [cell for row in cells for cell in row]
    marks = {mark for mark in ".," if any(mark in cell for cell in written)}
    for cell in (cell for cell in written if len(marks) > 1 and _GROUPED.fullmatch(cell)):
        raise InputError(
            msg(
                "Both points and commas are used, so “{text}” could be {small} or {large}. "
                "Use one decimal mark, and none for thousands.",
                text=cell,
                small=plain_numeral(cell),
                large=re.sub(r"[.,]", "", cell),
            )
        )
