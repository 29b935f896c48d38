"""The usual mistakes in counting, and the many right answers of an SVD."""

from collections.abc import Callable, Iterator

import numpy as np

from cbow_core.base.messages import msg
from cbow_core.base.numerals import Array
from cbow_core.calc.attempt import StudentAttempt
from cbow_core.calc.calculation import Calculation
from cbow_core.calc.general_mistakes import copy_of, fixed, mistake, with_operand, without_factor
from cbow_core.calc.mistakes import MarkingScheme, Mistake, Rule

# Singular values that differ by less than this share of the largest are equal.
_TIE = 1e-6
# To find a rotation, each of up to so many rows is left out in turn, in case it is the wrong one.
_MOST_LEFT_OUT = 12
_ROUNDS_OF_FILLING = 20


def _miscounted(attempt: StudentAttempt, name: str) -> Iterator[Mistake]:
    if attempt.is_given(name):
        return
    message = msg("The window ran on into the next sentence. It stops at the end of a sentence.")
    one_sentence = fixed(0 * attempt.value("sentence_of"))
    yield Mistake("across_sentences", message, with_operand(name, "sentence_of", one_sentence))
    window = int(attempt.value("window"))
    for other in {window - 1, window + 1} - {0}:
        message = msg("The window has the wrong size. It takes {count} on each side.", count=window)
        yield Mistake("wrong_window", message, with_operand(name, "window", fixed(other)))
    tokens, sentences = attempt.value("tokens"), attempt.value("sentence_of")
    after = np.zeros_like(attempt.calculation.arrays[name])
    for gap in range(1, window + 1):
        together = sentences[:-gap] == sentences[gap:]
        np.add.at(after, (tokens[:-gap][together], tokens[gap:][together]), 1)
    message = msg("Only one side of each word was counted. Count the words before it and after it.")
    for table in (after, after.T):
        yield Mistake("one_side", message, {name: fixed(table)})
    message = msg("Each pair was counted only once. Count it every time that it occurs.")
    yield Mistake("counted_once", message, {name: fixed(np.sign(after + after.T))}, local=True)


def _summed(along: int, like: str) -> Rule:
    """The sums the other way, as far as a table that is not square has them."""

    def rule(attempt: StudentAttempt) -> Array:
        sums, size = attempt.value("counts").sum(axis=along), len(attempt.calculation.arrays[like])
        return np.concatenate([sums, np.full(size, np.nan)])[:size]

    return rule


def _wrong_sums(attempt: StudentAttempt, name: str) -> Iterator[Mistake]:
    message = msg("The wrong sums were used. Take r from the cell's row, and c from its column.")
    other = {"row_sums": _summed(0, "row_sums"), "column_sums": _summed(1, "column_sums")}
    for names in (["row_sums"], ["column_sums"], list(other)):

        def rule(own: StudentAttempt, names: list[str] = names) -> Array:
            return own.by_hand(name, {each: other[each](own) for each in names})

        yield Mistake("wrong_sums", message, {name: rule})
    for sums in other:
        message = msg("The count was divided by only one of the sums. Divide it by both r and c.")
        ones = fixed(np.ones_like(attempt.calculation.arrays[sums]))
        yield Mistake("wrong_sums", message, with_operand(name, sums, ones))
    message = msg("T was left out. Multiply the count by the sum of all counts.")
    yield Mistake("total_forgotten", message, without_factor(name, "total"))


def _of_the_counts(attempt: StudentAttempt, name: str) -> Iterator[Mistake]:
    message = msg("This is the SVD of the counts. Take the SVD of the PPMI table.")
    yield Mistake("svd_of_counts", message, with_operand(name, "ppmi", copy_of("counts")))


def _not_cut(attempt: StudentAttempt) -> Array:
    pmi = attempt.value("pmi")
    return np.where(pmi == -np.inf, 0, pmi)


def _only_u(attempt: StudentAttempt) -> Array:
    vectors = attempt.by_hand("vectors")
    return np.asarray(vectors / np.linalg.norm(vectors, axis=0))


_NOT_CUT = msg("A negative number was kept. In PPMI, every negative number becomes 0.")

