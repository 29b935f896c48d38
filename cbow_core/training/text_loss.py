"""The loss of fixed weights on the whole text, and the two levels that it is compared with."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cached_property

import numpy as np

from cbow_core.base.numerals import Array
from cbow_core.lesson import Example, Lesson
from cbow_core.models.word2vec.objectives import NegativeSampling
from cbow_core.models.word2vec.step import Model

Weights = Mapping[str, Array]


class TextLoss:
    """The mean loss of all the examples. Where negatives are drawn, it is the mean over all possible draws.

    The player needs it at every frame, so all examples are worked at once. Tests hold it to the stages.
    """

    def __init__(self, lesson: Lesson) -> None:
        self._model = Model(lesson)
        self._is_softmax = lesson.objective == "softmax"
        self._zeros = {name: np.zeros_like(values) for name, values in lesson.weights.items()}
        examples = lesson.require_examples()
        answers: defaultdict[bytes, Array] = defaultdict(lambda: np.zeros((2, len(lesson.outputs))))
        for example, count in Counter(examples).items():
            answers[self._input(example).tobytes()] += count / len(examples) * self._answers(example)
        # A row for each different input: its mix of the rows of W_in, and how often each column of W_out
        # is a right answer and a wrong answer after it.
        self._inputs = np.array([np.frombuffer(row) for row in answers])
        self._right, self._wrong = np.stack(list(answers.values()), axis=1)

    def _input(self, example: Example) -> Array:
        model = self._model
        fed = example.context if model.fed == "context" else (example.target,)
        counts = np.bincount(model.ids(fed), minlength=len(model.word_ids))
        return counts / (len(fed) if model.lesson.combine == "mean" else 1)

    def _answers(self, example: Example) -> Array:
        model, size = self._model, len(self._model.lesson.outputs)
        givens = model.givens(example, 0)
        predicted = givens[model.predicted]
        right: Array
        wrong: Array
        if self._is_softmax:
            right, wrong = np.bincount(predicted, minlength=size).astype(float), np.zeros(size)
        else:
            right, wrong = (
                np.bincount(givens["scored"], y, size).astype(float) for y in (givens["y"], 1 - givens["y"])
            )
        if isinstance(model.objective, NegativeSampling) and example.negatives is None and wrong.any():
            noise = model.objective.noise.copy()
            noise[model.never_drawn(example)] = 0
            wrong = wrong.sum() * noise / noise.sum()
        # With zero weights every answer costs the same, which shows what the stages divide the loss by.
        total = (right.sum() + wrong.sum()) * np.log(size if self._is_softmax else 2)
        (loss,) = model.plan.program("loss")(**givens, **self._zeros)
        return np.array([right, wrong]) * (loss / total if total else 1)

    def hidden(self, weights: Weights) -> Array:
        """h, with a row for each different input."""
        z = self._inputs @ weights["w_in"] + weights.get("b_hidden", 0)
        return np.maximum(z, 0) if self._model.lesson.activation == "relu" else z

    def __call__(self, weights: Weights) -> float:
        u = self.hidden(weights) @ weights["w_out"] + weights.get("b_out", 0)
        if self._is_softmax:
            u -= u.max(axis=1, keepdims=True)
            return _weighted(self._right, np.log(np.exp(u).sum(axis=1, keepdims=True)) - u)
        # −ln σ(u) for a right answer and −ln σ(−u) for a wrong one, in a form that cannot overflow.
        shared = np.log1p(np.exp(-np.abs(u)))
        return _weighted(self._right, shared - u.clip(max=0)) + _weighted(self._wrong, shared + u.clip(0))

    @cached_property
    def blind(self) -> float:
        """The loss with every weight 0, where all scores are equal and the model can only guess."""
        return self(self._zeros)

    @cached_property
    def best(self) -> float:
        """The loss of a model that gives each answer the frequency it has after the same input.

        No weights do better, and a small model may not do as well.
        """
        right, wrong = self._right, self._wrong
        if self._is_softmax:
            return _entropy(right, np.broadcast_to(right.sum(axis=1, keepdims=True), right.shape))
        return _entropy(right, right + wrong) + _entropy(wrong, right + wrong)


def _weighted(counts: Array, losses: Array) -> float:
    return float(np.einsum("ij,ij->", counts, losses))


def _entropy(counts: Array, totals: Array) -> float:
    seen = counts > 0
    return float(counts[seen] @ np.log(totals[seen] / counts[seen]))
