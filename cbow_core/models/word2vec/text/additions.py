"""The stages that courses add to word2vec: biases, an activation and batches."""

from dataclasses import replace

import numpy as np

from cbow_core.base.messages import Message, excerpt, msg
from cbow_core.calc.cells import Ref
from cbow_core.calc.naming import Naming
from cbow_core.calc.plan import StageText
from cbow_core.models.word2vec import mistakes
from cbow_core.models.word2vec.text.namings import NAMINGS
from cbow_core.models.word2vec.trace import Trace

HIDDEN_BIAS = StageText(
    "hidden_bias",
    msg("Add the hidden bias"),
    msg("Each number of the hidden layer has its own bias, which is added whatever the input words are."),
)
GRAD_B_HIDDEN = StageText(
    "grad_b_hidden",
    msg("Find the gradient of b_hidden"),
    msg("The bias was added to a sum, so it has the same gradient as that sum."),
)
OUTPUT_BIAS = StageText(
    "output_bias",
    msg("Add the output bias"),
    msg("Each score has its own bias, which is added whatever the input words are."),
)
GRAD_B_OUT = StageText(
    "grad_b_out",
    msg("Find the gradient of b_out"),
    msg(
        "A score changes by as much as its bias does. So a bias's gradient is the sum of the errors "
        "of the scores that use it."
    ),
)


def _dead_units(trace: Trace) -> list[int]:
    return list(np.flatnonzero(trace.shown["slope"] == 0).tolist())


def _listed(units: list[int]) -> str:
    return excerpt(", ".join(f"z[{unit + 1}]" for unit in units), 80)


def _dead_marks(trace: Trace) -> dict[Ref, Message]:
    return {
        Ref(name, (unit,)): msg(
            "Unit {unit} is dead for this example: its z is not above 0, so ReLU gives 0 and passes no "
            "gradient back.",
            unit=unit + 1,
        )
        for unit in _dead_units(trace)
        for name in ("z", "h", "slope", "grad_z")
    }


def _dead_forward(trace: Trace) -> list[Message]:
    if dead := _dead_units(trace):
        return [
            msg(
                "Dead units, whose z is not above 0, add nothing to any score. Here: {units}.",
                units=_listed(dead),
            )
        ]
    return [msg("Every z is above 0, so no unit is dead, and h equals z.")]


def _dead_backward(trace: Trace) -> list[Message]:
    if dead := _dead_units(trace):
        return [
            msg(
                "No gradient passes through a dead unit, so the weights before it learn nothing from this "
                "example. Here: {units}.",
                units=_listed(dead),
            )
        ]
    return []


def _corner(trace: Trace) -> list[Message]:
    if any(np.any(np.abs(z) < 1e-9) for z in trace.of_each_example("z")):
        return [
            msg(
                "A z is 0 or very close to 0, where ReLU has a corner. ReLU has no single slope there, so a "
                "slope measured across the corner can differ from the gradient."
            )
        ]
    return []


RELU = StageText(
    "activation",
    msg("Apply the ReLU"),
    msg("ReLU keeps each positive number and turns the others to 0."),
    {"h": replace(NAMINGS["h"], mistakes=(mistakes.RELU_FORGOTTEN,))},
    remarks=_dead_forward,
    marks=_dead_marks,
)
RELU_BACKWARD = StageText(
    "grad_z",
    msg("Send the gradient back through the ReLU"),
    msg(
        "ReLU's slope is 1 where z is above 0, and 0 elsewhere. So the sign of z, and not the sign of "
        "the gradient, decides what passes."
    ),
    {"slope": Naming("ReLU′(z)", msg("slope of the activation"), r"\text{ReLU}^{\prime}(z)", "needed")},
    remarks=_dead_backward,
    caveats=_corner,
)


def _batch_remarks(trace: Trace) -> list[Message]:
    lesson = trace.lesson
    batch = lesson.batch_around(lesson.position)
    return [
        msg(
            "This batch is examples {first:,} to {last:,} of {count:,}. The stages above work example "
            "{own:,}.",
            first=batch.start + 1,
            last=batch.stop,
            count=max(len(lesson.all_examples), 1),
            own=lesson.position + 1,
        )
    ]


BATCH = StageText(
    "batch",
    msg("Average over the batch"),
    msg(
        "The same stages are worked for each example of the batch, with the same weights. One update "
        "then uses the mean of their gradients."
    ),
    formula=r"\text{mean}(g) = \frac{g + \text{rest}(g)}{B}",
    remarks=_batch_remarks,
    lists_batch=True,
)
