"""The mathematics of counting: a table of counts, its PPMI, and the SVD cut to the dimension."""

from functools import cache
from typing import Any

import numpy as np

from cbow_core.base import limits
from cbow_core.base.messages import InputError, msg
from cbow_core.calc.builder import GraphBuilder
from cbow_core.calc.calculation import Axis, Calculation
from cbow_core.calc.operations import choose, library, log2, maximum, outer, total
from cbow_core.calc.plan import Plan
from cbow_core.lesson import Lesson
from cbow_core.models.counting import mistakes, text

# An exported script includes the next four functions as they are written here, so they use only NumPy.


def count_neighbours(tokens: np.ndarray, sentence_of: np.ndarray, window: int, size: int) -> np.ndarray:
    """How often the column's word stands within the window of the row's word, in the same sentence."""
    tokens, sentence_of = np.array(tokens), np.array(sentence_of)
    counts = np.zeros((int(size), int(size)))
    for gap in range(1, int(window) + 1):
        together = sentence_of[:-gap] == sentence_of[gap:]
        np.add.at(counts, (tokens[:-gap][together], tokens[gap:][together]), 1)
    return counts + counts.T


def svd(table: np.ndarray, dim: int) -> tuple[np.ndarray, np.ndarray]:
    """The singular values, and the first columns of U·Σ. Each column's largest entry is made positive."""
    u, values, _ = np.linalg.svd(table, full_matrices=False)
    largest = np.abs(u).round(9).argmax(axis=0)
    vectors = u * np.sign(u[largest, range(len(values))]) * values
    return values, vectors[:, : int(dim)]


def share_restored(singular_values: np.ndarray) -> np.ndarray:
    """The share of the table's sum of squares that the first 1, 2, 3… dimensions restore."""
    squares = np.cumsum(singular_values**2)
    return np.asarray(squares / (squares[-1] or 1))


def nearest_table(vectors: np.ndarray, table: np.ndarray) -> np.ndarray:
    """The table that is nearest to this one, among those that can be made from the vectors."""
    return np.asarray(vectors @ (np.linalg.pinv(vectors) @ table))


@cache
def _plan(is_from_text: bool) -> Plan:
    b = GraphBuilder(text.NAMINGS)
    if is_from_text:
        words = b.give("tokens", "token"), b.give("sentence_of", "token"), b.give("window"), b.give("size")
        with b.stage(text.COUNT):
            b.counts = library(count_neighbours, *words, axes=("word", "column"))
    else:
        b.give("counts", "word", "column")
    b.give("dim")

    with b.stage(text.SUMS):
        b.row_sums = total(b.counts, "column")
        b.column_sums = total(b.counts, "word", index="i")
        b.total = total(b.row_sums, index="i")
    with b.stage(text.RATIO):
        b.ratio = choose(b.counts, b.counts * b.total / outer(b.row_sums, b.column_sums), 0)
    with b.stage(text.PMI):
        b.pmi = choose(b.ratio, log2(b.ratio), -np.inf)
    with b.stage(text.PPMI):
        b.ppmi = maximum(b.pmi, 0)
    with b.stage(text.SVD):
        b.singular_values = library(svd, b.ppmi, b.dim, axes=("rank",), part=0)
        b.vectors = library(svd, b.ppmi, b.dim, axes=("word", "dim"), part=1)
    with b.stage(text.RESTORE):
        b.share = library(share_restored, b.singular_values, axes=("rank",))
        b.restored = library(nearest_table, b.vectors, b.ppmi, axes=("word", "column"))
    return b.plan(text.PICTURE, mistakes.SCHEME)


def counting(lesson: Lesson) -> Calculation:
    """Work the lesson's own table of counts, or else that of its text.

    >>> counting(Lesson(text="a b a"))["counts"].loc["a", "b"].item()
    2.0
    """
    rows, columns = lesson.count_labels
    if max(len(rows), len(columns)) > limits.COUNTED_WORDS:
        raise InputError(
            msg(
                "Counting takes up to {limit} different words, and this has {count}. Use fewer words.",
                limit=limits.COUNTED_WORDS,
                count=max(len(rows), len(columns)),
            )
        )
    rank = min(len(rows), len(columns))
    dim = min(lesson.dim, rank)
    axes = {
        "word": Axis(msg("words"), rows, variable="vocabulary"),
        "column": Axis(msg("context words"), columns, variable="columns"),
        "rank": Axis.numbered(msg("dimensions"), rank),
        "dim": Axis.numbered(msg("dimensions"), dim),
    }
    inputs: dict[str, Any] = {"dim": dim}
    if lesson.counts:
        inputs["counts"] = np.array(lesson.counts)
    else:
        inputs |= _text_as_numbers(lesson)
        axes["token"] = Axis(msg("tokens"), tuple(rows[place] for place in inputs["tokens"]))
    return Calculation(_plan(not lesson.counts), inputs, axes, about=text.about(lesson))


def _text_as_numbers(lesson: Lesson) -> dict[str, Any]:
    if not (sentences := lesson.reading.sentences):
        raise InputError(msg("This lesson has no text to count. Type a sentence, or a table of your own."))
    ids = {word: place for place, word in enumerate(lesson.vocabulary)}
    return {
        "tokens": np.array([ids[word] for words in sentences for word in words]),
        "sentence_of": np.repeat(np.arange(len(sentences)), [len(words) for words in sentences]),
        "window": lesson.window,
        "size": len(ids),
    }
