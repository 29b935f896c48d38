"""The Walkthrough, used as a student would: typing in it, and moving things by hand."""

from cbow_core import Lesson, step
from cbow_core.calc.cells import Ref
from cbow_core.lesson.editing import set_cells
from cbow_core.lesson.presets import FIRST
from tests.browser.driving import middle
from tests.browser.expecting import expect

PREDICTS = "The model predicts"


def with_weights(lesson, name, *cells):
    return step(set_cells(lesson, name, cells))


def cells(app, name):
    return app.page.locator(f'[data-quantity="{name}"] [data-cell]')


def shows_calculation(app, calculation, *names):
    for name in names:
        table = calculation.shown[name]
        expect(cells(app, name)).to_have_count(table.size)
        # The picture may have turned the table.
        places = cells(app, name).evaluate_all(
            "cells => cells.map((cell) => cell.dataset.cell.split(',').map(Number))"
        )
        expect(cells(app, name)).to_have_text(
            [calculation.text(Ref(name, tuple(at[2 - table.ndim :]))) for at in places]
        )


def pull(app, locator, right, down=0):
    """A drag that has not been let go."""
    x, y = middle(locator)
    app.page.mouse.move(x, y)
    app.page.mouse.down()
    app.page.mouse.move(x + right, y + down, steps=4)


def copy(app, name):
    table = app.page.locator(f'figure:has([data-quantity="{name}"])')
    table.locator("[data-cell]").first.hover()
    table.locator(".copy").click()
    return app.page.evaluate("navigator.clipboard.readText()")


def test_reading_and_typing(app):
    page, keyboard = app.open().page, app.page.keyboard
    app.shows("loss", "0,0", "1.1360")
    expect(app.cell("loss")).to_be_in_viewport(ratio=1)
    app.cell("u", "0,2").hover()
    expect(page.locator(".pointed")).to_have_text("u[learning] = 0.35 × 0.3 + 0.6 × 0.6 = 0.465")
    expect(page.locator('[data-quantity="w_out"] .lit')).to_have_text(["0.3", "0.6"])
    expect(page.locator('[data-quantity="h"] .lit')).to_have_text(["0.35", "0.6"])

    # As fast as the keys can go: none of these waits for the server.
    app.cell("w_in").click()
    for text, key in [("0,5", "Tab"), ("−0.3", "Tab"), ("1e-2", "Tab"), ("1/4", "Enter")]:
        keyboard.type(text)
        keyboard.press(key)
    for key in ("ArrowLeft", "Alt+ArrowUp", "Alt+ArrowUp", "Alt+Shift+ArrowDown"):
        keyboard.press(key)
    expect(cells(app, "w_in")).to_have_text(["0.5", "−0.3", "0.01", "0.25", "0.79", "0.9"])
    expect(page.locator('[data-quantity="context_rows"] .changed')).to_have_text(["0.79"])
    keyboard.press("Control+z")
    app.shows("w_in", "2,0", "0.8")

    # Typing replaces a number however its cell was reached, and F2 and Home edit it in place.
    app.cell("w_in", "1,0").dblclick()
    keyboard.type("3\n")
    for key in ("F2", "5", "Enter", "Home", "-", "Enter"):
        keyboard.press(key)
    expect(app.problem).to_contain_text("“--0.3” is not a finite number")
    keyboard.press("7")
    # This Enter only ends a composition of Chinese or Vietnamese.
    app.cell("w_in", "1,1").locator("input").dispatch_event("keydown", {"key": "Enter", "keyCode": 229})
    keyboard.type("5\n")
    keyboard.type("8")
    page.reload()
    expect(cells(app, "w_in")).to_have_text(["0.5", "−0.3", "3", "75", "0.85", "8"])

    app.paste("w_in", "1,0", "learning\t0.5\t0.7\ni\t0.123456789\t0.1")
    app.shows("w_in", "2,1", "0.7")
    app.paste("w_in", "1,0", copy(app, "h"))
    app.shows("w_in", "1,1", "0.4")
    app.press("More ways to look")
    app.press("Transpose W_out")
    app.paste("w_out", "1,1", copy(app, "w_in"))
    app.shows("w_out", "1,2", "0.7")
    assert "\t0.123456789\t" in copy(app, "w_out")

    app.field("Text").fill("I really love learning")  # and no Enter
    page.reload()
    expect(app.cell("w_in", "3,0")).to_be_visible()
    expect(page.locator(".text-window")).to_contain_text("really")
    page.locator(".text-window").get_by_text("love").click()
    expect(page.get_by_text("example 3 of 4")).to_be_visible()
    app.press("More ways to look")
    app.press("Choose the words")
    page.get_by_label("Context", exact=True).select_option(label="i")
    expect(page.locator('[data-quantity="context_rows"] tbody th')).to_have_text(["really", "learning", "i"])

    app.fill("Text", " ".join(f"w{number}" for number in range(500)))
    app.fill("Dimension", 100)
    expect(page.locator(".model-picture")).to_contain_text("6 of 100 dimensions")
    page.get_by_role("button", name="Show the rest").first.click()
    app.set_cell("w_in", "49,1", "0.123")
    page.reload()
    page.get_by_role("button", name="Show the rest").first.click()
    app.shows("w_in", "49,1", "0.123")


