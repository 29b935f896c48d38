"""An issued sheet as documents: blank for the student, and solved for the teacher."""

from collections.abc import Set
from dataclasses import replace

from cbow_core.base.messages import Message, msg
from cbow_core.checking.issued import Sheet
from cbow_core.export.document import Document, Fact, Part, Section, blank_step, solved_step
from cbow_core.export.tables import Table
from cbow_core.models.methods import calculate

_TASK = msg("Fill in the blank cells, zeros too, to 4 decimals.")


def marks_text(marks: float) -> str:
    return f"{marks:.10g}"


def tables_of(document: Document) -> dict[str, Table]:
    return {table.name: table for part in document.parts for each in part.sections for table in each.tables}


def to_fill_in(sheet: Sheet) -> list[str]:
    """What is asked, and the working that a formula names. Smaller steps would only fill the page."""
    quantities, exercise = calculate(sheet.lesson).plan.quantities, sheet.exercise
    named = [name for name in exercise.working if quantities[name].naming.rank != "helper"]
    return [name for name in quantities if name in exercise.marks or name in named]


def arranged(document: Document, to_work: Set[str], given: Set[str]) -> list[Part]:
    """The stages with something to work, after one part with all else that they need."""
    # A calculation that starts from a text alone has no part with inputs.
    start = next((part for part in document.parts if not part.phase), Part("", []))
    rest = [part for part in document.parts if part.phase]
    first = [table for each in start.sections for table in each.tables if table.name in given]
    count, parts = len(first), []
    for part in rest:
        sections = []
        for section in part.sections:
            tables = [table for table in section.tables if table.name in to_work | given]
            if any(table.name in to_work for table in tables):
                sections.append(replace(section, tables=tables))
                continue
            first += tables
            if section.remarks or section.diagram:  # they name what was drawn, or show the tree
                sections.append(
                    replace(section, why="" if section.tables else section.why, formula="", tables=[])
                )
        parts += [Part(part.title, sections)] if sections else []
    while parts and not any(each.tables for each in parts[-1].sections):
        parts.pop()
    title = start.title if len(first) == count else msg("What is given").render(document.language)
    return [Part(title, [Section(tables=first)]), *parts] if first else parts


def blank(sheet: Sheet, language: str) -> Document:
    """It holds the inputs, the results that are given, and empty tables for the rest."""
    calculation, exercise = calculate(sheet.lesson), sheet.exercise
    document = blank_step(calculation, language)
    solved = tables_of(solved_step(calculation, language)) if exercise.given else {}

    def on_sheet(table: Table) -> Table:
        if table.name in exercise.given:
            caption = msg("{caption} (given)", caption=table.caption)
            return replace(solved[table.name], caption=caption.render(language))
        if marks := exercise.marks.get(table.name):
            return replace(table, caption=f"{table.caption} ★{'' if marks == 1 else marks_text(marks)}")
        return table

    parts = arranged(document, {*to_fill_in(sheet)}, {*exercise.inputs, *exercise.given})
    parts = [
        Part(part.title, [replace(each, tables=[*map(on_sheet, each.tables)]) for each in part.sections])
        for part in parts
    ]
    total = marks_text(exercise.total)
    if set(exercise.marks.values()) == {1}:
        marks = msg("{total} in all, 1 for each ★ table. A mistake counts once.", total=total)
    else:
        marks = msg("{total} in all. ★ is 1 mark, ★2 is 2, and so on. A mistake counts once.", total=total)
    facts = [Fact(msg("Number").render(language), sheet.number), _fact(msg("Task"), _TASK, language)]
    return replace(
        document,
        title=msg("Worksheet {number}: {title}", number=sheet.short, title=document.title).render(language),
        facts=[*facts, _fact(msg("Marks"), marks, language), *document.facts],
        parts=parts,
        compact=True,
    )


def for_print(document: Document, place: int, link: str | None, link_is_local: bool) -> Document:
    """With a line for a name, and the way to hand in."""
    language, file = document.language, f"sheet-{place:02}.html"
    if link is None or link_is_local:
        way, link = msg("Open {file} in a browser, type your results and save them.", file=file), None
    else:
        way = msg("Open this link, or {file}. Type your results and save them.", file=file)
    facts = [Fact(msg("Name").render(language), "_" * 32), _fact(msg("To hand in"), way, language, link)]
    return replace(document, facts=[*facts, *document.facts])


def key(sheet: Sheet, language: str) -> Document:
    """The results that the sheet leaves blank, and the words that tell one sheet from another."""
    worked, names = solved_step(calculate(sheet.lesson), language), to_fill_in(sheet)
    parts = [
        Part(part.title, [Section(tables=tables)])
        for part in worked.parts
        if (tables := [table for each in part.sections for table in each.tables if table.name in names])
    ]
    return replace(
        worked,
        title=msg("Answer key {number}: {title}", number=sheet.short, title=worked.title).render(language),
        facts=[
            Fact(msg("Number").render(language), sheet.number),
            *(each for each in worked.facts if each.role),
        ],
        parts=parts,
        compact=True,
    )


def _fact(name: Message, value: Message, language: str, link: str | None = None) -> Fact:
    return Fact(name.render(language), value.render(language), link=link)
