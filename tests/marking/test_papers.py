import copy
import datetime
import json
import struct
import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cbow_core import InputError, Lesson, step
from cbow_core.checking.issued import Sheet
from cbow_core.checking.practice import Size
from cbow_core.checking.series import Series
from cbow_core.marking import feedback, submissions
from cbow_core.marking.homework import Homework, student_files
from cbow_core.marking.summary import first_mistakes
from tests.archives import zipped
from tests.checking.student import work
from tests.marking.simulation import Student, as_json, as_workbook, cells_of, marked, read_set
from tests.support import LOADED, variant_id

SET = student_files(Homework(Series(), 2))
FIRST, SECOND = (Lesson.from_json(SET[f"lesson-0{place}.json"].decode()) for place in (1, 2))
ISSUED = read_set(SET)
LONE = {1: Sheet("", FIRST)}
RIGHT = Student("Student 1", 1, FIRST, work(FIRST, 4), set(), "", "")
seeded = settings(max_examples=30, derandomize=True, deadline=None)


def one(content, issued=None, name="a.json"):
    (paper,) = marked({name: content}, issued)
    return paper


def filled(then):
    return one(as_workbook(RIGHT, SET, then=then), name="a.xlsx")


def put(name, value):
    return lambda book: setattr(cells_of(book, name)[0], "value", value)


def lost(paper):
    return {name: outcome for name, outcome in paper.outcomes.items() if outcome != "earned"}


def test_a_mistake_in_unmarked_working_costs_the_next_mark_only():
    other = next(word for word in FIRST.vocabulary if word != FIRST.example.target)
    astray = FIRST.replace(what_if={"context": FIRST.example.context, "target": other})
    y = [str(int(word == other)) for word in FIRST.vocabulary]
    paper = one(as_json(RIGHT, answers=work(astray, 4) | {"loss": RIGHT.answers["loss"], "y": y}))
    assert (lost(paper), paper.first_mistake.quantity, paper.first_mistake.stage) == (
        {"error": "slip"},
        "y",
        "error",
    )


@pytest.mark.parametrize("variant", LOADED[::2], ids=variant_id)
def test_a_workbook_asks_for_every_mark_in_other_variants_too(variant):
    made = student_files(Homework(Series(1, Size(4), variant), language="vi"))
    trace = step(Lesson.from_json(made["lesson-01.json"].decode()))
    answers = {name: trace.arrays[name].astype(str).tolist() for name in trace.main_quantities}
    paper = one(
        as_workbook(RIGHT._replace(answers=answers), made, lambda text: f"{float(text):.5f}"), name="a.xlsx"
    )
    assert (paper.score, paper.notes) == (len(trace.main_quantities), ())
    assert one(made["workbook-01.xlsx"], name="a.xlsx").score == 0


def test_a_changed_lesson_is_flagged_and_marked_as_issued():
    easy = FIRST.replace(learning_rate=0)
    paper = one(as_json(RIGHT._replace(lesson=easy, answers=work(easy, 4)), sheet=None), ISSUED)
    assert (paper.status, paper.sheet, list(lost(paper))) == ("changed", 1, ["w_out_new", "w_in_new"])
    assert "(learning_rate)" in paper.note("en")
    assert "would score 12 of 12" in paper.note("en")
    assert "as issued" in feedback.feedback_page(paper, paper.report, "en")
    assert "(w_in)" in filled(put("w_in", 7)).note("en")


def test_other_lessons_get_no_score():
    own = Lesson(text="a b c d", position=1)
    student = RIGHT._replace(lesson=own, answers=work(own, 4))
    papers = marked({"a.json": as_json(student), "b.json": as_json(student, sheet=None)}, ISSUED)
    assert [(each.status, each.score) for each in papers] == [("changed", None), ("not_issued", None)]
    assert papers[1].note("en").startswith("Its lesson is none of the issued sheets. On its own")


@pytest.mark.parametrize("sheet", [1, "01", "lesson-01.json", "0-1", "Worksheet 1"])
def test_the_lesson_settles_which_sheet_it_is(sheet):
    paper = one(as_json(RIGHT._replace(lesson=SECOND, answers=work(SECOND, 4)), sheet=sheet), ISSUED)
    assert (paper.sheet, paper.score, paper.note("en")) == (
        2,
        12,
        "It names sheet 1, but its lesson is sheet 2.",
    )


def test_an_answers_file_needs_the_one_sheet_that_it_can_be_for():
    bare = json.dumps(RIGHT.answers).encode()
    assert "no lesson" in one(bare).note("en")
    assert one(bare, ISSUED).status == "broken"
    papers = marked({"a.json": bare, "b.json": bare}, LONE)
    assert [(each.score, each.note("en")) for each in papers] == [(12, "It has no name.")] * 2
    assert "h twice" in one(b'{"h": null, ' + bare[1:], LONE).note("en")
    assert one(as_json(RIGHT._replace(lesson=SECOND, sheet=2)), LONE).status == "not_issued"
    assert "is a lesson" in one(SET["lesson-01.json"], LONE).note("en")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_as_systems_leave_them(encoding):
    content = as_json(RIGHT, student=" A\u0301nh\n ").decode().encode(encoding)
    junk = dict.fromkeys(["__MACOSX/w/._a.json", "w/.DS_Store", "w/~$a.xlsx"], b"\0")
    paper = one(zipped(junk | {"w/1/own.zip": zipped({"a.json.txt": content})}), name="class.zip")
    assert (paper.file, paper.student, paper.score, paper.notes) == ("w/1/own.zip/a.json.txt", "Ánh", 12, ())


