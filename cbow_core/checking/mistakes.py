"""The usual mistakes, each as a change to the arithmetic that can be worked through and compared.

They are found from the form of a quantity's arithmetic (a division by C, a logarithm, a sum), so a
new variant has them too.
"""

import itertools
import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np

from cbow_core.base.messages import Message, msg
from cbow_core.base.numerals import Array
from cbow_core.calc.cells import Cell, Choose, Over, parts
from cbow_core.checking.attempt import Change, Rule, StudentAttempt
from cbow_core.models.word2vec.conventions import CONVENTIONS
from cbow_core.models.word2vec.step import Model

NEAREST_STAGES = 3


@dataclass(frozen=True, eq=False)
class Mistake:
    cause: str
    message: Message  # it never gives the answer away
    rules: Mapping[str, Rule]
    # Whether it can happen in one cell of a table and not in the others.
    local: bool = False


def _then(name: str, change: Change) -> dict[str, Rule]:
    return {name: lambda own: change(own.by_hand(name))}


def _with(name: str, operand: str, value: Rule) -> dict[str, Rule]:
    return {name: lambda own: own.by_hand(name, {operand: value(own)})}


def _fixed(value: object) -> Rule:
    return lambda own: np.asarray(value)


def _keeping(name: str, axis: str, kept: Array) -> dict[str, Rule]:
    def terms(along: str, values: Array) -> Array:
        return (values.T * kept).T if along == axis else values

    return {name: lambda own: own.by_hand(name, terms=terms)}


def _summed_axes(own: StudentAttempt, name: str) -> list[str]:
    return [
        part.axis for part in parts(own.pattern(name)) if isinstance(part, Over) and part.function == "add"
    ]


def _divides_by_count(own: StudentAttempt, name: str) -> bool:
    return any(call.arguments[1] == Cell("C", ()) for call in own.calls(name, "divide"))


def _is_forward(own: StudentAttempt, name: str) -> bool:
    return own.trace.plan.quantities[name] in [
        quantity
        for stage in own.trace.plan.stages
        if stage.phase == "forward"
        for quantity in stage.quantities
    ]


def _update(own: StudentAttempt, names: list[str]) -> Iterator[Mistake]:
    for name in names:
        if old := own.trace.plan.quantities[name].replaces:
            yield Mistake(
                "gradient_added",
                msg("The gradient was added. It points uphill, so it must be subtracted."),
                _then(name, partial(np.subtract, 2 * own.value(old.name))),
                local=True,
            )
            yield Mistake(
                "not_updated",
                msg("These are the weights from before the update. Subtract rate × gradient from them."),
                {name: partial(StudentAttempt.value, name=old.name)},
            )
        if "rate" in own.operands(name):
            yield Mistake(
                "rate_forgotten",
                msg("The learning rate was left out. Multiply the gradient by it first."),
                _with(name, "rate", _fixed(1.0)),
                local=True,
            )


def _context_count(own: StudentAttempt, names: list[str]) -> Iterator[Mistake]:
    count = own.value("C")
    for name in names:
        if _divides_by_count(own, name):
            if _is_forward(own, name):
                cause = "sum_for_mean"
                message = msg("A sum was taken for a mean. Divide by C, the number of context words.")
            else:
                cause = "missing_1_over_c"
                message = msg("The factor 1/C is missing. The gradient of a mean is divided by C too.")
            yield Mistake(cause, message, _then(name, partial(np.multiply, count)))
            yield Mistake(cause, message, _with(name, "C", _fixed(1.0)))
        elif "C" in own.operands(name):
            message = msg("The factor C is missing. Each context word adds a share of its own.")
            yield Mistake("missing_c", message, _with(name, "C", _fixed(1.0)))
        elif _is_forward(own, name) and "context" in _summed_axes(own, name):
            message = msg("A mean was taken, but this lesson adds up and does not divide by C.")
            yield Mistake("mean_for_sum", message, _then(name, partial(np.multiply, 1 / count)))


def _other_divisors(own: StudentAttempt, names: list[str]) -> Iterator[Mistake]:
    count, words = int(own.value("C")), len(own.trace.lesson.vocabulary)
    divisors = {
        words: msg("The division was by the vocabulary's size. Divide by C, the number of context words."),
        count + 1: msg("The division was by C + 1. The target is not one of the C context words."),
    }
    if words == count + 1:
        divisors[words] = msg(
            "The division was by the number of all the words. Divide by C, which counts only the context."
        )
    for name in (name for name in names if _divides_by_count(own, name)):
        for divisor, message in divisors.items():
            yield Mistake("wrong_divisor", message, _with(name, "C", _fixed(divisor)))


