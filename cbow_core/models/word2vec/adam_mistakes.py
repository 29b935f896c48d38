"""The usual mistakes in Adam's stages. text/adam.py declares each beside its quantity."""

from collections.abc import Iterator

import numpy as np

from cbow_core.base.messages import Message, msg
from cbow_core.base.numerals import Array
from cbow_core.calc.attempt import StudentAttempt
from cbow_core.calc.general_mistakes import copy_of, fixed, with_operand
from cbow_core.calc.mistakes import Mistake, Rule

# Each with the factors of the old mean and of the new gradient that it gives to m, and to v.
_WRONG_FACTORS = {
    "moments_forgotten": (
        msg("m and v were started from 0. They go on from the values that the last update left."),
        (0, 0.1),
        (0, 0.001),
    ),
    "betas_swapped": (
        msg("β₁ and β₂ were mixed up. m uses 0.9, and v uses 0.999."),
        (0.999, 0.001),
        (0.9, 0.1),
    ),
    "beta_on_gradient": (
        msg("The gradient got the large share. β multiplies the old value, and 1 − β the new one."),
        (0.1, 0.9),
        (0.001, 0.999),
    ),
    "one_minus_beta_forgotten": (
        msg("The factor 1 − β was left out. It is 0.1 for m, and 0.001 for v."),
        (0.9, 1),
        (0.999, 1),
    ),
}


def _weights_of(name: str) -> str:
    """`w_in`, for `m_w_in_new` or `v_w_in_hat`."""
    return name[2:].rpartition("_")[0]


def _in_m_and_v(
    attempt: StudentAttempt, name: str, cause: str, message: Message, rules: dict[str, Rule]
) -> Iterator[Mistake]:
    """The same mistake in both means, if both are suspects, and then in this one alone."""
    if name.startswith("m") and rules.keys() <= set(attempt.suspects):
        yield Mistake(cause, message, rules)
    yield Mistake(cause, message, {name: rules[name]})


def _mixed(old: str, gradient: str, kept: float, added: float, power: int) -> dict[str, Rule]:
    return {f"{old}_new": lambda own: kept * own.value(old) + added * own.value(gradient) ** power}


def wrong_factors(attempt: StudentAttempt, name: str) -> Iterator[Mistake]:
    weights = _weights_of(name)
    m, v, gradient = f"m_{weights}", f"v_{weights}", attempt.plan.gradient(weights)
    for cause, (message, of_m, of_v) in _WRONG_FACTORS.items():
        rules = _mixed(m, gradient, *of_m, power=1) | _mixed(v, gradient, *of_v, power=2)
        yield from _in_m_and_v(attempt, name, cause, message, rules)
    if name.startswith("v"):
        message = msg("The gradient was not squared. v is a mean of squares.")
        yield Mistake("not_squared", message, _mixed(v, gradient, 0.999, 0.001, power=1))


def not_corrected(attempt: StudentAttempt, name: str) -> Iterator[Mistake]:
    message = msg("The bias correction was left out. Divide m′ by 1 − 0.9ᵗ, and v′ by 1 − 0.999ᵗ.")
    means = (f"{letter}_{_weights_of(name)}" for letter in "mv")
    rules = {f"{mean}_hat": copy_of(f"{mean}_new") for mean in means}
    yield from _in_m_and_v(attempt, name, "no_bias_correction", message, rules)


def wrong_step_count(attempt: StudentAttempt, name: str) -> Iterator[Mistake]:
    message = msg("The wrong t was used. t is 1 in the first update, and goes up by 1 in each.")
    earlier = int(attempt.value("adam_steps"))
    for t in sorted({1, earlier, earlier + 2} - {0, earlier + 1}):
        yield Mistake("wrong_step_count", message, {name: fixed(t)})


def wrong_ratio(attempt: StudentAttempt, name: str) -> Iterator[Mistake]:
    weights = name.removesuffix("_ratio")
    m, v = f"m_{weights}", f"v_{weights}"

    def uncorrected(own: StudentAttempt) -> Array:
        return own.by_hand(name, {f"{each}_hat": own.value(f"{each}_new") for each in (m, v)})

    message = msg("The update used m′ and v′. It must use their corrected values.")
    yield Mistake("no_bias_correction", message, {name: uncorrected})
    message = msg("This is plain gradient descent. Adam uses the corrected m and v in place of the gradient.")
    yield Mistake("plain_descent", message, {name: copy_of(attempt.plan.gradient(weights))})
    message = msg("The square root was left out. Divide by the root of the corrected v.")
    rules = with_operand(name, f"{v}_hat", lambda own: np.square(own.value(f"{v}_hat")))
    yield Mistake("root_forgotten", message, rules)
