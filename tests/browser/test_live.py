"""Numbers that follow a hand at once: in the app, in the live file and in a notebook."""

import numpy as np
from playwright.sync_api import expect

from cbow_core import Lesson, step
from cbow_core.calc.cells import Ref
from cbow_core.export import FORMATS
from cbow_core.lesson.editing import set_cells
from cbow_core.lesson.presets import FIRST

PREDICTS = "The model predicts"


def with_weight(lesson, name, *cell):
    return step(set_cells(lesson, name, [cell]))


def shows_step(app, trace, *names):
    for name in names:
        texts = [trace.text(Ref(name, at)) for at in np.ndindex(trace.shown[name].shape)]
        expect(app.page.locator(f'[data-quantity="{name}"] [data-cell]')).to_have_text(texts)


def middle(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)


def pull(app, locator, pixels):
    """A drag that has not been let go."""
    x, y = middle(locator)
    app.page.mouse.move(x, y)
    app.page.mouse.down()
    app.page.mouse.move(x + pixels, y, steps=4)


def test_every_number_follows_a_gesture_and_each_is_one_undo(app):
    page, remark = app.open().page, app.page.get_by_text(PREDICTS)
    expect(remark).to_contain_text("“learning”")
    pull(app, app.cell("w_out", "1,1"), 120)
    moved = with_weight(FIRST.lesson, "w_out", 1, 1, 1.7)
    shows_step(app, moved, "u", "p", "loss", "grad_w_in", "w_out_new")
    expect(remark).to_have_count(0)
    expect(app.button("Undo")).to_be_hidden()
    page.mouse.up()
    expect(remark).to_contain_text("“love”, which is right")
    shows_step(app, moved, "u", "p", "loss", "grad_w_in", "w_out_new")

    pull(app, app.cell("w_in"), 40)
    app.shows("h", "0,0", "0.55")
    page.keyboard.press("Escape")
    page.mouse.up()
    app.shows("h", "0,0", "0.35")
    for key in ("Alt", "ArrowUp", "ArrowUp", "ArrowUp"):
        page.keyboard.down(key)
    app.shows("h", "0,0", "0.5")
    for key in ("ArrowUp", "Alt"):
        page.keyboard.up(key)

    pull(app, app.field("Learning rate"), 150)
    nudged = with_weight(moved.lesson, "w_in", 0, 0, 0.4).lesson
    shows_step(app, step(nudged.replace(learning_rate=0.25)), "w_out_new")
    expect(app.field("Learning rate")).to_have_value("0.25")
    page.reload()  # with the button still down
    page.mouse.up()
    expect(app.field("Learning rate")).to_have_value("0.25")
    for lesson in (nudged, moved.lesson, FIRST.lesson):
        app.press("Undo")
        shows_step(app, step(lesson), "w_out_new", "h")
    expect(app.button("Undo")).to_be_hidden()


def test_a_finger_drags_sideways_and_scrolls_upward(visitor):
    app = visitor(viewport={"width": 390, "height": 700}, has_touch=True, is_mobile=True).open()
    screen = app.page.context.new_cdp_session(app.page)

    def swipe(right, down):
        x, y = middle(app.cell("w_in"))
        for kind, share in [("touchStart", 0), *(("touchMove", each / 4) for each in range(1, 5))]:
            points = [{"x": x + right * share, "y": y + down * share}]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        return y

    swipe(80, 0)
    app.shows("h", "0,0", "0.75")
    expect(app.page.locator("td input")).to_have_count(0)
    y = swipe(0, -160)
    app.page.wait_for_function(
        "y => document.querySelector('[data-quantity=w_in] [data-cell]').getBoundingClientRect().y < y - 80",
        arg=y,
    )
    app.shows("w_in", "0,0", "0.9")


