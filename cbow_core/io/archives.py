"""The files inside a gz, bz2, zip or tar file, within a limit on their unpacked size."""

import bz2
import gzip
import io
import re
import sys
import tarfile
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import PurePosixPath
from typing import IO, Any, NamedTuple

from cbow_core.base.messages import InputError, Message, msg
from cbow_core.io.text import encoding_named

MOST_FILES = 20_000
_DEEPEST = 3
_BUFFER_BYTES = 1 << 16
_BZIP2 = re.compile(rb"BZh[1-9](?:1AY&SY|\x17rE8P)")
_JUNK = re.compile(r"(?:^|/)(?:__MACOSX/|\.[^./]|~\$|(?:thumbs\.db|desktop\.ini)$)", re.IGNORECASE)
_ABOUT_THE_REST = re.compile(r"(?:read_?me|licen[cs]e|copying|citation)\b", re.IGNORECASE)
# Workbooks, Word files and e-books are zips too, and count as one file.
_DOCUMENT_PARTS = {"[Content_Types].xml", "mimetype"}
_PACKING_ERRORS = zlib.error, zipfile.BadZipFile, tarfile.TarError
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800


class Member(NamedTuple):
    name: str  # with its folders, parted by /
    data: bytes
    problem: Message | None = None  # why it could not be unpacked


class Refusal(InputError):
    """A fault of the archive, and not of what a file in it says."""


class Unreadable(Refusal):
    """A fault of one file, which leaves the others readable."""


class Stream(NamedTuple):
    name: str
    file: "io.BufferedReader[Any]"


def members(
    data: bytes, limit: int, name: str = "", most_files: int = MOST_FILES, encoding: str = "utf-8"
) -> list[Member]:
    """Each file of an archive, junk left out. Any other file, a workbook too, is its own one member.

    `encoding` is that of the names in a zip that does not state its own.
    """
    found = []
    for path, file in _Unpacking(limit, most_files, encoding).walk(io.BytesIO(data), name, 0):
        try:
            found.append(Member(path, file.read()))
        except Unreadable as error:
            found.append(Member(path, b"", error.message))
    return found


def streams(
    file: IO[bytes], limit: int | None = None, name: str = "", most_files: int = MOST_FILES
) -> Iterator[Stream]:
    """The same for files too large to hold. Each must be read before the next is asked for."""
    return _Unpacking(limit or sys.maxsize, most_files).walk(file, name, 0)


def check_size(data: bytes, limit: int) -> None:
    """Refuse at the speed of unpacking what would else be refused after a slow reading."""
    with suppress(Unreadable):
        for _, file in streams(io.BytesIO(data), limit) if is_packed(data) else ():
            while file.read(_BUFFER_BYTES):
                pass


def is_packed(start: bytes) -> bool:
    return start.startswith((b"PK\x03\x04", b"\x1f\x8b")) or bool(_BZIP2.match(start)) or _is_tar(start)


def is_junk(path: str) -> bool:
    """Whether macOS, Windows or Office left this beside a person's files."""
    return bool(_JUNK.search(path))


def describes_the_rest(name: str) -> bool:
    """Whether this is the README or the licence that is published with a data set."""
    return bool(_ABOUT_THE_REST.match(PurePosixPath(name).name))


def _is_tar(start: bytes) -> bool:
    return start[257:265] in (b"ustar\x0000", b"ustar  \x00")


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (EOFError, OSError, ValueError, NotImplementedError, *_PACKING_ERRORS):
        raise Unreadable(msg("The file is cut short or damaged. Download or save it again.")) from None


class _Reader(io.RawIOBase):
    """A function as a file. Stated sizes can lie, so the function counts the bytes as they come."""

    def __init__(self, read: Callable[[int], bytes]) -> None:
        self._read = read

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._read(min(len(buffer), _BUFFER_BYTES))
        buffer[: len(data)] = data
        return len(data)


class _Unpacking:
    def __init__(self, limit: int, most_files: int, encoding: str = "utf-8") -> None:
        self.limit, self.most_files, self.entries = limit, most_files, 0
        self.unpacked = [0] * (_DEEPEST + 1)  # bytes, by layer of packing
        self.encoding: str = encoding_named(encoding).codec_info.name

    def _stream(self, file: Any, depth: int) -> "io.BufferedReader[Any]":
        def read(size: int) -> bytes:
            if isinstance(file, Unreadable):
                raise file
            with _refusing_damage():
                data: bytes = file.read(size)
            self.unpacked[depth] += len(data)
            if depth and self.unpacked[depth] > self.limit:
                size = self.limit // 1_000_000
                raise Refusal(msg("Unpacked, the file is larger than the limit of {size} MB.", size=size))
            return data

        return io.BufferedReader(_Reader(read), _BUFFER_BYTES)

    def walk(self, file: Any, name: str, depth: int) -> Iterator[Stream]:
        stream = self._stream(file, depth)
        start = stream.peek()
        if depth == _DEEPEST or not is_packed(start):
            yield Stream(name, stream)
        elif _is_tar(start):
            yield from self._tar(stream, name if depth > 1 else "", depth)
        elif start.startswith(b"PK"):
            yield from self._zip(io.BytesIO(stream.read()) if depth else file, name, depth)
        else:
            inner = bz2.open(stream) if start.startswith(b"BZ") else gzip.open(stream)  # noqa: SIM115
            yield from self.walk(inner, re.sub(r"(?i)\.(gz|bz2)$", "", name), depth + 1)

    def _zip(self, file: IO[bytes], name: str, depth: int) -> Iterator[Stream]:
        with _refusing_damage():
            archive = zipfile.ZipFile(file)
        if _DOCUMENT_PARTS.intersection(archive.namelist()):
            file.seek(0)
            yield Stream(name, self._stream(file, 0))
            return
        named = ((_name_in_zip(entry, self.encoding), entry) for entry in archive.infolist())
        entries = [(path, entry) for path, entry in named if not path.endswith("/") and self._wanted(path)]
        for path, entry in entries:
            inside = f"{name}/{path}" if depth else path
            try:
                yield from self.walk(_opened(archive, entry), inside, depth + 1)
            except Unreadable as error:
                yield Stream(inside, self._stream(error, 0))

    def _tar(self, file: IO[bytes], name: str, depth: int) -> Iterator[Stream]:
        with _refusing_damage(), tarfile.open(fileobj=file, mode="r|", errors="replace") as archive:
            for entry in archive:
                if self._wanted(entry.name) and entry.isfile():
                    yield from self.walk(
                        archive.extractfile(entry), str(PurePosixPath(name, entry.name)), depth + 1
                    )

    def _wanted(self, path: str) -> bool:
        if is_junk(path):
            return False
        self.entries += 1
        if self.entries > self.most_files:
            raise InputError(
                msg("The archive holds more than the limit of {count:,} files.", count=self.most_files)
            )
        return True


def _opened(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> IO[bytes]:
    # zipfile unpacks the other methods with no bound on memory.
    if entry.flag_bits & _ENCRYPTED or entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Unreadable(
            msg("The zip has a password or an unusual compression. Unpack it, and choose its files.")
        )
    with _refusing_damage():
        return archive.open(entry)


def _name_in_zip(entry: zipfile.ZipInfo, encoding: str) -> str:
    """A name that is not in the encoding stays as zipfile gave it: a backslash there may be half a letter."""
    name = entry.orig_filename
    with suppress(UnicodeError):
        name = (name if entry.flag_bits & _UTF8_NAME else name.encode("cp437").decode(encoding)).replace(
            "\\", "/"
        )
    return unicodedata.normalize("NFC", name)
