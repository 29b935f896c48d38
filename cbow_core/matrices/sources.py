"""The tables in a file of any kind: text, a workbook, NumPy's arrays, or an archive of those."""

import io
from collections.abc import Collection
from pathlib import PurePath

import numpy as np

from cbow_core.base import files, limits
from cbow_core.base.messages import InputError, msg
from cbow_core.io import Rows, Workbook, archives, decode, is_workbook
from cbow_core.io.text import NUMPY_FILE
from cbow_core.lesson import Lesson
from cbow_core.lesson.parameters import PARAMETERS
from cbow_core.matrices.notation import LONG_SIDE, SHORT_SIDE, TOO_LARGE, Block, bounded, split_text
from cbow_core.matrices.titles import named_by_whole, titled_rows, titled_text


def names_in(data: bytes, encoding: str, lesson: Lesson) -> list[str]:
    """By a file's members or sheets, of which the lesson takes those that it has, else by its titles."""
    members = _members(data)
    names = [named_by_whole(PurePath(member.name).stem) for member in members]
    if not any(names) and len(members) == 1 and is_workbook(members[0].data):
        book = Workbook(members[0].data)
        names = [name for name in PARAMETERS if f"cbow_{name}" in book.values.defined_names]
        names += [named_by_whole(title) for title in book.titles]
    own = [name for name in lesson.weights if name in names]
    return own or list(filter(None, names)) or list(_sheet(data, "w_in", encoding, lesson.vocabulary)[1])


def tables_for(name: str, data: bytes, encoding: str, words: Collection[str]) -> dict[str, Block]:
    """A parameter's table, and those of any others that have their titles on the same sheet."""
    whole, titled = _sheet(data, name, encoding, words)
    if len(titled) < 2:
        return {name: whole}
    if name not in titled:
        raise InputError(msg("The file holds {found}, and no {name}.", found=", ".join(titled), name=name))
    return titled


def _members(data: bytes) -> list[archives.Member]:
    members = archives.members(files.within_limit(data), limits.FILE_BYTES)
    return [member for member in members if not archives.describes_the_rest(member.name)]


def _sheet(data: bytes, name: str, encoding: str, words: Collection[str]) -> tuple[Block, dict[str, Block]]:
    """The rows, unless they fall into several titled parts, and those parts."""
    members = _members(data)
    members = [member for member in members if named_by_whole(PurePath(member.name).stem) == name] or members
    if len(members) != 1:
        raise InputError(msg("The archive must hold one matrix, or one that is named “{name}”.", name=name))
    _, data, problem = members[0]
    if problem:
        raise InputError(problem)
    if data.startswith(NUMPY_FILE):
        return Block(_array_rows(data), is_literal=True), {}
    if is_workbook(data):
        rows = bounded(list(filter(any, _workbook_rows(Workbook(data), name))))
        return Block(rows), titled_rows(rows, words)
    text = decode(data, encoding)
    titled = titled_text(text, words)
    return Block([]) if len(titled) > 1 else split_text(text), titled


def _workbook_rows(book: Workbook, name: str) -> Rows:
    """The matrix of a workbook of ours, else the sheet named after it, else the only filled sheet."""
    named = [title for title in book.titles if named_by_whole(title) == name]
    if rows := book.named_range(f"cbow_{name}", margin=1) or (named and book.sheet(named[0])):
        return rows
    return book.only_sheet(msg("Rename the sheet with this matrix to “{name}”.", name=name))


def _array_rows(data: bytes) -> Rows:
    try:
        array = np.load(io.BytesIO(data), allow_pickle=False)
    except MemoryError:  # its header states the size, and may lie
        raise InputError(TOO_LARGE) from None
    except Exception:  # NumPy passes on whatever Python's parser raises for the header
        array = None
    if array is None or array.dtype.kind not in "biuf" or array.squeeze().ndim > 2:
        raise InputError(
            msg("The NumPy file is damaged, or holds something other than one matrix of numbers.")
        )
    array = np.atleast_2d(array.squeeze() if array.ndim > 2 else array)
    if max(array.shape) > LONG_SIDE or min(array.shape) > SHORT_SIDE:
        raise InputError(TOO_LARGE)
    # With a point, no number is taken for a word. A float32 gives the digits that NumPy shows for it.
    return [list(map(str, row)) for row in (array if array.dtype.kind == "f" else array.astype(float))]
