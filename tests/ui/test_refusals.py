"""A refusal names what the person sees, in their language, and leaves their work as it was."""

import json

import pytest

from cbow_core.base import jobs
from cbow_core.base.messages import catalogue
from cbow_core.export.packing import as_json
from cbow_ui.shell import sync


@pytest.mark.parametrize(
    ("name", "details", "cause"),
    [
        ("set_weight", {"name": "w_in", "at": [0, 1], "text": "inf"}, "“inf” is not a finite number"),
        ("set_number", {"key": "learning_rate", "text": "fast"}, "“fast”"),
        (
            "set_number",
            {"key": "learning_rate", "text": "-0.5"},
            "Learning rate is “-0.5”, but must be at least 0",
        ),
    ],
)
def test_bad_input_is_named_and_the_work_stays(tab, name, details, cause):
    before = tab.type(0.7).lesson
    assert cause in str(tab.do(name, **details).work.problem)
    assert tab.lesson == before


def test_a_refusal_is_in_the_language_of_the_link(tab):
    work = tab.reload({"lang": "vi"}).type("x").work
    refusal = catalogue("vi")["“{text}” is not a finite number. Type one such as 0.5, −0.3, 1e-2 or 1/3."]
    assert json.loads(as_json(sync.content(work), work.language))["problem"] == refusal.format(text="x")


@pytest.mark.parametrize("action", ["keep_run", "keep_trained"])
def test_nothing_is_kept_of_a_run_that_is_still_going(tab, monkeypatch, action):
    # An earlier run is on show meanwhile.
    tab.do("set_epochs", text="1").do("open_step", step=0).do("leave_preview").do("set_epochs", text="2")
    before = tab.lesson, dict(tab.work.preferences)
    monkeypatch.setattr(jobs.SERVER, "start", lambda title, *_: jobs.Job(title, 1))
    assert "not finished" in str(tab.do(action).work.problem)
    assert (tab.lesson, tab.work.preferences) == before
