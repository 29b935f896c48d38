"""The ways in which people round on the way to a number, and whether one explains a table.

Each way is worked through to its own result. An interval would be shorter to write, but it excuses
every number between two roundings, and the small mistakes of published examples lie just there.
"""

import itertools
import math
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache, partial
from typing import NamedTuple, TypeAlias

import numpy as np

from cbow_core.base import progress
from cbow_core.base.chance import uniforms
from cbow_core.base.numerals import DEFAULT_DECIMALS, Array
from cbow_core.calc.attempt import Change, StudentAttempt, decimal_inputs
from cbow_core.calc.calculation import Calculation
from cbow_core.checking import methods
from cbow_core.checking.answers import FEWEST_DECIMALS, Mask, Table

Manner: TypeAlias = Callable[..., Array]

USUAL_DECIMALS = (2, 3, 4)
MOST_DECIMALS = 8
# A different rounding at each of several stages can reach most numbers, so it must fit this many cells.
CELLS_TO_SHOW_A_MIXTURE = 3
MIXED_STAGES = 4

_ROUNDOFF = 1e-7
_DRAWS_OF_LOST_DIGITS = 40
# One pass takes at most this share of the attempts, so that the versions of a large table fit in memory.
_SHARE_IN_A_PASS = 1 / 400


class _Rounding(NamedTuple):
    manner: Manner
    digits: int
    # Whether a table stays as it is where all of it would be rounded to 0.
    spares_small: bool = False

    def apply(self, values: Array) -> Array:
        rounded = self.manner(values, self.digits)
        return values if self.spares_small and not rounded.any() else rounded


class _Way(NamedTuple):
    """How a student rounded the stages that they left blank, and the terms of their sums."""

    stages: Mapping[str, _Rounding]
    terms: _Rounding | None = None


def _floored(values: Array, decimals: int | Array, lift: float) -> Array:
    scale = 10.0**decimals
    return np.asarray(np.copysign(np.floor(np.abs(values) * scale + lift), values) / scale)


def half_up(values: Array, decimals: int | Array) -> Array:
    return _floored(values, decimals, 0.5 + _ROUNDOFF)


def _half_down(values: Array, decimals: int | Array) -> Array:
    return _floored(values, decimals, 0.5 - _ROUNDOFF)


def _cut(values: Array, decimals: int | Array) -> Array:
    return _floored(values, decimals, _ROUNDOFF)


def _half_even(values: Array, decimals: int | Array) -> Array:
    up = half_up(values, decimals)
    return np.where(np.rint(up * 10.0**decimals) % 2, _half_down(values, decimals), up)


def _as_printed(values: Array, decimals: int | Array) -> Array:
    """As a program prints them: a tie goes whichever way its binary form leans."""
    rounded = np.array(half_up(values, decimals))
    if (ties := rounded != _half_down(values, decimals)).any():
        places = np.broadcast_to(decimals, rounded.shape)[ties]
        rounded[ties] = list(map(round, np.asarray(values)[ties].tolist(), places.tolist()))
    return rounded


def _as_numpy(values: Array, decimals: int | Array) -> Array:
    """`np.round`, which itself takes only one number of decimals."""
    return np.asarray(np.rint(values * 10.0**decimals) / 10.0**decimals)


def _not_at_all(values: Array, decimals: int | Array) -> Array:
    return values


def _to_figures(manner: Manner, fewest_decimals: float, values: Array, figures: int | Array) -> Array:
    power = np.floor(np.log10(np.where(values == 0, 1, np.abs(values))))
    return manner(values, np.maximum(figures - 1 - power, fewest_decimals))


_BY_HAND: tuple[Manner, ...] = (half_up, _cut, _half_even)
_MANNERS: tuple[Manner, ...] = (*_BY_HAND, _as_printed, _as_numpy, _half_down)
_TO_FIGURES = [
    _Rounding(manner, figures)
    for fewest in (FEWEST_DECIMALS, -np.inf)
    for figures, manner in itertools.product((3, 4), [partial(_to_figures, by, fewest) for by in _BY_HAND])
]


