"""The mathematics of one head of attention: a sentence's word vectors in, a new vector for each word out."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from cbow_core.base import limits
from cbow_core.base.messages import InputError, msg
from cbow_core.calc.builder import GraphBuilder
from cbow_core.calc.calculation import Axis, Calculation
from cbow_core.calc.operations import choose, exp, largest, look_up, renamed, sqrt, total
from cbow_core.calc.plan import Plan
from cbow_core.lesson import Lesson
from cbow_core.models.attention import mistakes, text


@cache
def _plan(is_causal: bool) -> Plan:
    b = GraphBuilder(text.NAMINGS)
    b.give("w_in", "word", "dim")
    b.give("w_query", "dim", "key_dim")
    b.give("w_key", "dim", "key_dim")
    b.give("w_value", "dim", "value_dim")
    b.give("sentence", "query")
    b.give("d_k")

    with b.stage(text.LOOK_UP):
        b.x = look_up(b.w_in, "word", b.sentence)
    # The same words stand twice: as those that look, and as those that are looked at.
    looked_at = renamed(b.x, query="key")
    with b.stage(text.QUERIES):
        b.q = b.x @ b.w_query
    with b.stage(text.KEYS):
        b.k = looked_at @ b.w_key
    with b.stage(text.VALUES):
        b.v = looked_at @ b.w_value
    with b.stage(text.SCORE):
        b.scores = b.q @ b.k
    with b.stage(text.SCALE):
        b.scaled = b.scores / sqrt(b.d_k)
    if is_causal:
        with b.stage(text.MASK):
            b.masked = choose(b.give("mask", "query", "key"), b.scaled, -np.inf)
    logits = b.masked if is_causal else b.scaled
    with b.stage(text.exponentiate(logits.symbol)):
        b.exps = exp(logits)
        b.exp_sums = total(b.exps, "key")
        with b.aside():
            b.row_max = largest(logits, "key")
            b.safe_exps = exp(logits - b.row_max)
            b.safe_sums = total(b.safe_exps, "key")
    with b.stage(text.NORMALISE):
        b.attention = (b.exps / b.exp_sums).computed_as(b.safe_exps / b.safe_sums, guard=b.exp_sums)
    with b.stage(text.MIX):
        b.output = b.attention @ b.v
    return b.plan(text.PICTURE, mistakes.SCHEME)


def attention(lesson: Lesson) -> Calculation:
    """Work the lesson's sentence, which is its first unless it says otherwise.

    >>> attention(Lesson(text="a b. c d", causal=True))["attention"].loc["a"].tolist()
    [1.0, 0.0]
    """
    if not lesson.sentences:
        raise InputError(msg("Attention needs a sentence, and this lesson has no text. Type one."))
    words, matrices = lesson.sentences[lesson.sentence], lesson.projections
    if len(words) > limits.ATTENDED_WORDS:
        raise InputError(
            msg(
                "Attention takes a sentence of up to {limit} words, and this one has {count:,}. Shorten it, "
                "or split it with a full stop.",
                limit=limits.ATTENDED_WORDS,
                count=len(words),
            )
        )
    d_k, d_v = matrices["w_key"].shape[1], matrices["w_value"].shape[1]
    inputs = {"w_in": np.array(lesson.w_in), **matrices, "d_k": d_k, **sentence_inputs(lesson, words)}
    axes = {
        "word": Axis(
            msg("words"),
            lesson.vocabulary,
            dict.fromkeys(inputs["sentence"].tolist(), "context"),
            variable="vocabulary",
        ),
        "query": Axis(msg("words that look"), words),
        "key": Axis(msg("words that are looked at"), words),
        "dim": Axis.numbered(msg("dimensions"), lesson.dim),
        "key_dim": Axis.numbered(msg("dimensions"), d_k),
        "value_dim": Axis.numbered(msg("dimensions"), d_v),
    }
    return Calculation(_plan(lesson.causal), inputs, axes, about=text.about(lesson, words, d_k))


def sentence_inputs(lesson: Lesson, words: Sequence[str]) -> dict[str, Any]:
    """The inputs in which one sentence differs from another."""
    ids = {"sentence": np.array([lesson.vocabulary.index(word) for word in words])}
    return ids | ({"mask": np.tri(len(words), dtype=int)} if lesson.causal else {})
