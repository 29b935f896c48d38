"""The methods that a lesson can be worked by, and the tables that only counting and attention have."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Literal

import numpy as np

from cbow_core.base import limits
from cbow_core.base.messages import InputError, Message, excerpt, msg
from cbow_core.base.numerals import Array
from cbow_core.lesson.parameters import check_shape
from cbow_core.lesson.start import tenths

Method = Literal["word2vec", "counts", "attention"]
Matrix = Sequence[Sequence[float]]

METHOD_NAMES: dict[Method, Message] = {
    "word2vec": msg("word2vec"),
    "counts": msg("Counting"),
    "attention": msg("Attention"),
}
PROJECTIONS = ("w_query", "w_key", "w_value")
# A lesson may hold the keys of all the methods at once. Each method ignores those of the others.
OWN_KEYS: dict[Method, tuple[str, ...]] = {
    "word2vec": (),
    "counts": ("counts", "rows", "columns"),
    "attention": ("sentence", "causal", *PROJECTIONS),
}
METHOD_KEYS = ("method", *(key for keys in OWN_KEYS.values() for key in keys))


def check_counts(counts: Matrix, rows: Sequence[str], columns: Sequence[str]) -> None:
    for key, labels in (("rows", rows), ("columns", columns)):
        for word in (word for word, times in Counter(labels).items() if times > 1):
            raise InputError(msg("{key} lists “{word}” twice. Keep one.", key=key, word=excerpt(word)))
    check_shape("counts", counts, (len(rows), len(columns)), msg("a row and a column for each label"))
    table = np.array(counts)
    is_allowed = (table == 0) | ((table >= limits.LEAST_COUNT) & (table <= limits.COUNT))
    for row, column in np.argwhere(~is_allowed)[:1]:
        raise InputError(
            msg(
                "The count of “{row}” with “{column}” is {value:g}. A count is 0, or a positive number "
                "from {least:f} to {most:,}.",
                row=excerpt(rows[row]),
                column=excerpt(columns[column]),
                value=float(table[row, column]),
                least=limits.LEAST_COUNT,
                most=limits.COUNT,
            )
        )


def check_projections(given: Mapping[str, Matrix], dim: int) -> None:
    for name, matrix in given.items():
        layout = msg("a row for each dimension, and up to {most} columns", most=limits.DIMENSION)
        check_shape(name, matrix, (dim, min(len(matrix[0]), limits.DIMENSION) or dim), layout)
    if "w_query" in given and "w_key" in given:
        layout = msg("a key is multiplied by a query, so it needs as many columns as w_query")
        check_shape("w_key", given["w_key"], (dim, len(given["w_query"][0])), layout)


def start_projection(name: str, seed: int, dim: int, width: int) -> Array:
    """W_V starts as the identity, so that an output is a weighted mean of the points on the map."""
    if name == "w_value":
        return np.eye(dim, width)
    return np.array([tenths(width, seed, name, "start", row) for row in range(dim)])


def with_start_projections(given: Mapping[str, Matrix], seed: int, dim: int) -> dict[str, Array]:
    """All three matrices: those that are given, and start values for the rest."""
    paired = given.get("w_query") or given.get("w_key")
    key_width = len(paired[0]) if paired else dim
    return {
        name: np.array(given[name], dtype=float)
        if name in given
        else start_projection(name, seed, dim, dim if name == "w_value" else key_width)
        for name in PROJECTIONS
    }


def resized_projections(given: Mapping[str, Matrix], seed: int, dim: int) -> dict[str, Array]:
    """The same matrices for another dimension. A square one stays square, and new cells get start values."""
    return {
        name: _overlaid(
            start_projection(name, seed, dim, dim if len(matrix) == len(matrix[0]) else len(matrix[0])),
            matrix,
        )
        for name, matrix in given.items()
    }


def with_hidden_cells(shown: Mapping[str, Matrix], earlier: Mapping[str, Matrix]) -> dict[str, Matrix]:
    """Each matrix with the rows and columns that a smaller dimension has hidden since."""
    return {
        name: _overlaid(earlier[name], matrix).tolist()
        if len(earlier.get(name, ())) > len(matrix)
        else matrix
        for name, matrix in shown.items()
    }


def _overlaid(base: Matrix | Array, top: Matrix) -> Array:
    """`base`, with the numbers of `top` in the cells that both have."""
    result = np.array(base, dtype=float)
    part = np.array(top)[: len(result), : result.shape[1]]
    result[: len(part), : part.shape[1]] = part
    return result
