import re

import pytest

from cbow_core.base.messages import catalogue
from cbow_ui.tour import content, preview
from cbow_ui.tour.path import STOPS
from tests.catalogues import TRANSLATED, source_messages
from tests.ui.shapes import misfits
from tests.ui.tabs import Tab


def test_no_number_is_typed_into_a_screen():
    """0 and 1 are left, for definitions such as a one-hot row's."""
    screens = [stop.screen("en") for stop in STOPS]
    messages = [
        message
        for each in screens
        for message in (
            *each.says,
            each.asks,
            each.answer,
            *each.replies.values(),
            *(g["label"] for g in each.goals),
        )
        if message
    ]
    assert len(messages) > 4 * len(STOPS)
    assert {number for each in messages for number in re.findall(r"\b\d[\d.,]*\d|\b\d\b", each.template)} == {
        "0",
        "1",
    }


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_term_in_the_tours_english_is_spelt_as_the_glossary_has_it_in_each_language(language):
    sources = {entry.id: {path for path, _ in entry.locations} for entry in source_messages() if entry.id}
    terms = [text for text, paths in sources.items() if "|" in text and "cbow_ui/web/shell/terms.js" in paths]
    prose = [text for text, paths in sources.items() if any("/tour/" in path for path in paths)]
    translated = catalogue(language)
    pairs = [(term, text) for term in terms for text in prose if re.search(rf"(?i)(?<!{{)\b({term})\b", text)]
    assert len(pairs) > 30
    assert [pair for pair in pairs if not re.search(f"(?i){translated[pair[0]]}", translated[pair[1]])] == []


def test_the_tour_leaves_no_trace_in_the_persons_work():
    tab = Tab().type(5).do("practise_after_tour").do("set_answer", name="h", at=[0], text="0.5")
    before = tab.work.library.listed()
    tab.do("open_tour").do("turn_tour", name="by-hand").type(9).type(8).reload().do("open_tour")
    assert (preview.place(tab.work), tab.lesson.weights["w_in"][0, 0]) == ("by-hand", 8)
    for _ in range(5):
        tab.do("undo")
    assert preview.is_open(tab.work)
    tab.do("turn_tour", name="gradient").do("step_in_tour").do("leave_tour")
    assert (tab.work.library.entries, tab.lesson.w_in[0][0]) == (before, 5)


def test_no_other_page_shows_the_tours_example_unless_it_is_kept():
    tab = Tab().type(5).do("turn_tour", name="by-hand").type(9)
    tab.work.page = "walkthrough"
    assert tab.lesson.w_in[0][0] == 5
    tab.work.page = "learn"
    assert tab.do("leave_tour", keeping=True).names() == ["I love learning", "The tour's example"]
    assert tab.lesson.w_in[0][0] == 9


def test_a_screen_has_the_shape_that_its_script_declares(tmp_path):
    samples = [content.content(Tab().do("turn_tour", name=name).work) for name in ("matrices", "loss", "end")]
    assert misfits(tmp_path, *(("tour/tour.js", "Tour", each) for each in samples)) == ""
