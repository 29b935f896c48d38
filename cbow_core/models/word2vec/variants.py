"""Which layers a lesson's settings call for, and the Plan that they write."""

from functools import cache
from typing import NamedTuple

from cbow_core.calc.builder import GraphBuilder
from cbow_core.calc.plan import Plan
from cbow_core.lesson import Activation, Architecture, Combine, Lesson, Objective
from cbow_core.lesson.lesson import Optimizer
from cbow_core.lesson.parameters import Parameter
from cbow_core.models.word2vec.layers import Layer, adam, batch
from cbow_core.models.word2vec.layers.biases import HiddenBias, OutputBias
from cbow_core.models.word2vec.layers.cbow import Context, Scores, Softmax, descend
from cbow_core.models.word2vec.layers.decisions import ChosenScores, Noise, RealOrNoise, Tree, Turns
from cbow_core.models.word2vec.layers.relu import Relu
from cbow_core.models.word2vec.layers.skipgram import Centre, SharedSoftmax
from cbow_core.models.word2vec.mistakes import SCHEME
from cbow_core.models.word2vec.picture import picture
from cbow_core.models.word2vec.text.decisions import SCORE_FORKS, SCORE_WORDS
from cbow_core.models.word2vec.text.namings import NAMINGS


class Variant(NamedTuple):
    """All that the formulas depend on."""

    architecture: Architecture
    objective: Objective
    combine: Combine
    parameters: tuple[Parameter, ...]
    activation: Activation
    optimizer: Optimizer
    has_batch: bool
    averages_scores: bool
    whole_gradient: bool

    def learns(self, name: str) -> bool:
        return any(each.name == name for each in self.parameters)


def plan_of(lesson: Lesson) -> Plan:
    """A setting that does not bear on the model is left out, so that such lessons share one plan."""
    averages_rows = lesson.architecture == "cbow" and lesson.combine == "mean"
    variant = Variant(
        lesson.architecture,
        lesson.objective,
        lesson.combine,
        lesson.parameters,
        lesson.activation,
        lesson.optimizer,
        has_batch=lesson.batch > 1,
        averages_scores=lesson.objective == "negative_sampling" and lesson.score_loss == "mean",
        whole_gradient=averages_rows and lesson.context_gradient == "whole",
    )
    return _plan(variant)


@cache
def _plan(variant: Variant) -> Plan:
    b, layers = GraphBuilder(NAMINGS), [_hidden_layer(variant), *_output_layers(variant)]
    output = "node" if variant.objective == "hierarchical_softmax" else "word"
    for parameter in variant.parameters:
        b.give(parameter.name, *(output if axis == "output" else axis for axis in parameter.axes))
    b.give("context", "context")
    b.give("target", "target")
    b.give("C", length_of="context")
    b.give("rate")

    for layer in layers:
        layer.forward(b)

    b.begin("backward")
    for layer in reversed(layers):
        layer.backward(b)
    weights = [parameter.name for parameter in reversed(variant.parameters)]
    if variant.has_batch:
        batch.average(b, ["loss", *(f"grad_{name}" for name in weights)])

    b.begin("update")
    if variant.optimizer == "adam":
        adam.count(b)
    update = adam.update if variant.optimizer == "adam" else descend
    for name in weights:
        update(b, name, b[f"mean_grad_{name}" if variant.has_batch else f"grad_{name}"])
    layout = picture(variant.architecture, variant.objective, variant.combine, variant.activation, weights)
    return b.plan(layout, SCHEME)


def _hidden_layer(variant: Variant) -> Layer:
    """From the words that are fed in to h."""
    layer: Layer = Centre()
    if variant.architecture == "cbow":
        layer = Context(mean=variant.combine == "mean", exact=not variant.whole_gradient)
    if variant.learns("b_hidden"):
        layer = HiddenBias(layer)
    if variant.activation == "relu":
        layer = Relu(layer)
    return layer


def _output_layers(variant: Variant) -> list[Layer]:
    """From h to the loss."""

    def biased(scores: Layer) -> Layer:
        return OutputBias(scores, variant.objective == "softmax") if variant.learns("b_out") else scores

    is_cbow = variant.architecture == "cbow"
    predicted, mean = ("target", False) if is_cbow else ("context", variant.combine == "mean")
    match variant.objective:
        case "softmax":
            return [biased(Scores()), Softmax() if is_cbow else SharedSoftmax(mean)]
        case "negative_sampling":
            decisions = RealOrNoise(predicted, mean, variant.averages_scores)
            return [Noise(), biased(ChosenScores(SCORE_WORDS)), decisions]
        case "hierarchical_softmax":
            return [Tree(), biased(ChosenScores(SCORE_FORKS)), Turns(predicted, mean)]
