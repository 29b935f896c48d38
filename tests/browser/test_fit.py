"""Nothing is cut off: on a slide, on a laptop or on a phone."""

import os
from pathlib import Path

from cbow_core import Lesson, step
from cbow_core.export.packing import as_json
from cbow_core.lesson.editing import change
from cbow_core.lesson.presets import PRESETS
from cbow_core.models.word2vec.conventions import word2vec_c_keys
from cbow_ui.sheet import walkthrough
from cbow_ui.shell.state import Workspace
from tests.browser.driving import LAPTOP, middle
from tests.browser.expecting import expect
from tests.support import PAIRS, variant_id

NINE_WORDS = Lesson(
    text="my quick brown foxes jumped over the sleeping dog", dim=3, window=2, position=4, init="small"
)
EVERY_SWITCH = {"biases": "both", "activation": "relu", "batch": 9, "boundaries": "none"}


# Every lesson in every variant, on both screens, takes three minutes.
EVERY_SLIDE = bool(os.environ.get("CBOW_EVERY_SLIDE"))
SCREENS = [{"width": 1280, "height": 650}, *[LAPTOP] * EVERY_SLIDE]


def starting_lessons():
    lessons = {name: preset.lesson for name, preset in PRESETS.items() if preset.lesson.method == "word2vec"}
    lessons |= {f"dimension {dim}": Lesson(text=NINE_WORDS.text, dim=dim, position=4) for dim in (1, 10)}
    return lessons | {"nine words": NINE_WORDS}


def crowded_lessons(pair):
    nine = change(NINE_WORDS, **pair)
    yield f"every switch, {variant_id(pair)}", change(nine, **EVERY_SWITCH)
    yield f"word2vec.c, {variant_id(pair)}", change(nine, **word2vec_c_keys(nine))


def lessons_to_present():
    lessons = starting_lessons()
    if EVERY_SLIDE:
        variants = {
            f"{name}, {variant_id(pair)}": change(lesson, **pair)
            for name, lesson in lessons.items()
            for pair in PAIRS
        }
        return variants | dict(each for pair in PAIRS for each in crowded_lessons(pair))
    crowded = [list(crowded_lessons(pair))[pair["architecture"] == "skipgram"] for pair in PAIRS[::2]]
    return {name: lessons[name] for name in ("fifty-words", "dimension 10", "nine words")} | dict(crowded)


def content_of(lesson):
    work = Workspace()
    work.commit(lesson=lesson)
    return as_json(walkthrough.content(work, step(lesson)) | {"lessonsAround": {}})


def test_presenting_and_whether_each_picture_and_slide_fits(app):
    page, keyboard = app.page, app.page.keyboard
    app.open(lesson=NINE_WORDS)
    # An edit that the server has answered shows that the lesson is in the browser's store.
    app.set_cell("rate", "0,0", "0.2")
    expect(app.button("Undo")).to_be_enabled()
    expect(page.locator("html[data-ahead]")).to_have_count(0)
    app.open(lesson=Lesson(title="Second", text="a b c")).press("More ways to look")
    app.press("One stage at a time")
    keyboard.press("ArrowRight")
    expect(page.locator(".stage")).to_have_count(2)
    app.press("Present")
    expect(page.locator("dialog figure.lit figcaption b")).to_have_text(["h", "WoutT", "u"])
    weights = page.locator('[data-quantity="w_out"]').text_content()
    for _ in range(14):
        keyboard.press("PageDown")
    expect(page.locator(".slide h3")).to_contain_text("Did it learn?")
    expect(page.locator('[data-quantity="w_out"]')).to_have_text(weights)
    keyboard.press("Escape")
    expect(app.button("Present")).to_be_focused()

    app.press("One stage at a time")
    app.press("Present")
    page.get_by_role("button", name="← Lesson: my quick").click()
    expect(page.locator("dialog .window")).to_contain_text("jumped")
    page.set_viewport_size({"width": 1024, "height": 560})
    while not page.locator('[data-stage="update_w_in"]').count():
        keyboard.press("PageDown")
    keyboard.press("PageUp")
    expect(page.locator(".pager")).to_contain_text("stage 10 of 12 (2/2)")
    expect(app.cell("w_out_new", "0,4")).to_be_in_viewport(ratio=1)
    expect(page.locator(".slide")).to_contain_text("Changed numbers that are not on show")
    page.set_viewport_size({"width": 1920, "height": 1080})
    expect(page.locator(".slide [data-quantity] [data-cell]")).to_have_count(2 * 27)
    page.set_viewport_size({"width": 1366, "height": 768})
    for _ in range(4):
        keyboard.press("PageDown")
    app.press("Next lesson: Second →")
    expect(page.locator(".pager")).to_contain_text("stage 1 of 12")
    keyboard.press("Escape")

    presented = {name: content_of(lesson) for name, lesson in lessons_to_present().items()}
    pictured = {name: content_of(lesson) for name, lesson in starting_lessons().items()}
    page.add_script_tag(path=Path(__file__).with_name("slides.js"))
    lessons = page.evaluate_handle("startMeasuring()")
    faults = lessons.evaluate("(lessons, contents) => lessons.pictures(contents)", pictured | presented)
    for screen in SCREENS:
        page.set_viewport_size(screen)
        measured = lessons.evaluate("(lessons, contents) => lessons.slides(contents)", presented)
        faults += [f"{screen}: {fault}" for fault in measured["faults"]]
        assert measured["count"] >= 10 * len(presented)
    assert not faults, "\n".join(faults)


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


def test_on_a_phone(app):
    page = app.on_a_phone().open().page
    expect(app.cell("h", "0,1")).to_be_in_viewport(ratio=1)

    def swipe(right, down):
        x, y = middle(app.cell("w_in"))
        app.touch("Start", (x, y))
        for share in (0.25, 0.5, 0.75, 1):
            app.touch("Move", (x + right * share, y + down * share))
        app.touch("End")

    # A finger drags sideways, without bringing up a keyboard, and scrolls upward.
    swipe(80, 0)
    app.shows("h", "0,0", "0.75")
    expect(page.locator("td input")).to_have_count(0)
    swipe(0, -160)
    page.wait_for_function("document.querySelector('[data-testid=stMain]').scrollTop > 80")
    app.shows("w_in", "0,0", "0.9")

    app.on_a_phone(320, 700).open(lesson=NINE_WORDS)
    page.add_style_tag(content=".stage { content-visibility: visible !important }")
    for title, sign in [
        ("Training", ".heatmap"),
        ("Gradients", ".beside"),
        ("Check", ".answer"),
        ("Real text", ".ranking"),
        ("Walkthrough", ".word-map"),
    ]:
        app.go_to(title)
        page.locator(sign).first.wait_for()
        page.wait_for_function(f"({CLIPPED})().every(Boolean)")
        overflow = page.get_by_test_id("stMain").evaluate("main => main.scrollWidth - main.clientWidth")
        assert overflow == 0, title
    assert page.evaluate(CLIPPED)
