"""What earlier releases kept in a browser. Each file was written by that release itself: never change it."""

import json
from pathlib import Path

import pytest

from cbow_core import Lesson
from cbow_core.lesson import links
from cbow_core.lesson.presets import FIRST
from tests.ui.browser import Browser

FIRST_RELEASE = Path(__file__).with_name("first_release_tab.json").read_text(encoding="utf-8")


@pytest.fixture
def second_release():
    """Two tabs. One was closed after typing “an older tab”. In the other, in this order:

    W_in[0,0] = 0.5; Apply update; the text “I love học_máy”; Rong's course; 7 epochs; a pinned run;
    the answer 0,25; an answer on worksheet 7-2 and one on practice problem 1; dimension 3; Undo;
    and, with the network cut, W_out[1,2] = 9.
    """
    return json.loads(Path(__file__).with_name("second_release_browser.json").read_text(encoding="utf-8"))


def test_the_first_releases_tab_opens_whole_as_the_first_lesson(browser):
    tab = browser.new_tab({"cbow-lab work": FIRST_RELEASE}).reload()
    lesson = tab.lesson
    assert tab.names() == ["Tôi rất thích học_máy"]
    assert lesson.w_in == ((0.3, 0.5), (1 / 3, -0.8), (0.1, 0.9), (-0.5, 0.4))
    assert lesson.w_out == ((-0.8, 0.2, 0.7, 0.8), (-0.2, 0.2, 0.1, 0.9))
    assert (lesson.edges, lesson.epochs, lesson.decay) == ("skip", 7, True)
    assert (tab.work.now.answers, tab.work.decimals) == ({"h": {"1": "0,25"}}, 3)
    assert "cbow-lab work" not in tab.ask("state")["session"]


@pytest.mark.parametrize("is_same_tab", [True, False])
def test_the_second_releases_tabs_open_whole_with_their_history(node, second_release, is_same_tab):
    session = second_release.pop("sessionStorage")
    browser = Browser(node, **second_release)
    tab = browser.new_tab(session if is_same_tab else None).reload()
    assert tab.names() == ["I love học_máy", "an older tab"]
    assert tab.names("previews") == ["Worksheet 7-2", "Practice problem 1"]
    assert (tab.lesson.course, tab.lesson.epochs, tab.lesson.w_out[1][2]) == ("rong", 7, 9)
    assert tab.work.now.answers == {"h": {"0": "0,25"}}
    assert len(tab.work.preferences["pinned"]) == 1
    assert "cbow-lab note" not in browser.stored
    assert "ledger" not in browser.stored

    assert tab.do("restore_starting_weights").lesson.w_in[:2] == ((0.5, 0.3), (0.4, 0.2))
    assert tab.do("undo").do("undo").do("undo").work.now.answers == {}
    assert tab.do("undo").lesson.epochs is None
    assert tab.do("undo").do("undo").lesson.text == "I love learning"
    assert tab.do("undo").lesson.w_in == ((0.5, 0.3), (0.4, 0.2), (0.6, 0.9))
    assert tab.do("undo").lesson.without_extras() == FIRST.lesson

    sheet = Lesson(text="red green blue", position=1, seed=4)
    assert tab.reload({"sheet": "7-2", "lesson": links.pack(sheet)}).work.now.answers == {"h": {"1": "0.75"}}
    assert tab.do("open_lesson", id=tab.id_of("Practice problem 1")).work.now.answers == {"h": {"0": "-1"}}


def test_the_second_releases_redo_is_kept(node, second_release):
    notes = {key: json.loads(note) for key, note in second_release["localStorage"].items()}
    notes = {key: json.dumps(note | {"actions": []}) for key, note in notes.items()}
    tab = Browser(node, indexedDB=second_release["indexedDB"], localStorage=notes).new_tab().reload()
    assert (tab.lesson.dim, tab.do("redo").lesson.dim, tab.do("undo").lesson.dim) == (2, 3, 2)


def test_older_work_that_cannot_be_read_is_said_to_be_so_and_left_alone(browser):
    tab = browser.new_tab({"cbow-lab work": FIRST_RELEASE.replace("eAF", "xxx")})
    assert "damaged" in str(tab.work.problem)
    assert "cbow-lab work" in tab.type(1).ask("state")["session"]


def test_a_newer_document_is_left_alone(tab):
    tab.type(5).hear()
    tab.stored["version"] = 4
    assert "newer" in str(tab.greet([tab.action("apply_update")]).work.problem)
    assert tab.lesson == FIRST.lesson


@pytest.mark.parametrize("part", ["lesson", "weights"])
def test_a_damaged_lesson_stays_stored_and_the_others_still_open(tab, part):
    good = tab.type(5).work.shown_id
    bad = tab.do("open_preset", name="royals").type(6).work.shown_id
    tab.hear()
    tab.stored["entries"][bad]["now"][part] = {}
    tab.greet().hear()
    assert bad in tab.stored["entries"]
    assert tab.do("open_lesson", id=good).lesson.w_in[0][0] == 5
