"""One step of word2vec: a lesson's Plan, given the numbers of an example."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, partial
from typing import Any

import numpy as np

from cbow_core.base.diagram import Role
from cbow_core.base.messages import msg
from cbow_core.base.numerals import Array
from cbow_core.calc.calculation import Axis
from cbow_core.lesson import Example, Lesson
from cbow_core.models.word2vec.narrowing import Narrowed
from cbow_core.models.word2vec.objectives import OBJECTIVES, Ids
from cbow_core.models.word2vec.text.about import about
from cbow_core.models.word2vec.trace import Trace
from cbow_core.models.word2vec.variants import plan_of

# The rest of a batch is worked cell by cell for display, up to this many examples, and weights in all.
MOST_IN_FULL, MOST_CELLS_IN_FULL = 127, 100_000


class Model:
    """A lesson's variant of word2vec, ready to work any example on any weights."""

    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.plan = plan_of(lesson)
        self.objective = OBJECTIVES[lesson.objective](lesson, self.plan)
        self.word_ids = {word: index for index, word in enumerate(lesson.vocabulary)}
        # Which of an example's two parts is fed in, and which is predicted.
        self.fed: Role = "context" if lesson.architecture == "cbow" else "target"
        self.predicted: Role = "target" if lesson.architecture == "cbow" else "context"

    def ids(self, words: Iterable[str]) -> Ids:
        return np.array([self.word_ids[word] for word in words], dtype=np.intp)

    def givens(self, example: Example, draw: int) -> dict[str, Any]:
        """All that the stages need of an example."""
        words = {"context": self.ids(example.context), "target": self.ids([example.target])}
        return {**words, "C": len(example.context), **self.scored(example, draw)}

    def scored(self, example: Example, draw: int) -> dict[str, Any]:
        """The objective's part of the givens, which is all that a new draw changes."""
        negatives = None if example.negatives is None else self.ids(example.negatives)
        predicted = self.ids(example.predicted(self.lesson.architecture))
        return self.objective.givens(predicted, negatives, draw, self.never_drawn(example))

    def never_drawn(self, example: Example) -> list[int]:
        """The words that cannot be drawn as the example's negatives."""
        target = [example.target] if self.lesson.never_drawn == "answers_and_target" else []
        return [self.word_ids[word] for word in (*example.predicted(self.lesson.architecture), *target)]

    def narrowed(self, example: Example, draw: int) -> Narrowed:
        """The example for weights that are cut down to the rows it feeds in and the columns it scores."""
        narrowed = Narrowed(self.givens(example, draw), {}).along(self.fed, self._sides["word"])
        return self._to_scored_columns(narrowed.counted(self.plan, self._start))

    def redrawn(self, narrowed: Narrowed, example: Example, draw: int) -> Narrowed:
        return self._to_scored_columns(Narrowed(narrowed.givens | self.scored(example, draw), narrowed.parts))

    def _to_scored_columns(self, narrowed: Narrowed) -> Narrowed:
        return narrowed.along("scored", self._sides["output"]) if "scored" in narrowed.givens else narrowed

    @cached_property
    def _start(self) -> dict[str, Array]:
        return self.lesson.weights

    @cached_property
    def _sides(self) -> dict[str, dict[str, int]]:
        """For the words and for the outputs, which axis of which parameter runs along them."""
        return {
            axis: {each.name: each.axes.index(axis) for each in self.lesson.parameters if axis in each.axes}
            for axis in ("word", "output")
        }

    @cached_property
    def _all_scored(self) -> dict[str, Any]:
        return self.objective.givens(np.arange(len(self.word_ids)), self.ids([]), 0, [])

    def predict(self, fed: Sequence[str], weights: Mapping[str, Array]) -> Array:
        """Every word's probability of being the answer, when these words are fed in.

        Skip-gram takes one word at a time, so for several it gives the mean of their predictions.
        """
        if self.fed == "target" and len(fed) > 1:
            return np.asarray(np.mean([self.predict([word], weights) for word in fed], axis=0))
        words: dict[str, Ids] = {self.fed: self.ids(fed), self.predicted: np.arange(len(self.word_ids))}
        givens = {**words, "C": len(words["context"]), **self._all_scored}
        return np.asarray(self.plan.program("p_target")(**givens, **weights)[0])

    def axes(self, example: Example, givens: dict[str, Any]) -> dict[str, Axis]:
        own = self.objective.axes(givens[self.predicted], self.predicted, givens)
        roles: dict[int, Role] = {self.word_ids[example.target]: "target"}
        for word in example.context:
            roles.setdefault(self.word_ids[word], "context")
        for word in own["negative"].labels if "negative" in own else ():
            roles.setdefault(self.word_ids[word], "negative")
        context_roles: dict[int, Role] = dict.fromkeys(range(len(example.context)), "context")
        return {
            "word": Axis(msg("words"), self.lesson.vocabulary, roles, variable="vocabulary"),
            "dim": Axis.numbered(msg("dimensions"), self.lesson.dim),
            "context": Axis(msg("context words"), example.context, context_roles),
            "target": Axis(msg("target word"), (example.target,), {0: "target"}),
            **own,
        }


def step(lesson: Lesson) -> Trace:
    """Work the lesson's example forward and backward.

    >>> step(Lesson(text="I love learning"))["p"].index.tolist()
    ['i', 'love', 'learning']
    """
    model, example = Model(lesson), lesson.example
    givens = model.givens(example, lesson.draw) | lesson.state | {"rate": lesson.learning_rate}
    others = {
        position: model.narrowed(lesson.all_examples[position], lesson.draw)
        for position in lesson.batch_around(lesson.position)
        if position != lesson.position
    }
    cells = len(others) * sum(np.size(givens[name]) for name in model.plan.weights)
    listed = others if len(others) <= MOST_IN_FULL and cells <= MOST_CELLS_IN_FULL else ()
    in_full = tuple(model.givens(lesson.all_examples[position], lesson.draw) for position in listed)
    givens |= {"B": len(others) + 1} if model.plan.has_batch else {}
    axes = model.axes(example, givens)
    heading = about(lesson, axes[model.plan.quantities["u"].axes[0]].labels)
    inputs_of = partial(model.givens, draw=lesson.draw)
    return Trace(model.plan, givens, axes, lesson, example, inputs_of, step, others, in_full, about=heading)
