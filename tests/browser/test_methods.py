"""Counting and attention, from a person's own sentence to a checked answer."""

from cbow_core import Lesson
from tests.browser.expecting import expect

LESSON = Lesson(text="river bank. money bank", w_in=[[0, 2], [1, 1], [2, 0]])


def test_a_lesson_is_counted_put_through_attention_and_checked(app):
    page = app.open("counting", LESSON).page
    # log₂(1 × 4 / (1 × 2))
    app.shows("ppmi", "0,1", "1")
    expect(page.locator('[data-point="bank"]')).to_have_count(2)
    app.set_cell("counts", "0,0", "1")
    app.shows("ppmi", "0,1", "0.3219")  # log₂(1 × 5 / (2 × 2))
    expect(page.get_by_text("It does not follow the text")).to_be_visible()

    app.press("Type your own table")
    app.field("Your own table").fill("pie data\ncherry 4 0\ndigital 0")
    app.press("Use this table")
    expect(app.problem).to_contain_text("The row of “digital” needs 2 counts")
    app.field("Your own table").fill("pie data\ncherry 4 0\ndigital 0 4")
    app.press("Use this table")
    expect(app.field("Your own table")).to_have_count(0)
    app.press("Vectors of dimension 1 restore 50%")
    expect(page.locator(".method-summary")).to_contain_text("Vectors of dimension 1 restore 50%")
    app.press("Vectors of dimension 2 restore 100%")
    expect(page.locator(".method-summary")).to_contain_text("restore the whole PPMI table")
    page.reload()
    app.shows("counts", "1,1", "4")

    app.go_to("Attention")
    app.shows("w_in", "0,1", "2")
    for number in (1, 2):
        expect(page.locator(".word-map").get_by_text(f"bank in sentence {number}")).to_be_visible()
    app.press("money")
    app.press("Causal mask")
    # The first word sees only itself, and W_V is the identity.
    app.shows("attention", "0,1", "0")
    app.shows("output", "0,0", "2")
    app.set_cell("w_value", "0,0", "3")
    app.shows("output", "0,0", "6")
    app.press("Present")
    expect(page.get_by_role("dialog")).to_contain_text("Look up the words")
    page.keyboard.press("Escape")

    app.press("Work it by hand on Check")
    expect(page.get_by_text("Nothing is filled in yet")).to_be_visible()
    app.set_cell("attention", "0,0", "1")
    expect(app.cell("attention")).to_have_attribute("data-verdict", "right")
    app.press("Back to word2vec")
    app.shows("h", "0,0", "")
    app.go_to("Walkthrough")
    app.shows("w_in", "2,0", "2")
    expect(page.get_by_text("example 1 of 4")).to_be_visible()
