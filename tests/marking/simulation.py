"""A simulated class. Each student's marks follow from what was planted, and not from the checker."""

import csv
import io
import json
from typing import NamedTuple

import numpy as np
import openpyxl

from cbow_core import Lesson
from cbow_core.marking import submissions
from cbow_core.marking.classes import mark_class
from tests.archives import zipped
from tests.checking.student import work

QUANTITIES = "h u exp_u exp_sum p loss error grad_w_out grad_h grad_w_in w_out_new w_in_new".split()  # noqa: SIM905
# Each mistake, with the quantities in which it is made.
MISTAKES = {
    None: [],
    "sum_for_mean": ["h"],
    "log_base_10": ["loss"],
    "y_minus_p": ["error"],
    "missing_1_over_c": ["grad_w_in"],
    "dropped_term": ["u"],
    "gradient_added": ["w_out_new", "w_in_new"],
}
BLANK_TABLES = [[], [], ["exp_u", "exp_sum"], [], ["grad_w_in", "w_in_new"]]
NAMES = ["=1+1", "Nguyễn Thị Ánh", "王小明", "007", '<b>"A", B; C</b>', "@SUM(A1)", "-2", "<r>x</r>"]


class Student(NamedTuple):
    name: str
    sheet: int
    lesson: Lesson
    answers: dict
    lost: set
    first_slip: str
    cause: str


def simulate(issued, count):
    """`issued` is a worksheet set's files, by name."""
    sheets = sum(name.startswith("lesson-") for name in issued)
    for number in range(count):
        sheet = number % sheets + 1
        lesson = Lesson.from_json(issued[f"lesson-{sheet:02}.json"].decode())
        blanks = BLANK_TABLES[number % len(BLANK_TABLES)]
        mistake = list(MISTAKES)[number % len(MISTAKES)]
        mistake = None if set(MISTAKES[mistake]) & set(blanks) else mistake
        answers = work(lesson, 3 + number % 2, mistake, calculator=number % 3 == 0)
        answers = {name: cells for name, cells in answers.items() if name not in blanks}
        lost = {*blanks, *MISTAKES[mistake]}
        if number % 4 == 1:
            answers["p"][0] = None
            lost.add("p")
        name = NAMES[number] if number < len(NAMES) else f"Student {number}"
        yield Student(name, sheet, lesson, answers, lost, next(iter(MISTAKES[mistake]), ""), mistake or "")


def read_set(files):
    return submissions.read_issued(submissions.from_uploads([("set.zip", zipped(files))]))


def marked(files, issued=None, **options):
    return mark_class(submissions.from_uploads(list(files.items())), issued, **options)


def handed_in(sheet, /, student="Student 1", mistake=None, **changes):
    """The file that a student saves, with every result that the sheet asks for."""
    answers = {
        name: cells for name, cells in work(sheet.lesson, 4, mistake).items() if name in sheet.exercise.marks
    }
    return as_json(Student(student, sheet.number, sheet.lesson, answers, set(), "", ""), **changes)


def rows_of(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def as_json(student, /, **changes):
    keys = {"student": student.name, "sheet": student.sheet, "lesson": json.loads(student.lesson.to_json())}
    return json.dumps(keys | {"answers": student.answers} | changes, ensure_ascii=False).encode()


def cells_of(book, name):
    ((title, cells),) = book.defined_names[f"cbow_{name}"].destinations
    return list(np.array(book[title][cells], object).flat)


def as_workbook(student, issued, typed=str, then=lambda book: None):
    """`typed` gives what a cell holds for an answer, and `then` may change the workbook further."""
    book = openpyxl.load_workbook(io.BytesIO(issued[f"workbook-{student.sheet:02}.xlsx"]))
    (name,) = cells_of(book, "student")
    name.value, name.data_type = student.name, "s"
    for quantity, texts in student.answers.items():
        for cell, text in zip(cells_of(book, quantity), np.array(texts, object).flat, strict=True):
            cell.value = text and typed(text)
    then(book)
    book.save(content := io.BytesIO())
    return content.getvalue()
