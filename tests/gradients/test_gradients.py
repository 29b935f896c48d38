import math

import numpy as np
import pytest

from cbow_core import Lesson, step
from cbow_core.calc.cells import Ref
from cbow_core.gradients import numerical, slopes
from cbow_core.gradients.experiments import EXPERIMENTS
from cbow_core.gradients.geometry import geometry
from cbow_core.lesson import editing
from cbow_core.lesson.presets import FIRST, PRESETS
from cbow_core.models.word2vec.chain_rule import chain_rule, over_batch, why_zero
from cbow_core.models.word2vec.cost import step_cost
from cbow_core.training.one_step import apply_update
from tests.support import LOADED, PUBLISHED, VARIANTS, variant_id

every_variant = pytest.mark.parametrize("variant", VARIANTS + LOADED, ids=variant_id)
LOVE = step(FIRST.lesson)


def traced(variant):
    lesson = Lesson(text="a b c a d e", window=2, position=2, **variant)
    # One unit of z is well above 0 and the other well below it, so that no curve has a corner nearby.
    return step(lesson.replace(b_hidden=[1.55, -1.55]) if lesson.b_hidden else lesson)


@every_variant
def test_the_plotted_tangent_has_the_slope_of_the_plotted_curve(variant):
    trace = traced(variant)
    for name in trace.plan.weights:
        slope = slopes.slope(trace, Ref(name, trace.featured_cell(f"grad_{name}")))
        near = slope.curve[np.abs(slope.curve[:, 0] - slope.here[0]) < 0.35]
        height, curve_slope = np.polynomial.polynomial.polyfit(near[:, 0] - slope.here[0], near[:, 1], 6)[:2]
        (left, low), (right, high) = slope.tangent
        assert abs(curve_slope) > 1e-3
        assert (high - low) / (right - left) == pytest.approx(curve_slope, rel=1e-3)
        assert (low + high) / 2 == pytest.approx(height, abs=1e-4)


@every_variant
def test_the_check_passes_and_the_chain_rule_multiplies_out(variant):
    trace = traced(variant)
    exact = slopes.exact_trace(trace)
    check = numerical.check_gradients(trace, exact.arrays, numerical.checked_cells(trace), 1e-5)
    assert check.agrees
    for cell, measured in zip(check.cells, check.numerical, strict=True):
        product = math.prod(factor.value for factor in chain_rule(exact, cell, 4))
        assert product == pytest.approx(exact.arrays[f"grad_{cell.name}"][cell.at], abs=1e-14)
        mean = over_batch(exact, cell, 4)
        assert (mean.value if mean else product) == pytest.approx(measured, abs=1e-7)
        assert (why_zero(exact, cell) is not None) == (abs(measured) < 1e-8)


def test_the_chain_rule_has_a_factor_for_each_layer_and_a_dead_unit_is_the_zero_one():
    trace, cell = step(PRESETS["relu-biases"].lesson), Ref("w_in", (3, 2))
    factors = {factor.symbol: factor.value for factor in chain_rule(trace, cell, 4)}
    assert factors == pytest.approx({"∂L/∂h[3]": 0.170458578, "∂h[3]/∂z[3]": 0, "∂z[3]/∂W_in[i, 3]": 0.5})
    assert chain_rule(trace, cell, 4)[-1].working == "x[i] / C = 2 / 4"
    assert "Unit 3 is dead" in str(why_zero(trace, cell))
    symbols = [factor.symbol for factor in chain_rule(trace, Ref("b_out", (2,)), 4)]
    assert symbols == ["∂L/∂u[happy]", "∂u[happy]/∂b_out[happy]"]


def test_a_tiny_factor_is_not_mistaken_for_errors_that_cancel():
    trace = step(FIRST.lesson.replace(w_in=[[1e-9, 1]] * 3))
    assert "∂u[love]/∂W_out[1, love] is 0 or very close to 0" in str(why_zero(trace, Ref("w_out", (0, 1))))


def test_a_corner_and_a_batch_too_large_to_draw_are_pointed_out():
    corner = step(FIRST.lesson.replace(activation="relu", b_hidden=[-0.35, 0]))
    assert ["corner" in str(each) for each in slopes.caveats(corner)] == [True]
    assert slopes.caveats(LOVE) == []
    large = step(Lesson(text="a b c " * 20, batch=60))
    assert slopes.studied(large).plan.loss == "loss"
    assert "too large" in str(slopes.caveats(large)[0])
    pair = step(Lesson(text="a b c d", batch=2))
    assert "the means over the batch's 2 examples" in str(slopes.caveats(pair)[0])


