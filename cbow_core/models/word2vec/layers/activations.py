"""An activation bends the hidden layer. What the layer made is then z, and h is a function of z."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from cbow_core.calc.builder import GraphBuilder
from cbow_core.calc.operations import positive, relu
from cbow_core.calc.plan import StageText
from cbow_core.calc.terms import Term
from cbow_core.models.word2vec.layers import Layer
from cbow_core.models.word2vec.text import additions as texts


class Activation(NamedTuple):
    function: Callable[[Term], Term]
    slope: Callable[[Term], Term]
    forward: StageText
    backward: StageText


ACTIVATIONS = {
    "relu": Activation(relu, positive, texts.RELU, texts.RELU_BACKWARD),
}


@dataclass
class Activated:
    layer: Layer
    activation: Activation

    def forward(self, b: GraphBuilder) -> None:
        with b.renaming(h="z"):
            self.layer.forward(b)
        with b.stage(self.activation.forward):
            b.h = self.activation.function(b.z)

    def backward(self, b: GraphBuilder) -> None:
        with b.stage(self.activation.backward):
            b.slope = self.activation.slope(b.z)
            b.grad_z = b.grad_h * b.slope
        with b.renaming(grad_h="grad_z"):
            self.layer.backward(b)
