"""The tour from end to end. tests/ui/test_tour.py checks what it says."""

from cbow_core import Lesson
from cbow_core.export import FORMATS
from cbow_core.models.word2vec.step import step
from tests.browser.axe import serious_findings
from tests.browser.driving import middle
from tests.browser.expecting import expect


def test_each_task_can_be_done_and_the_lesson_is_left_alone(app, visitor, tmp_path):
    app.open(lesson=Lesson(text="my own words")).set_cell("w_in", "0,0", "7")
    app.go_to("Tour")
    page = app.page
    answer, word_map = page.locator(".answer p"), page.locator(".word-map > svg")

    def at(name):
        expect(page.locator(f'[data-screen="{name}"] .inner > div > *')).to_be_visible()

    def go_on(name):
        expect(answer).to_be_in_viewport(ratio=1)
        app.press("Next →")
        at(name)
        expect(answer).to_have_count(0)

    def point(word):
        return page.locator(f'[data-point="{word}"] circle').last

    def drag(word, x, y):
        page.mouse.move(*middle(point(word)))
        page.mouse.down()
        page.mouse.move(x, y, steps=2)
        page.mouse.up()

    expect(page.locator("output")).to_have_text("≈ queen")
    app.fill("Words with + or − between them", "fathr - man + woman")
    expect(page.locator(".question .warning")).to_contain_text("father")
    expect(answer).to_have_count(0)
    app.fill("Words with + or − between them", "Father-man+woman")
    expect(page.locator("output")).to_have_text("≈ mother")

    go_on("counting")
    app.set_cell("counts", "4,3", "5")

    go_on("game")
    page.locator(".word", has_text="dog").click()

    go_on("points")
    drag("dog", 1360, 5)
    dot, frame = point("dog").bounding_box(), word_map.bounding_box()
    assert frame["y"] < dot["y"] and dot["x"] + dot["width"] < frame["x"] + frame["width"]
    expect(answer).to_have_count(0)
    drag("dog", *middle(point("cat")))

    go_on("forward")
    cells = page.locator('[data-quantity="p"] [data-cell]')
    chances = list(map(float, cells.all_inner_texts()))
    cells.nth(chances.index(max(chances))).click()

    go_on("by-hand")
    for word in ("the", "sleeps"):
        drag(word, middle(point(word))[0], 700)
    expect(answer).to_be_visible()
    dragged = app.cell("loss").inner_text()
    page.reload()
    app.shows("loss", "0,0", dragged)
    app.press("Reset this screen")
    expect(app.cell("loss")).not_to_have_text(dragged)

    go_on("gradient")
    for _ in range(4):
        app.press("Apply update")

    go_on("clusters")
    app.press("Present")
    app.press("Play")
    page.locator("dialog .scrubber").press("End")
    expect(answer).to_be_in_viewport(ratio=1)
    page.keyboard.press("PageDown")
    at("cheap")
    page.keyboard.press("ArrowRight")
    at("attention")
    page.keyboard.press("ArrowLeft")
    at("cheap")
    page.keyboard.press("Escape")
    app.press("Negative sampling")
    expect(cells).to_have_count(3)

    go_on("attention")
    app.press("the savings bank closed")

    go_on("end")
    assert serious_findings(page) == []
    app.press("Try a practice problem")
    expect(page.locator(".preview-bar")).to_contain_text("Practice problem")
    for leave in (lambda: app.press("Open the Walkthrough"), lambda: app.go_to("Walkthrough")):
        app.go_to("Tour")
        at("end")
        leave()
        expect(app.field("Text")).to_have_value("my own words")
        app.shows("w_in", "0,0", "7")
    terms_explain_themselves(app, visitor, tmp_path)


def terms_explain_themselves(app, visitor, tmp_path):
    """By hover and focus in an offline file, and by a tap on a phone."""
    file = tmp_path / "live.html"
    file.write_bytes(FORMATS["live"].render(step(Lesson(text="loss gradient epoch")), "zh"))
    page = visitor().page
    page.goto(file.as_uri())
    note, first = page.get_by_role("tooltip"), page.locator('[data-term="gradient"][tabindex]')
    first.hover()
    expect(note.locator("b")).to_have_text("梯度")
    page.mouse.move(0, 0)
    expect(note).to_have_count(0)
    first.focus()
    expect(note).to_be_in_viewport(ratio=1)
    page.keyboard.press("Escape")
    expect(note).to_have_count(0)
    assert page.locator('[data-term="gradient"]').count() > 1
    expect(page.locator('[data-term="epoch"]')).to_have_count(0)

    page = app.start_afresh().on_a_phone(360, 700).with_language("vi").page
    page.emulate_media(color_scheme="dark")
    app.open("learn").tap(page.locator('[data-term="word2vec"]'))
    expect(page.get_by_role("tooltip")).to_be_in_viewport(ratio=1)
    app.tap(page.locator("h2"))
    expect(page.get_by_role("tooltip")).to_have_count(0)
    app.tap(app.button("walked − walk + go"))
    expect(page.locator(".answer p")).to_be_in_viewport(ratio=1)
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth - main.clientWidth") == 0
    assert serious_findings(page) == []
