"""A set of worksheets: the sheets to print and their key, and each one's lesson file, workbook and link."""

import itertools
from collections.abc import Container
from dataclasses import replace
from urllib.parse import urlencode

from cbow_core.base import progress
from cbow_core.base.messages import InputError, Message, msg
from cbow_core.checking.series import MOST_SHEETS, Series
from cbow_core.export import html
from cbow_core.export.bundles import csv_file, zipped
from cbow_core.export.document import Document, Fact, Part, Section, blank_step, worked_step
from cbow_core.export.form import form
from cbow_core.export.tables import Table
from cbow_core.lesson import Lesson, links
from cbow_core.models.word2vec.step import step
from cbow_core.models.word2vec.trace import Trace

SECONDS_A_SHEET = 0.04
LOCAL_CHECK_PAGE = "http://localhost:8501/check"

_TASK = msg("Fill in the blank cells, to 4 decimals.")
_MARKS = msg("One for each full ★ table, zeros too. A slip is counted once.")


def worksheet_files(
    series: Series, count: int, language: str = "en", check_page: str = LOCAL_CHECK_PAGE
) -> dict[str, bytes]:
    """By name: `worksheets.html`, `answer-key.html`, `links.csv`, `lesson-01.json`, `workbook-01.xlsx`…"""
    if not 1 <= count <= MOST_SHEETS:
        raise InputError(msg("The number of sheets must be from 1 to {most}.", most=MOST_SHEETS))

    def fact(name: Message, value: Message, link: str | None = None) -> Fact:
        return Fact(name.render(language), value.render(language), link=link)

    def headed(document: Document, title: Message, *facts: Fact) -> Document:
        return replace(document, title=title.render(language), facts=[*facts, *document.facts], compact=True)

    sheets, keys, rows, lessons, workbooks = [], [], [], {}, {}
    for place, lesson in enumerate(itertools.islice(series.problems(), count), 1):
        progress.report((place - 1) / count)
        trace, number, file = step(lesson), series.number(place), f"lesson-{place:02}.json"
        link = _link(check_page, lesson, number, language)
        # The main quantities, and the tables that their formulas name.
        asked = {quantity.name for quantity in trace.plan.tables if quantity.naming.rank != "helper"}
        blank, worked = _sheet(trace, asked, language), _key(worked_step(trace, language), asked)

        title = msg("Worksheet {number}: {title}", number=number, title=blank.title)
        marks = fact(msg("Marks"), _MARKS)
        way = msg("Type {number} as the problem number, or open {file}.", number=number, file=file)
        way = msg("Open {file} under File.", file=file) if series.like else way
        name = Fact(msg("Name").render(language), "_" * 32)
        sheets.append(
            headed(blank, title, name, fact(msg("Task"), _TASK), fact(msg("On Check"), way, link), marks)
        )
        key_title = msg("Answer key {number}: {title}", number=number, title=worked.title)
        keys.append(headed(worked, key_title, Fact(msg("Lesson file").render(language), file)))
        rows.append((place, number, link))
        lessons[file] = lesson.to_json().encode()
        workbooks[f"workbook-{place:02}.xlsx"] = form(lesson, headed(blank, title, marks), number)
    return {
        "worksheets.html": html.page(sheets).encode(),
        "answer-key.html": html.page(keys).encode(),
        "links.csv": csv_file(["sheet", "number", "link"], rows),
        **lessons,
        **workbooks,
    }


def _link(check_page: str, lesson: Lesson, number: str, language: str) -> str | None:
    packed = links.pack(lesson)
    query = urlencode({"lang": language, "sheet": number, "lesson": packed})
    return f"{check_page}?{query}" if len(packed) <= links.LINK_CHARACTERS else None


def _sheet(trace: Trace, asked: Container[str], language: str) -> Document:
    def starred(table: Table) -> Table:
        return replace(table, caption=f"{table.caption} ★") if table.name in trace.main_quantities else table

    def shortened(section: Section) -> Section:
        tables = [starred(table) for table in section.tables if table.name in asked]
        if section.tables and not tables:  # nothing to work here: its remark gives the outcome
            return replace(section, why="", formula="", tables=[])
        return replace(section, tables=tables)

    blank = blank_step(trace, language)
    return replace(blank, parts=[Part(part.title, [*map(shortened, part.sections)]) for part in blank.parts])


def _key(worked: Document, asked: Container[str]) -> Document:
    """The results that the sheet asks for, and the words that tell one sheet from another."""
    parts = []
    for part in worked.parts[1:]:  # the first holds the weights, which the sheet gives
        tables = [table for each in part.sections for table in each.tables if table.name in asked]
        parts += [Part(part.title, [Section(tables=tables)])] if tables else []
    return replace(worked, facts=[fact for fact in worked.facts if fact.role], parts=parts)


def worksheet_archive(series: Series, count: int, language: str, check_page: str) -> bytes:
    return zipped(worksheet_files(series, count, language, check_page))