IN_COUNTS = (_miscounted,)
DOWN_FOR_ACROSS = mistake(
    "wrong_sums", msg("These are the sums of the columns. Add along each row."), _summed(0, "row_sums")
)
ACROSS_FOR_DOWN = mistake(
    "wrong_sums", msg("These are the sums of the rows. Add down each column."), _summed(1, "column_sums")
)
IN_TOTAL = (
    mistake(
        "wrong_sums",
        msg("The row sums and the column sums were both added. Either of them alone gives T."),
        lambda attempt: 2 * attempt.by_hand("total"),
    ),
    mistake(
        "wrong_sums",
        msg("This is the number of words in the text. T is the sum of all the counts."),
        lambda attempt: np.asarray(float(attempt.calculation.sizes.get("token", np.nan))),
    ),
)
IN_RATIO = (_wrong_sums,)
IN_PPMI = (
    mistake("not_cut", _NOT_CUT, _not_cut, local=True),
    mistake("not_cut", _NOT_CUT, copy_of("pmi"), local=True),
    mistake(
        "log_forgotten",
        msg("The logarithm was left out. Take log₂ of each ratio."),
        copy_of("ratio"),
    ),
)
IN_SINGULAR_VALUES = (
    _of_the_counts,
    mistake(
        "eigenvalues",
        msg("These are the squares of the singular values. Take their square roots."),
        lambda attempt: attempt.by_hand("singular_values") ** 2,
    ),
)
IN_VECTORS = (
    mistake("not_scaled", msg("These are columns of U. Multiply each by its singular value."), _only_u),
)


def equal_runs(singular_values: Array, dim: int) -> list[range]:
    """The runs of equal singular values that begin within the first `dim`."""
    drops = np.flatnonzero(-np.diff(singular_values) > _TIE * singular_values[0]) + 1
    starts = [0, *drops.tolist()]
    ends = [*starts[1:], len(singular_values)]
    return [range(start, end) for start, end in zip(starts, ends, strict=True) if start < dim]


def nearest_vectors(right: Array, written: Array, read: Callable[[str], Array]) -> Array:
    """A column of U·Σ may have either sign, and those with equal singular values may be rotated together."""
    table = read("ppmi")
    if not (np.isfinite(right).all() and np.isfinite(table).all()):
        return right
    dim, written = right.shape[1], np.where(np.isfinite(written), written, np.nan)
    u, values, _ = np.linalg.svd(table, full_matrices=False)
    columns, nearest = u * values, right.copy()
    for run in equal_runs(values, dim):
        kept = slice(run.start, min(run.stop, dim))
        if not np.isnan(written[:, kept]).all():
            nearest[:, kept] = _rotated(columns[:, run.start : run.stop], written[:, kept])
    return nearest


def _rotated(columns: Array, written: Array) -> Array:
    """The rotation or reflection of some columns that most of the written cells agree with."""
    rows = np.flatnonzero(~np.isnan(written).all(axis=1))
    left_out = rows[:_MOST_LEFT_OUT] if len(rows) > 1 else ()
    places = np.arange(len(written))[:, None]
    choices = [written, *(np.where(places == row, np.nan, written) for row in left_out)]
    fits = _fitted(columns, np.array(choices))
    return np.asarray(fits[np.nansum(np.sqrt(np.abs(fits - written)), axis=(1, 2)).argmin()])


def _fitted(columns: Array, tables: Array) -> Array:
    """The columns turned to fit each of several tables, by orthogonal Procrustes.

    Blank cells are guessed by least squares, and then from each fit in turn.
    """
    blank = np.isnan(tables)
    # For each column of each table, the rows that are written, and 0 in the others.
    known, written = ~blank.mT[..., None], tables.mT[..., None]
    fits: Array = (columns @ (np.linalg.pinv(columns * known) @ np.where(known, written, 0)))[..., 0].mT
    for _ in range(_ROUNDS_OF_FILLING if blank.any() and columns.shape[1] > 1 else 1):
        left, _, right = np.linalg.svd(columns.T @ np.where(blank, fits, tables), full_matrices=False)
        fits = columns @ left @ right
    return fits


def _drawbacks(calculation: Calculation) -> int:
    pmi, ppmi = calculation.arrays["pmi"], calculation.arrays["ppmi"]
    drawbacks = [
        not ((pmi < -0.05) & np.isfinite(pmi)).any(),  # no negative number to cut
        len(np.unique(ppmi.round(6))) < 4,
        len(set(calculation.arrays["row_sums"].tolist())) < 2,  # any sum would do
    ]
    return sum(map(bool, drawbacks))


SCHEME = MarkingScheme(drawbacks=_drawbacks)
