"""How a word2vec step is marked: the usual mistakes, the conventions, and what suits hand work.

text/ declares each mistake beside its quantity. A quantity's formula depends on the variant, so some mistakes
first look at the formula, as for a division by C.
"""

import itertools
from collections.abc import Iterator
from typing import cast

import numpy as np

from cbow_core.base.messages import Message, msg
from cbow_core.base.numerals import Array
from cbow_core.calc import general_mistakes as general
from cbow_core.calc.attempt import StudentAttempt
from cbow_core.calc.cells import Cell, parts
from cbow_core.calc.general_mistakes import (
    copy_of,
    fixed,
    mistake,
    times,
    with_operand,
    with_terms,
    without_factor,
)
from cbow_core.calc.mistakes import MarkingScheme, Mistake, Rule
from cbow_core.models.word2vec import adam_mistakes as adam
from cbow_core.models.word2vec.trace import Trace


def _trace(attempt: StudentAttempt) -> Trace:
    return cast(Trace, attempt.calculation)


# In reading the example.


def _other_words(attempt: StudentAttempt, place: int | None) -> Iterator[Mistake]:
    """Another word in place of the target, or of the context word at one place."""
    trace = _trace(attempt)
    negatives = trace.axes["negative"].labels if "negative" in trace.axes else None
    example = trace.example.model_copy(update={"negatives": negatives})
    patterns = map(attempt.pattern, attempt.suspects)
    read = {part.name for pattern in patterns for part in parts(pattern) if isinstance(part, Cell)}
    role = "target" if place is None else "context"
    is_predicted = (role == "target") == (trace.lesson.architecture == "cbow")
    scored = trace.inputs_of(example).keys() - {"context", "target", "C"}
    if read.isdisjoint([role, *(scored if is_predicted else ())]):
        return  # no word could change what these stages read
    for word in dict.fromkeys((*example.context, example.target, *trace.lesson.vocabulary)):
        if place is None:
            cause, right, other = "wrong_target", example.target, example.model_copy(update={"target": word})
            message = msg("“{wrong}” was taken as the target. It is “{right}”.", wrong=word, right=right)
        else:
            context = (*example.context[:place], word, *example.context[place + 1 :])
            cause, right = "wrong_context", example.context[place]
            other = example.model_copy(update={"context": context})
            message = msg(
                "“{wrong}” was used in place of the context word “{right}”.", wrong=word, right=right
            )
        givens = trace.inputs_of(other)
        changed = {
            name for name in read & givens.keys() if not np.array_equal(givens[name], trace.givens[name])
        }
        if changed and all(np.shape(givens[name]) == trace.arrays[name].shape for name in changed):
            yield Mistake(cause, message, {name: fixed(givens[name]) for name in changed})


def wrong_target(attempt: StudentAttempt, name: str) -> Iterator[Mistake]:
    yield from _other_words(attempt, None)
    if "y" in attempt.calculation.givens and any("y" in attempt.operands(each) for each in attempt.suspects):
        y = attempt.calculation.arrays["y"]
        message = msg(
            "The right answers y were put in the wrong places. Check where y is 1 and where it is 0."
        )
        for wrong in itertools.chain([1 - y], (np.roll(y, shift) for shift in range(1, len(y)))):
            yield Mistake("wrong_target", message, {"y": fixed(wrong)})


def wrong_context(attempt: StudentAttempt, name: str) -> Iterator[Mistake]:
    for place in range(len(_trace(attempt).example.context)):
        yield from _other_words(attempt, place)


