"""A table of counts as a person types or pastes it: context words above, and a word before each row."""

from cbow_core.base.messages import InputError, excerpt, msg
from cbow_core.base.numerals import parse_number
from cbow_core.io.tables import is_number, trimmed
from cbow_core.lesson import Lesson
from cbow_core.matrices.notation import split_text


def with_counts(lesson: Lesson, text: str) -> Lesson:
    """The lesson with this table as its own. Its text and its weights stay.

    >>> with_counts(Lesson(text="a b"), "pie data\\ncherry 4 0\\ndigital 1 9").counts
    ((4.0, 0.0), (1.0, 9.0))
    """
    lines = [trimmed(row) for row in split_text(text).rows if any(row)]
    while len(lines) > 2 and lines[0][0] and not any(map(is_number, lines[1])):
        lines.pop(0)  # a title
    if len(lines) < 2 or (lines[0][0] and all(map(is_number, lines[0][1:] or lines[0]))):
        raise InputError(
            msg("Put the context words on the first line, and then a word and its counts on each line.")
        )
    header, *rows = lines
    # A title may stand in the corner.
    has_corner = not header[0] or all(len(row) == len(header) for row in rows)
    columns = header[has_corner:]
    for word, *cells in rows:
        if len(cells) != len(columns) or not all(cells):
            raise InputError(
                msg(
                    "The row of “{word}” needs {wanted} counts, one for each context word, and has {found}.",
                    word=excerpt(word),
                    wanted=len(columns),
                    found=sum(map(bool, cells)),
                )
            )
    words = tuple(row[0] for row in rows)
    return lesson.replace(
        rows=None if words == lesson.vocabulary else words,
        columns=None if tuple(columns) == words else columns,
        counts=[[parse_number(cell) for cell in row[1:]] for row in rows],
    )
