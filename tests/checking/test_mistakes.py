import numpy as np
import pytest

from cbow_core import Lesson, check, step
from tests.checking.student import random_lesson, work
from tests.support import PAIRS, published_lesson

LOVE = published_lesson("cbow_i_love_learning")
CBOW = [pair for pair in PAIRS if pair["architecture"] == "cbow"]
SQUARE = {"text": "a b c", "position": 1, "dim": 3}
REPEATED = {"text": "a b c a d", "position": 2, "window": 2}

# A mistake, the stage where it shows, and the lessons in which it can be made.
MISTAKES = [
    ("sum_for_mean", "h", CBOW),
    ("missing_1_over_c", "grad_w_in", CBOW),
    ("repeated_word_once", "h", [pair | REPEATED for pair in CBOW]),
    ("repeated_word_once", "loss", [REPEATED | {"architecture": "skipgram"}]),
    ("row_for_column", "u", [pair | SQUARE for pair in PAIRS if pair["objective"] != "hierarchical_softmax"]),
    ("y_minus_p", "error", PAIRS),
    ("wrong_target", "loss", [{}]),
    ("log_base_10", "loss", PAIRS),
    ("log_base_2", "loss", PAIRS),
    ("updated_w_out", "grad_h", PAIRS),
    ("gradient_added", "w_out_new", PAIRS),
    ("rate_forgotten", "w_out_new", PAIRS),
    ("dropped_term", "u", PAIRS),
]


@pytest.mark.parametrize(("mistake", "stage", "kinds"), MISTAKES, ids=[f"{m}-{s}" for m, s, _ in MISTAKES])
def test_a_mistake_with_a_visible_effect_is_found_at_its_stage_and_named(mistake, stage, kinds):
    visible = 0
    for seed in range(6):
        lesson, decimals = random_lesson(seed, **kinds[seed % len(kinds)]), 3 + seed % 2
        sound, answers = work(lesson, decimals), work(lesson, decimals, mistake)
        effect = np.abs(np.array(answers[stage], dtype=float) - np.array(sound[stage], dtype=float))
        if effect.max() > 10 * 10**-decimals:
            first = check(lesson, answers).first_mistaken_cell
            assert (first.quantity, first.cause) == (stage, mistake), seed
            visible += 1
    assert visible >= 3


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        ({"u": ["0.62", "0.67", "0.93"]}, "sum_for_mean"),
        ({"u": ["0.215", "0.26", "0.75"]}, "row_for_column"),
        ({"u": ["0.13", "0.44", None]}, "row_for_column"),
        ({"u": ["0.31", "0.30", "0.465"]}, "dropped_term"),
        ({"p": ["0.279", "0.302", "0.419"]}, "exp_forgotten"),
        ({"loss": "-1.136"}, "wrong_sign"),
        ({"error": ["0.313", "0.321", "-0.634"]}, "wrong_target"),
        ({"u": ["0.31", "0.777", "0.465"]}, None),
        # The first cell is what a sum would give, but the second is not.
        ({"h": ["0.7", "0.6"]}, None),
    ],
)
def test_a_cause_is_claimed_only_when_it_reproduces_what_was_written(answers, cause):
    assert check(LOVE, answers).first_mistaken_cell.cause == cause


def test_a_repeated_word_that_gets_one_share_of_the_gradient():
    lesson = Lesson(text="a b a", position=1)
    answers = work(lesson, 4)
    answers["grad_w_in"][0] = [f"{float(cell) / 2:.4f}" for cell in answers["grad_h"]]
    first = check(lesson, answers).first_mistaken_cell
    assert (first.quantity, first.cause) == ("grad_w_in", "repeated_word_once")


def test_one_word_among_many_is_not_blamed_on_the_strength_of_two_digits():
    lesson = Lesson(text=" ".join(f"w{index}" for index in range(70)), dim=25, position=30)
    rows = [None] * 70
    rows[29] = ["0.12"] + [None] * 24
    assert check(lesson, {"grad_w_in": rows}).first_mistaken_cell.cause is None


# Its context rows are (0.4, −0.7) and (0.2, −0.3), so h is (0.3, −0.5).
STONES = Lesson(text="cats find stones", position=1, w_in=[[0.4, -0.7], [0.9, -0.2], [0.2, -0.3]])
MILK = {"text": "the cat drinks milk", "position": 1, "seed": 3}


def causes(lesson, **answers):
    return [mark.cause for mark in check(lesson, answers).cells]


@pytest.mark.parametrize("objective", ["hierarchical_softmax", "negative_sampling"])
def test_p_and_its_complement_taken_for_each_other(objective):
    lesson = Lesson(**MILK, objective=objective)
    p, y = np.array(work(lesson, 3)["p"], dtype=float), step(lesson).givens["y"]
    loss = f"{-np.log(p).sum():.3f}"
    assert causes(lesson, p=p, loss=loss)[-1] == causes(lesson, loss=loss)[-1] == "p_for_q"
    assert causes(lesson, p=np.where(y, p, 1 - p).round(3)) == [None if yes else "q_for_p" for yes in y]


@pytest.mark.parametrize(
    ("text", "h", "cause", "words"),
    [
        ("cats find stones", ["0.2", "−0.333"], "wrong_divisor", "all the words"),
        ("cats find stones here", ["0.2", "−0.333"], "wrong_divisor", "C + 1"),
        ("cats find stones here", ["0.15", "−0.25"], "wrong_divisor", "vocabulary"),
        ("cats find stones", ["0.5", "−0.4"], "target_in_h", "went into h"),
        ("cats find stones", ["0.75", "−0.6"], "target_in_h", "went into h"),
        ("cats find stones", ["0.9", "−0.2"], "target_as_h", "used as h"),
        ("cats find stones", ["0.2", "−0.35"], "dropped_term", "term for “stones”"),
    ],
)
def test_mistakes_in_h(text, h, cause, words):
    lesson = Lesson(text=text, position=1, w_in=[*STONES.w_in, [0.1, 0.1]][: len(text.split())])
    for mark in check(lesson, {"h": h}).cells:
        assert (mark.cause, words in str(mark.why)) == (cause, True)


def test_one_cell_beside_an_unexplained_slip_needs_more_digits():
    assert causes(STONES, h=["0.2", "−0.5"]) == ["dropped_term", None]
    assert causes(STONES, h=["0.2", "−0.83"]) == [None, None]
    assert causes(STONES, h=["0.2000", "−0.83"]) == ["dropped_term", None]


@pytest.mark.parametrize(
    ("written", "coarse"), [("0.4", True), ("0,4", True), ("0.40", False), ("0.3", False)]
)
def test_a_number_that_is_right_to_one_decimal_is_told_so(written, coarse):
    (mark,) = check(LOVE, {"p": [None, None, written]}).cells  # 0.3657
    assert (mark.verdict, mark.cause == "too_few_decimals") == ("slip", coarse)


def test_of_two_mistakes_that_give_the_same_numbers_the_schemes_order_decides():
    # With B = 2 and a rate of 0.5, both a missing division and a missing rate double the step.
    lesson = Lesson(**MILK, batch=2, learning_rate=0.5)
    doubled = step(lesson.replace(learning_rate=1))["w_out_new"].map("{:.4f}".format)
    assert check(lesson, {"w_out_new": doubled}).first_mistaken_cell.cause == "batch_sum_for_mean"