def repeated_word_once(attempt: StudentAttempt, name: str) -> Iterator[Mistake]:
    """In one sum or in all of them, and with or without the smaller C."""
    message = msg("A repeated word was counted once. It counts each time it appears.")
    singly = []
    for each in attempt.suspects:
        for axis in attempt.summed_axes(each):
            labels = attempt.calculation.axes[axis].labels
            if len(set(labels)) < len(labels):
                first = np.zeros(len(labels))
                first[np.unique(labels, return_index=True)[1]] = 1
                singly.append(with_terms(each, axis, first))
    together = {each: rule for rules in singly for each, rule in rules.items()}
    distinct = {"C": fixed(len(set(_trace(attempt).example.context)))}
    for rules in [*singly, together] if singly else ():
        yield Mistake("repeated_word_once", message, rules)
        yield Mistake("repeated_word_once", message, rules | distinct)


# In a mean over the context words, or over the scores.


def _divides_by_count(attempt: StudentAttempt, name: str) -> bool:
    return any(call.arguments[1] == Cell("C", ()) for call in attempt.calls(name, "divide"))


def _not_divided(attempt: StudentAttempt, name: str, cause: str, message: Message) -> Iterator[Mistake]:
    """The whole result C times too large, or its own division left out."""
    yield Mistake(cause, message, times(name, attempt.value("C")))
    yield Mistake(cause, message, without_factor(name, "C"))


def sum_or_mean(attempt: StudentAttempt, name: str) -> Iterator[Mistake]:
    if _divides_by_count(attempt, name):
        message = msg("A sum was taken for a mean. Divide by C, the number of context words.")
        yield from _not_divided(attempt, name, "sum_for_mean", message)
    elif "context" in attempt.summed_axes(name):
        message = msg("A mean was taken, but this lesson adds up and does not divide by C.")
        yield Mistake("mean_for_sum", message, times(name, 1 / attempt.value("C")))


def c_forgotten(attempt: StudentAttempt, name: str) -> Iterator[Mistake]:
    if _divides_by_count(attempt, name):
        message = msg("The factor 1/C is missing. The gradient of a mean is divided by C too.")
        yield from _not_divided(attempt, name, "missing_1_over_c", message)
    elif "C" in attempt.operands(name):
        message = msg("The factor C is missing. Each context word adds a share of its own.")
        yield Mistake("missing_c", message, without_factor(name, "C"))


def n_forgotten(attempt: StudentAttempt, name: str) -> Iterator[Mistake]:
    if "N" in attempt.operands(name):
        message = msg("A sum was taken for a mean. Divide by N, the number of scores.")
        yield Mistake("missing_1_over_n", message, without_factor(name, "N"))


def wrong_divisor(attempt: StudentAttempt, name: str) -> Iterator[Mistake]:
    if not _divides_by_count(attempt, name):
        return
    count, words = int(attempt.value("C")), attempt.calculation.sizes["word"]
    divisors = {
        words: msg("The division was by the vocabulary's size. Divide by C, the number of context words."),
        count + 1: msg("The division was by C + 1. The target is not one of the C context words."),
    }
    if words == count + 1:
        divisors[words] = msg(
            "The division was by the number of all the words. Divide by C, which counts only the context."
        )
    for divisor, message in divisors.items():
        yield Mistake("wrong_divisor", message, with_operand(name, "C", fixed(divisor)))


# In the forward pass.


def target_row(attempt: StudentAttempt, name: str) -> Iterator[Mistake]:
    if "context_rows" not in attempt.operands(name):
        return
    row, count = attempt.value("w_in")[attempt.value("target")[0]], attempt.value("C")

    def with_target(divisor: Array) -> Rule:
        def rule(own: StudentAttempt) -> Array:
            rows = own.value("context_rows")
            return own.by_hand(name, {"context_rows": rows + row / len(rows), "C": divisor})

        return rule

    message = msg("The target's own row went into h. Only the rows of the context words do.")
    yield Mistake("target_in_h", message, {name: with_target(count + 1)})
    yield Mistake("target_in_h", message, {name: with_target(count)})
    message = msg("The target's own row was used as h. In CBOW, h is made from the context words.")
    yield Mistake("target_as_h", message, {name: fixed(row)})


