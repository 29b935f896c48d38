"""An xlsx file's sheets as rows of cell texts."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from cbow_core.base import limits
from cbow_core.base.messages import InputError, Message, excerpt, msg

_MOST_CELLS = 2_000_000
_TOO_LARGE = msg("The workbook is too large. Copy the table into a new workbook, or save it as CSV.")
_KEEP_ONE = msg("Keep only one.")


def is_workbook(data: bytes) -> bool:
    """By its content: some learning platforms give a text file the name .xls."""
    return data.startswith(b"PK\x03\x04")


@contextmanager
def refusing_damage() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            yield
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        raise InputError(
            msg("The file is not a workbook that can be read. Save it as .xlsx or CSV.")
        ) from error


class Workbook:
    """`values` and `formulas` are openpyxl's two read-only views of the file."""

    def __init__(self, data: bytes, limit: int = limits.FILE_BYTES) -> None:
        import openpyxl  # slow to import

        with refusing_damage(), zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > limit:
                raise InputError(_TOO_LARGE)
            # A program that writes formulas without working them asks for this, and may store 0 for each.
            self._is_uncalculated = b'fullCalcOnLoad="1"' in archive.read("xl/workbook.xml")
            self.values, self.formulas = (
                openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=data_only)
                for data_only in (True, False)
            )
        self.titles: list[str] = [sheet.title for sheet in self.values if sheet.sheet_state == "visible"]

    def only_sheet(self, remedy: Message = _KEEP_ONE) -> list[list[str]]:
        filled = list(islice((rows for rows in map(self.sheet, self.titles) if any(rows)), 2))
        if len(filled) > 1:
            names = excerpt(", ".join(self.titles), 80)
            raise InputError(
                msg("The workbook has several sheets ({names}). {remedy}", names=names, remedy=remedy)
            )
        return filled[0] if filled else []

    def named_range(self, name: str, margin: int = 0) -> list[list[str]] | None:
        """The cells that have this name, with a `margin` of rows above and columns to the left."""
        from openpyxl.utils import range_boundaries

        if name not in self.values.defined_names:
            return None
        with refusing_damage():
            title, cells = next(self.values.defined_names[name].destinations)
            left, top, right, bottom = range_boundaries(cells)
        return self.sheet(title, min_row=top - margin, max_row=bottom, min_col=left - margin, max_col=right)

    def sheet(self, title: str, **bounds: int) -> list[list[str]]:
        """Rows without the blank cells at their ends. A formula gives its stored value."""
        rows, formulas, count = [], list[tuple[Any, Any]](), 0
        with refusing_damage():
            views = self.values[title], self.formulas[title]
            for view in views:
                view.reset_dimensions()  # some programs state a wrong size
            for row, written in zip(*(view.iter_rows(**bounds) for view in views), strict=True):
                if (count := count + 1 + len(row)) > _MOST_CELLS:
                    raise InputError(_TOO_LARGE)
                formulas += [pair for pair in zip(row, written, strict=True) if pair[1].data_type == "f"]
                rows.append(list(map(_text, row)))
                while rows[-1] and not rows[-1][-1]:
                    rows[-1].pop()
        are_all_zero = self._is_uncalculated and not any(cell.value for cell, _ in formulas)
        for cell, formula in formulas:
            if are_all_zero or (cell.value is None and cell.data_type != "str"):
                raise InputError(
                    msg(
                        "Cell {cell} of the sheet “{sheet}” holds a formula with no stored value. Open the "
                        "workbook in a spreadsheet program, recalculate it and save it.",
                        cell=formula.coordinate,
                        sheet=excerpt(title),
                    )
                )
        return rows


def _text(cell: Any) -> str:
    text = "" if cell.value is None else str(cell.value).strip()
    # An id such as 007 may be the number 7 with the format 000.
    return (
        text.zfill(len(cell.number_format)) if text.isdigit() and not cell.number_format.strip("0") else text
    )
