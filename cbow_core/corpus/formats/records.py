"""JSON Lines, an object a line, as the table that it is."""

import json
from collections.abc import Iterable, Iterator
from typing import Any


def _record(line: str) -> dict[str, Any]:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    return record if isinstance(record, dict) else {}


def text_keys(head: str) -> list[str]:
    """The first line's keys that hold text. A file of another kind has none."""
    first = _record(head.lstrip().partition("\n")[0])
    return [key for key, value in first.items() if isinstance(value, str)]


def as_csv(lines: Iterable[str], keys: list[str]) -> Iterator[str]:
    def row(cells: Iterable[object]) -> str:
        texts = (" ".join(cell.replace("\0", "").split()) if isinstance(cell, str) else "" for cell in cells)
        line = ",".join('"' + text.replace('"', '""') + '"' for text in texts)
        return line.encode(errors="ignore").decode() + "\n"  # JSON can spell half a character

    yield row(keys)
    for line in lines:
        yield row(map(_record(line).get, keys))
