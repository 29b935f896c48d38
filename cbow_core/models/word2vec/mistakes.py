"""How a word2vec step is marked: the usual mistakes, the conventions, and what suits hand work.

Most mistakes are found from the form of a quantity's arithmetic, such as a division by C, so a new variant
has them too.
"""

import itertools
from collections.abc import Iterator
from functools import partial
from typing import cast

import numpy as np

from cbow_core.base.messages import Message, msg
from cbow_core.base.numerals import Array
from cbow_core.calc import general_mistakes as general
from cbow_core.calc.attempt import StudentAttempt
from cbow_core.calc.cells import Cell, Choose, parts
from cbow_core.calc.general_mistakes import fixed, then, with_operand, with_terms
from cbow_core.calc.mistakes import MarkingScheme, Mistake, Rule
from cbow_core.models.word2vec.adam_mistakes import in_adam
from cbow_core.models.word2vec.conventions import CONVENTIONS
from cbow_core.models.word2vec.trace import Trace


def _trace(attempt: StudentAttempt) -> Trace:
    return cast(Trace, attempt.calculation)


def _divides_by_count(attempt: StudentAttempt, name: str) -> bool:
    return any(call.arguments[1] == Cell("C", ()) for call in attempt.calls(name, "divide"))


def _is_forward(attempt: StudentAttempt, name: str) -> bool:
    return attempt.plan.quantities[name] in [
        quantity for stage in attempt.plan.stages if stage.phase == "forward" for quantity in stage.quantities
    ]


_UPDATE_MESSAGES = {
    "sgd": (
        msg("The gradient was added. It points uphill, so it must be subtracted."),
        msg("These are the weights from before the update. Subtract rate × gradient from them."),
        msg("The learning rate was left out. Multiply the gradient by it first."),
    ),
    "adam": (
        msg("The step was added. It must be subtracted."),
        msg("These are the weights from before the update. Subtract rate × ratio from them."),
        msg("The learning rate was left out. Multiply the ratio by it first."),
    ),
}


def _update(attempt: StudentAttempt, names: list[str]) -> Iterator[Mistake]:
    added, not_updated, no_rate = _UPDATE_MESSAGES[_trace(attempt).lesson.optimizer]
    for name in names:
        if (old := attempt.plan.quantities[name].replaces) and old.name in attempt.plan.weights:
            yield Mistake(
                "gradient_added",
                added,
                then(name, partial(np.subtract, 2 * attempt.value(old.name))),
                local=True,
            )
            yield Mistake(
                "not_updated",
                not_updated,
                {name: partial(StudentAttempt.value, name=old.name)},
            )
        if "rate" in attempt.operands(name):
            yield Mistake(
                "rate_forgotten",
                no_rate,
                with_operand(name, "rate", fixed(1.0)),
                local=True,
            )


def _context_count(attempt: StudentAttempt, names: list[str]) -> Iterator[Mistake]:
    count = attempt.value("C")
    for name in names:
        if _divides_by_count(attempt, name):
            if _is_forward(attempt, name):
                cause = "sum_for_mean"
                message = msg("A sum was taken for a mean. Divide by C, the number of context words.")
            else:
                cause = "missing_1_over_c"
                message = msg("The factor 1/C is missing. The gradient of a mean is divided by C too.")
            yield Mistake(cause, message, then(name, partial(np.multiply, count)))
            yield Mistake(cause, message, with_operand(name, "C", fixed(1.0)))
        elif "C" in attempt.operands(name):
            message = msg("The factor C is missing. Each context word adds a share of its own.")
            yield Mistake("missing_c", message, with_operand(name, "C", fixed(1.0)))
        elif _is_forward(attempt, name) and "context" in attempt.summed_axes(name):
            message = msg("A mean was taken, but this lesson adds up and does not divide by C.")
            yield Mistake("mean_for_sum", message, then(name, partial(np.multiply, 1 / count)))


def _score_count(attempt: StudentAttempt, names: list[str]) -> Iterator[Mistake]:
    message = msg("A sum was taken for a mean. Divide by N, the number of scores.")
    for name in (name for name in names if "N" in attempt.operands(name)):
        yield Mistake("missing_1_over_n", message, with_operand(name, "N", fixed(1.0)))


def _other_divisors(attempt: StudentAttempt, names: list[str]) -> Iterator[Mistake]:
    count, words = int(attempt.value("C")), len(_trace(attempt).lesson.vocabulary)
    divisors = {
        words: msg("The division was by the vocabulary's size. Divide by C, the number of context words."),
        count + 1: msg("The division was by C + 1. The target is not one of the C context words."),
    }
    if words == count + 1:
        divisors[words] = msg(
            "The division was by the number of all the words. Divide by C, which counts only the context."
        )
    for name in (name for name in names if _divides_by_count(attempt, name)):
        for divisor, message in divisors.items():
            yield Mistake("wrong_divisor", message, with_operand(name, "C", fixed(divisor)))


