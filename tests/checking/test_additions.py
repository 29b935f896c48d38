"""Marking and practice with biases, an activation and batches."""

import itertools

import numpy as np
import pytest

from cbow_core import Lesson, check, step
from cbow_core.checking.practice import Size, problems, problems_like, variant_of
from tests.checking.student import random_lesson
from tests.support import LOADED, PAIRS, PUBLISHED, published_lesson, variant_id

COURSE = published_lesson("cbow_relu_biases")
EXACT = {name: np.array(values) for name, values in PUBLISHED["cbow_relu_biases"]["exact"].items()}


def written(decimals=4, **tables):
    return {name: np.char.mod(f"%.{decimals}f", values).tolist() for name, values in tables.items()}


def test_the_courses_own_mistake_is_named_and_what_follows_is_carried():
    report = check(COURSE, PUBLISHED["cbow_relu_biases"]["printed"])
    assert report.slips == ["grad_b_hidden"]
    assert {mark.cause for mark in report.cells if mark.verdict == "slip"} == {"relu_on_gradient"}
    carried = {mark.quantity for mark in report.cells if mark.verdict == "carried"}
    assert carried == {"grad_w_in", "b_hidden_new", "w_in_new"}


@pytest.mark.parametrize(
    ("name", "values", "cause"),
    [
        ("z", EXACT["z"] - COURSE.b_hidden, "bias_forgotten"),
        ("u", EXACT["u"] - COURSE.b_out, "bias_forgotten"),
        ("z", 4 * (EXACT["z"] - COURSE.b_hidden) + COURSE.b_hidden, "sum_for_mean"),
        ("h", EXACT["z"], "activation_forgotten"),
        ("grad_z", EXACT["grad_h"], "slope_forgotten"),
        ("grad_z", np.maximum(EXACT["grad_h"], 0), "relu_on_gradient"),
        ("b_out_new", COURSE.b_out + 0.03 * EXACT["error"], "gradient_added"),
    ],
)
def test_the_usual_mistakes_are_named(name, values, cause):
    assert check(COURSE, written(**{name: values})).first_mistaken_cell.cause == cause


def test_any_slip_in_a_biass_gradient_is_carried_into_the_rows():
    wrong = np.array([0.3141, -0.2718, 0])
    report = check(COURSE, written(grad_b_hidden=wrong, grad_w_in=np.outer([1, 1, 0, 2, 0], wrong / 4)))
    assert report.slips == ["grad_b_hidden"]


def test_a_batch_that_is_added_up_or_left_out_is_named():
    lesson = Lesson(text="a b c", batch=3)
    gradients = [step(Lesson(text="a b c", position=position)).arrays["grad_w_out"] for position in range(3)]
    assert not check(lesson, written(mean_grad_w_out=sum(gradients) / 3)).slips
    assert (
        check(lesson, written(mean_grad_w_out=sum(gradients))).first_mistaken_cell.cause
        == "batch_sum_for_mean"
    )
    alone = np.array(lesson.w_out) - 0.1 * gradients[0]
    assert check(lesson, written(w_out_new=alone)).first_mistaken_cell.cause == "batch_left_out"


@pytest.mark.parametrize("variant", LOADED, ids=variant_id)
def test_one_who_rounds_each_main_quantity_and_goes_on_from_it_is_never_accused(variant):
    for seed in range(3):
        trace, decimals = step(random_lesson(seed, **variant)), 2 + seed % 3
        own = {}
        for name in trace.main_quantities:
            (value,) = trace.plan.program(name, known=tuple(own))(**trace.givens, **own)
            own[name] = np.round(value, decimals)
        assert check(trace.lesson, written(decimals, **own)).slips == [], seed


@pytest.mark.parametrize("pair", PAIRS, ids=variant_id)
def test_a_practice_problem_has_its_own_biases_and_a_unit_on_each_side_of_zero(pair):
    variant = variant_of(Lesson(text="a b", biases="both", activation="relu", **pair))
    for lesson in itertools.islice(problems(1, Size(dim=3), **variant), 3):
        assert step(lesson)["z"].min() < 0 < step(lesson)["z"].max()
    assert len({lesson.b_out for lesson in itertools.islice(problems_like(lesson, 0), 3)}) > 1
