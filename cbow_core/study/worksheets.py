"""Printable sheets, their answer key, and a lesson file for each."""

import io
import itertools
import zipfile
from collections.abc import Iterable, Mapping
from dataclasses import replace

from cbow_core.export import html
from cbow_core.export.document import Document, Fact, blank_step, worked_step
from cbow_core.lesson import Lesson
from cbow_core.messages import InputError, Message, msg
from cbow_core.model.step import step

MOST_SHEETS = 100


def worksheet_files(problems: Iterable[Lesson], count: int, language: str = "en") -> dict[str, bytes]:
    """By name: `worksheets.html`, `answer-key.html`, `lesson-01.json` and so on."""
    if not 1 <= count <= MOST_SHEETS:
        raise InputError(msg("The number of sheets must be from 1 to {most}.", most=MOST_SHEETS))

    def headed(document: Document, title: Message, *facts: tuple[Message, str]) -> Document:
        added = [Fact(name.render(language), value) for name, value in facts]
        return replace(document, title=title.render(language), facts=[*added, *document.facts])

    sheets, keys, lessons = [], [], {}
    task = msg(
        "Fill in the blank cells, to 4 decimals. To check them, open the lesson file on the Check page."
    )
    for number, lesson in enumerate(itertools.islice(problems, count), 1):
        trace, name = step(lesson), f"lesson-{number:02}.json"
        blank, worked = blank_step(trace, language), worked_step(trace, language)
        file = (msg("Lesson file"), name)
        title = msg("Worksheet {number}: {title}", number=number, title=blank.title)
        sheets.append(
            headed(blank, title, (msg("Name"), "_" * 40), (msg("Task"), task.render(language)), file)
        )
        keys.append(
            headed(worked, msg("Answer key {number}: {title}", number=number, title=worked.title), file)
        )
        lessons[name] = lesson.to_json()
    texts = {"worksheets.html": html.page(sheets), "answer-key.html": html.page(keys), **lessons}
    return {name: text.encode() for name, text in texts.items()}


def zipped(files: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()
