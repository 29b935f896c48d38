"""Fair both ways: what is called rounded, the causes of near misses, and the simulated class."""

import re

import numpy as np
import pytest

from benchmarks.fairness import right_paper, wrong_paper
from benchmarks.statements import statements
from benchmarks.student import Habits, Paper
from cbow_core import Lesson, check, step
from cbow_core.calc.cells import Ref
from tests.support import LOADED, PAIRS, published_lesson, variant_id

LOVE = published_lesson("cbow_i_love_learning").replace(learning_rate=0.025)


@pytest.mark.parametrize(
    ("paper", "seeds"), [(right_paper, range(24)), (wrong_paper, [0, *range(6, 18), 579])]
)
def test_all_that_is_said_of_a_simulated_paper_is_true(paper, seeds):
    for seed in seeds:
        said = list(statements(paper(seed)))
        assert said
        assert [statement for statement, is_true in said if not is_true] == [], seed


@pytest.mark.parametrize(
    ("seed", "stage"),
    [(1, "error"), (231, "exp_u"), (453, "p")],
    ids=["each term rounded", "every digit kept", "a blank cell cut"],
)
def test_a_wrong_method_counts_once_however_its_results_were_rounded(seed, stage):
    paper = wrong_paper(seed)
    assert check(paper.lesson, paper.answers).slips == [stage]


def test_weights_that_were_not_updated_do_not_pass_as_rounded():
    # The steps are 0.0027 and 0.0047 here, and above 0.005 in other cells.
    report = check(LOVE, {"w_out_new": [["0.2000", None, None], ["0.4000", None, None]]})
    assert [(mark.verdict, mark.cause) for mark in report.cells] == [("slip", "not_updated")] * 2


def test_of_weights_copied_from_the_sheet_only_those_that_should_have_moved_are_mistakes():
    lesson = Lesson(text="a b", w_in=[[0.123446], [0.567846]], w_out=[[0.9, -0.7]])
    report = check(lesson, {"w_in_new": [["0.12340"], ["0.56780"]]})
    assert [(mark.verdict, mark.cause) for mark in report.cells] == [
        ("rounded", None),
        ("slip", "not_updated"),
    ]


@pytest.mark.parametrize(
    ("answers", "verdicts"),
    [
        ({"h": ["0.36", "0.61"]}, ["slip", "slip"]),
        ({"h": ["0.34", "0.59"]}, ["slip", "slip"]),
        ({"y": ["0.01", "0.99", "0"]}, ["slip", "slip", "right"]),
        ({"u": ["0.311", "0.336", "0.47"]}, ["slip", "slip", "right"]),
        ({"w_in_new": [["0.100", "0.300"], ["0.400", "0.200"], None]}, ["slip", "right", "right", "right"]),
        # 0.31314 rounded up.
        ({"p": ["0.314", None, None]}, ["rounded"]),
        # 0.32106, and 1.40 / 4.35 is 0.32184.
        ({"p": [None, "0.322", None]}, ["rounded"]),
    ],
)
def test_rounded_is_said_only_of_what_a_rounding_gives(answers, verdicts):
    assert [mark.verdict for mark in check(LOVE, answers).cells] == verdicts


def test_weights_that_were_printed_rounded_excuse_the_last_digit_of_their_results():
    longer = Lesson(text="a b", dim=2, w_in=[[0, 0], [0.9004, 0.8004]], w_out=[[0.9004, 0], [0.8004, 0]])
    assert f"{step(longer)['u']['a']:.3f}" == "1.451"  # and 1.450 from the rounded weights
    printed = longer.replace(w_in=[[0.001, 0], [0.9, 0.8]], w_out=[[0.9, 0], [0.8, 0]])
    assert check(printed, {"u": ["1.451", None]}).slips == []
    assert check(printed.replace(w_in=[[0, 0], [0.9, 0.8]]), {"u": ["1.451", None]}).slips == ["u"]


