"""The gradebook, as CSV and as a workbook. Its headings and codes are the same in every language."""

import io
import statistics
from collections.abc import Sequence
from typing import Any

import xlsxwriter

from cbow_core.base.messages import msg
from cbow_core.base.numerals import parse_number
from cbow_core.checking.issued import hashed
from cbow_core.export.workbook import write_text
from cbow_core.io.saving import Cell, csv_file
from cbow_core.io.tables import is_number
from cbow_core.marking.papers import Paper
from cbow_core.marking.roster import Roster
from cbow_core.marking.summary import first_mistakes

# With their widths. A script that overlooks the byte-order mark misreads the first heading, and only that.
COLUMNS = {
    "file": 26,
    "student": 26,
    "sheet": 8,
    "score": 8,
    "out_of": 9,
    "first_slip": 14,
    "cause": 20,
    "status": 11,
    "note": 60,
}
_LINE_HEIGHT = 16


def _table(
    papers: Sequence[Paper], roster: Roster | None, language: str
) -> tuple[list[str], list[list[Cell]]]:
    """With a class list, its own columns and rows come first."""
    asked = list(dict.fromkeys(name for paper in papers for name in paper.outcomes))

    def row(paper: Paper) -> list[Cell]:
        mistake = paper.first_mistake
        return [
            *(paper.file, paper.student, paper.sheet, paper.score, paper.out_of),
            *((mistake.quantity, mistake.cause) if mistake else (None, None)),
            *(paper.status, paper.note(language)),
            *map(paper.marks.get, asked),
        ]

    header = [*COLUMNS, *asked]
    if not roster:
        return header, [row(paper) for paper in papers]
    ours: dict[int, list[Cell]] = {paper.listed.row: row(paper) for paper in papers if paper.listed}
    if (points := roster.points_row) is not None:
        ours[points] = [_most(papers) if name == "score" else None for name in header]
    rows: list[list[Cell]] = [
        [*own, *ours.get(at, [None] * len(header))] for at, own in enumerate(roster.rows)
    ]
    rows += [[*[None] * len(roster.header), *row(paper)] for paper in papers if not paper.listed]
    return [*roster.header, *(f"{name} (2)" if name in roster.header else name for name in header)], rows


def _most(papers: Sequence[Paper]) -> float | None:
    """What most of the class's sheets are out of. One student may have handed in another week's."""
    totals = [paper.out_of for paper in papers if paper.listed and paper.out_of]
    return max(statistics.multimode(totals), default=None)


def as_csv(papers: Sequence[Paper], roster: Roster | None, language: str) -> bytes:
    return csv_file(*_table(papers, roster, language))


def for_upload(papers: Sequence[Paper], roster: Roster, language: str) -> bytes:
    """The class list with only the scores, since a course site takes every other column for an assignment.

    The list's earlier grades are left out, or they would overwrite any that were changed since.
    """
    counted = {paper.listed.row: paper for paper in papers if paper.listed and paper.report}
    grade, maximum = roster.column("Grade"), roster.column("Maximum grade")
    rows: list[list[Cell]] = [[*row] for row in roster.rows]
    if grade is not None and maximum is not None:  # Moodle's grading worksheet, which is for one assignment
        for at, paper in counted.items():
            top = parse_number(text) if is_number(text := roster.rows[at][maximum]) else paper.out_of
            rows[at][grade] = round((paper.score or 0) * (top or 0) / (paper.out_of or 1), 2)
        return csv_file(roster.header, rows)
    scores = {at: paper.score for at, paper in counted.items()} | {roster.points_row: _most(papers)}
    columns = roster.personal_columns
    rows = [[*row[:columns], scores.get(at)] for at, row in enumerate(rows)]
    # A course site finds an assignment by its heading, so each set needs its own, or it overwrites the last.
    code = hashed(6, *(paper.report.lesson.to_json() for paper in papers if paper.report))
    heading = f"{msg('CBOW Lab homework').render(language)} {code}"
    return csv_file([*roster.header[:columns], heading], rows)


def as_workbook(papers: Sequence[Paper], roster: Roster | None, language: str) -> bytes:
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        header, rows = _table(papers, roster, language)
        listed = len(roster.header) if roster else 0
        widths = [18] * listed + [COLUMNS.get(name, len(name) + 4) for name in header[listed:]]
        sheet = _sheet(book, msg("Marks").render(language), header, widths, rows)
        sheet.freeze_panes(1, 2)
        sheet.autofilter(0, 0, len(rows), len(header) - 1)
        _first_mistakes(book, papers, language)
    return content.getvalue()


def _first_mistakes(book: Any, papers: Sequence[Paper], language: str) -> None:
    found, name = first_mistakes(papers), msg("First mistakes").render(language)
    header = [each.render(language) for each in (msg("Stage"), msg("Students"), msg("Why"))]
    rows: list[list[Cell]] = [
        [
            each.title.render(language),
            each.students,
            "\n".join(f"{count} × {why.render(language)}" for why, count in each.causes),
        ]
        for each in found
    ]
    sheet = _sheet(book, name, header, [36, 11, 100], rows, text_wrap=True, valign="top")
    for row, each in enumerate(found, 1):
        sheet.set_row(row, _LINE_HEIGHT * len(each.causes))
    if found:
        chart = book.add_chart({"type": "bar"})
        stages, counts = ([name, 1, column, len(found), column] for column in (0, 1))
        chart.add_series({"categories": stages, "values": counts, "data_labels": {"value": True}, "gap": 60})
        chart.set_title({"name": msg("Where the class first went wrong").render(language)})
        chart.set_x_axis({"visible": False, "major_gridlines": {"visible": False}, "min": 0})
        chart.set_y_axis({"reverse": True})
        chart.set_legend({"none": True})
        sheet.insert_chart(len(found) + 2, 0, chart, {"x_scale": 1.5, "y_scale": 1.2})


def _sheet(
    book: Any, name: str, header: list[str], widths: list[int], rows: list[list[Cell]], **look: object
) -> Any:
    sheet, bold = book.add_worksheet(name), book.add_format({"bold": True, "bottom": 1})
    as_text = book.add_format({"num_format": "@", **look})
    as_number = book.add_format({"align": "center", **look})
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)
    sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
    for column, (heading, width) in enumerate(zip(header, widths, strict=True)):
        sheet.set_column(column, column, width)
        write_text(sheet, 0, column, heading, bold)
    for row, cells in enumerate(rows, 1):
        for column, cell in enumerate(cells):
            if isinstance(cell, int | float):
                sheet.write_number(row, column, cell, as_number)
            elif cell:
                write_text(sheet, row, column, cell, as_text)
    return sheet
