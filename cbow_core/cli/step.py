"""`cbow step`"""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from cbow_core.base import files, limits
from cbow_core.base.messages import InputError, excerpt, msg
from cbow_core.base.numerals import DEFAULT_DECIMALS
from cbow_core.calc.calculation import Calculation
from cbow_core.cli.shared import Encoding, given, language, refuse_unused
from cbow_core.export import FORMATS
from cbow_core.lesson import Lesson
from cbow_core.lesson.editing import change
from cbow_core.lesson.methods import METHOD_NAMES
from cbow_core.lesson.parameters import biases_for
from cbow_core.matrices import with_matrices
from cbow_core.models.methods import calculate

_FORMAT_HELP = f"One of {', '.join(FORMATS)}. If left out, it follows the ending of --out, else table."


def command(
    lesson: Annotated[Path | None, typer.Argument(help="A lesson file.", show_default=False)] = None,
    text: Annotated[str | None, typer.Option(help="The text to learn from.")] = None,
    method: Annotated[str | None, typer.Option(help=f"One of {', '.join(METHOD_NAMES)}.")] = None,
    causal: Annotated[bool | None, typer.Option(help="Whether attention hides the later words.")] = None,
    window: Annotated[int | None, typer.Option(help="Words on each side of the target.")] = None,
    dim: Annotated[int | None, typer.Option(help="The length of a word's vector.")] = None,
    w_in: Annotated[Path | None, typer.Option(help="W_in as a CSV, TSV or xlsx file.")] = None,
    w_out: Annotated[Path | None, typer.Option(help="W_out as a CSV, TSV or xlsx file.")] = None,
    b_hidden: Annotated[
        Path | None, typer.Option(help="The hidden bias, from a file of the same kind.")
    ] = None,
    b_out: Annotated[Path | None, typer.Option(help="The output bias, from a file of the same kind.")] = None,
    format_name: Annotated[str | None, typer.Option("--format", help=_FORMAT_HELP)] = None,
    out: Annotated[Path | None, typer.Option(help="The file to write, in place of standard output.")] = None,
    decimals: Annotated[
        int, typer.Option(min=0, max=limits.DECIMALS, help="Decimals to show.")
    ] = DEFAULT_DECIMALS,
    encoding: Encoding = "utf-8",
) -> None:
    """Work a lesson: a step of word2vec, counting or attention. Flags override the lesson."""
    format_name = chosen_format(format_name, out)
    weights = {"w_in": w_in, "w_out": w_out, "b_hidden": b_hidden, "b_out": b_out}
    sources = filter(None, [lesson, *weights.values()])
    if out and out.exists() and any(map(out.samefile, sources)):
        raise InputError(
            msg("--out is a file that this step reads, and it would be lost. Name another file.")
        )
    keys = {"text": text, "window": window, "dim": dim, "method": method, "causal": causal}
    calculation = calculate(chosen_lesson(lesson, keys, weights, encoding))
    if out:
        with files.replacing(out) as file:
            file.write(FORMATS[format_name].render(calculation, language(), decimals))
    elif sys.stdout.isatty() and format_name == "table":
        _show(calculation, decimals)
    elif sys.stdout.isatty() and format_name == "xlsx":
        raise InputError(msg("A workbook cannot be shown in a terminal. Add --out step.xlsx."))
    else:
        sys.stdout.buffer.write(FORMATS[format_name].render(calculation, language(), decimals))


def chosen_format(name: str | None, out: Path | None) -> str:
    if name is None:
        ending = out.suffix.lower() if out else ""
        name = {"": "table", **{kind.suffix: name for name, kind in FORMATS.items()}}.get(ending, ending)
    if name.lower() not in FORMATS:
        raise InputError(
            msg(
                "“{name}” is not a format. Choose from: {formats}.",
                name=excerpt(name),
                formats=", ".join(FORMATS),
            )
        )
    return name.lower()


def chosen_lesson(
    path: Path | None, keys: dict[str, Any], matrices: dict[str, Path | None], encoding: str
) -> Lesson:
    """The lesson that a file and the flags describe. A flag that was not given is None."""
    keys = given(**keys)
    is_sentence = path and " " in path.name and not path.suffix and not path.exists()
    if path and not is_sentence:
        lesson = Lesson.load(path, encoding)
        lesson = change(lesson, **keys) if keys else lesson
    elif "text" in keys:
        lesson = Lesson(**keys)
    else:
        raise InputError(msg('Name a lesson file, or give a text: cbow step --text "I love learning"'))
    refuse_unused([*keys, *given(**matrices)], lesson)
    contents = {name: files.read_bytes(file) for name, file in matrices.items() if file}
    # A bias's file switches that bias on.
    lesson = lesson.replace(biases=biases_for({*lesson.weights, *contents}))
    lesson = with_matrices(lesson, contents, encoding)
    if keys.get("dim", lesson.dim) != lesson.dim:
        raise InputError(
            msg(
                "--dim is {wanted}, but the matrix file has dimension {found}. Leave --dim out.",
                wanted=keys["dim"],
                found=lesson.dim,
            )
        )
    return lesson


def _show(calculation: Calculation, decimals: int) -> None:
    """In colour, and at the terminal's own width."""
    from rich.console import Console  # the other commands start sooner without these

    from cbow_core.export import document, terminal

    terminal.show(document.solved_step(calculation, language(), decimals), Console())
