"""A calculation as an Excel workbook, in which every result is a formula on the inputs."""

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
from cbow_core.base.numerals import Array, decimals_to_show
from cbow_core.calc import cells
from cbow_core.calc.calculation import Calculation
from cbow_core.calc.cells import Expression, Index, Pattern, Ref
from cbow_core.calc.plan import Quantity
from cbow_core.export.document import LONGEST_LABEL, Fact, Part, Section, blank_step, outcome_part
from cbow_core.export.formulas import MINUS_INFINITY, Place, filled_across, formula, with_ifs
from cbow_core.export.mathml import plain_formula
from cbow_core.export.tables import Table

_COLOURS = {"context": "#0563A9", "target": "#B45205", "negative": "#A12A6D", None: "#1C1C1C"}
_SOFT = "#5F5F5F"
TO_CHANGE = {"bg_color": "#FFF6CC", "border": 1, "border_color": "#D9CFA0"}
RANGE_PREFIX = "cbow_"
# Each other example of a batch takes two sheets, and a term in the formulas that add them up.
MOST_IN_A_BATCH, MOST_WEIGHTS_IN_A_BATCH = 100, 100_000
_SHARE_OF_WRITING = 0.6  # of the time; packing takes the rest


def render(calculation: Calculation, language: str, decimals: int) -> bytes:
    _check_batch(calculation)
    plan, document = calculation.plan, blank_step(calculation, language, decimals, asides=True)
    cell_count = sum(each.size for each in calculation.arrays.values()) * max(len(calculation.batch), 1)
    book = Book(language, decimals, cell_count)
    name = msg("Step") if plan.updates else msg("Calculation")
    sheet = Sheet(book, name.render(language), calculation, {})
    sheet.line(document.title, bold=True, font_size=16)
    if plan.changeable:
        hint = msg("Change a yellow cell, and the whole step is worked again.")
        sheet.line(hint.render(language), italic=True)
    sheet.facts(document.facts)
    for part in document.parts:
        sheet.part(part)
    if plan.updates and calculation.headline:
        sheet.outcome(_after_the_update(sheet, document.parts))
    sheet.name_ranges()
    progress.report(_SHARE_OF_WRITING, msg("Packing the file…"))
    book.file.close()
    return book.content.getvalue()


def _after_the_update(before: "Sheet", parts: Sequence[Part]) -> "Sheet":
    """A sheet that works the forward pass, and whatever else the headline needs, on the updated inputs."""
    book, plan = before.book, before.calculation.plan
    places = before.places | {old: before.places[new] for old, new in plan.updates.items()}
    name = msg("After the update").render(book.language)
    sheet = Sheet(book, name, before.calculation.after, places, is_after=True)
    sheet.line(plan.outcome_why.render(book.language), italic=True)
    needed = plan.upstream(cell.name for cell in before.calculation.headline.values())
    for part in (part for part in parts if part.phase):
        if part.phase == "forward":
            sheet.part(part)
        else:
            for table in (table for each in part.sections for table in each.tables if table.name in needed):
                sheet.quantity(table)
    return sheet


