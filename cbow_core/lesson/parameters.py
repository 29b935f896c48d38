"""The weights that a model learns. Whatever edits, trains, saves or shows them goes through this list."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from cbow_core.base.messages import InputError, Message, excerpt, msg
from cbow_core.base.numerals import Array

# An "output" is a word or, under hierarchical softmax, a fork of the tree.
Side = Literal["word", "dim", "output"]


@dataclass(frozen=True)
class Parameter:
    """A matrix or a vector of weights. Its name is its key in the Lesson and in the Trace."""

    name: str
    symbol: str
    caption: Message
    axes: tuple[Side, ...]
    layout: Message


PARAMETERS = {
    each.name: each
    for each in (
        Parameter("w_in", "W_in", msg("input vectors"), ("word", "dim"), msg("a row for each word")),
        Parameter("b_hidden", "b_hidden", msg("hidden bias"), ("dim",), msg("a number for each dimension")),
        Parameter(
            "w_out", "W_out", msg("output vectors"), ("dim", "output"), msg("a row for each dimension")
        ),
        Parameter(
            "b_out", "b_out", msg("output bias"), ("output",), msg("a number for each column of W_out")
        ),
    )
}

_MEANS = {"m": msg("running mean of the gradients"), "v": msg("running mean of their squares")}
# Adam keeps two numbers for each weight. They follow their word as the weight does.
MOMENTS = {
    f"{letter}_{name}": Parameter(
        f"{letter}_{name}", f"{letter}({each.symbol})", caption, each.axes, each.layout
    )
    for name, each in PARAMETERS.items()
    for letter, caption in _MEANS.items()
}
# All that Adam hands from one update to the next, beside the weights.
ADAM_STATE = MOMENTS | {
    "adam_steps": Parameter("adam_steps", "t₀", msg("earlier updates"), (), msg("a count"))
}
# All that an update can change.
UPDATED = PARAMETERS | ADAM_STATE

Biases = Literal["none", "output", "hidden", "both"]
# Every model has the matrices, and `biases` says which vectors it has too.
BIASES: dict[Biases, tuple[str, ...]] = {
    "none": (),
    "output": ("b_out",),
    "hidden": ("b_hidden",),
    "both": ("b_hidden", "b_out"),
}


def biases_for(names: Container[str]) -> Biases:
    """The choice that has just the biases among these names."""
    present = tuple(name for name in BIASES["both"] if name in names)
    return next(choice for choice, vectors in BIASES.items() if vectors == present)


def adam_state_for(parameters: Iterable[Parameter]) -> tuple[Parameter, ...]:
    moments = (MOMENTS[f"{letter}_{each.name}"] for each in parameters for letter in _MEANS)
    return (*moments, ADAM_STATE["adam_steps"])


def parameters_with(biases: Biases) -> tuple[Parameter, ...]:
    """In the order in which the forward pass meets them."""
    absent = set(BIASES["both"]) - set(BIASES[biases])
    return tuple(each for each in PARAMETERS.values() if each.name not in absent)


def as_tuples(values: Array) -> tuple[Any, ...]:
    """A vector or a matrix as a lesson holds it."""
    return tuple(map(tuple, values.tolist()) if values.ndim == 2 else values.tolist())


def check_shape(name: str, values: Sequence[Any], shape: Sequence[int], layout: Message) -> None:
    if len(shape) == 1:
        if len(values) != shape[0]:
            raise InputError(
                msg(
                    "{name} has length {found}, but must have length {length}: {layout}.",
                    name=name,
                    found=len(values),
                    length=shape[0],
                    layout=layout,
                )
            )
        return
    rows, columns = shape
    widths = sorted({len(row) for row in values}) or [0]
    if len(values) != rows or widths != [columns]:
        raise InputError(
            msg(
                "{name} has the shape {found}, but must be {rows}×{columns}: {layout}.",
                name=name,
                found=excerpt(" / ".join(f"{len(values)}×{width}" for width in widths)),
                rows=rows,
                columns=columns,
                layout=layout,
            )
        )
