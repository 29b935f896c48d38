"""Two levels that make sense of a loss curve."""

from collections import Counter, defaultdict

import numpy as np

from cbow_core.base.numerals import Array
from cbow_core.lesson import Example, Lesson
from cbow_core.models.word2vec.objectives import NegativeSampling
from cbow_core.models.word2vec.step import Model


def blind_loss(lesson: Lesson) -> float:
    """The mean loss with every weight 0, where every score is equal and the model can only guess."""
    model = Model(lesson)
    blind = {name: np.zeros_like(matrix) for name, matrix in lesson.weights.items()}
    loss = model.plan.program("loss")
    examples = Counter(lesson.require_examples())
    losses = [loss(**model.givens(example, lesson.draw), **blind)[0] for example in examples]
    return float(np.average(losses, weights=list(examples.values())))


def loss_floor(lesson: Lesson) -> float:
    """The mean loss of a model that gives each answer the frequency that it has after the same input.

    No weights do better; where negatives are drawn, none do on average.
    """
    model, examples = Model(lesson), lesson.require_examples()
    by_input: defaultdict[tuple[str, ...], Counter[Example]] = defaultdict(Counter)
    for example in examples:
        # The model cannot see the order of the context words.
        by_input[tuple(sorted(example.context)) if model.fed == "context" else (example.target,)][
            example
        ] += 1
    return sum(_least_loss(model, alike) for alike in by_input.values()) / len(examples)


def _least_loss(model: Model, alike: Counter[Example]) -> float:
    """The total for examples that feed in the same words."""
    lesson, objective = model.lesson, model.objective
    right, wrong = np.zeros((2, len(lesson.vocabulary)))
    for example, count in alike.items():
        predicted = model.ids(example.predicted(lesson.architecture))
        weight = count / len(predicted) if lesson.combine == "mean" else count
        np.add.at(right, predicted, weight)
        if example.negatives is not None:
            np.add.at(wrong, model.ids(example.negatives), weight)
        elif isinstance(objective, NegativeSampling):
            noise = objective.noise.copy()
            noise[predicted] = 0
            wrong += weight * lesson.negative * len(predicted) * noise / (noise.sum() or 1)
    if isinstance(objective, NegativeSampling):
        return _surprise(right, right + wrong) + _surprise(wrong, right + wrong)
    return _surprise(right, np.full_like(right, right.sum()))


def _surprise(counts: Array, totals: Array) -> float:
    seen = counts > 0
    return float(counts[seen] @ np.log(totals[seen] / counts[seen]))
