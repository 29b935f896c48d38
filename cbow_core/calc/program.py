"""Named tables as a plain Python function. The code that a person reads is the code that runs."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from cbow_core.calc.terms import Named


class Program(NamedTuple):
    # It takes what it needs by name, ignores the rest, and gives a tuple.
    run: Callable[..., tuple[Any, ...]]
    needs: frozenset[str]


@cache
def program(tables: tuple[Named, ...], wanted: tuple[str, ...], known: tuple[str, ...] = ()) -> Program:
    """Only the lines that lead to the wanted tables, from the givens and from any results already `known`."""
    body, parameters = f"return ({''.join(f'{name}, ' for name in wanted)})", []
    for table in reversed(tables):
        # With the name first, the search skips from one occurrence to the next.
        use = re.compile(rf"{table.name}\b(?<![\w.]{table.name})")
        uses = len(use.findall(body))
        if uses and (table.is_input or table.name in known):
            parameters.append(table.name)
        elif uses == 1:
            # Unnamed, a large array is overwritten by the next operation, which spares fresh memory pages.
            body = use.sub(table.source.bracketed(), body)
        elif uses:
            body = f"{table.name} = {table.source.text}; {body}"
    functions = (each.library.function for each in tables if each.library)
    scope: dict[str, Any] = {"np": np, **{each.__name__: each for each in functions}}
    # The source comes from the rules alone; no input ever reaches it.
    exec(f"def run({', '.join([*parameters, '**unused'])}): {body}", scope)
    return Program(scope["run"], frozenset(parameters))
