"""Tell a table's numbers from its titles and labels. A label is used or reported, never dropped."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from cbow_core.base.messages import InputError, excerpt, msg
from cbow_core.base.numerals import plain_numeral
from cbow_core.io.tables import Rows, counts_up, is_number
from cbow_core.matrices.matching import Side, Target, numbering
from cbow_core.matrices.notation import Block

# What was meant as a number, though it may not be one. It is never taken for a label.
_MEANT_AS_NUMBER = re.compile(r"[-+−–]?(?:\d*[.,]\d.*|n/a|nan|inf(?:inity)?|∞)|#[A-Z/0]+[!?]?", re.IGNORECASE)
_WHOLE = re.compile(r"[-+−]?\d+|")
_ROW_NUMBER = re.compile(r"\d+(?:[.,]0+|[.:)])?")
# The heading of a column that only numbers or counts the words.
_INDEX = re.compile(
    r"(?:(?:word|token)\W?_?)?(?:index|idx|id)|i|row|no\.?|#|rank|count|freq\w*|unnamed.*|stt|序号|编号|索引"
    r"|w\W?_?(?:in|out)\W?|words?|tokens?|dim|dimensions?",
    re.IGNORECASE,
)
_GROUPED = re.compile(r"[-+−]?[1-9]\d{0,2}([.,])\d{3}")


class Table(NamedTuple):
    cells: Rows
    row_labels: list[str]  # empty where there are none
    column_labels: list[str]

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.cells), len(self.cells[0])

    def transposed(self) -> "Table":
        return Table(list(map(list, zip(*self.cells, strict=True))), self.column_labels, self.row_labels)


def read_table(block: Block, target: Target) -> Table:
    """The numbers as written, and the labels around them."""
    rows, words = block.rows, target.words
    if not any(map(any, rows)):
        return Table([[""] * max(map(len, rows)) for _ in rows], [], [])
    if not (table := _fully_labelled(rows, target)):
        header, body, others = _find_body(rows if block.is_literal else _without_shape(rows, target), words)
        table = _split_labels(header, body, words)
        table = table if block.is_literal else _numbering_as_labels(table, target)
        table = Table(table.cells, words.words_in(table.row_labels), words.words_in(table.column_labels))
        if len(words) > 1 and not (words.named(table.row_labels) or words.named(table.column_labels)):
            _check_unused([*block.notes, *map(" ".join, others)], words)
    _check_numbers(table.cells)
    return table


def _fully_labelled(rows: Rows, target: Target) -> Table | None:
    """A table as our Copy button gives it. Its labels are known, so they may look like anything."""
    header, *body = rows
    if not body or any(len(row) != len(header) for row in body):
        return None

    def known(labels: list[str]) -> bool:
        return any(side.has_all(labels) for side in target.sides)

    down = [row[0] for row in body]
    if not header[0] and known(header[1:]) and (known(down) or all(map(_is_word, down))):
        return Table([row[1:] for row in body], target.words.words_in(down), header[1:])
    if len(body) == 1 and known(header) and not any(map(is_number, header)) and not _is_word(down[0]):
        return Table(body, [], header)
    return None


def _is_word(cell: str) -> bool:
    return bool(cell) and not _MEANT_AS_NUMBER.fullmatch(cell) and not is_number(cell)


def _numbers(row: Sequence[str]) -> list[str]:
    return [cell for cell in row if cell and not _is_word(cell)]


def _all_whole(rows: Sequence[Sequence[str]]) -> bool:
    return all(_WHOLE.fullmatch(cell) for row in rows for cell in _numbers(row))


def _lists(words: Side, cells: Sequence[str]) -> bool:
    """Whether these are all the words, which are then labels even if they look like numbers."""
    return 1 < len(words) <= len(cells) <= len(words) + 1 and set(map(words.own, cells)) >= set(words.labels)


def _without_shape(rows: Rows, target: Target) -> Rows:
    """The rows without a line such as “3 2”, above or below them, that states their number and length."""
    numbered = [place for place, row in enumerate(rows) if any(map(is_number, row))]
    for place in numbered[:1] + numbered[-1:]:
        stated = [cell for cell in rows[place] if cell and cell != "[1]"]  # as R prints it
        if len(stated) != 2 or not all(map(str.isdecimal, stated)) or counts_up(stated) or not rows[place][0]:
            continue
        rest = [_numbers(rows[at]) for at in numbered if at != place]
        rest = rest[1:] if rest and counts_up(rest[0]) and stated[0] == str(len(rest) - 1) else rest
        if not rest or stated != [str(len(rest)), str(len(rest[-1]))]:
            continue
        shape = len(rest), len(rest[-1])
        could_be_row = all(len(rows[at]) == 2 == len(_numbers(rows[at])) for at in numbered)
        if (
            not could_be_row
            or target.is_filled_by(shape)
            or (target.is_file and len(rest) == len(target.words))
        ):
            return rows[:place] + rows[place + 1 :]
        if not _all_whole(rest):
            raise InputError(
                msg(
                    "“{numbers}” could be the matrix's shape or a row of it. "
                    "If it is the shape, remove it; if not, write it with decimals, as in 2.0.",
                    numbers=" ".join(stated),
                )
            )
    return rows


def _find_body(rows: Rows, words: Side) -> tuple[list[str], Rows, Rows]:
    """The header if there is one, the rectangle that holds the numbers, and the other lines."""
    if not (numbered := [row for row in rows if _numbers(row) and row[0] != "#"]):
        text = excerpt(next(cell for row in rows for cell in row if cell))
        raise InputError(msg("There is no number in “{text}”. Give rows of numbers.", text=text))
    model = max(reversed(numbered[-2:]), key=lambda row: len(_numbers(row)))
    width, is_labelled = len(model), any(map(_is_word, model))

    def is_text(row: list[str]) -> bool:
        """A title, a header or a note, as against a row of the table."""
        numbers, count = _numbers(row), sum(map(_is_word, row))
        if row is model or _lists(words, row):
            return row is not model
        if not count or (count == 1 and words.own(row[0]) and len(row) > 1 and is_labelled):
            return False
        is_like_a_row = is_labelled and len(row) == width and len(numbers) >= len(_numbers(model))
        return row[0].startswith("#") or (_all_whole([numbers]) and not is_like_a_row)

    first = next(place for place, row in enumerate(rows) if any(row) and not is_text(row))
    above = [row for row in rows[:first] if any(row)]
    body, below = rows[first:] if above else rows[:], []
    while is_text(body[-1]) and not (len(body[-1]) == width and body[-1] in numbered):
        below.append(body.pop())
    # pandas prints the name of its index on a line of its own, under the header.
    if len(body) > 2 and len(body[1]) == 1 and is_text(body[1]) and counts_up(body[0]):
        above.append(body.pop(1))
    if len(body) > 1 and _is_numbered_header(body[0], body[1:], words):
        above.append(body.pop(0))
    for row in (row for row in body if len(row) != width):
        raise InputError(
            msg(
                "The rows differ in length: “{row}” has {found} where another has {width}. Make them equal.",
                row=excerpt(" ".join(row)),
                found=len(row),
                width=width,
            )
        )
    line = max(reversed(above), key=lambda row: _lists(words, row), default=[])
    header = line[1:] if line[:1] == ["#"] and len(line) > len(_numbers(model)) else line[:]
    while header and not header[-1]:
        header.pop()
    # pandas and R print no heading over their row numbers.
    is_numbered = numbering([row[0] for row in body]) and (len(header) > 1 or header == ["0"])
    if len(header) == width - 1 and (is_labelled or is_numbered):
        header = [*header, ""] if _is_word(model[-1]) and not _is_word(model[0]) else ["", *header]
    if len(header) != width or not any(header) or header[-1].endswith((":", "=")):
        return [], body, above + below
    return header, body, [row for row in above + below if row is not line]


def _are_row_numbers(cells: Sequence[str]) -> bool:
    return len(set(cells)) == len(cells) > 1 and all(map(_ROW_NUMBER.fullmatch, cells))


def _is_numbered_header(row: list[str], rest: Rows, words: Side) -> bool:
    """Whether a first row of whole numbers heads the columns, as its corner shows."""
    side = [each[0] for each in rest if each]
    has_labels = any(map(_is_word, side)) or _are_row_numbers(side) or words.has_all(side)
    if len(row) == len(rest[-1]) - 1:
        return counts_up(row) and has_labels
    if not row or not all(row[1:]) or not _all_whole([row]):
        return False
    if not row[0]:
        return len(row) > 1 and (has_labels or (counts_up(row[1:]) and any(map(_WHOLE.fullmatch, side))))
    is_corner = (
        _is_word(row[0]) and not words.own(row[0]) and (_INDEX.fullmatch(row[0]) or not _all_whole(rest))
    )
    return bool(is_corner and counts_up(row[1:]) and (words.named(side) or counts_up(side)))


def _split_labels(header: list[str], body: Rows, words: Side) -> Table:
    """Of the columns that hold no weights, the one with most of the words labels the rows."""
    columns = list(map(list, zip(*body, strict=True)))
    texts = [
        at
        for at, cells in enumerate(columns)
        if 2 * sum(map(_is_word, cells)) > sum(map(bool, cells)) or (at == 0 and _lists(words, cells))
    ]
    numbers = [at for at in range(len(columns)) if at not in texts]
    heads_words = any(map(words.own, header[1:]))

    def is_index(at: int) -> bool:
        if header and at == 0 and (not header[0] or (heads_words and not words.own(header[0]))):
            return not header[0] or _are_row_numbers(columns[0]) or columns[0] in (["0"], ["1"])
        if header and _INDEX.fullmatch(header[at]) and not heads_words:
            return all(map(_ROW_NUMBER.fullmatch, columns[at]))
        return bool(texts) and at < texts[0] < numbers[-1] and _are_row_numbers(columns[at])

    indices = [at for at in numbers if is_index(at)]
    weights = [at for at in numbers if at not in indices] or numbers or list(range(len(columns)))
    asides = [at for at in texts + indices if at not in weights]
    chosen = max(asides, key=lambda at: words.named(words.words_in(columns[at])), default=None)

    def is_aside(at: int) -> bool:
        """Other text among the numbers is a mistake, and must stay to be reported."""
        is_label = at == chosen and at > weights[-1] and (len(body) > 1 or words.has_all(columns[at]))
        is_comment = any(cell.startswith("#") for cell in columns[at])
        return (
            at in indices
            or at < weights[0]
            or is_label
            or is_comment
            or bool(header and header[at] and not words.own(header[at]))
        )

    kept = [at for at in range(len(columns)) if at not in asides or not is_aside(at)]
    labels = columns[chosen] if chosen is not None and chosen not in kept else []
    return Table([[row[at] for at in kept] for row in body], labels, [header[at] for at in kept if header])


def _numbering_as_labels(table: Table, target: Target) -> Table:
    """A first row or column of 1, 2, 3 is labels if the rest is the whole table. Else it may be unclear."""
    is_whole, unclear = target.is_filled_by(table.shape), None
    for is_turned, way in enumerate((table, table.transposed())):
        first, *rest = way.cells
        # Only row numbers may come in another order, and only a file has a header over a single column.
        counts = counts_up(
            sorted(first, key=lambda cell: (len(cell), cell)) if len(first) > 2 and not is_whole else first
        )
        if not (rest and counts and (len(first) > 1 or (target.is_file and first == ["0"]))):
            continue
        if way.row_labels or (way.column_labels and not is_turned and not target.is_file):
            continue
        has_decimals = not _all_whole(rest)
        is_new_dimension = (
            target.is_file and len(rest) == len(target.words) and (has_decimals or len(rest) not in way.shape)
        )
        if (
            counts_up(first)
            and not is_whole
            and (target.is_filled_by((len(rest), len(first))) or is_new_dimension)
        ):
            way = Table(rest, [], way.column_labels or first)
            return way.transposed() if is_turned else way
        if has_decimals and len(first) > 1 and not (is_whole and way.column_labels and len(first) == 2):
            unclear = unclear or (first, is_turned)
    if unclear is None:
        return table
    problem = msg(
        "“{numbers}” could be labels or numbers of the matrix. "
        "If they are labels, remove them; if not, write one with a decimal, as in 1.0.",
        numbers=excerpt(", ".join(unclear[0])),
    )
    if not unclear[1] and is_whole:
        problem = msg("The first row may be a header, and then a row is missing. {problem}", problem=problem)
    raise InputError(problem)


def _check_unused(lines: Sequence[str], words: Side) -> None:
    """Refuse words that stand near the numbers but not beside them, unless they are in the table's order."""
    found = [[words.own(token) for token in re.findall(r"\w+(?:['’-]\w+)*", line[:20_000])] for line in lines]
    order = list(dict.fromkeys(word for line in found for word in line if word))
    own = list(dict.fromkeys(words.labels))
    alone = [line for line, each in zip(lines, found, strict=True) if each and all(each) and "=" not in line]
    if order != own and (alone or len(order) == len(own)):
        raise InputError(
            msg(
                "It is not clear which numbers belong to “{words}”. Put each word at the start of its row.",
                words=excerpt(", ".join(order)),
            )
        )


def _check_numbers(cells: Rows) -> None:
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
