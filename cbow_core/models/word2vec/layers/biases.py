"""A bias is added to what a layer makes, so it takes that result's gradient unchanged."""

from dataclasses import dataclass

from cbow_core.calc.builder import GraphBuilder
from cbow_core.calc.operations import look_up
from cbow_core.models.word2vec.layers import Layer
from cbow_core.models.word2vec.text import additions as texts


@dataclass
class HiddenBias:
    layer: Layer

    def forward(self, b: GraphBuilder) -> None:
        with b.renaming(h="merged"):
            self.layer.forward(b)
        with b.stage(texts.HIDDEN_BIAS):
            b.h = b.merged + b.b_hidden

    def backward(self, b: GraphBuilder) -> None:
        with b.stage(texts.GRAD_B_HIDDEN):
            b.grad_b_hidden = b.grad_h
        self.layer.backward(b)


@dataclass
class OutputBias:
    layer: Layer
    every_column: bool  # or only those listed in `scored`

    def forward(self, b: GraphBuilder) -> None:
        with b.renaming(u="product"):
            self.layer.forward(b)
        with b.stage(texts.OUTPUT_BIAS):
            if self.every_column:
                b.u = b.product + b.b_out
            else:
                b.scored_bias = look_up(b.b_out, b.b_out.axes[0], b.scored)
                b.u = b.product + b.scored_bias

    def backward(self, b: GraphBuilder) -> None:
        self.layer.backward(b)
        with b.stage(texts.GRAD_B_OUT):
            b.grad_b_out = b.error if self.every_column else b.column_error
