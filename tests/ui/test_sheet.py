"""What the sheet is sent, and what its edits do to the lesson."""

import json

import pytest

from cbow_core import Lesson, step
from cbow_core.export.packing import as_json
from cbow_core.export.sheet.content import Viewing, whole_content
from tests.support import LOADED, PAIRS, variant_id
from tests.toy import toy
from tests.ui.tabs import Tab


def sent(calculation):
    return json.loads(as_json(whole_content(calculation, Viewing())))


def pictured(content):
    return [table["name"] for panel in content["picture"]["panels"] for table in panel["tables"]]


@pytest.mark.parametrize("keys", [*PAIRS, *LOADED], ids=variant_id)
def test_the_picture_has_each_weight_once_and_each_stage_with_results_lights_some_of_it(keys):
    content = sent(step(Lesson(text="a b c d", position=1, **keys)))
    names = pictured(content)
    assert sorted(name for name in names if name in content["weights"]) == sorted(content["weights"])
    assert {"h", "u", "p"} <= set(names) <= content["tables"].keys()
    unlit = {stage["name"] for stage in content["stages"] if not set(stage["concerns"]) & set(names)}
    assert unlit <= {"noise", "tree"}


def test_a_calculation_that_declares_no_picture_gets_its_inputs_and_its_last_table():
    content = sent(toy())
    assert pictured(content) == ["amounts", "prices", "bills"]
    assert content["outcome"] is None


def test_the_outcome_has_every_predicted_word():
    content = sent(step(Lesson(text="a b c d e f g h i", architecture="skipgram", window=4, position=4)))
    assert [each["label"] for each in content["headline"]] == ["L", *(f"p({word})" for word in "abcdfghi")]


def test_a_dragged_point_is_one_step_of_undo_and_is_taken_whole_or_not_at_all():
    tab = Tab().do("set_weights", name="w_in", cells=[[[1, 0], "-0.5"], [[1, 1], "0.75"]])
    assert tab.lesson.w_in[1] == (-0.5, 0.75)
    tab.do("set_weights", name="w_in", cells=[[[1, 0], "1"], [[1, 1], "1e9"]])
    assert tab.work.problem
    assert tab.lesson.w_in[1] == (-0.5, 0.75)
    assert tab.do("undo").lesson.w_in[1] == (0.4, 0.2)


def test_a_paste_lands_on_its_labels_or_follows_the_table_as_it_is_turned():
    def paste(name, at, text, transposed=False):
        return tab.do("paste_weights", name=name, at=at, text=text, transposed=transposed).lesson

    tab = Tab()
    by_words = paste("w_in", [1, 0], "learning\t0.5\t0.7\ni\t0.123456789\t0.1")
    assert by_words.w_in == ((0.123456789, 0.1), (0.4, 0.2), (0.5, 0.7))
    assert paste("w_out", [0, 1], "1\t2\n3\t4\n", transposed=True).w_out == ((0.2, 1, 3), (0.4, 2, 4))
    tab.work.change(biases="output")
    assert paste("b_out", [1], "0.5\t0.25", transposed=True).b_out[1:] == (0.5, 0.25)


def test_negatives_are_drawn_again_or_chosen():
    tab = Tab()
    tab.work.change(objective="negative_sampling")
    assert tab.do("draw_again").lesson.draw == 1
    assert "“love” cannot be among the negatives" in str(
        tab.do("choose_negatives", words=["love"]).work.problem
    )
    assert step(tab.do("choose_negatives", words=["i"]).lesson)["u"].tolist() == pytest.approx([0.335, 0.31])
