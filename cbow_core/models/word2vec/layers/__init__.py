"""The formulas of every variant. A layer holds its forward stages and its backward stages side by side.

They are written on a Board, `b`. What is said about each stage is apart, in model/prose/.
"""

from typing import Protocol

from cbow_core.calc.builder import GraphBuilder


class Layer(Protocol):
    def forward(self, b: GraphBuilder) -> None: ...

    def backward(self, b: GraphBuilder) -> None: ...
