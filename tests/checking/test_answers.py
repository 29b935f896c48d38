import contextlib
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cbow_core import InputError, check, step
from cbow_core.checking.answers import read_numeral
from tests.support import published_lesson

LOVE = published_lesson("cbow_i_love_learning")


@pytest.mark.parametrize(
    ("text", "value", "unit"),
    [
        ("0.310", 0.31, 1e-3),
        ("0.", 0, 1e-2),
        ("1", 1, 1e-2),
        ("−0,679", -0.679, 1e-3),
        ("２.５", 2.5, 1e-2),
        ("2.5E-05", 2.5e-5, 1e-6),
        ("2.2e4", 22000, 100),
        ("1.36343e+00", 1.36343, 1e-5),
        ("32.1 %", 0.321, 1e-3),
        ("1/3", 1 / 3, 1e-4),
        ("0.365...", 0.365, 1e-3),
    ],
)
def test_a_number_is_read_with_its_last_digit(text, value, unit):
    assert read_numeral(text) == pytest.approx((value, unit))


@pytest.mark.parametrize(
    "answers",
    [
        {"h": ["0.35", "0.6"], "loss": "1.14"},
        {"Loss": ["1.14"], "H": [["0.35"], ["0.6"]], "u": None},
        {"h": [[0.35, 0.6]], "loss": 1.14, "grad_w_in": [None, ["", " "], None]},
        {"h": step(LOVE)["h"], "loss": "1.14"},
    ],
)
def test_the_same_answers_in_other_forms(answers):
    marks = [(mark.quantity, mark.at, mark.verdict) for mark in check(LOVE, answers).cells]
    assert marks == [("h", (0,), "right"), ("h", (1,), "right"), ("loss", (), "right")]


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ({"eror": []}, "Did you mean “error”"),
        ({"w_in": []}, "no result named “w_in”"),
        ({"h": ["1"]}, "h must be a list of length 2"),
        ({"h": [1, 2], "H": [1, 2]}, "twice"),
        ({"loss": ["1", "2"]}, "single number"),
        ({"grad_w_out": [["1", "2"]] * 2}, "2×3"),
        ({"u": ["1", "abc", "2"]}, r"u\[love\]: “abc” is not a finite number"),
        ({"loss": True}, "not a finite number"),
    ],
)
def test_bad_answers_are_refused_by_name(answers, message):
    with pytest.raises(InputError, match=message):
        check(LOVE, answers)


CELL = st.none() | st.floats() | st.floats().map(str) | st.text("0123456789.,e-−/% ", max_size=8)


@settings(max_examples=100)
@given(
    st.dictionaries(
        st.sampled_from(["h", "u", "C", "y", "exp_sum", "p", "loss", "grad_w_in"]),
        st.recursive(CELL, lambda part: st.lists(part, min_size=2, max_size=3), max_leaves=6),
        max_size=2,
    )
)
def test_any_answers_give_strict_json_or_a_clean_refusal(answers):
    with contextlib.suppress(InputError):
        found = json.loads(json.dumps(check(LOVE, answers).to_dict(), allow_nan=False))
        assert found["first_slip"] in (None, *answers)
