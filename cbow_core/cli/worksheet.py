"""`cbow worksheet`"""

import re
from pathlib import Path
from typing import Annotated

import typer

from cbow_core.base import files
from cbow_core.base.messages import InputError, msg
from cbow_core.checking.issued import Help
from cbow_core.checking.practice import Size
from cbow_core.checking.series import Series
from cbow_core.cli.shared import Encoding, given, language, refuse_unused
from cbow_core.lesson import Lesson
from cbow_core.lesson.editing import change
from cbow_core.lesson.methods import METHOD_NAMES
from cbow_core.models.word2vec.conventions import CONVENTIONS

_LOCAL_LINKS = msg(
    "The links work only on this computer. Give each student their sheet's .html file, which needs no "
    "server, or name the class's server with --address."
)
_SEED_SHOWS = msg(
    "Each sheet's number shows the seed, from which anyone can make the key again. "
    "For graded work, leave out --seed."
)


def _choices(key: str) -> str:
    return f"One of {', '.join(CONVENTIONS[key])}."


def command(
    lesson: Annotated[
        Path | None, typer.Argument(help="A lesson whose text and settings to keep.", show_default=False)
    ] = None,
    out: Annotated[
        Path, typer.Option(help="The students' folder or .zip file. The answer key is saved beside it.")
    ] = Path("worksheets"),
    ask: Annotated[
        str, typer.Option(help="What to ask for, and its marks: h,u=2,p or forward. Everything if left out.")
    ] = "",
    allow: Annotated[
        Help, typer.Option(help="What a student gets on their sheet: no help, hints, or full checking.")
    ] = "none",
    count: Annotated[int | None, typer.Option(help="How many different sheets; 1 if left out.")] = None,
    roster: Annotated[Path | None, typer.Option(help="A class list, for a sheet for each student.")] = None,
    seed: Annotated[
        int | None, typer.Option(help="The same seed gives the same sheets. Without it, each set is new.")
    ] = None,
    words: Annotated[int | None, typer.Option(help="Words in each sentence; 3 if left out.")] = None,
    dim: Annotated[int | None, typer.Option(help="The length of a word's vector; 2 if left out.")] = None,
    window: Annotated[int | None, typer.Option(help="Words on each side; 1 if left out.")] = None,
    method: Annotated[str | None, typer.Option(help=f"One of {', '.join(METHOD_NAMES)}.")] = None,
    causal: Annotated[bool | None, typer.Option(help="Whether attention hides the later words.")] = None,
    architecture: Annotated[str | None, typer.Option(help=_choices("architecture"))] = None,
    objective: Annotated[str | None, typer.Option(help=_choices("objective"))] = None,
    biases: Annotated[str | None, typer.Option(help=_choices("biases"))] = None,
    activation: Annotated[str | None, typer.Option(help=_choices("activation"))] = None,
    combine: Annotated[str | None, typer.Option(help=_choices("combine"))] = None,
    context_gradient: Annotated[str | None, typer.Option(help=_choices("context_gradient"))] = None,
    optimizer: Annotated[str | None, typer.Option(help=_choices("optimizer"))] = None,
    score_loss: Annotated[str | None, typer.Option(help=_choices("score_loss"))] = None,
    negative: Annotated[int | None, typer.Option(help="Negatives to draw; 2 if left out.")] = None,
    batch: Annotated[int | None, typer.Option(help="Examples in one update; 1 if left out.")] = None,
    learning_rate: Annotated[float | None, typer.Option(help="0.1 if left out.")] = None,
    address: Annotated[
        str, typer.Option(help="Where your students reach the app, for the sheets' links.")
    ] = "http://localhost:8501",
    encoding: Encoding = "utf-8",
) -> None:
    """Make homework: sheets to print or fill in, their links, and an answer key."""
    from cbow_core.io.saving import save  # the other commands start sooner
    from cbow_core.marking import homework
    from cbow_core.marking.roster import MOST_BYTES, read_roster

    if out.suffix.lower() in (".pdf", ".html"):
        raise InputError(
            msg(
                "--out takes a folder or a .zip file. For a PDF, open the worksheets.html that it gets "
                "in a browser, and print to PDF."
            )
        )
    if not (out / "worksheets.html").exists():  # every set has this file
        for path in (each for each in out.glob("*") if re.fullmatch(homework.FILES_OF_A_SET, each.name)):
            raise InputError(
                msg("{path} belongs to no earlier set, and would be lost. Choose another --out.", path=path)
            )
    if roster and count is not None:
        raise InputError(msg("A class list gives each student a sheet. Leave out --count or --roster."))
    start = homework.new_seed() if seed is None else seed
    size = given(words=words, dim=dim, window=window)
    variant = given(
        method=method,
        causal=causal,
        architecture=architecture,
        objective=objective,
        biases=biases,
        activation=activation,
        combine=combine,
        context_gradient=context_gradient,
        optimizer=optimizer,
        score_loss=score_loss,
        negative=negative,
        batch=batch,
        learning_rate=learning_rate,
    )
    if lesson is None:
        series = Series(start, Size(**size), variant)
    elif words is None:
        series = Series(start, like=change(Lesson.load(lesson, encoding), **size, **variant))
    else:
        raise InputError(msg("A lesson file brings its own words. Leave out the file or --words."))
    refuse_unused(size | variant, series.like or Lesson(text="a b", **variant))
    work = homework.Homework(
        series,
        count=1 if count is None else count,
        roster=read_roster(files.read_bytes(roster, MOST_BYTES), encoding) if roster else None,
        ask=ask,
        help=allow,
        is_private=seed is None,
        language=language(),
        address=homework.Address.read(address),
    )
    # The teacher's own files lie beside the set, so that all of the set can be handed out.
    place = out.resolve() if out.name in ("", "..") else out
    name = place.stem if place.suffix.lower() == ".zip" else place.name
    own = {f"{name}-key.html": homework.answer_key(work)}
    if work.roster:
        own[f"{name}-students.csv"] = homework.class_links(work, work.roster)
    if roster and roster.resolve() == (place.parent / f"{name}-students.csv").resolve():
        raise InputError(msg("--out would write over the class list. Choose another name."))
    written = save(homework.student_files(work), out, homework.FILES_OF_A_SET)
    print(*written, *save(own, place.parent, re.escape(name) + r"-students\.csv"), sep="\n")
    if work.address.is_local:
        print(_LOCAL_LINKS.render(language()))
    if seed is not None:
        print(_SEED_SHOWS.render(language()))
