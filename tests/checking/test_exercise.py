"""Homework that asks for some results, and gives the others that they need."""

import random

import numpy as np
import pytest

from cbow_core import InputError, Lesson, check, step
from cbow_core.checking.exercise import Exercise, read_asked
from tests import toy
from tests.checking.student import random_lesson, work
from tests.support import LOADED, PAIRS, published_lesson

LOVE = published_lesson("cbow_i_love_learning")


@pytest.mark.parametrize(
    ("text", "marks", "given", "working"),
    [
        ("h,u=2,p", {"h": 1, "u": 2, "p": 1}, "exp_sum", "context_rows exp_u"),
        ("p,grad_h", {"p": 1, "grad_h": 1}, "exp_u exp_sum y", "error"),
        ("Loss = 0.5", {"loss": 0.5}, "p", "p_target"),
        ("grad_w_in; error", {"error": 1, "grad_w_in": 1}, "p grad_h", "y x share"),
        (
            "update=3 w_in_new=1",
            {"w_out_new": 3, "w_in_new": 1},
            "grad_w_out grad_w_in",
            "w_out_step w_in_step",
        ),
        (
            "forward",
            dict.fromkeys(["h", "u", "exp_u", "exp_sum", "p", "loss"], 1),
            "",
            "context_rows p_target",
        ),
    ],
)
def test_what_is_needed_but_not_asked_is_given(text, marks, given, working):
    exercise = Exercise.of(step(LOVE), read_asked(step(LOVE), text))
    assert list(exercise.marks.items()) == list(marks.items())
    assert (" ".join(exercise.given), " ".join(exercise.working)) == (given, working)


def test_by_default_every_main_result_is_asked_and_none_is_given():
    assert Exercise.of(step(LOVE)).total == 12
    for variant in PAIRS + LOADED:
        assert Exercise.of(step(Lesson(text="a b c", **variant))).given == ()
    exercise = Exercise.of(toy.toy(), {"takings": 2})
    assert {*exercise.inputs, *exercise.given, *exercise.working, *exercise.marks} == {"bills", "takings"}


def test_a_copy_of_an_asked_result_is_never_given():
    exercise = Exercise.of(step(LOVE.replace(b_out=[0, 0, 0])), {"error": 1, "b_out_new": 1})
    assert (exercise.given, "grad_b_out" in exercise.working) == (("p",), True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("eror", "Did you mean “error”"),
        ("w_in", "no result"),
        (" ", "at least one"),
        ("h=0", "above 0"),
        ("h=x", "number"),
    ],
)
def test_a_bad_request_names_its_cause(text, message):
    with pytest.raises(InputError, match=message):
        read_asked(step(LOVE), text)


def test_a_student_who_goes_on_from_the_printed_numbers_is_never_accused():
    for seed in range(24):
        chance, lesson = random.Random(seed), random_lesson(seed, **(PAIRS + LOADED)[seed % 12])
        trace, decimals = step(lesson), chance.choice([3, 4, 5])
        exercise = Exercise.of(trace, dict.fromkeys(chance.sample(trace.main_quantities, 4), 1))
        known = {name: trace.arrays[name].round(4) for name in exercise.given}
        for name in exercise.marks:
            (value,) = trace.plan.program(name, known=tuple(known))(**trace.givens, **known)
            known[name] = np.round(value, decimals)
        answers = {name: np.char.mod(f"%.{decimals}f", known[name]).tolist() for name in exercise.marks}
        report = check(lesson, answers, asked=exercise.marks)
        assert report.counts["slip"] == report.counts["carried"] == 0, seed


def test_after_a_mistake_a_student_may_go_on_from_the_given_numbers_or_from_their_own():
    asked, sound, wrong = {"h": 1, "p": 1}, work(LOVE, 4), work(LOVE, 4, "sum_for_mean", calculator=True)
    for p, verdicts in ((sound["p"], {"right", "rounded"}), (wrong["p"], {"carried"})):
        report = check(LOVE, {"h": wrong["h"], "p": p}, asked=asked)
        assert report.slips == ["h"]
        assert {mark.verdict for mark in report.cells if mark.quantity == "p"} <= verdicts


def test_no_cause_is_sought_in_a_stage_that_the_sheet_gave():
    answers = {"grad_h": work(LOVE, 4, "y_minus_p", calculator=True)["grad_h"]}
    assert check(LOVE, answers).first_mistaken_cell.cause == "y_minus_p"
    assert check(LOVE, answers, asked={"grad_h": 1}).first_mistaken_cell.cause == "wrong_sign"
