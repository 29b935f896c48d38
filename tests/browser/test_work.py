"""A person's work in a real browser. tests/ui holds its rules; these show that the parts are joined."""

import csv
import json

import pytest

from cbow_core import Lesson, train
from cbow_core.base.messages import catalogue
from cbow_core.lesson.presets import FIRST
from tests.browser.driving import App
from tests.browser.expecting import expect
from tests.support import ROOT

TEXT = "The cat drinks milk. The dog drinks water. A cat chases a mouse. A dog chases a ball."
VI, ZH = catalogue("vi"), catalogue("zh")

STORED = """async () => {
    const { Database } = await import("lab/shell/database.js");
    const all = (name) => new Database(name).transact((records) => records.all());
    const databases = await Promise.all(["cbow-lab lessons", "cbow-lab"].map(all));
    return JSON.stringify([databases, localStorage, sessionStorage]);
}"""
PUT_BACK = """async (kept) => {
    Object.assign(localStorage, kept.localStorage);
    const request = indexedDB.open("cbow-lab", 1);
    request.onupgradeneeded = () => {
        const store = request.result.createObjectStore("work");
        for (const [key, value] of kept.indexedDB) store.put(value, key);
    };
    await new Promise((done) => (request.onsuccess = done));
}"""
FILL_THE_STORE = """() => {
    IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
}"""


def my_lessons(app, title="My lessons"):
    return app.page.get_by_role("list", name=title).locator(".lesson")


def last_slide(app):
    slides = app.page.locator("dialog")
    expect(slides).to_be_visible()
    for _ in range(25):
        app.page.keyboard.press("PageDown")
    return slides


def rename(app, old, new):
    app.press(f"Rename “{old}”")
    app.page.keyboard.type(new)
    app.page.keyboard.press("Enter")
    expect(app.button(new)).to_be_focused()


def test_a_lecture_is_prepared_presented_carried_to_another_computer_and_deleted(app):
    page = app.page
    app.open().page.evaluate("delete Navigator.prototype.clipboard")  # as on plain http
    app.set_cell("w_in", "0,0", "0.5")
    app.set("My course", "Rong's paper")
    app.press("Lessons")
    rename(app, "I love learning", "Week 1")
    app.press("Copy “Week 1”")
    rename(app, "Week 1 (copy)", "Week 2")
    app.press("Add “A repeated context word” to my lessons")
    app.press("Move “A repeated context word” up")
    lecture = ["Week 1", "A repeated context word", "Week 2"]
    expect(my_lessons(app)).to_have_text(lecture)
    expect(app.button("Move “A repeated context word” up")).to_be_focused()
    app.press("Delete “Week 1”")
    page.get_by_role("status").filter(has_text="was deleted").get_by_role("button", name="Undo").click()
    app.press("Lessons")
    expect(my_lessons(app)).to_have_text(lecture)
    saved = app.download("Save all lessons")
    app.press("Week 1")
    expect(app.button("Lessons")).to_be_focused()

    app.menu("Lessons")
    with page.expect_download() as started:
        app.press("Save this lesson")
    assert started.value.suggested_filename == "Week-1-lesson.json"
    link = app.link()
    expect(page.locator("[data-done]")).to_be_visible()
    page.keyboard.press("Escape")
    expect(app.button("Lessons")).to_be_focused()
    app.field("Text").press("ControlOrMeta+a")
    page.keyboard.press("ControlOrMeta+v")
    expect(app.field("Text")).to_have_value(link)
    page.keyboard.press("Escape")

    app.press("Present")
    last_slide(app).get_by_role("button", name="Next lesson: A repeated context word").click()
    expect(page.locator("dialog")).to_contain_text("chased")

    other = app.start_afresh().with_language("vi-VN").open("?preset=i-love-learning")
    expect(other.button(VI["Apply update"])).to_be_visible()
    other.speak("简体中文")
    expect(other.button(ZH["Apply update"])).to_be_visible()
    other.page.reload()
    expect(other.button(ZH["Apply update"])).to_be_visible()
    other.page.goto(link)
    other.shows("w_in", "0,0", "0.5")
    other.open_file("lessons.json", saved)
    other.press("Lessons")
    expect(my_lessons(other)).to_have_text(lecture)

    assert "Week 2" in other.page.evaluate(STORED)
    other.press("Delete everything…")
    with other.page.expect_navigation():
        other.press("Delete everything")
    other.shows("w_in", "0,0", "−0.6")
    assert "Week" not in other.page.evaluate(STORED)


