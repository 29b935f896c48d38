"""`cbow worksheet`"""

from pathlib import Path
from typing import Annotated, Any

import typer

from cbow_core.base.messages import InputError, msg
from cbow_core.checking.practice import Size
from cbow_core.checking.series import Series
from cbow_core.cli.shared import Encoding, language
from cbow_core.lesson import Lesson
from cbow_core.lesson.editing import change
from cbow_core.models.word2vec.conventions import CONVENTIONS


def _choices(key: str) -> str:
    return f"One of {', '.join(CONVENTIONS[key])}."


def command(
    lesson: Annotated[
        Path | None, typer.Argument(help="A lesson whose text and settings to keep.", show_default=False)
    ] = None,
    out: Annotated[Path, typer.Option(help="The folder to fill, or a .zip file.")] = Path("worksheets"),
    count: Annotated[int, typer.Option(help="How many different sheets.")] = 1,
    seed: Annotated[int, typer.Option(help="The same seed gives the same sheets.")] = 0,
    words: Annotated[int | None, typer.Option(help="Words in each sentence; 3 if left out.")] = None,
    dim: Annotated[int | None, typer.Option(help="The length of a word's vector; 2 if left out.")] = None,
    window: Annotated[int | None, typer.Option(help="Words on each side; 1 if left out.")] = None,
    architecture: Annotated[str | None, typer.Option(help=_choices("architecture"))] = None,
    objective: Annotated[str | None, typer.Option(help=_choices("objective"))] = None,
    biases: Annotated[str | None, typer.Option(help=_choices("biases"))] = None,
    activation: Annotated[str | None, typer.Option(help=_choices("activation"))] = None,
    batch: Annotated[int | None, typer.Option(help="Examples in one update; 1 if left out.")] = None,
    learning_rate: Annotated[float | None, typer.Option(help="0.1 if left out.")] = None,
    address: Annotated[
        str, typer.Option(help="Where your students reach the app, for the sheets' links.")
    ] = "http://localhost:8501",
    encoding: Encoding = "utf-8",
) -> None:
    """Make printable practice sheets, an answer key, and each sheet's lesson file, workbook and link."""
    from cbow_core.checking.worksheets import worksheet_files
    from cbow_core.export.bundles import save  # the other commands start sooner

    if out.suffix.lower() in (".pdf", ".html"):
        raise InputError(
            msg(
                "--out takes a folder or a .zip file. For a PDF, open the worksheets.html that it gets "
                "in a browser, and print to PDF."
            )
        )
    if not address.lower().startswith(("http://", "https://")):
        raise InputError(msg("--address must start with http:// or https://."))
    size = _given(words=words, dim=dim, window=window)
    variant = _given(
        architecture=architecture,
        objective=objective,
        biases=biases,
        activation=activation,
        batch=batch,
        learning_rate=learning_rate,
    )
    if lesson is None:
        series = Series(seed, Size(**size), variant)
    elif words is None:
        series = Series(seed, like=change(Lesson.load(lesson, encoding), **size, **variant))
    else:
        raise InputError(msg("A lesson file brings its own words. Leave out the file or --words."))
    check_page = address.partition("?")[0].rstrip("/").removesuffix("/check") + "/check"
    print(*save(worksheet_files(series, count, language(), check_page), out), sep="\n")


def _given(**flags: object) -> dict[str, Any]:
    return {name: value for name, value in flags.items() if value is not None}
