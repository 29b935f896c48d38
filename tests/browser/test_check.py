import json
import re

from cbow_core import step
from cbow_core.checking.issued import Number
from cbow_core.lesson import links
from cbow_core.lesson.presets import FIRST, preset
from cbow_ui.shell.library import OPENING_PRESET
from tests.browser.expecting import expect


def has_verdict(app, quantity, cell, verdict):
    expect(app.cell(quantity, cell)).to_have_attribute("data-verdict", verdict)


def test_a_student_finds_their_mistake_and_goes_on_to_practise(app):
    frames = app.frames("Received")
    app.open("check").set_cell("loss", "0,0", "0.4933")
    expect(app.cell("loss")).to_have_attribute("data-badge", "✗ mistake")
    feedback = app.page.locator('[data-stage="loss"] .feedback')
    expect(feedback).to_contain_text("The logarithm was taken to base 10")
    feedback.get_by_role("button", name="Hint").click()
    expect(feedback).to_contain_text("L = −ln(p[love])")
    received = b"".join(frames)
    assert b"0.4933" in received
    assert not any(true in received for true in (b"1.1359", b"1.1360", b"0.3211", b"0.335"))
    app.press("Show the answer")
    expect(feedback).to_contain_text("L = −ln(0.32112) = 1.13595")
    app.set_cell("loss", "0,0", "1,136")
    has_verdict(app, "loss", "0,0", "right")

    app.paste("h", "0,0", "0.7\n1.2")
    has_verdict(app, "h", "0,1", "slip")
    app.page.reload()
    app.shows("h", "0,1", "1.2")
    app.menu("answers")
    assert json.loads(app.download("Save my answers")) == {"h": ["0.7", "1.2"], "loss": "1,136"}
    app.press("Clear my answers")
    app.shows("h", "0,1", "")
    app.upload("Open an answers file", "answers.json", b'{"h": ["0.7", "1.2"]}')
    app.shows("h", "0,1", "1.2")
    app.menu("answers")
    app.press("Switch to it")
    has_verdict(app, "h", "0,1", "right")

    app.press("Transpose W_in")
    app.shows("w_in", "2,0", "0.6")
    app.press("New practice problem")
    app.shows("h", "0,1", "")
    app.menu("practice")
    app.fill("Words", 5)
    app.press("Open this problem")
    app.shows("u", "0,4", "")
    expect(app.button("Open this problem")).to_be_hidden()
    expect(app.page.locator(".feedback")).to_have_count(0)

    # Enter and Tab go through the sheet row by row, and a number too many replaces none.
    blanks = app.page.locator("td.answer")
    app.cell("context_rows").click()
    for digit, key in zip("1234567", ["Enter", "Tab", "Enter", "Tab", "Tab", "Enter", "Enter"], strict=True):
        app.page.keyboard.type(digit)
        app.page.keyboard.press(key)
    app.cell("w_in_new").click()
    app.page.keyboard.type("8\n" * 10 + "9\n")
    expect(blanks.filter(has_text=re.compile(r"\d"))).to_have_text([*"1234567", *"8" * 10])
    app.menu("practice")
    app.press("Open a published example that has mistakes")
    expect(app.page.locator(".score")).to_contain_text("The first mistake is in u[语言].")


def test_a_worksheet_is_fixed_gives_nothing_away_and_keeps_its_answers(app):
    number = "7-2-w4:u=2,loss"
    lesson = Number.read(number).problem(FIRST.lesson)
    link, trace = f"{app.url}/check?lesson={links.pack(lesson)}&sheet={number}", step(lesson)
    frames = app.frames("Received")
    app.page.goto(link)
    app.shows("p", "0,0", f"{trace.arrays['p'][0]:.4f}".rstrip("0"))
    app.cell("w_out").click()
    app.page.keyboard.type("9\n")
    app.set_cell("loss", "0,0", "0.5")
    expect(app.page.locator(".progress")).to_contain_text("Still to fill in: u")
    expect(app.page.locator(".progress")).not_to_contain_text("u, L")
    expect(app.page.locator(".feedback, [data-verdict], .problem")).to_have_count(0)
    assert f"{trace['loss']:.4f}".encode() not in b"".join(frames)
    app.go_to("Walkthrough")
    expect(app.field("Text")).to_have_value(preset(OPENING_PRESET).text)

    app.close_the_tab()
    app.page.goto(link)
    app.shows("loss", "0,0", "0.5")
    app.field("Your name").fill("<i>Student 7")  # and no Enter
    hand_in = json.loads(app.download("Save my hand-in"))
    assert hand_in == {
        "student": "<i>Student 7",
        "sheet": number,
        "lesson": json.loads(lesson.to_json()),
        "answers": {"loss": "0.5"},
    }
    app.press("Explore a copy with other numbers")
    expect(app.field("Text")).to_have_value(lesson.text)
    app.go_to("Check")
    app.menu("practice")
    app.fill("Problem number", number)
    app.shows("loss", "0,0", "0.5")
