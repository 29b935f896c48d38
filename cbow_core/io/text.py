"""Bytes into text. An encoding is never guessed."""

import codecs
import io
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import IO

import webencodings

from cbow_core.base.messages import InputError, excerpt, msg

# Small enough that other threads get their turn between blocks.
BLOCK_BYTES = 1 << 16
LONGEST_LINE = 1_000_000
NUMPY_FILE = b"\x93NUMPY"
PICKLES = (b"\x80\x02", b"\x80\x03", b"\x80\x04", b"\x80\x05")

# Formats that people choose by mistake, by their first bytes.
_NOT_TEXT = {
    (b"%PDF-",): msg("The file is a PDF, not plain text. Copy its text into a .txt file."),
    (b"PK\x03\x04", b"{\\rtf"): msg(
        "The file is a document or a workbook (such as .docx, .rtf, .xlsx or .epub), not plain text. "
        "Save it as text."
    ),
    (b"\xd0\xcf\x11\xe0",): msg(
        "This is an old or locked Excel or Word file. Save it as .xlsx, CSV or text, with no password."
    ),
    (b"\x1f\x8b", b"\xfd7zXZ", b"7z\xbc\xaf", b"Rar!\x1a", b"\x28\xb5\x2f\xfd"): msg(
        "The file is compressed. Unpack it first."
    ),
    (NUMPY_FILE,): msg("The file is a NumPy array, not text. Choose another."),
    PICKLES: msg("The file is a Python pickle, which is never opened because it can run code."),
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a"): msg("The file is a picture, not text."),
    (b"PAR1\x15",): msg("The file is a Parquet table. Save it as CSV."),
}


def encoding_named(name: str) -> webencodings.Encoding:
    """By a browser's name for it, such as windows-874, or by Python's, such as cp932."""
    try:
        encoding = webencodings.lookup(name) or webencodings.Encoding(name, codecs.lookup(name))
        "".encode(encoding.codec_info.name)  # refuses the codecs that give no text, such as base64
    except (LookupError, ValueError):
        raise InputError(
            msg(
                "“{name}” is not an encoding. Name one such as utf-8, windows-1258 or gbk.",
                name=excerpt(name),
            )
        ) from None
    return encoding


def text_blocks(file: IO[bytes], encoding: str = "utf-8", errors: str = "strict") -> Iterator[str]:
    """A file's text, by its byte-order mark or else in the named encoding. Every line ends in \\n."""
    named, start = encoding_named(encoding), file.read(BLOCK_BYTES)
    for signatures, message in _NOT_TEXT.items():
        if start.startswith(signatures):
            raise InputError(message)
    blocks = chain([start], iter(partial(file.read, BLOCK_BYTES), b""))
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    try:
        for block in webencodings.iter_decode(blocks, named, errors)[0]:
            if "\0" in block:
                raise UnicodeError("no text holds a NUL")
            yield newlines.decode(block)
    except UnicodeError as error:
        raise wrong_encoding(encoding) from error
    yield newlines.decode("", final=True)


def decode(data: bytes, encoding: str = "utf-8") -> str:
    return "".join(text_blocks(io.BytesIO(data), encoding))


def wrong_encoding(encoding: str) -> InputError:
    return InputError(
        msg(
            "The file is not {encoding} text. Save it as UTF-8, or name its encoding, such as "
            "windows-1252, windows-1258 or gbk (--encoding on the command line).",
            encoding=encoding,
        )
    )


def is_undecodable(error: BaseException | None) -> bool:
    """Whether a file was refused for its encoding, however the refusal has been reworded since."""
    return error is not None and (isinstance(error, UnicodeError) or is_undecodable(error.__cause__))


def lines_in(blocks: Iterable[str]) -> Iterator[str]:
    number, held = 0, ""
    for block in chain(blocks, "\n"):
        *lines, held = (held + block).split("\n")
        yield from lines
        number += len(lines)
        if len(held) > LONGEST_LINE:
            raise InputError(
                msg(
                    "Line {line} is far too long for this kind of file. Choose another file.", line=number + 1
                )
            )
