"""A student's working as a document: their own numbers with verdicts, and what is said of the mistakes."""

from collections.abc import Iterator
from dataclasses import replace

from cbow_core.base.messages import Message, msg
from cbow_core.calc.cells import Ref
from cbow_core.checking.report import VERDICTS, Mark, Report
from cbow_core.export.document import Document, Fact, Part, Section, blank_step
from cbow_core.export.tables import Table


def marked_step(report: Report, language: str = "en", with_answers: bool = False) -> Document:
    """The exercise's tables, and any others that were written. A mistake gets its hint, or its answer too."""
    calculation, exercise = report.calculation, report.exercise
    asides = {each.name for stage in calculation.plan.stages for each in stage.aside}
    blank = blank_step(calculation, language, asides=not asides.isdisjoint(report.tables))
    on_show = {*report.tables, *exercise.marks, *exercise.given, *calculation.plan.editable}

    def marked(sections: list[Section]) -> Iterator[Section]:
        for section in sections:
            tables = [_filled(report, table) for table in section.tables if table.name in on_show]
            mistakes = [
                mark for mark in report.first_slips if mark.quantity in {each.name for each in tables}
            ]
            lines = [line for mark in mistakes for line in _comments(report, mark, with_answers)]
            if tables:
                yield replace(section, tables=tables, arithmetic=[line.render(language) for line in lines])

    outcome = [report.summary(), *([report.convention.offer] if report.convention else [])]
    signs = "  ·  ".join(f"{sign} {word.render(language)}" for sign, word in VERDICTS.values())
    facts = [
        Fact(msg("Outcome").render(language), " ".join(each.render(language) for each in outcome)),
        Fact(msg("Signs").render(language), signs),
    ]
    parts = [Part(part.title, list(marked(list(part.sections)))) for part in blank.parts]
    return replace(blank, facts=[*facts, *blank.facts], parts=parts)


def _filled(report: Report, table: Table) -> Table:
    calculation = report.calculation
    if table.name not in report.tables and table.name not in report.exercise.given:
        return table
    axes = len(calculation.plan.quantities[table.name].axes)

    def text(row: int, column: int) -> str:
        cell = Ref(table.name, (row, column)[2 - axes :])
        if mark := report.mark(cell):
            return f"{VERDICTS[mark.verdict][0]} {mark.written}"
        return calculation.text(cell) if table.name in report.exercise.given else ""

    cells = [[text(row, column) for column in range(len(each))] for row, each in enumerate(table.cells)]
    return replace(table, cells=cells)


def _comments(report: Report, mistake: Mark, with_answer: bool) -> Iterator[Message]:
    yield msg("There is a mistake in {cell}.", cell=report.calculation.label(mistake.cell))
    if mistake.why:
        yield msg("Likely cause: {cause}", cause=mistake.why)
    if hint := report.hint(mistake.cell):
        yield msg("Hint: {arithmetic}", arithmetic=hint)
    if with_answer:
        yield msg("Answer: {arithmetic}", arithmetic=report.arithmetic(mistake.cell))
        yield from filter(None, [report.true_value(mistake.cell)])
