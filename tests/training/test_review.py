"""Each thing that is said of a run, against a calculation by hand."""

import math
import re
from operator import attrgetter

import numpy as np
import pytest

from cbow_core import Lesson, step, train
from cbow_core.lesson import editing
from cbow_core.lesson.presets import FIRST
from cbow_core.plots.animation import player_content
from cbow_core.training.review import Review
from cbow_core.training.text_loss import TextLoss
from tests.support import LOADED, VARIANTS, variant_id
from tests.training import by_hand

T = (
    "The cat drinks milk. The dog drinks water. The cat chases a mouse. The dog chases a ball. "
    "A king rules the land. A queen rules the land."
)
PARAGRAPH = (
    "Many families keep pets at home. A dog needs a walk every morning and a bowl of fresh water. "
    "A cat sleeps on the sofa and hunts at night. Children feed the rabbit with carrots and clean its cage. "
    "Pets make people happy, but they also cost money and time. When the family goes on holiday, a "
    "neighbour looks after the animals and waters the garden. Old dogs like quiet rooms and warm blankets."
)


@pytest.fixture(scope="module")
def reviews():
    return [Review.of(train(by_hand.random_lesson(seed), 1 + seed % 5)) for seed in range(200)]


def saying(reviews, words):
    found = [each for each in reviews if words in " ".join(map(str, [each.warning, *each.remarks]))]
    assert len(found) >= 5
    return found


def test_a_rate_that_is_too_low_is_offered_a_higher_one():
    slow, still = (
        Review.of(train(Lesson(text=T, architecture="skipgram", dim=10, learning_rate=rate), 10))
        for rate in (0.001, 0)
    )
    assert slow.warning is None
    assert str(still.warning) == "The learning rate is 0, so no weight changes."
    assert slow.suggestion.learning_rate == still.suggestion.learning_rate == 0.1


def test_one_epoch_is_judged_by_the_weights_that_it_ends_on():
    review = Review.of(train(Lesson(text=T, dim=10, learning_rate=0.5), 1))
    assert review.run.loss_per_epoch[0] > review.blind == pytest.approx(2.64, abs=0.005)
    assert (player_content(review)["frames"][-1]["textLoss"], review.warning) == ("1.54", None)


def test_lucky_negatives_do_not_take_the_loss_below_the_best_possible():
    lesson = Lesson(
        text="the cat sat on the mat", objective="negative_sampling", negative=3, dim=10, learning_rate=0.2
    )
    review = Review.of(train(lesson, 100))
    assert review.blind == pytest.approx(4 * math.log(2))
    assert min(review.run.loss_per_epoch) < review.best < min(review.losses)


@pytest.mark.parametrize("variant", [*VARIANTS[::2], *LOADED], ids=variant_id)
def test_the_loss_of_the_text_is_the_mean_of_the_stages_losses(variant):
    examples = [
        {"context": ["a", "b", "a"], "target": "c", "negatives": ["d", "d"]},
        {"context": ["d"], "target": "c", "negatives": ["a"]},
    ]
    lesson = Lesson(examples=examples, dim=3, **variant)
    each = [step(lesson.replace(position=position))["loss"] for position in (0, 1)]
    assert TextLoss(lesson)(lesson.weights) == pytest.approx(np.mean(each), abs=1e-12)


