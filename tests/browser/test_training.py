import re

import numpy as np
from playwright.sync_api import expect

from cbow_core import Lesson, train
from cbow_core.base.numerals import format_number
from cbow_core.lesson import editing
from cbow_core.lesson.presets import PRESETS
from cbow_core.models.word2vec.conventions import CONVENTIONS
from cbow_core.training.baselines import blind_loss
from tests.training.test_review import PARAGRAPH


def step_counter(page):
    return page.locator(".counter b").first


def test_play_pause_scrub_and_open_a_step(app):
    app.open("training?preset=pets-and-food")
    counter = step_counter(app.page)
    expect(counter).to_have_text("1800")
    sent = []
    cdp = app.page.context.new_cdp_session(app.page)
    cdp.send("Network.enable")
    cdp.on("Network.webSocketFrameSent", lambda frame: sent.append(frame))
    app.page.get_by_label("Speed").select_option(label="0.25×")
    app.press("Play")
    app.page.wait_for_function(
        "() => { const n = +document.querySelector('.counter b').innerText; return n > 20 && n < 1800 }"
    )
    app.press("Pause")
    paused = counter.inner_text()
    app.page.wait_for_timeout(300)
    assert counter.inner_text() == paused
    app.field("Frame").fill("120")
    expect(counter).to_have_text("900")
    assert not sent

    app.field("Step to open").fill("1001")
    app.press("Open in the Walkthrough")
    snapshot = train(PRESETS["pets-and-food"].lesson, 50).lesson_at(1001)
    app.shows("w_in", "1,0", format_number(snapshot.w_in[1][0]))
    expect(app.page.locator(".example-bar")).to_contain_text(f"example {1001 % 36 + 1} of 36")
    app.go_to("Training")
    expect(counter).to_have_text("900")


def test_questions_pinning_and_the_offline_file(app, tmp_path):
    app.open("training?preset=royals")
    expect(app.page.locator(".st-key-training-analogy tbody th").first).to_have_text("queen")
    app.page.locator(".st-key-training-analogy .cosine").first.click()
    expect(app.page.locator(".worked-cosine h2")).to_contain_text("“king − man + woman” and “queen”")
    expect(app.page.locator('[data-operand="signs"] [data-cell]')).to_have_text(["1", "−1", "1"])
    app.fill("Nearest neighbours: type a word", "kinng")
    expect(app.page.locator(".worked-cosine")).to_have_count(0)
    expect(app.page.locator(".st-key-training-neighbours")).to_contain_text("Try: king")
    app.press("Pin this run")
    app.fill("Learning rate", "0.02")
    expect(app.page.locator(".legend", has_text="epoch")).to_contain_text("pin 1: rate 0.2")
    expect(app.page.locator(".example")).to_contain_text("rate 0.02")
    assert app.download("Loss history").decode("utf-8-sig").startswith("epoch,loss\r\n1,")

    (tmp_path / "run.html").write_bytes(app.download("Animation"))
    app.page.context.set_offline(True)
    app.page.goto((tmp_path / "run.html").as_uri())
    expect(app.button("both")).to_be_visible()
    app.press("Previous frame")
    expect(step_counter(app.page)).to_have_text("1792")
    expect(app.page.locator(".label text", has_text="king − man + woman")).to_be_visible()


def test_a_diverging_run_still_plays_and_too_long_a_run_is_refused(app):
    app.open("training", Lesson(text="a b c a d", learning_rate=80, dim=1))
    expect(app.page.locator(".player")).to_contain_text("rate is too high")
    app.press("Present")
    app.page.keyboard.press("PageUp")
    app.page.keyboard.press("ArrowRight")
    expect(step_counter(app.page)).to_have_text("1")
    app.page.keyboard.press("Escape")
    app.fill("Epochs", 10**7)
    expect(app.page.locator(".st-key-refusal")).to_contain_text("the most epochs that fit is 100,000")


def test_a_long_run_shows_progress_holds_up_nobody_and_gives_way_to_a_new_setting(visitor):
    patient, other = visitor().open("training?preset=pets-and-food"), visitor().open("training")
    patient.fill("Epochs", 27_000)
    expect(patient.page.get_by_role("progressbar")).to_be_visible()
    other.fill("Epochs", 7)
    expect(step_counter(other.page)).to_have_text("7")
    expect(patient.page.get_by_role("progressbar")).to_be_visible()
    patient.press("Pin this run")
    expect(patient.problem).to_contain_text("needs the finished run")
    patient.press("Stop")
    patient.press("Train again")
    expect(patient.page.get_by_role("progressbar")).to_be_visible()
    patient.fill("Epochs", 2)
    expect(step_counter(patient.page)).to_have_text("72")


