import io
import itertools
import json
import re
import zipfile

import pytest
from playwright.sync_api import expect

from cbow_core import Lesson, step
from cbow_core.checking.practice import Size
from cbow_core.checking.series import Series
from cbow_core.checking.worksheets import worksheet_files
from cbow_core.lesson.presets import FIRST
from tests.archives import zipped
from tests.checking.student import work
from tests.support import PAIRS, PUBLISHED, published_lesson, variant_id

TREE = {"architecture": "skipgram", "objective": "hierarchical_softmax"}
LONG_WORDS = Lesson(text=" ".join(f"longerword{number}" for number in range(20)), window=9, **TREE)


def has_verdict(app, quantity, cell, verdict):
    expect(app.cell(quantity, cell)).to_have_attribute("data-verdict", verdict)


def test_a_wrong_cell_gets_its_diagnosis_then_a_hint_then_the_answer(app):
    sent = []
    app.page.on(
        "websocket", lambda socket: socket.on("framereceived", lambda frame: sent.append(bytes(frame)))
    )
    app.open("check")
    app.shows("loss", "0,0", "")
    app.set_cell("loss", "0,0", "0.4933")
    has_verdict(app, "loss", "0,0", "slip")
    expect(app.cell("loss")).to_have_attribute("data-badge", "✗ slip")
    feedback = app.page.locator(".feedback")
    expect(feedback).to_contain_text("The logarithm was taken to base 10")
    app.press("Hint")
    expect(feedback).to_contain_text("L = −ln(p[love])")
    received = b"".join(sent)
    assert b"0.4933" in received
    assert not any(true in received for true in (b"1.1359", b"1.1360", b"0.3211", b"0.335"))
    app.press("Show the answer")
    expect(feedback).to_contain_text("L = −ln(0.32112) = 1.13595")
    app.set_cell("loss", "0,0", "1,136")
    has_verdict(app, "loss", "0,0", "right")


def test_pasted_answers_outlive_a_reload_and_another_convention_is_offered(app):
    app.open("check")
    app.paste("h", "0,0", "0.7\n1.2")
    has_verdict(app, "h", "0,1", "slip")
    app.paste("u", "0,1", "1\t2\t3")
    expect(app.problem).to_contain_text("do not fit")
    app.paste("u", "0,0", "0.62\t\t0.93")
    has_verdict(app, "u", "0,2", "carried")
    app.page.reload()
    app.shows("u", "0,2", "0.93")
    app.press("Switch to it")
    has_verdict(app, "u", "0,2", "right")
    app.press("Clear my answers")
    app.shows("u", "0,2", "")


def test_one_click_loads_the_published_example_with_slips(app):
    app.open("check").press("Try it on a published example with slips")
    expect(app.page.locator(".score")).to_contain_text("The first slip is in u[语言].")
    has_verdict(app, "p", "0,1", "slip")
    has_verdict(app, "error", "0,1", "carried")
    expect(app.page.locator(".credit")).to_contain_text("Chinese tutorial")


def test_an_answers_file_for_another_variant_opens_and_saves(app):
    printed = PUBLISHED["skipgram_ns_chapter"]["printed"]
    app.open("check", published_lesson("skipgram_ns_chapter")).menu("answers")
    expect(app.page.get_by_text("stay in this browser only")).to_be_visible()
    app.upload("Open an answers file", "answers.json", json.dumps(printed).encode())
    has_verdict(app, "p", "0,0", "slip")
    assert json.loads(app.download("Save my answers")) == printed


def test_a_new_problem_and_worksheets_of_a_chosen_size(app):
    app.open("check").menu("practice")
    app.fill("Words", 5)
    app.fill("Problem's dimension", 3)
    app.press("Open this problem")
    app.shows("u", "0,4", "")
    app.shows("h", "0,2", "")
    app.field("Different sheets").fill("2")  # and no Enter
    with zipfile.ZipFile(io.BytesIO(app.download("Download worksheets"))) as archive:
        assert len(archive.namelist()) == 7
        assert len(json.loads(archive.read("lesson-02.json"))["vocabulary"]) == 5


def test_a_new_problem_is_a_visit_with_no_old_hint_and_the_same_convention(app):
    app.open("check")
    app.paste("h", "0,0", "0.7\n1.2")
    app.press("Switch to it")
    has_verdict(app, "h", "0,0", "right")
    expect(app.page.locator(".feedback")).to_have_count(1)
    app.press("New practice problem")
    app.shows("h", "0,0", "")
    expect(app.page.locator(".feedback")).to_have_count(0)
    expect(app.button("Clear Mean or sum: Sum")).to_be_visible()
    app.press("Back to my lesson")
    has_verdict(app, "h", "0,0", "right")


