"""What every reader and writer of a person's files shares."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from cbow_core.base import limits
from cbow_core.base.messages import InputError, msg


def read_bytes(path: str | Path, limit: int = limits.FILE_BYTES) -> bytes:
    """A file's content, without reading far into one that is past the limit."""
    with Path(path).open("rb") as file:
        return within_limit(file.read(limit + 1), limit)


def within_limit(data: bytes, limit: int = limits.FILE_BYTES) -> bytes:
    if len(data) > limit:
        raise InputError(msg("The file is larger than the limit of {size} MB.", size=limit // 1_000_000))
    return data


def parse_json(text: str) -> dict[str, Any]:
    """The JSON object in a text."""
    if not text.strip():
        raise InputError(msg("The file is empty."))
    if not text.lstrip().startswith("{"):
        raise InputError(
            msg("This is not a lesson or an answers file: those are JSON, and start with a brace.")
        )
    try:
        content = json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(
            msg(
                "The file is not valid JSON at line {line}, column {column}. "
                "Look for a missing or extra comma, quote or bracket there.",
                line=error.lineno,
                column=error.colno,
            )
        ) from error
    except (RecursionError, ValueError) as error:
        raise InputError(msg("The file is nested too deeply, or holds a number too long to read.")) from error
    return dict(content)


def openable_json(readable: str) -> str:
    """JSON to save: as it is if that can be opened again, else without its spaces and line breaks."""
    if len(readable.encode()) <= limits.JSON_BYTES:
        return readable
    compact = json.dumps(json.loads(readable), ensure_ascii=False, separators=(",", ":"))
    if len(compact.encode()) > limits.JSON_BYTES:
        raise InputError(
            msg(
                "The file would be larger than {size} MB, too large to open again. List fewer examples.",
                size=limits.JSON_BYTES // 1_000_000,
            )
        )
    return compact


@contextmanager
def replacing(path: str | Path) -> Iterator[IO[bytes]]:
    """Write a file whole or not at all: a failure leaves the one already there as it was."""
    path = Path(path)
    if path.exists() and not path.is_file():
        # A device or a pipe, such as /dev/stdout, must not be renamed over.
        with path.open("wb") as file:
            yield file
        return
    path = path.resolve()
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with draft.open("wb") as file:
            yield file
        draft.replace(path)
    except OSError as error:
        if error.filename in (None, str(draft)):
            error.filename = str(path)
        raise
    finally:
        draft.unlink(missing_ok=True)
