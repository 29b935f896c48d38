"""Reads a worksheet's workbook back, as any spreadsheet has saved it."""

import datetime
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cbow_core.base import limits
from cbow_core.base.messages import InputError, Message, excerpt, msg
from cbow_core.base.numerals import parse_number
from cbow_core.calc.calculation import Calculation
from cbow_core.calc.cells import Ref
from cbow_core.checking.answers import read_numeral
from cbow_core.checking.issued import LONGEST_NUMBER, Sheet
from cbow_core.export.workbook import RANGE_PREFIX
from cbow_core.io.workbook import Workbook, refusing_damage
from cbow_core.lesson import links
from cbow_core.marking.blank_form import LESSON, SHEET, STUDENT
from cbow_core.marking.hand_in import HandIn, one_line
from cbow_core.models.methods import calculate

# Far beyond any form, however many rows and columns a student inserts.
MOST_ROWS, MOST_COLUMNS, MOST_RANGES, MOST_SHEETS = 5_000, 300, 200, 10
MOST_UNPACKED = limits.FILE_BYTES
# Stands for a formula that was saved without its result.
_UNWORKED = object()

Cells = NDArray[np.object_]


def from_workbook(data: bytes) -> HandIn:
    ranges = _named_ranges(data)
    if LESSON not in ranges:
        raise InputError(
            msg(
                "This is not a worksheet's own workbook, or it has lost its named ranges. "
                "Fill in the one that came with the sheet, in Excel or LibreOffice."
            )
        )
    student, sheet = (ranges[name].flat[0] if name in ranges else None for name in (STUDENT, SHEET))
    named = HandIn("" if student is _UNWORKED else one_line(student), one_line(sheet, LONGEST_NUMBER))
    try:
        return _with_work(named, ranges)
    except InputError as error:
        return replace(named, problem=error.message)


def _with_work(named: HandIn, ranges: dict[str, Cells]) -> HandIn:
    try:
        issued = links.unpack("".join(map(str, ranges[LESSON].flat)), MOST_UNPACKED)
    except InputError:
        raise InputError(msg("The workbook's hidden lesson is damaged. Fill in a fresh copy.")) from None
    calculation, exercise = calculate(issued), Sheet(named.number, issued).exercise
    answers, unread = {}, list[Message]()
    for name in (*exercise.marks, *(each for each in exercise.working if each in ranges)):
        cells = _table(calculation, name, ranges)
        for at, value in np.ndenumerate(cells):
            try:
                cells[at] = _answer(value)
            except InputError as error:
                cells[at] = None
                unread.append(error.about(calculation.label(Ref(name, at))).message)
        answers[name] = cells.tolist()
    remarks = [
        msg("Cells taken as blank: {count}. {first}", count=len(unread), first=each) for each in unread[:1]
    ]
    changed = _changed_inputs(calculation, exercise.inputs, ranges)
    lesson = issued.replace(**changed) if changed else issued
    return replace(named, lesson=lesson, issued=issued, answers=answers, remarks=(*remarks,))


def _table(calculation: Calculation, name: str, ranges: dict[str, Cells]) -> Cells:
    values, symbol = calculation.arrays[name], calculation.plan.quantities[name].symbol
    if name not in ranges or ranges[name].shape != np.atleast_2d(values).shape:
        raise InputError(
            msg(
                "The table {name} has lost or gained cells. Copy the results into a fresh workbook.",
                name=symbol,
            )
        )
    if any(value is _UNWORKED for value in ranges[name].flat):
        raise InputError(
            msg(
                "The table {name} has formulas with no stored results. Open the workbook in a spreadsheet, "
                "and save it again.",
                name=symbol,
            )
        )
    return ranges[name].reshape(values.shape).copy()


def _answer(value: object) -> str | None:
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        raise InputError(msg("The spreadsheet has turned this number into a date."))
    if not (text := "" if value is None else str(value).strip()):
        return None
    if text.startswith("="):
        raise InputError(msg("“{text}” is a formula that was never worked out.", text=excerpt(text)))
    read_numeral(text)
    return text


def _changed_inputs(
    calculation: Calculation, names: Iterable[str], ranges: dict[str, Cells]
) -> dict[str, Any]:
    """The lesson's keys whose cells were typed over. An emptied cell changes nothing."""
    changed = {}
    for name in names:
        if editable := calculation.plan.quantities[name].naming.editable:
            issued = calculation.arrays[name]
            shown = issued.astype(float)
            for at, value in np.ndenumerate(_table(calculation, name, ranges)):
                try:
                    shown[at] = issued[at] if value is None else parse_number(str(value))
                except InputError as error:
                    raise error.about(calculation.label(Ref(name, at))) from error
            if not np.allclose(shown, issued, rtol=0, atol=1e-6):  # a long rate is printed rounded
                changed[editable.key] = shown.tolist()
    return changed


def _named_ranges(data: bytes) -> dict[str, Cells]:
    """Our ranges, by their names. One pass over each sheet serves all of them."""
    from openpyxl.utils import range_boundaries  # slow to import

    book, ranges = Workbook(data, MOST_UNPACKED), {}
    by_sheet: dict[str, dict[str, tuple[int, ...]]] = {}
    with refusing_damage():
        for name, defined in list(book.values.defined_names.items())[:MOST_RANGES]:
            if name.startswith(RANGE_PREFIX) and "#REF" not in defined.value:
                title, cells = next(defined.destinations)
                corners = range_boundaries(cells)
                by_sheet.setdefault(title.replace("''", "'"), {})[name.removeprefix(RANGE_PREFIX)] = corners
        for title, named in list(by_sheet.items())[:MOST_SHEETS]:
            *_, width, height = np.max(list(named.values()), axis=0).tolist()
            grid = _grid(book, title, min(height, MOST_ROWS), min(width, MOST_COLUMNS))
            for name, (left, top, right, bottom) in named.items():
                if (part := grid[top - 1 : bottom, left - 1 : right]).size:
                    ranges[name] = part
    return ranges


def _grid(book: Workbook, title: str, height: int, width: int) -> Cells:
    """The values at the top left of a sheet. The stored results are read only if there are formulas."""
    grid, formulas = np.full((height, width), None), np.zeros((height, width), bool)
    for row, cells in enumerate(book.formulas[title].iter_rows(1, height, 1, width)):
        grid[row] = [cell.value for cell in cells]
        formulas[row] = [cell.data_type == "f" for cell in cells]
    if formulas.any():
        for row, cells in enumerate(book.values[title].iter_rows(1, height, 1, width)):
            for column in np.flatnonzero(formulas[row]):
                cell = cells[column]
                # A formula's result may be an empty text, which is not the same as no result.
                has_result = cell.value is not None or cell.data_type == "str"
                grid[row, column] = cell.value if has_result else _UNWORKED
    return grid