def _target_row(own: StudentAttempt, names: list[str]) -> Iterator[Mistake]:
    row = own.value("w_in")[own.value("target")[0]]

    def with_target(own: StudentAttempt, name: str, extra_count: int) -> Array:
        rows = own.value("context_rows")
        return own.by_hand(name, {"context_rows": rows + row / len(rows), "C": own.value("C") + extra_count})

    for name in (name for name in names if "context_rows" in own.operands(name)):
        message = msg("The target's own row went into h. Only the rows of the context words do.")
        for extra_count in (1, 0):
            yield Mistake(
                "target_in_h", message, {name: partial(with_target, name=name, extra_count=extra_count)}
            )
        message = msg("The target's own row was used as h. In CBOW, h is made from the context words.")
        yield Mistake("target_as_h", message, {name: _fixed(row)})


def _other_rows(own: StudentAttempt, names: list[str]) -> Iterator[Mistake]:
    """The gradient of W_in given to rows that were not fed in."""

    def given_to(uses: object, cause: str, message: Message) -> Iterator[Mistake]:
        yield Mistake(cause, message, {"x": _fixed(uses)})
        if "share" in names:  # who mistakes the rows has often no C to divide by
            yield Mistake(cause, message, {"x": _fixed(uses)} | _with("share", "C", _fixed(1.0)))

    if "x" not in names:
        return
    words = own.trace.sizes["word"]
    if own.trace.lesson.architecture == "cbow":
        message = msg("The gradient was put on the target's row. It belongs to the context words' rows.")
        yield from given_to(np.bincount(own.value("target"), minlength=words), "gradient_on_target", message)
    else:
        message = msg("The gradient was put on the context words' rows. It belongs to the centre word's row.")
        yield from given_to(
            np.bincount(own.value("context"), minlength=words), "gradient_on_context", message
        )
    message = msg("The gradient was put on every row. Only the rows that made h take it.")
    yield from given_to(np.ones(words), "gradient_on_every_row", message)


def _activation(own: StudentAttempt, names: list[str]) -> Iterator[Mistake]:
    key = own.trace.lesson.activation
    activation = CONVENTIONS["activation"][key].name
    if "z" in own.trace and "h" in names:
        message = msg("{activation} was not applied: z was taken as h.", activation=activation)
        yield Mistake("activation_forgotten", message, {"h": lambda own: own.value("z")})
    if "grad_z" in names:
        message = msg(
            "{activation} was applied to the gradient itself. Multiply the gradient by {activation}'s "
            "slope at z instead.",
            activation=activation,
        )
        rules: dict[str, Rule] = {"grad_z": lambda own: own.by_hand("h", {"z": own.value("grad_h")})}
        yield Mistake(f"{key}_on_gradient", message, rules)
        message = msg(
            "The gradient went back unchanged. Multiply it by {activation}'s slope at z.",
            activation=activation,
        )
        yield Mistake(
            "slope_forgotten", message, _with("grad_z", "slope", _fixed(np.ones(own.trace.lesson.dim)))
        )


def _biases(own: StudentAttempt, names: list[str]) -> Iterator[Mistake]:
    for name in (name for name in names if _is_forward(own, name)):
        for bias in (each for each in own.operands(name) if each in own.trace.plan.weights):
            if (value := own.value(bias)).ndim == 1:
                message = msg("The bias {bias} was not added.", bias=own.trace.plan.quantities[bias].symbol)
                yield Mistake("bias_forgotten", message, _with(name, bias, _fixed(0 * value)))


def _batch(own: StudentAttempt, names: list[str]) -> Iterator[Mistake]:
    for name in names:
        if "B" in own.operands(name):
            message = msg(
                "The batch was added up, but not averaged. Divide by B, the number of its examples."
            )
            yield Mistake("batch_sum_for_mean", message, _with(name, "B", _fixed(1.0)))
            message = msg("Only this example was used. The batch takes the mean over all its examples.")
            alone = name.removeprefix("mean_")
            yield Mistake("batch_left_out", message, {name: partial(StudentAttempt.value, name=alone)})


def _complements(own: StudentAttempt, names: list[str]) -> Iterator[Mistake]:
    """p and 1 − p taken for each other, where the right answer is “no”."""
    for name in names:
        if isinstance(own.pattern(name), Choose):
            message = msg("p was used where y is 0. There the right answer's probability q is 1 − p.")
            yield Mistake("p_for_q", message, _with(name, "y", _fixed(np.ones_like(own.value("y")))))
        if own.calls(name, "sigmoid"):
            message = msg("σ(−u) was taken as p where y is 0. That number belongs in q; p is always σ(u).")
            yield Mistake("q_for_p", message, _then(name, lambda p: np.where(own.value("y"), p, 1 - p)))


