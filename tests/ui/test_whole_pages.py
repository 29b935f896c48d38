"""Whole pages under Streamlit's AppTest: what their fields and buttons do, and what their views are sent."""

import io
import json
import zipfile
from functools import cache

from starlette.requests import Request
from streamlit.testing.v1 import AppTest

from cbow_core import Lesson, preset
from cbow_core.vectors.reading import open_vectors
from cbow_ui.shell import downloads, resources
from cbow_ui.shell.patches import patched
from tests.ui.tabs import Tab
from tests.waiting import finished


def script():
    import importlib

    import streamlit as st

    from cbow_ui.shell import navigation

    path = st.session_state["path"]
    navigation.run(navigation.Page(path, path, importlib.import_module(f"pages.{path}").page))


@cache
def shared_app():
    """Each new one would search the installed packages for components."""
    return AppTest.from_function(script, default_timeout=60)


class Page(Tab):
    def __init__(self, path):
        super().__init__()
        self.app = shared_app()
        self.app.session_state["path"] = path

    def draw(self):
        """Again after any job, which on a slow machine may have moved to a worker."""
        self.app.session_state["workspace"] = self.work
        assert not self.app.run().exception
        jobs = [finished(job) for part in resources.parts_of(self.work) for job in part.jobs()]
        return self.draw() if jobs else self

    def widget(self, kind, label):
        return next(each for each in self.app.get(kind) if each.label.startswith(label))

    def fill(self, label, text):
        self.widget("text_input", label).set_value(text)
        return self.draw()

    def upload(self, label, content):
        self.widget("file_uploader", label).set_value(("file.txt", content, "text/plain"))
        return self.draw()

    def download(self, label):
        self.widget("button", label).click()
        (file,) = downloads.waiting(self.draw().work)
        secret = file["address"].rpartition("/")[2]
        return downloads.serve(Request({"type": "http", "path_params": {"secret": secret}})).body

    @property
    def views(self):
        """The content of each, by the key of its element."""
        found = {}
        for element in self.app.get("bidi_component"):
            payload = json.loads(element.proto.json)["payloads"][-1]
            content = json.loads(payload.get("content") or payload["changes"])
            key = element.proto.id.split("-", 2)[2]
            found[key] = content if "content" in payload else patched(None, content["changes"])
        return found

    @property
    def text(self):
        return json.dumps(self.views, ensure_ascii=False)


def test_training_asks_the_presets_own_analogy_and_keeps_each_question_for_as_long_as_its_text():
    page = Page("training").do("open_preset", name="royals").do("set_epochs", text="1").draw()
    assert page.widget("text_input", "Analogy").value == "king − man + woman"
    assert "king − man + woman" in page.download("Download the animation").decode()

    cosines = page.views["training-analogy"]["figures"][0]["cosines"]
    page.do("work_cosine", place=cosines["place"], terms=cosines["terms"], word="queen").draw()
    assert "The cosine of “king − man + woman” and “queen”" in page.text
    assert "The cosine of" not in page.fill("Fill in the blank", "king ___").text

    page.work.change(decay=True)
    assert "Context: king" in page.do("set_number", key="learning_rate", text="0.02").draw().text
    assert page.views["training"]["frames"][0]["rate"] == "0.02"
    assert [each["text"] for each in page.views["run_bar"]["switches"]] == ["Decay"]
    page.do("set_text", text="a b c").draw()
    assert [page.widget("text_input", each).value for each in ("Fill in", "Analogy")] == ["a ___ c", ""]

    page.work.open(preset("royals").replace(epochs=100_000))
    assert "most epochs that fit" in page.draw().text


def test_a_vector_file_is_opened_in_part_mapped_and_downloaded():
    vectors = b"king 2 1 0\nqueen 2 -1 0\nman 0 1 1\n" + b"".join(b"w%d -9 %d 0\n" % (n, n) for n in range(9))
    page = Page("corpus").draw()
    page.widget("button_group", "Start from").set_value("vectors")
    page.draw().fill("Words to open", "10").upload("A word2vec file", vectors)
    assert "10 vectors of dimension 3" in page.text
    assert "first words are “king · queen · man" in page.text

    (dots,) = page.fill("Find a word", "King").views["map"]["figures"][0]["figure"]["data"]
    bold = {
        word for word, weight in zip(dots["text"], dots["textfont"]["weight"], strict=True) if weight > 400
    }
    assert bold == {"king", "queen", "man", "w6", "w5", "w4", "w3"}

    words = ["king", "queen", "man", *(f"w{n}" for n in range(7))]
    space = open_vectors(io.BytesIO(page.download("word2vec text"))).space
    assert (space.words, space.vectors[1].tolist()) == (words, [2, -1, 0])
    assert page.download("Projector: words").decode().split() == words


def test_homework_has_the_number_of_sheets_and_the_rate_that_were_typed():
    page = Page("teach").draw()
    page.widget("text_input", "Learning rate").set_value("0,5")
    page.widget("number_input", "Or this many sheets").set_value(2)
    with zipfile.ZipFile(io.BytesIO(page.download("Make homework"))) as archive:
        lessons = [archive.read(name).decode() for name in archive.namelist() if name.startswith("lesson-")]
    assert [Lesson.from_json(each).learning_rate for each in lessons] == [0.5, 0.5]


def test_an_experiments_answer_outlives_a_reload_but_not_another_text():
    page = Page("gradients").do("run_experiment", name="zeros").reload()
    assert page.draw().views["gradients"]["experiment"] == "zeros"
    assert page.do("set_text", text="some other words").draw().views["gradients"]["experiment"] is None


def test_a_lesson_without_an_example_says_why_and_the_answers_menu_says_where_they_are():
    page = Page("check")
    page.app.session_state["answers"] = True
    assert any("stay in this browser only" in each.value for each in page.draw().app.caption)
    assert "needs a sentence of 5 words" in page.do("set_number", key="window", text="2").draw().text
