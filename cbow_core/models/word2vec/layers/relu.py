"""A ReLU after the hidden layer. What the layer made is then z, and h is a function of z."""

from dataclasses import dataclass

from cbow_core.calc.builder import GraphBuilder
from cbow_core.calc.operations import positive, relu
from cbow_core.models.word2vec.layers import Layer
from cbow_core.models.word2vec.text import additions as texts


@dataclass
class Relu:
    layer: Layer

    def forward(self, b: GraphBuilder) -> None:
        with b.renaming(h="z"):
            self.layer.forward(b)
        with b.stage(texts.RELU):
            b.h = relu(b.z)

    def backward(self, b: GraphBuilder) -> None:
        with b.stage(texts.RELU_BACKWARD):
            b.slope = positive(b.z)
            b.grad_z = b.grad_h * b.slope
        with b.renaming(grad_h="grad_z"):
            self.layer.backward(b)
