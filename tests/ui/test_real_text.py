import pytest

from cbow_core import InputError
from cbow_core.base import jobs
from cbow_core.corpus.jobs import Source
from cbow_core.export.packing import as_json
from cbow_core.vectors.english import english
from cbow_ui.real_text import account, views
from cbow_ui.real_text.corpus_state import CorpusState
from cbow_ui.real_text.result import Result, about, from_file
from cbow_ui.shell import resources
from cbow_ui.shell.state import Workspace
from tests.archives import gzipped
from tests.corpus.support import trained_sample
from tests.waiting import finished


def test_unknown_words_do_not_cost_the_map_the_rest():
    chosen = ["zq1", "zq2", "zq3", "zq4", "king", "tea"]
    *warnings, chart, _ = views._map(Workspace(), trained_sample().space, chosen, "", None, False, 2)
    assert "zq1" in warnings[0]["text"].render("en")
    assert "zq2 · zq3 · zq4" in warnings[1]["text"].render("en")
    assert "king" in str(chart)
    assert "queen" not in str(chart)


def trained(state):
    state.train()
    finished(state.job)
    state.collect(Workspace())
    return state.result


def test_cutting_at_spaces_belongs_to_one_text():
    work = Workspace()
    state = resources.page_jobs(work, CorpusState)
    state.origin, state.chosen = "file", {"epochs": 1}
    state.open_text(b"Owls hunt, bats eat.", "utf-8")
    trained(state)
    account.read_text_otherwise(work, [], None, "spaces")
    finished(state.job)
    state.collect(work)
    assert set(state.result.space.words) == {"Owls", "hunt,", "bats", "eat."}
    state.open_text(b"Cats nap, dogs run.", "utf-8")
    assert set(trained(state).space.words) == {"cats", "nap", "dogs", "run"}


def test_a_result_names_its_text_and_only_another_text_forgets_the_questions():
    def asking(source, origin):
        return views.asking(work, Result(english(), about(source, origin)))

    work, pasted, old = (
        Workspace(),
        Source(b"The cat sat."),
        Source("自然 语言".encode("gbk"), encoding="gbk"),
    )
    assert "the pasted text that begins “The cat sat" in str(about(pasted, "paste").provenance)
    assert "the file that begins “自然 语言”" in str(about(old, "file").provenance)
    asking(pasted, "paste").keep("blank", "cat ___")
    assert asking(Source(pasted.data, "spaces"), "paste").typed("blank") == "cat ___"
    assert asking(old, "file").typed("blank") is None


def test_a_training_asks_for_a_core_for_each_of_its_threads(monkeypatch):
    monkeypatch.setattr(jobs.SERVER, "start", lambda title, task, seconds, cores, *_: jobs.Job(title, cores))
    state = CorpusState(origin="paste", pasted="Owls hunt.", chosen={"threads": 2})
    state.train()
    assert state.job.cores == 2


def test_a_refused_training_or_file_leaves_the_earlier_vectors():
    state = CorpusState(origin="vectors")
    state.open_vectors(b"king 2 1 0\nqueen 2 -1 0\n", "utf-8")
    state.collect(Workspace())
    earlier = state.result
    state.open_vectors(b"\x80\x04 pickled", "utf-8")
    state.collect(Workspace())
    assert (state.result, "a Python pickle" in str(state.notice)) == (earlier, True)
    with pytest.raises(InputError, match="PDF"):
        state.open_text(b"%PDF-1.7", "utf-8")
    state.origin, state.chosen = "paste", {"min_count": 50}
    state.paste("The cat sat on the mat.")
    assert trained(state) is earlier
    assert "Fewer than two words reach the minimum count of 50" in str(state.notice)


def test_a_vector_file_says_what_was_left_out_of_it():
    result = from_file(gzipped(b"ace 1 0 0\n  1 1 1\nking 2 1 0\nman 0 1 1\nwe 1 1 1\n"), "utf-8", 0, first=3)
    notes = " ".join(map(str, result.notes))
    assert "Only the first 3 words are opened" in notes
    assert "Rows skipped: 1. Line 2, “  1 1 1”, does not fit" in notes


def test_the_english_vectors_come_first_and_leave_ones_own_in_place():
    state = CorpusState()
    words = state.shown.space.words
    assert {*state.shown.suggestions, *views._ENGLISH_MAP.split()} <= set(words)
    assert views._analogy(state.shown) == ("king", "man", "woman")
    state.open_test_file(b"cat dog 9\ncat the 1\nking queen 8\n", "utf-8")
    state.choose_origin("vectors")
    assert (state.shown, state.scoring, state.score) == (None, None, None)
    state.open_vectors(b"king 2 1 0\nqueen 2 -1 0\n", "utf-8")
    state.collect(Workspace())
    for origin, shown in (("english", words), ("vectors", ["king", "queen"])):
        state.choose_origin(origin)
        assert state.shown.space.words == shown


def test_each_training_on_a_text_is_listed_with_its_settings():
    state = resources.page_jobs(Workspace(), CorpusState)
    state.origin = "file"
    state.open_text(b"Owls hunt, bats eat.", "utf-8")
    for epochs in (3, 7):
        state.chosen = {"epochs": epochs}
        trained(state)
    assert [each.epochs_done for each in state.timings] == [3, 7]
    assert "Your latest trainings" in as_json(views._timings(state))
