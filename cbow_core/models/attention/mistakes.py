"""The usual mistakes in attention."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from cbow_core.base.messages import msg
from cbow_core.base.numerals import Array
from cbow_core.calc.attempt import StudentAttempt
from cbow_core.calc.calculation import Calculation
from cbow_core.calc.general_mistakes import copy_of, fixed, mistake, with_operand
from cbow_core.calc.mistakes import MarkingScheme, Mistake

_MATRIX_OF = {"q": "w_query", "k": "w_key", "v": "w_value"}
_DOWN = msg("The softmax was taken down the columns. Take it along each row, so that each row adds up to 1.")


def _softmax(scores: Array, axis: int) -> Array:
    exps = np.exp(scores - scores.max(axis=axis, keepdims=True))
    return np.asarray(exps / exps.sum(axis=axis, keepdims=True))


def _in_place_of(attempt: StudentAttempt, name: str, right: str, wrong: str) -> Iterator[Mistake]:
    arrays, quantities = attempt.calculation.arrays, attempt.plan.quantities
    if arrays[wrong].shape == arrays[right].shape:
        message = msg(
            "{wrong} was used in place of {right}.",
            wrong=quantities[wrong].symbol,
            right=quantities[right].symbol,
        )
        yield Mistake("wrong_matrix", message, with_operand(name, right, copy_of(wrong)))


def other_matrix(attempt: StudentAttempt, name: str) -> Iterator[Mistake]:
    for wrong in (each for own, each in _MATRIX_OF.items() if own != name):
        yield from _in_place_of(attempt, name, _MATRIX_OF[name], wrong)


def mixed_other_vectors(attempt: StudentAttempt, name: str) -> Iterator[Mistake]:
    for wrong in ("x", "k"):
        yield from _in_place_of(attempt, name, "v", wrong)


def in_the_softmax(attempt: StudentAttempt, name: str) -> Iterator[Mistake]:
    def down_the_columns(scores: str, own: StudentAttempt) -> Array:
        return _softmax(own.value(scores), axis=0)

    is_causal = "mask" in attempt.calculation
    yield Mistake(
        "softmax_down_columns", _DOWN, {name: partial(down_the_columns, "masked" if is_causal else "scaled")}
    )
    if is_causal:
        message = msg(
            "The mask was applied after the softmax, so the rows no longer add up to 1. Apply it to the "
            "scores, before the softmax."
        )
        late = {name: lambda own: _softmax(own.value("scaled"), axis=1) * own.value("mask")}
        yield Mistake("mask_after_softmax", message, late)


SCALED_EARLY = mistake(
    "scaled_early",
    msg("These scores are already divided by √d_k. This table holds them before that step."),
    lambda attempt: attempt.by_hand("scores") / np.sqrt(attempt.value("d_k")),
)
IN_SCALING = (
    mistake(
        "not_scaled",
        msg("The scores were not scaled. Divide each by √d_k before the softmax."),
        copy_of("scores"),
    ),
    mistake(
        "wrong_scale",
        msg("The scores were divided by d_k. Divide them by its square root."),
        lambda attempt: attempt.value("scores") / attempt.value("d_k"),
    ),
    mistake(
        "wrong_scale",
        msg("The scores were scaled by the dimension of a word vector. d_k is the dimension of a key."),
        lambda attempt: attempt.value("scores") / np.sqrt(attempt.calculation.sizes["dim"]),
    ),
)


def _wrong_mask(attempt: StudentAttempt, name: str) -> Iterator[Mistake]:
    message = msg("The earlier words were hidden. A word sees itself and the words before it.")
    yield Mistake("mask_reversed", message, with_operand(name, "mask", fixed(attempt.value("mask").T)))


IN_MASKING = (
    mistake(
        "mask_forgotten",
        msg("The mask was left out. The score of each later word becomes −∞."),
        copy_of("scaled"),
    ),
    mistake(
        "masked_with_zero",
        msg("A hidden score was set to 0, but exp(0) is 1. Set it to −∞."),
        lambda attempt: attempt.value("scaled") * attempt.value("mask"),
    ),
    _wrong_mask,
)
SUMMED_DOWN = mistake("softmax_down_columns", _DOWN, lambda attempt: attempt.value("exps").sum(axis=0))


def _drawbacks(calculation: Calculation) -> int:
    scaled = calculation.arrays["scaled"]
    drawbacks = [
        np.abs(scaled).max() > 2,
        np.ptp(scaled, axis=1).min() < 0.2,  # attention too even to tell a mistake from a rounding
        np.abs(scaled - scaled.T).max() < 0.2,  # rows could be mixed up with columns, unnoticed
        min(np.abs(calculation.arrays[name]).min() for name in _MATRIX_OF) < 0.02,
    ]
    return sum(map(bool, drawbacks))


SCHEME = MarkingScheme(drawbacks=_drawbacks)
