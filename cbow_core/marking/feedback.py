"""A page to give back to each student, and all of a class's results as one set of files."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, count

from cbow_core.base import progress
from cbow_core.base.messages import Message, msg
from cbow_core.checking.marked_sheet import marked_step
from cbow_core.checking.report import Report
from cbow_core.export import html
from cbow_core.export.bundles import file_name, zipped
from cbow_core.export.document import Fact, Part, Section
from cbow_core.marking import gradebook
from cbow_core.marking.marks import Outcome
from cbow_core.marking.papers import Paper
from cbow_core.models.word2vec.step import step

GRADEBOOKS = {".csv": gradebook.as_csv, ".xlsx": gradebook.as_workbook}
FOLDER = "feedback"
SECONDS_A_PAGE = 0.015


def feedback_page(paper: Paper, report: Report, language: str) -> str:
    quantities = step(report.lesson).plan.quantities
    document = marked_step(report, language, with_answers=True)

    def listed(outcome: Outcome) -> str:
        return ", ".join(quantities[name].symbol for name, each in paper.outcomes.items() if each == outcome)

    lines = {
        msg("Earned: {quantities}", quantities=listed("earned")): listed("earned"),
        msg("Lost for a slip: {quantities}", quantities=listed("slip")): listed("slip"),
        msg("Lost for some blank cells: {quantities}", quantities=listed("incomplete")): listed("incomplete"),
        msg("Left blank: {quantities}", quantities=listed("blank")): listed("blank"),
    }
    marks = Section(
        why=msg("A number that follows from an earlier slip still earns its mark.").render(language),
        arithmetic=[line.render(language) for line, names in lines.items() if names],
        remarks=[each.render(language) for each in paper.remarks],
    )
    title = msg(
        "{student}: {score} of {most}",
        student=paper.student or paper.file,
        score=paper.score,
        most=paper.out_of,
    )
    facts: dict[Message, object] = {
        msg("File"): paper.file,
        msg("Worksheet"): paper.sheet,
        msg("Task"): document.title,
    }
    document = replace(
        document,
        title=title.render(language),
        facts=[
            *(Fact(name.render(language), str(value)) for name, value in facts.items() if value),
            *document.facts,
        ],
        parts=[Part(msg("Marks").render(language), [marks]), *document.parts],
    )
    return html.page([document])


def results(papers: Sequence[Paper], language: str) -> dict[str, bytes]:
    """By name: both gradebooks, `feedback/for Name.html`, and a namesake's `for Name (2).html`."""
    made = {f"gradebook{suffix}": write(papers, language) for suffix, write in GRADEBOOKS.items()}
    taken = set[str]()
    for paper in progress.through(papers):
        if paper.report:
            stem = file_name(f"for {paper.student or paper.file}", "")
            names = chain([stem], (f"{stem} ({number})" for number in count(2)))
            name = next(each for each in names if each.casefold() not in taken)
            taken.add(name.casefold())
            made[f"{FOLDER}/{name}.html"] = feedback_page(paper, paper.report, language).encode()
    return made


def results_archive(papers: Sequence[Paper], language: str) -> bytes:
    return zipped(results(papers, language))
