"""The Counting and Attention pages, without a browser."""

import json

import numpy as np
import pytest

from cbow_core import Lesson, check, preset, step
from cbow_core.matrices.counts import with_counts
from cbow_ui.check import blank_sheet
from cbow_ui.methods import attention, counting
from cbow_ui.sheet import walkthrough

OWN = Lesson(text="the cat sat. the dog sat", w_in=[[1, 2], [3, 4], [5, 6], [7, 8]])


def on(tab, page):
    tab.work.page = page
    return tab


def shown(tab, page):
    """The whole content that the page is sent."""
    payload = {"counting": counting, "attention": attention, "walkthrough": walkthrough}[page].payload
    sent = payload(on(tab, page).work)
    return json.loads(sent["content"]) if "content" in sent else json.loads(sent["changes"])["changes"][0][1]


def test_looking_changes_nothing_and_the_walkthrough_always_shows_word2vec(tab):
    tab.work.open(OWN)
    history = tab.work.history
    assert "ppmi" in shown(tab, "counting")["tables"]
    assert "output" in shown(tab, "attention")["tables"]
    assert tab.work.history is history
    tab.do("check_by_hand")
    assert (tab.lesson.method, tab.work.destination) == ("attention", "check")
    assert "loss" in shown(tab, "walkthrough")["tables"]
    assert (tab.lesson.w_in, tab.lesson.w_out) == (OWN.w_in, OWN.w_out)


def test_an_edited_count_makes_a_table_that_outlives_the_text_and_a_reload(tab):
    tab.work.open(OWN)
    on(tab, "counting").type(7, "counts", (0, 1))
    table = ((0, 7, 0, 1), (1, 0, 1, 0), (0, 1, 0, 1), (1, 0, 1, 0))
    assert (tab.lesson.counts, tab.lesson.method) == (table, "word2vec")
    assert "is -1" in str(tab.type(-1, "counts").work.problem)
    tab.do("set_text", text="the cat ran away").reload()
    assert (tab.lesson.counts, tab.lesson.rows) == (table, OWN.vocabulary)
    assert shown(tab, "counting")["word2vec"] is None
    tab.do("count_the_text")
    assert shown(tab, "counting")["axes"]["word"]["labels"] == ["the", "cat", "ran", "away"]
    assert tab.do("undo").lesson.counts == table


@pytest.mark.parametrize(
    "text",
    [
        "pie data\ncherry 4 0\ndigital 1 9.5",
        "\n         pie  data\ncherry     4     0\n\ndigital    1   9.5\n",
        "word,pie,data\ncherry,4,0\ndigital,1,9.5",
        ";pie;data\r\ncherry;4;0\r\ndigital;1;9,5",
        "\tpie\tdata\ncherry\t4\t0\ndigital\t1\t9.5",
        "| | pie | data |\n|---|---|---|\n| cherry | 4 | 0 |\n| digital | 1 | 9.5 |",
        "Table 6.5\n\n\tpie\tdata\ncherry\t4\t0\ndigital\t1\t9.5",
    ],
)
def test_a_table_is_read_however_it_is_typed(text):
    lesson = with_counts(OWN, text)
    assert lesson.count_labels == (("cherry", "digital"), ("pie", "data"))
    assert (lesson.counts, lesson.w_in) == (((4, 0), (1, 9.5)), OWN.w_in)


def test_a_full_stop_and_a_number_can_be_words():
    assert with_counts(OWN, "  a  .\na  0  1\n.  1  0").count_labels == (("a", "."),) * 2
    assert with_counts(OWN, "\t1\t2\n1\t0\t3\n2\t3\t0").count_labels == (("1", "2"),) * 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "first line"),
        ("1 2\n3 4", "first line"),
        ("a 1 2\nb 3 4\nc 5 6", "first line"),
        ("x y\na 1 2\nb 3", "The row of “b” needs 2 counts"),
        ("x y\na 1 2\nb 3 many", "many"),
        ("x y\na 1 2\na 3 4", "“a” twice"),
        ("x y\na 1 -2\nb 3 4", "“a” with “y” is -2"),
    ],
)
def test_a_table_that_cannot_be_read_changes_nothing(tab, text, message):
    tab.work.open(OWN)
    assert message in str(on(tab, "counting").do("set_counts", text=text).work.problem)
    assert tab.lesson == OWN


def test_attentions_matrices_come_back_with_their_dimension(tab):
    tab.work.open(journey := preset("attention-journey"))
    assert tab.work.destination == "attention"
    on(tab, "attention").do("set_number", key="dim", text="2").type(5, "w_key").reload()
    tab.do("set_number", key="dim", text="3")
    assert tab.lesson == journey.replace(w_key=[[5, 0.1025], *journey.w_key[1:]])


def test_a_sentence_past_the_limit_gets_a_message_and_stays(tab):
    tab.work.open(lesson := Lesson(text="a b. " + "c " * 51))
    assert "up to 50 words" in str(on(tab, "attention").do("pick_sentence", place=1).work.problem)
    assert tab.lesson == lesson
    tab.do("set_text", text="c " * 51)
    assert "up to 50 words" in shown(tab, "attention")["why"]


def test_each_method_and_each_sentence_keeps_its_own_answers(tab):
    tab.work.open(OWN)
    tab.do("set_answer", name="loss", at=[], text="1")
    on(tab, "attention").do("check_by_hand").do("set_answer", name="q", at=[0, 0], text="2")
    assert tab.do("pick_sentence", place=1).work.now.answers == {}
    assert tab.do("pick_sentence", place=0).do("move_example", by=1).work.now.answers == {"q": {"0,0": "2"}}
    on(tab, "walkthrough").do("move_example", by=-1).do("check_by_hand")
    assert tab.work.now.answers == {"loss": {"": "1"}}


def test_an_edit_on_attention_is_an_edit_of_the_lessons_own_vectors(tab):
    tab.work.open(OWN)
    on(tab, "attention").type(0.5).do("nudge_weight", name="w_value", at=[0, 1], by=0.1)
    assert (tab.lesson.w_in[0], tab.lesson.w_value) == ((0.5, 2), ((1, 0.1), (0, 1)))
    np.testing.assert_allclose(step(tab.work.lesson_for_page)["v"].loc["the"], [0.5, 2.05])


def test_a_table_with_no_text_stays_when_a_text_is_typed(tab):
    tab.work.open(table := Lesson(method="counts", vocabulary=["x", "y"], counts=[[1, 2], [3, 4]]))
    assert "no text for word2vec" in shown(tab, "walkthrough")["why"]
    tab.do("set_text", text="the cat sat").reload()
    assert (tab.lesson.counts, tab.lesson.count_labels) == (table.counts, table.count_labels)


@pytest.mark.parametrize(("page", "result"), [("counting", "counts"), ("attention", "output")])
def test_a_practice_problem_has_the_lessons_method_and_gives_no_result_away(tab, page, result):
    on(tab, page).do("check_by_hand")
    on(tab, "check").do("open_next_problem")
    assert (tab.work.problem, tab.work.entry.kind) == (None, "practice")
    content = blank_sheet.content(tab.work, check(tab.lesson, {}))
    assert not any(content["tables"][result]["text"])
    assert result not in content["weights"]