def test_work_outlives_the_server_the_network_a_reload_and_a_closed_tab(app, server):
    app.open()
    page, notice = app.page, app.page.get_by_role("alert").filter(has_text="connection")
    app.set_cell("w_out", "1,2", "1/8")
    app.press("Apply update")
    app.menu("Model")
    expect(app.button("Back to the starting weights")).to_be_visible()
    app.menu("Model")

    with server.stopped():
        expect(notice).to_contain_text("Your work is kept in this browser")
        page.wait_for_timeout(5000)  # by when Streamlit would have opened a dialog of its own
        expect(page.get_by_role("dialog")).to_have_count(0)
        app.set_cell("w_in", "0,0", "1")
        app.set_cell("w_in", "2,0", "3")
        app.shows("h", "0,0", "2")
    expect(notice).to_have_count(0, timeout=60_000)
    app.press("Undo")
    expect(app.cell("w_in", "2,0")).not_to_have_text("3")
    app.shows("w_in", "0,0", "1")

    with page.expect_popup() as opened:  # like a duplicated tab, it starts with this one's sessionStorage
        page.evaluate("window.open(location.href)")
    twin = App(opened.value, app.url)
    twin.fill("Dimension", 3)
    page.bring_to_front()
    expect(app.field("Dimension")).to_have_value("3")
    twin.page.close()

    page.context.set_offline(True)
    expect(notice).to_be_visible()
    app.set("Learning rate", "0,5")
    app.cell("w_in", "1,1").click()
    page.keyboard.type("6")  # and no Enter
    page.goto("about:blank")
    page.context.set_offline(False)
    app.close_the_tab()

    app.page.goto(f"{app.url}/?lesson=eAGrVipJrShRslJKVEhS")
    expect(app.problem).to_contain_text("The link is damaged")
    app.shows("w_in", "1,1", "6")
    app.go_to("Gradients")
    expect(app.page.locator(".gradients")).to_be_visible()
    app.page.reload()
    app.menu("Model")
    expect(app.field("Learning rate")).to_have_value("0.5")
    app.go_to("Walkthrough")
    expect(app.page.locator(".gradients")).to_have_count(0)
    app.menu("Model")
    app.press("Back to the starting weights")
    app.shows("w_out", "1,2", "0.125")


def test_an_earlier_releases_work_opens_and_a_full_store_is_said_at_once(app):
    page, folder = app.page, ROOT / "tests" / "ui"
    page.goto(f"{app.url}/_stcore/health")
    page.evaluate(PUT_BACK, json.loads((folder / "second_release_browser.json").read_text("utf-8")))
    first = (folder / "first_release_tab.json").read_text("utf-8")
    page.evaluate("work => sessionStorage.setItem('cbow-lab work', work)", first)
    app.preset = None
    app.open("check").shows("h", "0,1", "0,25")
    page.reload()
    app.go_to("Walkthrough")
    app.press("Lessons")
    expect(my_lessons(app)).to_have_text(["Tôi rất thích học_máy", "I love học_máy", "an older tab"])
    assert "ledger" not in page.evaluate(STORED)
    app.press("I love học_máy")
    app.shows("w_out", "1,2", "9")

    page.evaluate(FILL_THE_STORE)
    app.set_cell("w_in", "0,0", "7")
    expect(page.get_by_role("alert").filter(has_text="cannot store your work")).to_be_visible()
    saved = json.loads(app.download("Save all lessons"))["lessons"]
    assert saved[1]["lesson"]["w_in"][0][0] == 7
    assert {"kind": "sheet", "number": "7-2"} in [each.get("sheet") for each in saved]


def test_fields_take_what_was_meant_and_a_preview_leaves_the_lesson_alone(app):
    def safari_enter(label, text):
        app.field(label).fill(text)
        app.field(label).dispatch_event("keydown", {"key": "Enter", "keyCode": 229, "isComposing": False})

    page, sent = app.page, app.frames("Sent")
    lesson = Lesson(text=TEXT, window=2, epochs=3, decay=True)
    app.open("training", lesson).field("Epochs").fill("2")  # and no Enter
    rows = list(csv.reader(app.download("Download the loss").decode("utf-8-sig").splitlines()))[1:]
    assert [float(loss) for _, loss in rows] == pytest.approx(train(lesson, 2).loss_per_epoch)
    for label in ("Nearest neighbours: type a word", "Text"):
        safari_enter(label, "halfway there")
        page.evaluate("new Promise((done) => setTimeout(done))")
        app.fill(label, TEXT)

    app.fill("Text", "alone")
    expect(app.problem).to_contain_text("only one word")
    page.keyboard.press("Escape")
    expect(app.problem).to_have_count(0)
    expect(app.field("Text")).to_have_value(TEXT)
    expect(app.field("Text")).to_be_focused()
    assert b"alone" in b"".join(sent) and b"halfway" not in b"".join(sent)

    app.field("Step to open").fill("27")
    app.press("Open in the Walkthrough")
    preview = page.get_by_role("region", name="On show")
    app.menu("Model")
    expect(app.field("Learning rate")).to_have_value("0.025")
    page.reload()
    expect(preview).to_contain_text("Step 27 of a training run")
    app.press("Keep this")
    expect(preview).to_have_count(0)
    app.menu("Model")
    expect(app.field("Learning rate")).to_have_value("0.1")

    app.choose("My course", "DeepLearning.AI")
    expect(page.locator(".summary")).to_contain_text("Activation: ReLU")
    app.press("Reset Activation")
    expect(app.button("Use this course's settings again")).to_be_visible()
    page.keyboard.press("Escape")
    app.open_file("w.csv", b"1\n" * 10)
    app.press("W_in")
    expect(page.locator(".also")).to_contain_text("Dimension is now “1”.")

    app.open(lesson=FIRST.lesson.replace(learning_rate=1e6, w_in=[[1e3, 1e3]] * 3)).press("Present")
    last_slide(app).get_by_role("button", name="Apply this update").click()
    refusal = page.locator("dialog .problem")
    expect(refusal).to_contain_text("Lower the rate")
    refusal.get_by_role("button", name="Close").click()
    expect(refusal).to_have_count(0)
