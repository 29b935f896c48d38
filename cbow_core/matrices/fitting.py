"""A file's table as a parameter of a lesson: its words in the lesson's order, turned the lesson's way."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import PurePath

import numpy as np

from cbow_core.base.messages import InputError, msg
from cbow_core.base.numerals import Array, parse_number
from cbow_core.lesson import Lesson
from cbow_core.lesson.editing import change
from cbow_core.lesson.parameters import PARAMETERS, Parameter, Side, biases_for
from cbow_core.matrices.notation import Block
from cbow_core.matrices.placing import whole_table
from cbow_core.matrices.sources import names_in, tables_for
from cbow_core.matrices.titles import named_by_whole, titled_text


def with_matrices(
    lesson: Lesson, files: Mapping[str, bytes], encoding: str = "utf-8", turned: Collection[str] = ()
) -> Lesson:
    """The lesson with some of its parameters from files, at the dimension of the files' matrices.

    Titled tables on one sheet come together. Where a file could be read either way round, those `turned`
    are taken as transposed.
    """
    asked = {}
    for name, data in files.items():
        with _about(name):
            asked[name] = tables_for(name, data, encoding, lesson.vocabulary)
        if len(asked[name]) == 1:
            _parameter(lesson, name)  # only a title among others switches a bias on
    beside = {name: block for tables in asked.values() for name, block in tables.items()}
    return _with_tables(lesson, beside | {name: tables[name] for name, tables in asked.items()}, turned)


def with_titled(lesson: Lesson, pasted: str, turned: Collection[str] = ()) -> Lesson | None:
    """The same for a pasted text, if it holds several titled parameters."""
    tables = titled_text(pasted, lesson.vocabulary)
    return _with_tables(lesson, tables, turned) if len(tables) > 1 else None


def named_in(data: bytes, lesson: Lesson, encoding: str = "utf-8", file_name: str = "") -> list[str]:
    """The parameters that a file says it holds: by titles, by sheets or by its own name."""
    names = names_in(data, encoding, lesson) or [named_by_whole(PurePath(file_name).stem) or ""]
    return [name for name in PARAMETERS if name in names]


def _with_tables(lesson: Lesson, tables: Mapping[str, Block], turned: Collection[str]) -> Lesson:
    if not tables.keys() <= lesson.weights.keys():
        lesson = lesson.replace(biases=biases_for({*lesson.weights, *tables}))
    axes = {name: _parameter(lesson, name).axes for name in tables}
    matrices = {
        name: _fitted(tables[name], lesson, name, name in turned) for name in tables if len(axes[name]) > 1
    }
    dims = {name: matrix.shape[axes[name].index("dim")] for name, matrix in matrices.items()}
    if len(set(dims.values())) > 1:
        found = ", ".join(f"{name}: {dim}" for name, dim in dims.items())
        raise InputError(msg("The files differ in dimension ({found}). Make them equal.", found=found))
    if dims:
        # The dimension goes first, so that whatever is not replaced is refitted to it.
        lesson = change(lesson, dim=max(dims.values())).replace(**matrices)
    vectors = {name: _fitted(tables[name], lesson, name) for name in tables if name not in dims}
    return lesson.replace(**vectors) if vectors else lesson


@contextmanager
def _about(name: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise error.about(name) from error


def _fitted(block: Block, lesson: Lesson, name: str, turned: bool = False) -> Array:
    axes = _parameter(lesson, name).axes[:: -1 if turned else 1]
    with _about(name):
        rows = whole_table(
            block, [_labels(lesson, axis) for axis in axes], axes.index("dim") if len(axes) > 1 else None
        )
    matrix = np.array([[parse_number(cell) for cell in row] for row in rows])
    return matrix[0] if len(axes) == 1 else matrix.T if turned else matrix


def _parameter(lesson: Lesson, name: str) -> Parameter:
    for each in lesson.parameters:
        if each.name == name:
            return each
    raise InputError(msg("This lesson has no {name}.", name=name))


def _labels(lesson: Lesson, axis: Side) -> Sequence[str]:
    """An axis's labels, as the tables show them."""
    owners = lesson.owners(axis)
    if axis != "dim" and owners == lesson.vocabulary:
        return owners
    return [f"{'' if axis == 'dim' else 'n'}{place + 1}" for place in range(len(owners))]
