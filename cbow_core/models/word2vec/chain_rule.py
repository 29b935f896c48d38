"""One weight's gradient as a product of factors, read off the backward stages; and why it is zero."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from cbow_core.base.messages import Message, excerpt, msg
from cbow_core.base.numerals import format_number
from cbow_core.calc import cells
from cbow_core.calc.cells import Applied, Expression, Over, Ref
from cbow_core.models.word2vec.trace import Trace

LONGEST_WORKING = 200

_ERROR = msg("How the loss changes with this score. This is the score's error.")
_ADDED = msg("A bias is added, so the sum changes by as much as the bias does.")
# What the factor that each gradient brings to the chain means.
_MEANINGS = {
    "error": _ERROR,
    "column_error": _ERROR,
    "grad_w_out": msg(
        "How the score changes with the weight. This is the number of h that the weight multiplies."
    ),
    "grad_b_out": _ADDED,
    "grad_h": msg("How the loss changes with h: the sum of each score's error × its weight."),
    "grad_z": msg("How h changes with z: the slope of the activation."),
    "grad_b_hidden": _ADDED,
    "grad_w_in": msg("How the combined rows change with the weight: this word's share of them."),
}


class Factor(NamedTuple):
    symbol: str
    meaning: Message
    working: str
    value: float


class _Link(NamedTuple):
    """A gradient's cell, as an earlier gradient's times some cells and divided by others."""

    cell: Ref
    earlier: Ref
    times: list[Ref]
    over: list[Ref]

    def value(self, trace: Trace) -> float:
        times, over = ([trace.shown[name][at] for name, at in each] for each in (self.times, self.over))
        return float(np.prod(times) / np.prod(over))


def _is_gradient(trace: Trace, cell: Ref) -> bool:
    return trace.plan.quantities[cell.name].naming.with_respect_to is not None


def _factors(trace: Trace, product: Expression, divides: bool = False) -> Iterator[tuple[Ref, bool]]:
    """The cells that are multiplied, and whether each divides. A gradient under another name is opened."""
    match product:
        case Applied("multiply" | "divide" as function, arguments):
            for place, argument in enumerate(arguments):
                yield from _factors(trace, argument, divides != (function == "divide" and place > 0))
        case Ref() if _hides_a_gradient(trace, product):
            yield from _factors(trace, trace.expression(product), divides)
        case Ref():
            yield product, divides


def _hides_a_gradient(trace: Trace, cell: Ref) -> bool:
    if cell.name in trace.givens or _is_gradient(trace, cell):
        return False
    return any(_is_gradient(trace, each) for each in cells.references(trace.expression(cell)))


def _links(trace: Trace, weight: Ref) -> list[_Link]:
    """From the weight toward the loss, as far as a gradient that is a sum or a difference."""
    links, cell = [], Ref(f"grad_{weight.name}", weight.at)
    while not isinstance(trace.pattern(cell.name), Over):
        factors = list(_factors(trace, trace.expression(cell)))
        earlier = next((each for each, _ in factors if _is_gradient(trace, each)), None)
        if earlier is None:
            break
        times = [each for each, divides in factors if not divides and each != earlier]
        links.append(_Link(cell, earlier, times, [each for each, divides in factors if divides]))
        cell = earlier
    return links


def _working(trace: Trace, cell: Ref, decimals: int) -> str:
    """A cell's arithmetic, without its result."""
    return excerpt(trace.arithmetic(cell, decimals).rpartition(" = ")[0], LONGEST_WORKING)


def _local_working(trace: Trace, link: _Link, decimals: int) -> str:
    """`x[i] / C = 1 / 2`, or "" for a link that passes its gradient on unchanged."""

    def written(leaf: Callable[[Ref], str]) -> str:
        return " / ".join([" × ".join(map(leaf, link.times)), *map(leaf, link.over)])

    if len(link.times) + len(link.over) > 1:
        return f"{written(trace.label)} = {written(lambda cell: trace.text(cell, decimals))}"
    if link.times and link.times[0].name not in trace.plan.counts:
        return _working(trace, link.times[0], decimals)
    return written(trace.label)


def _variable(trace: Trace, gradient: Ref) -> str:
    """`h[1]`, for the cell ∂L/∂h[1]."""
    name = trace.plan.quantities[gradient.name].naming.with_respect_to
    return trace.label(gradient, trace.plan.quantities[str(name)].symbol)


