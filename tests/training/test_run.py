import csv
import io
import itertools
import json
import math
import os

import numpy as np
import pytest

from cbow_core import InputError, Lesson, step, train
from cbow_core.base.messages import msg
from cbow_core.calc.plan import Naming
from cbow_core.lesson.presets import PRESETS
from cbow_core.models.word2vec import variants
from cbow_core.models.word2vec.reference import cbow_step
from cbow_core.models.word2vec.step import Model
from cbow_core.models.word2vec.text import stages
from cbow_core.training import sheets
from cbow_core.training.one_step import apply_update
from cbow_core.training.run import MOST_FRAMES, Schedule, epochs_that_fit
from cbow_core.vectors.projection import fit_projection
from cbow_core.vectors.space import WordSpace
from tests.support import LOADED, PAIRS, cbow, variant_id
from tests.training import by_hand

TEXT = "the cat sat on the mat. the dog sat"


@pytest.mark.parametrize("pair", PAIRS, ids=variant_id)
def test_training_equals_so_many_presses_of_apply_exactly(pair):
    lesson = Lesson(text=TEXT, window=2, dim=3, **pair)
    run, losses = train(lesson, 3), []
    for _ in range(27):
        losses.append(step(lesson)["loss"])
        lesson = apply_update(lesson)
    assert (run.steps, run.trained) == (27, lesson)
    assert run.loss_per_epoch == pytest.approx(np.reshape(losses, (3, 9)).mean(axis=1), abs=1e-12)


@pytest.mark.parametrize("batch", [1, 4, 100])
@pytest.mark.parametrize("variant", LOADED, ids=variant_id)
def test_training_with_biases_an_activation_and_batches_equals_presses_of_apply(variant, batch):
    lesson = Lesson(text=TEXT, window=2, dim=3, **variant | {"batch": batch})
    run, losses = train(lesson, 2), []
    assert run.steps == 2 * math.ceil(9 / batch)
    for _ in range(run.steps):
        trace = step(lesson)
        losses += [member.loss for member in trace.batch] or [trace["loss"]]
        lesson = apply_update(lesson)
    for name, values in lesson.weights.items():
        np.testing.assert_allclose(run.trained.weights[name], values, atol=1e-14)
    assert run.loss_per_epoch == pytest.approx(np.reshape(losses, (2, 9)).mean(axis=1), abs=1e-12)


def test_a_step_of_a_shuffled_run_in_batches_opens_as_that_batch():
    run = train(Lesson(text=TEXT, objective="negative_sampling", biases="output", batch=2), 3, shuffle=True)
    moments = [run.lesson_at(step) for step in range(run.steps + 1)]
    positions = [snapshot.position for snapshot in moments[:5]]
    assert sorted(positions) == [0, 2, 4, 6, 8] != positions
    for number, (before, after) in enumerate(itertools.pairwise(moments)):
        assert apply_update(before).b_out == pytest.approx(after.b_out)
        (total,) = run.schedule.steps(before.state, number, number + 1)
        assert total == pytest.approx(step(before)["sum_loss"])


@pytest.mark.parametrize("objective", ["negative_sampling", "hierarchical_softmax"])
def test_the_sigmoid_objectives_work_on_the_scored_columns_alone(objective):
    lesson = Lesson(text=" ".join(f"w{n}" for n in range(40)), objective=objective, biases="output")
    model, scored = Model(lesson), set(step(lesson).givens["scored"].tolist())
    arguments = model.narrowed(lesson.example, lesson.draw).arguments(model.plan, lesson.weights)
    assert arguments["w_out"].shape[1] == len(arguments["b_out"]) == len(scored) < 7


def test_any_step_opens_with_the_weights_and_rate_of_its_moment():
    run = train(Lesson(text=TEXT, objective="negative_sampling"), 200, decay=True, shuffle=True)
    assert 1001 not in [frame.step for frame in run.frames]
    snapshot = run.lesson_at(1001)
    assert snapshot.learning_rate == pytest.approx(0.1 * (1 - 1001 / 1800))
    assert apply_update(snapshot).w_out == run.lesson_at(1002).w_out


def test_shuffling_takes_each_example_once_an_epoch_in_a_new_order():
    run = train(Lesson(text=TEXT), 2, shuffle=True)
    first, second = np.reshape([run.lesson_at(step).position for step in range(18)], (2, 9)).tolist()
    assert sorted(first) == sorted(second) == list(range(9))
    assert first != second


def test_a_run_is_the_same_in_another_process(tmp_path):
    path = tmp_path / "lesson.json"
    path.write_text(json.dumps({"text": TEXT, "objective": "negative_sampling", "init": "small", "seed": 7}))
    result = cbow(
        "train",
        path,
        "--epochs",
        4,
        "--shuffle",
        "--format",
        "json",
        env=os.environ | {"PYTHONHASHSEED": "1"},
    )
    run = train(Lesson.load(path), 4, shuffle=True)
    assert json.loads(result.stdout) == {
        "steps": 36,
        "loss_per_epoch": run.loss_per_epoch,
        "w_in": run.w_in.to_numpy().tolist(),
        "w_out": run.w_out.to_numpy().tolist(),
        "diverged": False,
    }


def test_a_run_that_diverges_stops_at_its_last_good_step():
    run = train(Lesson(text=TEXT, learning_rate=50), 1000)
    assert 0 < run.steps < 100
    assert "diverged" in str(run.warning)
    assert [frame.step for frame in run.frames] == list(range(run.steps + 1))
    with pytest.raises(InputError, match="past ±1,000,000"):
        apply_update(run.trained)


def test_too_much_work_is_refused_with_the_size_that_fits():
    lesson = Lesson(text=TEXT, dim=100)
    with pytest.raises(InputError, match=f"{epochs_that_fit(lesson):,}"):
        train(lesson, 10**9)


