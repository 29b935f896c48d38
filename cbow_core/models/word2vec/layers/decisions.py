"""The two cheap objectives: a few yes-or-no decisions in place of one softmax over every word."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from cbow_core.calc.builder import GraphBuilder
from cbow_core.calc.operations import (
    choose,
    exp,
    ln,
    look_up,
    outer,
    product_by,
    scatter,
    sigmoid,
    softplus,
    total,
)
from cbow_core.calc.plan import StageText
from cbow_core.calc.terms import Term
from cbow_core.models.word2vec.text import decisions as texts
from cbow_core.models.word2vec.text.stages import GRAD_H, GRAD_W_OUT

NOISE_POWER = 0.75


class Noise:
    """Negative sampling draws its wrong answers from this distribution."""

    def forward(self, b: GraphBuilder) -> None:
        b.give("counts", "word")
        with b.stage(texts.NOISE):
            b.noise_weight = b.counts**NOISE_POWER
            b.noise_sum = total(b.noise_weight)
            b.noise = b.noise_weight / b.noise_sum

    def backward(self, b: GraphBuilder) -> None:
        """Nothing here learns."""


class Tree:
    """Hierarchical softmax scores the forks on a path, which is looked up and not computed."""

    def forward(self, b: GraphBuilder) -> None:
        with b.stage(texts.TREE):
            pass

    def backward(self, b: GraphBuilder) -> None:
        """Nothing here learns."""


@dataclass
class ChosenScores:
    """Only the columns of W_out that are listed in `scored` meet h."""

    text: StageText

    def forward(self, b: GraphBuilder) -> None:
        b.give("scored", "score")
        with b.stage(self.text):
            b.scored_columns = look_up(b.w_out, b.w_out.axes[1], b.scored)
            b.u = b.h @ b.scored_columns

    def backward(self, b: GraphBuilder) -> None:
        with b.stage(GRAD_W_OUT):
            b.column_error = scatter(b.error, b.scored, b.w_out, b.w_out.axes[1])
            b.grad_w_out = outer(b.h, b.column_error)
        with b.stage(GRAD_H):
            b.grad_h = b.scored_columns @ b.error


@dataclass
class Decisions(ABC):
    """Each score answers a question of its own, whose right answer y is 1 or 0."""

    predicted: str  # "target" or "context"
    mean: bool  # whether the loss is divided by C
    averages_scores: bool = False  # whether it is divided by the number of scores
    text: ClassVar[StageText]

    def forward(self, b: GraphBuilder) -> None:
        b.give("y", "score")
        if self.averages_scores:
            b.give("N", length_of="scored")
        with b.stage(self.text):
            b.p = sigmoid(b.u)
        with b.stage(texts.MEAN_LOSS if self.averages_scores else texts.LOSS):
            surprise = softplus(choose(b.y, -b.u, b.u))  # −ln q, for scores of any size
            b.p_right = choose(b.y, b.p, 1 - b.p).computed_as(exp(-surprise))
            b.p_target = self.word_probability(b)
            by_hand = -self.averaged(b, total(ln(b.p_right)))
            b.loss = by_hand.computed_as(self.averaged(b, total(surprise)))

    def backward(self, b: GraphBuilder) -> None:
        with b.stage(texts.MEAN_ERROR if self.averages_scores else texts.ERROR):
            b.error = self.averaged(b, b.p - b.y)

    def averaged(self, b: GraphBuilder, term: Term) -> Term:
        term = term / b.N if self.averages_scores else term
        return term / b.C if self.mean else term

    @abstractmethod
    def word_probability(self, b: GraphBuilder) -> Term: ...


class RealOrNoise(Decisions):
    text = texts.SIGMOID_OF_WORDS

    def word_probability(self, b: GraphBuilder) -> Term:
        return look_up(b.p_right, "score", b.give("positives", self.predicted))


class Turns(Decisions):
    text = texts.SIGMOID_OF_FORKS

    def word_probability(self, b: GraphBuilder) -> Term:
        return product_by(b.give("path_of", "score"), b[self.predicted], b.p_right)
