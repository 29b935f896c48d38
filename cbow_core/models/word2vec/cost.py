"""How much arithmetic a step takes, here and at the size of a real model."""

from typing import NamedTuple

from cbow_core.models.word2vec.objectives import OBJECTIVES
from cbow_core.models.word2vec.trace import Trace

REAL_VOCABULARY, REAL_DIM = 3_000_000, 300


class Cost(NamedTuple):
    input_rows: int
    output_columns: int
    multiplications: int
    multiplications_at_real_size: int


def step_cost(trace: Trace) -> Cost:
    """What a step touches and multiplies, when code skips the rows that it need not touch.

    A score takes d multiplications three times: for itself, for its share of the gradient of h, and
    for its column's update. The mean and the update of the input rows take d each.
    """
    lesson = trace.lesson
    scores, predicted = len(trace.arrays["u"]), len(trace.example.predicted(lesson.architecture))
    real_scores = OBJECTIVES[lesson.objective](lesson, trace.plan).scores_needed(predicted, REAL_VOCABULARY)
    around = 2 if "context_rows" in trace.arrays and lesson.combine == "mean" else 1
    return Cost(
        int((trace.arrays["x"] > 0).sum()),
        len(set(trace.arrays["scored"].tolist())) if "scored" in trace.arrays else scores,
        (3 * scores + around) * lesson.dim,
        round((3 * real_scores + around) * REAL_DIM),
    )
