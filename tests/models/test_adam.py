"""Adam, the mean over scores and the rule for drawing negatives, against PyTorch and published numbers."""

import itertools
import json
import random

import numpy as np
import pytest

from cbow_core import Lesson, check, step, train
from cbow_core.base.messages import InputError
from cbow_core.calc.cells import Ref
from cbow_core.checking.series import Series, read_number
from cbow_core.export import script, torch_script
from cbow_core.gradients import slopes
from cbow_core.lesson.courses import COURSES
from cbow_core.lesson.editing import change
from cbow_core.training.one_step import apply_update
from cbow_core.training.review import unmoved
from cbow_core.training.text_loss import TextLoss

TEXT = "the cat sat on the mat. a dog sat"
VARIANTS = list(
    itertools.product(["cbow", "skipgram"], ["softmax", "negative_sampling", "hierarchical_softmax"], [1, 4])
)


@pytest.fixture(scope="module")
def torch():
    return pytest.importorskip("torch")


def seeded(seed):
    chance, (architecture, objective, batch) = random.Random(seed), VARIANTS[seed % len(VARIANTS)]
    return Lesson(
        text=TEXT,
        seed=seed,
        init="uniform",
        dim=3,
        window=chance.choice([1, 2]),
        architecture=architecture,
        objective=objective,
        batch=batch,
        combine=chance.choice(["mean", "sum"]),
        biases=chance.choice(["none", "output", "both"]),
        activation=chance.choice(["none", "relu"]),
        score_loss=chance.choice(["sum", "mean"]),
        optimizer="adam",
        learning_rate=0.05,
    )


def after(updates, lesson):
    for _ in range(updates):
        lesson = apply_update(lesson)
    return lesson


def torch_loss(torch, lesson, position, weights):
    """Only the columns to score, and their right answers, are taken from the step."""
    example, ids = lesson.all_examples[position], lesson.vocabulary.index
    context, target = [ids(word) for word in example.context], [ids(example.target)]
    fed, predicted = (context, target) if lesson.architecture == "cbow" else (target, context)
    rows = weights["w_in"][fed]
    h = (rows.mean(0) if lesson.combine == "mean" else rows.sum(0)) + weights.get("b_hidden", 0)
    u = (h.relu() if lesson.activation == "relu" else h) @ weights["w_out"] + weights.get("b_out", 0)
    if lesson.objective == "softmax":
        loss = -u.log_softmax(0)[predicted].sum()
    else:
        inputs = step(lesson.replace(position=position)).inputs
        loss = torch.nn.functional.binary_cross_entropy_with_logits(
            u[inputs["scored"]],
            torch.tensor(inputs["y"]),
            reduction=lesson.score_loss if lesson.objective == "negative_sampling" else "sum",
        )
    return loss / len(predicted) if lesson.combine == "mean" else loss


@pytest.mark.parametrize("seed", range(24))
def test_updates_and_training_agree_with_pytorch(torch, seed):
    lesson = seeded(seed)
    run = train(lesson, 2)
    weights = {name: torch.tensor(each, requires_grad=True) for name, each in lesson.weights.items()}
    optimizer = torch.optim.Adam(weights.values(), lr=lesson.learning_rate)
    for _ in range(run.steps):
        optimizer.zero_grad()
        losses = [torch_loss(torch, lesson, each, weights) for each in lesson.batch_around(lesson.position)]
        torch.stack(losses).mean().backward()
        optimizer.step()
        lesson = apply_update(lesson)
    for ours, (name, theirs) in itertools.product([lesson, run.trained], weights.items()):
        state = optimizer.state[theirs]
        expected = {name: theirs.detach(), f"m_{name}": state["exp_avg"], f"v_{name}": state["exp_avg_sq"]}
        for key, values in expected.items():
            np.testing.assert_allclose(ours.state[key], values, rtol=0, atol=1e-9, err_msg=key)
        assert ours.adam_steps == state["step"]


@pytest.mark.parametrize("seed", [0, 3, 8, 11])
def test_the_scripts_run_and_agree(torch, seed):
    trace = step(after(seed % 4, seeded(seed)))
    exec(script.render(trace, "en", 4), {})
    code = torch_script.render(trace, "en", 4)
    exec(code, {})
    assert "torch.optim.Adam(" in code
    with pytest.raises(AssertionError, match="_new"):
        exec(code.replace("optimizer.step()", ""), {})


