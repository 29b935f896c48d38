import io
import itertools
import re
import zipfile

import numpy as np

from cbow_core import Lesson
from cbow_core.checking.practice import Size
from cbow_core.checking.series import Series
from cbow_core.marking.homework import Homework, answer_key, student_files
from tests.archives import zipped
from tests.browser.expecting import expect
from tests.checking.student import work
from tests.marking.simulation import marked, rows_of
from tests.support import PAIRS

CLASS_LIST = """Student,ID,SIS User ID,SIS Login ID,Section
    Points Possible,,,,
"Nguyễn, <i>Ánh",501,0071,anguyen,NLP
"Lee, Sam",502,0072,slee,NLP
"Lee, Sam",503,0073,slee2,NLP
"""
TREE = {"architecture": "skipgram", "objective": "hierarchical_softmax"}
LONG_WORDS = Lesson(text=" ".join(f"longerword{number}" for number in range(20)), window=9, **TREE)


def open_offline(student, path, content):
    path.write_bytes(content)
    student.page.goto(path.as_uri())
    return student.page


def fill_offline(page, answers):
    for name, cells in answers.items():
        for at, text in enumerate(np.ravel(cells)):
            page.locator(f'[id="{name} {at}"]').fill(text)


def test_from_a_class_list_to_marks_and_feedback(app, visitor, tmp_path):
    page = app.open("teach").page
    app.choose("Ask for", "Forward: make a prediction")
    shown = page.frame_locator(".student-page iframe")
    expect(shown.locator("dl")).to_contain_text("6 in all")
    title = shown.locator("h1").inner_text()
    app.upload("Class list", "class.csv", CLASS_LIST.encode())
    expect(page.get_by_text("Students: 3")).to_be_visible()
    expect(page.get_by_text("work only on this computer")).to_be_visible()
    issued = zipfile.ZipFile(io.BytesIO(app.download("Make homework")))
    assert title in issued.read("sheet-01.html").decode()
    assert b"Answer key" in app.download("Answer key")
    rows = rows_of(app.download("Who has which sheet"))
    first, second = (Lesson.from_json(issued.read(f"lesson-0{place}.json").decode()) for place in (1, 2))
    forward = ["h", "u", "exp_u", "exp_sum", "p", "loss"]

    online = visitor()
    online.page.goto(rows[0]["link"])
    for name in forward:
        online.paste(name, "0,0", "\t".join(np.ravel(work(first, 4)[name])))
    online.field("Your name").fill("Anh")
    right = online.download("Save my hand-in")

    offline = visitor()
    sheet = open_offline(offline, tmp_path / "sheet.html", issued.read(rows[1]["file"]))
    answers = work(second, 4, "log_base_10")
    fill_offline(sheet, {name: answers[name] for name in forward} | {"loss": "about 1"})
    sheet.get_by_label("Your name").fill("Sam")
    offline.press("Save my hand-in")
    expect(sheet.get_by_role("status")).to_contain_text("does not hold a number")
    fill_offline(sheet, {"loss": answers["loss"].replace(".", ",")})
    sheet.reload()
    mistaken = offline.download("Save my hand-in")

    page.bring_to_front()
    app.upload("Hand-ins", "class.zip", zipped({"a.json": mistaken, "b.json": right, "c.json": b"{"}))
    app.button("Stop").wait_for()
    page.reload()
    expect(page.locator(".class-results tbody tr")).to_contain_text(
        [
            "c.json",
            "not valid JSON",
            "Nguyễn, <i>Ánhanguyen16 / 6",
            "Lee, Samslee25 / 6Measure the loss",
            "Lee, Samslee2missing",
        ]
    )
    graded = rows_of(app.download("Gradebook (CSV)"))
    assert [(row["SIS User ID"], row["score"], row["status"]) for row in graded] == [
        *[("", "6", ""), ("0071", "6", "marked"), ("0072", "5", "marked"), ("0073", "", "missing")],
        ("", "", "broken"),
    ]
    app.press("Lee, Sam")
    expect(shown.locator("section").first).to_contain_text(re.compile("base 10.*Right working", re.DOTALL))
    app.press("← Back to the class")
    app.press("Teach it: Measure the loss")
    expect(page.locator('[data-stage="loss"]').first).to_be_in_viewport()


def test_sheets_print_legibly_and_tables_in_pieces_are_filled_in_offline(visitor, tmp_path):
    app = visitor()
    page = app.page
    for variant in PAIRS:
        homework = Homework(Series(0, Size(words=4), variant), 2)
        for content, pages in {
            student_files(homework)["worksheets.html"]: 4,
            answer_key(homework): 2,
        }.items():
            page.set_content(content.decode())
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == pages, variant

    wide = Homework(Series(like=Lesson(text=LONG_WORDS.text)), ask="grad_w_out")
    sheet = open_offline(app, tmp_path / "sheet.html", student_files(wide)["sheet-01.html"])
    assert sheet.locator('[data-quantity="grad_w_out"]').count() > 1
    fields = sheet.locator("td input")
    fields.first.press("Enter")
    expect(fields.nth(1)).to_be_focused()
    fields.last.press("Enter")
    expect(sheet.get_by_label("Your name")).to_be_focused()
    lesson = next(wide.sheets()).lesson
    # Each cell is found by the heading of its column, as a student would find it.
    sheet.evaluate(
        """([words, cells]) => {
            for (const input of document.querySelectorAll("td input")) {
                const cell = input.parentElement;
                const word = cell.closest("table").tHead.rows[0].cells[cell.cellIndex].textContent;
                input.value = cells[cell.parentElement.sectionRowIndex][words.indexOf(word)];
            }
        }""",
        [lesson.vocabulary, work(lesson, 4, calculator=True)["grad_w_out"]],
    )
    sheet.get_by_label("Your name").fill("A")
    assert [paper.score for paper in marked({"a.json": app.download("Save my hand-in")})] == [1]

    page.set_viewport_size({"width": 688, "height": 1000})  # A4, less the margins
    page.emulate_media(media="print")
    for series in (Series(0, Size(8), TREE), Series(like=LONG_WORDS)):
        page.set_content(student_files(Homework(series))["worksheets.html"].decode())
        labels = page.locator("svg text").evaluate_all(
            """texts => texts.map((text) => ({
                ...text.getBoundingClientRect().toJSON(),
                points: 0.75 * parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a,
            }))"""
        )
        assert min(label["points"] for label in labels) >= 8
        assert page.evaluate("document.documentElement.scrollWidth") == 688  # else the page is shrunk to fit
        for one, other in itertools.combinations(labels, 2):
            across = min(one["right"], other["right"]) - max(one["left"], other["left"])
            down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
            assert min(across, down) < 3
