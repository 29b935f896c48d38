"""What counting's quantities are called, what is said of its stages, and its picture."""

import numpy as np

from cbow_core.base import limits
from cbow_core.base.messages import Message, excerpt, msg
from cbow_core.calc.about import About, Fact
from cbow_core.calc.calculation import Calculation
from cbow_core.calc.naming import Editable, Naming
from cbow_core.calc.picture import Map, Panel, Picture, Table
from cbow_core.calc.plan import StageText
from cbow_core.lesson import Lesson
from cbow_core.models.counting import mistakes

NAMINGS = {
    "tokens": Naming("t", msg("the text's words"), "t", kind="ids", indexes="word"),
    "sentence_of": Naming("s", msg("each word's sentence"), "s", kind="ids"),
    "window": Naming("m", msg("window"), "m", kind="counts"),
    "size": Naming("n", msg("words in the vocabulary"), "n", kind="counts"),
    "dim": Naming("d", msg("dimension"), "d", kind="counts"),
    "counts": Naming(
        "N",
        msg("counts"),
        "N",
        "main",
        "counts",
        editable=Editable(0, limits.COUNT, "counts"),
        layout=msg("a row for each word, and a column for each context word"),
        mistakes=mistakes.IN_COUNTS,
    ),
    "row_sums": Naming("r", msg("row sums"), "r", "main", "counts", mistakes=(mistakes.DOWN_FOR_ACROSS,)),
    "column_sums": Naming(
        "c", msg("column sums"), "c", "main", "counts", mistakes=(mistakes.ACROSS_FOR_DOWN,)
    ),
    "total": Naming("T", msg("sum of all counts"), "T", "main", "counts", mistakes=mistakes.IN_TOTAL),
    "ratio": Naming("R", msg("count ÷ chance"), "R", "needed", mistakes=mistakes.IN_RATIO),
    "pmi": Naming("PMI", msg("pointwise mutual information"), r"\text{PMI}", "needed"),
    "ppmi": Naming("PPMI", msg("positive PMI"), r"\text{PPMI}", "main", mistakes=mistakes.IN_PPMI),
    "singular_values": Naming(
        "σ", msg("singular values"), r"\sigma", "main", mistakes=mistakes.IN_SINGULAR_VALUES
    ),
    "vectors": Naming(
        "W",
        msg("word vectors"),
        "W",
        "main",
        mistakes=mistakes.IN_VECTORS,
        nearest_right=mistakes.nearest_vectors,
    ),
    "share": Naming("S", msg("share restored"), "S", kind="probabilities"),
    "restored": Naming("P", msg("PPMI, rebuilt from the vectors"), "P"),
}

PICTURE = Picture(
    (
        Panel(msg("Count the neighbours"), (Table("counts"),)),
        Panel(msg("Compare with chance"), (Table("ppmi"),)),
        Panel(msg("Shorten the rows"), (Table("vectors"),)),
    ),
    msg("Before word2vec, vectors came from counting. Words with the same neighbours get similar vectors."),
    Map(msg("By counting: each row of W is a point."), "vectors"),
)


def _empty_rows(calculation: Calculation) -> list[Message]:
    words, sums = calculation.axes["word"].labels, calculation.arrays["row_sums"]
    if not sums.any():
        return [msg("Every count is 0, so the table says nothing about any word, and every vector is 0.")]
    alone = ", ".join(word for word, count in zip(words, sums, strict=True) if not count)
    remark = msg("A word with no neighbours gets a vector of zeros: {words}.", words=excerpt(alone, 80))
    return [remark] if alone else []


def _ties(calculation: Calculation) -> list[Message]:
    values = calculation.arrays["singular_values"]
    groups = mistakes.equal_runs(values, calculation.sizes["dim"])
    tied = next((group for group in groups if len(group) > 1 and values[group[0]] > 1e-9), None)
    if tied is None:
        return []
    return [
        msg(
            "The singular values in places {numbers} are equal, so a program may give any rotation of "
            "their columns. Each is as right as this one.",
            numbers=excerpt(", ".join(str(place + 1) for place in tied), 60),
        )
    ]