def _repeats(own: StudentAttempt, names: list[str]) -> Iterator[Mistake]:
    message = msg("A repeated word was counted once. It counts each time it appears.")
    singly = []
    for name in names:
        for axis in _summed_axes(own, name):
            labels = own.trace.axes[axis].labels
            if len(set(labels)) < len(labels):
                first = np.zeros(len(labels))
                first[np.unique(labels, return_index=True)[1]] = 1
                singly.append(_keeping(name, axis, first))
    together = {name: rule for rules in singly for name, rule in rules.items()}
    distinct = {"C": _fixed(len(set(own.trace.example.context)))}
    for rules in [*singly, together] if singly else ():
        yield Mistake("repeated_word_once", message, rules)
        yield Mistake("repeated_word_once", message, rules | distinct)


def _error(own: StudentAttempt, names: list[str]) -> Iterator[Mistake]:
    if "error" in names:
        message = msg("The error was taken as y − p. Here it is p − y: the prediction minus the answer.")
        yield Mistake("y_minus_p", message, _then("error", np.negative))


def _functions(own: StudentAttempt, names: list[str]) -> Iterator[Mistake]:
    for name in names:
        for base in (10, 2) if own.calls(name, "ln") else ():
            yield Mistake(
                f"log_base_{base}",
                msg("The logarithm was taken to base {base}. Use the natural one, ln.", base=base),
                _then(name, partial(np.multiply, 1 / math.log(base))),
            )
        if own.pattern(name) in own.calls(name, "exp"):
            message = msg("The scores were used as they are. Take exp of each one first.")
            yield Mistake("exp_forgotten", message, _then(name, np.log))


def _exponentials(own: StudentAttempt, names: list[str]) -> Iterator[Mistake]:
    def scaled(name: str, factor: float) -> dict[str, Rule]:
        (scores,) = own.operands(name)
        return _with(name, scores, lambda own: factor * own.value(scores))

    for name in (name for name in names if own.pattern(name) in own.calls(name, "exp", "sigmoid")):
        message = msg("A power of 10 was taken. exp is a power of e = 2.718…, on a calculator eˣ.")
        yield Mistake("exp_base_10", message, scaled(name, math.log(10)))
        message = msg("exp(−u) was taken. The softmax takes exp(u), so that a higher score gets more.")
        if own.calls(name, "sigmoid"):
            message = msg("The sign in the exponent is wrong. σ(u) is 1 / (1 + exp(−u)).")
        yield Mistake("exp_wrong_sign", message, scaled(name, -1))


def _updated_weights(own: StudentAttempt, names: list[str]) -> Iterator[Mistake]:
    def from_new_weights(own: StudentAttempt, name: str = "grad_h") -> Array:
        copies = [each for each in own.operands(name) if own.operands(each) == ["w_out"]]
        swaps = {each: from_new_weights(own, each) for each in copies}
        return own.by_hand(name, {"w_out": own.value("w_out_new"), **swaps})

    if "grad_h" in names:
        message = msg("The updated W_out was used. Every gradient uses the weights from before the update.")
        yield Mistake("updated_w_out", message, {"grad_h": from_new_weights})


def _turned(matrix: Array) -> Array:
    """Rows read as columns, as far as a matrix that is not square allows."""
    turned, side = np.full(matrix.shape, np.nan), min(matrix.shape)
    turned[:side, :side] = matrix.T[:side, :side]
    return turned


def _rows_and_columns(own: StudentAttempt, names: list[str]) -> Iterator[Mistake]:
    arrays, quantities = own.trace.arrays, own.trace.plan.quantities
    for name in names:
        for matrix in (each for each in (*own.operands(name), name) if arrays[each].ndim == 2):
            rules = _then(name, _turned)
            if matrix != name:
                rules = _with(name, matrix, partial(lambda each, own: _turned(own.value(each)), matrix))
            message = msg(
                "Rows and columns of {matrix} were mixed up. Check which way its labels run.",
                matrix=quantities[matrix].symbol,
            )
            yield Mistake("row_for_column", message, rules, local=True)
        for right, wrong in itertools.permutations(own.trace.plan.weights, 2):
            could_pass = arrays[right].ndim == 2 and arrays[wrong].T.shape == arrays[right].shape
            if could_pass and right in own.operands(name):
                swapped = msg(
                    "A word's vector was read from {wrong}. Here it comes from {right}.",
                    wrong=quantities[wrong].symbol,
                    right=quantities[right].symbol,
                )
                yield Mistake("row_for_column", swapped, _with(name, right, _fixed(arrays[wrong].T)))


