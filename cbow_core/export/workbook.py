"""A step as an Excel workbook, in which every result is a formula on the weights and the rate."""

import io
import math
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
import xlsxwriter
from rich.cells import cell_len
from xlsxwriter.utility import xl_range_formula

from cbow_core.base import progress
from cbow_core.base.messages import InputError, msg
from cbow_core.base.numerals import decimals_to_show
from cbow_core.calc import cells
from cbow_core.calc.cells import Expression, Index, Pattern, Ref
from cbow_core.calc.plan import OUTCOME_TITLE
from cbow_core.export.document import LONGEST_LABEL, Fact, Part, Section, blank_step, outcome_table
from cbow_core.export.formulas import Place, filled_across, formula
from cbow_core.export.mathml import plain_formula
from cbow_core.export.tables import Label, Table
from cbow_core.models.word2vec.step import step as work_step
from cbow_core.models.word2vec.trace import Trace

_COLOURS = {"context": "#0563A9", "target": "#B45205", "negative": "#A12A6D", None: "#1C1C1C"}
_SOFT = "#5F5F5F"
TO_CHANGE = {"bg_color": "#FFF6CC", "border": 1, "border_color": "#D9CFA0"}
RANGE_PREFIX = "cbow_"
# Each other example of a batch takes two sheets, and a term in the formulas that add them up.
MOST_IN_A_BATCH, MOST_WEIGHTS_IN_A_BATCH = 100, 100_000
_SHARE_OF_WRITING = 0.6  # of the time; packing takes the rest


def render(trace: Trace, language: str, decimals: int) -> bytes:
    _check_batch(trace)
    document = blank_step(trace, language, decimals, asides=True)
    book = Book(
        language, decimals, sum(each.size for each in trace.arrays.values()) * (len(trace.others) + 1)
    )
    step = Sheet(book, msg("Step").render(language), trace, {})
    step.line(document.title, bold=True, font_size=16)
    step.line(msg("Change a yellow cell, and the whole step is worked again.").render(language), italic=True)
    step.facts(document.facts)
    for part in document.parts:
        step.part(part)

    updated = {name: step.places[f"{name}_new"] for name in trace.plan.weights}
    again = Sheet(
        book, msg("After the update").render(language), trace.after, step.places | updated, is_after=True
    )
    again.line(trace.plan.outcome_why.render(language), italic=True)
    again.part(next(part for part in document.parts if "loss" in _tables([part])))
    for name, table in _tables(document.parts).items():
        if name.endswith("_loss"):
            again.quantity(table)
    step.outcome(again, _tables(document.parts)["p_target"].columns)

    step.name_ranges()
    progress.report(_SHARE_OF_WRITING, msg("Packing the file…"))
    book.file.close()
    return book.content.getvalue()