def what_is_restored(calculation: Calculation) -> list[Message]:
    share, dim = calculation.arrays["share"], calculation.sizes["dim"]
    if not share.any():
        return [msg("The PPMI table is all zeros, so there is nothing to restore.")]
    needed = int(np.argmax(share > 1 - 1e-12)) + 1
    if dim >= needed:
        return [msg("Vectors of dimension {dim} restore the whole PPMI table.", dim=dim)]
    return [
        msg(
            "Vectors of dimension {dim} restore {share:.0%} of the PPMI table. "
            "To restore all of it, they need dimension {needed}.",
            dim=dim,
            share=min(float(share[dim - 1]), 0.99),
            needed=needed,
        )
    ]


COUNT = StageText(
    "count",
    msg("Count the neighbours"),
    msg(
        "Go through the text word by word. In that word's row, add 1 for each word in its window, on "
        "both sides. Usually a window stops at the end of a sentence."
    ),
    formula=r"N_{ij} = \#\{\, j \in \mathrm{window}(i) \,\}",
)
SUMS = StageText(
    "sums",
    msg("Add up the counts"),
    msg("The sums say how common each word and each context word is."),
    formula=r"r_i = \sum\nolimits_j N_{ij} \qquad c_j = \sum\nolimits_i N_{ij} \qquad "
    r"T = \sum\nolimits_i r_i",
    remarks=_empty_rows,
)
RATIO = StageText(
    "ratio",
    msg("Compare with chance"),
    msg(
        "Common words have large counts with everything. By chance alone a cell would hold r·c/T, so "
        "divide the count by that. Above 1, the two words meet more often than by chance."
    ),
    formula=r"R_{ij} = \frac{N_{ij} \, T}{r_i \, c_j}",
)
PMI = StageText(
    "pmi",
    msg("Take the logarithm"),
    msg("In base 2, twice as often as chance gives 1, and half as often gives −1. A count of 0 gives −∞."),
    formula=r"\text{PMI}_{ij} = \log_2 R_{ij}",
)
PPMI = StageText(
    "ppmi",
    msg("Keep what is positive"),
    msg("It takes a very large text to show that two words avoid each other, so every negative becomes 0."),
)
SVD = StageText(
    "svd",
    msg("Shorten the rows with the SVD"),
    msg(
        "The singular value decomposition (SVD) finds the directions that describe the rows best. Keep the "
        "first d columns of U·Σ. Use a program for this stage. A column is just as right with its signs "
        "reversed."
    ),
    formula=r"\text{PPMI} = U \, \Sigma \, V^{\top} \qquad W = U_d \, \Sigma_d",
    remarks=_ties,
)
RESTORE = StageText(
    "restore",
    msg("See what each dimension restores"),
    msg(
        "S is the share of the PPMI table's sum of squares that the first 1, 2, 3… dimensions restore. P is "
        "the table as the vectors give it back. Raise the dimension, and P comes closer to PPMI."
    ),
    formula=r"S_k = \frac{\sigma_1^2 + \ldots + \sigma_k^2}{\sum \sigma^2} \qquad "
    r"P = W \, V_d^{\top}",
    remarks=what_is_restored,
)


def about(lesson: Lesson) -> About:
    rows, columns = lesson.count_labels
    size = msg(
        "a table of {rows}×{columns}, dimension {dim}",
        rows=len(rows),
        columns=len(columns),
        dim=min(lesson.dim, len(rows), len(columns)),
    )
    window = msg("{count} on each side", count=lesson.window)
    if lesson.boundaries == "none":
        window = msg("{count} on each side, across the ends of sentences", count=lesson.window)
    lines = (" ".join(line.split()) for line in lesson.text.splitlines())
    of_the_text = Fact(msg("Text"), "\n".join(filter(None, lines))), Fact(msg("Window"), window)
    return About(
        title=msg("Counting words: PPMI and the SVD"),
        short_title=msg("Counting"),
        name=lesson.title or "",
        inputs_title=msg("The counts"),
        facts=(*(() if lesson.counts else of_the_text), Fact(msg("Size"), size)),
        data={"method": "counts", "vocabulary": rows, "columns": columns},
    )
