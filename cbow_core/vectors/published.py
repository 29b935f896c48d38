"""What published vector files and test files share: an archive around them, and a few bad rows."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from io import BufferedReader
from typing import IO, TypeVar

from cbow_core.base.messages import InputError, Message, excerpt, msg
from cbow_core.io import archives, is_undecodable
from cbow_core.io.text import lines_in, text_blocks

Read = TypeVar("Read")

_SHOWN, _ALWAYS_FEW, _FEW_AMONG = 3, 10, 10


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
                refusal = InputError(msg("{name}: {problem}", name=excerpt(name), problem=error.message))
                refusal.__cause__ = error
    raise refusal


def numbered_lines(file: IO[bytes], encoding: str, errors: str = "strict") -> Iterator[tuple[int, str]]:
    """The lines that are not blank, each with its number."""
    lines = enumerate(lines_in(text_blocks(file, encoding, errors)), 1)
    return ((number, line) for number, line in lines if line.strip())


@dataclass
class Skipped:
    """The rows that could not be used."""

    count: int = 0
    first: list[Message] = field(default_factory=list)

    def add(self, why: Message) -> None:
        self.count += 1
        if len(self.first) < _SHOWN:
            self.first.append(why)

    def are_many(self, good: int) -> bool:
        """Whether the fault is the file's, and not that of a few rows."""
        return self.count > good or self.count > max(_ALWAYS_FEW, good / _FEW_AMONG)

    def notes(self) -> list[Message]:
        if not self.count:
            return []
        texts = msg("Rows skipped: {count:,}.", count=self.count)
        for why in self.first:
            texts = msg("{problem} {finding}", problem=texts, finding=why)
        return [texts]
