"""Answers as the Check page keeps them, and the tasks that work on all of them.

They are kept by cell, as `{"u": {"1": "0.08"}}`, so that a change of size hides some and loses none.
A large table from a file is kept by row, as `{"3,*": "0.08\\t\\t0.12"}`, because the server handles every key
on its own thread. A cell's key takes precedence over its row's, and holds "" where the cell was erased.
"""

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np

from cbow_core.base import files
from cbow_core.base.messages import InputError
from cbow_core.calc.calculation import Calculation
from cbow_core.calc.cells import Index
from cbow_core.checking.answers import Table, answerable, read_answers
from cbow_core.checking.checker import recheck
from cbow_core.checking.report import Report
from cbow_core.lesson import Lesson
from cbow_core.marking.filled_form import from_workbook
from cbow_core.marking.hand_in import HandIn, from_json, hand_in_file
from cbow_core.models.methods import calculate

KeptTable: TypeAlias = Mapping[str, str]
Kept: TypeAlias = Mapping[str, KeptTable]

MOST_BY_CELL = 1_000
_WHOLE_ROW = "*"


def index_key(at: Iterable[object]) -> str:
    return ",".join(map(str, at))


def _in_its_row(table: KeptTable, at: Index) -> str:
    row = table.get(index_key((*at[:-1], _WHOLE_ROW)))
    cells = row.split("\t") if row and at else []
    return cells[at[-1]] if cells and at[-1] < len(cells) else ""


def text_at(table: KeptTable, at: Index) -> str:
    text = table.get(index_key(at))
    return _in_its_row(table, at) if text is None else text


def with_cells(kept: Kept, name: str, cells: Mapping[Index, str]) -> Kept:
    """An empty text erases its cell."""
    table = dict(kept.get(name, {}))
    for at, text in cells.items():
        if text or _in_its_row(table, at):
            table[index_key(at)] = text
        else:
            table.pop(index_key(at), None)
    return {key: each for key, each in {**kept, name: table}.items() if each}


def by_cell(tables: Mapping[str, Table]) -> Kept:
    def keys(table: Table) -> KeptTable:
        if table.texts.ndim < 2 or table.count <= MOST_BY_CELL:
            return {index_key(at): text for at, text in table.written()}
        rows = enumerate(table.texts.tolist())
        return {
            index_key((row, _WHOLE_ROW)): "\t".join(text.replace("\t", " ") for text in texts)
            for row, texts in rows
            if any(texts)
        }

    return {name: keys(table) for name, table in tables.items()}


def as_kept(lesson: Lesson, answers: Mapping[str, Any]) -> Kept:
    return by_cell(read_answers(calculate(lesson), answers))


def as_file(calculation: Calculation, kept: Kept) -> dict[str, Any]:
    """The kept answers that fit this calculation, as in an answers file."""
    answers = {}
    for name in (name for name in answerable(calculation) if kept.get(name)):
        cells = np.full(calculation.arrays[name].shape, None)
        # Rows come first, so that single cells overwrite them.
        for key, text in sorted(kept[name].items(), key=lambda item: not item[0].endswith(_WHOLE_ROW)):
            at = tuple(int(index) for index in key.removesuffix(_WHOLE_ROW).split(",") if index)
            if not key.endswith(_WHOLE_ROW):
                if fits(at, cells.shape):
                    cells[at] = text or None
            elif fits((*at, 0), cells.shape):
                row = text.split("\t")[: len(cells[at])]
                cells[at][: len(row)] = [each or None for each in row]
        answers[name] = cells.tolist()
    return answers


def fits(at: Index, shape: Index) -> bool:
    return len(at) == len(shape) and all(0 <= index < size for index, size in zip(at, shape, strict=True))


def cell_count(kept: Kept) -> int:
    """Roughly, since a row's blank cells are counted too."""
    return sum(1 + text.count("\t") for table in kept.values() for text in table.values())


def unfinished(calculation: Calculation, names: Iterable[str], kept: Kept) -> list[str]:
    """Those of some quantities that still have a blank cell."""

    def is_full(name: str) -> bool:
        places = np.ndindex(*(len(axis.labels) for axis in calculation.axes_of(name)))
        return all(text_at(kept.get(name, {}), at) for at in places)

    return [name for name in names if not is_full(name)]


def marked_again(earlier: Report, changed: Kept) -> Report:
    emptied = dict.fromkeys(changed.keys() & earlier.tables.keys())
    return recheck(earlier, emptied | as_file(earlier.calculation, changed))


def from_file(lesson: Lesson, content: str | bytes) -> tuple[HandIn, Kept]:
    """From JSON or a workbook. Answers that bring no lesson are for this one."""
    hand_in = from_json(content) if isinstance(content, str) else from_workbook(content)
    if hand_in.problem:
        raise InputError(hand_in.problem)
    return replace(hand_in, answers={}), as_kept(hand_in.lesson or lesson, hand_in.answers)


def saved_hand_in(student: str, sheet: str | None, lesson: Lesson, kept: Kept) -> str:
    return hand_in_file(student, sheet, lesson, as_file(calculate(lesson), kept))


def saved_file(lesson: Lesson, kept: Kept) -> str:
    answers = as_file(calculate(lesson), kept)
    return files.openable_json(json.dumps(answers, ensure_ascii=False, indent=2) + "\n")
