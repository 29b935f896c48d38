"""Open word vectors: word2vec's two formats, GloVe's, CSV and JSON. The content tells which it is."""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from io import BufferedReader
from itertools import chain, compress, islice, pairwise
from typing import IO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cbow_core.base import files, progress
from cbow_core.base.messages import InputError, Message, msg
from cbow_core.io import decode
from cbow_core.io.archives import Unreadable
from cbow_core.io.tables import counts_up, find_separator, is_number, iter_rows
from cbow_core.io.text import BLOCK_BYTES, NUMPY_FILE, PICKLES, encoding_named, wrong_encoding
from cbow_core.lesson.text import nfc
from cbow_core.vectors.published import Skipped, first_readable, numbered_lines
from cbow_core.vectors.space import WordSpace

# A line's number, its word, and its numbers as float32. A faulty row has its text, and no numbers.
Row = tuple[int, str, bytes]

_HEADER = re.compile(r"[ \t]*([0-9]{1,12})[ \t]+([0-9]{1,6})\s*")
_CONTROL_BYTE = re.compile(rb"[\x00-\x08\x0e-\x1f]")
_NUMERAL_BYTES = re.compile(rb"[-+.,0-9eE \t]+")
_WHOLE_MODELS = (*PICKLES, NUMPY_FILE, b"\xba\x16\x4f\x2f")  # the last is fastText's
_JSON, _JSON_BYTES = re.compile(rb'\W{0,9}\{\s*"'), 100_000_000
# Bytes that do not decode are kept as these, so that one word need not spoil the file.
_KEEP_BYTES, _KEPT_BYTE = "surrogateescape", re.compile("[\udc80-\udcff]")
_NUMBER_IN_WORD = re.compile(rb"[\x00-\x08\n\x0e-\x1f]")
_LONGEST_WORD, _SAMPLE_ROWS, _HOPELESS_AFTER = 10_000, 20, 1_000
# Past this size a vector's length would overflow float32.
_LARGEST = 1e15


class Opened(NamedTuple):
    space: WordSpace
    notes: tuple[Message, ...]  # what was skipped or left unread


class Limits(NamedTuple):
    unpacked_bytes: int
    numbers: int
    words: int = sys.maxsize


_NO_LIMITS = Limits(sys.maxsize, sys.maxsize)


class _Content(NamedTuple):
    rows: Iterator[Row]
    dim: int
    promised: int | None = None  # the number of words, where the first line states it


