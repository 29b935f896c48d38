"""Which columns of W_out each objective scores for an example, and what it calls them."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cbow_core import lesson as keys
from cbow_core.base.chance import uniforms
from cbow_core.base.diagram import Role
from cbow_core.base.messages import msg
from cbow_core.base.numerals import Array
from cbow_core.calc.calculation import Axis
from cbow_core.calc.plan import Plan
from cbow_core.lesson import Lesson
from cbow_core.lesson.huffman import fork_paths

Ids = NDArray[np.intp]


class Objective:
    """The softmax, which scores every column. The others say which few they score."""

    # What the number that it gives each word is called.
    measure = msg("probability")

    def __init__(self, lesson: Lesson, plan: Plan) -> None:
        self.lesson = lesson

    def scores_needed(self, predicted: int, vocabulary: int) -> float:
        """How many scores a step works out, on average, at any size of vocabulary."""
        return vocabulary

    def givens(
        self, predicted: Ids, negatives: Ids | None, draw: int, avoided: Sequence[int]
    ) -> dict[str, Any]:
        """What the stages need beside the weights and the example's own words."""
        return {}

    def axes(self, predicted: Ids, role: Role, givens: dict[str, Any]) -> dict[str, Axis]:
        """The labels of the axes that the stages bring."""
        return {}


class NegativeSampling(Objective):
    measure = msg("own chance of “yes”")

    def __init__(self, lesson: Lesson, plan: Plan) -> None:
        super().__init__(lesson, plan)
        self.counts = np.array(lesson.frequencies)
        (self.noise,) = plan.program("noise")(counts=self.counts)
        self._averages = "N" in plan.quantities
        self._bounds = lru_cache(maxsize=2_000)(self._cumulative_noise)

    def scores_needed(self, predicted: int, vocabulary: int) -> float:
        return predicted * (1 + self.lesson.negative)

    def givens(
        self, predicted: Ids, negatives: Ids | None, draw: int, avoided: Sequence[int]
    ) -> dict[str, Any]:
        if negatives is None:
            negatives = self._drawn(self.lesson.negative * len(predicted), draw, avoided)
        scored = np.concatenate([predicted, negatives])
        y = np.zeros(len(scored))
        y[: len(predicted)] = 1
        givens = {"counts": self.counts, "scored": scored, "y": y, "positives": np.arange(len(predicted))}
        return givens | {"N": len(scored)} if self._averages else givens

    def _cumulative_noise(self, *avoided: int) -> Array:
        allowed = self.noise.copy()
        allowed[list(avoided)] = 0
        return np.asarray(allowed.cumsum())

    def _drawn(self, count: int, draw: int, avoided: Sequence[int]) -> Ids:
        bounds = self._bounds(*avoided)
        picks = uniforms(count if bounds[-1] else 0, self.lesson.seed, "negatives", draw) * bounds[-1]
        return np.asarray(bounds.searchsorted(picks, side="right"))

    def axes(self, predicted: Ids, role: Role, givens: dict[str, Any]) -> dict[str, Axis]:
        words = tuple(self.lesson.vocabulary[index] for index in givens["scored"])
        roles: dict[int, Role] = {place: role if yes else "negative" for place, yes in enumerate(givens["y"])}
        return {
            "score": Axis(msg("scores"), words, roles),
            "negative": Axis(msg("negatives"), words[len(predicted) :]),
        }


class HierarchicalSoftmax(Objective):
    def __init__(self, lesson: Lesson, plan: Plan) -> None:
        super().__init__(lesson, plan)
        self.paths = list(fork_paths(lesson.word_codes))

    def scores_needed(self, predicted: int, vocabulary: int) -> float:
        return predicted * math.ceil(math.log2(vocabulary))

    def givens(
        self, predicted: Ids, negatives: Ids | None, draw: int, avoided: Sequence[int]
    ) -> dict[str, Any]:
        codes = [self.lesson.word_codes[word] for word in predicted]
        return {
            "scored": np.array([node for word in predicted for node in self.paths[word]]),
            "y": np.array([bit == "0" for code in codes for bit in code], dtype=float),
            "path_of": np.array([place for place, code in enumerate(codes) for _ in code]),
        }

    def axes(self, predicted: Ids, role: Role, givens: dict[str, Any]) -> dict[str, Axis]:
        names = tuple(f"n{number}" for number in range(1, len(self.paths)))  # one fork fewer than words
        scores = [names[node] for node in givens["scored"]]
        if len(predicted) > 1:
            words = (self.lesson.vocabulary[predicted[place]] for place in givens["path_of"])
            scores = [f"{word}: {name}" for word, name in zip(words, scores, strict=True)]
        return {
            "node": Axis(msg("forks"), names, dict.fromkeys(givens["scored"].tolist(), role)),
            "score": Axis(msg("scores"), tuple(scores), dict.fromkeys(range(len(scores)), role)),
        }


OBJECTIVES: dict[keys.Objective, type[Objective]] = {
    "softmax": Objective,
    "negative_sampling": NegativeSampling,
    "hierarchical_softmax": HierarchicalSoftmax,
}
