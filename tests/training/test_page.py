"""The Training page's actions, with no browser."""

import json

import pytest

from cbow_core import train
from cbow_core.export.packing import as_json
from cbow_ui.player import comparing, player, run_bar, runs
from cbow_ui.shell import library
from tests.ui.tabs import Tab

TEXT = "the cat sat on the mat and the dog sat on the log"


@pytest.fixture
def tab(monkeypatch):
    monkeypatch.setattr(library, "OPENING_PRESET", "i-love-learning")
    return Tab().do("set_text", text=TEXT).do("set_epochs", text="2")


def legends(tab):
    content = player.keeping_content(tab.work, runs.current(tab.work).shown)
    return [each["legend"] for each in json.loads(as_json(content))["kept"]]


def test_the_page_runs_by_the_lesson_and_a_title_starts_no_new_run(tab):
    tab.work.change(decay=True, shuffle=True)
    shown = runs.current(tab.work).shown
    assert (
        shown.run.trained.w_in == train(tab.lesson.without_extras(), 2, decay=True, shuffle=True).trained.w_in
    )
    tab.work.change(title="Week 3")
    assert runs.current(tab.work).shown is shown


@pytest.mark.parametrize("text", ["0", "1.5", "100001"])
def test_epochs_that_cannot_be_are_refused(tab, text):
    assert "from 1 to 100,000" in str(tab.do("set_epochs", text=text).work.problem)
    assert tab.lesson.epochs == 2


@pytest.mark.parametrize("method", ["counts", "attention"])
def test_the_page_trains_word2vec_and_the_lesson_keeps_its_own_method(tab, method):
    trained = train(tab.lesson).trained
    tab.work.commit(tab.lesson.with_method(method))
    assert tab.do("keep_trained").lesson == trained.with_method(method)


def test_the_trained_weights_become_the_lessons_and_can_be_taken_back(tab):
    tab.work.change(decay=True, title="Week 3", position=0)
    start = tab.lesson
    assert tab.do("keep_trained").reload().lesson == train(start).trained
    assert (tab.lesson.learning_rate, tab.lesson.title) == (start.learning_rate, "Week 3")
    assert runs.current(tab.work).shown.run.schedule.lesson.w_in == tab.lesson.w_in
    assert tab.do("restore_starting_weights").lesson == start


@pytest.mark.parametrize(("step", "rate"), [(13, 0.0125), (26, 0.025)])
def test_keeping_a_step_of_a_run_with_decay_leaves_the_learning_rate(tab, step, rate):
    tab.work.change(decay=True)
    start = tab.lesson
    assert tab.do("open_step", step=step).lesson.learning_rate == rate
    tab.do("keep_preview")
    assert (tab.lesson.learning_rate, tab.lesson.w_in) == (0.025, train(start).lesson_at(step).w_in)


def test_one_update_by_hand_is_not_called_training(tab):
    assert "one update after another" in str(run_bar.content(tab.work)["introduction"])
    assert str(run_bar.content(tab.do("apply_update").work)["introduction"]) == (
        "Training goes on from your updated weights. Press Play to see the words move."
    )


def test_the_suggestion_is_one_step_of_undo(tab):
    start, suggestion = tab.lesson, runs.current(tab.work).shown.suggestion
    tab.do("use_suggestion")
    assert (tab.lesson.dim, tab.lesson.learning_rate, tab.lesson.epochs) == suggestion
    assert tab.do("undo").lesson == start


def test_kept_runs_outlive_a_reload_and_name_what_tells_them_apart(tab):
    tab.do("keep_run").do("keep_run").do("set_setting", key="batch", value=18).do("keep_run")
    assert legends(tab.type(3).do("keep_run").reload()) == [
        "Run 1: learning rate 0.025, Examples in one update: 1",
        "Run 2: learning rate 0.025, Examples in one update: 18, starting weights A",
        "Run 3: learning rate 0.025, Examples in one update: 18, starting weights B",
    ]
    assert "Remove one first" in str(tab.type(4).do("keep_run").work.problem)
    assert [each[:5] for each in legends(tab.do("remove_kept_run", number=2))] == ["Run 1", "Run 3"]


def test_kept_runs_whose_texts_begin_alike_have_different_legends(tab):
    tab.do("keep_run").do("set_text", text=TEXT + " sat").do("keep_run")
    assert legends(tab) == ["Run 1: learning rate 0.025, text A", "Run 2: learning rate 0.025, text B"]


def test_a_curve_kept_by_an_earlier_release_says_what_it_is(tab):
    keys = {"text": "I love learning", "learning_rate": 0.5, "epochs": 2, "decay": False, "shuffle": False}
    tab.work.preferences["pinned"] = [{"number": 1, "keys": keys, "points": [[1, 1.2], [2, 0.8]]}]
    ((legend, points),) = comparing.curves(tab.work, runs.current(tab.work).shown).values()
    assert str(legend) == "Run 1: learning rate 0.5, “I love learning”, mean of each epoch"
    assert points.tolist() == [[1, 1.2], [2, 0.8]]


def test_nothing_is_taken_from_a_run_that_was_stopped(tab):
    runs.current(tab.work).halted = "stopped"
    start = tab.lesson
    assert "not finished" in str(tab.do("keep_trained").work.problem)
    assert tab.lesson == start
