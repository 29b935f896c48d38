"""What the server holds for a tab: through reloads, duplicates, leaving and restarts."""

import gc
import json
import uuid
import weakref
from types import SimpleNamespace

import pytest
from starlette.requests import Request

from cbow_core import InputError
from cbow_core.base import jobs
from cbow_core.base.messages import msg
from cbow_ui.real_text import corpus_state, views
from cbow_ui.real_text.corpus_state import CorpusState
from cbow_ui.shell import downloads, resources
from cbow_ui.shell.state import Workspace
from tests.base import tasks
from tests.waiting import finished

VECTORS = b"king 2 1 0\nqueen 2 -1 0\nman 0 1 1\n"
MINUTE = 60


class Server:
    """Its sessions and its clock. Each Workspace is a session."""

    def __init__(self, monkeypatch):
        self.connections, self.now = {}, 1.0
        monkeypatch.setattr(resources, "_TABS", {})
        monkeypatch.setattr(resources, "time", SimpleNamespace(monotonic=lambda: self.now))
        monkeypatch.setattr(resources, "_connection", lambda: self.connections[self.drawing.session])

    def open(self, tab=None, tab_state=None):
        """A page is drawn once before the browser says which tab it is."""
        work = Workspace()
        self.connections[work.session] = resources.Connection()
        self.draw(work)
        work.tab, work.tab_state = tab or uuid.uuid4().hex, json.loads(json.dumps(tab_state or {}))
        return self.draw(work)

    def reload(self, work):
        return self.open(work.tab, work.tab_state)

    def draw(self, work):
        self.drawing = work
        resources.refresh(work)
        return work

    def disconnect(self, work):
        self.draw(work)
        self.connections[work.session].close()

    def wait(self, seconds):
        self.now += seconds
        resources.tidy()


@pytest.fixture
def server(monkeypatch):
    return Server(monkeypatch)


def state(work):
    return resources.page_jobs(work, CorpusState)


def with_vectors(server):
    work = server.open()
    state(work).open_vectors(VECTORS, "utf-8")
    return server.draw(work)


def test_a_reload_keeps_the_vectors_even_before_the_server_knows_that_the_connection_dropped(server):
    work = with_vectors(server)
    result, back = state(work).result, server.reload(work)
    server.connections[work.session].close()
    server.wait(100 * MINUTE)
    assert (state(server.draw(back)).result, back.problem) == (result, None)


def test_a_duplicated_tab_takes_nothing_and_has_lost_nothing(server):
    work = with_vectors(server)
    duplicate = server.open(tab_state=work.tab_state)
    assert (state(duplicate).result, duplicate.problem) == (None, None)
    assert state(work).result.space.words == ["king", "queen", "man"]


def test_vectors_and_typed_questions_last_for_the_stated_time(server):
    work = with_vectors(server)
    result = state(work).result
    asking = views.asking(work, result)
    asking.keep("neighbours", "queen")
    server.disconnect(work)
    server.wait(29 * MINUTE)
    back = server.reload(work)
    assert (state(back).result, back.problem) == (result, None)
    assert views.asking(back, result).typed("neighbours") == "queen"


def test_a_job_outlives_a_slow_reload_and_says_why_it_stops_after_that(server):
    work = server.open()
    job = state(work).job = jobs.SERVER.start(msg("Training"), tasks.endless, 100)
    server.wait(100 * MINUTE)
    server.disconnect(work)
    server.wait(59)
    assert not job.stopped
    server.wait(2)
    assert finished(job).stopped
    assert "disconnected for over 60 seconds" in str(state(server.reload(work)).notice)


@pytest.mark.parametrize("is_restart", [False, True])
def test_what_is_gone_is_named_once(server, is_restart):
    work, empty = with_vectors(server), server.open()
    server.disconnect(work)
    server.disconnect(empty)
    resources._TABS.clear() if is_restart else server.wait(30 * MINUTE)
    assert not resources._TABS
    back = server.reload(work)
    assert str(back.problem).startswith("The server no longer has your vectors on the Real text page.")
    assert server.reload(back).problem is None
    assert server.reload(empty).problem is None


def test_vectors_are_freed_although_a_closed_session_still_refers_to_their_page(server):
    work = with_vectors(server)
    still_referred_to = state(work)
    result = weakref.ref(still_referred_to.result)
    server.disconnect(work)
    server.wait(30 * MINUTE)
    gc.collect()
    assert (result(), still_referred_to.memory) == (None, 0)


def test_the_budget_refuses_and_then_takes_room_from_whoever_has_been_away_longest(server, monkeypatch):
    monkeypatch.setattr(corpus_state, "BUDGET_BYTES", 500_000)
    first, second, third = server.open(), with_vectors(server), with_vectors(server)
    text = b"a b " * 75_000
    state(first).open_text(text, "utf-8")
    state(first).open_text(text, "utf-8")  # in place of its own
    for ask in (state(second).open_text, state(second).open_vectors):
        with pytest.raises(InputError, match="all its visitors share"):
            ask(text, "utf-8")
    assert (state(second).file, state(second).job, len(state(second).result.space.words)) == (None, None, 3)

    for work in (first, third):
        server.disconnect(work)
        server.wait(MINUTE)
    with pytest.raises(InputError, match="all its visitors share"):
        state(second).open_text(2 * text, "utf-8")
    assert len(resources.in_all_tabs(CorpusState)) == 3
    state(second).open_text(text, "utf-8")
    assert "no longer has your text" in str(server.reload(first).problem)
    assert state(server.reload(third)).result


def test_a_result_that_is_larger_than_was_guessed_is_refused_too(server, monkeypatch):
    monkeypatch.setattr(corpus_state, "BUDGET_BYTES", 4 * len(VECTORS))
    held = state(with_vectors(server))
    assert (held.result, held.memory) == (None, 0)
    assert "all its visitors share" in str(held.notice)


def test_a_file_waits_through_a_reload_and_is_given_once(server):
    def fetch(file):
        secret = file["address"].rpartition("/")[2]
        return downloads.serve(Request({"type": "http", "path_params": {"secret": secret}}))

    work = server.open()
    for name in ("fetched.txt", "left.txt"):
        downloads.start(work, name, "text/plain", lambda: "猫")
    back = server.reload(work)
    fetched, left = downloads.waiting(back)
    assert (fetch(fetched).body.decode(), fetch(fetched).status_code) == ("猫", 404)
    assert downloads.waiting(back) == [left]
    server.disconnect(back)
    server.wait(MINUTE)
    assert fetch(left).status_code == 404


def test_a_slow_file_draws_the_whole_page_again_so_that_its_progress_shows(server):
    work = server.open()
    work.page = "walkthrough"
    downloads.start(work, "quick.txt", "text/plain", lambda: "")
    assert work.destination is None
    downloads.start(work, "slow.txt", "text/plain", tasks.endless, seconds=100)
    resources.page_jobs(work, downloads._Downloads).release()
    assert work.destination == "walkthrough"
