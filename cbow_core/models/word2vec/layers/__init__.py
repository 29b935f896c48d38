"""The formulas of every variant. A layer holds its forward stages and its backward stages side by side.

They are written with a GraphBuilder, `b`. What is said about each stage is in ../text/.
"""

from typing import Protocol

from cbow_core.calc.builder import GraphBuilder


class Layer(Protocol):
    def forward(self, b: GraphBuilder) -> None: ...

    def backward(self, b: GraphBuilder) -> None: ...
