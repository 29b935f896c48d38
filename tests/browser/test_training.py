import csv
import re

import numpy as np

from cbow_core import train
from cbow_core.base.numerals import format_number
from cbow_core.lesson.presets import PRESETS
from tests.browser.charts import Chart
from tests.browser.expecting import expect
from tests.training import by_hand
from tests.training.test_review import PARAGRAPH


def test_a_run_is_played_presented_opened_compared_and_taken_offline(app, visitor, tmp_path):
    lesson, page = PRESETS["pets-and-food"].lesson, app.page
    run, counter = train(lesson, 50), page.locator(".counter")
    # The first picture does not wait for Plotly.
    waiting = []
    page.route("**/plotly.js*", lambda route: waiting.append(route))
    app.open("training?preset=pets-and-food")
    expect(page.locator("canvas.sketch:visible")).to_have_count(2)
    expect(counter).to_contain_text("Epoch 0 of 50 · step 0")
    waiting[0].continue_()
    chart = Chart(app)
    for part in (app.button("Play"), chart.box, page.locator(".verdict")):
        expect(part).to_be_in_viewport(ratio=0.99)

    sent = app.frames("Sent")
    app.press("Play")
    expect(counter).not_to_contain_text("Epoch 0")
    app.press("Pause")
    paused = int(counter.inner_text().split()[-1])
    np.testing.assert_allclose(chart.points(), run.lesson_at(paused).w_in, atol=1e-6)
    expect(counter).to_contain_text(f"step {paused}")
    app.field("Frame").fill("120")
    loss = by_hand.text_loss(run.lesson_at(900))
    expect(page.locator(".verdict")).to_have_text(f"Loss {loss:.2f} The best possible for this text is 1.06.")
    assert not sent
    app.choose("What the map shows", "Map of both")
    expect(chart.labels).to_have_count(24)

    app.field("Step to open").fill("1001")
    app.press("Open in the Walkthrough")
    app.shows("w_in", "1,0", format_number(run.lesson_at(1001).w_in[1][0]))
    app.go_to("Training")
    expect(counter).to_contain_text("step 900")

    app.press("Present")
    for key in ("PageUp", "ArrowRight"):
        page.keyboard.press(key)
    expect(page.get_by_role("dialog").locator(".counter")).to_contain_text("step 8")
    page.keyboard.press("Escape")

    app.press("Keep for comparison")
    app.fill("Learning rate", 80)
    expect(page.locator(".player")).to_contain_text("The run diverged")
    expect(page.locator(".legendtext").first).to_have_text("Run 1: learning rate 0.1")
    app.fill("Learning rate", 0.1)
    app.fill("Epochs", 27_000)
    expect(page.get_by_role("progressbar")).to_be_in_viewport()
    app.press("Stop")
    app.press("Train again")
    expect(page.get_by_role("progressbar")).to_be_visible()
    app.fill("Epochs", 2)
    expect(counter).to_contain_text("Epoch 0 of 2")
    assert app.download("Download the loss").decode("utf-8-sig").startswith("epoch,loss\r\n1,")

    (tmp_path / "run.html").write_bytes(app.download("Download the animation"))
    app = visitor(offline=True)
    app.page.goto((tmp_path / "run.html").as_uri())
    app.choose("What the map shows", "Map of the output vectors")
    app.field("Frame").fill("72")
    np.testing.assert_allclose(Chart(app).points("hollow"), train(lesson, 2).w_out.T, atol=1e-6)


def test_on_a_phone_an_own_text_is_learnt_and_its_vectors_are_questioned(app):
    app.on_a_phone(height=700).open().press("Go on to Training →")
    page, chart = app.page, Chart(app)
    expect(page.locator(".player")).to_contain_text("“love” will not move")

    def swipe_moves_the_page():
        chart.box.evaluate("box => box.scrollIntoView({ block: 'center' })")
        before = chart.box.bounding_box()["y"]
        for kind, y in [("Start", 400), *(("Move", y) for y in range(380, 260, -20))]:
            app.touch(kind, (450 - y * 0.7, y))
            page.evaluate("new Promise(requestAnimationFrame)")
        moved = chart.box.bounding_box()["y"] < before - 20
        app.touch("Cancel")
        return moved

    assert swipe_moves_the_page()
    chart.press("Pan")
    expect(chart.box.locator('.modebar-btn.active[data-title="Pan"]')).to_be_visible()
    assert not swipe_moves_the_page()
    app.tap(page.locator(".counter"))
    expect(chart.box.locator(".modebar-btn.active")).to_have_count(0)

    for kept, rate in enumerate((0.2, 0.3), 2):
        app.press("Keep for comparison")
        app.fill("Learning rate", rate)
        expect(page.locator(".legendtext")).to_have_count(kept)
    app.fill("Learning rate", 0.1)
    app.press("Keep for comparison")
    app.fill("Text", PARAGRAPH)
    expect(chart.box).to_contain_text("neighbour")
    assert Chart(app, "Loss").boxes(".nsewdrag")[0]["height"] > 100
    app.field("Frame").press("End")
    page.get_by_role("button", name="Try dimension 10").click()
    expect(page.locator(".player")).to_contain_text("10 dimensions flattened")
    app.field("Frame").press("End")
    expect(page.locator(".verdict")).to_contain_text(re.compile(r"Loss 0\.[0-3]"))

    app.fill("Nearest neighbours: type a word", "rabit")
    expect(page.locator(".st-key-training-neighbours")).to_contain_text("Try: rabbit")
    app.fill("Analogy: type a − b + c", "dog - cat + rabbit")
    page.locator(".st-key-training-analogy .cosine").first.click()
    expect(page.locator('[data-operand="signs"] [data-cell]')).to_have_text(["1", "−1", "1"])
    app.fill("Cosine similarity, from −1 (opposite) to 1 (alike): type the words to compare", "dog cat")
    cells = page.locator(".heatmap .cosine")
    expect(cells).to_have_count(4)
    cells.first.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.locator(".worked-cosine")).to_be_focused()
    rows = list(csv.reader(app.download("Download the word vectors").decode().splitlines()))
    dog, cat = (next(np.array(row[1:], float) for row in rows if row[0] == word) for word in ("dog", "cat"))
    app.shows("cosine", "0,0", format_number(dog @ cat / np.linalg.norm(dog) / np.linalg.norm(cat)))
    app.cell("dot").press("Escape")
    expect(cells.nth(1)).to_be_focused()
