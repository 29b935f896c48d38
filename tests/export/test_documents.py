import json
import re

import numpy as np
import pytest
from markdown_it import MarkdownIt
from rich.cells import cell_len

from cbow_core import Lesson, step
from cbow_core.base.numerals import parse_number
from cbow_core.export import FORMATS
from cbow_core.export.document import blank_step, solved_step
from cbow_core.export.html import page
from cbow_core.export.mathml import plain_formula
from cbow_core.lesson.presets import PRESETS
from tests.export.lessons import AWKWARD_WORDS, awkward, overflowing, wide
from tests.export.reading import Page
from tests.support import PAIRS, PUBLISHED, published_lesson, variant_id


def rendered(name, lesson, decimals=4):
    return FORMATS[name].render(step(lesson), "en", decimals).decode()


def markdown_page(lesson):
    return Page(
        MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(rendered("markdown", lesson))
    )


@pytest.mark.parametrize("name", PUBLISHED)
def test_json_and_html_hold_the_published_values(name):
    lesson = published_lesson(name)
    quantities = json.loads(rendered("json", lesson))["quantities"]
    html = Page(rendered("html", lesson, decimals=6))
    for quantity, exact in PUBLISHED[name]["exact"].items():
        np.testing.assert_allclose(quantities[quantity], exact, atol=1e-9)
        shown = [parse_number(text) for text in html.cells(quantity)]
        np.testing.assert_allclose(sorted(shown), np.sort(exact, axis=None), atol=1e-6)


def test_json_is_strict_where_exp_overflows():
    content = json.loads(rendered("json", overflowing()), parse_constant=pytest.fail)
    assert (content["context"], content["target"], content["scored"]) == (["a"], "c", ["a", "b", "c"])
    assert content["quantities"]["exp_u"] == [None, None, 1]
    assert content["quantities"]["exp_sum"] is None
    assert content["quantities"]["p"] == pytest.approx([0.7311, 0.2689, 0], abs=1e-4)


@pytest.mark.parametrize("name", ["table", "markdown", "latex", "html"])
def test_each_document_shows_the_arithmetic_the_remarks_and_the_outcome(name):
    text = rendered(name, published_lesson("cbow_i_love_learning"))
    assert "u[love] = 0.35 × 0.1 + 0.6 × 0.5 = 0.335" in text
    assert "The model predicts “learning”, but should predict: love" in text
    assert "1.1360" in text.partition("Did it learn?")[2]


@pytest.mark.parametrize("name", ["table", "markdown", "latex", "html"])
def test_each_document_explains_a_dead_unit_and_lists_the_batch(name):
    text = " ".join(rendered(name, PRESETS["relu-biases"].lesson.replace(batch=3)).split())
    assert "Both biases · ReLU · Batches of 3" in text
    assert "add nothing to any score. Here: z[3]." in text.replace("\\", "")
    assert "Example 1: context i · am · because · i, target happy, loss 1.4650" in text
    assert "Example 3: context happy · because · am · learning, target i" in text


def test_the_shifted_scores_are_shown_only_where_the_step_needs_them():
    assert Page(rendered("html", overflowing())).cells("u_shifted") == ["0", "−1", "−1000"]
    assert Page(rendered("html", Lesson(text="a b c"))).cells("u_shifted") == []


def test_typed_weights_and_the_rate_are_not_rounded():
    html = Page(rendered("html", Lesson(text="a b", w_in=[[0.125], [1]], learning_rate=0.025), decimals=2))
    assert html.cells("w_in") + html.cells("rate") == ["0.125", "1", "0.025"]


def test_words_stay_text():
    lesson = awkward(objective="hierarchical_softmax")
    html, markdown = Page(rendered("html", lesson)), markdown_page(lesson)
    assert html.cells("w_in", "th") == ["1", "2", *AWKWARD_WORDS]
    assert markdown.tables[0]["td"][::3] == AWKWARD_WORDS
    assert not (html.tags | markdown.tags) & {"b", "r", "img", "a", "em"}
    for text in (html.text, markdown.text, " ".join(rendered("table", lesson).split())):
        assert " ".join(AWKWARD_WORDS) in text


