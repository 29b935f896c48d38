"""A blank sheet as a workbook to fill in. Named ranges mark its parts, wherever a person may move them."""

import textwrap

from xlsxwriter.utility import xl_range_formula

from cbow_core.base.messages import msg
from cbow_core.base.numerals import DEFAULT_DECIMALS, parse_number
from cbow_core.export.document import Document
from cbow_core.export.tables import Table
from cbow_core.export.workbook import RANGE_PREFIX, TO_CHANGE, Book, Sheet
from cbow_core.lesson import Lesson, links
from cbow_core.models.methods import calculate

STUDENT, SHEET, LESSON = "student", "sheet", "lesson"
_MOST_IN_A_CELL = 32_000
# As text, a cell keeps 0.3100 and 0,31 as typed, and never takes 1/3 for a date or 1.234 for a thousand.
_AS_TYPED = {"num_format": "@", **TO_CHANGE}


class _Form(Sheet):
    def quantity(self, table: Table) -> None:
        place = self.frame(table)
        for row, texts in enumerate(table.cells, place.row):
            for column, text in enumerate(texts, place.column):
                if text:
                    self.sheet.write_number(row, column, parse_number(text))
                else:
                    self.sheet.write_blank(row, column, None, self.book.style(align="right", **_AS_TYPED))

    def name_box(self) -> None:
        self.sheet.merge_range(self.row, 1, self.row, 3, "", self.book.style(**_AS_TYPED))
        self.sheet.set_selection(self.row, 1, self.row, 1)
        self.corners[STUDENT] = (self.row, 1, self.row, 1)
        self.line(msg("Name").render(self.book.language), bold=True)


def form(lesson: Lesson, blank: Document, number: str) -> bytes:
    """A hidden sheet holds the lesson and the worksheet's number, to mark it by."""
    language = blank.language
    book = Book(language, DEFAULT_DECIMALS, cell_count=1)
    sheet = _Form(book, msg("Worksheet").render(language), calculate(lesson), {})
    sheet.line(blank.title, bold=True, font_size=16)
    task = msg("Type your name and your results, to 4 decimals, into the yellow cells. Save as .xlsx.")
    sheet.line(task.render(language), italic=True)
    sheet.name_box()
    sheet.facts(blank.facts)
    for part in blank.parts:
        sheet.part(part)
    sheet.name_ranges()

    hidden = book.file.add_worksheet(LESSON)
    hidden.hide()
    pieces = textwrap.wrap(links.pack(lesson), _MOST_IN_A_CELL, break_on_hyphens=False)
    hidden.write_string(0, 0, number)
    for row, piece in enumerate(pieces, 1):
        hidden.write_string(row, 0, piece)
    for name, rows in {SHEET: (0, 0), LESSON: (1, len(pieces))}.items():
        book.file.define_name(RANGE_PREFIX + name, "=" + xl_range_formula(LESSON, rows[0], 0, rows[1], 0))
    book.file.close()
    return book.content.getvalue()
