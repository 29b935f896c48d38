"""Where the numbers of a pasted block or a file belong in a table with labelled sides."""

from collections.abc import Sequence

from cbow_core.base.messages import InputError, msg
from cbow_core.io.tables import Rows, trimmed
from cbow_core.matrices.labels import Table, read_table
from cbow_core.matrices.matching import DIMENSION, Side, Target, numbering
from cbow_core.matrices.notation import Block, split_text

Cells = dict[tuple[int, ...], str]


def place_block(
    text: str, sides: Sequence[Sequence[str]], at: Sequence[int] = (0, 0), transposed: bool = False
) -> Cells:
    """A pasted block's numbers as written, by their indices, with "" for a blank.

    Labelled numbers go to their labels, and others from the cell `at` on, as the table is on show.

    >>> place_block("dog 0.3 0.4", [["cat", "dog"], ["1", "2"]])
    {(1, 0): '0.3', (1, 1): '0.4'}
    """
    turn = -1 if transposed and len(sides) == 2 else 1
    target = Target.of(sides[::turn])
    cells = _place(_turned_to_fit(pasted_table(text, target), target), target, [0, 0, *at][-2:][::turn])
    return {index[::turn][2 - len(sides) :]: cell for index, cell in cells.items()}


def pasted_table(text: str, target: Target) -> Table:
    """In a paste a blank cell keeps its place."""
    block = split_text(text)
    rows = block.rows
    if all(len(row) < 2 for row in rows):
        rows = [row or [""] for row in rows] or [[""]]  # in a column, an empty line is a blank cell
    elif "\t" in text and not block.is_literal:
        first, *rest = (row for row in rows if len(row) > 1 or any(row))
        width = max(map(len, rows))
        rows = [first, *(row + [""] * (width - len(row)) for row in rest)]
    else:
        width = max(len(trimmed(row)) for row in rows) or 1
        rows = [row[:width] for row in rows if len(row) > 1 or any(row)]  # lines may end in their separator
    table = read_table(block._replace(rows=rows), target)
    if not any(table.row_labels):
        return table
    # Among labelled rows, one with neither label nor number only keeps the others apart.
    kept = [
        (label, row) for label, row in zip(table.row_labels, table.cells, strict=True) if label or any(row)
    ]
    return Table([row for _, row in kept], [label for label, _ in kept], table.column_labels)


def _turned_to_fit(table: Table, target: Target) -> Table:
    """By its labels. Only a vector or a whole matrix is turned for its shape alone."""

    def evidence(way: Table) -> tuple[int, ...]:
        """The strongest kind comes first."""
        pairs = list(zip(target.sides, (way.row_labels, way.column_labels), strict=True))
        words = sum(side.named(labels) for side, labels in pairs if len(side) > 1)
        misplaced = sum(side.has_words and any(map(DIMENSION.fullmatch, labels)) for side, labels in pairs)
        fits = way.shape == target.shape
        if target.is_file:  # its dimension may differ
            return words, -misplaced, fits, way.shape[target.across.has_words] == len(target.words)
        is_vector = len(target.down) == 1 == way.shape[0]
        are_all_known = all(side.has_all(labels) for side, labels in pairs)
        known = sum(side.has_all(labels) for side, labels in pairs if len(side) > 1)
        return is_vector, are_all_known, words, -misplaced, fits, known

    return max(table, table.transposed(), key=evidence)


def _place(table: Table, target: Target, start: Sequence[int] = (0, 0)) -> Cells:
    if target.words.named(table.row_labels + table.column_labels):  # a word's whole vector needs no cell
        start = [
            0 if have == want else at for at, have, want in zip(start, table.shape, target.shape, strict=True)
        ]
    rows = _places(target.down, table.row_labels, table.shape[0], start[0], target.is_file)
    columns = _places(target.across, table.column_labels, table.shape[1], start[1], target.is_file)
    height, width = target.shape
    if max(rows) >= height or max(columns) >= width or (target.is_file and table.shape != target.shape):
        raise InputError(
            msg(
                "That is {found} numbers, which do not fit: the table is {wanted}. A file must fill the "
                "table, and a paste needs room from the selected cell on.",
                found=f"{len(rows)}×{len(columns)}",
                wanted=f"{height}×{width}",
            )
        )
    return {
        (row, column): cell
        for row, line in zip(rows, table.cells, strict=True)
        for column, cell in zip(columns, line, strict=True)
    }


def _places(side: Side, labels: list[str], count: int, start: int, whole: bool) -> list[int]:
    """One label that names nothing is a title, such as h. Several are another lesson's words."""
    order = numbering(labels)
    names_words = len(side) > 1 and (side.named(labels) or (count > 1 and any(labels) and order is None))
    if (side.has_words and names_words) or side.has_all(labels):
        return side.places(labels, whole)
    if order and 1 < count == len(side):
        return order
    return [start + place for place in order or range(count)]


def whole_table(block: Block, sides: Sequence[Sequence[str]], dim_at: int | None) -> Rows:
    """A file's numbers in the order of the sides. The side at `dim_at` takes the length that the file has."""
    target = Target.of(sides, is_file=True)
    table = read_table(block._replace(rows=_without_margins(block.rows)), target)
    for number, row in enumerate(table.cells, 1):
        if "" in row:
            raise InputError(
                msg(
                    "Row {row}, column {column} of the numbers is blank. Fill it in, even if with 0.",
                    row=number,
                    column=row.index("") + 1,
                )
            )
    table = _turned_to_fit(table, target)
    if dim_at is not None:
        dims = [str(place + 1) for place in range(table.shape[dim_at])]
        target = Target.of([dims if at == dim_at else side for at, side in enumerate(sides)], is_file=True)
    cells = _place(table, target)
    return [[cells[row, column] for column in range(table.shape[1])] for row in range(table.shape[0])]


def _without_margins(rows: Rows) -> Rows:
    """The rows with no blank rows, no columns blank below the titles, and no blanks at their ends."""
    if not (rows := [row for row in rows if any(row)]):
        raise InputError(msg("The file is empty."))
    table = [row for row in rows if sum(map(bool, row)) > 1] or rows
    used = sorted({place for row in table for place, cell in enumerate(row) if cell})
    kept = (trimmed([row[place] for place in used if place < len(row)]) for row in rows)
    return list(filter(None, kept))
