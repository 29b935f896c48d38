import json
import math
import random

import numpy as np
import pytest

from cbow_core import Lesson, check, step
from tests.checking.student import random_lesson, work
from tests.support import PUBLISHED, VARIANTS, published_lesson, variant_id

LOVE = published_lesson("cbow_i_love_learning")
CHAPTER = published_lesson("cbow_chapter")


def verdicts(lesson, **answers):
    return [mark.verdict for mark in check(lesson, answers).cells]


@pytest.mark.parametrize("name", PUBLISHED)
def test_published_examples_have_exactly_their_slips(name):
    assert check(published_lesson(name), PUBLISHED[name]["printed"]).slips == PUBLISHED[name]["slips"]


def test_the_chinese_founding_example_carries_its_slips_into_the_error():
    name = "cbow_ziran_yuyan_chuli"
    report = check(published_lesson(name), PUBLISHED[name]["printed"])
    assert [mark.verdict for mark in report.cells if mark.quantity == "error"] == ["carried"] * 3
    cell = report.first_mistaken_cell.cell
    assert report.hint(cell) == "u[语言] = h[1] × W_out[1, 语言] + h[2] × W_out[2, 语言]"
    assert report.arithmetic(cell) == "u[语言] = 0.25 × 0.3 + 0.45 × 0.1 = 0.12"


@pytest.mark.parametrize(
    ("written", "verdict"),
    [
        ("0.366", "right"),
        ("0.365", "right"),
        ("0,37", "right"),
        ("3.657e-1", "right"),
        ("36.6%", "right"),
        ("≈ 0.3656…", "right"),
        ("0.3656", "right"),
        ("0.365697", "rounded"),
        ("0.367", "slip"),
        ("0.36569619999999999", "rounded"),
        ("0.3656965", "slip"),
        ("0.368", "slip"),
        ("0.364", "slip"),
        ("0.4", "slip"),
        ("0", "slip"),
        ("−0.366", "slip"),
    ],
)
def test_one_cell_whose_true_value_is_0_36569615(written, verdict):
    report = check(LOVE, {"u": ["0.31", "0.335", "0.465"], "p": [None, None, written]})
    assert report.cells[-1].verdict == verdict


@pytest.mark.parametrize("variant", VARIANTS, ids=variant_id)
def test_a_student_who_rounds_every_stage_is_never_accused(variant):
    worked = 0
    for seed, decimals in enumerate([2, 3, 4]):
        lesson = random_lesson(seed + 10 * VARIANTS.index(variant), **variant)
        if answers := work(lesson, decimals):
            assert {mark.verdict for mark in check(lesson, answers).cells} <= {"right", "rounded"}
            worked += 1
    assert worked >= 2


def with_holes(cells, chance):
    if isinstance(cells, list):
        return [with_holes(part, chance) for part in cells]
    return cells if chance.random() < 0.7 else None


@pytest.mark.parametrize("habit", [{}, {"cut": True}, {"calculator": True}, {"shifted": True}], ids=str)
def test_nor_is_one_who_leaves_stages_and_cells_blank(habit):
    for seed in range(len(VARIANTS)):
        chance, lesson = random.Random(seed), random_lesson(seed, **VARIANTS[seed % len(VARIANTS)])
        answers = work(lesson, chance.choice([2, 3, 4]), **habit) or {}
        some = {name: with_holes(cells, chance) for name, cells in answers.items() if chance.random() < 0.5}
        assert check(lesson, some).slips == [], seed


def test_nor_is_one_who_changes_decimals_from_stage_to_stage():
    for seed in range(len(VARIANTS)):
        chance, lesson = random.Random(seed), random_lesson(seed, **VARIANTS[seed % len(VARIANTS)])
        answers = work(lesson, lambda name, chance=chance: chance.choice([2, 3, 4])) or {}
        assert check(lesson, answers).slips == [], seed


@pytest.mark.parametrize("name", ["h", "u", "p", "error", "grad_w_out", "grad_h", "grad_w_in", "w_in_new"])
@pytest.mark.parametrize("alone", [False, True])
def test_a_slip_of_three_units_is_caught_with_or_without_the_other_stages(name, alone):
    for seed in range(alone, 3, 2):
        lesson = random_lesson(seed, **VARIANTS[seed * 8])
        answers = work(lesson, 4, calculator=alone)
        cells = np.array(answers[name], dtype=object)
        sound = float(cells.flat[0])
        away_from_true = math.copysign(3e-4, sound - step(lesson).arrays[name].flat[0])
        cells.flat[0] = f"{sound + away_from_true:.4f}"
        report = check(lesson, ({} if alone else answers) | {name: cells.tolist()})
        assert report.first_mistaken_cell.cell == (name, (0,) * cells.ndim)


