"""From a file to its texts: unpacked, decoded, and each put through the rules that fit it."""

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import PurePath
from typing import IO, NamedTuple

from cbow_core.base.messages import InputError, excerpt, msg
from cbow_core.corpus import limits
from cbow_core.corpus.formats import columns, markup, notices, scripts, subtitles, wrappers
from cbow_core.corpus.formats.log import Log
from cbow_core.io import archives
from cbow_core.io.text import is_undecodable, lines_in, text_blocks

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
            refusal = error.about(excerpt(path))
            if is_undecodable(error) or isinstance(error, archives.Refusal):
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
    is_page = column is None and markup.is_page(text.head, suffix)
    if "table" not in log.without:
        notices.refuse_treebank(text.head)
    if columns.is_json(text.head):
        if log.applies("table"):
            records = columns.json_table(text.blocks, text.head)
            text = _text(name, _batched(columns.column_text(records, column, log)))
    elif column is None and subtitles.are_subtitles(text.head):
        if log.applies("subtitles"):
            text = _text(name, _batched(subtitles.spoken(lines_in(text.blocks), text.head)))
    elif not is_page and (table := columns.csv_table(text.blocks, text.head, suffix, column)):
        if log.applies("table"):
            text = _text(name, _batched(columns.column_text(table, column, log)))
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