def test_dragging_and_learning(app):
    page, remark = app.open().page, app.page.get_by_text(PREDICTS)
    expect(remark).to_contain_text("“learning”")
    place = app.button("Apply update").bounding_box()
    pull(app, app.cell("w_out", "1,1"), 120)
    moved = with_weights(FIRST.lesson, "w_out", (1, 1, 1.7))
    shows_calculation(app, moved, "u", "p", "loss", "grad_w_in", "w_out_new")
    expect(page.locator(".chances")).to_contain_text(f"{moved['p'].iloc[1]:.0%}")
    expect(remark).to_have_count(0)
    page.mouse.up()
    expect(remark).to_contain_text("“love”, which is right")
    assert app.button("Apply update").bounding_box() == place

    # Neither a slip of the mouse nor a drag that Escape ends changes anything.
    pull(app, app.cell("w_in"), 6, 40)
    page.mouse.up()
    pull(app, app.cell("w_in"), 40)
    app.shows("h", "0,0", "0.55")
    page.keyboard.press("Escape")
    page.mouse.up()
    app.shows("h", "0,0", "0.35")

    pull(app, page.locator('[data-point="i"]'), -60, 90)
    expect(app.cell("w_in", "0,1")).to_contain_text("−")
    x, y = (float(app.cell("w_in", cell).inner_text().replace("−", "-")) for cell in ("0,0", "0,1"))
    assert abs((0.3 - y) / (0.1 - x) - 90 / 60) < 0.1
    dragged = with_weights(moved.lesson, "w_in", (0, 0, x), (0, 1, y))
    shows_calculation(app, dragged, "h", "p", "loss")
    page.mouse.up()
    pull(app, app.cell("rate"), 150)
    app.shows("rate", "0,0", "0.25")
    page.reload()  # with the button still down
    page.mouse.up()
    app.shows("rate", "0,0", "0.25")
    faster = step(dragged.lesson.replace(learning_rate=0.25))
    shows_calculation(app, faster, "w_out_new")

    # The strip keeps the weights and the loss in view, and each gesture was one step of Undo.
    page.locator('[data-stage="outcome"]').scroll_into_view_if_needed()
    for name in ("w_in", "w_out", "loss"):
        expect(app.cell(name)).to_be_in_viewport(ratio=1)
    for calculation in (dragged, moved, step(FIRST.lesson)):
        page.keyboard.press("Control+z")
        shows_calculation(app, calculation, "w_out_new", "h")

    lesson = Lesson(text="the cat drinks warm milk", position=2, objective="negative_sampling", batch=2)
    before = step(lesson)
    app.open(lesson=lesson).press("Apply update")
    shows_calculation(app, before.after, "w_in", "loss", "mean_loss")
    expect(page.get_by_text("example 3 of 5")).to_be_visible()
    expect(page.locator(".result-line")).to_contain_text(f"{before['loss']:.4f} →{before.after['loss']:.4f}")
    expect(page.locator(".sent-back td")).to_have_text(
        [before.text(Ref("error", (at,))) for at in range(len(before["u"]))]
    )
    move = before.after.inputs["w_in"][1, 0] - before.inputs["w_in"][1, 0]
    expect(app.cell("w_in", "1,0")).to_have_attribute(
        "data-move", f"{'▲' if move > 0 else '▼'}{abs(move):.4f}"
    )
    app.press("Next example")
    expect(page.get_by_text("example 5 of 5")).to_be_visible()
    expect(page.locator("[data-move]")).to_have_count(0)
