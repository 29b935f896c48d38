import math
import subprocess
import sys
import threading

import numpy as np
import pytest

from cbow_core import InputError, Lesson
from cbow_core.corpus import limits
from cbow_core.corpus.settings import Settings
from cbow_core.corpus.training import Training
from cbow_core.models.word2vec.step import Model
from tests.corpus.support import corpus_of, sample_corpus, trained_sample
from tests.support import PAIRS, ROOT, variant_id

DRINKS = {"coffee", "milk", "water", "juice", "wine"}
PARAGRAPH = "The cat sat on the mat. The dog sat on the rug. A cat chased the dog."


def train(text, **keys):
    return Training(corpus_of(text), Settings(**keys)).run()


@pytest.mark.parametrize("pair", PAIRS, ids=variant_id)
def test_every_variant_learns_what_the_sample_holds(pair):
    trained = trained_sample(**pair, dim=16, epochs=2 if pair["objective"] == "softmax" else 5)
    assert {word for word, _ in trained.space.neighbours("tea", 5)} == DRINKS
    assert trained.losses[len(trained.losses)] < trained.losses[1]


def test_the_defaults_solve_the_samples_analogies():
    space = trained_sample().space
    questions = ("king man woman", "paris france italy", "puppy dog cat")
    assert [space.nearest_to_sum([a, c], [b])[0][0] for a, b, c in map(str.split, questions)] == [
        "queen",
        "rome",
        "kitten",
    ]


def test_a_short_paragraph_trains_with_every_word():
    trained = train(PARAGRAPH)
    assert len(trained.space.words) == 9
    assert trained.losses[trained.settings.epochs] < 0.7 * trained.losses[1]


def test_defaults_follow_the_size_and_give_way_to_a_choice():
    assert Settings().suited(5_000_000).model_dump() == Settings().model_dump()
    small = Settings(dim=7, sample=None).suited(30_000)
    assert (small.dim, small.window, small.epochs, small.sample) == (7, 2, 50, 0.003)
    assert Settings(architecture="skipgram").suited(30_000).learning_rate == 0.025


@pytest.mark.parametrize(
    ("objective", "loss"), [("softmax", math.log(9)), ("negative_sampling", 6 * math.log(2))]
)
def test_the_loss_is_a_mean_over_steps(objective, loss):
    assert train(PARAGRAPH, objective=objective, learning_rate=0, epochs=1).losses == {1: pytest.approx(loss)}


def test_one_thread_is_reproducible():
    first, again, other = (train(PARAGRAPH, seed=seed).space.vectors for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.allclose(first, other)


@pytest.mark.parametrize(("decay", "expected"), [(True, [0.4, 0.3, 0.2, 0.1]), (False, [0.4] * 4)])
def test_the_rate_falls_in_a_straight_line(decay, expected, monkeypatch):
    training = Training(corpus_of(PARAGRAPH), Settings(epochs=4, learning_rate=0.4, decay=decay))
    rates = []
    monkeypatch.setattr(training.kernels, "sigmoid_steps", lambda *given: rates.append(given[3]) or 1.0)
    training.run()
    assert [epoch[0] for epoch in rates] == pytest.approx(expected)
    assert (rates[-1][-1] < 0.01) == decay


def test_several_threads_cover_the_text_once_and_learn():
    reports = []
    trained = Training(sample_corpus(), Settings(threads=3, epochs=5)).run(reports.append)
    shares = [report.share for report in reports]
    assert shares == sorted(set(shares))
    assert (shares[-1], reports[-1].seconds_left, trained.stopped) == (1, 0, False)
    assert {word for word, _ in trained.space.neighbours("tea", 5)} == DRINKS


def test_stopping_keeps_what_was_learnt():
    stop = threading.Event()
    training = Training(sample_corpus(), Settings(epochs=50))
    trained = training.run(lambda progress: progress.epoch == 6 and stop.set(), stop)
    assert 5 < trained.epochs_done < 6
    assert "Stopped in epoch 6 of 50" in str(trained.description)
    assert {word for word, _ in trained.space.neighbours("tea", 5)} == DRINKS


def test_every_kernel_releases_the_gil():
    kernels = Training(corpus_of(PARAGRAPH), Settings()).kernels
    for name in ("subsample", "draw_steps", "sigmoid_steps", "softmax_steps"):
        assert getattr(kernels, name).targetoptions["nogil"]


def test_neighbours_by_epoch_go_from_chance_to_the_final_ones():
    trained = trained_sample()
    history = trained.neighbours_by_epoch("tea", 5)
    assert [epoch for epoch, _ in history] == [0, 1, 2, 4, 9, 20]
    assert len({word for word, _ in history[0][1]} & DRINKS) < 3
    assert history[-1][1] == trained.space.neighbours("tea", 5)


@pytest.mark.parametrize("pair", PAIRS, ids=variant_id)
def test_filling_a_blank_agrees_with_the_stages(pair):
    trained = train(PARAGRAPH, **pair)
    weights = {"w_in": trained.space.vectors, "w_out": trained.w_out.T}
    model = Model(Lesson(text=PARAGRAPH, vocabulary=trained.space.words, **pair, **weights))
    fed = ["the", "sat", "the"] if pair["architecture"] == "cbow" else ["cat"]
    np.testing.assert_allclose(trained.predict(fed), model.predict(fed, model.lesson.weights), atol=1e-5)


@pytest.mark.parametrize(
    ("text", "keys", "cause"),
    [
        (PARAGRAPH, {"min_count": 50}, "minimum count of 50. Lower the minimum count to 2"),
        ("go go go", {}, "only one distinct word"),
        ("One. Two. Three.", {}, "No word had another beside it"),
        (PARAGRAPH, {"learning_rate": 10, "decay": False}, "blew up"),
        (PARAGRAPH, {"learning_rate": 10, "objective": "softmax"}, "blew up"),
        (PARAGRAPH, {"dim": 10_000}, "dim is “10000”, but must be at most 1,000"),
        (PARAGRAPH, {"sample": math.nan}, "sample is “nan”"),
    ],
)
def test_what_cannot_be_trained_is_refused_by_its_cause(text, keys, cause):
    with pytest.raises(InputError, match=cause):
        train(text, **keys)


def test_too_large_a_model_is_refused_before_it_is_made():
    corpus = corpus_of(" ".join(f"w{number}" for number in range(limits.SOFTMAX_VOCABULARY + 1)))
    with pytest.raises(InputError, match="full softmax"):
        Training(corpus, Settings(objective="softmax", min_count=1))
    with pytest.raises(InputError, match="limit of 100,000 numbers"):
        Training(corpus, Settings(min_count=1), most_weights=100_000)


def test_nothing_imports_numba_before_a_training_starts():
    script = """
import importlib, pkgutil, sys
import cbow_core, cbow_ui
for package in (cbow_core, cbow_ui):
    for module in pkgutil.walk_packages(package.__path__, package.__name__ + "."):
        if not module.name.endswith(("__main__", "corpus.kernels")):
            importlib.import_module(module.name)
print("cbow_core.cli.embed" in sys.modules, "numba" in sys.modules, "llvmlite" in sys.modules)
"""
    printed = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert printed.stdout.split() == ["True", "False", "False"], printed.stderr


def test_without_numba_the_message_says_so(monkeypatch):
    monkeypatch.delitem(sys.modules, "cbow_core.corpus.kernels", raising=False)
    monkeypatch.setitem(sys.modules, "numba", None)
    with pytest.raises(InputError, match=r"needs the numba package.*Python 3.12 or 3.13"):
        train(PARAGRAPH)