def _target_row(attempt: StudentAttempt, names: list[str]) -> Iterator[Mistake]:
    row = attempt.value("w_in")[attempt.value("target")[0]]

    def with_target(attempt: StudentAttempt, name: str, extra_count: int) -> Array:
        rows = attempt.value("context_rows")
        return attempt.by_hand(
            name, {"context_rows": rows + row / len(rows), "C": attempt.value("C") + extra_count}
        )

    for name in (name for name in names if "context_rows" in attempt.operands(name)):
        message = msg("The target's own row went into h. Only the rows of the context words do.")
        for extra_count in (1, 0):
            yield Mistake(
                "target_in_h", message, {name: partial(with_target, name=name, extra_count=extra_count)}
            )
        message = msg("The target's own row was used as h. In CBOW, h is made from the context words.")
        yield Mistake("target_as_h", message, {name: fixed(row)})


def _other_rows(attempt: StudentAttempt, names: list[str]) -> Iterator[Mistake]:
    """The gradient of W_in given to rows that were not fed in."""

    def given_to(uses: object, cause: str, message: Message) -> Iterator[Mistake]:
        yield Mistake(cause, message, {"x": fixed(uses)})
        if "share" in names:  # a student who takes the wrong rows often has no C to divide by
            yield Mistake(cause, message, {"x": fixed(uses)} | with_operand("share", "C", fixed(1.0)))

    if "x" not in names:
        return
    words = attempt.calculation.sizes["word"]
    if _trace(attempt).lesson.architecture == "cbow":
        message = msg("The gradient was put on the target's row. It belongs to the context words' rows.")
        yield from given_to(
            np.bincount(attempt.value("target"), minlength=words), "gradient_on_target", message
        )
    else:
        message = msg("The gradient was put on the context words' rows. It belongs to the centre word's row.")
        yield from given_to(
            np.bincount(attempt.value("context"), minlength=words), "gradient_on_context", message
        )
    message = msg("The gradient was put on every row. Only the rows that made h take it.")
    yield from given_to(np.ones(words), "gradient_on_every_row", message)


def _activation(attempt: StudentAttempt, names: list[str]) -> Iterator[Mistake]:
    key = _trace(attempt).lesson.activation
    activation = CONVENTIONS["activation"][key].name
    if "z" in attempt.plan.quantities and "h" in names:
        message = msg("{activation} was not applied: z was taken as h.", activation=activation)
        yield Mistake("activation_forgotten", message, {"h": lambda attempt: attempt.value("z")})
    if "grad_z" in names:
        message = msg(
            "{activation} was applied to the gradient itself. Multiply the gradient by {activation}'s "
            "slope at z instead.",
            activation=activation,
        )
        rules: dict[str, Rule] = {
            "grad_z": lambda attempt: attempt.by_hand("h", {"z": attempt.value("grad_h")})
        }
        yield Mistake(f"{key}_on_gradient", message, rules)
        message = msg(
            "The gradient went back unchanged. Multiply it by {activation}'s slope at z.",
            activation=activation,
        )
        yield Mistake(
            "slope_forgotten",
            message,
            with_operand("grad_z", "slope", fixed(np.ones(_trace(attempt).lesson.dim))),
        )


def _biases(attempt: StudentAttempt, names: list[str]) -> Iterator[Mistake]:
    for name in (name for name in names if _is_forward(attempt, name)):
        for bias in (each for each in attempt.operands(name) if each in attempt.plan.weights):
            if (value := attempt.value(bias)).ndim == 1:
                message = msg("The bias {bias} was not added.", bias=attempt.plan.quantities[bias].symbol)
                yield Mistake("bias_forgotten", message, with_operand(name, bias, fixed(0 * value)))


def _batch(attempt: StudentAttempt, names: list[str]) -> Iterator[Mistake]:
    for name in names:
        if "B" in attempt.operands(name):
            message = msg(
                "The batch was added up, but not averaged. Divide by B, the number of its examples."
            )
            yield Mistake("batch_sum_for_mean", message, with_operand(name, "B", fixed(1.0)))
            message = msg("Only this example was used. The batch takes the mean over all its examples.")
            alone = name.removeprefix("mean_")
            yield Mistake("batch_left_out", message, {name: partial(StudentAttempt.value, name=alone)})


