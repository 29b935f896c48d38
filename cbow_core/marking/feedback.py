"""A page to give back to each student, and all of a class's results as one set of files."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, count

from cbow_core.base import progress
from cbow_core.base.messages import Message, msg
from cbow_core.checking.marked_sheet import as_written, verdict_key
from cbow_core.checking.report import Report
from cbow_core.export import html
from cbow_core.export.document import Fact, Part, Section, solved_step
from cbow_core.export.tables import Table
from cbow_core.io.saving import file_name, zipped
from cbow_core.marking import gradebook
from cbow_core.marking.marks import Outcome
from cbow_core.marking.papers import Paper
from cbow_core.marking.roster import Roster
from cbow_core.marking.summary import UNKNOWN_CAUSE
from cbow_core.marking.worksheets import arranged, marks_text

GRADEBOOKS = {".csv": gradebook.as_csv, ".xlsx": gradebook.as_workbook}
FILES_OF_RESULTS = r"gradebook\.(csv|xlsx)|upload\.csv|feedback/for [^/]*\.html"
SECONDS_A_PAGE = 0.02

_OUTCOMES: dict[Outcome, Message] = {
    "earned": msg("earned"),
    "slip": msg("has a mistake"),
    "incomplete": msg("has blank cells"),
    "blank": msg("left blank"),
}


def feedback_page(paper: Paper, report: Report, language: str) -> str:
    """The score, the first mistake, and then each of the student's tables beside the right one."""
    worked = solved_step(report.calculation, language)
    facts = {
        msg("File"): paper.file,
        msg("Worksheet"): paper.sheet,
        msg("Task"): worked.title,
        msg("Signs"): verdict_key(language),
    }
    title = msg("{student}: {score} of {most}", student=paper.title, score=paper.score, most=paper.out_of)
    exercise = report.exercise
    to_compare, given = {*exercise.marks, *report.tables}, {*exercise.inputs, *exercise.given}
    parts = [
        Part(part.title, [_compared(paper, report, each, language) for each in part.sections if each.tables])
        for part in arranged(worked, to_compare, given)
    ]
    document = replace(
        worked,
        title=title.render(language),
        facts=[
            *(Fact(name.render(language), str(value)) for name, value in facts.items() if value),
            *worked.facts,
        ],
        parts=[_opening(paper, report, language), *(part for part in parts if part.sections)],
    )
    return html.page([document])


def _opening(paper: Paper, report: Report, language: str) -> Part:
    remarks = _said(paper.remarks, language)
    mark, mistake = report.first_mistaken_cell, paper.first_mistake
    if not (mark and mistake):
        quantities = report.calculation.plan.quantities
        blank = ", ".join(quantities[name].symbol for name, earned in paper.marks.items() if not earned)
        cost = [msg("Blank cells cost the marks for: {quantities}", quantities=blank)] if blank else []
        summary = report.summary().render(language)
        section = Section(why=summary, arithmetic=_said(cost, language), remarks=remarks)
        return Part(msg("Your result").render(language), [section])
    lines = [
        msg("You wrote: {cell} = {written}", cell=report.calculation.label(mark.cell), written=mark.written),
        msg("Right working: {arithmetic}", arithmetic=report.arithmetic(mark.cell)),
    ]
    once = msg("A later number that follows from a mistake still earns its marks.").render(language)
    section = Section(
        title=mistake.title.render(language),
        why=(msg("Likely cause: {cause}", cause=mark.why) if mark.why else UNKNOWN_CAUSE).render(language),
        arithmetic=_said(lines, language),
        remarks=[once, *remarks],
    )
    return Part(msg("Your first mistake").render(language), [section])


def _said(lines: Sequence[Message], language: str) -> list[str]:
    return [line.render(language) for line in lines]


def _compared(paper: Paper, report: Report, section: Section, language: str) -> Section:
    exercise, tables, lines = report.exercise, list[Table](), list[Message]()
    for right in section.tables:
        if right.name in report.tables:
            tables.append(replace(as_written(report, right), caption=msg("your answer").render(language)))
        if right.name in exercise.marks or right.name in report.tables:
            tables.append(replace(right, caption=msg("right answer").render(language)))
            lines += _comments(paper, report, right)
        else:
            tables.append(right)
    return replace(section, tables=tables, arithmetic=_said(lines, language), remarks=[])


def _comments(paper: Paper, report: Report, table: Table) -> Iterator[Message]:
    if outcome := paper.outcomes.get(table.name):
        yield msg(
            "{quantity}: {score} of {most}, {outcome}",
            quantity=table.symbol,
            score=marks_text(paper.marks[table.name]),
            most=marks_text(report.exercise.marks[table.name]),
            outcome=_OUTCOMES[outcome],
        )
    for mark in (each for each in report.first_mistaken_cells if each.quantity == table.name):
        if mark.why:
            yield msg("Likely cause: {cause}", cause=mark.why)
        yield msg("From your earlier numbers: {arithmetic}", arithmetic=report.arithmetic(mark.cell))


def results(papers: Sequence[Paper], roster: Roster | None, language: str) -> dict[str, bytes]:
    """By name: the gradebooks, `feedback/for Name.html`, and a namesake's `for Name (2).html`."""
    made = {f"gradebook{suffix}": write(papers, roster, language) for suffix, write in GRADEBOOKS.items()}
    if roster:
        made["upload.csv"] = gradebook.for_upload(papers, roster, language)
    taken = set[str]()
    for paper in progress.through(papers):
        if paper.report:
            # An id tells two students of one name apart.
            own_id = paper.listed.ids[:1] if paper.listed and paper.listed.name else ()
            stem = " ".join(file_name(each, "") for each in (f"for {paper.title}", *own_id))[:80]
            names = chain([stem], (f"{stem} ({number})" for number in count(2)))
            name = next(each for each in names if each.casefold() not in taken)
            taken.add(name.casefold())
            made[f"feedback/{name}.html"] = feedback_page(paper, paper.report, language).encode()
    return made


def results_archive(papers: Sequence[Paper], roster: Roster | None, language: str) -> bytes:
    return zipped(results(papers, roster, language))
