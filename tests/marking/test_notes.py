"""What marking says of a class with no flag given: each note where it is true, and nowhere else."""

import json

import pytest

from benchmarks.fair_notes import simulate
from cbow_core import Lesson
from cbow_core.checking.series import Series
from cbow_core.marking import feedback
from cbow_core.marking.homework import Homework
from tests.checking.student import work
from tests.marking.simulation import handed_in, marked

SEEDED = list(Homework(Series(7), 3).sheets())
PRIVATE = list(Homework(Series(7), 3, is_private=True).sheets())
OWN_TEXT = list(Homework(Series(7, like=Lesson(text="one two three")), 3, is_private=True).sheets())
A, B, C = PRIVATE
ISSUED = dict(enumerate(PRIVATE, 1))
with_and_without_the_set = pytest.mark.parametrize("issued", [ISSUED, None], ids=["set", "no set"])


def notes(papers):
    return [paper.note("en") for paper in papers]


def on_lesson(sheet, lesson):
    return handed_in(sheet, lesson=json.loads(lesson.to_json()), answers=work(lesson, 4))


@pytest.mark.parametrize("sheet", [SEEDED[1], B, OWN_TEXT[1]], ids=lambda sheet: sheet.number)
def test_other_weights_under_a_sheets_number_are_changed_even_without_the_set(sheet):
    easy = sheet.lesson.replace(w_in=[[0.1, 0.1]] * 3)
    honest, changed = marked({"a.json": handed_in(sheet)}) + marked({"a.json": on_lesson(sheet, easy)})
    assert (honest.status, honest.score, honest.notes) == ("marked", 12, ())
    assert (changed.status, changed.report.lesson, changed.outcomes["h"]) == ("changed", sheet.lesson, "slip")
    assert changed.note("en") == (
        "The lesson was changed (w_in). It is marked against the sheet as issued. "
        "On its own lesson it would score 12 of 12."
    )


def test_another_text_or_an_edited_number_is_changed_and_gets_no_score():
    other_text = on_lesson(OWN_TEXT[0], Lesson(text="x y z", position=1))
    for content in (other_text, handed_in(A, sheet=f"{A.number}:h")):
        (paper,) = marked({"a.json": content})
        assert (paper.status, paper.score) == ("changed", None)
        assert "does not fit its number" in paper.note("en")


def test_a_title_is_no_change_and_a_number_needs_no_lesson():
    titled, bare = on_lesson(A, A.lesson.replace(title="Week 3")), handed_in(B, "B", lesson=None)
    assert [(each.score, each.notes) for each in marked({"a.json": titled, "b.json": bare})] == [(12, ())] * 2


@with_and_without_the_set
def test_one_sheet_under_two_names_is_noted_on_both_and_in_neither_students_feedback(issued):
    files = {"a.json": handed_in(A, "Ann"), "b.json": handed_in(A, "Bo"), "c.json": handed_in(C, "Cy")}
    papers = marked(files, issued)
    assert [paper.score for paper in papers] == [12] * 3
    assert notes(papers) == [f"{file}.json is the same sheet, 1, under another name." for file in "ba"] + [""]
    assert "b.json" not in feedback.feedback_page(papers[0], papers[0].report, "en")
    assert notes(marked(files, issued, shared=True)) == [""] * 3


@with_and_without_the_set
def test_a_class_with_more_students_than_sheets_was_meant_to_share(issued):
    files = {f"{at}.json": handed_in(PRIVATE[at % 3], f"Student {at}") for at in range(5)}
    assert notes(marked(files, issued)) == [""] * 5


@with_and_without_the_set
@pytest.mark.parametrize("mistake", [None, "y_minus_p"])
def test_answers_that_fit_another_sheet_are_noted(issued, mistake):
    copied = handed_in(A, "Ann", answers=work(B.lesson, 4, mistake))
    assert notes(marked({"a.json": copied, "b.json": handed_in(B, "Bo", mistake)}, issued)) == [
        "Answers that are wrong for this sheet are right for sheet 2.",
        "",
    ]


def test_a_seeded_number_leads_to_the_sheets_before_it():
    (paper,) = marked({"a.json": handed_in(SEEDED[2], answers=work(SEEDED[0].lesson, 3))})
    assert paper.note("en").endswith("right for sheet 1.")


def test_two_short_numbers_may_fit_another_sheet_by_luck():
    (paper,) = marked({"a.json": handed_in(A, answers={"h": work(B.lesson, 4)["h"]})}, ISSUED)
    assert (paper.outcomes["h"], paper.notes) == ("slip", ())


def test_a_hand_in_without_a_number_is_noted_in_a_class_that_has_them():
    files = {
        "a.json": handed_in(A, "Ann"),
        "b.json": handed_in(B, "Bo"),
        "c.json": handed_in(C, "Cy", sheet=None),
    }
    assert [note[:24] for note in notes(marked(files))] == ["", "", "Unlike most of the class"]


@pytest.mark.parametrize(
    "name",
    [
        "Student A_10{}_assignsubmission_file/hand-in.json",
        "studenta_10{}_77_hand-in.json",
        "Week 3_user{}_attempt_2026-01-05-10-00-00_hand-in.json",
    ],
)
def test_two_students_with_one_name_and_the_same_right_answers_are_both_scored(name):
    first, second = name.format(1), name.format(2)
    papers = marked(dict.fromkeys([first, second], handed_in(A, "Student A")))
    assert [(paper.status, paper.score) for paper in papers] == [("marked", 12)] * 2
    assert notes(papers) == [f"{file} has the same name. Both are marked." for file in (second, first)]
    pages = [f"feedback/for Student A{each}.html" for each in ("", " (2)")]
    assert list(feedback.results(papers, None, "zh"))[2:] == pages


@pytest.mark.parametrize("copy", ["a (1).json", "a - Copy.json", "a.json.txt"])
def test_a_copy_of_a_file_counts_once(copy):
    first, second = marked(dict.fromkeys(["a.json", copy], handed_in(A)))
    assert (first.score, first.notes, second.status, second.score) == (12, (), "repeated", None)
    assert second.note("en").startswith("It is a copy of a.json")


def test_what_a_course_site_adds_beside_a_file_gets_no_row_unless_it_stands_alone():
    files = {
        "Ann_101_assignsubmission_file/hand-in.json": handed_in(A, "Ann"),
        "Ann_101_assignsubmission_onlinetext/onlinetext.html": b"<p>Here it is</p>",
        "Bo_102_assignsubmission_onlinetext/onlinetext.html": b"<p>h = 0.3</p>",
        "Week 3_cy_attempt_2026-01-05-10-00-00.txt": b"Name: Cy (cy)",
        "Week 3_cy_attempt_2026-01-05-10-00-00_hand-in.json": handed_in(C, "Cy"),
    }
    assert [(paper.file[:2], paper.score) for paper in marked(files)] == [
        ("An", 12),
        ("Bo", None),
        ("We", 12),
    ]


@pytest.mark.parametrize("seed", [3, 4])
def test_no_honest_paper_of_a_simulated_class_gets_a_note(seed):
    counts, _ = simulate(seed, students=12)
    assert (counts["honest papers"], counts["of them with a note"]) == (12, 0)
    assert counts["of them with a mistake"] > 0
