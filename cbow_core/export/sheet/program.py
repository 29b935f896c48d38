"""A Calculation as a program that the browser can run: cell patterns, and the tables that they start from."""

from dataclasses import asdict
from functools import cache
from typing import Any

import numpy as np

from cbow_core.base import limits
from cbow_core.calc import cells, roundoff
from cbow_core.calc.calculation import LEAST_SAFE, Calculation
from cbow_core.calc.functions import FUNCTIONS
from cbow_core.calc.plan import Plan

_NAMES = {function.evaluate: name for name, function in FUNCTIONS.items()}
_ROUNDING = {
    "sizes": {name: _NAMES[function.size] for name, function in FUNCTIONS.items() if function.size},
    "mostInherited": roundoff.MOST_INHERITED,
    "leastSafe": LEAST_SAFE,
    "mostDecimals": limits.DECIMALS,
}


def program_content(calculation: Calculation) -> dict[str, Any]:
    """What web/sheet/evaluate.js needs."""
    plan, others = calculation.plan, calculation.other_inputs
    supplied = _supplied(plan, has_others=others is not None)
    givens = {each.name: calculation.inputs[each.name] for each in plan.givens if not each.naming.gathers}
    givens |= {name: calculation.shown[name] for name in supplied}

    def start(own: Any) -> dict[str, Any]:
        lengths = calculation.sizes | plan.lengths(own)
        return {"givens": {name: flat(value) for name, value in own.items()}, "lengths": lengths}

    return {
        **start(givens),
        "rules": _rules(plan),
        "rounding": _ROUNDING,
        "others": list(map(start, others or ())),
        "outdates": _outdates(plan, supplied),
    }


def flat(table: Any) -> list[float]:
    return list(np.ravel(table).tolist())


@cache
def _supplied(plan: Plan, has_others: bool) -> tuple[str, ...]:
    """The results that only Python can compute: a library's, and the sums over a batch too large to send."""
    return tuple(
        each.name for each in plan.tables if each.library or (each.naming.gathers and not has_others)
    )


@cache
def _outdates(plan: Plan, supplied: tuple[str, ...]) -> dict[str, list[str]]:
    """For each editable input, the tables that have to wait for Python once it is edited."""

    def waiting(edited: str) -> list[str]:
        changed = plan.downstream([edited])
        sources = [name for name in supplied if (plan.quantities[name].naming.gathers or name) in changed]
        return sorted(plan.downstream(name for name in sources if name != edited))

    return {name: waiting(name) for name in plan.changeable}


@cache
def _rules(plan: Plan) -> dict[str, Any]:
    rules: dict[str, Any] = {}
    for name, quantity in plan.quantities.items():
        rules[name] = {"axes": quantity.axes}
        if quantity.naming.gathers:
            rules[name]["gathers"] = quantity.naming.gathers
        if quantity.naming.least_decimals:
            rules[name]["leastDecimals"] = quantity.naming.least_decimals
        if quantity.replaces:
            rules[name]["replaces"] = quantity.replaces.name
        if rule := quantity.rule:
            rules[name] |= {
                "computed": pattern_json(rule.computed),
                "roundoff": roundoff.share(rule.computed),
            }
            if rule.cell != rule.computed:
                rules[name]["byHand"] = pattern_json(rule.cell)
            if rule.safe_cell is not None:
                rules[name] |= {"safe": pattern_json(rule.safe_cell), "guards": plan.guards(name)}
    return rules


@cache
def pattern_parts(plan: Plan) -> list[cells.Pattern]:
    patterns = (
        pattern for each in plan.tables if each.rule for pattern in (each.rule.cell, each.rule.computed)
    )
    return [part for pattern in patterns for part in cells.parts(pattern)]


@cache
def steering_inputs(plan: Plan) -> list[str]:
    """The inputs that decide which cells a pattern uses: lists of ids, and flags."""
    flags = {part.flag.name for part in pattern_parts(plan) if isinstance(part, cells.Choose)}
    return [each.name for each in plan.givens if each.kind == "ids" or each.name in flags]


@cache
def pattern_json(pattern: cells.Pattern) -> Any:
    """As JSON values, with each constant written as Python writes it."""

    def written(part: Any) -> Any:
        if isinstance(part, dict):
            return {key: written(value) for key, value in part.items() if value is not None}
        if isinstance(part, tuple):
            return list(map(written, part))
        return cells.write(part, str) if isinstance(part, float) else part

    return written(pattern if isinstance(pattern, float) else asdict(pattern))
