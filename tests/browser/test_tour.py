"""The tour. Each number that it quotes is worked again, from the tables on show."""

import math
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from cbow_core import Lesson
from cbow_core.export import FORMATS
from cbow_core.models.word2vec.step import step
from tests.browser.test_access import AXE, serious_findings

NUMBER = re.compile(r"(?<![\w.])−?\d[\d,]*(?:\.\d+)?(?:e−?\d+)?")


def numbers(locator):
    return [float(each.replace("−", "-").replace(",", "")) for each in NUMBER.findall(locator.inner_text())]


def quoted(*values, decimals=3):
    return pytest.approx(values, abs=0.51 * 10**-decimals)


class Reader:
    def __init__(self, app):
        self.app, self.page = app, app.page
        self.reply, self.answer = (app.page.locator(name) for name in (".reply", ".answer-told"))

    def at(self, name):
        expect(self.page.locator(".screen")).to_have_attribute("data-screen", name)

    def go_on(self, name):
        expect(self.answer).to_be_visible()
        self.app.press("Next →")
        self.at(name)
        expect(self.answer).to_have_count(0)

    def says(self, paragraph):
        return numbers(self.page.locator(".telling > p").nth(paragraph))

    def table(self, selector):
        cells = "rows => rows.map(row => [...row.querySelectorAll('td')].map(cell => cell.textContent))"
        texts = self.page.locator(f"{selector} tbody tr").evaluate_all(cells)
        return np.array([[float(text.replace("−", "-")) for text in row] for row in texts])

    def quantity(self, name):
        return self.table(f'[data-quantity="{name}"]')

    def drag(self, quantity, cell, pixels):
        self.app.cell(quantity, cell).hover()
        box = self.app.cell(quantity, cell).bounding_box()
        self.page.mouse.down()
        self.page.mouse.move(box["x"] + box["width"] / 2 + pixels, box["y"] + box["height"] / 2, steps=2)


def chances(w_in, w_out, context):
    exp = np.exp(w_in[context].mean(axis=0) @ w_out)
    return exp / exp.sum()


def descend(w_in, w_out, context, target, rate):
    error = chances(w_in, w_out, context) - np.eye(len(w_in))[target]
    moved = w_in.copy()
    moved[context] -= rate * w_out @ error / len(context)
    return moved, w_out - rate * np.outer(w_in[context].mean(axis=0), error)


