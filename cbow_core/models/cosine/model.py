"""The cosine between two words, or between a sum of words and a word, as stages like a step's."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from cbow_core.base.messages import InputError, msg
from cbow_core.calc.about import About, Fact
from cbow_core.calc.builder import GraphBuilder
from cbow_core.calc.calculation import Axis, Calculation
from cbow_core.calc.operations import length
from cbow_core.calc.plan import Plan
from cbow_core.models.cosine import text as texts


@cache
def _plan(of_a_sum: bool) -> Plan:
    b = GraphBuilder(texts.NAMINGS)
    if of_a_sum:
        b.give("signs", "term")
        b.give("terms", "term", "entry")
        with b.stage(texts.SCALE):
            b.lengths = length(b.terms, "entry")
            b.units = b.terms / b.lengths
        with b.stage(texts.ADD):
            b.first = b.signs @ b.units
    else:
        b.give("first", "entry")
    b.give("second", "entry")
    with b.stage(texts.DOT):
        b.dot = b.first @ b.second
    with b.stage(texts.LENGTHS):
        b.first_length = length(b.first)
        b.second_length = length(b.second)
    with b.stage(texts.DIVIDE):
        b.both_lengths = b.first_length * b.second_length
        b.cosine = b.dot / b.both_lengths
    return b.plan()


def calculate_cosine(terms: Sequence[tuple[int, str]], vectors: ArrayLike, other: ArrayLike) -> Calculation:
    """`terms` are (+1 or −1, word), each with a row of `vectors`. A single term is taken as it is."""
    signs, words = zip(*terms, strict=True)
    rows, second = np.asarray(vectors, np.float64), np.asarray(other, np.float64)
    entries = Axis.numbered(msg("dimensions"), len(second))
    inputs = {"signs": np.array(signs), "terms": rows} if len(terms) > 1 else {"first": rows[0]}
    axes = {"entry": entries, "term": Axis(msg("words"), words)}
    first = " ".join(f"{'+' if sign > 0 else '−'} {word}" for sign, word in terms).removeprefix("+ ")
    about = About(msg("The cosine of two vectors"), facts=(Fact(msg("First vector"), first),))
    calculation = Calculation(_plan(len(terms) > 1), inputs | {"second": second}, axes, about=about)
    if not calculation.shown["both_lengths"] > 0:
        raise InputError(msg("One of these vectors has length 0, and so no direction to compare."))
    return calculation
