"""The checker knows no model. These two are declared here alone, and their answers come from plain NumPy."""

import math

import numpy as np
import pytest

from cbow_core import check
from cbow_core.base.messages import msg
from cbow_core.calc.builder import GraphBuilder
from cbow_core.calc.calculation import Axis, Calculation
from cbow_core.calc.cells import Ref
from cbow_core.calc.general_mistakes import either_sign, mistake
from cbow_core.calc.naming import Naming
from cbow_core.calc.operations import choose, exp, library, log2, maximum, outer, renamed, sqrt, total
from cbow_core.calc.plan import StageText
from cbow_core.checking.marked_sheet import marked_step
from tests import toy


def written(decimals=3, **tables):
    return {name: np.char.mod(f"%.{decimals}f", values).tolist() for name, values in tables.items()}


def first_mistake(calculation, **tables):
    mark = check(calculation, written(**tables)).first_slipped_cell
    return mark and (mark.quantity, mark.cause)


def stage(b, name):
    return b.stage(StageText(name, msg("Work it out"), msg("Because")))


def main(symbol, **declared):
    return Naming(symbol, msg("result"), symbol, "main", **declared)


def test_a_declared_mistake_is_named_and_what_follows_from_it_is_not_counted_again():
    assert check(toy.toy(), written(2, **toy.RESULTS)).counts["right"] == 5
    report = check(toy.toy(), {"bills": ["1.90", "2.70"], "takings": "4.60"})
    assert [(mark.verdict, mark.cause) for mark in report.cells] == [
        *[("slip", "discount_for_price")] * 2,
        ("carried", None),
    ]
    assert report.hint(Ref("bills", (0,))) == "b[Ana] = k[Ana] × (1 − d)"
    assert report.arithmetic(Ref("takings", ())) == "T = 1.9 + 2.7 = 4.6"
    assert "This is the discount" in str(marked_step(report))


COUNTS = np.array([[6.0, 4, 0], [1, 5, 4], [7, 1, 9]])
with np.errstate(divide="ignore"):
    PMI = np.log2(COUNTS * COUNTS.sum() / np.outer(COUNTS.sum(1), COUNTS.sum(0)))
PPMI = np.maximum(PMI, 0)


def two_dimensions(table):
    u, sizes, _ = np.linalg.svd(table)
    return (u * sizes)[:, :2]


def counting():
    uncut = mistake("not_cut", msg("Cut"), lambda attempt: np.nan_to_num(attempt.value("pmi"), neginf=0))
    down = mistake("wrong_sums", msg("Across"), lambda attempt: attempt.value("counts").sum(axis=0))
    b = GraphBuilder({
        "counts": Naming("n", msg("counts"), kind="counts"), "row_sums": main("r", mistakes=(down,)),
        "column_sums": main("c"), "total": main("N"), "pmi": Naming("PMI", msg("PMI"), rank="needed"),
        "ppmi": main("PPMI", mistakes=(uncut,)), "vectors": main("W", nearest_right=either_sign(1)),
    })  # fmt: skip
    b.give("counts", "word", "context")
    with stage(b, "sums"):
        b.row_sums, b.column_sums = total(b.counts, "context"), total(b.counts, "word")
        b.total = total(b.row_sums)
    with stage(b, "ppmi"):
        b.pmi = log2(b.counts * b.total / outer(b.row_sums, b.column_sums))
        b.ppmi = maximum(b.pmi, 0)
    with stage(b, "svd"):
        b.vectors = library(two_dimensions, b.ppmi, axes=("word", "dim"))
    words = Axis(msg("words"), ("a", "b", "c"))
    return Calculation(
        b.plan(), {"counts": COUNTS}, {"word": words, "context": words, "dim": Axis.numbered(msg("d"), 2)}
    )


@pytest.mark.parametrize(
    ("tables", "found"),
    [
        ({"pmi": PMI, "ppmi": PPMI}, None),
        ({"ppmi": PPMI * math.log(2)}, ("ppmi", "log_base_e")),
        ({"ppmi": PPMI * math.log10(2)}, ("ppmi", "log_base_10")),
        ({"ppmi": np.where(COUNTS, PMI, 0)}, ("ppmi", "not_cut")),
        ({"row_sums": COUNTS.sum(0)}, ("row_sums", "wrong_sums")),
        ({"pmi": PMI + np.log2(COUNTS.sum(1) / COUNTS.sum(0))[:, None]}, ("pmi", "wrong_sums")),
        ({"vectors": two_dimensions(PPMI * math.log(2))}, ("vectors", "log_base_e")),
    ],
)
def test_mistakes_in_counting(tables, found):
    assert first_mistake(counting(), **tables) == found


