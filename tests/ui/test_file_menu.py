"""The File menu, through Streamlit's own widgets."""

import json
from urllib.parse import parse_qsl, urlsplit

import pytest
from streamlit.testing.v1 import AppTest

from cbow_core import Lesson
from cbow_core.lesson import links
from cbow_ui.shell import sync


def script():
    from cbow_ui.controls import opening
    from cbow_ui.shell import widgets
    from cbow_ui.shell.state import workspace

    widgets.apply_changes(workspace())
    opening.uploader(workspace())


@pytest.fixture
def menu():
    return AppTest.from_function(script, default_timeout=60).run()


def upload(menu, data, name="lesson.json"):
    menu.file_uploader[0].set_value((name, data, "text/plain")).run()
    return menu.session_state["workspace"]


def test_a_lesson_opens_and_a_matrix_that_fits_twice_is_asked_about(menu):
    assert "Did you mean “window”?" in str(upload(menu, b'{"text": "a b", "windw": 2}').problem)
    work = upload(menu, json.dumps({"text": "Learning love I", "combine": "sum"}).encode())
    assert (work.lesson.text, work.lesson.combine, work.problem) == ("Learning love I", "sum", None)
    upload(menu, b"word;1;2\ni;3;4\nlearning;1,5;2\nlove;5;6\n", "w.csv")
    assert [button.label for button in menu.button] == ["`W_in`", "`W_out`"]
    menu.button[0].click().run()
    assert work.lesson.w_in == ((1.5, 2), (5, 6), (3, 4))


def test_an_encoding_is_asked_for_after_a_refusal_and_belongs_to_that_file(menu):
    assert not menu.text_input
    work = upload(menu, '{"text": "自然 语言"}'.encode("gbk"))
    assert "utf-8" in str(work.problem).lower()
    menu.text_input[0].set_value("klingon").run()
    assert "“klingon” is not an encoding" in str(work.problem)
    menu.text_input[0].set_value("gbk").run()
    assert (work.lesson.text, work.problem) == ("自然 语言", None)
    assert upload(menu, '{"text": "we can’t"}'.encode()).lesson.text == "we can’t"

    upload(menu, '{"text": "un café noir"}'.encode("windows-1252"))
    assert menu.text_input
    work.change(dim=7)
    assert not menu.run().text_input


def test_a_link_carries_the_whole_lesson_and_the_language_unless_it_is_too_large(tab):
    tab.do("choose_course", name="cs224n-notes").work.change(title="Week 1", epochs=7)
    tab.work.preferences["language"] = "vi"
    query = dict(parse_qsl(urlsplit(sync.link(tab.work)).query))
    assert (links.unpack(query["lesson"]), query["lang"]) == (tab.lesson, "vi")
    tab.work.open(Lesson(text=" ".join(f"w{n}" for n in range(200)), dim=20, init="small"))
    assert sync.link(tab.work) is None


def test_a_bias_opens_from_a_file_by_its_words(menu):
    work = menu.session_state["workspace"]
    work.change(biases="both")
    upload(menu, b"learning,0.3\ni,0.1\nlove,0.2", "b.csv")
    next(button for button in menu.button if button.label == "`b_out`").click().run()
    assert work.lesson.b_out == (0.1, 0.2, 0.3)
    assert upload(menu, b"0.25,0.75\n", "b.csv").lesson.b_hidden == (0.25, 0.75)