def test_only_a_real_rounding_of_a_blank_stage_excuses_a_number():
    # p is 0.20665, so −ln p is 1.5768; from 0.207 it is 1.5750, and from 0.21 it is 1.5606.
    assert verdicts(CHAPTER, loss="1.5750") == verdicts(CHAPTER, loss="1.5606") == ["rounded"]
    assert verdicts(CHAPTER, loss="1.5762") == verdicts(CHAPTER, loss="1.5700") == ["slip"]


def test_a_slip_is_carried_through_blank_stages():
    p = np.exp([0.31, 0.535, 0.465]) / np.exp([0.31, 0.535, 0.465]).sum()
    found = verdicts(LOVE, u=["0.31", "0.535", "0.465"], loss=f"{-math.log(p[1]):.4f}")
    assert found == ["right", "slip", "right", "carried"]


def test_a_miscopied_number_is_not_held_against_what_follows():
    answers = PUBLISHED["cbow_i_love_learning"]["printed"] | {"h": ["0.53", "0.6"]}
    report = check(LOVE, answers)
    assert report.slips == ["h"]
    assert report.counts["carried"] == 0


def test_a_mistake_in_a_blank_stage_is_a_slip_once_and_then_carried():
    answers = work(LOVE, 4, "y_minus_p")
    report = check(LOVE, {name: answers[name] for name in ("grad_w_out", "grad_h")})
    assert report.slips == ["grad_w_out"]
    assert report.first_mistaken_cell.cause == "y_minus_p"


def test_shifted_exponentials_are_right_even_where_plain_ones_overflow():
    lesson = Lesson(text="a b c", dim=1, w_in=[[1], [1], [1]], w_out=[[1000, 999, 0]])
    answers = {"exp_u": ["1", "0.368", "0"], "exp_sum": "1.368", "p": ["0.731", "0.269", "0"]}
    assert set(verdicts(lesson, **answers)) == {"right"}
    report = check(lesson, {"exp_u": ["5", None, None], "p": [None, "0.5", None]})
    assert json.loads(json.dumps(report.to_dict(), allow_nan=False))["first_slip"] == "exp_u"
    report = check(lesson, {"p": [None, "0.5", None]})
    assert report.arithmetic(report.cells[0].cell) == "p[b] = 0.3679 / 1.3679 = 0.2689"


def test_a_sound_sum_is_not_blamed_for_what_a_later_slip_resembles():
    # This p is the shifted exponentials over the unshifted sum.
    assert check(LOVE, {"exp_sum": "4.353", "p": ["0.197", "0.202", "0.230"]}).slips == ["p"]


def test_a_slip_in_the_aside_is_carried_into_p():
    found = verdicts(LOVE, exp_shifted=["0.5", "0.878", "1"], p=["0.210", "0.369", "0.421"])
    assert found == ["slip", "right", "right", "carried", "carried", "carried"]


def test_counts_can_be_answered_and_their_slips_carried():
    assert verdicts(LOVE, y=["1", "0", "0"], error=["-0.687", "0.321", "0.366"], C="2") == [
        "right", "slip", "slip", "right", "carried", "carried", "right",
    ]  # fmt: skip
    sampled = published_lesson("skipgram_ns_chapter")
    assert verdicts(sampled, y=["0", None, None], error=["0.67", None, None]) == ["slip", "carried"]


@pytest.mark.parametrize(
    "keys",
    [{"combine": "sum"}, {"context_gradient": "whole"}, {"architecture": "skipgram", "combine": "sum"}],
)
def test_another_convention_is_offered_when_it_explains_everything(keys):
    theirs = CHAPTER.replace(**keys)
    ours = theirs.replace(combine="mean", context_gradient="exact")
    answers = work(theirs, 4)
    assert check(ours, answers).convention.keys == {k: v for k, v in keys.items() if k != "architecture"}
    assert check(ours, answers | {"loss": "9.99"}).convention is None
    assert check(theirs, answers).convention is None


def test_the_largest_lesson_is_marked():
    lesson = Lesson(text=" ".join(f"w{index}" for index in range(500)), dim=100, position=9)
    loss = step(lesson)["loss"]
    report = check(lesson, {"loss": f"{loss / math.log(2):.4f}"})
    assert report.first_mistaken_cell.cause == "log_base_2"


def test_an_answer_is_written_out_through_helper_tables_left_blank():
    answers = {"grad_h": ["0.7549", None], "grad_w_in": [["9", None], None, None]}
    cell = check(LOVE, answers).cells[-1].cell
    assert " = 1 × 0.7549 / 2 = " in check(LOVE, answers).arithmetic(cell)
    assert " = 1 × 0.38 = " in check(LOVE, answers | {"share": ["0.38", None]}).arithmetic(cell)
