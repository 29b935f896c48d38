import mpmath
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cbow_core import InputError, Lesson, step
from cbow_core.calc.cells import Ref, evaluate
from cbow_core.models.word2vec.reference import cbow_step
from cbow_core.models.word2vec.step import Model
from tests.support import ADDITIONS, LOADED, PAIRS, PUBLISHED, VARIANTS, lessons, published_lesson, variant_id

every_variant = pytest.mark.parametrize("variant", VARIANTS, ids=variant_id)


def with_scores(scores, **keys):
    """A lesson over a, b and c in which h = [1], so that W_out's one row is the scores."""
    return Lesson(vocabulary=["a", "b", "c"], w_in=[[1]] * 3, w_out=[scores], **keys)


@pytest.mark.parametrize("name", PUBLISHED)
def test_published_examples(name):
    trace = step(published_lesson(name))
    assert set(trace.main_quantities) == {*PUBLISHED[name]["exact"], *{"exp_u", "exp_sum"} & trace.keys()}
    for quantity, exact in PUBLISHED[name]["exact"].items():
        np.testing.assert_allclose(trace[quantity], exact, rtol=0, atol=1e-9, err_msg=quantity)


@pytest.mark.parametrize("name", PUBLISHED)
def test_the_numpy_lines_on_show_give_the_published_values(name):
    trace = step(published_lesson(name))
    scope = {"np": np, **trace.givens}
    for stage in trace.plan.stages:
        exec(stage.code, scope)
    for quantity, exact in PUBLISHED[name]["exact"].items():
        np.testing.assert_allclose(scope[quantity], exact, rtol=0, atol=1e-9, err_msg=quantity)


@settings(max_examples=30)
@given(lessons())
def test_the_stages_agree_with_the_reference(lesson):
    context = [lesson.vocabulary.index(word) for word in lesson.example.context]
    target, trace = lesson.vocabulary.index(lesson.example.target), step(lesson)
    for name, value in cbow_step(*lesson.weights.values(), context, target, lesson.learning_rate).items():
        np.testing.assert_allclose(trace[name], value, atol=1e-14, err_msg=name)


def test_the_reference_gives_the_published_values():
    weights, exact = (
        published_lesson("cbow_i_love_learning").weights,
        PUBLISHED["cbow_i_love_learning"]["exact"],
    )
    for name, value in cbow_step(**weights, context=[0, 2], target=1, rate=0.025).items():
        np.testing.assert_allclose(value, exact[name], atol=1e-9, err_msg=name)