def test_control_characters_never_reach_the_terminal():
    assert "\x1b" not in rendered("table", Lesson(text="\x1b[31m a", tokenizer="spaces"))


def test_a_wide_table_is_cut_into_pieces_and_loses_nothing():
    lesson = wide()
    text = rendered("table", lesson)
    assert max(map(cell_len, text.splitlines())) <= 100
    weights = text[text.index("W_out") : text.index("η")]
    assert re.findall(r"w\d+", weights) == list(lesson.vocabulary)
    first_row = [cell for line in re.findall(r"^ +1 (.*)", weights, re.MULTILINE) for cell in line.split()]
    np.testing.assert_allclose(list(map(parse_number, first_row)), lesson.w_out[0], atol=5e-5)
    assert len(Page(rendered("html", lesson)).cells("w_in")) == 120


@pytest.mark.parametrize("name", ["table", "markdown", "latex", "html"])
def test_the_outcome_lists_every_predicted_word(name):
    lesson = wide(21, architecture="skipgram", window=10, position=10)
    outcome = rendered(name, lesson).partition("Did it learn?")[2]
    assert re.findall(r"p\((w\d+)\)", outcome) == list(lesson.example.context)


def test_a_long_batch_says_how_many_examples_are_not_listed():
    assert "… and 10 more examples" in rendered("table", wide(batch=60))


def test_the_page_needs_nothing_from_outside():
    markup = rendered("html", Lesson(text="a b c", objective="hierarchical_softmax"))
    html = Page(markup)
    assert {"math", "svg", "sub"} <= html.tags
    assert not html.tags & {"script", "link"}
    assert not html.attributes & {"src", "href"}
    assert not re.search(r"url\(|@import", markup)


def test_a_notebook_gets_only_scoped_styles_and_no_huge_table():
    markup = step(wide(dim=20))._repr_html_()
    (style,) = re.findall(r"<style>(.*?)</style>", markup, re.DOTALL)
    selectors = re.findall(r"([^{}]+)\{", re.sub(r"/\*.*?\*/|\((?:[^()]|\([^()]*\))*\)", "", style))
    selectors = [line for line in selectors if not line.strip().startswith("@media")]
    assert all(each.strip().startswith(".cbow-step") for line in selectors for each in line.split(","))
    html = Page(markup)
    assert (len(html.cells("h")), html.cells("w_in")) == (20, [])
    assert 'trace["w_in"]' in html.text


@pytest.mark.parametrize("pair", PAIRS, ids=variant_id)
def test_a_blank_step_gives_nothing_away(pair):
    def without_weights(document):
        return re.sub(r'<table data-quantity="w_(in|out)">.*?</table>', "", page([document]), flags=re.DOTALL)

    trace = step(Lesson(text="the cat sat on the mat", position=2, **pair))
    other = trace.with_givens(w_in=-trace.arrays["w_in"])
    assert without_weights(blank_step(trace)) == without_weights(blank_step(other))
    assert without_weights(solved_step(trace)) != without_weights(solved_step(other))


@pytest.mark.parametrize(
    ("tex", "text"),
    [
        (r"L = -\ln p_t", "L = −ln p_t"),
        (r"p_j = \frac{1}{1 + \exp(-u_j)}", "p_j = 1/(1 + exp(−u_j))"),
        (r"P_n(j) = \frac{n_j^{0.75}}{\sum_k n_k^{0.75}}", "P_n(j) = n_j^0.75/(∑_k n_k^0.75)"),
        (r"W_{\text{in}}^{\prime} = h \otimes e \qquad x", "W_in′ = h ⊗ e, x"),
    ],
)
def test_a_formula_as_plain_text(tex, text):
    assert plain_formula(tex) == text


def test_every_models_subscripts_are_set_but_not_those_in_a_persons_word():
    attention = step(Lesson(text="W_Q d_k", tokenizer="spaces", method="attention"))
    page = FORMATS["html"].render(attention).decode()
    assert all(
        part in page for part in ("<var>W<sub>Q</sub></var>", "d<sub>k</sub>", "q[W_Q, 1]", ">d_k</th>")
    )
