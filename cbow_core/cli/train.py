"""`cbow train`"""

from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from rich.console import Console
from rich.progress import Progress
from rich.table import Table

from cbow_core.base import files
from cbow_core.base.messages import Message, msg
from cbow_core.base.numerals import format_number
from cbow_core.cli.shared import Encoding, Format, complain, language, print_json
from cbow_core.lesson import Lesson
from cbow_core.training.review import Review, loss_text
from cbow_core.training.run import Run, train

MOST_TABLE_ROWS = 20


def command(
    lesson: Annotated[Path, typer.Argument(help="A lesson file.")],
    epochs: Annotated[
        int | None,
        typer.Option(help="How many times to go through the examples. By default the lesson's, or 100."),
    ] = None,
    decay: Annotated[bool | None, typer.Option(help="Lower the rate in a straight line to zero.")] = None,
    shuffle: Annotated[bool | None, typer.Option(help="Give each epoch a seeded order.")] = None,
    output_format: Format = "table",
    save: Annotated[Path | None, typer.Option(help="Write the trained lesson to this file.")] = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Train a lesson: one update for each example or batch, in order from the first.

    A flag overrides the lesson's own epochs, decay or shuffle.
    """
    start, console = Lesson.load(lesson, encoding), Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(msg("Training").render(language()), total=1)
        run = train(
            start,
            epochs,
            decay=decay,
            shuffle=shuffle,
            progress=lambda done: bar.update(task, completed=done),
        )
    if run.warning:
        complain(run.warning)
    if save:
        with files.replacing(save) as file:
            file.write(run.trained.to_json().encode())
    if output_format == "json":
        matrices = {name: matrix.tolist() for name, matrix in run.frames[-1].weights.items()}
        print_json(
            {"steps": run.steps, "loss_per_epoch": run.loss_per_epoch, **matrices, "diverged": run.diverged}
        )
    else:
        Console().print(_loss_table(run))
        for line in _summary(run):
            print(line.render(language()))


def _loss_table(run: Run) -> Table:
    table = Table(msg("epoch").render(language()), msg("mean loss").render(language()))
    count = len(run.loss_per_epoch)
    for epoch in np.linspace(1, count, min(count, MOST_TABLE_ROWS)).round().astype(int).tolist():
        table.add_row(str(epoch), format_number(run.loss_per_epoch[epoch - 1]))
    return table


def _summary(run: Run) -> list[Message]:
    count, review = len(run.loss_per_epoch), Review.of(run)
    cut = msg(
        "The table shows {shown} of the {count:,} epochs. --format json gives them all.",
        shown=MOST_TABLE_ROWS,
        count=count,
    )
    loss = msg("The trained weights give a loss of {loss}.", loss=loss_text(review.losses[-1]))
    return [*([cut] if count > MOST_TABLE_ROWS else []), loss, review.comparison]