def test_the_whole_tour_is_true_and_leaves_the_lesson_alone(app, visitor, tmp_path):
    app.open(lesson=Lesson(text="my own words")).set_cell("w_in", "0,0", "7")
    app.go_to("Tour")
    page, reader = app.page, Reader(app)
    reader.at("neighbours")
    sentences = [each.split() for each in page.locator(".specimen > span").all_inner_texts()]
    words = list(dict.fromkeys(word for each in sentences for word in each))
    examples = [
        ([words.index(each[k]) for k in (at - 1, at + 1) if 0 <= k < len(each)], words.index(word))
        for each in sentences
        for at, word in enumerate(each)
    ]
    cat, dog, rice, soup = map(words.index, ("cat", "dog", "rice", "soup"))
    counts = np.array(
        [[sum(t == row and c in cs for cs, t in examples) for c in range(7)] for row in range(7)]
    )
    assert (reader.table(".rows") == counts).all()
    assert (counts[[cat, rice]] == counts[[dog, soup]]).all()
    app.press("rice")
    expect(reader.reply).to_contain_text("Try another.")
    assert numbers(reader.reply) == [counts[cat] @ counts[rice], counts[cat].sum()]
    expect(reader.answer).to_have_count(0)
    app.press("dog")

    reader.go_on("one-hot")
    rows = reader.table(".rows")
    for word in (dog, soup):
        app.press(words[word])
        assert numbers(reader.reply) == [
            *np.column_stack([rows[cat], rows[word]]).flat,
            rows[cat] @ rows[word],
        ]

    reader.go_on("points")
    w_in = reader.quantity("w_in")
    assert reader.says(0) == [w_in.shape[1]]
    assert numbers(page.locator(".goals b")) == quoted(np.linalg.norm(w_in[cat] - w_in[dog]))
    for axis, value in enumerate(w_in[cat]):
        app.set_cell("w_in", f"{dog},{axis}", str(value))
    page.wait_for_function(
        "([a, b]) => { const at = (n) => document.querySelectorAll('.point')[n]?.getAttribute('transform');"
        " return at(a) && at(a) === at(b) }",
        arg=[cat, dog],
    )

    reader.go_on("game")
    app.press("cat")
    expect(reader.answer).to_have_count(0)
    app.press("dog")

    reader.go_on("matrices")
    w_out, context = reader.quantity("w_out"), examples[1][0]
    p = chances(w_in, w_out, context)
    for name, cell, matters in (("w_in", f"{cat},0", False), ("w_out", f"0,{cat}", True)):
        reader.drag(name, cell, 50)
        assert (reader.quantity("p")[0] != quoted(*p)) == matters
        page.mouse.up()

    reader.go_on("forward")
    app.cell("p", f"0,{p.argmax()}").click()
    expect(reader.answer).to_contain_text(f"guesses “{words[p.argmax()]}”")
    assert numbers(reader.answer) == quoted(p[cat])

    reader.go_on("loss")
    blind = math.log(len(words))
    assert reader.says(1) == quoted(1, len(words), blind)
    lucky = [at for at, (cs, t) in enumerate(examples) if -math.log(chances(w_in, w_out, cs)[t]) < blind]
    page.locator(".specimen button").nth(lucky[0]).click()
    assert numbers(reader.answer) == [len(lucky), len(examples)]

    reader.go_on("by-hand")
    reader.drag("w_out", f"0,{cat}", -400)
    page.mouse.up()
    here, real_words, real = numbers(reader.answer)
    assert here == w_in.size + w_out.size
    dragged = page.locator(".goals b").inner_text()
    page.reload()
    reader.at("by-hand")
    expect(page.locator(".goals b")).to_have_text(dragged)
    for _ in range(4):
        page.keyboard.press("ControlOrMeta+z")
    expect(page.locator(".goals b")).to_have_text(f"{-math.log(p[cat]):.3f}")

    reader.go_on("gradient")
    (rate,), (aim, _) = reader.says(1), numbers(page.locator(".goals"))
    weights, steps = (w_in, w_out), 0
    while -math.log(chances(*weights, context)[cat]) >= aim:
        expect(reader.answer).to_have_count(0)
        weights, steps = descend(*weights, context, cat, rate), steps + 1
        app.press("Take a step")
    assert numbers(reader.answer) == [steps]
    assert np.flatnonzero((reader.quantity("w_in") != w_in).any(axis=1)).tolist() == context

    reader.go_on("clusters")
    weights, (epochs, slow_rate) = (w_in, w_out), reader.says(0)
    for cs, t in examples * int(epochs):
        weights = descend(*weights, cs, t, slow_rate)
    apart = np.linalg.norm(weights[0][:, None] - weights[0], axis=2)
    assert apart.argsort()[[cat, rice], 1].tolist() == [dog, soup]
    app.press("dog")
    assert numbers(reader.reply) == quoted(np.linalg.norm(w_in[cat] - w_in[dog]), apart[cat, dog], decimals=2)
    app.press("Present")
    app.press("Play")
    page.locator("dialog .scrubber").press("End")
    expect(reader.answer).to_be_in_viewport(ratio=1)
    page.keyboard.press("PageDown")

    reader.at("analogy")
    page.keyboard.press("ArrowRight")
    reader.at("cheap")
    page.keyboard.press("ArrowLeft")
    reader.at("analogy")
    page.keyboard.press("Escape")
    cosines = {}
    for word in page.locator(".choices button").all_inner_texts():
        app.press(word)
        a, b = (
            reader.table(f'[data-stage="dot"] [data-operand="{name}"]').ravel()
            for name in ("first", "second")
        )
        (cosines[word],) = numbers(reader.reply)
        assert cosines[word] == pytest.approx(a @ b / np.linalg.norm(a) / np.linalg.norm(b), abs=0.002), (
            a,
            b,
        )
    assert max(cosines, key=cosines.get) == "queen"

    reader.go_on("cheap")
    full, vocabulary, dim = numbers(page.locator(".cost"))
    assert (real_words, real) == (vocabulary, 2 * vocabulary * dim)
    app.press("Negative sampling")
    sampled, scores = numbers(page.locator(".cost"))[0], page.locator("span.token").count()
    assert [full, sampled] == [(3 * count + 2) * dim for count in (vocabulary, scores)]
    assert numbers(reader.answer) == pytest.approx([full / sampled], rel=0.01)

    reader.go_on("end")
    app.press("Try a practice problem")
    expect(page.locator(".preview-bar")).to_contain_text("Practice problem")
    for leave in (lambda: app.press("Open the Walkthrough"), lambda: app.go_to("Walkthrough")):
        app.go_to("Tour")
        expect(app.button("Open the Walkthrough")).to_be_visible()
        leave()
        expect(app.field("Text")).to_have_value("my own words")
        app.shows("w_in", "0,0", "7")
    terms_explain_themselves(visitor, tmp_path)


def terms_explain_themselves(visitor, tmp_path):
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

    app = visitor(viewport={"width": 360, "height": 700}, has_touch=True, locale="vi", color_scheme="dark")
    page = app.open("learn").page
    page.locator('[data-term="word2vec"]').tap()
    expect(page.get_by_role("tooltip")).to_be_in_viewport(ratio=1)
    page.locator("h2").tap()
    expect(page.get_by_role("tooltip")).to_have_count(0)
    app.button("dog").tap()
    expect(page.locator(".answer-told")).to_be_in_viewport(ratio=1)
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth - main.clientWidth") == 0
    assert not AXE.exists() or serious_findings(page) == []