def _symbol(trace: Trace, link: _Link) -> str:
    return f"∂{_variable(trace, link.earlier)}/∂{_variable(trace, link.cell)}"


def chain_rule(trace: Trace, cell: Ref, decimals: int) -> tuple[Factor, ...]:
    """The example's own gradient, from the loss inward to the weight. The trace's must be the exact ones."""
    links = _links(trace, cell)
    first = links[-1].earlier
    symbol, value = f"∂L/∂{_variable(trace, first)}", float(trace.shown[first.name][first.at])
    factors = [Factor(symbol, _MEANINGS[first.name], _working(trace, first, decimals), value)]
    for link in reversed(links):
        symbol, working = _symbol(trace, link), _local_working(trace, link, decimals)
        factors.append(Factor(symbol, _MEANINGS[link.cell.name], working or symbol, link.value(trace)))
    return tuple(factors)


def over_batch(trace: Trace, cell: Ref, decimals: int) -> Factor | None:
    """From the example's own gradient to the batch's, which the update uses."""
    if not trace.plan.has_batch:
        return None
    own, rest, mean = (Ref(f"{prefix}grad_{cell.name}", cell.at) for prefix in ("", "rest_", "mean_"))
    working = Applied("divide", (Applied("add", (own, rest)), Ref("B", ())))
    return Factor(
        trace.label(mean),
        msg("The update uses the mean of this gradient and those of the batch's other examples."),
        cells.write(working, lambda each: trace.text(each, decimals)),
        float(trace.shown[mean.name][mean.at]),
    )


def why_zero(trace: Trace, cell: Ref) -> Message | None:
    """Why the gradient that updates this weight is zero, or too small to matter; None if it is neither."""
    gradient = abs(float(trace.shown[trace.plan.gradient(cell.name)][cell.at]))
    if gradient > 1e-8:
        return None
    links = _links(trace, cell)
    reason = next(filter(None, (_why_blocked(trace, link) for link in links)), None)
    if trace.others and (not reason or trace.shown[f"rest_grad_{cell.name}"][cell.at]):
        return msg("Over the whole batch, this weight's gradient is 0 or very close to 0.")
    if reason:
        return reason
    first = links[-1].earlier
    tiny = [_symbol(trace, link) for link in links if abs(link.value(trace)) < 1e-6]
    if not tiny and _terms_cancel(trace, first):
        return msg(
            "The positive and negative errors cancel out, leaving {rest}. The loss is flat along this "
            "weight.",
            rest=format_number(gradient),
        )
    if abs(trace.shown[first.name][first.at]) < 1e-6:
        tiny.append(f"∂L/∂{_variable(trace, first)}")
    if tiny:
        return msg("The factor {factor} is 0 or very close to 0, so the gradient is too.", factor=tiny[0])
    return msg("The factors are small, and their product is only {rest}.", rest=format_number(gradient))


def _terms_cancel(trace: Trace, cell: Ref) -> bool:
    """Whether the cell is a sum along an axis, and far smaller than its terms."""
    expression = trace.expression(cell)
    if not (isinstance(expression, Applied) and expression.function == "add"):
        return False
    terms = [
        cells.evaluate(term, lambda each: trace.shown[each.name][each.at]) for term in expression.arguments
    ]
    return bool(abs(sum(terms)) < 1e-6 * sum(map(abs, terms)))


def _why_blocked(trace: Trace, link: _Link) -> Message | None:
    """Why nothing at all comes through this link of the chain."""
    if link.earlier.name == "column_error" and link.earlier.at[0] not in trace.arrays["scored"]:
        return msg("This column is not scored in this step, so it has no effect on the loss.")
    for name, at in (each for each in link.times if trace.shown[each.name][each.at] == 0):
        if at in trace.marks.get(name, ()):
            return trace.marks[name][at]
        if name == "x":
            word = trace.lesson.vocabulary[at[0]]
            return msg(
                "“{word}” is not fed in for this example, so its row has no effect on the loss.", word=word
            )
        if name == "h":
            return msg("This weight multiplies a part of h that is 0, so changing it changes no score.")
    if link.earlier.name == "grad_h" and not trace.arrays["w_out"][link.earlier.at].any():
        return msg(
            "The weights of W_out that read this part of h are all 0, so no error comes back through them."
        )
    return None
