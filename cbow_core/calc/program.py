"""Named tables as a plain Python function. The code that a person reads is the code that runs."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from types import CodeType
from typing import Any, NamedTuple

import numpy as np

from cbow_core.base.numerals import Array
from cbow_core.calc.terms import Named


class Program(NamedTuple):
    # It takes what it needs by name, ignores the rest, and gives a tuple.
    run: Callable[..., tuple[Any, ...]]
    needs: frozenset[str]


@cache
def _line(table: Named) -> CodeType:
    return compile(table.source.text, table.name, "eval")


def _scope(tables: Iterable[Named]) -> dict[str, Any]:
    return {"np": np} | {
        each.library.function.__name__: each.library.function for each in tables if each.library
    }


def run_lines(tables: Sequence[Named], givens: Mapping[str, Any]) -> dict[str, Array]:
    """Every one of the tables, each from its own line of NumPy."""
    scope = _scope(tables) | dict(givens)
    with np.errstate(all="ignore"):  # e^u is meant to overflow where a person's would
        for table in tables:
            if not table.is_input:
                scope[table.name] = eval(_line(table), scope)
    return {table.name: np.asarray(scope[table.name]) for table in tables}


@cache
def program(tables: tuple[Named, ...], wanted: tuple[str, ...], known: tuple[str, ...] = ()) -> Program:
    """Only the lines that lead to the wanted tables, from the givens and from any results already `known`."""
    body, parameters = f"return ({''.join(f'{name}, ' for name in wanted)})", []
    for table in reversed(tables):
        use = re.compile(rf"(?<![\w.]){table.name}\b")
        uses = len(use.findall(body))
        if uses and (table.is_input or table.name in known):
            parameters.append(table.name)
        elif uses == 1:
            # Unnamed, a large array is overwritten by the next operation, which spares fresh memory pages.
            body = use.sub(table.source.bracketed(), body)
        elif uses:
            body = f"{table.name} = {table.source.text}; {body}"
    scope = _scope(tables)
    # The source comes from the rules alone; no input ever reaches it.
    exec(f"def run({', '.join([*parameters, '**unused'])}): {body}", scope)
    return Program(scope["run"], frozenset(parameters))
