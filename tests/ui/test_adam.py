"""Adam's moments go wherever the weights go."""

import re

from cbow_core import Lesson, step
from cbow_core.export.packing import as_json
from cbow_ui.gradients.views import VIEWS, Selection, shown
from cbow_ui.shell.snapshot import Snapshot
from tests.ui.tabs import Tab


def with_adam():
    tab = Tab()
    tab.work.open(Lesson(text="a b c", position=1, optimizer="adam", biases="both"))
    return tab


def test_an_update_goes_on_from_the_last_and_can_be_taken_back():
    tab = with_adam()
    start, once = tab.lesson, tab.do("apply_update").lesson
    twice = tab.do("apply_update").lesson
    assert twice.adam_steps == 2
    assert twice.state["v_b_out"].tolist() == step(once).arrays["v_b_out_new"].tolist()
    assert Snapshot.from_document(tab.work.now.document).lesson == twice
    tab.work.undo()
    assert tab.lesson == once
    assert tab.do("restore_starting_weights").lesson == start


def test_moments_that_a_setting_hides_come_back_with_it():
    tab = with_adam().do("apply_update").do("apply_update")
    trained = tab.lesson
    for key, value in {"optimizer": "sgd", "biases": "none", "dim": 1, "text": "c d"}.items():
        tab.work.change(**{key: value})
        tab.work.change(**{key: getattr(trained, key)})
        assert tab.lesson.replace(position=1) == trained, key
    tab.work.change(seed=1)
    assert (tab.lesson.adam_steps, tab.lesson.m_w_in) == (0, None)


def test_no_view_of_the_gradients_promises_plain_descent():
    tab = with_adam().do("apply_update")
    for name in VIEWS:
        said = as_json(shown(tab.work, step(tab.lesson), Selection(name)).beside)
        assert "This lesson uses Adam" in said, name
        assert not re.search("So gradient descent|same direction|update goes too far, and", said), name
