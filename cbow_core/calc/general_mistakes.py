"""Helpers for declaring a model's likely mistakes, and the mistakes that any calculation invites.

The general ones are found from the form of a quantity's arithmetic, such as a logarithm or a sum.
"""

import itertools
import math
from collections.abc import Iterator
from functools import partial

import numpy as np

from cbow_core.base.messages import Message, msg
from cbow_core.base.numerals import Array
from cbow_core.calc.attempt import Change, StudentAttempt
from cbow_core.calc.cells import Cell
from cbow_core.calc.mistakes import Mistake, MistakeKind, Rule

# Among all the terms of every earlier stage, one would often fit by chance.
NEAREST_STAGES = 3
DECIMAL_SHIFTS = (10, 0.1, 100, 0.01, 1000, 0.001)


def mistake(cause: str, message: Message, rule: Rule, *, local: bool = False) -> MistakeKind:
    """One mistake in the quantity beside which it is declared. `rule` works that quantity wrongly.

    `mistake("not_scaled", msg("…"), copy_of("scores"))`
    """
    return lambda attempt, name: [Mistake(cause, message, {name: rule}, local)]


def then(name: str, change: Change) -> dict[str, Rule]:
    """The quantity is worked as usual, and then changed."""
    return {name: lambda attempt: change(attempt.by_hand(name))}


def times(name: str, factor: float | Array) -> dict[str, Rule]:
    return then(name, lambda values: factor * values)


def with_operand(name: str, operand: str, value: Rule) -> dict[str, Rule]:
    return {name: lambda attempt: attempt.by_hand(name, {operand: value(attempt)})}


def fixed(value: object) -> Rule:
    return lambda attempt: np.asarray(value)


def without_factor(name: str, factor: str) -> dict[str, Rule]:
    return with_operand(name, factor, fixed(1.0))


def copy_of(name: str) -> Rule:
    return lambda attempt: attempt.value(name)


def with_terms(name: str, axis: str, kept: Array) -> dict[str, Rule]:
    """Of its sum along an axis, only the terms where `kept` is 1."""

    def terms(along: str, values: Array) -> Array:
        return (values.T * kept).T if along == axis else values

    return {name: lambda attempt: attempt.by_hand(name, terms=terms)}


def logs_and_exps(attempt: StudentAttempt, name: str) -> Iterator[Mistake]:
    if attempt.calls(name, "ln"):
        for base in (10, 2):
            message = msg("The logarithm was taken to base {base}. Use the natural one, ln.", base=base)
            yield Mistake(f"log_base_{base}", message, times(name, 1 / math.log(base)))
    if attempt.calls(name, "log2"):
        for other, factor in (("e", math.log(2)), ("10", math.log10(2))):
            message = msg("The logarithm was taken to base {base}. Use base 2.", base=other)
            yield Mistake(f"log_base_{other}", message, times(name, factor))
    if attempt.pattern(name) in attempt.calls(name, "exp"):
        message = msg("The scores were used as they are. Take exp of each one first.")
        yield Mistake("exp_forgotten", message, then(name, np.log))


def wrong_exponents(attempt: StudentAttempt, name: str) -> Iterator[Mistake]:
    if attempt.pattern(name) not in attempt.calls(name, "exp", "sigmoid") or len(attempt.operands(name)) != 1:
        return
    (scores,) = attempt.operands(name)

    def scaled(factor: float) -> dict[str, Rule]:
        return with_operand(name, scores, lambda own: factor * own.value(scores))

    message = msg("A power of 10 was taken. exp is a power of e = 2.718…, on a calculator eˣ.")
    yield Mistake("exp_base_10", message, scaled(math.log(10)))
    x = attempt.plan.quantities[scores].symbol
    message = msg("exp(−{x}) was taken. The softmax takes exp({x}), so that a higher score gets more.", x=x)
    if attempt.calls(name, "sigmoid"):
        message = msg("The sign in the exponent is wrong. σ({x}) is 1 / (1 + exp(−{x})).", x=x)
    yield Mistake("exp_wrong_sign", message, scaled(-1))


