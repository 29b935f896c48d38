"""A person's answers: which cells they filled in, and to how many digits."""

import hashlib
import math
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cbow_core.base.messages import InputError, Message, msg
from cbow_core.base.numerals import DEFAULT_DECIMALS, Array, parse_number, plain_numeral
from cbow_core.calc.calculation import Calculation
from cbow_core.calc.cells import Index, Ref
from cbow_core.checking import machine
from cbow_core.checking.exercise import result_named

Mask = NDArray[np.bool_]

# Fewer decimals are judged as padded to this many, so that 0 is not 0.37.
FEWEST_DECIMALS = 2
NEAR_UNITS = 1.5
NEAR_ANYWAY = 1e-7
# With so many significant digits, a number or a text was made by a program.
FULL_NUMBER, FULL_TEXT = 7, 12
_MINUS_INFINITY = re.compile(r"[-−–]\s*(∞|inf|infinity)", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Table:
    """The cells written for one quantity. Each array has the quantity's shape; a blank is "" or NaN."""

    texts: NDArray[np.object_]
    values: Array
    units: Array  # the worth of the last digit
    slack: Array  # how far a program's arithmetic may have moved it
    as_numbers: bool  # or as text, which is right only if its digits are
    is_unchanged: bool = False  # whether it is an update whose cells all still hold the old numbers

    # Pickling a large paper's texts one by one would hold up every visitor. No number holds a NUL.
    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"texts": "\0".join(self.texts.ravel().tolist())}

    def __setstate__(self, state: dict[str, Any]) -> None:
        texts = np.array(state["texts"].split("\0"), object).reshape(state["values"].shape)
        vars(self).update(state, texts=texts)

    @cached_property
    def filled(self) -> Mask:
        return np.asarray(~np.isnan(self.values))

    @cached_property
    def count(self) -> int:
        return int(self.filled.sum())

    @cached_property
    def digest(self) -> bytes:
        """The same for tables that are written alike."""
        return hashlib.sha256(repr(self.texts.tolist()).encode() + self.slack.tobytes()).digest()

    def written(self) -> Iterator[tuple[Index, str]]:
        return ((at, text) for at, text in np.ndenumerate(self.texts) if text)

    @cached_property
    def decimals(self) -> int:
        return round(-math.log10(np.nanmin(self.units)))

    @cached_property
    def _roundoff(self) -> Array:
        return np.asarray(1e-9 * self.units + 1e-14 * self.sizes)

    @cached_property
    def _nearness(self) -> Array:
        return np.asarray(np.maximum(NEAR_UNITS * self.units, self.slack) + self._roundoff)

    @cached_property
    def sizes(self) -> Array:
        """How large each written number is. −∞ has no digits, and counts as 0."""
        return np.where(np.isinf(self.values), 0, np.abs(self.values))

    @np.errstate(invalid="ignore")
    def gap(self, numbers: Array) -> Array:
        return np.where(numbers == self.values, 0, np.abs(numbers - self.values))

    def reads_as(self, numbers: Array) -> Mask:
        """Which cells are these numbers, rounded or cut to the digits written."""
        gap, roundoff = self.gap(numbers), self._roundoff
        is_cut = (
            (gap < self.units - roundoff)
            & (np.abs(numbers) > np.abs(self.values))
            & (numbers * self.values >= 0)
        )
        return np.asarray(
            (gap <= self.units / 2 + roundoff) | is_cut | (self.as_numbers & (gap <= self.slack))
        )

    def is_beside(self, numbers: Array) -> Mask:
        """Which cells are these numbers rounded up or down. That never turns 0.35 into 0.36."""
        gap = self.gap(numbers)
        return np.asarray((gap < self.units - self._roundoff) | (gap <= self.slack))

    def is_near(self, numbers: Array) -> Mask:
        """Which cells are at most one off in their last digit."""
        return np.asarray(self.gap(numbers) <= self._nearness)

    def right_to_one_decimal(self, numbers: Array, among: Mask) -> Mask:
        """Which of some cells stop at one decimal, and are these numbers rounded there."""
        if not among.any():
            return among
        fits = np.array(among & (self.units > 0.005) & (self.gap(numbers) <= 0.05 + NEAR_ANYWAY))
        fits[fits] = [math.isclose(read_numeral(text, 1)[1], 0.1) for text in self.texts[fits].tolist()]
        return fits


def read_numeral(text: str, fewest_decimals: int = FEWEST_DECIMALS) -> tuple[float, float]:
    """A written number and the worth of its last digit: `0,310` gives (0.31, 0.001)."""
    numeral = text.strip().lstrip("≈~").removesuffix("…").removesuffix("...").strip()
    if _MINUS_INFINITY.fullmatch(numeral):  # a masked score, or the logarithm of 0
        return -math.inf, 10.0**-fewest_decimals
    percent = numeral.endswith(("%", "％"))
    numeral = numeral[:-1] if percent else numeral
    value = parse_number(numeral)
    mantissa, _, exponent = plain_numeral(numeral).partition("e")
    if "/" in mantissa + exponent:
        return value / (100 if percent else 1), 10.0**-DEFAULT_DECIMALS
    power = min(max(int(exponent or 0) - 2 * percent, -300), 300)
    decimals = max(len(mantissa.partition(".")[2]) - power, fewest_decimals - max(power, 0))
    return value / (100 if percent else 1), 10.0 ** -min(decimals, 300)


