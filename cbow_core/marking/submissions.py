"""The files that a teacher has collected, out of their folders and archives, and what each one holds."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path, PurePosixPath

from cbow_core.base import files, limits, progress
from cbow_core.base.messages import InputError, msg
from cbow_core.checking.issued import Sheet
from cbow_core.io import archives, decode, is_workbook, read_rows
from cbow_core.io.archives import Member
from cbow_core.lesson import Lesson
from cbow_core.marking.filled_form import from_workbook
from cbow_core.marking.hand_in import HandIn, one_line, to_be_marked

MOST_FILES, MOST_BYTES = 2_000, 100_000_000
LONGEST_PATH = 300

_HAND_INS = (".json", ".txt", ".xlsx", ".xlsm", "")
_ARCHIVES = (".zip", ".gz", ".tgz", ".bz2", ".tar")
_ANOTHER_KIND = msg(
    "This is not a hand-in. Those are .json files from “Save my hand-in”, or .xlsx workbooks."
)
_NUMBERS_FILE = "links.csv"
_LESSON_FILE = re.compile(r"lesson-(\d{1,9})\.json", re.IGNORECASE)

# What Moodle and Blackboard add beside a student's file: a text typed online, and a receipt.
_BESIDE_A_FILE = re.compile(
    r"(?P<moodle>.*_\d+_assignsubmission_)onlinetext_?/?onlinetext\.html|(?P<blackboard>.*_attempt_[\d-]+)\.txt"
)

# The sheets that were handed out, by their places in the set or else their files' names.
Issued = dict[int | str, Sheet]


def _suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def _is_wanted(name: str) -> bool:
    return _suffix(name) in _HAND_INS or PurePosixPath(name).name == _NUMBERS_FILE


def _naturally(name: str) -> list[list[int | str]]:
    """So that 2 comes before 10, and a file before its copy “file (1)”."""
    parts = (
        re.split(r"([0-9]{1,9})", part) for part in name.removesuffix(_suffix(name)).casefold().split("/")
    )
    return [[int(piece) if place % 2 else piece for place, piece in enumerate(part)] for part in parts]


def from_paths(
    paths: Sequence[Path], leave_out: Callable[[Path], bool] = lambda path: False, encoding: str = "utf-8"
) -> list[Member]:
    """Files, archives and all that lies under folders, named from the folder that holds them all."""
    found: list[Path] = []
    for path in (Path(os.path.abspath(each)) for each in paths):  # noqa: PTH100 (a link keeps its own name)
        path.stat()  # a mistyped path is the teacher's to mend, not a row of the gradebook
        for each in _under(path) if path.is_dir() else [path]:
            found += [] if leave_out(each) else [each]
            check_size(len(found), 0)
    # Windows has no folder above two drives.
    is_one_drive = len({each.anchor for each in found}) == 1
    top = os.path.commonpath([each.parent for each in found]) if is_one_drive else None
    names = [(each.relative_to(top) if top else each).as_posix() for each in found]
    return _unpacked(map(_from_disk, names, found), len(found) == 1, encoding)


def _under(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise error

    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if not archives.is_junk(f"{name}/")]
        yield from (Path(parent, name) for name in names if not archives.is_junk(name))


def _from_disk(name: str, path: Path) -> Member:
    if not _is_wanted(name) and _suffix(name) not in _ARCHIVES:
        return Member(name, b"", _ANOTHER_KIND)
    limit = MOST_BYTES if _suffix(name) in _ARCHIVES else limits.JSON_BYTES
    try:
        return Member(name, files.read_bytes(path, limit))
    except InputError as error:
        return Member(name, b"", error.message)
    except OSError as error:
        return Member(
            name, b"", msg("Cannot use the file {path}: {reason}.", path=name, reason=error.strerror)
        )


def from_uploads(uploads: Sequence[tuple[str, bytes]]) -> list[Member]:
    wanted = [Member(name, data) for name, data in uploads if not archives.is_junk(name)]
    return _unpacked(wanted, len(wanted) == 1, "utf-8")


def _unpacked(sources: Iterable[Member], alone: bool, encoding: str) -> list[Member]:
    members: list[Member] = []
    size = 0
    for source in sources:
        progress.heartbeat()
        for name, data, problem in _members(source, alone, encoding):
            problem = problem or (None if _is_wanted(name) else _ANOTHER_KIND)
            members.append(Member(one_line(name, LONGEST_PATH), b"" if problem else data, problem))
            size += len(members[-1].data)
            check_size(len(members), size)
    wanted = (member for member in members if not _is_beside_a_file(member, members))
    return sorted(wanted, key=lambda member: _naturally(member.name))


def _is_beside_a_file(member: Member, members: list[Member]) -> bool:
    """A student who handed in nothing else keeps this one, and so a row of the gradebook."""
    if not (match := _BESIDE_A_FILE.fullmatch(member.name)):
        return False
    start = match["moodle"] or match["blackboard"]
    return any(other.name.startswith(start) for other in members if other is not member)


def _members(source: Member, alone: bool, encoding: str) -> list[Member]:
    if source.problem or _suffix(source.name) not in _ARCHIVES:
        return [source]
    try:
        found = archives.members(source.data, MOST_BYTES, source.name, MOST_FILES, encoding)
    except InputError as error:
        return [Member(source.name, b"", error.message)]
    if [each.name for each in found] in ([], [source.name]):
        return [Member(source.name, b"", msg("No hand-ins could be unpacked from it."))]
    return found if alone else [each._replace(name=f"{source.name}/{each.name}") for each in found]


def check_size(count: int, size: int, most_bytes: int = MOST_BYTES) -> None:
    if count > MOST_FILES or size > most_bytes:
        raise InputError(
            msg(
                "One class may have up to {count:,} files and {size} MB. Mark it in parts.",
                count=MOST_FILES,
                size=most_bytes // 1_000_000,
            )
        )


def own_encoding(data: bytes, named: str) -> str:
    """A class's files come from many computers. The named encoding is for those that are not UTF-8."""
    return "utf-8" if data.decode(errors="ignore").encode() == data else named