@pytest.mark.parametrize("alone", [False, True])
@pytest.mark.parametrize(
    ("method", "keys", "stage", "cause"),
    [
        ("other_rows", {}, "grad_w_in", "gradient_on_target"),
        ("other_rows", {"architecture": "skipgram"}, "grad_w_in", "gradient_on_context"),
        ("every_row", {}, "grad_w_in", "gradient_on_every_row"),
        ("exp_base_10", {}, "exp_u", "exp_base_10"),
        ("exp_wrong_sign", {}, "exp_u", "exp_wrong_sign"),
        ("exp_base_10", {"objective": "negative_sampling"}, "p", "exp_base_10"),
        ("exp_wrong_sign", {"objective": "negative_sampling"}, "p", "exp_wrong_sign"),
        ("not_updated", {}, "w_out_new", "not_updated"),
    ],
)
def test_a_wrong_method_is_named_even_from_a_later_stage_alone(method, keys, stage, cause, alone):
    lesson = Lesson(text="we like green tea", position=1, learning_rate=0.5, **keys)
    texts = Paper(lesson, Habits(decimals=4, calculator=True), method).texts
    if alone:
        stage = {"grad_w_in": "w_in_new", "exp_u": "p", "p": "error"}.get(stage, stage)
    first = check(lesson, {name: texts[name].tolist() for name in ([stage] if alone else texts)})
    assert (first.first_slip, first.first_mistaken_cell.cause) == (stage, cause)


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        ({"h": ["3.5", "0.6"]}, "decimal_point"),
        ({"u": ["0.31", "0.0335", "0.465"]}, "decimal_point"),
        ({"p": ["31.3", "32.1", "36.6"]}, "decimal_point"),
        ({"w_out_new": [["0.1726", "0.1594", "0.2680"], None]}, "decimal_point"),  # a rate of 0.25
        ({"p": ["0.313", "0", "0.366"]}, None),
        # The whole of ∂L/∂h, with no 1/C.
        ({"grad_w_in": [["0", "0"], ["0.1044", "0.0052"], ["0", "0"]]}, "gradient_on_target"),
    ],
)
def test_other_causes(answers, cause):
    assert check(LOVE, answers).first_mistaken_cell.cause == cause


@pytest.mark.parametrize("variant", PAIRS + LOADED, ids=variant_id)
def test_a_hint_uses_only_symbols_that_its_stage_shows_on_a_worksheet_too(variant):
    lesson = Lesson(text="a b c d", position=1, **variant)
    for each in (
        lesson,
        lesson.replace(w_out=np.multiply(lesson.w_out, 10_000)),
    ):  # exp overflows in the second
        trace, report = step(each), check(each, {})
        for stage in trace.plan.stages:
            shown = [
                one
                for one in (*trace.plan.operands(stage.results), *stage.results)
                if one.naming.rank != "helper"
            ]
            symbols = sorted((one.symbol for one in shown), key=len, reverse=True)
            allowed = "|".join([*map(re.escape, ["exp(", "ln(", "max(", "σ(", *symbols]), r"\[[^]]*\]"])
            for name in (one.name for one in stage.results if one in shown):
                hint = report.hint(Ref(name, trace.featured_cell(name)))
                assert set(re.sub(f"exp\\(u\\)|{allowed}", "", hint)) <= set(" =+−×/(),01>]"), hint


def test_a_hint_writes_out_what_has_no_symbol_in_the_formula():
    report = check(LOVE, {})
    assert report.hint(Ref("h", (0,))) == "h[1] = (W_in[i, 1] + W_in[learning, 1]) / C"
    assert report.hint(Ref("grad_w_in", (0, 1))) == "∂L/∂W_in[i, 2] = x[i] × ∂L/∂h[2] / C"
    assert report.hint(Ref("w_in_new", (0, 1))) == "W_in′[i, 2] = W_in[i, 2] − η × ∂L/∂W_in[i, 2]"