def _check_batch(trace: Trace) -> None:
    weights = sum(trace.arrays[name].size for name in trace.plan.weights)
    most = max(min(MOST_IN_A_BATCH, MOST_WEIGHTS_IN_A_BATCH // weights), 1)
    if len(trace.others) >= most:
        raise InputError(
            msg(
                "A workbook has a sheet for each example of a batch, and at this size it holds {most}. "
                "Make the batch smaller, or choose another format.",
                most=most,
            )
        )


def _tables(parts: Iterable[Part]) -> dict[str, Table]:
    return {table.name: table for part in parts for section in part.sections for table in section.tables}


def write_text(sheet: Any, row: int, column: int, text: str, style: Any) -> None:
    """As text, whatever it looks like."""
    if text.startswith("<r>"):
        # XlsxWriter takes such a string for XML of its own making, unless it comes in parts.
        sheet.write_rich_string(row, column, *text[:2], text[2:], style)
    else:
        sheet.write_string(row, column, text, style)


class Book:
    def __init__(self, language: str, decimals: int, cell_count: int) -> None:
        self.language, self.decimals = language, decimals
        self._cell_count, self._written = cell_count, 0
        self.content = io.BytesIO()
        self.file = xlsxwriter.Workbook(self.content, {"in_memory": True})
        self.partial_sums: Any = None
        self.partial_count = 0
        self._styles: dict[str, Any] = {}

    def count_cell(self) -> None:
        self._written += 1
        if self._written % 500 == 0:
            progress.report(_SHARE_OF_WRITING * min(self._written / self._cell_count, 1))

    def style(self, **properties: Any) -> Any:
        key = repr(properties)
        if key not in self._styles:
            self._styles[key] = self.file.add_format(properties)
        return self._styles[key]


class Sheet:
    """One worksheet, written from the top down. A result's operands are always above it."""

    def __init__(
        self, book: Book, name: str, trace: Trace, places: dict[str, Place], is_after: bool = False
    ) -> None:
        self.book, self.name, self.trace, self.places = book, name, trace, places
        self.is_after = is_after
        self.row = 0
        self.corners: dict[str, tuple[int, int, int, int]] = {}
        self.sheet = book.file.add_worksheet(name)
        self.sheet.hide_gridlines(2)
        self.sheet.fit_to_pages(1, 0)
        self.sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
        labels = [label for axis in trace.axes.values() for label in axis.labels]
        width = max(book.decimals + 9, min(max(map(cell_len, labels)), LONGEST_LABEL) + 2)
        self.sheet.set_column(0, 0, width + 4)
        self.sheet.set_column(1, max(len(axis.labels) for axis in trace.axes.values()) + 1, width)

    def text(self, row: int, column: int, text: str, **style: Any) -> None:
        write_text(self.sheet, row, column, text, self.book.style(**style))

    def line(self, text: str, **style: Any) -> None:
        if text:
            self.text(self.row, 0, text, **style)
            self.row += 1

    def facts(self, facts: Iterable[Fact]) -> None:
        for fact in facts:
            self.text(self.row, 1, fact.value.replace("\n", " ↵ "), font_color=_COLOURS[fact.role])
            self.line(fact.name, font_color=_SOFT)

    @cached_property
    def others(self) -> list["Sheet"]:
        """A sheet for each other example of the batch, which works its step on this sheet's weights."""
        book, trace, sheets = self.book, self.trace, []
        for position in trace.others:
            own = work_step(trace.lesson.replace(position=position, what_if=None, batch=1))
            own = own.with_givens(**{name: trace.arrays[name] for name in trace.plan.weights})
            name = msg("Example {number}", number=position + 1)
            name = msg("{example}, after", example=name) if self.is_after else name
            sheet = Sheet(book, name.render(book.language), own, dict(self.places))
            document = blank_step(own, book.language, book.decimals, asides=True)
            _, forward, backward, _ = document.parts
            sheet.facts(fact for fact in document.facts if fact.role)
            for part in [forward] if self.is_after else [forward, backward]:
                sheet.part(part)
            sheets.append(sheet)
        return sheets

    def part(self, part: Part) -> None:
        self.row += 1
        self.sheet.set_row(self.row, 20, self.book.style(bottom=2))
        self.line(part.title, bold=True, font_size=13, bottom=2)
        for section in part.sections:
            self.row += bool(section.why)
            self.line(section.title and f"{section.number}. {section.title}", bold=True)
            self.line(section.why, font_color=_SOFT)
            self.line(section.formula and plain_formula(section.formula), italic=True)
            for remark in section.remarks:
                self.line(remark)
            for table in section.tables:
                self.quantity(table)

    def frame(self, table: Table) -> Place:
        """Write a table's caption and labels, and leave room for its cells."""
        self.row += 1
        self.text(self.row, 0, table.symbol, bold=True)
        self.text(self.row, 1, table.caption, font_color=_SOFT)
        self.row += 1
        for column, label in enumerate(table.columns, 1):
            self.text(self.row, column, label.text, align="right", bottom=1, font_color=_COLOURS[label.role])
        place = Place(self.name, self.row + bool(table.columns), 1)
        for row, label in enumerate(table.rows, place.row):
            self.text(row, 0, label.text, align="right", font_color=_COLOURS[label.role])
        self.row = place.row + len(table.cells)
        self.corners[table.name] = (place.row, 1, self.row - 1, len(table.cells[0]))
        return place

    def name_ranges(self) -> None:
        for name, corners in self.corners.items():
            self.book.file.define_name(RANGE_PREFIX + name, "=" + xl_range_formula(self.name, *corners))

    def quantity(self, table: Table) -> None:
        name, quantity = table.name, self.trace.plan.quantities[table.name]
        place = self.places[name] = self.frame(table)
        gathers = quantity.naming.gathers
        if gathers or (quantity.rule and quantity.kind != "counts"):
            style = self.rounded(place, table, self.trace.decimals(name, self.book.decimals))
        elif name in (*self.trace.plan.weights, "rate"):
            style = self.book.style(**TO_CHANGE)
        else:
            style = None
        # The safe form always, since the weights may be changed to anything.
        spell = quantity.rule and self.formulas(name, quantity.rule.safe_cell or quantity.rule.cell)
        for at, value in np.ndenumerate(self.trace.arrays[name].astype(float)):
            self.book.count_cell()
            row, column = (0, 0, *at)[-2:]
            where = place.row + row, place.column + column
            if spell:
                cached = float(value) if math.isfinite(value) else "#NUM!"
                self.sheet.write_formula(*where, spell(at), style, cached)
            elif gathers and self.others:
                terms = (other.places[gathers].address(self.name, at) for other in self.others)
                self.sheet.write_formula(*where, "=" + "+".join(terms), style, float(value))
            else:
                self.sheet.write_number(*where, value, style)

    def formulas(self, name: str, pattern: Pattern) -> Callable[[Index], str]:
        def one_by_one(at: Index) -> str:
            expression = self.trace.expression(Ref(name, at), pattern)
            return formula(expression, self.places, self.name, self.set_aside)

        axes = self.trace.plan.quantities[name].axes
        return filled_across(pattern, axes, self.places, self.name) or one_by_one

    def rounded(self, place: Place, table: Table, decimals: int) -> Any:
        """The style of a table's results. One that would read as zero, or not fit, takes an exponent."""
        cell = place.address(self.name)
        extreme = {
            "type": "formula",
            "criteria": f"=OR(ABS({cell})>=1E6,AND({cell}<>0,ABS({cell})<5E-{decimals + 1}))",
            "format": self.book.style(num_format="0.0#E+00"),
        }
        self.sheet.conditional_format(*self.corners[table.name], extreme)
        return self.book.style(num_format=f"{0:.{decimals}f}")

    def set_aside(self, part: Expression) -> str:
        book = self.book
        name = msg("Partial sums").render(book.language)
        book.partial_sums = book.partial_sums or book.file.add_worksheet(name)
        place = Place(name, book.partial_count, 0)
        book.partial_count += 1
        with np.errstate(all="ignore"):
            value = float(cells.evaluate(part, lambda cell: self.trace.arrays[cell.name][cell.at]))
        book.partial_sums.write_formula(
            place.row,
            0,
            formula(part, self.places, name, self.set_aside),
            None,
            value if math.isfinite(value) else "#NUM!",
        )
        return place.address(self.name)

    def outcome(self, again: "Sheet", words: Sequence[Label]) -> None:
        language = self.book.language
        losses = {label: cell for label, cell in self.trace.headline.items() if not cell.at}
        compared = [*losses.values(), *(Ref("p_target", (index,)) for index in range(len(words)))]
        labels = [*map(Label, losses), *(Label(f"p({word.text})") for word in words)]
        table = outcome_table(labels, [["", ""]] * len(labels), language)
        self.part(
            Part(OUTCOME_TITLE.render(language), [Section(why=self.trace.plan.outcome_why.render(language))])
        )
        place = self.frame(table)
        change = float(again.trace.arrays["loss"] - self.trace.arrays["loss"])
        style = self.rounded(place, table, decimals_to_show(change, self.book.decimals))
        for row, cell in enumerate(compared, place.row):
            for column, sheet in enumerate((self, again), place.column):
                address = sheet.places[cell.name].address(self.name, cell.at)
                self.sheet.write_formula(
                    row, column, f"={address}", style, float(sheet.trace.arrays[cell.name][cell.at])
                )