def open_vectors(
    file: IO[bytes], encoding: str = "utf-8", first: int | None = None, most: Limits = _NO_LIMITS
) -> Opened:
    """All the file's words or its `first` so many, which are the most frequent."""
    if first is not None and first < 2:
        raise InputError(msg("Open at least two words."))

    def read(file: BufferedReader) -> Opened:
        content = _content(file, encoding)
        fitting = max(most.numbers // max(content.dim, 1), 2)
        return _collect(content, encoding, min(first or fitting, fitting, most.words))

    (space, notes), named = first_readable(file, most.unpacked_bytes, read)
    return Opened(space, (*named, *notes))


def _content(file: BufferedReader, encoding: str) -> _Content:
    start = file.peek()[:4096]
    if start.startswith(_WHOLE_MODELS):
        raise InputError(
            msg(
                "The file is a saved model or a Python pickle, which is never opened because it can run "
                "code. Export its vectors: with save_word2vec_format in gensim, or as fastText's .vec file."
            )
        )
    line, _, rest = start.partition(b"\n")
    if (header := _HEADER.fullmatch(line.decode("latin-1"))) and _is_binary(rest, dim := int(header[2])):
        file.readline()
        return _Content(_binary_rows(file, dim, encoding), dim, int(header[1]))
    if _JSON.match(start):
        return _json(decode(files.within_limit(file.read(_JSON_BYTES + 1), _JSON_BYTES), encoding))
    return _text(numbered_lines(file, encoding, _KEEP_BYTES))


def _is_binary(start: bytes, dim: int) -> bool:
    """Whether what follows the first word is raw numbers, and not numbers written out."""
    first_row = re.split(rb"[ \t]", start.lstrip(), maxsplit=1)[-1]
    written = re.split(rb"[\r\n]", first_row)[0]
    if _NUMERAL_BYTES.fullmatch(written) and len(written) > 16:
        return False  # though a later word may hold a control character
    is_raw = not first_row[: 4 * dim].isascii() and not _NUMERAL_BYTES.fullmatch(written[: 4 * dim])
    return is_raw or bool(_CONTROL_BYTE.search(start))


def _binary_rows(file: IO[bytes], dim: int, encoding: str) -> Iterator[Row]:
    codec, records = encoding_named(encoding).codec_info.name, _binary_records(file, 4 * dim)
    for line, ((word, numbers), (following, _)) in enumerate(pairwise(chain(records, [(b"", b"")])), 2):
        # A word with a space in it shifts its numbers, whose end then starts the next word.
        is_faulty = _NUMBER_IN_WORD.search(word + following) or len(numbers) < 4 * dim or word == b" "
        yield line, word.decode(codec, _KEEP_BYTES), b"" if is_faulty else numbers


def _binary_records(file: IO[bytes], size: int) -> Iterator[tuple[bytes, bytes]]:
    """Each word with the bytes after it. The last has too few if the file is cut."""
    data, place = b"", 0
    while True:
        if len(data) - place < _LONGEST_WORD + size:
            data, place = data[place:] + file.read(BLOCK_BYTES + size), 0
        place += data.startswith(b"\n", place)
        # The word itself may be a space.
        if (space := data.find(b" ", place + 1, place + _LONGEST_WORD)) < 0:
            break
        word, place = data[place:space], space + 1 + size
        yield word, data[space + 1 : place]
    if data[place:].strip():
        yield data[place : place + _LONGEST_WORD], b""


def _text(lines: Iterator[tuple[int, str]]) -> _Content:
    sample = list(islice(lines, _SAMPLE_ROWS))
    if sample and (header := _HEADER.fullmatch(sample[0][1])):
        return _Content(
            _text_rows(chain(sample[1:], lines), " ", int(header[2])), int(header[2]), int(header[1])
        )
    separator = find_separator([line[:300] for _, line in sample], "\t;, ")
    rows = [_fields(line, separator) for _, line in sample] or [[""]]
    dim, top = Counter(map(len, rows)).most_common(1)[0][0] - 1, rows[0]
    # A header names the columns, or numbers them as pandas does.
    is_numbered = counts_up(top[-dim:]) and "".join(top[:-dim]).lower() in ("", "word", "token")
    has_header = len(rows) > 1 and len(top) >= dim > 0 and (is_numbered or not any(map(is_number, top)))
    return _Content(_text_rows(chain(sample[has_header:], lines), separator, dim), dim)


def _text_rows(lines: Iterator[tuple[int, str]], separator: str, dim: int) -> Iterator[Row]:
    for number, line in lines:
        fields = _fields(line, separator)
        # A few of GloVe's words, such as “. . .”, hold spaces.
        word = fields[:-dim]
        numbers = word and word[0] and not (word[1:] and is_number(word[-1])) and _packed(fields[-dim:], dim)
        yield (number, " ".join(word), numbers) if numbers else (number, line, b"")


def _fields(line: str, separator: str) -> list[str]:
    if separator in ";,":
        word, *numbers = next(iter_rows([line.rstrip(" ;,")], separator)) or [""]
        return [word.strip(), *(number.replace(",", ".").replace("−", "-") for number in numbers)]
    # Not split(), since a word may be or hold a no-break space.
    fields = line.replace("\t", " ").strip(" ").split(" ")
    return [field for field in fields if field] if "" in fields else fields


def _json(text: str) -> _Content:
    try:
        vectors = json.loads(text)
        dim = len(list(map(float, next(iter(vectors.values())))))
    except (ValueError, RecursionError, TypeError, AttributeError, OverflowError):
        raise InputError(
            msg("Vectors in JSON must be one object, as in {example}.", example='{"cat": [0.1, 0.3], …}')
        ) from None
    return _Content(((row, word, _packed(vectors[word], dim)) for row, word in enumerate(vectors, 1)), dim)


def _packed(numbers: object, dim: int) -> bytes:
    try:
        with np.errstate(over="ignore"):
            vector = np.array(numbers, "<f4")
    except (ValueError, TypeError, OverflowError):
        return b""
    return vector.tobytes() if vector.shape == (dim,) else b""


def _collect(content: _Content, encoding: str, most_words: int) -> Opened:
    lines, numbers, notes = dict[str, int](), bytearray(), list[Message]()
    skipped = Skipped(msg("A row must be a whole word and {dim} finite numbers.", dim=content.dim))
    count = undecoded = 0
    try:
        for line, word, vector in content.rows:
            if len(lines) == most_words:
                notes.append(msg("Only the first {count:,} words are opened.", count=most_words))
            if notes or (skipped.count > _HOPELESS_AFTER and skipped.are_many(len(lines))):
                break
            if not (count := count + 1) % 10_000:
                progress.heartbeat()
            is_undecoded = not word.isascii() and bool(_KEPT_BYTE.search(word))
            if is_undecoded or not vector:
                skipped.add(line, word)
                undecoded += is_undecoded and bool(vector)
            elif lines.setdefault(nfc(word), line) == line:  # a repeated word keeps its first, as in gensim
                numbers += vector
    except Unreadable:  # as when only the start of a large download was kept
        if len(lines) < 2:
            raise
        notes.append(msg("The archive is cut short or damaged after {count:,} rows.", count=count))
    if undecoded and (
        len(lines) < 2 or undecoded > max(1, count / 1000, sum(not word.isascii() for word in lines))
    ):
        raise wrong_encoding(encoding) from UnicodeError()
    if not notes and content.promised not in (None, count):
        notes.append(
            msg(
                "The first line promises {promised:,} words, but the file holds {found:,}.",
                promised=content.promised,
                found=count,
            )
        )
    if repeated := count - len(lines) - skipped.count:
        notes.append(msg("Rows that repeat a word, which keeps its first vector: {count:,}.", count=repeated))
    space = _space(lines, np.frombuffer(numbers, "<f4").reshape(-1, max(content.dim, 1)), skipped)
    # Whole numbers may be names, as of a graph's nodes.
    if not content.promised and all(map(is_number, lines)) and not all(map(str.isdigit, lines)):
        raise InputError(
            msg(
                "The file holds numbers but no words, like the Embedding Projector's vectors.tsv. "
                "Open a word2vec or GloVe file, in which each row starts with its word."
            )
        )
    return Opened(space, (*notes, *skipped.notes()))


def _space(lines: dict[str, int], vectors: NDArray[np.float32], skipped: Skipped) -> WordSpace:
    """The words whose numbers are all finite, if there are enough of them."""
    usable = (vectors.max(axis=1) < _LARGEST) & (vectors.min(axis=1) > -_LARGEST)
    for word in compress(lines, ~usable):
        skipped.add(lines[word], word)
    words = list(compress(lines, usable))
    skipped.check(len(words), least=2)
    if len(words) < 2:
        raise InputError(msg("The file holds fewer than two words, so there is nothing to compare."))
    return WordSpace(words, vectors if usable.all() else vectors[usable])
