"""A person's working as a document: their own numbers with verdicts, and what is said of the slips."""

from collections.abc import Iterator
from dataclasses import replace

from cbow_core.base.messages import Message, msg
from cbow_core.calc.cells import Ref
from cbow_core.checking.report import VERDICTS, Mark, Report
from cbow_core.export.document import Document, Fact, Part, Section, blank_step
from cbow_core.export.tables import Table
from cbow_core.models.word2vec.step import step
from cbow_core.models.word2vec.trace import Trace


def marked_step(report: Report, language: str = "en", with_answers: bool = False) -> Document:
    """The main quantities, and any others that were written. A slip gets its hint, or its answer too."""
    trace = step(report.lesson)
    asides = {each.name for stage in trace.plan.stages for each in stage.aside}
    blank = blank_step(trace, language, asides=not asides.isdisjoint(report.tables))
    on_show = {*report.tables, *trace.main_quantities, *trace.plan.weights, "rate"}

    def marked(sections: list[Section]) -> Iterator[Section]:
        for section in sections:
            tables = [_filled(report, trace, table) for table in section.tables if table.name in on_show]
            slips = [mark for mark in report.first_slips if mark.quantity in {each.name for each in tables}]
            lines = [line for mark in slips for line in _comments(report, trace, mark, with_answers)]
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


def _filled(report: Report, trace: Trace, table: Table) -> Table:
    if table.name not in report.tables:
        return table
    axes = len(trace.plan.quantities[table.name].axes)

    def text(row: int, column: int) -> str:
        mark = report.mark(Ref(table.name, (row, column)[2 - axes :]))
        return f"{VERDICTS[mark.verdict][0]} {mark.written}" if mark else ""

    cells = [[text(row, column) for column in range(len(each))] for row, each in enumerate(table.cells)]
    return replace(table, cells=cells)


def _comments(report: Report, trace: Trace, slip: Mark, with_answer: bool) -> Iterator[Message]:
    yield msg("There is a slip in {cell}.", cell=trace.label(slip.cell))
    if slip.why:
        yield msg("Likely cause: {cause}", cause=slip.why)
    if hint := report.hint(slip.cell):
        yield msg("Hint: {arithmetic}", arithmetic=hint)
    if with_answer:
        yield msg("Answer: {arithmetic}", arithmetic=report.arithmetic(slip.cell))
        yield from filter(None, [report.without_slips(slip.cell)])