def test_a_run_goes_on_from_a_saved_lesson():
    lesson = Lesson(text=TEXT, optimizer="adam", biases="both")
    saved = Lesson.from_json(train(lesson, 1).trained.to_json())
    assert train(saved, 2).trained == train(lesson, 3).trained
    assert train(lesson, 40).lesson_at(7).state["m_w_in"] == pytest.approx(after(7, lesson).state["m_w_in"])


def test_the_new_keys_are_saved_only_where_they_are_used():
    plain = Lesson(text=TEXT)
    extra = json.loads(plain.replace(optimizer="Adam").to_json()).keys() - json.loads(plain.to_json())
    assert extra == {"optimizer"}
    trained = after(2, plain.replace(optimizer="adam", biases="both"))
    assert trained.replace(optimizer="sgd").state.keys() == trained.weights.keys()
    assert change(trained, biases="none").m_w_in == trained.m_w_in
    assert trained.replace(biases="hidden").m_b_out is None


def test_moments_follow_their_words():
    old = after(3, Lesson(text="a b c", optimizer="adam"))
    new = change(old, text="c new a", dim=3)
    assert new.m_w_in == ((*old.m_w_in[2], 0), (0, 0, 0), (*old.m_w_in[0], 0))
    assert new.v_w_out[0] == (old.v_w_out[0][2], 0, old.v_w_out[0][0])
    assert new.adam_steps == 3
    redrawn = change(old, seed=1)
    assert (redrawn.adam_steps, redrawn.m_w_in) == (0, None)


@pytest.mark.parametrize(
    ("keys", "problem"),
    [
        ({"optimizer": "sgd", "adam_steps": 2}, "belongs to Adam"),
        ({"m_b_out": [1, 1]}, "belongs to a bias"),
        ({"m_w_in": [[1, 1]]}, "m_w_in"),
        ({"m_w_in": []}, "m_w_in"),
        ({"v_w_in": [[1, 1], [1, -1]]}, "v_w_in"),
        ({"adam_steps": 1.5}, "adam_steps"),
    ],
)
def test_a_state_that_does_not_fit_is_refused(keys, problem):
    with pytest.raises(InputError, match=problem):
        Lesson(**{"text": "a b", "optimizer": "adam"} | keys)


def test_a_large_second_moment_is_not_divergence():
    run = train(Lesson(text="a b", dim=1, w_in=[[9e4], [9e4]], w_out=[[9e4, 0]], optimizer="adam"), 3)
    assert np.max(run.trained.v_w_out) > 1e6
    assert not run.diverged


def test_a_word_with_momentum_is_not_said_to_stay():
    lesson = change(after(3, Lesson(text="a b c", optimizer="adam")), text="a b. c. d")
    assert "“d” will not move" in unmoved(lesson).render("en")
    assert train(lesson, 1).trained.w_in[2] != lesson.w_in[2]


def test_the_path_on_the_map_is_adams(torch):
    lesson = Lesson(text="a b c", position=1, optimizer="adam")
    cells = Ref("w_in", (0, 0)), Ref("w_out", (1, 1))
    moving = torch.tensor([lesson.weights[name][at] for name, at in cells], requires_grad=True)
    optimizer = torch.optim.Adam([moving], lr=lesson.learning_rate)
    for point in slopes.landscape(step(lesson), *cells).descent[:10]:
        np.testing.assert_allclose(point, moving.detach(), atol=1e-9)
        weights = {name: torch.tensor(each) for name, each in lesson.weights.items()}
        for (name, at), value in zip(cells, moving, strict=True):
            weights[name][at] = value
        optimizer.zero_grad()
        torch_loss(torch, lesson, 1, weights).backward()
        optimizer.step()