def bias_forgotten(attempt: StudentAttempt, name: str) -> Iterator[Mistake]:
    for bias in {"b_hidden", "b_out"}.intersection(attempt.operands(name)):
        message = msg("The bias {bias} was not added.", bias=attempt.plan.quantities[bias].symbol)
        yield Mistake("bias_forgotten", message, with_operand(name, bias, fixed(0 * attempt.value(bias))))


RELU_FORGOTTEN = mistake(
    "activation_forgotten",
    msg("{activation} was not applied: z was taken as h.", activation="ReLU"),
    copy_of("z"),
)
Q_FOR_P = mistake(
    "q_for_p",
    msg("σ(−u) was taken as p where y is 0. That number belongs in q; p is always σ(u)."),
    lambda attempt: np.where(attempt.value("y"), attempt.by_hand("p"), 1 - attempt.by_hand("p")),
)
P_FOR_Q = mistake(
    "p_for_q", msg("p was used where y is 0. There the right answer's probability q is 1 − p."), copy_of("p")
)

# In the backward pass.

Y_MINUS_P = mistake(
    "y_minus_p",
    msg("The error was taken as y − p. Here it is p − y: the prediction minus the answer."),
    lambda attempt: -attempt.by_hand("error"),
)


def _from_new_weights(attempt: StudentAttempt, name: str = "grad_h") -> Array:
    copies = [each for each in attempt.operands(name) if attempt.operands(each) == ["w_out"]]
    swaps = {each: _from_new_weights(attempt, each) for each in copies}
    return attempt.by_hand(name, {"w_out": attempt.value("w_out_new"), **swaps})


UPDATED_W_OUT = mistake(
    "updated_w_out",
    msg("The updated W_out was used. Every gradient uses the weights from before the update."),
    _from_new_weights,
)


def back_through_relu(attempt: StudentAttempt, name: str) -> Iterator[Mistake]:
    message = msg(
        "{activation} was applied to the gradient itself. Multiply the gradient by {activation}'s "
        "slope at z instead.",
        activation="ReLU",
    )
    yield Mistake("relu_on_gradient", message, {name: lambda own: np.maximum(own.value("grad_h"), 0)})
    message = msg(
        "The gradient went back unchanged. Multiply it by {activation}'s slope at z.", activation="ReLU"
    )
    ones = np.ones(attempt.calculation.sizes["dim"])
    yield Mistake("slope_forgotten", message, with_operand(name, "slope", fixed(ones)))


def other_rows(attempt: StudentAttempt, name: str) -> Iterator[Mistake]:
    """The gradient of W_in given to rows that were not fed in."""
    if _trace(attempt).lesson.architecture == "cbow":
        role = "target"
        on_predicted = msg("The gradient was put on the target's row. It belongs to the context words' rows.")
    else:
        role = "context"
        on_predicted = msg(
            "The gradient was put on the context words' rows. It belongs to the centre word's row."
        )
    on_all = msg("The gradient was put on every row. Only the rows that made h take it.")
    words = attempt.calculation.sizes["word"]
    for cause, message, uses in (
        (f"gradient_on_{role}", on_predicted, np.bincount(attempt.value(role), minlength=words)),
        ("gradient_on_every_row", on_all, np.ones(words)),
    ):
        yield Mistake(cause, message, {name: fixed(uses)})
        if "share" in attempt.suspects:  # a student who takes the wrong rows often has no C to divide by
            yield Mistake(cause, message, {name: fixed(uses)} | without_factor("share", "C"))


def batch_not_averaged(attempt: StudentAttempt, name: str) -> Iterator[Mistake]:
    message = msg("The batch was added up, but not averaged. Divide by B, the number of its examples.")
    yield Mistake("batch_sum_for_mean", message, without_factor(name, "B"))
    message = msg("Only this example was used. The batch takes the mean over all its examples.")
    yield Mistake("batch_left_out", message, {name: copy_of(name.removeprefix("mean_"))})


