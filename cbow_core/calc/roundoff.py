"""What binary arithmetic leaves of terms that cancel: 0.1 + 0.2 − 0.3 is 5.6e−17, and should read as 0."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache

import numpy as np

from cbow_core.base.numerals import Array
from cbow_core.calc.cells import Call, Over, Pattern, parts, tabulate
from cbow_core.calc.functions import FUNCTIONS
from cbow_core.calc.terms import Named

# Round-off, as a share of the terms' size: after a sum along an axis, and after a single + or −, which
# leaves less. So 0.999999999999999 − 1 is still not 0.
LONG_SUM, SHORT_SUM = 1e-14, 4e-16
# A sum passes the size of its terms on to later sums, up to this many times its own.
MOST_INHERITED = 1_000
_SIZES = {name: function.size for name, function in FUNCTIONS.items()}


@cache
def share(pattern: Pattern) -> float:
    """0 for arithmetic in which nothing cancels, or which is not made of sums and products."""
    functions = [part for part in parts(pattern) if isinstance(part, Call | Over)]
    rules = [_SIZES.get(part.function) for part in functions]
    if np.add not in rules or None in rules:
        return 0
    return LONG_SUM if any(isinstance(part, Over) for part in functions) else SHORT_SUM


def cleaned(
    values: Array,
    pattern: Pattern,
    axes: tuple[str, ...],
    sizes: Mapping[str, int],
    size_of: Callable[[str], Array],
) -> tuple[Array, Array]:
    """A result without its round-off, and its size as an operand. `size_of` gives its own operands'."""
    if not (roundoff := share(pattern)):
        return values, np.abs(values)
    size = tabulate(pattern, axes, sizes, size_of, functions=_SIZES)
    values = np.where(np.abs(values) < roundoff * size, 0.0, values)
    return values, np.minimum(size, MOST_INHERITED * np.abs(values))


def from_library(values: Array) -> Array:
    """A library's result without its round-off, which is relative to the largest of its numbers."""
    return np.where(np.abs(values) < LONG_SUM * np.abs(values).max(), 0.0, values)


class CleanedTables(Mapping[str, Array]):
    """Tables without their round-off, each worked from its cell pattern when it is first asked for.

    web/sheet/evaluate.js takes the same steps in the same order, and so reaches the same digits.
    """

    def __init__(
        self, tables: Mapping[str, Named], lengths: Mapping[str, int], given: Callable[[str], Array]
    ) -> None:
        self._tables, self._lengths, self._given = tables, lengths, given
        self._known: dict[str, tuple[Array, Array]] = {}

    def __getitem__(self, name: str) -> Array:
        return self._with_size(name)[0]

    def __iter__(self) -> Iterator[str]:
        return iter(self._tables)

    def __len__(self) -> int:
        return len(self._tables)

    def _with_size(self, name: str) -> tuple[Array, Array]:
        if name not in self._known:
            self._known[name] = self._work(self._tables[name])
        return self._known[name]

    def _work(self, table: Named) -> tuple[Array, Array]:
        if not table.rule:
            values = np.asarray(self._given(table.name))
            return values, np.abs(values)
        layout = table.rule.computed, table.axes, self._lengths
        with np.errstate(all="ignore"):  # e^u is meant to overflow where a person's would
            return cleaned(
                tabulate(*layout, self.__getitem__), *layout, lambda name: self._with_size(name)[1]
            )
