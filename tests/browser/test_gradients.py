import pytest

from cbow_core import step
from cbow_core.calc.cells import Ref
from cbow_core.lesson import editing
from cbow_core.lesson.presets import FIRST
from tests.browser.charts import Chart
from tests.browser.driving import LAPTOP
from tests.browser.expecting import expect


def test_a_gradient_is_seen_as_a_slope_dragged_checked_and_experimented_with(app):
    page, beside = app.page, app.page.locator(".beside")
    app.open().cell("grad_w_in", "2,1").click()
    page.get_by_role("button", name="See it as a slope").last.click()
    expect(beside).to_contain_text("∂L/∂Win[learning, 2] = 0.0026")
    app.cell("w_in", "1,0").click()
    expect(beside).to_contain_text("“love” is not fed in")

    app.cell("w_out", "1,2").click()
    expect(beside).to_contain_text("∂L/∂Wout[2, learning] = 0.2194")
    nudge = app.button("Add 0.1 to this weight")
    place = nudge.bounding_box()
    nudge.click()
    expect(beside.locator("tbody td")).to_have_text(["0.021942", "0.022361"])
    assert nudge.bounding_box() == place

    chart = Chart(app, "The loss over one weight")
    ticks = chart.ticks.all_text_contents()
    chart.drag((0.15, 0.15), (0.4, 0.4))
    app.shows("w_out", "1,2", "0.7")
    expect(chart.ticks).to_have_text(ticks)

    page.locator(".grip").hover()
    grip = page.locator(".grip").bounding_box()
    page.mouse.down()
    page.mouse.move(grip["x"] + 100, grip["y"] + 16, steps=3)
    expect(app.cell("w_out", "1,2")).not_to_have_text("0.7")
    value = float(app.cell("w_out", "1,2").inner_text())
    moved = step(editing.set_cells(FIRST.lesson, "w_out", [(1, 2, value)]))
    expect(beside.locator(".heading")).to_contain_text(moved.text(Ref("grad_w_out", (1, 2))))
    (left, low), (right, high) = chart.points("tangent")
    assert (high - low) / (right - left) == pytest.approx(moved["grad_w_out"].iloc[1, 2])
    expect(page.get_by_text("The chain rule")).to_be_hidden()
    page.mouse.up()
    expect(page.get_by_text("The chain rule")).to_be_visible()
    app.press("Undo")
    expect(chart.labels.first).to_have_text("now: 0.7")

    for view, title in [
        ("The loss over two weights", "The same loss as a surface"),
        ("The effect of the learning rate", "over the learning rate"),
        ("How the update moves the vectors", "moves the vectors"),
        ("A numerical check of the gradient", "The error of the check"),
    ]:
        app.choose("Show", view)
        Chart(app, title)
    expect(beside).to_contain_text("They agree")
    page.get_by_role("slider", name="ε").fill("-13")
    expect(beside).to_contain_text("round-off")

    app.choose("Show", "Five experiments to try")
    app.press("Try it: All weights zero")
    app.shows("w_in", "2,1", "0")
    expect(page.get_by_text("why weights start at random")).to_have_count(0)
    app.press("Show why")
    expect(page.get_by_text("why weights start at random")).to_be_visible()

    page.set_viewport_size({"width": 390, "height": 800})
    assert page.get_by_text("Their product is the gradient.").bounding_box()["width"] > 300

    # The target and the weight in question stay in view at any width.
    page.set_viewport_size(LAPTOP)
    app.press("Back to my lesson")
    app.choose("Show", "The slope of one weight")
    app.fill("Text", "words that are used in the same places get similar vectors eventually")
    expect(page.locator(".text-window")).to_contain_text("eventually")
    page.get_by_role("slider", name="Example").press("End")
    expect(page.locator(".word.target")).to_have_text("eventually")
    page.reload()  # which forgets the pick, so the page picks a weight of the target
    expect(beside).to_contain_text("∂L/∂Wout[1, eventually]")
    expect(page.locator("td.picked")).to_be_in_viewport(ratio=0.9)
    page.set_viewport_size({"width": 390, "height": 800})
    expect(page.locator(".word.target")).to_be_in_viewport(ratio=0.9)
