"""Several matrices on one sheet or in one text, each under its title."""

import re
from collections.abc import Collection
from itertools import pairwise

from cbow_core.base.messages import InputError, msg
from cbow_core.io.tables import Rows, is_number
from cbow_core.matrices.matching import normalized
from cbow_core.matrices.notation import MOST_CHARACTERS, Block, split_text

_SUB = r"[ _-]?\{?(?:\\(?:text|mathrm)\{)?"
_OWN_NAMES = {
    "w_in": rf"w{_SUB}in(?:put)?|input (?:weights?|matrix|embeddings?)",
    "w_out": rf"w{_SUB}out(?:put)?|output (?:weights?|matrix|embeddings?)",
    "b_hidden": rf"b{_SUB}hidden",
    "b_out": rf"b{_SUB}out",
}
# As courses name them. These may be words or headers too, so they count only on a line without numbers.
_SHORT_NAMES = {"w_out": r"w_?2|w['′’]", "w_in": r"w_?1|w", "b_hidden": r"b_?1", "b_out": r"b_?2"}


def _any_of(names: dict[str, str]) -> str:
    return "|".join(f"(?P<{name}>{pattern})" for name, pattern in names.items())


_OWN = re.compile(rf"(?<![^\W_])(?!win\b(?<!(?-i:Win)))(?:{_any_of(_OWN_NAMES)})(?![^\W_])", re.IGNORECASE)
_SHORT = re.compile(
    rf"\W*(?:{_any_of(_SHORT_NAMES)})(?: ?\([^()]*\))?(?:[\W]*$|[\"']? ?[=:].*)", re.IGNORECASE
)
# Another quantity that is named after a matrix.
_DERIVED = re.compile(r"grad|∂|∇|Δ|\\partial|\\nabla|\bd[lej]?\b|shape|size", re.IGNORECASE)
_ASSIGNMENT = re.compile(
    rf"(?<=[\]}})])[,;$ ]+(?=[\"'$]?(?:{'|'.join(_OWN_NAMES.values())})[\"'}}]* ?[=:])", re.IGNORECASE
)
_LONGEST_TITLE = 80


def named_by_whole(name: str) -> str | None:
    """The parameter that a sheet's name or a file's stem stands for. There W1 and W2 count too."""
    short = re.fullmatch(r"[wb]_?[12]", name, re.IGNORECASE) and _SHORT.match(name)
    return short.lastgroup if short else named_by(name)


def named_by(title: str) -> str | None:
    """The one parameter that a title stands for."""
    start = title[:_LONGEST_TITLE]
    found = list(_OWN.finditer(start))
    if len({each.lastgroup for each in found}) != 1 or _DERIVED.search(start[: found[0].start()]):
        return None
    return found[0].lastgroup


def titled_text(text: str, words: Collection[str]) -> dict[str, Block]:
    """Each titled part may have a notation of its own, so a text is parted before it is split into cells."""
    if len(text) > MOST_CHARACTERS:
        return {}
    lines = _ASSIGNMENT.sub("\n", normalized(text)).splitlines()
    parts = titled_rows([[line] for line in lines], words)
    if len(parts) > 1:
        return {name: split_text("\n".join(row[0] for row in part.rows)) for name, part in parts.items()}
    # Tables side by side have their titles in separate cells of one line.
    are_beside = any(_OWN.search(line[:1000]) and re.search(r"[\t,;|]", line) for line in lines[:20])
    return titled_rows(split_text(text).rows, words) if are_beside else parts


def titled_rows(rows: Rows, words: Collection[str]) -> dict[str, Block]:
    """The rows of each parameter that has a title, one under another or side by side."""
    titles = _titles(rows, words)
    names = {name for row in titles.values() for name in row.values()}
    if len(names) < 2:
        # A short name alone, such as W, could be either matrix.
        return {
            name: Block(rows) for name in names if any(named_by(cell) for row in rows[:5] for cell in row)
        }
    parts: dict[str, Block] = {}
    for top, bottom in pairwise([*titles, len(rows)]):
        for name, part in _side_by_side(rows[top:bottom], titles[top]):
            if name in parts:
                raise InputError(msg("Two tables have the title {name}. Keep one.", name=name))
            parts[name] = Block(part)
    return parts


def _titles(rows: Rows, words: Collection[str]) -> dict[int, dict[int, str]]:
    """The names by row and column."""
    known = {word.casefold() for word in words}
    titles: dict[int, dict[int, str]] = {}
    last: list[str] = []
    for place, row in enumerate(rows):
        is_alone = sum(map(bool, row)) == 1
        named: dict[int, str] = {}
        for at, cell in enumerate(row):
            if len(cell) > 1 and cell[-1].isdigit() and not is_alone and is_number(cell):
                continue
            short = _SHORT.match(cell[:_LONGEST_TITLE]) if is_alone else None
            name = named_by(cell) or (short and short.lastgroup)
            if (
                name
                and name not in named.values()
                and re.split(r"[\s,;]", cell.strip())[0].casefold() not in known
            ):
                named[at] = name
        # A title is often said again in the corner of its header.
        if named and (list(named.values()) != last or place > max(titles) + 2):
            titles[place], last = named, list(named.values())
    return titles


def _side_by_side(rows: Rows, titles: dict[int, str]) -> list[tuple[str, Rows]]:
    def is_blank(column: int) -> bool:
        return not any("".join(row[column : column + 1]) for row in rows)

    def has_words(column: int) -> bool:
        cells = [row[column] for row in rows[1:] if len(row) > column and row[column]]
        return len(cells) > 1 and not any(map(is_number, cells))

    # A title may stand over the numbers, with their labels to its left.
    starts = [
        next((at for at in range(right, left, -1) if is_blank(at)), right) for left, right in pairwise(titles)
    ]
    parts = []
    for name, (start, end) in zip(titles.values(), pairwise([0, *starts, max(map(len, rows))]), strict=True):
        # With no gap between them, the tables share one column of words.
        shared = int(start > 0 and not is_blank(start) and has_words(0) and not has_words(start))
        parts.append((name, [row[:shared] + row[start:end] for row in rows]))
    return parts