@every_variant
def test_gradients_match_finite_differences(variant):
    """The four conventions of a pair share out the additions, so that each pair meets them all."""
    turn = VARIANTS.index(variant)
    for seed, additions in enumerate(ADDITIONS):
        if (seed + seed // 4 + turn) % 4:
            continue
        chance, boundaries = np.random.default_rng(seed), ["sentence", "none"][seed // 2 % 2]
        keys = {"window": 2, "edges": "wrap", "dim": 3, "position": seed % 7, "boundaries": boundaries}
        lesson = Lesson(text="a b a c. d b a", **keys, **variant, **additions)
        weights = {name: chance.normal(size=each.shape) for name, each in lesson.weights.items()}
        lesson = lesson.replace(**weights)
        # Each example of the batch by itself, in a lesson that has no batches.
        first = lesson.position - lesson.position % lesson.batch
        alone = {
            at: step(lesson.replace(position=at, batch=1)) for at in range(7)[first : first + lesson.batch]
        }
        trace = step(lesson)
        for name in weights:
            slopes = {at: measured_gradient(each, name) for at, each in alone.items()}
            mean = np.mean(list(slopes.values()), axis=0)
            np.testing.assert_allclose(trace[f"grad_{name}"], slopes[lesson.position], atol=1e-6)
            np.testing.assert_allclose(trace[trace.plan.gradient(name)], mean, atol=1e-6)
            np.testing.assert_allclose(trace[f"{name}_new"], weights[name] - 0.1 * mean, atol=1e-6)
        assert trace[trace.plan.loss] == pytest.approx(np.mean([each["loss"] for each in alone.values()]))


def measured_gradient(trace, name):
    lesson, weights = trace.lesson, trace.lesson.weights[name]
    slopes = np.zeros_like(weights)
    for at in np.ndindex(weights.shape):
        nudge = np.zeros_like(weights)
        nudge[at] = 1e-6
        (up,), (down,) = (trace.compute("loss", **{name: weights + sign * nudge}) for sign in (1, -1))
        slopes[at] = (up - down) / 2e-6
    whole = (lesson.architecture, lesson.combine, lesson.context_gradient) == ("cbow", "mean", "whole")
    return slopes * (len(lesson.example.context) if whole and name == "w_in" else 1)


@pytest.mark.parametrize("variant", VARIANTS + LOADED, ids=variant_id)
@settings(max_examples=3)
@given(st.data())
def test_each_cells_arithmetic_gives_its_value(variant, data):
    trace = step(data.draw(lessons(**variant)))
    for name in trace.keys() - trace.givens.keys():
        rule = trace.plan.quantities[name].rule
        for pattern in {rule.cell, rule.safe_cell} - {None}:
            for at in np.ndindex(trace.arrays[name].shape):
                expression = trace.expression(Ref(name, at), pattern)
                worked = evaluate(expression, lambda cell: float(trace.arrays[cell.name][cell.at]))
                assert worked == pytest.approx(trace.arrays[name][at], abs=1e-9), (name, at)


@pytest.mark.parametrize("target", range(3))
def test_huge_scores_match_arbitrary_precision(target):
    scores = [1000, 999, 0]
    trace = step(with_scores(scores, examples=[{"context": ["a"], "target": "abc"[target]}]))
    total = sum(mpmath.exp(score) for score in scores)
    assert trace["p"].tolist() == pytest.approx([0.7311, 0.2689, 0], abs=5e-5)
    assert trace["loss"] == pytest.approx(float(mpmath.log(total) - scores[target]), rel=1e-12)
    assert "1e308" not in trace.arithmetic(Ref("p", (target,)))
    assert "ln(0)" not in trace.arithmetic(Ref("loss", ()))


def test_a_tiny_loss_is_not_zero():
    trace = step(with_scores([50, 0, 0], examples=[{"context": ["b"], "target": "a"}]))
    assert trace["loss"] == pytest.approx(float(mpmath.log1p(2 * mpmath.exp(-50))), rel=1e-12, abs=0)


@every_variant
@pytest.mark.parametrize("sign", [1, -1])
def test_scores_of_a_thousand_stay_finite(variant, sign):
    lesson = Lesson(text="a b c d", position=1, dim=1, **variant)
    scores = [sign * 1000 * (-1) ** column for column in range(len(lesson.outputs))]
    trace = step(lesson.replace(w_in=[[1]] * 4, w_out=[scores]))
    for name in set(trace) - {"exp_u", "exp_sum"}:
        assert np.isfinite(trace.arrays[name]).all(), name


def test_a_repeated_context_word_gets_both_shares():
    trace = step(Lesson(text="a b a", position=1))
    np.testing.assert_allclose(trace["grad_w_in"].loc["a"], trace["grad_h"])


def test_skipgram_adds_the_errors_of_its_context_words():
    example = {"context": ["b", "c"], "target": "a"}
    trace = step(with_scores([0.5] * 3, architecture="skipgram", examples=[example]))
    assert trace["error"].tolist() == pytest.approx([2 / 3, -1 / 3, -1 / 3])


def test_arithmetic_is_written_with_the_numbers_filled_in():
    trace = step(published_lesson("cbow_i_love_learning"))
    assert trace.arithmetic(Ref("u", (1,))) == "u[love] = 0.35 × 0.1 + 0.6 × 0.5 = 0.335"
    assert trace.arithmetic(Ref("h", (0,))) == "h[1] = (0.1 + 0.6) / 2 = 0.35"
    assert trace.arithmetic(Ref("loss", ())) == "L = −ln(0.3211) = 1.1360"
    assert trace.arithmetic(Ref("grad_w_out", (0, 1))) == "∂L/∂W_out[1, love] = 0.35 × (−0.6789) = −0.2376"


def test_ordinary_sigmoid_scores_are_written_as_by_hand():
    trace = step(published_lesson("skipgram_ns_chapter"))
    assert trace.arithmetic(Ref("p_right", (1,))) == "q[the] = 1 − 0.6201 = 0.3799"


def test_a_sum_that_cancels_shows_as_zero():
    example = {"context": ["a", "b", "c"], "target": "a"}
    trace = step(Lesson(examples=[example], w_in=[[0.1], [0.2], [-0.3]]))
    assert trace.text(Ref("h", (0,))) == trace.text(Ref("grad_w_out", (0, 0))) == "0"


def test_roundoff_is_removed_from_differences_too_but_a_tiny_error_is_kept():
    examples = [{"context": ["b"], "target": "a"}]
    tied = step(with_scores([0.3, 0.1 + 0.2, 0], examples=examples))
    assert tied["u_shifted"]["a"] < 0 == tied.shown["u_shifted"][0]
    sure = step(with_scores([34, 0, 0], examples=examples))
    assert sure.shown["error"][0] == pytest.approx(-2 * np.exp(-34), rel=0.1, abs=0)


def test_small_updates_are_visible():
    trace = step(Lesson(text="I love learning", position=1, init="small", learning_rate=0.025))
    for name in ("w_in", "w_out"):
        assert trace.text(Ref(f"{name}_step", (0, 0))) not in ("0", "0.0000", "−0.0000")
        assert trace.text(Ref(f"{name}_new", (0, 0))) != trace.text(Ref(name, (0, 0)))
    assert all(row.before != row.after for row in trace.outcome())


def test_without_an_example_the_step_says_why():
    with pytest.raises(InputError, match="needs a sentence of 5 words, and the longest has 3"):
        step(Lesson(text="a b c", window=2, edges="skip"))


@pytest.mark.parametrize("architecture", ["cbow", "skipgram"])
def test_no_predicted_word_is_its_own_negative(architecture):
    for draw in range(30):
        keys = {"objective": "negative_sampling", "negative": 5, "draw": draw, "position": draw % 3}
        trace = step(Lesson(text="a b c", architecture=architecture, **keys))
        predicted, negatives = trace.example.predicted(architecture), trace.axes["negative"].labels
        assert len(negatives) == 5 * len(predicted)
        assert not set(predicted) & set(negatives)


def test_negatives_follow_the_counts_to_the_power_three_quarters():
    lesson = Lesson(text="t " + "a " * 16 + "b", objective="negative_sampling", negative=50)
    drawn = [word for draw in range(100) for word in step(lesson.replace(draw=draw)).axes["negative"].labels]
    assert step(lesson)["noise"].tolist() == pytest.approx([0.1, 0.8, 0.1])
    assert drawn.count("a") / len(drawn) == pytest.approx(8 / 9, abs=0.02)


def test_with_no_word_left_there_are_no_negatives_and_a_note():
    trace = step(Lesson(text="a a", objective="negative_sampling"))
    (noise,) = (stage for stage in trace.plan.stages if stage.draws)
    assert len(trace["u"]) == 1
    assert "no negatives" in str(noise.remarks(trace)[0])


@pytest.mark.parametrize("pair", [p for p in PAIRS if p["objective"] != "negative_sampling"], ids=variant_id)
def test_all_words_probabilities_sum_to_one(pair):
    model = Model(Lesson(text="the cat sat on the mat by the door", dim=3, **pair))
    assert model.predict(["cat"], model.lesson.weights).sum() == pytest.approx(1, abs=1e-12)
