"""What a person does to their answers on the Check page."""

from collections.abc import Mapping
from functools import partial

from cbow_core import io
from cbow_core.base import files, jobs, limits
from cbow_core.base.messages import InputError, msg
from cbow_core.calc.cells import Index, Ref
from cbow_core.checking import printed
from cbow_core.checking.answers import answerable, read_numeral
from cbow_core.checking.issued import Sheet
from cbow_core.lesson.presets import PRESETS
from cbow_core.marking.hand_in import HandIn
from cbow_core.models.methods import calculate
from cbow_ui.check import kept, opening
from cbow_ui.check.marking import Marking
from cbow_ui.check.task import task_on_show
from cbow_ui.sheet.editing import pasted_cells
from cbow_ui.shell import bridge, resources
from cbow_ui.shell.snapshot import Preview, Snapshot
from cbow_ui.shell.state import Workspace

_SECONDS_A_BYTE = 2e-6


def open_file(work: Workspace, data: bytes, encoding: str) -> None:
    """Bare answers go onto the lesson on show. A hand-in brings its own lesson or worksheet."""
    meant_for = work.lesson, work.now.answers

    def take(work: Workspace, opened: tuple[HandIn, kept.Kept]) -> None:
        hand_in, answers = opened
        lesson = hand_in.lesson
        is_on_show = not lesson or lesson.without_extras() == work.lesson.without_extras()
        if lesson and hand_in.number:
            work.open_sheet("sheet", Sheet(hand_in.number, lesson).number, lesson)
            work.set_answers(answers)
        elif lesson and not is_on_show:
            work.show(Preview("paper", hand_in.student, "check"), Snapshot.opening(lesson, answers=answers))
        elif meant_for == (work.lesson, work.now.answers):
            work.set_answers(answers)
        else:
            raise InputError(msg("Your work changed while the answers file was being read. Open it again."))
        work.problem = next(iter(hand_in.remarks), None)

    files.within_limit(data, limits.JSON_BYTES)
    # A small workbook may unpack to much.
    content = data if io.is_workbook(data) else io.decode(data, encoding)
    seconds = max(_SECONDS_A_BYTE * len(data), jobs.WORKER_SECONDS if content is data else 0)
    opening.start(
        work, msg("Reading the answers"), partial(kept.from_file, work.lesson, content), seconds, take
    )


def open_printed(work: Workspace) -> None:
    lesson = PRESETS[printed.PRESET].lesson
    answers = kept.as_kept(lesson, printed.ANSWERS)
    work.show(Preview("printed", "", "check"), Snapshot.opening(lesson, answers=answers))


def _write(work: Workspace, name: str, cells: Mapping[Index, str]) -> None:
    cells = {at: text.strip() for at, text in cells.items()}
    for text in filter(None, cells.values()):
        read_numeral(text)  # refuses what is not a number
    work.set_answers(kept.with_cells(work.now.answers, name, cells))


@bridge.action
def set_answer(work: Workspace, name: str, at: list[int], text: str) -> None:
    _write(work, name, {tuple(at): text})


@bridge.action
def paste_answers(work: Workspace, name: str, at: list[int], text: str, transposed: bool) -> None:
    calculation = calculate(work.lesson)
    if name in calculation:
        _write(work, name, pasted_cells(calculation, name, at, text, transposed))


@bridge.action
def clear_answers(work: Workspace) -> None:
    work.set_answers({})
    resources.page_jobs(work, Marking).forget_help()


@bridge.action
def ask_for_help(work: Workspace, name: str, at: list[int]) -> None:
    """The first time, a hint; the second, the answer. A worksheet may allow neither, or only the hint."""
    marking, cell, allowed = resources.page_jobs(work, Marking), Ref(name, tuple(at)), task_on_show(work).help
    calculation = calculate(work.lesson)
    if name not in answerable(calculation) or not kept.fits(cell.at, calculation.arrays[name].shape):
        return
    if allowed == "check" and cell in marking.hinted:
        marking.revealed.add(cell)
    if allowed != "none":
        marking.hinted.add(cell)


@bridge.action
def switch_convention(work: Workspace, keys: dict[str, str]) -> None:
    work.change(**keys)
