"""What a person does to their answers on the Check page."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from cbow_core.base import files, jobs, limits
from cbow_core.base.messages import msg
from cbow_core.calc.cells import Index, Ref
from cbow_core.checking import printed
from cbow_core.checking.answers import read_numeral
from cbow_core.lesson.presets import PRESETS
from cbow_core.marking.hand_in import HandIn
from cbow_core.models.word2vec.step import step
from cbow_ui.check import opening
from cbow_ui.check.kept import as_kept, fits, from_file, index_key
from cbow_ui.check.marking import Marking
from cbow_ui.sheet.editing import pasted_cells
from cbow_ui.shell import bridge, resources
from cbow_ui.shell.snapshot import Preview, Snapshot
from cbow_ui.shell.state import Workspace


def open_file(work: Workspace, data: bytes, encoding: str) -> None:
    """Bare answers go onto the lesson on show. A hand-in brings its own lesson, as a visit."""
    meant_for = work.lesson, work.now.answers

    def take(work: Workspace, opened: tuple[HandIn, dict[str, Any]]) -> None:
        hand_in, answers = opened
        if hand_in.lesson and hand_in.lesson != work.lesson:
            work.visit(
                Preview("paper", hand_in.student, "check"), Snapshot.opening(hand_in.lesson, answers=answers)
            )
        elif meant_for == (work.lesson, work.now.answers):
            work.commit(answers=answers)
        else:
            work.problem = msg("Your work changed while the answers file was being read. Open it again.")
        work.problem = work.problem or next(iter(hand_in.remarks), None)

    files.within_limit(data, limits.JSON_BYTES)
    if data.startswith(b"PK"):
        task, seconds = partial(from_file, work.lesson, data), jobs.WORKER_SECONDS
    else:
        text = files.decode(data, encoding)
        task, seconds = partial(from_file, work.lesson, text), 2e-5 * text.count(",")
    opening.start(work, msg("Reading the answers"), task, seconds, take)


def open_printed(work: Workspace) -> None:
    lesson = PRESETS[printed.PRESET].lesson
    work.visit(
        Preview("printed", "", "check"), Snapshot.opening(lesson, answers=as_kept(lesson, printed.ANSWERS))
    )


def shows_printed(work: Workspace) -> bool:
    lesson = PRESETS[printed.PRESET].lesson
    return work.lesson.text == lesson.text and work.now.answers == as_kept(lesson, printed.ANSWERS)


def _write(work: Workspace, name: str, cells: Mapping[Index, str]) -> None:
    table = dict(work.now.answers.get(name, {}))
    for at, text in cells.items():
        if text.strip():
            read_numeral(text)
            table[index_key(at)] = text.strip()
        else:
            table.pop(index_key(at), None)
    answers = {**work.now.answers, name: table}
    work.commit(answers={name: table for name, table in answers.items() if table})


@bridge.action
def set_answer(work: Workspace, name: str, at: list[int], text: str) -> None:
    _write(work, name, {tuple(at): text})


@bridge.action
def paste_answers(work: Workspace, name: str, at: list[int], text: str, transposed: bool) -> None:
    trace = step(work.lesson)
    if name in trace.arrays:
        _write(work, name, pasted_cells(trace, name, at, text, transposed))


@bridge.action
def clear_answers(work: Workspace) -> None:
    work.commit(answers={})
    resources.held(work, Marking).forget_help()


@bridge.action
def ask_for_help(work: Workspace, name: str, at: list[int]) -> None:
    """The first time, a hint; the second, the answer."""
    marked, cell = resources.held(work, Marking), Ref(name, tuple(at))
    arrays = step(work.lesson).arrays
    if name in arrays and fits(cell.at, arrays[name].shape):
        (marked.revealed if cell in marked.hinted else marked.hinted).add(cell)


@bridge.action
def switch_convention(work: Workspace, keys: dict[str, str]) -> None:
    work.change(**keys)