def test_biases_relu_and_a_batch_are_checked_without_giving_anything_away(app):
    sent = []
    app.page.on(
        "websocket", lambda socket: socket.on("framereceived", lambda frame: sent.append(bytes(frame)))
    )
    lesson = FIRST.lesson.replace(edges="shorten", activation="relu", batch=3, position=1)
    lesson = lesson.replace(b_hidden=[-0.5, 0.123], b_out=[0, 0, 0.5])
    app.open("check", lesson).set_cell("b_hidden", "0,0", "-0.61")
    app.shows("b_hidden", "0,0", "−0.61")
    app.paste("z", "0,0", "-0.26\t0.723")
    app.paste("h", "0,0", "-0.26\t0.723")
    has_verdict(app, "z", "0,1", "right")
    has_verdict(app, "h", "0,0", "slip")
    expect(app.page.locator(".feedback").last).to_contain_text("ReLU was not applied")
    trace = step(lesson.replace(b_hidden=[-0.61, 0.123]))
    secrets = [f"{trace.arrays[name]:.4f}" for name in ("loss", "mean_loss")]
    secrets += [str(why) for marks in trace.marks.values() for why in marks.values()]
    assert len(secrets) > 2
    assert not [each for each in secrets if json.dumps(each)[1:-1].encode() in b"".join(sent)]
    app.press("3 learning")
    expect(app.page.locator(".example-bar")).to_contain_text("example 3 of 3")


@pytest.mark.parametrize("variant", PAIRS, ids=variant_id)
def test_a_sheet_prints_on_two_pages_and_its_key_on_one(app, variant):
    page = app.page
    made = worksheet_files(Series(0, Size(words=4), variant), 2)
    for name, pages in {"worksheets.html": 4, "answer-key.html": 2}.items():
        page.set_content(made[name].decode())
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == pages


@pytest.mark.parametrize("series", [Series(0, Size(8), TREE), Series(like=LONG_WORDS)], ids=["8", "20"])
def test_a_tree_prints_in_legible_type_with_its_labels_apart(app, series):
    page = app.page
    page.set_viewport_size({"width": 688, "height": 1000})  # A4, less the margins
    page.emulate_media(media="print")
    page.set_content(worksheet_files(series, 1)["worksheets.html"].decode())
    points, boxes = zip(
        *page.locator("svg text").evaluate_all(
            """texts => texts.map((text) => [
                0.75 * parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a,
                text.getBoundingClientRect().toJSON(),
            ])"""
        ),
        strict=True,
    )
    assert min(points) >= 8
    assert page.evaluate("document.documentElement.scrollWidth") == 688  # else the page is shrunk to fit
    for one, other in itertools.combinations(boxes, 2):
        across = min(one["right"], other["right"]) - max(one["left"], other["left"])
        down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
        assert min(across, down) < 3


def test_a_sheet_is_handed_in_marked_and_taught_again(app):
    page = app.open("check").page
    app.menu("practice")
    app.fill("Problem's learning rate", "0,5")
    app.field("Different sheets").fill("2")
    issued = app.download("Download worksheets")
    with zipfile.ZipFile(io.BytesIO(issued)) as archive:
        lesson = Lesson.from_json(archive.read("lesson-02.json").decode())
        _, number, link = archive.read("links.csv").decode().split()[2].replace('"', "").split(",")
    assert (number, lesson.learning_rate) == ("0-2-r0.5", 0.5)
    app.field("Problem number").fill(number)
    app.press("Open this problem")
    expect(page.locator(".visit")).to_contain_text("Worksheet 0-2-r0.5")
    app.menu("practice")
    answers = work(lesson, 4, "log_base_10")
    app.paste("h", "0,0", "\t".join(answers["h"]))
    app.set_cell("loss", "0,0", answers["loss"])
    has_verdict(app, "loss", "0,0", "slip")

    page.goto(link)
    has_verdict(app, "h", "0,1", "right")
    app.menu("answers")
    expect(page.get_by_text("cost marks in these stages: 2, 3, 4, 6,")).to_be_visible()
    app.field("Your name").fill("<i>Student 7")  # and no Enter
    hand_in = app.download("Save my hand-in")
    app.upload("Mark a class", "class.zip", zipped({"a.json": hand_in, "b.json": b"{"}))
    app.button("Stop").wait_for()
    page.reload()
    rows = page.locator(".class-results tbody tr")
    expect(rows).to_contain_text(["b.json", "not valid JSON", "<i>Student 721 / 12Measure the loss"])
    app.menu("class")
    app.upload("The worksheet set", "set.zip", issued)
    expect(page.get_by_text("Add the set that you issued")).to_have_count(0)
    app.menu("class")
    assert '"<i>Student 7",2,1,12,"loss","log_base_10","marked",""' in app.download("(CSV)").decode()
    expect(page.locator(".class-results .legend")).to_contain_text("base 10")

    app.press("Teach it: Measure the loss")
    expect(page.locator(".stages .stage").last).to_have_attribute("data-stage", "loss")
    app.go_to("Check")
    app.press("<i>Student 7")
    has_verdict(app, "loss", "0,0", "slip")
    app.press("Back to my lesson")
    app.shows("loss", "0,0", "")