def _transposed(matrix: Array) -> Array:
    """Rows read as columns, as far as a matrix that is not square allows."""
    turned, side = np.full(matrix.shape, np.nan), min(matrix.shape)
    turned[:side, :side] = matrix.T[:side, :side]
    return turned


def rows_for_columns(attempt: StudentAttempt, name: str) -> Iterator[Mistake]:
    arrays, quantities = attempt.calculation.arrays, attempt.plan.quantities

    def transposing(matrix: str) -> dict[str, Rule]:
        if matrix == name:
            return then(name, _transposed)
        return with_operand(name, matrix, lambda own: _transposed(own.value(matrix)))

    for matrix in (each for each in (*attempt.operands(name), name) if arrays[each].ndim == 2):
        message = msg(
            "Rows and columns of {matrix} were mixed up. Check which way its labels run.",
            matrix=quantities[matrix].symbol,
        )
        yield Mistake("row_for_column", message, transposing(matrix), local=True)
    for right, wrong in itertools.permutations(attempt.plan.weights, 2):
        could_pass = arrays[right].ndim == 2 and arrays[wrong].T.shape == arrays[right].shape
        if could_pass and right in attempt.operands(name):
            message = msg(
                "A word's vector was read from {wrong}. Here it comes from {right}.",
                wrong=quantities[wrong].symbol,
                right=quantities[right].symbol,
            )
            yield Mistake("row_for_column", message, with_operand(name, right, fixed(arrays[wrong].T)))


def wrong_sign(attempt: StudentAttempt, name: str) -> Iterator[Mistake]:
    if name == attempt.checked:
        message = msg("The size is right, but the sign is wrong.")
        yield Mistake("wrong_sign", message, times(name, -1), local=True)


def dropped_terms(attempt: StudentAttempt, name: str) -> Iterator[Mistake]:
    if name not in attempt.suspects[:NEAREST_STAGES]:
        return
    quantities, is_local = attempt.plan.quantities, name == attempt.checked
    for summed in attempt.summed_axes(name):
        axis = attempt.calculation.axes[summed]
        for index, label in enumerate(axis.labels if len(axis.labels) > 1 else ()):
            message = msg(
                "The term for {term} was left out of the sum that makes {symbol}.",
                term=msg("dimension {number}", number=label) if axis.is_numbered else f"“{label}”",
                symbol=quantities[name].symbol,
            )
            kept = np.asarray(np.arange(len(axis.labels)) != index, dtype=float)
            yield Mistake("dropped_term", message, with_terms(name, summed, kept), is_local)
    for taken in (call.arguments[-1] for call in attempt.calls(name, "subtract")):
        if isinstance(taken, Cell) and quantities[taken.name].kind == "counts":
            message = msg("{symbol} was not subtracted.", symbol=quantities[taken.name].symbol)
            nothing = fixed(0 * attempt.value(taken.name))
            yield Mistake("dropped_term", message, with_operand(name, taken.name, nothing))


def decimal_point(attempt: StudentAttempt, name: str) -> Iterator[Mistake]:
    def shifted(factor: float, decimals: int, values: Array) -> Array:
        # A written 0 has no digits to misplace, though any number can be shifted until it reads as 0.
        return np.where(attempt.written[name] != 0, np.round(values * factor, decimals), values)

    if name != attempt.checked:
        return
    message = msg("The digits are right, but the decimal point is out of place.")
    for factor in DECIMAL_SHIFTS:
        for decimals in (12, 1) if factor > 1 else (12,):  # 0.313 becomes 31.3, which is judged as 31.30
            rules = then(name, partial(shifted, factor, decimals))
            yield Mistake("decimal_point", message, rules, local=True)


# Every result has these, after its own.
GENERAL_MISTAKES = logs_and_exps, wrong_exponents, rows_for_columns, wrong_sign, dropped_terms, decimal_point
