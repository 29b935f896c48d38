"""Marking again after a change gives what marking afresh gives, and leaves alone what it cannot affect."""

import pickle
import random

import numpy as np
import pytest

from cbow_core import Lesson, check, step
from cbow_core.checking import checker
from cbow_core.checking.answers import answerable
from tests.checking import student
from tests.support import PAIRS, variant_id

MISTAKES = (None, "sum_for_mean", "y_minus_p", "updated_w_out", "rate_forgotten", "dropped_term")


def changed_table(chance, trace, answers):
    """One cell is spoilt, mended or rubbed out, or a whole table is."""
    name = chance.choice(list(answers) if answers and chance.random() < 0.8 else answerable(trace))
    true = trace.arrays[name]
    if chance.random() < 0.15:
        return name, None
    cells = np.array(answers[name], object) if answers.get(name) else np.full(true.shape, None)
    at = tuple(chance.randrange(size) for size in true.shape)
    cells[at] = chance.choice([None, f"{true[at]:.3f}", f"{-true[at]:.3f}", f"{true[at]:.1f}", "0.77"])
    return name, cells.tolist()


@pytest.mark.parametrize("pair", PAIRS, ids=variant_id)
def test_it_gives_the_same_as_marking_afresh(pair):
    seed = PAIRS.index(pair)
    chance, lesson = random.Random(seed), student.random_lesson(seed, **pair)
    whole = student.work(lesson, 3, MISTAKES[seed])
    answers = {name: cells for name, cells in whole.items() if chance.random() < 0.7}
    report = check(lesson, answers)
    for _ in range(3):
        name, answers[name] = changed_table(chance, step(lesson), answers)
        report = checker.recheck(pickle.loads(pickle.dumps(report)), {name: answers[name]})
        assert report.to_dict() == check(lesson, answers).to_dict()


def test_a_later_answer_can_change_the_cause_of_an_earlier_slip():
    lesson = Lesson(text="a b c", learning_rate=0.5, position=1)
    answers = student.work(lesson, 4, "updated_w_out")
    answers = {"grad_h": answers["grad_h"]}
    report = check(lesson, answers)
    assert report.cells[0].cause == "updated_w_out"
    other = [["3"] * 3, ["5"] * 3]
    again = checker.recheck(report, {"w_out_new": other})
    assert again == check(lesson, answers | {"w_out_new": other})
    assert again.cells[0].cause is None


def test_only_the_tables_that_an_answer_affects_are_judged_again():
    lesson = Lesson(text="a b c d", position=1)
    answers = student.work(lesson, 4)
    report = check(lesson, answers)

    def judged_again(name, row, column, text):
        cells = [list(each) for each in answers[name]]
        cells[row][column] = text
        after = checker.recheck(report, {name: cells}).judgements
        return {key[-1] for key, old in report.judgements.items() if after[key] is not old}

    assert judged_again("w_in_new", 0, 0, "9") == {"w_in_new"}
    assert judged_again("grad_w_out", 1, 2, "9") == {"grad_w_out", "w_out_new"}