def test_from_three_words_to_an_own_text_that_is_learnt_and_a_cosine_worked_by_keyboard(app):
    page, verdict = app.open().page, app.page.locator(".verdict")
    shapes = page.locator('[data-stage="grad_w_out"] .shape')
    expect(shapes).to_have_text(["2×1", "1×3", "2×3"])
    expect(page.locator('[data-stage="hidden"] .as-word').first).to_have_text("i")
    expect(app.cell("u_shifted")).to_have_count(0)
    app.button("Present").focus()
    for key in ["Tab", *["ArrowRight"] * 11, "Enter"]:
        page.keyboard.press(key)
    expect(page.locator(".stage-index [aria-current]")).to_have_text("12")
    expect(page.locator(".stage-index [aria-current]")).to_be_in_viewport()
    app.press("Go on to Training →")
    expect(verdict).to_contain_text("“love” will never move")
    expect(page.get_by_text("cosines crowd")).to_be_visible()

    app.fill("Text", PARAGRAPH)
    page.get_by_role("button", name="Use what suits this text").click()
    expect(verdict).to_contain_text(re.compile(r"It learnt 9\d%"))
    expect(page.get_by_text("cosines crowd")).to_have_count(0)
    expect(app.field("Analogy: type a − b + c")).to_have_value("")
    app.fill("Cosine similarity, from −1 (opposite) to 1 (alike): type the words to compare", "dog cat")
    cells = page.locator(".heatmap .cosine")
    expect(cells).to_have_count(4)
    cells.first.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.locator(".worked-cosine")).to_be_focused()
    rows = [line.split(",") for line in app.download("Embeddings").decode().splitlines()]
    dog, cat = (next(np.array(row[1:], float) for row in rows if row[0] == word) for word in ("dog", "cat"))
    app.shows("dot", "0,0", format_number(dog @ cat))
    app.shows("cosine", "0,0", format_number(dog @ cat / np.linalg.norm(dog) / np.linalg.norm(cat)))
    app.cell("dot").press("Escape")
    expect(cells.nth(1)).to_be_focused()
    app.press("Undo")
    expect(app.field("Dimension")).to_have_value("2")
    expect(app.field("Learning rate")).to_have_value("0.025")


def test_every_variant_trains_and_has_every_gradient_view(app):
    lesson = Lesson(text="<b> $x$ </script> a_b", tokenizer="spaces", dim=3)
    # One change at a time through the five other variants. Each has another blind loss than the one before.
    changes = [
        ("objective", "negative_sampling"),
        ("objective", "hierarchical_softmax"),
        ("architecture", "skipgram"),
        ("objective", "negative_sampling"),
        ("objective", "softmax"),
    ]

    def choose(key, value):
        app.choose(key.capitalize(), str(CONVENTIONS[key][value].name))

    app.open("training", lesson).fill("Epochs", 2)
    app.menu("More")
    app.page.get_by_text("Offer plots of both matrices").click()
    expect(app.button("both")).to_be_visible()
    app.menu("More")
    for key, value in changes:
        choose(key, value)
        lesson = editing.change(lesson, **{key: value})
        blind = f"blind guessing: {format_number(blind_loss(lesson), 2)}"
        expect(app.page.locator(".legend", has_text="epoch")).to_contain_text(blind)
        app.page.get_by_role("button", name=re.compile("^W.?in$")).click()
        expect(app.page.locator(".label text")).to_have_text(["<b>", "$x$", "</script>", "a_b"])
        app.press("both")

    app.go_to("Gradients")
    expect(app.page.locator(".beside")).to_be_visible()
    choose("architecture", "cbow")
    for key, value in changes:
        choose(key, value)
        for view, title in [
            ("Two weights", "The loss over two weights"),
            ("Learning rate", "over the learning rate"),
            ("Geometry", "moves the vectors"),
            ("Gradient check", "The error of the check"),
        ]:
            app.press(view)
            expect(app.page.get_by_role("figure", name=title).locator(".modebar")).to_be_visible()
        expect(app.page.locator(".beside")).to_contain_text("They agree")