def test_the_point_on_gradients_sets_its_weight_and_follows_it(app):
    app.open("gradients")
    grip, heading = app.page.locator(".grip"), app.page.locator(".beside .heading")
    pull(app, grip, 90)
    expect(app.cell("w_out", "0,1")).not_to_have_text("0.1")
    value = float(app.cell("w_out", "0,1").inner_text())
    moved = with_weight(FIRST.lesson, "w_out", 0, 1, value)
    expect(heading).to_contain_text(moved.text(Ref("grad_w_out", (0, 1))))
    expect(app.page.get_by_text("The chain rule")).to_be_hidden()
    app.page.mouse.up()
    expect(app.page.get_by_text("The chain rule")).to_be_visible()
    app.press("Undo")
    expect(app.page.locator(".lettering")).to_contain_text("now 0.1")

    pull(app, app.cell("w_out", "0,1"), -110)
    expect(app.page.locator(".lettering")).to_contain_text("now −1")
    slope = with_weight(FIRST.lesson, "w_out", 0, 1, -1)["grad_w_out"].iloc[0, 1]
    app.page.wait_for_function(
        """slope => {
            const { data } = document.querySelector(".js-plotly-plot");
            const { x, y } = data.find(({ uid }) => uid === "tangent");
            return Math.abs((y[1] - y[0]) / (x[1] - x[0]) - slope) < 1e-9;
        }""",
        arg=slope,
    )


def test_a_large_lesson_goes_by_the_server_and_says_so(app):
    lesson = Lesson(text=" ".join(f"w{number}" for number in range(60)), dim=50, init="word2vec")
    lesson = set_cells(lesson.replace(w_in=np.zeros((60, 50))), "w_out", [(0, 0, 1)])
    app.open(lesson=lesson)
    pull(app, app.cell("w_in", "1,0"), 50)
    app.shows("w_in", "1,0", "0.5")
    expect(app.page.locator(".loss-line")).to_contain_text("let go, and the server works it out")
    app.page.mouse.up()
    shows_step(app, with_weight(lesson, "w_in", 1, 0, 0.5), "loss")
    expect(app.page.locator(".behind")).to_have_count(0)


def test_python_has_the_last_word_over_a_browser_that_errs(app):
    app.page.add_init_script("Math.log1p = (value) => value")
    app.open().shows("loss", "0,0", "1.1360")


def test_the_live_file_needs_nothing_else(app, tmp_path):
    words = ["</script>", "<!--", "a_b", "học", *(f"w{number}" for number in range(12))]
    lesson = Lesson(text=" ".join(words), tokenizer="spaces", position=1, activation="relu", batch=2)
    file = tmp_path / "live.html"
    file.write_bytes(FORMATS["live"].render(step(lesson)))
    assert file.stat().st_size < 200_000
    app.page.context.set_offline(True)
    app.page.goto(file.as_uri())
    expect(app.page.locator('[data-quantity="w_in"] tbody th')).to_have_text(words)
    app.page.get_by_role("button", name="Show all").first.click()

    app.set_cell("w_in", "0,0", "5/2")
    typed = with_weight(lesson, "w_in", 0, 0, 2.5)
    shows_step(app, typed, "h", "p", "mean_loss", "w_out_new")
    expect(app.page.get_by_text(PREDICTS)).to_have_count(0)
    app.set_cell("w_in", "0,0", "many")
    expect(app.problem).to_contain_text("“many” is not a finite number")
    app.paste("w_in", "2,0", "0.5\t0.25\n")
    app.shows("context_rows", "1,1", "0.25")
    pull(app, app.cell("w_in", "2,1"), 50)
    app.page.mouse.up()
    app.cell("z", "0,1").hover()
    expect(app.page.locator(".pointed")).to_contain_text("+ 0.75) / 2")
    for _ in range(2):
        app.page.keyboard.press("Control+z")
    app.fill("Learning rate", "2")
    shows_step(app, step(typed.lesson.replace(learning_rate=2)), "w_out_new")
    app.press("Reset")
    expect(app.page.get_by_text(PREDICTS)).to_have_count(1)
    app.press("Present")
    app.page.keyboard.press("PageDown")
    expect(app.page.locator("dialog .number")).to_have_text("2")


def test_a_notebook_has_the_live_sheet_or_else_the_tables(visitor):
    output = step(FIRST.lesson)._repr_html_()
    page = visitor().page
    page.set_content(output * 2)
    sheet = page.frame_locator("iframe").last
    sheet.locator('[data-quantity="w_in"] [data-cell="0,0"]').click()
    page.keyboard.type("0.5\n")
    expect(sheet.locator('[data-quantity="h"] [data-cell="0,0"]')).to_have_text("0.55")
    expect(page.locator("table")).to_have_count(0)

    page = visitor(java_script_enabled=False).page
    page.set_content(output)
    expect(page.get_by_role("cell", name="1.1360").first).to_be_visible()
