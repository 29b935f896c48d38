"""Answers as the Check page keeps them, and the tasks that work on all of them.

They are kept by cell, as `{"u": {"1": "0.08"}}`, so that a change of size hides some and loses none.
"""

import json
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from cbow_core.base import files
from cbow_core.base.messages import InputError
from cbow_core.calc.cells import Index
from cbow_core.checking.answers import Table, answerable, read_answers
from cbow_core.checking.checker import recheck
from cbow_core.checking.report import Report
from cbow_core.lesson import Lesson
from cbow_core.marking.filled_form import from_workbook
from cbow_core.marking.hand_in import HandIn, from_json, hand_in_file
from cbow_core.models.word2vec.step import step
from cbow_core.models.word2vec.trace import Trace


def index_key(at: Iterable[int]) -> str:
    return ",".join(map(str, at))


def as_file(trace: Trace, kept: Mapping[str, Any]) -> dict[str, Any]:
    """The kept answers that fit this step, as in an answers file."""
    answers = {}
    for name in (name for name in answerable(trace) if kept.get(name)):
        cells = np.full(trace.arrays[name].shape, None)
        for key, text in kept[name].items():
            at = tuple(int(index) for index in key.split(",") if index)
            if fits(at, cells.shape):
                cells[at] = text
        answers[name] = cells.tolist()
    return answers


def as_kept(lesson: Lesson, answers: Mapping[str, Any]) -> dict[str, Any]:
    return by_cell(read_answers(step(lesson), answers))


def by_cell(tables: Mapping[str, Table]) -> dict[str, Any]:
    return {name: {index_key(at): text for at, text in table.written()} for name, table in tables.items()}


def fits(at: Index, shape: Index) -> bool:
    return len(at) == len(shape) and all(0 <= index < size for index, size in zip(at, shape, strict=True))


def cell_count(kept: Mapping[str, Any]) -> int:
    return sum(map(len, kept.values()))


def unfinished(lesson: Lesson, kept: Mapping[str, Any]) -> list[int]:
    """The numbers of the stages in which a quantity that carries a mark still has a blank cell."""
    trace = step(lesson)
    lacking = {name for name in trace.main_quantities if len(kept.get(name, ())) < trace.arrays[name].size}
    stages = enumerate(trace.plan.stages, 1)
    return [number for number, stage in stages if any(each.name in lacking for each in stage.results)]


def marked_again(earlier: Report, changed: Mapping[str, Any]) -> Report:
    trace = step(earlier.lesson)
    emptied = dict.fromkeys(changed.keys() & earlier.tables.keys())
    return recheck(earlier, emptied | as_file(trace, changed))


def from_file(lesson: Lesson, content: str | bytes) -> tuple[HandIn, dict[str, Any]]:
    """From JSON or a workbook. Answers that bring no lesson are for this one."""
    hand_in = from_json(content) if isinstance(content, str) else from_workbook(content)
    if hand_in.problem:
        raise InputError(hand_in.problem)
    return hand_in, as_kept(hand_in.lesson or lesson, hand_in.answers)


def saved_hand_in(student: str, sheet: str | None, lesson: Lesson, kept: Mapping[str, Any]) -> str:
    return hand_in_file(student, sheet, lesson, as_file(step(lesson), kept))


def saved_file(lesson: Lesson, kept: Mapping[str, Any]) -> str:
    return files.openable_json(json.dumps(as_file(step(lesson), kept), ensure_ascii=False, indent=2) + "\n")
