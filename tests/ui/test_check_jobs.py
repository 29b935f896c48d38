"""The Check page's work that runs as jobs."""

from cbow_core import Lesson
from cbow_core.base import jobs
from cbow_ui.check import answers, marking, opening
from cbow_ui.shell import resources
from tests.ui.tabs import Tab
from tests.waiting import finished, until


def test_marking_in_a_worker_catches_up_with_typing_and_can_be_stopped(monkeypatch):
    monkeypatch.setattr(marking, "_QUICK_SECONDS", 0)
    monkeypatch.setattr(jobs.SERVER, "_idle", [])
    tab = Tab()
    tab.work.open(Lesson(text=" ".join(f"w{number}" for number in range(100)), dim=20))
    held = resources.page_jobs(tab.work, marking.Marking)

    def caught_up():
        until(lambda: held.catch_up(tab.work) and not held.job)
        return [mark.written for mark in held.report.cells]

    held.catch_up(tab.do("set_answer", name="h", at=[0], text="77").work)
    tab.do("stop_job", name=held.job.name)
    assert (caught_up(), str(held.halted)) == ([], "Marking was stopped.")
    held.catch_up(tab.do("mark_again").work)
    tab.do("set_answer", name="loss", at=[], text="88")
    assert (caught_up(), held.halted) == (["77", "88"], None)
    tab.do("set_answer", name="h", at=[0], text="")
    assert caught_up() == ["88"]


def test_an_answers_file_that_is_read_late_does_not_replace_newer_work():
    tab = Tab()
    slow = b'{"loss": "0.5", "h": ["0.1", "0.2' + b" " * 200_000 + b'"], "h": null}'
    for meanwhile, kept in ((True, {"loss": {"": "9"}}), (False, {"loss": {"": "0.5"}})):
        answers.open_file(tab.work, slow, "utf-8")
        if meanwhile:
            tab.do("set_answer", name="loss", at=[], text="9")
        finished(*resources.page_jobs(tab.work, opening._Opening).jobs())
        tab.work.problem = None
        resources.refresh(tab.work)
        assert tab.work.now.answers == kept
        assert bool(tab.work.problem) == meanwhile
