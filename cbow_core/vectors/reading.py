"""Open word vectors: word2vec's two formats, GloVe's, CSV and JSON. The content tells which it is."""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from functools import partial
from io import BufferedReader
from itertools import chain, compress, islice
from typing import IO, NamedTuple

import numpy as np

from cbow_core.base import files, progress
from cbow_core.base.messages import InputError, Message, excerpt, msg
from cbow_core.io import archives, decode
from cbow_core.io.tables import counts_up, find_separator, is_number, iter_rows
from cbow_core.io.text import BLOCK_BYTES, NUMPY_FILE, PICKLES, encoding_named, wrong_encoding
from cbow_core.lesson.text import nfc
from cbow_core.vectors.published import Skipped, first_readable, numbered_lines
from cbow_core.vectors.space import WordSpace

# A word and its numbers as little-endian float32, or why a row has none.
Records = Iterator[tuple[str, bytes] | Message]

_HEADER = re.compile(r"[ \t]*([0-9]{1,12})[ \t]+([0-9]{1,6})\s*")
_CONTROL_BYTE = re.compile(rb"[\x00-\x08\x0e-\x1f]")
_NUMERAL_BYTES = re.compile(rb"[-+.,0-9eE \t]+")
_WHOLE_MODELS = (*PICKLES, NUMPY_FILE, b"\xba\x16\x4f\x2f")  # the last is fastText's
_JSON, _JSON_BYTES = re.compile(rb'\W{0,9}\{\s*"'), 100_000_000
# Bytes that do not decode are kept as these, so that one word need not spoil the file.
_KEEP_BYTES, _KEPT_BYTE = "surrogateescape", re.compile("[\udc80-\udcff]")
_NUMBER_IN_WORD = re.compile(rb"[\x00-\x08\n\x0e-\x1f]")
_LONGEST_WORD, _TELLING_ROWS, _HOPELESS_AFTER = 10_000, 20, 1_000
# Past this size a vector's length would overflow float32.
_LARGEST = 1e15


class Opened(NamedTuple):
    space: WordSpace
    notes: tuple[Message, ...]  # what was skipped or left unread