@pytest.mark.parametrize("signs", [(1, 1), (-1, 1), (1, -1), (-1, -1)])
def test_either_sign_of_a_column_is_right_but_not_of_one_cell(signs):
    vectors = two_dimensions(PPMI) * signs
    for answers in (written(vectors=vectors), {"vectors": vectors.astype(np.float32)}):
        assert check(counting(), answers).counts["right"] == 6
    vectors[np.abs(vectors[:, 0]).argsort()[1], 0] *= -1
    assert check(counting(), written(vectors=vectors)).counts["slip"] == 1


def test_a_library_call_is_worked_from_the_students_own_table():
    wrong = (PPMI + np.diag([0.5, 0, 0])).round(3)
    report = check(counting(), written(ppmi=wrong, vectors=-two_dimensions(wrong)))
    assert (report.slips, report.counts["carried"] > 0) == (["ppmi"], True)
    assert report.hint(Ref("vectors", (0, 0))) == ""
    assert report.arithmetic(Ref("vectors", (0, 0))).startswith("W[a, 1] = ")
    assert check(counting(), written(ppmi=PMI, vectors=two_dimensions(PPMI))).slips == ["ppmi"]


Q, K = np.random.default_rng(0).uniform(-1.5, 1.5, (2, 3, 2))
MASK = np.tril(np.ones((3, 3)))
SCALED = Q @ K.T / math.sqrt(2)
MASKED = np.where(MASK, SCALED, -np.inf)


def softmax(scores, axis=1):
    return np.exp(scores) / np.exp(scores).sum(axis, keepdims=True)


def attention():
    unscaled = mistake("not_scaled", msg("Scale"), lambda attempt: attempt.value("scores"))
    down = mistake("down_columns", msg("Across"), lambda attempt: softmax(attempt.value("masked"), 0))
    late = mistake("mask_after", msg("Mask first"), lambda attempt: softmax(attempt.value("scaled")) * MASK)
    given, step = Naming("x", msg("input")), Naming("e", msg("step"))
    b = GraphBuilder({
        "q": given, "k": given, "d": given, "mask": Naming("M", msg("mask"), kind="counts"),
        "scores": main("S"), "scaled": main("s", mistakes=(unscaled,)), "masked": main("m"),
        "powers": step, "sums": step, "attention": main("A", mistakes=(down, late)),
    })  # fmt: skip
    for name, *axes in (("q", "query", "dim"), ("k", "query", "dim"), ("d",), ("mask", "query", "key")):
        b.give(name, *axes)
    with stage(b, "scores"):
        b.scores = b.q @ renamed(b.k, query="key")
        b.scaled = b.scores / sqrt(b.d)
        b.masked = choose(b.mask, b.scaled, -math.inf)
    with stage(b, "softmax"):
        b.powers = exp(b.masked)
        b.sums = total(b.powers, "key")
        b.attention = b.powers / b.sums
    words = Axis(msg("words"), ("a", "b", "c"))
    axes = {"query": words, "key": words, "dim": Axis.numbered(msg("d"), 2)}
    return Calculation(b.plan(), {"q": Q, "k": K, "d": 2.0, "mask": MASK}, axes)


@pytest.mark.parametrize(
    ("tables", "found"),
    [
        ({"scores": Q @ K.T, "masked": MASKED, "attention": softmax(MASKED)}, None),
        ({"decimals": 4, "scores": Q.round(4) @ K.round(4).T}, None),
        ({"decimals": 2, "attention": softmax(MASKED.round(2))}, None),
        ({"attention": softmax(MASKED * math.sqrt(2))}, ("attention", "not_scaled")),
        ({"attention": softmax(MASKED, 0)}, ("attention", "down_columns")),
        ({"attention": softmax(SCALED) * MASK}, ("attention", "mask_after")),
        ({"scores": K @ Q.T}, ("scores", "row_for_column")),
    ],
)
def test_mistakes_in_attention(tables, found):
    assert first_mistake(attention(), **tables) == found


def test_minus_infinity_is_right_only_where_a_score_is_masked():
    report = check(attention(), {"masked": [["-inf", "−∞", "0"], None, None]})
    assert [mark.verdict for mark in report.cells] == ["slip", "right", "slip"]
    assert check(attention(), {"masked": MASKED.astype(np.float32)}).counts["right"] == 9
    assert check(attention(), {"masked": MASKED.T.astype(np.float32)}).counts["slip"] == 6