@pytest.mark.parametrize(
    ("value", "why"), [("?", "not a finite number"), (datetime.date(2026, 1, 3), "date"), ("#DIV/0!", "DIV")]
)
def test_a_cell_that_is_no_number_costs_its_own_mark_and_is_named(value, why):
    paper = filled(put("h", value))
    assert (lost(paper), "h[1]" in paper.note("en"), why in paper.note("en")) == (
        {"h": "incomplete"},
        True,
        True,
    )


@pytest.mark.parametrize("cells", ["#REF!", "Worksheet!$B$1:$B$1048576"])
def test_a_table_that_has_lost_or_gained_cells_is_refused_under_the_students_name(cells):
    paper = filled(lambda book: setattr(book.defined_names["cbow_h"], "value", cells))
    assert (paper.student, paper.score, "lost or gained" in paper.note("en")) == ("Student 1", None, True)


def test_the_stages_are_counted_in_order_with_their_causes():
    mistakes = ["log_base_2", "log_base_10", "sum_for_mean", "log_base_10", None]
    files = {
        f"{n}.json": as_json(RIGHT, student=n, answers=work(FIRST, 4, each))
        for n, each in enumerate(mistakes)
    }
    hidden, loss = first_mistakes(marked(files))
    assert (hidden.stage, hidden.students, loss.stage) == ("hidden", 1, "loss")
    assert [("base 10" in str(why), count) for why, count in loss.causes] == [(True, 2), (False, 1)]


@pytest.mark.parametrize(("name", "part"), [("a.zip", "a.json"), ("a.xlsx", "[Content_Types].xml")])
def test_what_unpacks_to_ten_times_the_limit_is_refused_unread_and_stops_nothing(name, part, monkeypatch):
    packed = bytearray(zipped({part: b" " * 30_000_000}))
    struct.pack_into(
        "<I", packed, packed.rindex(b"PK\1\2") + 24, 10 * submissions.MOST_BYTES
    )  # its stated size
    monkeypatch.setattr(submissions, "MOST_BYTES", 3_000_000)
    tracemalloc.start()
    large, other = marked({name: bytes(packed), "b.json": as_json(RIGHT)})
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert ("large" in large.note("en"), other.score, peak < 20e6) == (True, 12, True)


def test_too_many_files_and_a_set_without_lessons_are_refused():
    with pytest.raises(InputError, match="up to 2,000 files"):
        submissions.from_uploads([("a.json", b"")] * 20_000)
    with pytest.raises(InputError, match="no lesson files"):
        submissions.read_issued(submissions.from_uploads([("worksheets.html", b"<p>")]))


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=6),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["h", "text"]), inner),
    max_leaves=4,
)


@seeded
@given(st.data())
def test_any_value_anywhere_in_a_hand_in_gives_a_score_or_a_reason(data):
    keys = part = copy.deepcopy(json.loads(as_json(RIGHT)))
    key = data.draw(st.sampled_from(list(part)))
    while isinstance(part[key], dict | list) and data.draw(st.booleans()):
        part = part[key]
        key = data.draw(st.sampled_from(list(part) if isinstance(part, dict) else range(len(part))))
    part[key] = data.draw(VALUES)
    paper = one(json.dumps(keys).encode(), ISSUED)
    assert paper.outcomes or paper.notes
    assert not paper.report or paper.report.lesson == FIRST
    assert all(write([paper], None, "en") for write in feedback.GRADEBOOKS.values())


WORKBOOK = as_workbook(RIGHT, SET)


@seeded
@given(st.integers(0, len(WORKBOOK) - 1), st.binary(min_size=1, max_size=4))
def test_a_damaged_workbook_keeps_its_marks_or_gives_a_reason(place, noise):
    paper = one(WORKBOOK[:place] + noise + WORKBOOK[place + len(noise) :], name="a.xlsx")
    assert (paper.score, bool(paper.notes)) in [(12, False), (None, True)]


def test_zeros_in_every_cell_earn_nothing():
    zeros = {name: np.full(np.shape(table), "0").tolist() for name, table in RIGHT.answers.items()}
    (paper,) = marked({"a.json": json.dumps(zeros).encode()}, LONE)
    assert (paper.score, paper.out_of) == (0, 12)


@pytest.mark.parametrize(
    ("name", "content", "note"),
    [
        ("a.json", as_json(RIGHT, student=["A"]), "must be a name in quotes"),
        ("a.json", as_json(RIGHT, answers=[]), "needs “answers”"),
        ("a.xlsx", b"\xd0\xcf\x11\xe0", "old or locked"),
        ("a.xlsx", as_workbook(RIGHT, SET, then=put("lesson", "x")), "hidden lesson is damaged"),
        ("a.zip", zipped({".DS_Store": b""}), "No hand-ins could be unpacked"),
    ],
    ids=range(5),
)
def test_a_file_that_cannot_be_marked_gets_a_row_that_says_why(name, content, note):
    paper = one(content, name=name)
    assert (paper.file, paper.status, note in paper.note("en")) == (name, "broken", True)


def test_an_empty_paper_scores_nothing_and_says_so():
    paper = one(as_json(RIGHT, answers={}))
    assert (paper.score, set(paper.outcomes.values()), paper.note("en")) == (
        0,
        {"blank"},
        "Nothing is filled in yet.",
    )


def test_two_sets_at_once_are_refused():
    with pytest.raises(InputError, match="two different sheets 1"):
        read_set({"a/lesson-01.json": SET["lesson-01.json"], "b/lesson-01.json": SET["lesson-02.json"]})