class Limits(NamedTuple):
    unpacked_bytes: int
    numbers: int
    words: int = sys.maxsize

    def words_of(self, dim: int) -> int:
        return min(self.words, max(self.numbers // max(dim, 1), 2))


def open_vectors(
    file: IO[bytes], encoding: str = "utf-8", first: int | None = None, limits: Limits | None = None
) -> Opened:
    """All the file's words or its `first` so many, which are the most frequent."""
    if first is not None and first < 2:
        raise InputError(msg("Open at least two words."))
    read = partial(_read, encoding=encoding, first=first, limits=limits)
    (space, notes), named = first_readable(file, limits.unpacked_bytes if limits else None, read)
    return Opened(space, (*named, *notes))


def _read(file: BufferedReader, encoding: str, first: int | None, limits: Limits | None) -> Opened:
    start = file.peek()[:4096]
    if start.startswith(_WHOLE_MODELS):
        raise InputError(
            msg(
                "The file is a saved model or a Python pickle, which is never opened because it can run "
                "code. Export its vectors: with save_word2vec_format in gensim, or as fastText's .vec file."
            )
        )
    line, _, rest = start.partition(b"\n")
    header = _HEADER.fullmatch(line.decode("latin-1"))
    if header and _is_binary(rest, dim := int(header[2])):
        file.readline()
        records = _binary_records(file, dim, encoding)
    elif _JSON.match(start):
        dim, records = _json_records(
            decode(files.within_limit(file.read(_JSON_BYTES + 1), _JSON_BYTES), encoding)
        )
    else:
        lines = numbered_lines(file, encoding, _KEEP_BYTES)
        opening = list(islice(lines, _TELLING_ROWS))
        if header := _HEADER.fullmatch(opening[0][1]) if opening else None:
            del opening[0]
        separator = " " if header else find_separator([line[:300] for _, line in opening], "\t;, ")
        widths = Counter(len(_fields(line, separator)) for _, line in opening)
        dim = int(header[2]) if header else max(widths, key=widths.__getitem__, default=1) - 1
        if not header and len(opening) > 1 and _is_header(_fields(opening[0][1], separator), dim):
            del opening[0]
        records = (_text_record(*line, separator, dim) for line in chain(opening, lines))
    fitting = limits.words_of(dim) if limits else None
    collection = _Collection(encoding, min(filter(None, (first, fitting)), default=None))
    collection.take(records)
    space = collection.space()
    # Whole numbers may be names, as of a graph's nodes.
    if not header and all(map(is_number, space.words)) and not all(map(str.isdigit, space.words)):
        raise InputError(
            msg(
                "The file holds numbers but no words, like the Embedding Projector's vectors.tsv. "
                "Open a word2vec or GloVe file, in which each row starts with its word."
            )
        )
    return Opened(space, tuple(collection.notes(int(header[1]) if header else None)))


def _is_binary(start: bytes, dim: int) -> bool:
    """Whether what follows the first word is raw numbers, and not numbers written out."""
    first_row = re.split(rb"[ \t]", start.lstrip(), maxsplit=1)[-1]
    written = re.split(rb"[\r\n]", first_row)[0]
    if _NUMERAL_BYTES.fullmatch(written) and len(written) > 16:
        return False  # though a later word may hold a control character
    is_raw = not first_row[: 4 * dim].isascii() and not _NUMERAL_BYTES.fullmatch(written[: 4 * dim])
    return is_raw or bool(_CONTROL_BYTE.search(start))


def _fields(line: str, separator: str) -> list[str]:
    if separator in ";,":
        word, *numbers = next(iter_rows([line.rstrip(" ;,")], separator)) or [""]
        return [word.strip(), *(number.replace(",", ".").replace("−", "-") for number in numbers)]
    # Not split(), since a word may be or hold a no-break space.
    fields = line.replace("\t", " ").strip(" ").split(" ")
    return [field for field in fields if field] if "" in fields else fields


def _is_header(fields: list[str], dim: int) -> bool:
    """Names of the columns, or their numbers as pandas writes them."""
    is_numbering = counts_up(fields[-dim:]) and "".join(fields[:-dim]).lower() in ("", "word", "token")
    return len(fields) >= dim > 0 and (is_numbering or not any(map(is_number, fields)))


def _text_record(number: int, line: str, separator: str, dim: int) -> tuple[str, bytes] | Message:
    fields = _fields(line, separator)
    if not fields[0] or (len(fields) == dim and line[0] in " \t"):
        return msg("Line {line} has no word, or its word is a space.", line=number)
    # A few of GloVe's words, such as “. . .”, hold spaces.
    if dim and (len(fields) <= dim or (len(fields) > dim + 1 and is_number(fields[-dim - 1]))):
        return msg(
            "Line {line}, “{text}”, has {found} numbers, where {dim} are expected.",
            line=number,
            text=excerpt(line, 20),
            found=sum(map(is_number, fields[1:])),
            dim=dim,
        )
    if not dim or (row := _packed(fields[-dim:], dim)) is None:
        return msg(
            "Line {line}, “{text}”, is not a word followed by numbers such as 0.25.",
            line=number,
            text=excerpt(line),
        )
    return " ".join(fields[:-dim]), row


def _packed(numbers: object, dim: int) -> bytes | None:
    try:
        with np.errstate(over="ignore"):
            row = np.array(numbers, "<f4")
    except (ValueError, TypeError, OverflowError):
        return None
    return row.tobytes() if row.shape == (dim,) else None


def _json_records(text: str) -> tuple[int, Records]:
    try:
        vectors = json.loads(text)
        dim = len(next(iter(vectors.values())))
    except (ValueError, RecursionError, TypeError, AttributeError):
        dim = 0
    if not dim or not _packed(next(iter(vectors.values())), dim):
        raise InputError(
            msg("Vectors in JSON must be one object, as in {example}.", example='{"cat": [0.1, 0.3], …}')
        )
    return dim, (
        (word, row)
        if (row := _packed(numbers, dim))
        else msg("“{word}” does not have a list of {dim} numbers.", word=excerpt(word), dim=dim)
        for word, numbers in vectors.items()
    )


def _raw_records(file: IO[bytes], size: int) -> Iterator[tuple[bytes, bytes]]:
    """The last has too few bytes if the file is cut."""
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


def _binary_records(file: IO[bytes], dim: int, encoding: str) -> Records:
    codec = encoding_named(encoding).codec_info
    raw = _raw_records(file, 4 * dim)
    following, number = next(raw, None), 0
    while following and dim:
        (word, row), following, number = following, next(raw, None), number + 1
        # A word with a space in it shifts its numbers, whose end then starts the next word.
        is_shifted = (following and _NUMBER_IN_WORD.search(following[0])) or _NUMBER_IN_WORD.search(word)
        if is_shifted or len(row) < 4 * dim:
            yield msg("Row {row:,} is cut short or damaged.", row=number)
        elif word == b" ":
            yield msg("Line {line} has no word, or its word is a space.", line=number + 1)
        else:
            yield word.decode(codec.name, _KEEP_BYTES), row


class _Collection:
    def __init__(self, encoding: str, most_words: int | None) -> None:
        self.encoding, self.most_words = encoding, most_words
        self.words: dict[str, None] = {}
        self.numbers, self.skipped = bytearray(), Skipped()
        self.rows = self.repeated = self.undecoded = self.beyond_ascii = 0
        self.has_more = self.breaks_off = False

    def take(self, records: Records) -> None:
        try:
            for record in records:
                self.has_more = len(self.words) == self.most_words
                if self.has_more or (
                    self.skipped.count > _HOPELESS_AFTER and self.skipped.are_many(len(self.words))
                ):
                    return
                self._add(record)
        except archives.Unreadable:
            # As when only the start of a large download was kept.
            self.breaks_off = True
            if len(self.words) < 2:
                raise

    def _add(self, record: tuple[str, bytes] | Message) -> None:
        self.rows += 1
        if not self.rows % 10_000:
            progress.beat()
        if isinstance(record, Message):
            self.skipped.add(record)
            return
        word, row = record
        if not word.isascii():
            if _KEPT_BYTE.search(word):
                self.undecoded += 1
                shown = excerpt(_KEPT_BYTE.sub("\N{REPLACEMENT CHARACTER}", word))
                self.skipped.add(
                    msg(
                        "“{word}” is cut inside a character, or is not {encoding}.",
                        word=shown,
                        encoding=self.encoding,
                    )
                )
                return
            self.beyond_ascii += 1
            word = nfc(word)
        if word in self.words:  # it keeps its first vector, as in gensim
            self.repeated += 1
        else:
            self.words[word] = None
            self.numbers += row

    def space(self) -> WordSpace:
        words = list(self.words)
        is_mostly_undecoded = self.undecoded > max(1, self.beyond_ascii, self.rows / 1000) or len(words) < 2
        if is_mostly_undecoded and 2 * self.undecoded > self.skipped.count:
            raise wrong_encoding(self.encoding) from UnicodeError()
        vectors = (
            np.frombuffer(self.numbers, "<f4").reshape(len(words), -1) if words else np.zeros((0, 1), "<f4")
        )
        usable = (vectors.max(axis=1) < _LARGEST) & (vectors.min(axis=1) > -_LARGEST)
        if not usable.all():
            for row in np.flatnonzero(~usable):
                self.skipped.add(
                    msg(
                        "The vector of “{word}” holds a number that is not finite, or far too large.",
                        word=excerpt(words[row]),
                    )
                )
            words, vectors = list(compress(words, usable)), vectors[usable]
        if self.skipped.count and (len(words) < 2 or self.skipped.are_many(len(words))):
            raise InputError(
                msg(
                    "{problem} The file is cut short or damaged, or is not a word2vec or GloVe file.",
                    problem=self.skipped.first[0],
                )
            )
        if len(words) < 2:
            raise InputError(msg("The file holds fewer than two words, so there is nothing to compare."))
        return WordSpace(words, vectors)

    def notes(self, promised: int | None) -> Iterator[Message]:
        if self.has_more:
            yield msg("Only the first {count:,} words are opened.", count=self.most_words)
        elif self.breaks_off:
            yield msg("The archive is cut short or damaged after {count:,} rows.", count=self.rows)
        elif promised not in (None, self.rows):
            yield msg(
                "The first line promises {promised:,} words, but the file holds {found:,}.",
                promised=promised,
                found=self.rows,
            )
        yield from self.skipped.notes()
        if self.repeated:
            yield msg(
                "Rows that repeat a word, which keeps its first vector: {count:,}.", count=self.repeated
            )