def _check_batch(calculation: Calculation) -> None:
    weights = sum(calculation.arrays[name].size for name in calculation.plan.weights)
    most = max(min(MOST_IN_A_BATCH, MOST_WEIGHTS_IN_A_BATCH // max(weights, 1)), 1)
    if len(calculation.batch) > most:
        raise InputError(
            msg(
                "A workbook has a sheet for each example of a batch, and at this size it holds {most}. "
                "Make the batch smaller, or choose another format.",
                most=most,
            )
        )


def _cached(value: float) -> float | str:
    """What a formula shows until it is worked again."""
    return float(value) if math.isfinite(value) else MINUS_INFINITY if value < 0 else "#NUM!"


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
        self._copies: dict[tuple[str, bytes], Place] = {}

    def copy(self, name: str, values: Array) -> Place:
        """Where a hidden sheet holds a table's numbers as they were exported."""
        key = name, values.tobytes()
        if key not in self._copies:
            sheet = self.file.add_worksheet(f"copy{len(self._copies) + 1}")
            sheet.hide()
            for row, numbers in enumerate(np.atleast_2d(values).tolist()):
                sheet.write_row(row, 0, numbers)
            self._copies[key] = Place(sheet.name, 0, 0)
        return self._copies[key]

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
        self,
        book: Book,
        name: str,
        calculation: Calculation,
        places: dict[str, Place],
        is_after: bool = False,
    ) -> None:
        self.book, self.name, self.calculation, self.places = book, name, calculation, places
        self.is_after = is_after
        self.row = 0
        self.corners: dict[str, tuple[int, int, int, int]] = {}
        self.sheet = book.file.add_worksheet(name)
        self.sheet.hide_gridlines(2)
        self.sheet.fit_to_pages(1, 0)
        self.sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
        labels = [label for axis in calculation.axes.values() for label in axis.labels]
        width = max(book.decimals + 9, min(max(map(cell_len, labels)), LONGEST_LABEL) + 2)
        self.sheet.set_column(0, 0, width + 4)
        self.sheet.set_column(1, max(len(axis.labels) for axis in calculation.axes.values()) + 1, width)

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
        book, sheets = self.book, []
        for position in (each.position for each in self.calculation.batch if not each.in_view):
            own = self.calculation.member(position)
            name = msg("Example {number}", number=position + 1)
            name = msg("{example}, after", example=name) if self.is_after else name
            sheet = Sheet(book, name.render(book.language), own, dict(self.places))
            document = blank_step(own, book.language, book.decimals, asides=True)
            sheet.facts(fact for fact in document.facts if fact.role)
            for part in document.parts:
                if part.phase == "forward" or (part.phase == "backward" and not self.is_after):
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
            if section.course_formula:
                self.line(f"{section.course_label} {plain_formula(section.course_formula)}", italic=True)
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
        name, quantity = table.name, self.calculation.plan.quantities[table.name]
        unchanged = self.unchanged_operands(quantity) if quantity.library else ""
        place = self.places[name] = self.frame(table)
        gathers = quantity.naming.gathers
        if gathers or (not quantity.is_input and quantity.kind != "counts"):
            style = self.rounded(place, table, self.calculation.decimals(name, self.book.decimals))
        else:
            style = self.book.style(**TO_CHANGE) if quantity.naming.editable else None
        # The safe form always, since the inputs may be changed to anything.
        spell = quantity.rule and self.formulas(name, quantity.rule.safe_cell or quantity.rule.cell)
        for at, value in np.ndenumerate(self.calculation.arrays[name].astype(float)):
            self.book.count_cell()
            row, column = (0, 0, *at)[-2:]
            where = place.row + row, place.column + column
            if spell:
                self.sheet.write_formula(*where, spell(at), style, _cached(value))
            elif gathers and self.others:
                terms = (other.places[gathers].address(self.name, at) for other in self.others)
                self.sheet.write_formula(*where, "=" + "+".join(terms), style, float(value))
            elif unchanged:
                self.sheet.write_formula(*where, f"=IF({unchanged},{value:.17G},NA())", style, float(value))
            else:
                self.sheet.write_number(*where, value, style)

    def unchanged_operands(self, quantity: Quantity) -> str:
        """The address of a cell that is true while a library's result still belongs to its operands."""
        book, differences = self.book, []
        for name in (name for name in quantity.needs if name in self.places):  # lists of ids are not shown
            values = self.calculation.arrays[name]
            ends = (0,) * values.ndim, tuple(length - 1 for length in values.shape)
            now, then = (
                place.span(self.name, *ends) for place in (self.places[name], book.copy(name, values))
            )
            differences.append(f"SUMPRODUCT(ABS({now}-{then})/(1+ABS({then})))")
        note = msg("A spreadsheet cannot work out the next table. It shows #N/A if its inputs change.")
        self.row += 1
        self.line(note.render(book.language), italic=True)
        self.sheet.write_formula(self.row, 1, f"={'+'.join(differences)}<1E-9", None, True)
        self.line(msg("Unchanged").render(book.language), font_color=_SOFT)
        return Place(self.name, self.row - 1, 1).address(self.name)

    def formulas(self, name: str, pattern: Pattern) -> Callable[[Index], str]:
        plan = self.calculation.plan
        pattern = with_ifs(pattern, plan.downstream(plan.changeable))

        def one_by_one(at: Index) -> str:
            expression = self.calculation.expression(Ref(name, at), pattern)
            return formula(expression, self.places, self.name, self.set_aside)

        axes = self.calculation.plan.quantities[name].axes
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
            value = float(cells.evaluate(part, lambda cell: self.calculation.arrays[cell.name][cell.at]))
        book.partial_sums.write_formula(
            place.row,
            0,
            formula(part, self.places, name, self.set_aside),
            None,
            _cached(value),
        )
        return place.address(self.name)

    def outcome(self, again: "Sheet") -> None:
        headline = self.calculation.headline
        part = outcome_part(self.calculation, self.book.language, self.book.decimals)
        (section,) = part.sections
        (table,) = section.tables
        self.part(Part(part.title, [Section(why=section.why)]))
        place, first = self.frame(table), next(iter(headline.values()))
        before, after = (float(each.calculation.arrays[first.name][first.at]) for each in (self, again))
        style = self.rounded(place, table, decimals_to_show(after - before, self.book.decimals))
        for row, (name, at) in enumerate(headline.values(), place.row):
            for column, sheet in enumerate((self, again), place.column):
                address, value = sheet.places[name].address(self.name, at), sheet.calculation.arrays[name][at]
                self.sheet.write_formula(row, column, f"={address}", style, _cached(value))
