"""Class lists in the layouts of three course sites, from making the homework to importing its marks."""

import csv
import io
from unittest.mock import ANY

import openpyxl
import pytest

from cbow_core import InputError
from cbow_core.checking.series import Series
from cbow_core.marking import feedback, gradebook
from cbow_core.marking.homework import Homework, class_links, student_files
from cbow_core.marking.roster import read_roster
from tests.marking.simulation import handed_in, marked, read_set, rows_of
from tests.support import cbow

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (88),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
"Nguyễn, Ánh",501,0071,anguyen,NLP,9.00,90.00
"Lee, Sam",502,0072,slee,NLP,-1.50,
"Lee, Sam",503,0073,slee2,NLP,,
"""
MOODLE = """First name,Last name,ID number,Institution,Email address,Assignment: One (Real)
Ánh,Nguyễn,0071,,anguyen@example.edu,9.00
Sam,Lee,0072,,slee@example.edu,-
Sam,Lee,0073,,slee2@example.edu,-
"""
MOODLE_WORKSHEET = """Identifier,Full name,Email address,Status,Grade,Maximum grade,Last modified (grade)
Participant 811,Ánh Nguyễn,anguyen@example.edu,Submitted,,100.00,-
Participant 812,Sam Lee,slee@example.edu,Submitted,,100.00,-
Participant 813,Sam Lee,slee2@example.edu,No submission,,100.00,-
"""
BLACKBOARD = """"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"Total [Total Pts: 10] |991"
"Nguyễn"\t"Ánh"\t"anguyen"\t"0071"\t"9.00"
"Lee"\t"Sam"\t"slee"\t"0072"\t""
"Lee"\t"Sam"\t"slee2"\t"0073"\t""
"""


def table(text):
    return [
        [cell.strip() for cell in row]
        for row in csv.reader(io.StringIO(text), delimiter="\t" if "\t" in text else ",")
    ]


def workbook(text):
    book = openpyxl.Workbook()
    for row in [["NLP, autumn term"], [], *table(text)]:
        book.active.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


LISTS = {
    "Canvas": (CANVAS, CANVAS.encode("utf-8-sig")),
    "Moodle": (MOODLE, MOODLE.encode()),
    "Moodle, Excel": (MOODLE, workbook(MOODLE)),
    "Moodle's worksheet": (MOODLE_WORKSHEET, MOODLE_WORKSHEET.encode()),
    "Blackboard": (BLACKBOARD, BLACKBOARD.encode("utf-16")),
}


def sheets_for(text):
    return list(Homework(Series(1), roster=read_roster(text.encode()), is_private=True).sheets())


def results(files, text):
    return [(paper.status, paper.score) for paper in marked(files, roster=read_roster(text.encode()))]


@pytest.mark.parametrize(("text", "content"), LISTS.values(), ids=LISTS)
def test_the_gradebook_keeps_the_list_and_matches_by_sheet(tmp_path, text, content):
    (listed := tmp_path / "class.xls").write_bytes(content)
    assert (
        cbow("worksheet", "--roster", listed, "--ask", "h,u=2,p", "--out", tmp_path / "set").returncode == 0
    )
    files = {path.name: path.read_bytes() for path in (tmp_path / "set").iterdir()}
    first, _, third = read_set(files).values()
    sent = rows_of((tmp_path / "set-students.csv").read_bytes())
    assert (len(sent), sent[2]["number"], sent[2]["file"]) == (3, third.number, "sheet-03.html")

    (tmp_path / "in").mkdir()
    (tmp_path / "in/1.json").write_bytes(handed_in(third, "Sam Lee", "dropped_term"))
    (tmp_path / "in/2.json").write_bytes(handed_in(first, "me :)"))
    done = cbow("mark", tmp_path / "in", "--roster", listed, "--out", tmp_path / "m.csv")
    assert "Missing: 1" in done.stdout
    written, own = (tmp_path / "m.csv").read_bytes(), table(text)
    assert [row[: len(own[0])] for row in table(written.decode("utf-8-sig"))] == own
    assert [(row["status"], row["score"], row["u"], row["note"]) for row in rows_of(written)[-3:]] == [
        ("marked", "4", "2", ""),
        ("missing", "", "", ""),
        ("marked", "2", "0", ""),
    ]


def test_students_files_hold_nobodys_name_or_id_and_feedback_only_their_own():
    homework = Homework(Series(1), roster=read_roster(CANVAS.encode()), is_private=True)
    for name, content in student_files(homework).items():
        assert not [each for each in ("Nguy", "Lee,", "anguyen", "slee2") if each.encode() in content], name
    assert b"slee2" in class_links(homework, homework.roster)
    first = next(homework.sheets())
    papers = marked(
        {"a.json": handed_in(first, "Anh"), "b.json": handed_in(first, "slee")}, roster=homework.roster
    )
    made = feedback.results(papers, homework.roster, "en")
    assert b"slee" not in made["feedback/for Nguyễn, Ánh anguyen.html"]
    assert "Nguy" not in made["feedback/for Lee, Sam slee.html"].decode()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            CANVAS,
            [
                ["Section", ANY],
                ["", ""],
                ["", "12"],
                ["NLP", "11"],
                ["NLP", ""],
                ["NLP", ""],
            ],
        ),
        (MOODLE_WORKSHEET, [["Grade", "Maximum grade"], ["91.67", "100.00"], ["", "100.00"], ["", "100.00"]]),
    ],
    ids=["Canvas", "Moodle's worksheet"],
)
def test_the_file_for_the_course_site_has_the_scores_and_no_other_rows(text, expected):
    roster = read_roster(text.encode())
    papers = marked(
        {"a.json": handed_in(sheets_for(text)[0], mistake="log_base_10"), "x.jpg": b""}, roster=roster
    )
    rows = table(gradebook.for_upload(papers, roster, "en").decode("utf-8-sig"))
    assert [row[4:6] for row in rows] == expected


def test_a_list_that_was_sorted_lost_its_zeros_and_changed_its_students_still_matches():
    first, second, third = sheets_for("Name,ID\nAnn,007\nSam,008\nSam,009")
    files = {"a.json": handed_in(first, "x"), "b.json": handed_in(second, "Sam", "log_base_10")}
    later = "Name,ID\nNew,1\nSam,9\nSam,8\nAnn,7"
    assert results(files, later) == [("missing", None), ("missing", None), ("marked", 11), ("marked", 12)]
    stray, gone = marked(
        {"a.json": handed_in(first, "Ann"), "c.json": handed_in(third, "Sam")},
        roster=read_roster(b"Name,ID\nAnn,5"),
    )
    assert (stray.score, "matched by name" in stray.note("en")) == (12, True)
    assert (gone.score, gone.listed, "could not be matched" in gone.note("en")) == (12, None, True)


def test_sheets_made_without_a_list_are_matched_by_id_or_name_and_never_by_a_guess():
    first, second, third = Homework(Series(1), 3).sheets()
    files = {
        "a.json": handed_in(third, "anh nguyen"),
        "leesam_503_9_a.json": handed_in(first, "Sam Lee", "log_base_10"),
        "z.json": handed_in(second, "Sam Lee"),
    }
    assert results(files, CANVAS) == [("marked", 12), ("missing", None), ("marked", 11), ("marked", 12)]


def test_a_second_hand_in_for_a_row_is_kept_and_another_students_sheet_is_noted():
    text = "Name\nAnn\nBo\nCy"
    ann, _, cy = sheets_for(text)
    files = {
        "1.json": handed_in(ann, "Bo"),
        "2.json": handed_in(ann, "Ann", "log_base_10"),
        "3.json": handed_in(cy, "Cy", "log_base_10"),
        "4.json": handed_in(cy, "Cy"),
    }
    papers = marked(files, roster=read_roster(text.encode()))
    assert [(each.file, each.score) for each in papers] == [
        ("2.json", 11),
        ("1.json", 12),
        ("4.json", 12),
        ("3.json", 11),
    ]
    assert "issued to Ann, but the hand-in names Bo" in papers[1].note("en")
    assert "3.json is another hand-in for this student" in papers[2].note("en")
    assert "The row of Cy already holds 4.json" in papers[3].note("en")


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("Cy,1,x", "its id “1” is also in row 2"),
        (",,x", "it has neither"),
        ("Lee, Cy,3,x", "it has more cells"),
    ],
)
def test_a_bad_row_or_file_is_named_and_the_rest_of_the_class_is_marked(tmp_path, row, message):
    good = "Name,ID,Group\nAnn,1,x\nBo,202,x\n"
    (listed := tmp_path / "class.csv").write_text(f"{good}\n{row}\n")
    done = cbow("worksheet", "--roster", listed, "--out", tmp_path / "set")
    assert (done.returncode, f"Row 5 of the class list: {message}" in done.stderr) == (2, True)
    (tmp_path / "a.json").write_bytes(handed_in(sheets_for(good)[0]))
    (tmp_path / "bo_202_1_a.json").write_bytes(b"{")
    done = cbow("mark", tmp_path, "--roster", listed, "--out", tmp_path / "m.csv")
    assert f"Row 5 of the class list: {message}" in done.stdout
    assert "bo_202_1_a.json: The file is not valid JSON" in done.stdout
    rows = rows_of((tmp_path / "m.csv").read_bytes())
    assert [(row["status"], row["score"]) for row in rows[:2]] == [("marked", "12"), ("broken", "")]
    assert len(rows) == 3


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Ann\nBo", "no row of headings"),
        ("", "no row of headings"),
        ("Name\n", "no students"),
        ("Name" + "\nA" * 501, "up to 500"),
    ],
    ids=range(4),
)
def test_a_list_that_cannot_be_used_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        read_roster(text.encode())


def test_a_lists_own_text_stays_text_and_its_headings_stay_its_own():
    roster = read_roster(b"Name,=cmd,score\n=1+1,x,5")
    (row,) = rows_of(gradebook.as_csv(marked({}, roster=roster), roster, "en"))
    assert (row["Name"], row["'=cmd"], row["score"], row["score (2)"]) == ("'=1+1", "x", "5", "")


@pytest.mark.parametrize(
    "text",
    [
        "Class list\n\nid;NAME\n007;Ann Lee\n\n008;Bo\n",
        "Quiz,ID,Student\n10,,Points Possible\n9,007,Ann Lee\n8,008,Bo\n17,,Total",
        "学号,姓名\n007,Ann Lee\n008,Bo",
        "MSSV,Họ,Tên\n007,Ann,Lee\n008,,Bo",
    ],
)
def test_lists_as_teachers_save_them(text):
    roster = read_roster(text.encode())
    assert [(each.name, *each.ids) for each in roster.students] == [("Ann Lee", "007"), ("Bo", "008")]
    assert roster.problems == []


def test_each_set_has_its_own_column_and_last_weeks_hand_in_does_not_set_its_points():
    roster = read_roster(CANVAS.encode())
    old = sheets_for(CANVAS)
    new = list(Homework(Series(2), roster=roster, ask="forward", is_private=True).sheets())

    def uploaded(sheets):
        papers = marked(
            {f"{at}.json": handed_in(each, f"x{at}") for at, each in enumerate(sheets)}, roster=roster
        )
        notes = ["another homework" in paper.note("en") for paper in papers]
        return [row[-1] for row in table(gradebook.for_upload(papers, roster, "en").decode())], notes

    (last_week, *_), notes = uploaded(old)
    assert (last_week[:-6], notes) == ("CBOW Lab homework ", [False] * 3)
    (this_week, _, points, *_), notes = uploaded([old[0], *new[1:]])
    assert (this_week != last_week, points, notes) == (True, "6", [True, False, False])
