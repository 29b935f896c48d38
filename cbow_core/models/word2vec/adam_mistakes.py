"""The usual mistakes in Adam's stages."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from cbow_core.base.messages import Message, msg
from cbow_core.base.numerals import Array
from cbow_core.calc.attempt import StudentAttempt
from cbow_core.calc.general_mistakes import fixed, with_operand
from cbow_core.calc.mistakes import Mistake, Rule
from cbow_core.models.word2vec.layers.adam import M_ADDED, M_KEPT, V_ADDED, V_KEPT


def in_adam(attempt: StudentAttempt, names: list[str]) -> Iterator[Mistake]:
    """Each is tried only where all that it changes is being checked, or is left blank."""
    for weights in attempt.plan.weights if "adam_steps" in attempt.plan.quantities else ():
        for mistake in (*_in_the_means(attempt, weights), *_in_the_step(attempt, weights)):
            if mistake.rules.keys() <= set(names):
                yield mistake


def _copy_of(name: str) -> Rule:
    return partial(StudentAttempt.value, name=name)


def _in_the_means(attempt: StudentAttempt, weights: str) -> Iterator[Mistake]:
    m, v, gradient = f"m_{weights}", f"v_{weights}", attempt.plan.gradient(weights)

    def mixed(old: str, kept: float, added: float, power: int) -> dict[str, Rule]:
        return {f"{old}_new": lambda own: kept * own.value(old) + added * own.value(gradient) ** power}

    def each_and_both(
        cause: str, message: Message, of_m: dict[str, Rule], of_v: dict[str, Rule]
    ) -> Iterator[Mistake]:
        return (Mistake(cause, message, rules) for rules in (of_m | of_v, of_m, of_v))

    yield from each_and_both(
        "no_bias_correction",
        msg("The bias correction was left out. Divide m′ by 1 − 0.9ᵗ, and v′ by 1 − 0.999ᵗ."),
        {f"{m}_hat": _copy_of(f"{m}_new")},
        {f"{v}_hat": _copy_of(f"{v}_new")},
    )
    yield from each_and_both(
        "moments_forgotten",
        msg("m and v were started from 0. They go on from the values that the last update left."),
        mixed(m, 0, M_ADDED, 1),
        mixed(v, 0, V_ADDED, 2),
    )
    yield from each_and_both(
        "betas_swapped",
        msg("β₁ and β₂ were mixed up. m uses 0.9, and v uses 0.999."),
        mixed(m, V_KEPT, V_ADDED, 1),
        mixed(v, M_KEPT, M_ADDED, 2),
    )
    yield from each_and_both(
        "beta_on_gradient",
        msg("The gradient got the large share. β multiplies the old value, and 1 − β the new one."),
        mixed(m, M_ADDED, M_KEPT, 1),
        mixed(v, V_ADDED, V_KEPT, 2),
    )
    yield from each_and_both(
        "one_minus_beta_forgotten",
        msg("The factor 1 − β was left out. It is 0.1 for m, and 0.001 for v."),
        mixed(m, M_KEPT, 1, 1),
        mixed(v, V_KEPT, 1, 2),
    )
    yield Mistake(
        "not_squared",
        msg("The gradient was not squared. v is a mean of squares."),
        mixed(v, V_KEPT, V_ADDED, 1),
    )
    message = msg("The wrong t was used. t is 1 in the first update, and goes up by 1 in each.")
    earlier = int(attempt.value("adam_steps"))
    for t in sorted({1, earlier, earlier + 2} - {0, earlier + 1}):
        yield Mistake("wrong_step_count", message, {"t": fixed(t)})


def _in_the_step(attempt: StudentAttempt, weights: str) -> Iterator[Mistake]:
    ratio, m, v = f"{weights}_ratio", f"m_{weights}", f"v_{weights}"

    def uncorrected(own: StudentAttempt) -> Array:
        return own.by_hand(ratio, {f"{each}_hat": own.value(f"{each}_new") for each in (m, v)})

    yield Mistake(
        "no_bias_correction",
        msg("The update used m′ and v′. It must use their corrected values."),
        {ratio: uncorrected},
    )
    yield Mistake(
        "plain_descent",
        msg("This is plain gradient descent. Adam uses the corrected m and v in place of the gradient."),
        {ratio: _copy_of(attempt.plan.gradient(weights))},
    )
    yield Mistake(
        "root_forgotten",
        msg("The square root was left out. Divide by the root of the corrected v."),
        with_operand(ratio, f"{v}_hat", lambda own: np.square(own.value(f"{v}_hat"))),
    )