def _other_words(own: StudentAttempt, names: list[str], place: int | None) -> Iterator[Mistake]:
    """Another word in place of the target, or of the context word at one place."""
    trace, model = own.trace, Model(own.trace.lesson)
    negatives = trace.axes["negative"].labels if "negative" in trace.axes else None
    example = trace.example.model_copy(update={"negatives": negatives})
    read = {part.name for name in names for part in parts(own.pattern(name)) if isinstance(part, Cell)}
    role = "target" if place is None else "context"
    if read.isdisjoint(
        [role, *(model.scored(example, trace.lesson.draw) if role == model.predicted else ())]
    ):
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
        givens = model.givens(other, trace.lesson.draw)
        changed = {
            name for name in read & givens.keys() if not np.array_equal(givens[name], trace.givens[name])
        }
        if changed and all(np.shape(givens[name]) == trace.arrays[name].shape for name in changed):
            yield Mistake(cause, message, {name: _fixed(givens[name]) for name in changed})


def _wrong_target(own: StudentAttempt, names: list[str]) -> Iterator[Mistake]:
    yield from _other_words(own, names, None)
    if "y" in own.trace.givens and any("y" in own.operands(name) for name in names):
        y = own.trace.arrays["y"]
        message = msg(
            "The right answers y were put in the wrong places. Check where y is 1 and where it is 0."
        )
        for wrong in itertools.chain([1 - y], (np.roll(y, shift) for shift in range(1, len(y)))):
            yield Mistake("wrong_target", message, {"y": _fixed(wrong)})


def _wrong_context(own: StudentAttempt, names: list[str]) -> Iterator[Mistake]:
    for place in range(len(own.trace.example.context)):
        yield from _other_words(own, names, place)


def _dropped_terms(own: StudentAttempt, names: list[str]) -> Iterator[Mistake]:
    # Among all the terms of every earlier stage, one would often fit by chance.
    for name in names[:NEAREST_STAGES]:
        symbol = own.trace.plan.quantities[name].symbol
        for axis in _summed_axes(own, name):
            labels = own.trace.axes[axis].labels
            for index, label in enumerate(labels if len(labels) > 1 else ()):
                term = msg("dimension {number}", number=label) if axis == "dim" else f"“{label}”"
                message = msg(
                    "The term for {term} was left out of the sum that makes {symbol}.",
                    term=term,
                    symbol=symbol,
                )
                kept = np.asarray(np.arange(len(labels)) != index, dtype=float)
                yield Mistake("dropped_term", message, _keeping(name, axis, kept), local=name == names[0])
        if "y" in own.operands(name) and not _is_forward(own, name):
            message = msg("y was not subtracted.")
            yield Mistake("dropped_term", message, _with(name, "y", _fixed(0 * own.value("y"))))


def _sign(own: StudentAttempt, names: list[str]) -> Iterator[Mistake]:
    message = msg("The size is right, but the sign is wrong.")
    yield Mistake("wrong_sign", message, _then(names[0], np.negative), local=True)


def _decimal_point(own: StudentAttempt, names: list[str]) -> Iterator[Mistake]:
    def shifted(factor: float, decimals: int, values: Array) -> Array:
        # A written 0 has no digits to misplace, though any number can be shifted until it reads as 0.
        return np.where(own.written[names[0]] != 0, np.round(values * factor, decimals), values)

    for factor in (10, 0.1, 100, 0.01, 1000, 0.001):
        message = msg("The digits are right, but the decimal point is out of place.")
        for decimals in (12, 1) if factor > 1 else (12,):  # 0.313 becomes 31.3, which is judged as 31.30
            rules = _then(names[0], partial(shifted, factor, decimals))
            yield Mistake("decimal_point", message, rules, local=True)
        for name in (name for name in names[1:] if "rate" in own.operands(name)):
            message = msg("The decimal point is out of place in rate × gradient.")
            yield Mistake("decimal_point", message, _then(name, partial(np.multiply, factor)), local=True)


# Where two explain the same cells, the earlier is named.
_KINDS: tuple[Callable[[StudentAttempt, list[str]], Iterator[Mistake]], ...] = (
    _activation, _biases, _batch, _complements, _update, _context_count, _repeats, _other_divisors,
    _target_row, _other_rows, _error, _functions, _exponentials, _updated_weights, _rows_and_columns, _sign,
    _wrong_target, _dropped_terms, _decimal_point, _wrong_context,
)  # fmt: skip


def possible_mistakes(own: StudentAttempt, name: str, most_of_a_kind: int) -> Iterator[tuple[int, Mistake]]:
    """What could have gone wrong in a quantity, or in the unwritten stages that lead to it.

    Each comes with the number of its kind that have been tried so far.
    """
    if name not in own.trace.givens:
        names = [name, *own.unwritten(name)]
        for kind in _KINDS:
            yield from enumerate(itertools.islice(kind(own, names), most_of_a_kind), 1)
