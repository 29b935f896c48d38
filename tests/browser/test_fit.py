"""Nothing is cut off: on a slide, on a laptop or on a phone."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from cbow_core import Lesson, step
from cbow_core.lesson.editing import change
from cbow_core.lesson.presets import PRESETS
from cbow_core.models.word2vec.conventions import word2vec_c_keys
from cbow_ui.sheet import walkthrough
from cbow_ui.shell import bridge
from cbow_ui.shell.state import Workspace
from tests.support import PAIRS, variant_id

NINE_WORDS = Lesson(
    text="my quick brown foxes jumped over the sleeping dog", dim=3, window=2, position=4, init="small"
)
EVERY_SWITCH = {"biases": "both", "activation": "relu", "batch": 9, "boundaries": "none"}


def lessons_to_present():
    lessons = {name: preset.lesson for name, preset in PRESETS.items()} | {"nine words": NINE_WORDS}
    variants = {
        f"{name} {variant_id(pair)}": change(lesson, **pair)
        for name, lesson in lessons.items()
        for pair in PAIRS
    }
    for pair in PAIRS:
        nine = change(NINE_WORDS, **pair)
        variants[f"every switch {variant_id(pair)}"] = change(nine, **EVERY_SWITCH)
        if pair["objective"] != "softmax":
            variants[f"word2vec.c {variant_id(pair)}"] = change(nine, **word2vec_c_keys(nine))
    return variants


def content_of(lesson):
    work = Workspace()
    work.commit(lesson=lesson)
    return bridge.as_json(walkthrough.content(work, step(lesson)), "en")


@pytest.fixture(scope="module")
def contents():
    return {name: content_of(lesson) for name, lesson in lessons_to_present().items()}


@pytest.mark.parametrize("size", [(1366, 768), (1280, 650)], ids=str)
def test_every_slide_fits_in_type_that_a_room_can_read(visitor, contents, size):
    page = visitor(viewport=dict(zip(("width", "height"), size, strict=True))).open().page
    page.add_script_tag(path=Path(__file__).with_name("slides.js"))
    measured = page.evaluate("contents => measureSlides(contents)", contents)
    assert not measured["faults"], "\n".join(measured["faults"])
    assert measured["count"] >= 10 * len(contents)


def test_a_split_stage_is_walked_both_ways_and_is_whole_again_on_a_larger_screen(visitor):
    app = visitor(viewport={"width": 1024, "height": 500}).open(lesson=NINE_WORDS)
    app.press("Present")
    while not app.page.locator('[data-stage="update_w_in"]').count():
        app.page.keyboard.press("PageDown")
    app.page.keyboard.press("PageUp")
    expect(app.page.locator(".pager")).to_contain_text("stage 10 of 12 (2/2)")
    expect(app.cell("w_out_new", "0,4")).to_be_in_viewport(ratio=1)
    app.page.set_viewport_size({"width": 1920, "height": 1080})
    expect(app.page.locator(".slide :is([data-quantity]) [data-cell]")).to_have_count(2 * 27)


# Each table that some box clips, with the edges that the box says it has cut.
CLIPPED = """() => [...document.querySelectorAll(".lab table")].flatMap((table) => {
    const own = table.getBoundingClientRect();
    for (let box = table.parentElement; !box.matches(".lab"); box = box.parentElement) {
        const { right, bottom } = box.getBoundingClientRect();
        const clips = getComputedStyle(box).overflowX !== "visible";
        if (clips && (own.right > right + 2 || own.bottom > bottom + 2))
            return [["::before", "::after"].some((sign) => getComputedStyle(box, sign).content !== "none")];
    }
    return own.right > innerWidth ? [false] : [];
})"""


def lay_out_every_stage(app):
    app.page.add_style_tag(content=".stage { content-visibility: visible !important }")


def test_nine_words_are_whole_on_a_laptop_and_fifty_show_where_they_are_cut(app):
    for lesson in (NINE_WORDS, change(NINE_WORDS, biases="both")):
        lay_out_every_stage(app.open(lesson=lesson))
        app.page.locator('[data-stage="error"]').scroll_into_view_if_needed()
        for name, cell in [("w_in", "8,2"), ("w_out", "2,8")]:
            expect(app.cell(name, cell)).to_be_in_viewport(ratio=1)
        expect(app.page.locator(".loss-line")).to_be_in_viewport(ratio=1)
        assert app.page.evaluate(CLIPPED) == []

    app.open(lesson=PRESETS["fifty-words"].lesson)
    box = app.page.locator('.scroller:has([data-quantity="w_out"])')
    expect(box).to_have_attribute("data-cut", "right")
    app.cell("w_out", "0,49").click()
    expect(box).to_have_attribute("data-cut", "left")


@pytest.mark.parametrize("width", [320, 390])
def test_on_a_phone_every_page_can_be_reached_and_shows_its_cuts(visitor, width):
    app = visitor(viewport={"width": width, "height": 700}).open(lesson=NINE_WORDS)
    page = app.page
    # Playwright refuses to click what something else covers.
    page.get_by_test_id("stMainMenu").get_by_role("button").click(trial=True)
    for title, sign in [
        ("Training", ".heatmap"),
        ("Gradients", ".beside"),
        ("Check", ".answer"),
        ("Real text", "table.prose"),
        ("Walkthrough", ".tools"),
    ]:
        page.get_by_test_id("stExpandSidebarButton").click()
        app.go_to(title)
        page.locator(sign).first.wait_for()
        page.get_by_test_id("stSidebarCollapseButton").get_by_role("button").click()
        lay_out_every_stage(app)
        page.wait_for_function(f"({CLIPPED})().every(Boolean)")
        assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth - main.clientWidth") == 0, (
            title
        )
    assert page.evaluate(CLIPPED)
