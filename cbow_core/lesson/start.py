"""The weights that a lesson starts from when it gives none."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Literal

import numpy as np

from cbow_core.base.chance import normals, uniforms
from cbow_core.base.numerals import Array
from cbow_core.lesson.parameters import Parameter, Side

Init = Literal["tidy", "small", "uniform", "word2vec"]

_TENTHS = np.array([tenth / 10 for tenth in range(-9, 10) if tenth])


def start_values(
    init: Init, seed: int, parameter: Parameter, owners: Mapping[Side, tuple[str, ...]]
) -> Array:
    """A word's or a fork's numbers depend on their owner, and not on its place in the parameter."""
    axis = next((axis for axis in parameter.axes if axis != "dim"), None)
    dim = len(owners["dim"]) if "dim" in owners else 1
    rows = np.array(
        [_vector(init, seed, parameter.name, owner, dim) for owner in (owners[axis] if axis else [""])]
    )
    return (rows.T if parameter.axes[0] == "dim" else rows).reshape([len(each) for each in owners.values()])


def tenths(count: int, *key: int | str) -> Array:
    """Numbers from −0.9 to 0.9 with one decimal, and never 0."""
    return np.asarray(_TENTHS[(uniforms(count, *key) * len(_TENTHS)).astype(int)])


@lru_cache(maxsize=2048)
def _vector(init: Init, seed: int, name: str, owner: str, dim: int) -> Array:
    key = (seed, name, owner)
    match init:
        case "tidy":
            # Well below zero, a hidden bias would leave a ReLU unit dead for every example.
            return np.abs(tenths(dim, *key)) if name == "b_hidden" else tenths(dim, *key)
        case "small":
            return normals(dim, *key) * 0.01
        case "uniform":
            return uniforms(dim, *key)
        case "word2vec":
            return (uniforms(dim, *key) - 0.5) / dim if name == "w_in" else np.zeros(dim)
