"""The stages of Adam, and the names of its quantities."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from cbow_core.base.messages import Message, msg
from cbow_core.calc.naming import Naming
from cbow_core.calc.plan import LibraryOptimizer, Quantity, StageText
from cbow_core.lesson.parameters import MOMENTS, PARAMETERS, Parameter
from cbow_core.models.word2vec import adam_mistakes, mistakes
from cbow_core.models.word2vec.trace import Trace

# v′ is divided by as little as 0.001, so the usual four decimals would leave one digit of the result.
_DECIMALS_OF_V = 7


def _of_a_parameter(parameter: Parameter) -> Iterator[tuple[str, Naming]]:
    for letter, decimals in (("m", 0), ("v", _DECIMALS_OF_V)):
        naming = partial(Naming, least_decimals=decimals)
        moment = MOMENTS[f"{letter}_{parameter.name}"]
        name, of = moment.name, f"({parameter.symbol})"
        yield name, naming(moment.symbol, moment.caption, letter, "needed", layout=moment.layout)
        new = naming(f"{letter}′{of}", msg("after this gradient"), rf"{letter}^{{\prime}}", "main")
        yield f"{name}_new", replace(new, updates=name, mistakes=(adam_mistakes.wrong_factors,))
        corrected = naming(f"{letter}\u0302{of}", msg("corrected"), rf"\hat{{{letter}}}", "main")
        yield f"{name}_hat", replace(corrected, mistakes=(adam_mistakes.not_corrected,))


NAMINGS = {
    "adam_steps": Naming("t₀", msg("earlier updates"), "t_0", "needed"),
    "t": Naming(
        "t",
        msg("number of this update"),
        "t",
        "needed",
        updates="adam_steps",
        mistakes=(adam_mistakes.wrong_step_count,),
    ),
    "m_correction": Naming("c₁", msg("correction for m"), "c_1", "needed"),
    "v_correction": Naming("c₂", msg("correction for v"), "c_2", "needed", least_decimals=_DECIMALS_OF_V),
    **dict(each for parameter in PARAMETERS.values() for each in _of_a_parameter(parameter)),
}

COUNT = StageText(
    "adam_count",
    msg("Count Adam's updates"),
    msg(
        "Adam keeps two running means for every weight, m and v. They start at 0, so at first they are too "
        "small. Dividing by these two numbers will correct that."
    ),
)


def first_moment(weights: Quantity) -> StageText:
    return StageText(
        f"m_{weights.name}",
        msg("Average the gradients of {matrix}", matrix=weights.symbol),
        msg(
            "m is a running mean of each weight's gradients, also called momentum. It keeps 0.9 of its old "
            "value (β₁), and adds 0.1 of the new gradient."
        ),
    )


def second_moment(weights: Quantity) -> StageText:
    return StageText(
        f"v_{weights.name}",
        msg("Average the squared gradients of {matrix}", matrix=weights.symbol),
        msg(
            "v measures how large each weight's gradients have been, whatever their sign. It keeps 0.999 of "
            "its old value (β₂), and adds 0.001 of the new gradient's square. v is tiny, so keep four digits "
            "after its leading zeros."
        ),
    )


def correction(weights: Quantity) -> StageText:
    return StageText(
        f"correct_{weights.name}",
        msg("Correct m and v for {matrix}", matrix=weights.symbol),
        msg(
            "This is called bias correction. It matters most in the first updates. The next update goes on "
            "from the uncorrected m′ and v′."
        ),
    )


def update(weights: Quantity) -> StageText:
    def remarks(trace: Trace) -> list[Message]:
        gradient, step = trace.shown[trace.plan.gradient(weights.name)], trace.shown[f"{weights.name}_step"]
        coasting = msg("Some weights move although their gradient is 0, because m holds earlier gradients.")
        return [coasting] if step[gradient == 0].any() else []

    ratio = f"ratio({weights.symbol})"
    return StageText(
        f"update_{weights.name}",
        msg("Update {matrix}", matrix=weights.symbol),
        msg(
            "Each weight's mean gradient is divided by its usual size, so a weight whose gradients are all "
            "small still moves. The tiny number 10⁻⁸ (ε) prevents a division by 0."
        ),
        {
            f"{weights.name}_ratio": Naming(
                ratio, msg("mean gradient / usual size"), mistakes=(adam_mistakes.wrong_ratio,)
            ),
            f"{weights.name}_step": Naming(f"η·{ratio}", msg("rate × ratio"), mistakes=mistakes.IN_THE_STEP),
        },
        remarks=remarks,
        optimizer=LibraryOptimizer(
            "Adam",
            weights.name,
            {"step": "adam_steps", "exp_avg": f"m_{weights.name}", "exp_avg_sq": f"v_{weights.name}"},
        ),
    )