def test_the_loss_on_show_is_that_of_the_weights_on_show(reviews):
    for review in reviews[:80]:
        run = review.run
        for at in (0, len(run.frames) // 2, -1):
            assert review.losses[at] == pytest.approx(by_hand.text_loss(run.lesson_at(run.frames[at].step)))
        zeros = {name: 0 * values for name, values in run.trained.weights.items()}
        assert review.blind == pytest.approx(by_hand.text_loss(run.trained.replace(**zeros)))
        assert min(review.losses) >= review.best - 1e-12


@pytest.mark.parametrize("variant", VARIANTS[::3], ids=variant_id)
def test_a_large_model_comes_close_to_the_best_possible(variant):
    lesson = Lesson(text="a b c. a d c. b d", dim=6, learning_rate=0.3, **variant)
    assert by_hand.text_loss(train(lesson, 200, decay=True).trained) == pytest.approx(
        TextLoss(lesson).best, rel=0.08
    )


def test_the_two_levels_of_a_text_worked_by_hand():
    loss = TextLoss(Lesson(text="a b. a c"))
    # Two of the four examples are a toss-up between b and c.
    assert (loss.blind, loss.best) == pytest.approx((math.log(3), math.log(2) / 2))
    review = Review.of(train(Lesson(text="a a"), 2))
    assert (review.suggestion, review.losses) == (None, [0] * 5)
    assert "no weights do better than blind guessing" in str(review.comparison)


def test_where_a_lower_rate_is_advised_it_does_better(reviews):
    for review in saying(reviews, "Try a lower learning rate"):
        run, lesson = review.run, review.run.schedule.lesson
        lower = train(lesson.replace(learning_rate=lesson.learning_rate / 1000), run.schedule.epochs)
        assert not lower.diverged
        assert by_hand.text_loss(lower.trained) < by_hand.text_loss(run.trained)
    for review in saying(reviews, "raised the loss"):
        start, end = map(float, re.findall(r"\d+(?:\.\d+)?(?:e\d+)?", str(review.warning)))
        expected = [by_hand.text_loss(each) for each in (review.run.schedule.lesson, review.run.trained)]
        assert [start, end] == pytest.approx(expected, abs=0.005, rel=0.05 * (end > 1e9))
    for review in saying(reviews, "diverged"):
        after = step(review.run.trained).after
        assert max(np.abs(after.arrays[name]).max() for name in after.plan.weights) > 1e6
    for review in saying(reviews, "no weight changes"):
        assert by_hand.weights_of(review.run.trained) == by_hand.weights_of(review.run.schedule.lesson)


def test_the_units_that_are_said_to_be_dead_are_the_dead_ones(reviews):
    saying(reviews, "They are dead")
    for review in reviews:
        end = review.run.trained
        rows = [by_hand.hidden(end, example, by_hand.weights_of(end)) for example in end.all_examples]
        dead = [unit for unit, column in enumerate(zip(*rows, strict=True), 1) if not any(column)]
        assert review.dead_units == (dead if end.activation == "relu" else [])


def test_a_unit_is_not_dead_because_its_gradient_has_yet_to_arrive():
    lesson = FIRST.lesson.replace(activation="relu", w_out=[[0, 0, 0]] * 2)
    review = Review.of(train(lesson, 1))
    assert (review.run.trained.w_in, review.dead_units) == (lesson.w_in, [])


def test_the_words_that_are_said_not_to_move_are_those_that_do_not():
    told = 0
    for seed in range(30):
        keys = {"edges": "skip", "window": 1, "activation": "none", "init": "uniform", "learning_rate": 0.1}
        lesson = by_hand.random_lesson(seed, **keys)
        if lesson.all_examples:
            review = Review.of(train(lesson, 2))
            rows = zip(lesson.vocabulary, lesson.w_in, review.run.trained.w_in, strict=True)
            still = " · ".join(word for word, start, end in rows if start == end)
            assert [str(each).split("”")[0] for each in review.remarks] == ([f"“{still}"] if still else [])
            told += bool(still)
    assert told >= 5


def test_the_suggested_settings_lower_the_loss(reviews):
    offered = [each for each in reviews if each.suggestion and not each.dead_units][:15]
    kind = attrgetter("architecture", "objective", "batch", "activation")
    for review in {kind(each.run.schedule.lesson): each for each in offered}.values():
        tried = train(editing.change(review.run.schedule.lesson, **review.suggestion._asdict()))
        assert by_hand.text_loss(tried.trained) < by_hand.text_loss(review.run.trained)


def test_a_paragraph_that_was_hardly_learnt_is_offered_settings_that_learn_it():
    lesson = editing.change(FIRST.lesson, text=PARAGRAPH, edges="shorten")
    poor = Review.of(train(lesson, 26))
    good = Review.of(train(editing.change(lesson, **poor.suggestion._asdict())))
    assert good.losses[-1] < math.log(len(lesson.vocabulary)) / 10
    assert good.suggestion is None
