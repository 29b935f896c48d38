"""Tell a grid's numbers from its titles and labels. A label is used or reported, never dropped.

Lines of text above and below the numbers are notes, and one of them may be the header. A column of text
labels the rows. Only whole numbers can be either labels or weights: they are labels if their heading says so,
or if the table fits only without them.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from cbow_core.base.messages import InputError, excerpt, msg
from cbow_core.base.numerals import parse_number, plain_numeral
from cbow_core.io.tables import Rows, counts_up, is_number, trimmed
from cbow_core.matrices.matching import Side, Target, numbering
from cbow_core.matrices.notation import Block

# What was meant as a number, though it may not be one. It is never taken for a label.
_MEANT_AS_NUMBER = re.compile(r"[-+−–]?(?:\d*[.,]\d.*|n/a|nan|inf(?:inity)?|∞)|#[A-Z/0]+[!?]?", re.IGNORECASE)
_WHOLE = re.compile(r"[-+−]?\d+")
_ROW_NUMBER = re.compile(r"\d+(?:[.,]0+|[.:)])?")
# The heading of a column that only numbers or counts the words.
_INDEX = re.compile(
    r"(?:(?:word|token)\W?_?)?(?:index|idx|id)|i|row|no\.?|#|rank|count|freq\w*|unnamed.*|stt|序号|编号|索引"
    r"|w\W?_?(?:in|out)\W?|words?|tokens?|dim|dimensions?",
    re.IGNORECASE,
)
_UNSPLIT = re.compile(r"(?:[,;|][-−]?\d+){2}")
_THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2}[.,]\d{3}")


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
    header, body, notes = _find_body(rows if block.is_literal else _without_shape(rows, target), target)
    table = _split_labels(header, body, words)
    if not block.is_literal:
        table = _numbering_as_labels(table, target)
        _check_first_column(table, block, target)
    if len(words) > 1 and not (words.named(table.row_labels) or words.named(table.column_labels)):
        _check_unused([*block.notes, *map(" ".join, notes)], words)
    for line in notes:  # dimensions in another order, which head no columns
        if (order := numbering(line)) and order != sorted(order):
            raise _unplaced(line)
    _check_numbers([cell for row in table.cells for cell in row if cell])
    return table


def _is_word(cell: str) -> bool:
    return bool(cell) and not _MEANT_AS_NUMBER.fullmatch(cell) and not is_number(cell)


def _numbers(row: Sequence[str]) -> list[str]:
    return [cell for cell in row if cell and not _is_word(cell)]


def _has_decimals(*rows: Sequence[str]) -> bool:
    return not all(_WHOLE.fullmatch(cell) for row in rows for cell in _numbers(row))


def _are_row_numbers(cells: Sequence[str]) -> bool:
    return len(set(cells)) == len(cells) > 1 and all(map(_ROW_NUMBER.fullmatch, cells))


def _unclear(numbers: Sequence[str]) -> InputError:
    return InputError(
        msg(
            "“{numbers}” could be labels, the matrix's shape or numbers of the matrix. If they are numbers "
            "of it, write one with a decimal, as in 1.0. If they are a header, a row may be missing: "
            "check that, and remove them.",
            numbers=excerpt(", ".join(numbers)),
        )
    )


def _without_shape(rows: Rows, target: Target) -> Rows:
    """The rows without a line such as “3 2”, above or below them, that states their number and length."""
    numbered = [place for place, row in enumerate(rows) if any(map(is_number, row))]
    for place in numbered[:1] + numbered[-1:]:
        stated = [cell for cell in rows[place] if cell and cell != "[1]"]  # as R prints it
        if len(stated) != 2 or counts_up(stated) or not (rows[0][0] and rows[place][0]) or len(numbered) < 2:
            continue
        rest = [rows[at] for at in numbered if at != place]
        height, width = len(rest), len(_numbers(rest[-1]))
        if counts_up(rest[0]) and stated[0] == str(height - 1):
            height -= 1  # that row is a header
        if stated != [str(height), str(width)]:
            continue
        could_be_row = len(rest[-1]) == width == 2
        if not could_be_row or target.takes((height, width)):
            return rows[:place] + rows[place + 1 :]
        if _has_decimals(*rest):
            raise _unclear(stated)
    return rows


def _find_body(rows: Rows, target: Target) -> tuple[list[str], Rows, Rows]:
    """The header if there is one, the rectangle that holds the numbers, and the other lines."""
    if not (numbered := [row for row in rows if _numbers(row) and row[0] != "#"]):
        text = excerpt(next(cell for row in rows for cell in row if cell))
        raise InputError(msg("There is no number in “{text}”. Give rows of numbers.", text=text))
    typical = max(reversed(numbered[-2:]), key=lambda row: len(_numbers(row)))
    words, width = target.words, len(typical)
    firsts = [row[0] for row in numbered if len(row) == width]
    # pandas and R print no heading over the labels of the rows, so their header is a cell short.
    has_labels = any(map(_is_word, typical)) or numbering(firsts) or words.has_all(firsts)

    def is_note(row: list[str]) -> bool:
        is_short_header = len(row) != width and (words.is_listed_in(row) or (has_labels and counts_up(row)))
        return bool(is_short_header) or _is_text(row, typical, words)

    top = next(place for place, row in enumerate(rows) if any(row) and not is_note(row))
    above = [row for row in rows[:top] if any(row)]
    body, below = rows[top if above else 0 :], []
    # A last line with a number and the length of a row is a faulty row, and no note.
    while _is_text(body[-1], typical, words) and not (len(body[-1]) == width and _numbers(body[-1])):
        below.append(body.pop())
    for row in (row for row in body if len(row) != width):
        raise InputError(
            msg(
                "The rows differ in length: “{row}” has {found} where another has {width}. Make them equal.",
                row=excerpt(" ".join(row)),
                found=len(row),
                width=width,
            )
        )
    if len(body) > 1 and _is_header(body[0], body[1:], words):
        above.append(body.pop(0))
    # The name of pandas' index may stand between the header and the rows.
    for line in [*filter(words.is_listed_in, above), *reversed(above[-2:])]:
        header = trimmed(line[1:] if line[0] == "#" and len(line) > len(_numbers(typical)) else line)
        # Beside two columns of numbers, a single cell is a title.
        if has_labels and len(header) == width - 1 and (width > 2 or _is_word(typical[0]) or header == ["0"]):
            lacks_corner = (
                header[0] and not _INDEX.fullmatch(header[0]) and (_is_word(typical[0]) or numbering(firsts))
            )
            header = ["", *header] if lacks_corner or not _is_word(typical[-1]) else [*header, ""]
        if len(header) == width and not header[-1].endswith((":", "=")):
            return header, body, [row for row in above + below if row is not line]
    return [], body, above + below


def _is_text(row: list[str], typical: list[str], words: Side) -> bool:
    """Whether a line is a title, a header or a note, and not a row like the typical one."""
    count, is_as_long = sum(map(_is_word, row)), len(row) == len(typical)
    is_labelled = any(map(_is_word, typical))
    is_row_of_a_word = count == 1 < len(row) and words.own(row[0]) and (is_labelled or is_as_long)
    if not count or row is typical or is_row_of_a_word:
        return False
    is_alike = is_labelled and is_as_long and len(_numbers(row)) >= len(_numbers(typical))
    # Numbers with another separator.
    is_unsplit = len(re.findall(r"\d\.\d", " ".join(row))) > 1 or _UNSPLIT.search(row[0])
    return row[0].startswith("#") or not (is_alike or is_unsplit or _has_decimals(row))


def _is_header(row: list[str], rest: Rows, words: Side) -> bool:
    """Whether a first row that seems to hold numbers heads the columns."""
    (corner, *top), side = row, [each[0] for each in rest]
    if words.is_listed_in(row) or (words.has_all(row) and not any(map(is_number, row))):
        return not corner or not words.is_listed_in([corner, *side])
    if corner:
        is_likely = _has_decimals(*rest) and (words.named(side) or counts_up(side))
        is_heading = _is_word(corner) and not words.own(corner) and (_INDEX.fullmatch(corner) or is_likely)
        return bool(is_heading) and counts_up(top)
    # A blank corner has labels along both edges, unless it is only a blank cell of a paste.
    edges = top, side
    if not top or not all(top) or any(_has_decimals(edge) and not words.has_all(edge) for edge in edges):
        return False
    return _is_word(side[-1]) or any(counts_up(edge) or words.has_all(edge) for edge in edges)


def _split_labels(header: list[str], body: Rows, words: Side) -> Table:
    """Of the columns that hold no weights, the one with most of the words labels the rows."""
    columns = list(map(list, zip(*body, strict=True)))
    is_text = [2 * sum(map(_is_word, cells)) > sum(map(bool, cells)) for cells in columns]
    heads_words = any(map(words.own, header[1:]))
    weights, others = list[int](), list[int]()
    for at, cells in enumerate(columns):
        heading = header[at] if header and not words.own(header[at]) else None
        if at == 0 and (heading == "" or words.is_listed_in(cells)):
            is_other = True
        elif is_text[at]:  # text after the numbers that nothing explains is a mistake, to be reported
            is_comment = any(cell.startswith("#") for cell in cells)
            is_only_label = words.has_all(words.words_in(cells)) and not any(
                words.named(columns[each]) for each in others
            )
            is_other = not weights or heading is not None or is_comment or is_only_label
        elif heading and (at == 0 if heads_words else _INDEX.fullmatch(heading)):
            is_other = all(map(_ROW_NUMBER.fullmatch, cells))
        else:  # the rows' numbers may stand before their words, or under a blank heading
            is_before_words = at == 0 and is_text[1:3] == [True, False]
            is_other = (
                _are_row_numbers(cells)
                if is_before_words
                else heading == "" and len(cells) > 1 and counts_up(cells)
            )
        (others if is_other else weights).append(at)
    weights = weights or [others.pop()]
    labels = max((words.words_in(columns[at]) for at in others), key=words.named, default=[])
    headings = words.words_in([header[at] for at in weights if header])
    return Table([[row[at] for at in weights] for row in body], labels, headings)


def _numbering_as_labels(table: Table, target: Target) -> Table:
    """A first row or column of 1, 2, 3 is labels if only the rest fits. Else it is unclear by decimals."""
    is_whole, unclear = target.is_filled_by(table.shape), list[str]()
    for is_column, way in enumerate((table, table.transposed())):
        first, *rest = way.cells
        if not rest or way.row_labels or (way.column_labels and not is_column and not target.is_file):
            continue
        has_decimals = _has_decimals(*rest)
        fits = target.takes if has_decimals or len(rest) not in way.shape else target.is_filled_by
        is_numbering = counts_up(first) if len(first) > 1 else target.is_file and first == ["0"]
        if is_numbering and not is_whole and fits((len(rest), len(first))):
            way = Table(rest, [], way.column_labels or first)
            return way.transposed() if is_column else way
        is_shuffled = not is_whole and len(first) > 2 and not _has_decimals(first) and numbering(first)
        is_surely_weights = is_whole and way.column_labels and len(first) == 2
        if (is_numbering or is_shuffled) and has_decimals and len(first) > 1 and not is_surely_weights:
            unclear = unclear or first
    if unclear:
        raise _unclear(unclear)
    return table


def _check_first_column(table: Table, block: Block, target: Target) -> None:
    """Refuse a first column of 1, 2, 3 where the line above may be either a header or a title.

    Split at its spaces, a title can have a word for each column, and a header loses its blank corner.
    """
    first, *rest = table.transposed().cells
    if len(first) < 2 or not rest or not counts_up(first):
        return
    headings = table.column_labels
    is_prose = block.is_spaced and any(len(each) > 1 for each in headings) and not numbering(headings)
    may_be_title = target.is_file and is_prose and not target.words.named(headings) and _has_decimals(*rest)
    if may_be_title or any(len(row) == len(rest) and all(map(_is_word, row)) for row in block.indented):
        raise _unclear(first)


def _check_unused(lines: Sequence[str], words: Side) -> None:
    """Refuse words that stand near the numbers but not beside them, unless they are in the table's order."""
    found = [[words.own(token) for token in re.findall(r"\w+(?:['’-]\w+)*", line[:20_000])] for line in lines]
    order = list(dict.fromkeys(word for line in found for word in line if word))
    own = list(dict.fromkeys(words.labels))
    alone = [line for line, each in zip(lines, found, strict=True) if each and all(each) and "=" not in line]
    if order != own and (alone or len(order) == len(own)):
        raise _unplaced(order)


def _unplaced(labels: Sequence[str]) -> InputError:
    return InputError(
        msg(
            "It is not clear which numbers belong to “{words}”. Put each word at the start of its row.",
            words=excerpt(", ".join(labels)),
        )
    )


def _check_numbers(cells: Sequence[str]) -> None:
    """Refuse a cell that is not clearly one number."""
    has_both_marks = {".", ","} <= set("".join(cells))
    for cell in cells:
        parse_number(cell)
        if has_both_marks and _THOUSANDS.fullmatch(cell):
            raise InputError(
                msg(
                    "Both points and commas are used, so “{text}” could be {small} or {large}. "
                    "Use one decimal mark, and none for thousands.",
                    text=cell,
                    small=plain_numeral(cell),
                    large=re.sub(r"[.,]", "", cell),
                )
            )