def _complements(attempt: StudentAttempt, names: list[str]) -> Iterator[Mistake]:
    """p and 1 − p taken for each other, where the right answer is “no”."""
    for name in names:
        if isinstance(attempt.pattern(name), Choose):
            message = msg("p was used where y is 0. There the right answer's probability q is 1 − p.")
            yield Mistake(
                "p_for_q", message, with_operand(name, "y", fixed(np.ones_like(attempt.value("y"))))
            )
        if attempt.calls(name, "sigmoid"):
            message = msg("σ(−u) was taken as p where y is 0. That number belongs in q; p is always σ(u).")
            yield Mistake("q_for_p", message, then(name, lambda p: np.where(attempt.value("y"), p, 1 - p)))


def _repeats(attempt: StudentAttempt, names: list[str]) -> Iterator[Mistake]:
    message = msg("A repeated word was counted once. It counts each time it appears.")
    singly = []
    for name in names:
        for axis in attempt.summed_axes(name):
            labels = attempt.calculation.axes[axis].labels
            if len(set(labels)) < len(labels):
                first = np.zeros(len(labels))
                first[np.unique(labels, return_index=True)[1]] = 1
                singly.append(with_terms(name, axis, first))
    together = {name: rule for rules in singly for name, rule in rules.items()}
    distinct = {"C": fixed(len(set(_trace(attempt).example.context)))}
    for rules in [*singly, together] if singly else ():
        yield Mistake("repeated_word_once", message, rules)
        yield Mistake("repeated_word_once", message, rules | distinct)


def _error(attempt: StudentAttempt, names: list[str]) -> Iterator[Mistake]:
    if "error" in names:
        message = msg("The error was taken as y − p. Here it is p − y: the prediction minus the answer.")
        yield Mistake("y_minus_p", message, then("error", np.negative))


def _updated_weights(attempt: StudentAttempt, names: list[str]) -> Iterator[Mistake]:
    def from_new_weights(attempt: StudentAttempt, name: str = "grad_h") -> Array:
        copies = [each for each in attempt.operands(name) if attempt.operands(each) == ["w_out"]]
        swaps = {each: from_new_weights(attempt, each) for each in copies}
        return attempt.by_hand(name, {"w_out": attempt.value("w_out_new"), **swaps})

    if "grad_h" in names:
        message = msg("The updated W_out was used. Every gradient uses the weights from before the update.")
        yield Mistake("updated_w_out", message, {"grad_h": from_new_weights})


def _other_words(attempt: StudentAttempt, names: list[str], place: int | None) -> Iterator[Mistake]:
    """Another word in place of the target, or of the context word at one place."""
    trace = _trace(attempt)
    negatives = trace.axes["negative"].labels if "negative" in trace.axes else None
    example = trace.example.model_copy(update={"negatives": negatives})
    read = {part.name for name in names for part in parts(attempt.pattern(name)) if isinstance(part, Cell)}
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


def _wrong_target(attempt: StudentAttempt, names: list[str]) -> Iterator[Mistake]:
    yield from _other_words(attempt, names, None)
    if "y" in attempt.calculation.givens and any("y" in attempt.operands(name) for name in names):
        y = attempt.calculation.arrays["y"]
        message = msg(
            "The right answers y were put in the wrong places. Check where y is 1 and where it is 0."
        )
        for wrong in itertools.chain([1 - y], (np.roll(y, shift) for shift in range(1, len(y)))):
            yield Mistake("wrong_target", message, {"y": fixed(wrong)})


def _wrong_context(attempt: StudentAttempt, names: list[str]) -> Iterator[Mistake]:
    for place in range(len(_trace(attempt).example.context)):
        yield from _other_words(attempt, names, place)


def _point_in_the_update(attempt: StudentAttempt, names: list[str]) -> Iterator[Mistake]:
    message = msg("The decimal point is out of place in rate × gradient.")
    if _trace(attempt).lesson.optimizer == "adam":
        message = msg("The decimal point is out of place in rate × ratio.")
    for factor, name in itertools.product(general.DECIMAL_SHIFTS, names[1:]):
        if "rate" in attempt.operands(name):
            yield Mistake("decimal_point", message, then(name, partial(np.multiply, factor)), local=True)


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
    mistakes=(
        _activation, _biases, _batch, _complements, _update, in_adam, _context_count, _score_count, _repeats,
        _other_divisors, _target_row, _other_rows, _error, general.logs_and_exps, general.wrong_exponents,
        _updated_weights, general.rows_for_columns, general.wrong_sign, _wrong_target, general.dropped_terms,
        general.decimal_point, _point_in_the_update, _wrong_context,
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
)  # fmt: skip
