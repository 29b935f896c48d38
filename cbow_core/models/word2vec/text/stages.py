"""The stages of CBOW and skip-gram with a softmax."""

from dataclasses import replace

import numpy as np

from cbow_core.base.messages import Message, msg
from cbow_core.calc.calculation import LEAST_SAFE
from cbow_core.calc.naming import Naming
from cbow_core.calc.plan import Quantity, ScaledGradient, StageText
from cbow_core.models.word2vec import mistakes
from cbow_core.models.word2vec.text.namings import NAMINGS
from cbow_core.models.word2vec.trace import Trace


def _overflow(trace: Trace) -> list[Message]:
    if np.isfinite(trace.forward["exp_sum"]) and trace.forward["exp_u"].min() > LEAST_SAFE:
        return []
    return [
        msg(
            "Here exp(u) is too large or too small for a computer, so the next stages first subtract the "
            "largest score."
        )
    ]


def _prediction(trace: Trace) -> list[Message]:
    p = trace.forward["p"]
    if np.count_nonzero(p > 0.9999 * p.max()) > 1:  # they may differ only by round-off
        p = trace.shown["p"]
    best = [trace.lesson.vocabulary[index] for index in np.flatnonzero(p >= p.max() * (1 - 1e-12))]
    if len(best) > 1:
        return [
            msg("No single word is predicted: {count} words share the highest probability.", count=len(best))
        ]
    right = dict.fromkeys(trace.axes_of("p_target")[0].labels)
    if best[0] in right:
        return [msg("The model predicts “{word}”, which is right.", word=best[0])]
    return [
        msg("The model predicts “{word}”, but should predict: {right}", word=best[0], right=" · ".join(right))
    ]


AVERAGE_ROWS = StageText(
    "hidden",
    msg("Average the context words"),
    msg("Take each context word's row of W_in, and combine the rows into one vector."),
)
ADD_ROWS = replace(AVERAGE_ROWS, title=msg("Add up the context words"))
CENTRE_ROW = StageText(
    "hidden",
    msg("Look up the centre word"),
    msg(
        "Skip-gram is the reverse of CBOW: it uses the centre word's row of W_in to predict each "
        "context word."
    ),
)
SCORE = StageText(
    "score",
    msg("Score every word"),
    msg("A score is a dot product. It is high when the word's column of W_out points the same way as h."),
)
EXP = StageText(
    "exp",
    msg("Make the scores positive"),
    msg("A probability cannot be negative; exp makes every score positive and keeps their order."),
    aside_title=msg("Programs subtract the largest score first, so that exp cannot overflow"),
    remarks=_overflow,
)
SOFTMAX = StageText(
    "softmax",
    msg("Turn them into probabilities"),
    msg("Dividing by the sum makes them add up to 1. This is the softmax."),
    remarks=_prediction,
)
LOSS = StageText(
    "loss",
    msg("Measure the loss"),
    msg(
        "A confident, correct guess has a loss near 0. The less probability the right word gets, the "
        "higher the loss."
    ),
)
SHARED_LOSS = replace(
    LOSS,
    why=msg(
        "Each context word has the loss −ln p. All words share one softmax, so two different words "
        "cannot both have p near 1."
    ),
    namings={"p_target": replace(NAMINGS["p_target"], notation="p_c")},
)
ERROR = StageText(
    "error",
    msg("Find the error"),
    msg(
        "Error = prediction − right answer. The right answer y is 1 for the target and 0 for the other words."
    ),
)
SHARED_ERROR = replace(
    ERROR,
    why=msg(
        "The error combines one prediction − answer for each context word. y counts how often each "
        "word is in the context."
    ),
)
GRAD_W_OUT = StageText(
    "grad_w_out",
    msg("Find the gradient of W_out"),
    msg("Gradient = input × error. The outer product ⊗ multiplies each number of h by each error."),
)
GRAD_H = StageText(
    "grad_h",
    msg("Send the error back to h"),
    msg(
        "Every score was made from h. So multiply each error by its column of W_out, from before the "
        "update, and add."
    ),
)


def grad_w_in(mean: bool, exact: bool) -> StageText:
    if mean and exact:
        why = msg(
            "The rows were averaged, so a context word's row gets 1/C of the gradient each time the word "
            "appears."
        )
    elif mean:
        why = msg(
            "As in word2vec.c, each context row gets the whole gradient, although the rows were averaged. "
            "That is C times the true gradient."
        )
    else:
        why = msg(
            "An input word's row gets the whole gradient each time the word appears. The other rows do "
            "not affect the loss."
        )
    note = msg("As in word2vec.c, each context row takes the whole gradient: C times autograd's.")
    scaled = ScaledGradient("context_rows", "C", note) if mean and not exact else None
    return StageText("grad_w_in", msg("Find the gradient of W_in"), why, scaled_gradient=scaled)


def update(weights: Quantity, gradient: Quantity) -> StageText:
    step = Naming(f"η·{gradient.symbol}", msg("rate × gradient"), mistakes=mistakes.IN_THE_STEP)
    return StageText(
        f"update_{weights.name}",
        msg("Update {matrix}", matrix=weights.symbol),
        msg("The gradient shows which way the loss rises, so we subtract learning rate × gradient."),
        {f"{weights.name}_step": step},
    )
