import json
import re
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.student import Habits, Paper
from cbow_core import InputError, Lesson, step
from cbow_core.checking.exercise import read_asked
from cbow_core.checking.issued import Number, Sheet
from cbow_core.checking.practice import Size
from cbow_core.checking.series import Series
from cbow_core.marking import feedback, worksheets
from cbow_core.marking.homework import Address, Homework, answer_key, student_files
from cbow_core.models import methods
from tests.checking.student import work
from tests.marking.simulation import Student, as_workbook, handed_in, marked, read_set, rows_of
from tests.support import LOADED, PAIRS, variant_id
from tests.toy import toy


def tables(sheet):
    return worksheets.tables_of(worksheets.blank(sheet, "en"))


@pytest.mark.parametrize("variant", [*PAIRS[::2], *LOADED[1::2]], ids=variant_id)
def test_a_perfect_answer_to_what_is_asked_gets_full_marks(variant):
    for seed, ask in enumerate(["", "forward", "backward", "update", "h,u=2.5,grad_w_in=3"]):
        (sheet,) = Homework(Series(seed, Size(4), variant), ask=ask, is_private=True).sheets()
        texts = Paper(sheet.lesson, Habits(4, calculator=True)).texts
        answers = {name: texts[name].tolist() for name in sheet.exercise.marks}
        content = json.dumps({"student": "A", "sheet": sheet.number, "answers": answers}).encode()
        (paper,) = marked({"a.json": content})
        assert (paper.score, paper.notes) == (paper.out_of, ()), ask
    assert paper.out_of == 6.5


def test_a_student_who_works_only_from_the_printed_sheet_gets_full_marks_in_a_workbook():
    made = student_files(Homework(Series(5), ask="grad_h=2,grad_w_out"))
    sheet = read_set(made)[1]
    printed = tables(sheet)
    assert list(printed) == ["w_out", "h", "error", "grad_w_out", "grad_h"]
    assert (printed["error"].caption.endswith("(given)"), printed["grad_h"].caption[-2:]) == (True, "★2")
    w_out, h, error = (
        np.char.replace(printed[name].cells, "−", "-").astype(float) for name in ("w_out", "h", "error")
    )
    results = {"grad_w_out": h.T @ error, "grad_h": w_out @ error[0]}
    answers = {name: np.char.mod("%.4f", values).tolist() for name, values in results.items()}
    (paper,) = marked({"a.xlsx": as_workbook(Student("A", 1, None, answers, set(), "", ""), made)})
    assert (paper.score, paper.out_of, paper.notes) == (3, 3, ())


def test_no_file_for_students_holds_a_result_and_the_key_holds_them_all():
    homework = Homework(Series(2), help="hints")
    (sheet,) = homework.sheets()
    results = [
        f"{abs(value):.4f}".encode()
        for name in ("p", "loss")
        for value in step(sheet.lesson).arrays[name].flat
    ]
    assert all(each in answer_key(homework) for each in results)
    made, hint = student_files(homework), f"u[{sheet.lesson.vocabulary[0]}] = h[1]".encode()
    assert not [each for each in results if each in b"".join(made.values())]
    assert hint in made["sheet-01.html"]
    assert hint not in student_files(Homework(Series(2)))["sheet-01.html"]


def test_a_sheet_gives_biases_and_the_rest_of_a_batch_and_asks_for_their_steps():
    (sheet,) = Homework(Series(variant={"biases": "both", "activation": "relu", "batch": 2})).sheets()
    blank, key = tables(sheet), worksheets.tables_of(worksheets.key(sheet, "en"))
    assert all(blank[name].cells[0][0] for name in ("b_hidden", "b_out", "rest_grad_b_out", "B"))
    for name in ("z", "grad_z", "grad_b_hidden", "mean_grad_b_out", "b_out_new"):
        assert (blank[name].cells[0][0], bool(key[name].cells[0][0])) == ("", True)


def test_a_private_number_opens_its_own_sheet_and_leads_to_no_other():
    sheets = list(Homework(Series(7, Size(4)), 3, ask="h, u = 2", help="check", is_private=True).sheets())
    for place, sheet in enumerate(sheets, 1):
        assert re.fullmatch(rf"\d{{6}}-{place}-w4-check-x\d\d:h,u=2", sheet.number)
        number = Number.read(" " + sheet.number.replace("-", " – ").replace("w4", "W4"))
        assert (number.text, number.problem(Lesson(text="x y"))) == (sheet.number, sheet.lesson)
        assert (sheet.help, sheet.asked) == ("check", {"h": 1, "u": 2})
        guess = Series(int(sheet.short.partition("-")[0]), Size(4))
        for is_private in (True, False):
            guessed = Homework(guess, 3, is_private=is_private).sheets()
            assert not {each.lesson.seed for each in guessed} & {each.lesson.seed for each in sheets}


