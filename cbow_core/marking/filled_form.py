"""Reads a worksheet's workbook back, as any spreadsheet has saved it."""

import datetime
import io
import warnings
import zipfile
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cbow_core.base import limits
from cbow_core.base.messages import InputError, Message, excerpt, msg
from cbow_core.base.numerals import parse_number
from cbow_core.calc.cells import Ref
from cbow_core.checking.answers import read_numeral
from cbow_core.export.form import LESSON, SHEET, STUDENT
from cbow_core.export.workbook import RANGE_PREFIX
from cbow_core.lesson import Lesson, links
from cbow_core.marking.hand_in import HandIn, one_line, sheet_named
from cbow_core.models.word2vec.step import step
from cbow_core.models.word2vec.trace import Trace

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
    named = HandIn("" if student is _UNWORKED else one_line(student), sheet_named(sheet))
    try:
        return _with_work(named, ranges)
    except InputError as error:
        return replace(named, problem=error.message)


def _with_work(named: HandIn, ranges: dict[str, Cells]) -> HandIn:
    try:
        issued = links.unpack("".join(map(str, ranges[LESSON].flat)), MOST_UNPACKED)
    except InputError:
        raise InputError(msg("The workbook's hidden lesson is damaged. Fill in a fresh copy.")) from None
    trace, answers = step(issued), {}
    unread: list[Message] = []
    for name, quantity in trace.plan.quantities.items():
        if quantity.rule and (name in ranges or name in trace.main_quantities):
            cells = _table(trace, name, ranges)
            for at, value in np.ndenumerate(cells):
                try:
                    cells[at] = _answer(value)
                except InputError as error:
                    cells[at] = None
                    unread.append(_about(trace, Ref(name, at), error))
            answers[name] = cells.tolist()
    remarks = [
        msg("Cells taken as blank: {count}. {first}", count=len(unread), first=each) for each in unread[:1]
    ]
    return replace(
        named, lesson=_as_shown(trace, ranges), issued=issued, answers=answers, remarks=(*remarks,)
    )


def _about(trace: Trace, cell: Ref, error: InputError) -> Message:
    return msg("{cell}: {problem}", cell=trace.label(cell), problem=error.message)


def _table(trace: Trace, name: str, ranges: dict[str, Cells]) -> Cells:
    values, symbol = trace.arrays[name], trace.plan.quantities[name].symbol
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


def _as_shown(trace: Trace, ranges: dict[str, Cells]) -> Lesson:
    """The lesson with the weights and the rate that the cells hold now. An emptied cell changes nothing."""
    changed: dict[str, Any] = {}
    for name in (*trace.plan.weights, "rate"):
        issued = trace.arrays[name]
        shown = issued.astype(float)
        for at, value in np.ndenumerate(_table(trace, name, ranges)):
            try:
                shown[at] = issued[at] if value is None else parse_number(str(value))
            except InputError as error:
                raise InputError(_about(trace, Ref(name, at), error)) from None
        if not np.allclose(shown, issued, rtol=0, atol=1e-6):  # a long rate is printed rounded
            changed["learning_rate" if name == "rate" else name] = shown.tolist()
    return trace.lesson.replace(**changed) if changed else trace.lesson


def _named_ranges(data: bytes) -> dict[str, Cells]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MOST_UNPACKED:
                raise InputError(
                    msg("The workbook unpacks to more than {size} MB.", size=MOST_UNPACKED // 1_000_000)
                )
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            ranges, has_formulas = _read(data, stored_results=False)
            if has_formulas:
                for name, results in _read(data, stored_results=True)[0].items():
                    lost = np.equal(results, None) & np.not_equal(ranges[name], None)  # type: ignore[call-overload]
                    ranges[name] = np.where(lost, np.array(_UNWORKED), results)
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        raise InputError(msg("The file is not a workbook that can be read. Save it as .xlsx.")) from error
    return ranges


def _read(data: bytes, stored_results: bool) -> tuple[dict[str, Cells], bool]:
    """Our ranges, and whether any holds a formula. One pass over each sheet serves all of them."""
    import openpyxl  # slow to import

    book = openpyxl.load_workbook(
        io.BytesIO(data), read_only=True, data_only=stored_results, keep_links=False
    )
    by_sheet: dict[str, dict[str, tuple[int, ...]]] = {}
    for name, defined in list(book.defined_names.items())[:MOST_RANGES]:
        if name.startswith(RANGE_PREFIX) and "#REF" not in defined.value:
            title, cells = next(defined.destinations)
            corners = openpyxl.utils.range_boundaries(cells)
            by_sheet.setdefault(title.replace("''", "'"), {})[name.removeprefix(RANGE_PREFIX)] = corners
    ranges, has_formulas = {}, False
    for title, named in list(by_sheet.items())[:MOST_SHEETS]:
        *_, width, height = map(
            min, np.max(list(named.values()), axis=0).tolist(), [MOST_COLUMNS, MOST_ROWS] * 2
        )
        grid, formulas = np.full((height, width), None), np.zeros((height, width), bool)
        for row, cells in enumerate(book[title].iter_rows(1, height, 1, width)):
            # A formula's result may be an empty text, which is not the same as no result.
            grid[row] = [
                "" if cell.value is None and cell.data_type == "str" else cell.value for cell in cells
            ]
            formulas[row] = [cell.data_type == "f" for cell in cells]
        for name, (left, top, right, bottom) in named.items():
            if (part := grid[top - 1 : bottom, left - 1 : right]).size:
                ranges[name] = part
                has_formulas |= bool(formulas[top - 1 : bottom, left - 1 : right].any())
    return ranges, has_formulas
