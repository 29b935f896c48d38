"""Named tables as a plain Python function. The code that a person reads is the code that runs."""

import re
from collections.abc import Callable
from functools import cache
from types import CodeType
from typing import Any, NamedTuple

import numpy as np

from cbow_core.calc.operations import Named


class Program(NamedTuple):
    # It takes what it needs by name, ignores the rest, and gives a tuple.
    run: Callable[..., tuple[Any, ...]]
    needs: frozenset[str]


@cache
def line(table: Named) -> CodeType:
    """A result's NumPy, compiled."""
    assert table.rule
    return compile(table.rule.code, table.name, "eval")


@cache
def program(tables: tuple[Named, ...], wanted: tuple[str, ...], known: tuple[str, ...] = ()) -> Program:
    """Only the lines that lead to the wanted tables, from the givens and from any results already `known`."""
    body, parameters = f"return ({''.join(f'{name}, ' for name in wanted)})", []
    for table in reversed(tables):
        use = re.compile(rf"(?<![\w.]){table.name}\b")
        uses = len(use.findall(body))
        if uses and (not table.rule or table.name in known):
            parameters.append(table.name)
        elif table.rule and uses == 1:
            # Unnamed, a large array is overwritten by the next operation, which spares fresh memory pages.
            body = use.sub(table.rule.numpy.bracketed(), body)
        elif table.rule and uses:
            body = f"{table.name} = {table.rule.code}; {body}"
    scope: dict[str, Any] = {"np": np}
    # The source comes from the rules alone; no input ever reaches it.
    exec(f"def run({', '.join([*parameters, '**unused'])}): {body}", scope)
    return Program(scope["run"], frozenset(parameters))
