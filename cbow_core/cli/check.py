"""`cbow check`"""

import itertools
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.text import Text

from cbow_core.base import files, limits
from cbow_core.base.messages import InputError, msg
from cbow_core.checking.checker import check
from cbow_core.checking.report import VERDICTS, Report
from cbow_core.cli.shared import Encoding, Format, language, print_json
from cbow_core.io import decode
from cbow_core.lesson import Lesson

MISTAKE_FOUND = 1
STYLES = {"right": "green", "rounded": "cyan", "carried": "yellow", "slip": "bold red"}


def command(
    lesson: Annotated[Path, typer.Argument(help="The lesson file.")],
    answers: Annotated[Path, typer.Argument(help='Your numbers, such as {"h": ["0.35", null]}.')],
    output: Format = "table",
    show_answer: Annotated[bool, typer.Option(help="Work the first mistake out, after its hint.")] = False,
    tolerance: Annotated[
        float | None,
        typer.Option(help="The relative error allowed in a program's numbers.", show_default="1e-5"),
    ] = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Mark your own working of a step. Exits with 1 if it finds a mistake."""
    try:
        problem = Lesson.load(lesson, encoding)
    except InputError:
        if _are_swapped(lesson, answers, encoding):
            swapped = msg("The two files are swapped. Give the lesson first, and then the answers.")
            raise InputError(swapped) from None
        raise
    try:
        written = _read(answers, encoding)
    except InputError as error:
        raise error.about(answers) from error
    report = check(problem, written, tolerance=tolerance)
    if output == "json":
        print_json(report.to_dict(language()))
    else:
        _print(report, show_answer, language())
    raise typer.Exit(MISTAKE_FOUND if report.first_slip else 0)


def _read(path: Path, encoding: str) -> dict[str, Any]:
    return files.parse_json(decode(files.read_bytes(path, limits.JSON_BYTES), encoding))


def _are_swapped(lesson: Path, answers: Path, encoding: str) -> bool:
    try:
        first, second = (Lesson.model_fields.keys() & _read(path, encoding) for path in (lesson, answers))
    except InputError:
        return False
    return bool(second and not first)


def _print(report: Report, show_answer: bool, language: str) -> None:
    console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
    width = max((len(mark.quantity) for mark in report.cells), default=0)
    for name, marks in itertools.groupby(report.cells, key=lambda mark: mark.quantity):
        for number, (_, row) in enumerate(itertools.groupby(marks, key=lambda mark: mark.at[:-1])):
            cells = (
                Text(f"{VERDICTS[mark.verdict][0]} {mark.written}", STYLES[mark.verdict]) for mark in row
            )
            console.print(Text("  ").join([Text(("" if number else name).ljust(width)), *cells]))
    counts = (
        f"{mark} {word.render(language)}: {report.counts[key]}" for key, (mark, word) in VERDICTS.items()
    )
    lines = ["", "   ".join(counts), report.summary().render(language)]
    if first := report.first_mistaken_cell:
        cause = msg("Likely cause: {cause}", cause=first.why)
        lines += filter(None, [report.hint(first.cell), cause.render(language) if first.why else ""])
        more = msg("Try it again, or add --show-answer.").render(language)
        lines.append(report.arithmetic(first.cell) if show_answer else more)
    if report.convention:
        keys = ", ".join(f'"{key}": "{value}"' for key, value in report.convention.keys.items())
        switch = msg("To use it, put {keys} in the lesson file.", keys=keys)
        lines += [report.convention.offer.render(language), switch.render(language)]
    console.print("\n".join(lines))