def _content(file: Member) -> bytes:
    if file.problem:
        raise InputError(file.problem)
    return files.within_limit(file.data, limits.JSON_BYTES)


def read_hand_in(file: Member, encoding: str = "utf-8") -> HandIn:
    try:
        if is_workbook(data := _content(file)):
            return from_workbook(data)
        return to_be_marked(decode(data, own_encoding(data, encoding)))
    except InputError as error:
        return HandIn(problem=error.message)


def read_issued(members: Sequence[Member], encoding: str = "utf-8") -> Issued:
    """A worksheet set's lesson files or, if there are none, any lesson files."""
    lessons = [(PurePosixPath(each.name), each) for each in members if _suffix(each.name) == ".json"]
    numbered = [
        (int(place[1]), each) for path, each in lessons if (place := _LESSON_FILE.fullmatch(path.name))
    ]
    chosen: Sequence[tuple[int | str, Member]] = numbered or [(path.stem, each) for path, each in lessons]
    tables = (read_rows(each.data) for each in members if PurePosixPath(each.name).name == _NUMBERS_FILE)
    numbers = {row[0]: row[1] for row in next(tables, []) if len(row) > 1}
    issued: Issued = {}
    for sheet, file in chosen:
        progress.heartbeat()
        try:
            data = _content(file)
            lesson = Lesson.from_json(decode(data, own_encoding(data, encoding)))
            found = Sheet(numbers.get(str(sheet), ""), lesson.replace(title=None))
        except InputError as error:
            raise error.about(file.name) from error
        if issued.setdefault(sheet, found) != found:
            raise InputError(
                msg("There are two different sheets {sheet}. Give one worksheet set.", sheet=sheet)
            )
    if not issued:
        unopened = [each.problem for each in members if each.problem and _suffix(each.name) in _ARCHIVES]
        raise InputError(
            next(iter(unopened), msg("The worksheet set has no lesson files. Give its zip or folder."))
        )
    return issued