def by_hand(lesson, name, wrong=None):
    """Adam's results for one parameter as a student writes them, to four significant digits."""
    g, t = step(lesson).arrays[f"grad_{name}"], lesson.adam_steps + 1
    m, v = (lesson.state[f"{letter}_{name}"] * (wrong != "moments_forgotten") for letter in "mv")
    first, second = {"betas_swapped": (0.999, 0.9), "beta_on_gradient": (0.1, 0.001)}.get(wrong, (0.9, 0.999))
    m, v = first * m + (1 - first) * g, second * v + (1 - second) * g ** (1 if wrong == "not_squared" else 2)
    t = {"wrong_step_count": 1, "no_bias_correction": np.inf}.get(wrong, t)
    m_hat, v_hat = m / (1 - 0.9**t), v / (1 - 0.999**t)
    size = v_hat if wrong == "root_forgotten" else np.sqrt(np.abs(v_hat))
    new = lesson.weights[name] - 0.1 * (g if wrong == "plain_descent" else m_hat / (size + 1e-8))
    results = {f"m_{name}_new": m, f"v_{name}_new": v, f"m_{name}_hat": m_hat, f"v_{name}_hat": v_hat}
    return {
        key: [[f"{cell:.4g}" for cell in row] for row in table]
        for key, table in (results | {f"{name}_new": new}).items()
    }


THIRD_STEP = after(2, Lesson(text="I love learning", optimizer="adam"))


@pytest.mark.parametrize("name", ["w_in", "w_out"])
def test_a_right_paper_has_no_mistake(name):
    assert check(THIRD_STEP, by_hand(THIRD_STEP, name)).first_slip is None


@pytest.mark.parametrize(
    ("wrong", "only_the_weights"),
    [
        *itertools.product(["no_bias_correction", "plain_descent", "root_forgotten"], [False, True]),
        *itertools.product(
            ["moments_forgotten", "betas_swapped", "beta_on_gradient", "not_squared", "wrong_step_count"],
            [False],
        ),
    ],
)
def test_the_checker_names_the_mistake(wrong, only_the_weights):
    paper = by_hand(THIRD_STEP, "w_out", wrong)
    report = check(THIRD_STEP, {"w_out_new": paper["w_out_new"]} if only_the_weights else paper)
    assert {mark.cause for mark in report.cells if mark.quantity == report.first_slip and mark.cause} == {
        wrong
    }


def test_a_student_may_go_on_from_v_as_the_sheet_prints_it():
    printed = step(THIRD_STEP).arrays["v_w_in_new"].round(7)
    paper = {"v_w_in_hat": [[f"{cell / (1 - 0.999**3):.7f}" for cell in row] for row in printed]}
    assert check(THIRD_STEP, paper, asked={"v_w_in_hat": 1}).first_slip is None


def test_a_sheets_number_leads_back_to_the_new_settings():
    series = Series(3, variant={**COURSES["jurafsky-martin"].keys, "optimizer": "adam", "score_loss": "mean"})
    assert series.number(2) == "3-2-sg-ns-adam-ms-nt"
    assert read_number(series.number(2), THIRD_STEP)[0].problem(2) == series.problem(2)
    own = Series(3, like=THIRD_STEP).problem(1)
    assert (own.optimizer, own.adam_steps, own.m_w_in) == ("adam", 0, None)


def test_the_checker_offers_the_mean_over_scores():
    keys = {"vocabulary": ["centre", *"abcd"], "architecture": "skipgram", "objective": "negative_sampling"}
    example = {"context": ["a"], "target": "centre", "negatives": [*"bcd"]}
    lesson = Lesson(**keys, examples=[example], w_in=[[1]] * 5, w_out=[[0, 1.1, -2.2, 3.3, -4.4]])
    assert check(lesson, {"loss": "0.9352"}).convention.keys == {"score_loss": "mean"}
    report = check(lesson.replace(score_loss="mean"), {"loss": "3.7408"})
    assert report.convention.keys == {"score_loss": "sum"}


def test_jurafsky_and_martin_never_draw_the_target():
    lesson = Lesson(text="a b c d", position=1, negative=20, **COURSES["jurafsky-martin"].keys)
    assert set(step(lesson).axes["negative"].labels) == {"d"}
    assert set(step(lesson.replace(never_drawn="answers")).axes["negative"].labels) == {"b", "d"}
    # In a text of three words, each example has at most one word to draw, so chance plays no part.
    lesson = change(lesson, text="a b c", score_loss="mean")
    losses = [step(lesson.replace(position=position))["loss"] for position in range(3)]
    assert TextLoss(lesson)(lesson.weights) == pytest.approx(np.mean(losses))
