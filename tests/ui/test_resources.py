"""What the server holds for a tab: through reloads, duplicates, leaving and restarts."""

import copy
import time
from types import SimpleNamespace

import pytest

from cbow_core import InputError, Lesson
from cbow_core.base import jobs
from cbow_core.base.messages import msg
from cbow_ui.check import answers, marking, opening
from cbow_ui.real_text import corpus_state
from cbow_ui.real_text.corpus_state import CorpusState
from cbow_ui.shell import internals, resources, waiting
from tests.base import tasks
from tests.ui.shapes import misfits
from tests.ui.tabs import Tab
from tests.waiting import finished, until

VECTORS = b"king 2 1 0\nqueen 2 -1 0\nman 0 1 1\n"


class Room:
    """A server's sessions and its clock. Each Workspace of a tab is a session."""

    def __init__(self, monkeypatch):
        self.connected, self.closed, self.now, self.count = set(), [], 1.0, 0
        monkeypatch.setattr(resources, "_SEATS", set())
        monkeypatch.setattr(resources, "_ROUNDS_ARE_ON", SimpleNamespace(acquire=lambda blocking: False))
        monkeypatch.setattr(resources, "time", SimpleNamespace(monotonic=lambda: self.now, sleep=time.sleep))
        monkeypatch.setattr(internals, "session_id", lambda: self.in_hand)
        monkeypatch.setattr(internals, "is_connected", self.connected.__contains__)
        monkeypatch.setattr(internals, "close", self.closed.append)

    def enter(self, stored_by=None):
        """A new tab, or one that starts from what another has stored."""
        tab = Tab()
        if stored_by:
            tab.stored = copy.deepcopy(stored_by.stored)
            tab.greet()
        self.connected.add(tab.work.session)
        return self.draw(tab)

    def draw(self, tab):
        self.in_hand = tab.work.session
        resources.attend(tab.work)
        tab.hear()
        return tab

    def leave(self, tab):
        self.draw(tab)
        self.connected.remove(tab.work.session)
        self.wait(0)

    def wait(self, seconds):
        self.now += seconds
        resources.look_round()


@pytest.fixture
def room(monkeypatch):
    return Room(monkeypatch)


def desk(tab):
    return resources.held(tab.work, CorpusState)


def with_vectors(room):
    tab = room.enter()
    desk(tab).open_vectors(VECTORS, "utf-8")
    return room.draw(tab)


def test_only_a_reload_of_the_same_tab_rejoins_its_result(room):
    tab = with_vectors(room)
    result = desk(tab).result
    duplicate = room.enter(stored_by=tab)
    assert (desk(duplicate).result, duplicate.work.problem) == (None, None)
    assert desk(tab).result is result

    room.leave(tab)
    room.leave(duplicate)
    assert desk(room.enter()).result is None
    assert desk(room.enter(stored_by=duplicate)).result is None
    room.wait(resources.CLEAR_AFTER_SECONDS - 1)
    # The second reload comes before the browser has stored anything of the first.
    room.leave(room.enter(stored_by=tab))
    again = room.enter(stored_by=tab)
    room.wait(1000)
    assert (desk(again).result, again.work.problem) == (result, None)


def test_a_job_stops_once_its_tab_has_gone_and_not_while_it_is_merely_quiet(room, tmp_path):
    tab = room.enter()
    job = desk(tab).job = jobs.SERVER.start(msg("Marking"), tasks.endless, 100)
    room.wait(10_000)
    room.leave(tab)
    room.wait(10)
    assert not job.stopped
    assert not misfits(tmp_path, ("shell/waiting.js", "Waiting", waiting.content([job], in_corner=True)))
    room.wait(4)
    assert finished(job).stopped
    assert "stopped before" in str(desk(room.enter(stored_by=tab)).notice)


def test_what_was_cleared_or_lost_in_a_restart_is_named_once(room):
    tab, empty = with_vectors(room), room.enter()
    room.leave(tab)
    room.leave(empty)
    room.wait(resources.CLEAR_AFTER_SECONDS)
    assert sorted(room.closed) == sorted([tab.work.session, empty.work.session])
    assert not resources.everyones(CorpusState)
    back = room.enter(stored_by=tab)
    assert str(back.work.problem).endswith("Lost: the vectors on the Real text page.")
    room.leave(back)
    assert room.enter(stored_by=back).work.problem is None
    assert room.enter(stored_by=empty).work.problem is None


def test_the_budget_refuses_politely_and_takes_room_back_from_those_who_have_gone(room, monkeypatch):
    monkeypatch.setattr(corpus_state, "BUDGET_BYTES", 5_000_000)
    first, second = room.enter(), with_vectors(room)
    text = b"a b " * 750_000
    desk(first).open_text(text, "utf-8")
    desk(first).open_text(text, "utf-8")  # in place of its own
    for ask in (desk(second).open_text, desk(second).open_test_file, desk(second).open_vectors):
        with pytest.raises(InputError, match="has 1 MB left of the 5 MB"):
            ask(text, "utf-8")
    desk(first).origin = "file"
    with pytest.raises(InputError, match="all its visitors share"):
        desk(first).train()
    assert (desk(second).file, desk(second).job, len(desk(second).result.space.words)) == (None, None, 3)

    room.leave(first)
    room.wait(resources.STOP_AFTER_SECONDS)
    desk(second).open_text(text, "utf-8")
    assert room.closed == [first.work.session]


def test_a_result_that_is_larger_than_was_guessed_is_refused_too(room, monkeypatch):
    monkeypatch.setattr(corpus_state, "BUDGET_BYTES", 4 * len(VECTORS))
    held = desk(with_vectors(room))
    assert (held.result, held.memory) == (None, 0)
    assert "all its visitors share" in str(held.notice)


def test_marking_in_a_worker_catches_up_with_typing_and_can_be_stopped(room, monkeypatch):
    monkeypatch.setattr(marking, "_QUICK_SECONDS", 0)
    monkeypatch.setattr(jobs.SERVER, "_idle", [])
    tab = room.enter()
    tab.work.open(Lesson(text=" ".join(f"w{number}" for number in range(100)), dim=20))
    held = resources.held(tab.work, marking.Marking)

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


def test_an_answers_file_that_is_read_late_does_not_replace_newer_work(room):
    tab = room.enter()
    slow = b'{"loss": "0.5", "h": ["0.1", "0.2' + b"," * 20_000 + b'"], "h": null}'
    for meanwhile, kept in ((True, {"loss": {"": "9"}}), (False, {"loss": {"": "0.5"}})):
        answers.open_file(tab.work, slow, "utf-8")
        if meanwhile:
            tab.do("set_answer", name="loss", at=[], text="9")
        finished(*resources.held(tab.work, opening._Opening).jobs())
        tab.work.problem = None
        assert room.draw(tab).work.now.answers == kept
        assert bool(tab.work.problem) == meanwhile