def test_a_mistyped_or_edited_number_is_refused():
    (sheet,) = Homework(Series(7), is_private=True).sheets()
    assert (sheet.help, sheet.asked, Sheet("7-2-w4", sheet.lesson).help) == ("none", None, "none")
    for number in (sheet.number.replace("-x", "-check-x"), f"{sheet.number}:h", f"9{sheet.number}"):
        with pytest.raises(InputError, match="typing mistake"):
            Sheet(number, sheet.lesson)
    with pytest.raises(InputError, match="not a worksheet's number"):
        Number.read("seven")


@pytest.mark.parametrize(
    ("typed", "page", "is_local"),
    [
        ("http://localhost:8501/teach", "http://localhost:8501/check", True),
        ("http://127.0.0.1:80/", "http://127.0.0.1:80/check", True),
        ("http://0.0.0.0:8501", "http://0.0.0.0:8501/check", True),
        ("http://[::1]:8501", "http://[::1]:8501/check", True),
        ("https://lab.example.edu/cbow/check?lang=vi", "https://lab.example.edu/cbow/check", False),
    ],
)
def test_a_link_that_works_on_one_computer_only_says_so(typed, page, is_local):
    made = student_files(Homework(Series(), address=Address.read(typed)))
    (row,) = rows_of(made["links.csv"])
    assert (row["link"].partition("?")[0], "only on the computer" in row["note"]) == (page, is_local)
    assert (page.encode() in made["worksheets.html"]) != is_local


def test_feedback_names_the_first_mistake_and_its_cause_with_the_right_working():
    (sheet,) = Homework(Series(3), ask="forward").sheets()
    (paper,) = marked({"a.json": handed_in(sheet, mistake="log_base_10")})
    page = feedback.feedback_page(paper, paper.report, "en")
    wrong, right = (work(sheet.lesson, 4, each)["loss"] for each in ("log_base_10", None))
    opening = page.partition("Your first mistake")[2].partition("<h2>")[0]
    assert "Student 1: 5 of 6" in page
    assert "base 10" in opening
    assert re.search(
        rf"You wrote: \w+ = {wrong}</li>.*Right working: .*ln.* = {right[:4]}", opening, re.DOTALL
    )
    theirs, ours = re.findall(r'<table data-quantity="loss">.*?</table>', page, re.DOTALL)
    assert (f"✗ {wrong}" in theirs, right[:4] in ours, 'data-quantity="error"' in page) == (True, True, False)


def test_feedback_without_a_mistake_names_what_was_left_blank():
    (sheet,) = Homework(Series(3), ask="h,u").sheets()
    (paper,) = marked({"a.json": handed_in(sheet, answers={"h": work(sheet.lesson, 4)["h"]})})
    assert "Blank cells cost the marks for: u<" in feedback.feedback_page(paper, paper.report, "en")


@pytest.mark.parametrize(
    ("ask", "ending"),
    [
        ("forward backward update", ""),
        ("loss,p,exp_sum,exp_u,u=2,h", ":forward,u=2"),
        ("forward=2,h=1,y=0.5", ":forward=2,h=1,y=0.5"),
    ],
)
def test_a_number_says_what_is_asked_in_few_words(ask, ending):
    (sheet,) = Homework(Series(7), ask=ask).sheets()
    assert (sheet.number, sheet.exercise.marks) == (f"7-1{ending}", read_asked(step(sheet.lesson), ask))


def test_a_calculation_that_is_not_word2vec_is_set_marked_and_explained(monkeypatch):
    monkeypatch.setattr(methods, "step", lambda lesson: toy())
    homework = Homework(Series(like=Lesson(text="a b")), ask="bills=2,takings", help="hints", is_private=True)
    made = student_files(homework)
    assert tables(read_set(made)[1])["cost"].cells == [["9.5", "13.5"]]
    assert (b"18.4" in answer_key(homework), b"18.4" in made["sheet-01.html"]) == (True, False)
    answers = {"bills": ["1.9", "2.7"], "takings": "4.6"}
    (paper,) = marked({"a.xlsx": as_workbook(Student("A", 1, None, answers, set(), "", ""), made)})
    assert (paper.marks, paper.first_mistake.cause) == ({"bills": 0, "takings": 1}, "discount_for_price")
    assert "This is the discount" in feedback.feedback_page(paper, paper.report, "en")
    with pytest.raises(InputError, match="so many different sheets"):
        student_files(replace(homework, count=2))