# In the update.


def not_subtracted(attempt: StudentAttempt, name: str) -> Iterator[Mistake]:
    added = msg("The gradient was added. It points uphill, so it must be subtracted.")
    unchanged = msg("These are the weights from before the update. Subtract rate × gradient from them.")
    if _trace(attempt).lesson.optimizer == "adam":
        added = msg("The step was added. It must be subtracted.")
        unchanged = msg("These are the weights from before the update. Subtract rate × ratio from them.")
    old = name.removesuffix("_new")
    yield Mistake(
        "gradient_added", added, {name: lambda own: 2 * own.value(old) - own.by_hand(name)}, local=True
    )
    yield Mistake("not_updated", unchanged, {name: copy_of(old)})


def rate_forgotten(attempt: StudentAttempt, name: str) -> Iterator[Mistake]:
    message = msg("The learning rate was left out. Multiply the gradient by it first.")
    if _trace(attempt).lesson.optimizer == "adam":
        message = msg("The learning rate was left out. Multiply the ratio by it first.")
    yield Mistake("rate_forgotten", message, without_factor(name, "rate"), local=True)


def point_in_the_step(attempt: StudentAttempt, name: str) -> Iterator[Mistake]:
    """Where the step itself is checked, the general mistake covers this."""
    message = msg("The decimal point is out of place in rate × gradient.")
    if _trace(attempt).lesson.optimizer == "adam":
        message = msg("The decimal point is out of place in rate × ratio.")
    for factor in general.DECIMAL_SHIFTS if name != attempt.checked else ():
        yield Mistake("decimal_point", message, times(name, factor), local=True)


IN_THE_STEP = rate_forgotten, point_in_the_step


def _drawbacks(trace: Trace) -> int:
    values = trace.shown
    h, u, p = values.get("z", values["h"]), values["u"], values["p"]
    drawbacks = [
        not np.allclose(h, h.round(2)),  # a mean that does not come out short
        np.abs(h).min() < 0.1,  # next to nothing to multiply
        len(u) > 1 and np.ptp(u) < 0.2,  # probabilities too alike to tell a wrong one
        np.abs(u).max() > 2,
        p.min() < 0.05,  # it would round to a single digit
        np.abs(values["grad_h"]).min() < 0.05,  # an update that rounding would hide
        "z" in values and (h.max() < 0 or (len(h) > 1 and h.min() > 0)),  # only one side of the activation
    ]
    return sum(map(bool, drawbacks))


SCHEME = MarkingScheme(
    order=(
        [RELU_FORGOTTEN],
        [back_through_relu],
        [bias_forgotten],
        [batch_not_averaged],
        [P_FOR_Q, Q_FOR_P],
        [not_subtracted, rate_forgotten],
        [adam.wrong_step_count],
        [adam.not_corrected, adam.wrong_factors],
        [adam.wrong_ratio],
        [sum_or_mean, c_forgotten],
        [n_forgotten],
        [repeated_word_once],
        [wrong_divisor],
        [target_row],
        [other_rows],
        [Y_MINUS_P],
        [general.logs_and_exps],
        [general.wrong_exponents],
        [UPDATED_W_OUT],
        [general.rows_for_columns],
        [general.wrong_sign],
        [wrong_target],
        [general.dropped_terms],
        [general.decimal_point],
        [point_in_the_step],
        [wrong_context],
    ),
    drawbacks=_drawbacks,
    conventions={
        "combine": {
            "mean": msg("a mean over the context words, not a sum"),
            "sum": msg("a sum over the context words, not a mean"),
        },
        "context_gradient": {
            "exact": msg("1/C of the gradient for each context word"),
            "whole": msg("the whole gradient for each context word, as in word2vec.c"),
        },
        "score_loss": {
            "sum": msg("a sum over the scores, not a mean"),
            "mean": msg("a mean over the scores, as in Dive into Deep Learning"),
        },
    },
)
