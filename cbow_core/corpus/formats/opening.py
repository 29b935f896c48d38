"""From a file to its texts: unpacked, decoded, and each put through the rules that fit it."""

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import PurePath
from typing import IO, NamedTuple

from cbow_core.base import archives, files
from cbow_core.base.messages import InputError, excerpt, msg
from cbow_core.base.streams import lines_in, text_blocks
from cbow_core.corpus import limits
from cbow_core.corpus.formats import columns, markup, records, scripts, subtitles, wrappers
from cbow_core.corpus.formats.log import Log

# A text's kind is told from its head: its first so many characters.
_HEAD_CHARACTERS = 60_000
# What a browser saves beside a web page.
_PAGE_PARTS = (".css", ".js", ".js.download", ".mjs", ".map", ".svg")


class Text(NamedTuple):
    name: str
    head: str
    blocks: Iterator[str]  # the head too


def _text(name: str, pieces: Iterable[str]) -> Text:
    rest, taken, length = iter(pieces), [], 0
    for piece in rest:
        taken.append(piece)
        if (length := length + len(piece)) >= _HEAD_CHARACTERS:
            break
    start = "".join(taken)
    return Text(name, start[:_HEAD_CHARACTERS], chain([start], rest))


def texts(file: IO[bytes], name: str, encoding: str, limit: int | None, log: Log) -> Iterator[Text]:
    """The file's text, or each text of an archive. Its pictures, its README and the like are left out."""
    refusal = InputError(msg("The archive holds no text. Choose another file."))
    for path, stream in archives.streams(file, limit, name, limits.FILES):
        is_member = not name.startswith(path)
        is_aside = is_member and (archives.describes_the_rest(path) or path.lower().endswith(_PAGE_PARTS))
        text = None
        try:
            text = None if is_aside else _text(path, text_blocks(stream, encoding))
        except InputError as error:
            if not is_member:
                raise
            refusal = InputError(msg("{name}: {problem}", name=excerpt(path), problem=error.message))
            if files.is_undecodable(error) or isinstance(error, archives.Refusal):
                raise refusal from error
        if text:
            log.files_read.append(path)
            yield text
        else:
            log.files_left_out.append(path)
    if not log.files_read:
        raise refusal


def running_text(text: Text, column: str | None, log: Log) -> Text:
    name, suffix = text.name, PurePath(text.name).suffix.lower()
    if (keys := records.text_keys(text.head)) and log.applies("table"):
        text, suffix = _text(name, _batched(records.as_csv(lines_in(text.blocks), keys))), ".csv"
    is_page = column is None and markup.is_page(text.head, suffix)
    if column is None and subtitles.are_subtitles(text.head):
        if log.applies("subtitles"):
            text = _text(name, _batched(subtitles.spoken(lines_in(text.blocks), text.head)))
    elif not is_page and (table := columns.layout(text.head, suffix, column)):
        if log.applies("table"):
            text = _text(name, _batched(columns.cells(lines_in(text.blocks), table, log)))
    elif (is_page or markup.has_tags(text.head)) and log.applies("html"):
        text = _text(name, markup.page_text(text.blocks))
    if wrappers.GUTENBERG.search("\n" + text.head) and log.applies("gutenberg"):
        text = _text(name, wrappers.unwrapped(text.blocks, text.head, wrappers.GUTENBERG))
    if scripts.has_readings(text.head) and log.applies("readings"):
        text = _text(
            name, wrappers.without_readings(wrappers.unwrapped(text.blocks, text.head, wrappers.AOZORA))
        )
    return text


def _batched(pieces: Iterator[str]) -> Iterator[str]:
    """Short pieces as blocks, since each block costs the same to start on."""
    while block := next(_text("", pieces).blocks):
        yield block