def attempts_to_try(calculation: Calculation) -> int:
    """How many attempts at one table to try: all, unless the lesson is far too large to work by hand."""
    inputs = (
        each for each in calculation.plan.givens if each.name in calculation.plan.editable and each.axes
    )
    return max(4_000_000 // max(sum(calculation.arrays[each.name].size for each in inputs), 1), 40)


def rounding_throughout(attempt: StudentAttempt, name: str, decimals: int) -> StudentAttempt:
    return attempt.but(roundings=dict.fromkeys(attempt.unwritten(name), partial(half_up, decimals=decimals)))


def _unrounded(attempt: StudentAttempt, name: str, wrong: dict[str, Array]) -> Iterator[StudentAttempt]:
    """The student wrote rounded numbers down, but from some stage on kept every digit in a calculator."""
    earlier = list(itertools.takewhile(lambda each: each != name, attempt.written))
    for count in reversed(range(len(earlier))):
        yield attempt.but(written=wrong | {each: attempt.written[each] for each in earlier[:count]})


def _rounded_alike(attempt: StudentAttempt, name: str, table: Table, choices: list[int]) -> Iterator[_Way]:
    """The student rounded, all in one way, stages that they did not write down. The likeliest come first."""
    blank = attempt.unwritten(name)
    main = _main(attempt, blank)
    in_updates = {operand for update in attempt.plan.updates.values() for operand in attempt.operands(update)}
    steps = [each for each in blank if each in in_updates]

    def throughout(change: _Rounding) -> Iterator[_Way]:
        for stages in filter(None, dict.fromkeys([tuple(blank), tuple(main)])):
            yield _Way(dict.fromkeys(stages, change))

    for manner, decimals in itertools.product(_MANNERS, choices):
        yield from throughout(_on_the_way(table, decimals, manner))
    if steps or any(map(attempt.works_terms, [name, *blank])):
        for manner, decimals in itertools.product(_BY_HAND, choices):
            change = _on_the_way(table, decimals, manner)
            for stages in dict.fromkeys([tuple(blank), (*main, *steps)]):
                yield _Way(dict.fromkeys(stages, change), terms=change)
    for rounding in _TO_FIGURES:
        yield from throughout(rounding)


def _rounded_unevenly(attempt: StudentAttempt, name: str, table: Table) -> Iterator[_Way]:
    """The same, with other decimals at one stage, or at each."""
    blank, to = attempt.unwritten(name), partial(_on_the_way, table)
    main = _main(attempt, blank)
    for stage, decimals in itertools.product(dict.fromkeys(blank[:1] + main), _choices(table)):
        yield _Way({stage: to(decimals)})
        yield _Way(dict.fromkeys(blank, to(_decimals(table))) | {stage: to(decimals)})
    if table.count >= CELLS_TO_SHOW_A_MIXTURE and len(main) > 1:
        for mixture in itertools.product(map(to, USUAL_DECIMALS), repeat=min(len(main), MIXED_STAGES)):
            yield _Way(dict(zip(main, mixture, strict=False)))


def _main(attempt: StudentAttempt, names: list[str]) -> list[str]:
    return [name for name in names if attempt.plan.quantities[name].naming.rank == "main"]


def _decimals(table: Table) -> int:
    return min(max(table.decimals, FEWEST_DECIMALS), MOST_DECIMALS)


def _choices(table: Table) -> list[int]:
    written = _decimals(table)
    return list(dict.fromkeys([written, *USUAL_DECIMALS, *range(FEWEST_DECIMALS, written + 2)]))


def _on_the_way(table: Table, decimals: int, manner: Manner = half_up) -> _Rounding:
    """Nobody rounds a whole stage or update away to 0, and then writes the next with more digits."""
    is_coarser = decimals < _decimals(table)
    return _Rounding(_not_at_all if is_coarser and table.is_unchanged else manner, decimals, is_coarser)


def _long_givens(attempt: StudentAttempt) -> dict[str, Array]:
    """The given tables that the sheet may have had to round."""
    names = decimal_inputs(attempt.plan)
    return {name: attempt.calculation.arrays[name] for name in (*names, *sorted(attempt.given_results))}


def copying_givens(attempt: StudentAttempt, decimals: int) -> Iterator[StudentAttempt]:
    """The attempt with the givens rounded, if that changes any of them."""
    givens, quantities = _long_givens(attempt), attempt.plan.quantities
    copied = {
        name: half_up(values, max(decimals, quantities[name].naming.least_decimals))
        for name, values in givens.items()
    }
    if not all(map(np.array_equal, copied.values(), givens.values())):
        yield attempt.but(copied=copied)


def _as_copied(attempt: StudentAttempt, table: Table) -> Iterator[StudentAttempt]:
    """The student took the givens in full, as the sheet shows them, or to the digits that they work with."""
    yield attempt
    for decimals in dict.fromkeys([DEFAULT_DECIMALS, _decimals(table)]):
        yield from copying_givens(attempt, decimals)


def _methods(attempt: StudentAttempt, name: str, table: Table) -> Iterator[tuple[StudentAttempt, list[int]]]:
    """In stages that are left blank, the student may have used another correct method.

    Each comes with the decimals to try. An unseen method and other decimals too would excuse most mistakes.
    """
    yield attempt, _choices(table)
    method = methods.in_place(attempt.plan)
    is_unseen = method.holds.keys().isdisjoint([*attempt.written, *attempt.patterns])
    if is_unseen and not method.patterns.keys().isdisjoint(attempt.unwritten(name)):
        yield attempt.but(patterns={**attempt.patterns, **method.patterns}), [_decimals(table)]


def _from_longer_weights(
    attempt: StudentAttempt, table: Table, wrong: dict[str, Array]
) -> Iterator[StudentAttempt]:
    """A program printed everything to the same decimals, so the lesson's weights are rounded ones too."""
    givens, decimals = _long_givens(attempt), table.decimals

    def end_at(place: int) -> bool:
        return all(np.array_equal(half_up(each, place), each) for each in givens.values())

    if FEWEST_DECIMALS < decimals <= MOST_DECIMALS and end_at(decimals) and not end_at(decimals - 1):
        for draw in range(_DRAWS_OF_LOST_DIGITS):
            lost = {
                name: uniforms(each.size, name, draw).reshape(each.shape) - 0.5
                for name, each in givens.items()
            }
            yield attempt.but(
                written=wrong, copied={name: givens[name] + lost[name] / 10**decimals for name in givens}
            )


@lru_cache(maxsize=256)
def _side_by_side(*roundings: _Rounding | None) -> Change:
    """The versions of a table lie along its last axis, and each gets its own rounding."""
    alike: dict[Manner, list[tuple[int, int, bool]]] = {}
    for version, each in enumerate(roundings):
        if each:
            alike.setdefault(each.manner, []).append((version, each.digits, each.spares_small))
    groups = {manner: list(map(np.array, zip(*group, strict=True))) for manner, group in alike.items()}

    def change(values: Array) -> Array:
        result = values * np.ones(len(roundings))
        for manner, (versions, digits, spares_small) in groups.items():
            own = result.take(versions, axis=-1)
            rounded = manner(own, digits)
            is_spared = spares_small & ~rounded.reshape(-1, len(versions)).any(axis=0)
            result[..., versions] = np.where(is_spared, own, rounded)
        return result

    return change


def _worked(attempt: StudentAttempt, name: str, ways: list[_Way]) -> Array:
    """What each way gives for a table, along a new first axis. All are worked in one pass if they can be."""

    def worked(stages: Mapping[str, Change], terms: Change | None, versions: int = 0) -> Array:
        of_terms = (lambda axis, values: terms(values)) if terms else None
        return attempt.but(roundings=stages, terms=of_terms, versions=versions).worked(name)

    stages = [attempt.plan.quantities[each] for each in (name, *attempt.unwritten(name))]
    has_own_code = attempt.mistakes or any(each.library or each.naming.nearest_right for each in stages)
    if has_own_code or attempt.is_given(name):  # only a cell pattern can work several versions
        return np.array(
            [
                worked({stage: each.apply for stage, each in own.items()}, terms.apply if terms else None)
                for own, terms in ways
            ]
        )
    rounded = {stage for way in ways for stage in way.stages}
    together = worked(
        {stage: _side_by_side(*(way.stages.get(stage) for way in ways)) for stage in rounded},
        _side_by_side(*(way.terms for way in ways)) if any(way.terms for way in ways) else None,
        len(ways),
    )
    return np.moveaxis(together, -1, 0)


def _fits(attempt: StudentAttempt, name: str, table: Table, wrong: dict[str, Array]) -> Iterator[Mask]:
    """For each way of rounding, the cells that it gives."""
    # The first two usually end the search. Small tables take little longer for many ways than for one.
    sizes = itertools.chain(
        [2], itertools.repeat(math.ceil(_SHARE_IN_A_PASS * attempts_to_try(attempt.calculation)))
    )

    def of_each(start: StudentAttempt, ways: Iterator[_Way]) -> Iterator[Mask]:
        while group := list(itertools.islice(ways, next(sizes))):
            yield from table.reads_as(_worked(start, name, group))

    for method, choices in _methods(attempt, name, table):
        for start in _as_copied(method, table):
            for each in itertools.chain([start], _unrounded(start, name, wrong)):
                yield table.reads_as(each.worked(name))
            yield from of_each(start, _rounded_alike(start, name, table, choices))
    yield from of_each(attempt, _rounded_unevenly(attempt, name, table))


def explained_by_rounding(
    attempt: StudentAttempt, name: str, table: Table, wrong: dict[str, Array], doubted: Mask, near: Mask
) -> Mask:
    """The cells that some way of rounding gives, digit for digit. It stops once it has the `doubted` ones.

    For a cell that is `near` its value, any way will do. Further off there are too many to trust, and a
    student rounds a whole table in one way. So there a way counts only if it mends at least half of the
    table's misfits, and a lone mistake is not excused by a rounding that its neighbours contradict.
    """
    most = np.count_nonzero(table.reads_as(attempt.worked(name)))
    needed = (table.count + most) / 2
    as_a_whole, singly, seen = np.zeros_like(doubted), np.zeros_like(doubted), set()
    for fits in itertools.islice(_fits(attempt, name, table, wrong), attempts_to_try(attempt.calculation)):
        progress.heartbeat()
        if fits.tobytes() in seen:  # as most are
            continue
        seen.add(fits.tobytes())
        singly = singly | (fits & near)
        if (count := np.count_nonzero(fits)) >= needed and count > most:
            as_a_whole, most = fits, count
        if (as_a_whole | singly)[doubted].all():
            break
    for each in _from_longer_weights(attempt, table, wrong) if (near & ~singly & ~as_a_whole).any() else ():
        singly = singly | (table.reads_as(each.worked(name)) & near)
    return np.asarray(as_a_whole | singly)
