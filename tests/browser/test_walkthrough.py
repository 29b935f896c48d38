import json
import re

import pytest
from playwright.sync_api import expect

from cbow_core import Lesson, step
from cbow_core.calc.cells import Ref
from tests.support import PAIRS, variant_id

AWKWARD = "<b> $x$ a_b ![x](y) =1+1 50%"


def test_it_opens_worked_through_and_a_hover_shows_a_cells_sum(app):
    app.open()
    app.shows("loss", "0,0", "1.1360")
    app.page.context.set_offline(True)
    app.cell("u", "0,2").hover()
    expect(app.page.locator(".pointed")).to_have_text("u[learning] = 0.35 × 0.3 + 0.6 × 0.6 = 0.465")
    expect(app.page.locator('[data-quantity="w_out"] .lit')).to_have_text(["0.3", "0.6"])
    expect(app.page.locator('[data-quantity="h"] .lit')).to_have_text(["0.35", "0.6"])


def test_editing_as_in_a_spreadsheet(app):
    app.open().cell("w_in", "0,0").click()
    # As fast as the keys can go: none of these waits for the server.
    for text, key in [("0,5", "Tab"), ("−0.3", "Tab"), ("1e-2", "Tab"), ("1/4", "Enter")]:
        app.page.keyboard.type(text)
        app.page.keyboard.press(key)
    for cell, text in {"0,0": "0.5", "0,1": "−0.3", "1,0": "0.01", "1,1": "0.25"}.items():
        app.shows("w_in", cell, text)
    app.shows("h", "0,0", "0.55")
    for key in ("ArrowLeft", "Alt+ArrowUp", "Alt+ArrowUp", "Alt+Shift+ArrowDown"):
        app.page.keyboard.press(key)
    app.shows("w_in", "2,0", "0.79")
    expect(app.page.locator('[data-quantity="h"] .changed')).to_have_text(["0.645"])
    app.page.keyboard.press("Control+z")
    app.shows("w_in", "2,0", "0.8")


def test_pasting_into_a_transposed_matrix(app):
    app.open().press("Transpose W_out")
    app.paste("w_out", "0,1", "1\t2\n3\t4\n")
    app.shows("w_out", "1,1", "2")
    app.shows("w_out", "0,2", "3")
    app.shows("u", "0,1", "1.55")


def test_bad_input_is_named_and_the_work_stays(app):
    app.open().set_cell("w_in", "0,0", "0.7")
    app.set_cell("w_in", "0,1", "inf")
    expect(app.problem).to_contain_text("“inf” is not a finite number")
    app.shows("w_in", "0,1", "0.3")
    app.fill("Text", "hello")
    expect(app.problem).to_contain_text("only one word")
    app.fill("Learning rate", "-0.5")
    expect(app.problem).to_contain_text("Learning rate is “-0.5”, but must be at least 0")
    expect(app.field("Learning rate")).to_have_attribute("aria-invalid", "true")
    expect(app.page.get_by_text("still 0.025")).to_be_visible()
    app.fill("Learning rate", "fast")
    expect(app.problem).to_contain_text("“fast”")
    app.fill("Window", 2)
    expect(app.page.get_by_role("status")).to_contain_text("needs a sentence of 5 words")
    app.press("Undo")
    app.shows("w_in", "0,0", "0.7")
    expect(app.field("Window")).to_have_value("1")
    expect(app.field("Learning rate")).to_have_value("0.025")


def test_typing_a_text_picking_an_example_and_a_what_if(app):
    app.open().fill("Text", "I really love learning")
    app.shows("w_in", "3,1", "0.9")
    app.press("love")
    expect(app.page.locator(".example-bar")).to_contain_text("example 3 of 4")
    app.press("What if…")
    app.page.get_by_label("Context", exact=True).select_option(label="i")
    expect(app.page.locator('[data-quantity="context_rows"] tbody th')).to_have_text(
        ["really", "learning", "i"]
    )


def test_apply_step_back_undo_redo_and_reset(app):
    app.open().press("Apply update")
    app.shows("w_out", "0,1", "0.1059")
    for name, text in [
        ("Step back", "0.1"),
        ("Undo", "0.1059"),
        ("Redo", "0.1"),
        ("Undo", "0.1059"),
        ("Reset", "0.1"),
    ]:
        app.press(name)
        app.shows("w_out", "0,1", text)


def test_saving_and_opening_a_lesson(app):
    app.open().set_cell("w_in", "1,1", "4.52")
    app.shows("w_in_new", "1,1", "4.52")
    app.menu("File")
    saved = json.loads(app.download("Save the lesson"))
    assert saved["w_in"] == [[0.1, 0.3], [0.4, 4.52], [0.6, 0.9]]
    app.upload("Open a lesson", "broken.json", b'{"text": "a b", "windw": 2}')
    expect(app.problem).to_contain_text("Did you mean “window”?")
    app.upload(
        "Open a lesson",
        "other.json",
        json.dumps(saved | {"text": "Learning love I", "combine": "sum"}).encode(),
    )
    app.shows("h", "0,0", "0.7")
    expect(app.field("Text")).to_have_value("Learning love I")
    app.upload("Open a lesson", "w.csv", b"word;1;2\nlearning;1,5;2\ni;3;4\nlove;5;6\n")
    expect(app.button("W_out")).to_be_visible()
    app.press("W_in")
    app.shows("w_in", "2,0", "1.5")


