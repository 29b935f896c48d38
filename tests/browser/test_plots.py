"""What every chart offers: hover, zoom, 3-D, saving and both themes."""

import struct
from xml.etree import ElementTree

import numpy as np

from cbow_core import Lesson, train
from cbow_core.lesson.presets import PRESETS
from tests.browser.charts import WORDS, Chart
from tests.browser.expecting import expect

AWKWARD = ["<b>x</b>", "$y$", "&amp;", "%{x}", "W_in", "#22252b"]
CAMERA = "graph => Object.values(graph._fullLayout.scene._scene.getCamera().eye)"
RANGES = "graph => [graph._fullLayout.xaxis.range, graph._fullLayout.yaxis.range]"
NOTE_THE_SAVED_RANGES = f"""() => {{
    const save = Plotly.downloadImage;
    Plotly.downloadImage = (graph, options) => {{
        window.savedRanges = ({RANGES})(graph);
        Plotly.downloadImage = save;
        return save(graph, options);
    }};
}}"""
# A chart's marks move, and before the next frame it is given another figure.
MOVE_AND_REPLACE = """async () => {
    const { Plot } = await import("lab/plots/plot.js");
    const host = document.querySelector(".player").appendChild(document.createElement("div"));
    const [plot, axis] = [new Plot(), { title: { text: "" }, range: [0, 10] }];
    const layout = { title: { text: "" }, font: {}, hoverlabel: { font: {} }, xaxis: axis, yaxis: axis };
    const figure = (x) => ({ data: [{ uid: "a", name: "", mode: "markers", x: [x], y: [1] }], layout });
    const [old, pause] = [figure(1), () => new Promise((done) => setTimeout(done, 300))];
    plot.showIn(host, { figure: old, height: 200 });
    while (!host.querySelector(".point")) await pause();
    plot.showIn(host, { figure: old, height: 200, moved: { a: { x: [2] } } });
    plot.showIn(host, { figure: figure(9), height: 200 });
    await pause();
    host.remove();
    return host.firstChild.data[0].x;
}"""


def saved_texts(chart):
    return {"".join(each.itertext()) for each in ElementTree.fromstring(chart.save("SVG")).iter()}


def test_a_chart_is_zoomed_turned_and_saved_as_it_is_seen(app):
    lesson = PRESETS["fifty-words"].lesson
    app.page.emulate_media(color_scheme="dark")
    app.open("training?preset=fifty-words")
    chart, page = Chart(app), app.page
    whole = chart.ticks.all_text_contents()
    app.field("Frame").fill("240")
    expect(chart.labels).to_have_count(50)
    assert chart.overlapping_labels() == []
    expect(chart.ticks).to_have_text(whole)
    assert {WORDS, *lesson.vocabulary} <= saved_texts(chart)

    chart.drag((0.2, 0.15), (0.6, 0.6))
    expect(chart.ticks).not_to_have_text(whole)
    zoomed = chart.read(RANGES)
    assert 0 < chart.labels.count() < 50
    assert chart.overlapping_labels() == []
    page.evaluate(NOTE_THE_SAVED_RANGES)
    assert struct.unpack(">II", chart.save("PNG")[16:24]) == (2560, 1440)
    np.testing.assert_allclose(page.evaluate("savedRanges"), zoomed)
    for act in ("Play", "Pause", "Trails"):
        app.press(act)
    np.testing.assert_allclose(chart.read(RANGES), zoomed)
    chart.press("Reset the view")
    expect(chart.ticks).to_have_text(whole)
    chart.press("Pan")
    chart.drag((0.2, 0.5), (0.8, 0.5))
    expect(chart.ticks).not_to_have_text(whole)

    app.field("Frame").fill("240")
    app.press("3-D")
    expect(chart.box.locator(".gl-container canvas")).to_be_visible()
    np.testing.assert_allclose(chart.points(), train(lesson, 40).w_in, atol=1e-5)
    start, place = chart.read(CAMERA), chart.labels.first.get_attribute("x")
    chart.drag((0.3, 0.5), (0.6, 0.5))
    expect(chart.labels.first).not_to_have_attribute("x", place)
    page.wait_for_timeout(300)  # the camera glides on
    turned = chart.read(CAMERA)
    app.press("Previous frame")
    app.fill("Epochs", 3)
    expect(page.locator(".counter")).to_contain_text("Epoch 0 of 3")
    assert np.linalg.norm(np.subtract(chart.read(CAMERA), turned)) < 0.1 * np.linalg.norm(
        np.subtract(start, turned)
    )
    assert set(chart.labels.all_text_contents()) <= saved_texts(chart)
    app.press("3-D")

    assert page.evaluate(MOVE_AND_REPLACE) == [9]

    awkward = Lesson(text=" ".join(AWKWARD), tokenizer="spaces")
    chart = Chart(app.open("training", awkward))
    expect(chart.labels).to_have_text(AWKWARD)
    first = chart.boxes(".scatterlayer .point")[0]
    page.mouse.move(first["x"] + 4, first["y"] + 4)
    hover = "<b>x</b>({:.4g}, {:.4g})".format(*awkward.w_in[0]).replace("-", "−")
    expect(chart.box.locator(".hovertext")).to_have_text(hover)
    app.fill("Analogy: type a − b + c", "<b>x</b> - $y$ + W_in")
    expect(chart.box.locator(".legendtext")).to_have_text(["“<b>x</b> − $y$ + W_in”"])
    assert set(AWKWARD) <= saved_texts(chart)

    paper = chart.box.locator(".main-svg").first
    expect(paper).to_have_css("background-color", "rgb(21, 23, 28)")
    page.emulate_media(color_scheme="light")
    expect(paper).to_have_css("background-color", "rgb(255, 254, 251)")
