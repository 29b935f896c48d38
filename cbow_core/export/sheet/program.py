"""A step as a program that the browser can work: cell patterns, and the tables that they start from."""

from dataclasses import asdict
from functools import cache
from typing import Any

import numpy as np

from cbow_core.base import limits
from cbow_core.calc import cells, roundoff
from cbow_core.calc.calculation import LEAST_SAFE
from cbow_core.calc.functions import FUNCTIONS
from cbow_core.calc.plan import Plan
from cbow_core.models.word2vec.trace import Trace

# With more weights than these, the app keeps the arithmetic on the server.
MOST_WEIGHTS = 5_000

_NAMES = {function.evaluate: name for name, function in FUNCTIONS.items()}
_ROUNDING = {
    "sizes": {name: _NAMES[function.size] for name, function in FUNCTIONS.items() if function.size},
    "mostInherited": roundoff.MOST_INHERITED,
    "leastSafe": LEAST_SAFE,
    "mostDecimals": limits.DECIMALS,
}


def has_whole_batch(trace: Trace) -> bool:
    return len(trace.others_in_full) == len(trace.others)


def can_be_held(trace: Trace) -> bool:
    return (
        has_whole_batch(trace) and sum(trace.inputs[name].size for name in trace.plan.weights) <= MOST_WEIGHTS
    )


def program_content(trace: Trace) -> dict[str, Any]:
    """What web/sheet/evaluate.js needs."""
    givens = {name: _flat(value) for name, value in trace.inputs.items()} | {"B": [len(trace.others) + 1]}
    others = [
        {"givens": {name: _flat(value) for name, value in each.items()}, "lengths": _lengths(trace, each)}
        for each in trace.others_in_full
    ]
    return {
        "rules": _rules(trace.plan),
        "rounding": _ROUNDING,
        "givens": givens,
        "lengths": _lengths(trace, {}),
        "others": others,
    }


def _flat(value: Any) -> list[float]:
    return list(np.ravel(value).tolist())


def _lengths(trace: Trace, givens: dict[str, Any]) -> dict[str, int]:
    return trace.plan.lengths({**trace.inputs, **givens})


@cache
def _rules(plan: Plan) -> dict[str, Any]:
    rules: dict[str, Any] = {}
    for name, quantity in plan.quantities.items():
        rules[name] = {"axes": quantity.axes}
        if quantity.naming.gathers:
            rules[name]["gathers"] = quantity.naming.gathers
        if quantity.replaces:
            rules[name]["replaces"] = quantity.replaces.name
        if rule := quantity.rule:
            rules[name] |= {"computed": spelt(rule.computed), "dust": roundoff.share(rule.computed)}
            if rule.cell != rule.computed:
                rules[name]["byHand"] = spelt(rule.cell)
            if rule.safe_cell is not None:
                rules[name] |= {"safe": spelt(rule.safe_cell), "guards": plan.guards(name)}
    return rules


@cache
def spelt(pattern: cells.Pattern) -> Any:
    """As JSON values, with each constant written as Python writes it."""

    def written(part: Any) -> Any:
        if isinstance(part, dict):
            return {key: written(value) for key, value in part.items() if value is not None}
        if isinstance(part, tuple):
            return list(map(written, part))
        return cells.write(part, str) if isinstance(part, float) else part

    return written(pattern if isinstance(pattern, float) else asdict(pattern))
