"""`cbow embed`"""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from cbow_core.base.messages import InputError, msg
from cbow_core.cli.shared import Encoding, complain, language
from cbow_core.corpus.account import account
from cbow_core.corpus.formats.log import RULES
from cbow_core.corpus.reading import read_corpus
from cbow_core.corpus.settings import Settings
from cbow_core.corpus.training import Progress, Training
from cbow_core.lesson import Architecture, Objective
from cbow_core.lesson.text import Tokenizer
from cbow_core.vectors.writing import write_as_named

INTERRUPTED = 130
_SUITED = "suits the text's size"


def _suited(help_text: str) -> object:
    return typer.Option(help=help_text, show_default=_SUITED)


def command(
    corpus: Annotated[
        Path,
        typer.Argument(
            help="Text, HTML, subtitles, CSV, TSV or JSON of any length, also in gz, bz2 or zip.",
            show_default=False,
        ),
    ],
    out: Annotated[Path, typer.Option(help="The vectors, in word2vec's text format, or binary for .bin.")],
    architecture: Annotated[Architecture, typer.Option(case_sensitive=False)] = "cbow",
    objective: Annotated[Objective, typer.Option(case_sensitive=False)] = "negative_sampling",
    dim: Annotated[int | None, _suited("The length of a word's vector.")] = None,
    window: Annotated[int | None, _suited("The most words on each side of the target.")] = None,
    negative: Annotated[int, typer.Option(help="Noise words for each predicted word.")] = 5,
    min_count: Annotated[int | None, _suited("Rarer words get no vector.")] = None,
    sample: Annotated[float | None, _suited("The threshold of subsampling; 0 keeps every word.")] = None,
    epochs: Annotated[int | None, _suited("Passes over the text.")] = None,
    learning_rate: Annotated[
        float | None, typer.Option(help="The rate at the start.", show_default="0.05; skip-gram 0.025")
    ] = None,
    decay: Annotated[bool, typer.Option(help="Lower the rate steadily to nearly 0.")] = True,
    seed: Annotated[int, typer.Option(help="With one thread, the same seed gives the same vectors.")] = 0,
    threads: Annotated[int, typer.Option(help="More may be faster, but are not reproducible.")] = 1,
    tokenizer: Annotated[
        Tokenizer, typer.Option(case_sensitive=False, help="Lower-case words, or as typed between spaces.")
    ] = "words",
    lines: Annotated[bool, typer.Option("--lines", help="Every line break ends a sentence.")] = False,
    encoding: Encoding = "utf-8",
    column: Annotated[
        str | None,
        typer.Option(help="A table's column: its name or number.", show_default="the one with text"),
    ] = None,
    without: Annotated[
        list[str] | None, typer.Option(help=f"A rule of reading to switch off: {', '.join(RULES)} or all.")
    ] = None,
) -> None:
    """Train word vectors on a long text."""
    settings = Settings(
        architecture=architecture,
        objective=objective,
        dim=dim,
        window=window,
        negative=negative,
        min_count=min_count,
        sample=sample,
        epochs=epochs,
        learning_rate=learning_rate,
        decay=decay,
        seed=seed,
        threads=threads,
    )
    _check_out(out, corpus)
    # Where SciPy is installed, numba would load its BLAS: 20 MB that no kernel uses.
    sys.modules.setdefault("scipy.linalg", None)  # type: ignore[arg-type]
    try:
        with corpus.open("rb") as file:
            text = read_corpus(file, tokenizer, lines, encoding, column=column, without=without or ())
        training = Training(text, settings)
    except MemoryError:
        raise InputError(msg("The computer ran out of memory. Raise --min-count, or lower --dim.")) from None
    with _stop_on_interrupt() as stop:
        for line in (training.settings.description, *account(text, training.settings.min_count)):
            complain(line)
        with _progress_bar() as report:
            trained = training.run(report, stop)
    if trained.stopped and out.is_file():
        out = out.with_stem(f"{out.stem}.stopped")  # half-trained vectors never replace finished ones
    write_as_named(trained.space, out)
    complain(trained.description)
    complain(msg("Wrote {path}.", path=out))
    if trained.stopped:
        raise typer.Exit(INTERRUPTED)


def _check_out(out: Path, corpus: Path) -> None:
    """Now, and not after an hour of training."""
    folder = out.resolve().parent
    if out.exists() and out.samefile(corpus):
        raise InputError(msg("--out is the text itself, which would be lost. Name another file."))
    is_device = out.exists() and not out.is_file()
    if out.is_dir() or not (is_device or (folder.is_dir() and os.access(folder, os.W_OK))):
        raise InputError(
            msg(
                "Cannot write {path}. Name a file in a folder that exists and that you may write to.",
                path=out,
            )
        )


@contextmanager
def _stop_on_interrupt() -> Iterator[threading.Event]:
    stop = threading.Event()
    before = signal.signal(signal.SIGINT, lambda *_: stop.set())
    try:
        yield stop
    finally:
        signal.signal(signal.SIGINT, before)


@contextmanager
def _progress_bar() -> Iterator[Callable[[Progress], None]]:
    """On a terminal a live line; in a log, a line every ten seconds."""
    from rich import progress as bars  # the other commands start sooner without these
    from rich.console import Console

    console, logged = Console(stderr=True), time.monotonic()
    columns = bars.BarColumn(bar_width=None), bars.TextColumn("{task.description}")
    with bars.Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("", total=1)

        def report(progress: Progress) -> None:
            nonlocal logged
            if console.is_terminal:
                bar.update(
                    task, completed=progress.share, description=progress.description.render(language())
                )
            elif time.monotonic() - logged > 10:
                logged = time.monotonic()
                complain(progress.description)

        yield report