def test_the_rate_curve_samples_more_than_the_first_word_of_each_sentence():
    # Only the examples that predict "a", the first word of each sentence, have a small loss.
    lesson = Lesson(text="a b c. " * 12, w_in=[[1]] * 3, w_out=[[9, 0, 0]])
    assert slopes.rate_curves(step(lesson)).text[0] == pytest.approx(6, abs=2)


@pytest.mark.parametrize("wrong", [lambda g: 2 * g, lambda g: -g, lambda g: g + 1e-4 * np.eye(3, 2)])
def test_the_check_catches_a_wrong_gradient_at_every_epsilon(wrong):
    gradients = LOVE.arrays | {"grad_w_in": wrong(LOVE.arrays["grad_w_in"])}
    cells = numerical.checked_cells(LOVE)
    assert not any(
        numerical.check_gradients(LOVE, gradients, cells, each).agrees for each in numerical.EPSILONS
    )


def test_the_check_shows_both_truncation_and_round_off():
    cells = numerical.checked_cells(LOVE)
    large, good, tiny = (
        numerical.check_gradients(LOVE, LOVE.arrays, cells, each).error for each in (0.1, 1e-5, 1e-13)
    )
    assert min(large, tiny) > 1000 * good


def test_whole_overstates_only_the_mean_of_cbow():
    whole = {"context_gradient": "whole"}
    assert "C = 4 times" in str(slopes.caveats(traced(whole))[0])
    assert slopes.caveats(traced(whole | {"combine": "sum"})) == []
    assert slopes.caveats(traced(whole | {"architecture": "skipgram"})) == []


def test_a_nudge_is_predicted_by_the_published_gradient():
    nudge = slopes.last_nudge(FIRST.lesson, step(editing.set_cells(FIRST.lesson, "w_out", [(0, 1, 0.101)])))
    assert nudge.predicted == pytest.approx(
        0.001 * PUBLISHED["cbow_i_love_learning"]["exact"]["grad_w_out"][0][1]
    )
    assert nudge.happened == pytest.approx(nudge.predicted, rel=1e-3)
    assert slopes.last_nudge(FIRST.lesson, step(apply_update(FIRST.lesson))) is None


def test_the_map_and_the_rate_curve_are_the_losses_of_edited_lessons():
    land = slopes.landscape(LOVE, Ref("w_in", (0, 0)), Ref("w_out", (1, 2)))
    edited = editing.set_cells(FIRST.lesson, "w_in", [(0, 0, land.xs[3])])
    assert land.losses[7, 3] == pytest.approx(
        step(editing.set_cells(edited, "w_out", [(1, 2, land.ys[7])]))["loss"]
    )
    assert land.descent[1] == pytest.approx([0.098694275, 0.5945145578])
    curves = slopes.rate_curves(LOVE)
    updated = apply_update(FIRST.lesson.replace(learning_rate=curves.rates[40]))
    assert curves.this_example[40] == pytest.approx(step(updated)["loss"])


def test_the_target_is_pulled_along_h_and_the_others_pushed_by_their_probability():
    moves = {each.label: each.move for each in geometry(LOVE).outputs}
    assert moves["love"] == pytest.approx(0.025 * (1 - 0.3211161179) * np.array([0.35, 0.6]))
    assert moves["i"] == pytest.approx(-0.025 * 0.3131877327 * np.array([0.35, 0.6]))


def test_the_experiments_come_out_as_their_answers_say():
    zeros, zero_output, repeated, saturated, overshoot = (step(each.lesson) for each in EXPERIMENTS.values())
    assert zeros.after["loss"] == zeros["loss"] == pytest.approx(math.log(3))
    assert not zero_output.arrays["grad_w_in"].any()
    assert zero_output.after.arrays["grad_w_in"].any()
    assert repeated["grad_w_in"].loc["the"].tolist() == (2 * repeated["grad_w_in"].loc["cat"]).tolist()
    assert round(saturated["p"]["love"], 4) == 0.9999
    assert overshoot.after["loss"] > 5 * overshoot["loss"]


def test_the_cost_of_a_step():
    assert step_cost(LOVE) == (2, 3, (3 * 3 + 2) * 2, (3 * 3_000_000 + 2) * 300)
    sampled = step(editing.change(FIRST.lesson, objective="negative_sampling", negative=5))
    assert step_cost(sampled).multiplications_at_real_size == (3 * 6 + 2) * 300