def test_an_encoding_is_asked_for_after_a_refusal_and_belongs_to_that_file(app):
    encoding = app.field("Encoding of this file")
    app.open().menu("File")
    expect(app.button("Save the lesson")).to_be_visible()
    expect(encoding).to_have_count(0)
    app.upload("Open a lesson", "old.json", '{"text": "自然 语言"}'.encode("gbk"))
    expect(app.problem).to_contain_text("not utf-8 text")
    app.fill("Encoding of this file", "klingon")
    expect(app.problem).to_contain_text("“klingon” is not an encoding")
    app.fill("Encoding of this file", "gbk")
    expect(app.field("Text")).to_have_value("自然 语言")
    expect(app.problem).to_have_count(0)
    app.upload("Open a lesson", "ours.json", '{"text": "we can’t"}'.encode())
    expect(app.field("Text")).to_have_value("we can’t")

    app.upload("Open a lesson", "old.json", '{"text": "un café noir"}'.encode("windows-1252"))
    expect(encoding).to_be_visible()
    app.menu("File")
    app.fill("Dimension", 7)
    expect(app.cell("h", "0,6")).to_be_visible()
    app.menu("File")
    expect(app.button("Save the lesson")).to_be_visible()
    expect(encoding).to_have_count(0)


def test_stages_one_at_a_time_and_presenting(app):
    app.open().press("One stage at a time")
    expect(app.page.locator(".stage")).to_have_count(1)
    app.page.keyboard.press("ArrowRight")
    expect(app.page.locator(".stage")).to_have_count(2)
    app.press("Present")
    slide = app.page.locator(".slide")
    for number in range(2, 13):
        expect(slide.locator(".number")).to_have_text(str(number))
        assert slide.evaluate("s => s.scrollHeight <= s.clientHeight && parseInt(s.style.fontSize) >= 20"), (
            number
        )
        app.page.keyboard.press("PageDown")
    app.page.keyboard.press("Escape")
    expect(app.cell("w_in")).to_be_visible()


@pytest.mark.parametrize("pair", PAIRS, ids=variant_id)
def test_the_browser_writes_the_same_arithmetic_as_python(app, pair):
    lesson = Lesson(text=AWKWARD, tokenizer="spaces", position=2, **pair)
    trace = step(lesson)
    app.open(lesson=lesson)
    expect(app.page.locator('[data-quantity="w_in"] tbody th')).to_have_text(AWKWARD.split())
    results = [each.name for each in trace.plan.tables if each.rule]
    for aside in app.page.locator(".aside > button").all():
        aside.click()
    expected = [trace.arithmetic(Ref(name, trace.telling_cell(name))) for name in results]
    subscripted = [re.sub(r"(?<=[WP])_(in|out|n)", r"\1", line) for line in expected]
    assert sorted(app.page.locator(".sum").all_text_contents()) == sorted(subscripted)


def test_negatives_can_be_drawn_again_or_chosen_and_variants_compared(app):
    app.open().choose("Objective", "Negative sampling")
    app.press("Draw again")
    expect(app.page.locator('[data-stage="noise"]')).to_contain_text("draw 1")
    app.page.get_by_label("or choose the negatives").select_option(label="love")
    expect(app.problem).to_contain_text("“love” cannot be among the negatives")
    app.page.get_by_label("or choose the negatives").select_option(label="i")
    app.shows("u", "0,3", "0.31")
    app.page.get_by_text("Compare with another variant").click()
    expect(app.page.locator(".st-key-comparison")).to_contain_text("2,700,000,600")


def test_the_largest_lesson_is_folded_and_survives_a_reload(app):
    app.open().fill("Text", " ".join(f"w{n}" for n in range(500)))
    app.fill("Dimension", 100)
    expect(app.page.locator(".panel")).to_contain_text("6 of 100 dimensions")
    app.page.get_by_role("button", name="Show the rest").first.click()
    app.set_cell("w_in", "49,1", "0.123")
    app.shows("w_in_new", "49,1", "0.123")
    app.menu("File")
    expect(app.page.get_by_text("too large for a link")).to_be_visible()
    app.page.reload()
    app.page.get_by_role("button", name="Show the rest").first.click()
    app.shows("w_in", "49,1", "0.123")
    app.press("Undo")
    expect(app.cell("w_in", "49,1")).not_to_have_text("0.123")


def test_a_table_copies_as_cells(visitor):
    app = visitor(permissions=["clipboard-read"]).open()
    app.cell("error").hover()
    app.press("Copy e for a spreadsheet")
    assert app.page.evaluate("navigator.clipboard.readText()") == "i\tlove\tlearning\n0.3132\t-0.6789\t0.3657"


def test_a_link_carries_the_course(app):
    app.open("?course=cs224n-notes").menu("File")
    expect(app.page.locator("code")).to_contain_text("course=cs224n-notes")
