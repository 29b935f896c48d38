"""A run's results as CSV files."""

from cbow_core.io.saving import Cell, csv_file
from cbow_core.training.run import Run


def loss_csv(run: Run) -> bytes:
    return csv_file(["epoch", "loss"], enumerate(run.loss_per_epoch, start=1))


def embeddings_csv(run: Run) -> bytes:
    """W_in, a row for each word."""
    lesson = run.trained
    rows: list[list[Cell]] = [[word, *row] for word, row in zip(lesson.vocabulary, lesson.w_in, strict=True)]
    return csv_file(["word", *map(str, range(1, lesson.dim + 1))], rows)
