"""A batch: each of its examples works its own step on the same weights, and the update takes the mean."""

from collections.abc import Iterable

from cbow_core.calc.builder import GraphBuilder
from cbow_core.models.word2vec.text import additions as texts


def average(b: GraphBuilder, names: Iterable[str]) -> None:
    """The other examples come as one sum, so that a batch of any size has tables of one size."""
    b.give("B")
    with b.stage(texts.BATCH):
        for name in names:
            rest = b.give(f"rest_{name}", *b[name].axes)
            b[f"sum_{name}"] = b[name] + rest
            b[f"mean_{name}"] = b[f"sum_{name}"] / b.B