def test_a_long_run_keeps_a_bounded_number_of_frames():
    assert len(train(Lesson(text=TEXT), 1000).frames) == MOST_FRAMES + 1


def test_a_run_goes_by_the_lesson_unless_told_otherwise(tmp_path):
    plain, path = Lesson(text=TEXT), tmp_path / "lesson.json"
    lesson = plain.replace(epochs=3, decay=True, shuffle=True)
    path.write_text(lesson.to_json())

    def by_command(*flags):
        return json.loads(cbow("train", path, "--format", "json", *flags).stdout)["loss_per_epoch"]

    own = train(plain, 3, decay=True, shuffle=True).loss_per_epoch
    assert train(lesson).loss_per_epoch == by_command() == own != train(plain, 3).loss_per_epoch
    told = train(lesson, 2, decay=False, shuffle=False).loss_per_epoch
    assert told == by_command("--epochs", 2, "--no-decay", "--no-shuffle") == train(plain, 2).loss_per_epoch
    assert len(train(plain).loss_per_epoch) == 100


def test_the_command_says_that_its_table_is_cut_and_gives_the_trained_loss(tmp_path):
    lesson, path = Lesson(text="a b. a c"), tmp_path / "lesson.json"
    path.write_text(lesson.to_json())
    assert cbow("train", path).stdout.splitlines()[-3:] == [
        "The table shows 20 of the 100 epochs. --format json gives them all.",
        f"The trained weights give a loss of {by_hand.text_loss(train(lesson).trained):.2f}.",
        "The best possible for this text is 0.35.",
    ]


def test_a_run_carries_any_input_that_a_step_updates(monkeypatch):
    def descend_with_momentum(b, name, gradient):
        speed = b.give(f"{name}_speed", *gradient.axes)
        with b.stage(stages.update(b[name], gradient)):
            b[f"{name}_speed_new"] = 0.5 * speed + gradient
            b[f"{name}_new"] = b[name] - b.rate * b[f"{name}_speed_new"]

    lesson = Lesson(text="a b c d")
    names = {f"{name}_speed": Naming("v", msg("speed"), "v") for name in lesson.weights}
    names |= {f"{name}_new": Naming("v", msg("speed"), "v", updates=name) for name in names}
    monkeypatch.setattr(variants, "NAMINGS", variants.NAMINGS | names)
    monkeypatch.setattr(variants, "descend", descend_with_momentum)
    monkeypatch.setattr(variants, "_plan", variants._plan.__wrapped__)
    state = lesson.weights | {f"{name}_speed": 0 * each for name, each in lesson.weights.items()}
    expected, schedule = dict(state), Schedule(lesson, 1, decay=False, shuffle=False)
    for example in lesson.all_examples:
        context, target = schedule.model.ids(example.context), lesson.vocabulary.index(example.target)
        worked = cbow_step(expected["w_in"], expected["w_out"], context, target, 0.1)
        for name in lesson.weights:
            expected[f"{name}_speed"] = 0.5 * expected[f"{name}_speed"] + worked[f"grad_{name}"]
            expected[name] = expected[name] - 0.1 * expected[f"{name}_speed"]
    assert len(list(schedule.steps(state, 0, 4))) == 4
    for name, values in expected.items():
        np.testing.assert_allclose(state[name], values, atol=1e-14)


def test_the_last_step_of_a_run_with_decay_has_the_lessons_own_rate():
    run = train(Lesson(text=TEXT), 2, decay=True)
    assert [run.lesson_at(step).learning_rate for step in (0, 9, 18)] == [0.1, 0.05, 0.1]


def trained_space(name):
    run = train(PRESETS[name].lesson, PRESETS[name].epochs)
    return WordSpace(run.trained.vocabulary, run.w_in.to_numpy())


@pytest.mark.parametrize(("name", "answer"), [("royals", "queen"), ("capitals", "rome")])
def test_the_analogy_presets_work(name, answer):
    a, b, c = PRESETS[name].analogy
    assert trained_space(name).nearest_to_sum([a, c], [b])[0][0] == answer


def test_the_cluster_presets_cluster():
    assert {word for word, _ in trained_space("pets-and-food").neighbours("cat", 2)} == {"dog", "rabbit"}
    assert all(word.endswith("day") for word, _ in trained_space("fifty-words").neighbours("monday", 6))


def test_an_unknown_word_gets_a_suggestion():
    with pytest.raises(InputError, match=r"“rabit” is not in the vocabulary.*rabbit"):
        trained_space("pets-and-food").neighbours("rabit")


def test_the_projection_agrees_with_a_singular_value_decomposition():
    points = np.random.default_rng(0).normal(size=(30, 5)) * [5, 1, 3, 1, 1]
    left, singular, _ = np.linalg.svd(points - points.mean(axis=0))
    projection = fit_projection(points)
    np.testing.assert_allclose(np.abs(projection(points)), np.abs(left[:, :2] * singular[:2]), atol=1e-9)
    assert projection.kept_variance == pytest.approx(sum(singular[:2] ** 2) / sum(singular**2))
    assert fit_projection(np.array([[2.0], [3.0]]))(np.array([[2.0]])).tolist() == [[2, 0]]


def test_words_stay_text_in_the_csv():
    run = train(Lesson(text="=1+1 a,b 学", tokenizer="spaces"), 1)
    rows = list(csv.reader(io.StringIO(sheets.embeddings_csv(run).decode("utf-8-sig"))))
    assert [row[0] for row in rows] == ["word", "'=1+1", "a,b", "学"]
    assert [float(cell) for cell in rows[3][1:]] == run.w_in.loc["学"].tolist()
