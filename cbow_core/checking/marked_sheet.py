"""A student's working as a document: their own numbers with verdicts, and what is said of the mistakes."""

from collections.abc import Iterator
from dataclasses import replace

from cbow_core.base.messages import Message, msg
from cbow_core.calc.cells import Ref
from cbow_core.checking.report import VERDICTS, Mark, Report
from cbow_core.export.document import Document, Fact, Part, Section, blank_step
from cbow_core.export.tables import Table


def marked_step(report: Report) -> Document:
    """The exercise's tables, and any others that were written. A mistake gets its hint."""
    calculation, exercise = report.calculation, report.exercise
    asides = {each.name for stage in calculation.plan.stages for each in stage.aside}
    blank = blank_step(calculation, "en", asides=not asides.isdisjoint(report.tables))
    on_show = {*report.tables, *exercise.marks, *exercise.given, *calculation.plan.editable}

    def filled(table: Table) -> Table:
        is_given = table.name in exercise.given
        return as_written(report, table, is_given) if is_given or table.name in report.tables else table

    def marked(sections: list[Section]) -> Iterator[Section]:
        for section in sections:
            tables = [filled(table) for table in section.tables if table.name in on_show]
            mistakes = [
                mark
                for mark in report.first_mistaken_cells
                if mark.quantity in {each.name for each in tables}
            ]
            lines = [line for mark in mistakes for line in _comments(report, mark)]
            if tables:
                yield replace(section, tables=tables, arithmetic=list(map(str, lines)))

    outcome = [report.summary(), *([report.convention.offer] if report.convention else [])]
    facts = [
        Fact(str(msg("Outcome")), " ".join(map(str, outcome))),
        Fact(str(msg("Signs")), verdict_key("en")),
    ]
    parts = [Part(part.title, list(marked(list(part.sections)))) for part in blank.parts]
    return replace(blank, facts=[*facts, *blank.facts], parts=parts)


def verdict_key(language: str) -> str:
    """What each verdict's sign means."""
    return "  ·  ".join(f"{sign} {word.render(language)}" for sign, word in VERDICTS.values())


def as_written(report: Report, table: Table, is_given: bool = False) -> Table:
    """The student's own numbers, each with its verdict's sign. A given table keeps its other numbers."""
    calculation = report.calculation
    axes = len(calculation.plan.quantities[table.name].axes)

    def text(row: int, column: int) -> str:
        cell = Ref(table.name, (row, column)[2 - axes :])
        if mark := report.mark(cell):
            return f"{VERDICTS[mark.verdict][0]} {mark.written}"
        return calculation.text(cell) if is_given else ""

    cells = [[text(row, column) for column in range(len(each))] for row, each in enumerate(table.cells)]
    return replace(table, cells=cells)


def _comments(report: Report, mistake: Mark) -> Iterator[Message]:
    yield msg("There is a mistake in {cell}.", cell=report.calculation.label(mistake.cell))
    if mistake.why:
        yield msg("Likely cause: {cause}", cause=mistake.why)
    if hint := report.hint(mistake.cell):
        yield msg("Hint: {arithmetic}", arithmetic=hint)
