"""What published vector files and test files share: an archive around them, and a few bad rows."""

import re
from collections.abc import Callable, Iterator
from io import BufferedReader
from typing import IO, TypeVar

from cbow_core.base.messages import InputError, Message, excerpt, joined, msg
from cbow_core.io import archives, is_undecodable
from cbow_core.io.text import lines_in, text_blocks

Read = TypeVar("Read")

_SHOWN, _ALWAYS_FEW, _FEW_AMONG = 3, 10, 10
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\udc80-\udcff]")


def first_readable(
    file: IO[bytes], limit: int | None, read: Callable[[BufferedReader], Read]
) -> tuple[Read, list[Message]]:
    """The file, or the first of an archive's files that `read` accepts, which is then named."""
    refusal = InputError(msg("The archive holds no text. Choose another file."))
    for name, stream in archives.streams(file, limit):
        if archives.describes_the_rest(name):
            continue
        try:
            return read(stream), [msg("From the archive, “{name}” is read.", name=excerpt(name))] * bool(name)
        except InputError as error:
            if not name or isinstance(error, archives.Refusal):
                raise
            if not is_undecodable(refusal):
                refusal = error.about(excerpt(name))
    raise refusal


def numbered_lines(file: IO[bytes], encoding: str, errors: str = "strict") -> Iterator[tuple[int, str]]:
    """The lines that are not blank, each with its number."""
    lines = enumerate(lines_in(text_blocks(file, encoding, errors)), 1)
    return ((number, line) for number, line in lines if line.strip())


class Skipped:
    """The rows that could not be used. `rule` says what a row must be."""

    def __init__(self, rule: Message) -> None:
        self.rule, self.count, self.first = rule, 0, list[Message]()

    def add(self, line: int, text: str) -> None:
        self.count += 1
        if len(self.first) < _SHOWN:
            shown = excerpt(_UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", text))
            self.first.append(msg("Line {line}, “{text}”, does not fit.", line=line, text=shown))

    def are_many(self, good: int) -> bool:
        """Whether the fault is the file's, and not that of a few rows."""
        return self.count > good or self.count > max(_ALWAYS_FEW, good / _FEW_AMONG)

    def check(self, good: int, least: int) -> None:
        if self.count and (good < least or self.are_many(good)):
            problem = msg("The file is cut short, damaged or of another kind.")
            raise InputError(joined(problem, self.first[0], self.rule))

    def notes(self) -> list[Message]:
        total = msg("Rows skipped: {count:,}.", count=self.count)
        return [joined(total, *self.first, self.rule)] if self.count else []
