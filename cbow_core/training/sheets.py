"""A run's results as CSV files."""

import csv
import io
from collections.abc import Iterable, Sequence

from cbow_core.training.run import Run


def _csv(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    # Without the byte-order mark, Excel misreads every word outside ASCII.
    return text.getvalue().encode("utf-8-sig")


def _as_text(word: str) -> str:
    """A spreadsheet would run a word such as =1+1; after an apostrophe it stays text."""
    return f"'{word}" if word.startswith(("=", "+", "-", "@", "\t", "\r")) else word


def loss_csv(run: Run) -> bytes:
    return _csv([("epoch", "loss"), *enumerate(run.loss_per_epoch, start=1)])


def embeddings_csv(run: Run) -> bytes:
    """W_in, a row for each word."""
    lesson = run.trained
    rows = ((_as_text(word), *row) for word, row in zip(lesson.vocabulary, lesson.w_in, strict=True))
    return _csv([("word", *range(1, lesson.dim + 1)), *rows])