def answerable(calculation: Calculation) -> list[str]:
    """The quantities that a person can work out, in the order in which the step comes to them."""
    names: list[str] = []
    for stage in calculation.plan.stages:
        for quantity in stage.quantities:
            names += [each.name for each in calculation.plan.operands([quantity]) if each.kind == "counts"]
            names.append(quantity.name)
    return list(dict.fromkeys(names))


def read_answers(
    calculation: Calculation,
    answers: Mapping[str, Any],
    earlier: Mapping[str, Table] | None = None,
    tolerance: float | None = None,
) -> dict[str, Table]:
    """The tables that have a cell filled in, in the order of the step.

    An `earlier` table stays unless the answers name it, and then only its changed cells are read again.
    """
    known = answerable(calculation)
    given: dict[str, Any] = {}
    for key, cells in answers.items():
        name = result_named(key, known)
        if name in given:
            raise InputError(msg("The answers give {name} twice. Keep one.", name=name))
        given[name] = cells
    tables = dict(earlier or {})
    read = {name: _table(calculation, name, given[name], tables.get(name)) for name in known if name in given}
    tables |= _with_slack(read, given, machine.Precision(calculation, tolerance, list(given.values())))
    return {name: tables[name] for name in known if name in tables and tables[name].count}


def _table(calculation: Calculation, name: str, cells: Any, earlier: Table | None) -> Table:
    shape = calculation.arrays[name].shape
    placed = _placed(name, shape, machine.by_labels(cells, calculation.axes_of(name)))
    as_numbers = not any(isinstance(cell, str) for _, cell in placed)
    values, units, slack = (np.full(shape, each) for each in (np.nan, np.nan, NEAR_ANYWAY))
    table = Table(np.full(shape, "", object), values, units, slack, as_numbers)
    for at, cell in placed:
        text = table.texts[at] = machine.as_text(cell) if isinstance(cell, float) else str(cell).strip()
        if earlier and not earlier.as_numbers and earlier.texts[at] == text:
            table.values[at], table.units[at] = earlier.values[at], earlier.units[at]
        elif text:
            try:
                table.values[at], table.units[at] = read_numeral(text)
            except InputError as error:
                place = calculation.label(Ref(name, at))
                raise InputError(msg("{cell}: {problem}", cell=place, problem=error.message)) from None
    old = calculation.plan.quantities[name].replaces
    if old and np.isclose(values, calculation.arrays[old.name], atol=0)[table.filled].all():
        return replace(table, is_unchanged=True)
    return table


def _with_slack(
    tables: Mapping[str, Table], given: Mapping[str, Any], precision: machine.Precision
) -> Iterator[tuple[str, Table]]:
    """A program's numbers are judged to a tolerance, and not on their digits."""
    in_full = {name: _is_in_full(table) for name, table in tables.items()}
    from_code = any(
        table.as_numbers and (in_full[name] or machine.is_array(given[name]))
        for name, table in tables.items()
    )
    for name, table in tables.items():
        if table.as_numbers:
            table = replace(table, slack=precision.slack(name, table.values))
            # What code forgot to work out stays short, and must not pass for a rounded result.
            is_untouched = from_code and (table.is_unchanged or not table.values[table.filled].any())
            if precision.is_chosen or in_full[name] or is_untouched:
                table = replace(table, units=table.slack / 2)
        elif in_full[name]:
            table = replace(table, slack=np.fmax(precision.slack(name, table.values), NEAR_ANYWAY))
        yield name, table


def _is_in_full(table: Table) -> bool:
    digits = FULL_NUMBER if table.as_numbers else FULL_TEXT
    return bool(np.any(table.sizes >= table.units * 10.0 ** (digits - 1)))


def _placed(name: str, shape: Index, cells: Any) -> list[tuple[Index, Any]]:
    """Each cell with its place. A table that fits only when transposed is read that way."""
    try:
        return list(_cells(name, shape, cells, ()))
    except InputError:
        with suppress(InputError):
            return [(at[::-1], cell) for at, cell in _cells(name, shape[::-1], cells, ())]
        raise


def _cells(name: str, shape: Index, cells: Any, at: Index) -> Iterator[tuple[Index, Any]]:
    cells = _unpacked(cells)
    # A vector may be written as one row or as a column, and a single number in brackets.
    while _is_list(cells) and len(cells) == 1 and (len(at) == len(shape) or shape[len(at)] != 1):
        cells = _unpacked(cells[0])
    if cells is None:
        return
    if len(at) == len(shape) and not _is_list(cells):
        yield at, cells
    elif len(at) < len(shape) and _is_list(cells) and len(cells) == shape[len(at)]:
        for index, part in enumerate(cells):
            yield from _cells(name, shape, part, (*at, index))
    elif shape[len(at) :] == (1,) and not _is_list(cells):
        yield (*at, 0), cells
    else:
        raise InputError(_wrong_shape(name, shape))


def _unpacked(cells: Any) -> Any:
    return machine.as_lists(cells) if machine.is_array(cells) else cells


def _is_list(cells: Any) -> bool:
    return isinstance(cells, list | tuple)


def _wrong_shape(name: str, shape: Index) -> Message:
    if len(shape) == 2:
        return msg(
            "{name} must be a list of rows, {rows}×{columns} in all. Write null for a blank cell.",
            name=name,
            rows=shape[0],
            columns=shape[1],
        )
    if shape:
        return msg(
            "{name} must be a list of length {count}. Write null for a blank cell.", name=name, count=shape[0]
        )
    return msg("{name} must be a single number.", name=name)
