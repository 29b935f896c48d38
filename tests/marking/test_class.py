"""A class of 15 through the real command."""

import zipfile
from pathlib import Path

import openpyxl
import pytest

from cbow_core import Lesson
from cbow_core.checking.practice import Size
from cbow_core.checking.series import Series
from cbow_core.marking import submissions
from cbow_core.marking.homework import Homework, student_files
from tests.archives import zipped
from tests.marking.simulation import QUANTITIES, as_json, as_workbook, marked, rows_of, simulate
from tests.support import cbow, recalculate

RELEASED = Path(__file__).with_name("released")
# As text, with a decimal comma, as a number, and as a formula that LibreOffice is to work out.
WAYS_TO_TYPE = [str, lambda text: text.replace(".", ","), float, lambda text: f"=2*{text}/2"]


@pytest.fixture(scope="module")
def issued():
    return student_files(Homework(Series(3, Size(4)), 5))


@pytest.fixture(scope="module")
def students(issued):
    return list(simulate(issued, 15))


def assert_planted(content, students):
    rows = rows_of(content)
    assert len(rows) == len(students) + 3
    for row, student in zip(rows, students, strict=False):
        guard = "'" if student.name[0] in "=@-" else ""
        assert row | {"file": ""} == {
            "file": "",
            "student": guard + student.name,
            "sheet": str(student.sheet),
            "score": str(12 - len(student.lost)),
            "out_of": "12",
            "first_slip": student.first_slip,
            "cause": student.cause,
            "status": "marked",
            "note": "",
            **{name: str(int(name not in student.lost)) for name in QUANTITIES},
        }
    assert [(row["status"], row["score"]) for row in rows[-3:]] == [("broken", "")] * 3
    return [row["note"] for row in rows[-3:]]


def test_json_hand_ins_in_a_zip_get_the_planted_marks(tmp_path, issued, students):
    hand_ins = {f"class/{number}/hand-in.json": as_json(each) for number, each in enumerate(students)}
    hand_ins["x-cut.json"] = as_json(students[0])[:99]
    hand_ins["y-shape.json"] = as_json(students[9], answers={"h": ["1", "2", "3"]})
    hand_ins["z-photo.jpg"] = b"\xff\xd8\xff"
    (tmp_path / "class.zip").write_bytes(zipped(hand_ins))
    (tmp_path / "set.zip").write_bytes(zipped(issued))
    done = cbow(
        "mark", tmp_path / "class.zip", "--against", tmp_path / "set.zip", "--out", tmp_path / "m.zip"
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert "Files: 18 · Marked: 15" in done.stdout
    assert f"{sum(each.first_slip == 'loss' for each in students)}  Measure the loss" in done.stdout

    results = zipfile.ZipFile(tmp_path / "m.zip")
    cut, shape, photo = assert_planted(results.read("gradebook.csv"), students)
    assert ("not valid JSON" in cut, "length 2" in shape, "not a hand-in" in photo) == (True, True, True)
    names = [row[1] for row in openpyxl.load_workbook(results.open("gradebook.xlsx")).active.iter_rows(2, 16)]
    assert [(cell.value, cell.data_type) for cell in names] == [(each.name, "s") for each in students]
    pages = [name for name in results.namelist() if name.startswith("feedback/")]
    assert len(pages) == 15
    page = results.read("feedback/for b A , B; C b.html").decode()
    assert "&lt;b&gt;&#34;A&#34;, B; C&lt;/b&gt;: 10 of 12" in page
    page = results.read("feedback/for 王小明.html").decode()
    assert "王小明: 9 of 12" in page
    assert f"✗ {students[2].answers['loss']}" in page
    assert "base 10" in page


def test_workbooks_saved_by_libreoffice_get_the_planted_marks(tmp_path, issued, students):
    saving = students[:8]  # who between them have every name, mistake and way to type
    for number, student in enumerate(saving):
        (tmp_path / f"{number}.xlsx").write_bytes(as_workbook(student, issued, WAYS_TO_TYPE[number // 2 % 4]))
    saved = recalculate(tmp_path)
    (saved / "x-cut.xlsx").write_bytes((saved / "1.xlsx").read_bytes()[:3000])
    openpyxl.Workbook().save(saved / "y-other.xlsx")
    (saved / "z-unworked.xlsx").write_bytes(as_workbook(students[9], issued, WAYS_TO_TYPE[-1]))
    for junk in (".DS_Store", "~$1.xlsx", ".~lock.1.xlsx#", "Thumbs.db", "marks.csv"):
        (saved / junk).write_bytes(b"\0")
    assert cbow("mark", saved, "--out", saved / "marks.csv").returncode == 0
    cut, other, unworked = assert_planted((saved / "marks.csv").read_bytes(), saving)
    assert ("can be read" in cut, "own workbook" in other, "no stored" in unworked) == (True, True, True)


def test_the_hand_ins_are_never_written_over(tmp_path):
    (path := tmp_path / "class.zip").write_bytes(content := zipped({"a.json": b"{}"}))
    done = cbow("mark", path, "--out", path)
    assert (done.returncode, "Choose another name" in done.stderr, path.read_bytes()) == (2, True, content)


def test_results_written_over_earlier_ones_leave_none_of_those(tmp_path, students):
    for student in students[1:3]:
        (tmp_path / "a.json").write_bytes(as_json(student))
        assert cbow("mark", tmp_path, "--out", tmp_path).returncode == 0
    assert [path.name for path in (tmp_path / "feedback").iterdir()] == ["for 王小明.html"]
    assert [row["file"] for row in rows_of((tmp_path / "gradebook.csv").read_bytes())] == ["a.json"]


@pytest.mark.parametrize("options", [[], ["--encoding", "gbk"]])
def test_names_in_gbk_lose_no_student(tmp_path, students, options):
    """The last byte of 誠 is a backslash."""
    names = ["学生乙", "学生誠"]
    content = zipped({f"{at}_____.json": as_json(students[0], student=name) for at, name in enumerate(names)})
    for at, name in enumerate(names):
        content = content.replace(f"{at}_____".encode(), name.encode("gbk"))
    (tmp_path / "class.zip").write_bytes(content)
    assert cbow("mark", tmp_path / "class.zip", "--out", tmp_path / "m.csv", *options).returncode == 0
    rows = rows_of((tmp_path / "m.csv").read_bytes())
    assert sorted((row["student"], row["score"]) for row in rows) == [(name, "12") for name in names]
    assert not options or [row["file"] for row in rows] == [f"{name}.json" for name in names]


@pytest.mark.parametrize("options", [[], ["--against", RELEASED / "set.zip"]])
def test_a_set_that_an_earlier_release_issued_gets_the_gradebook_that_it_wrote(tmp_path, options):
    assert cbow("mark", RELEASED / "hand-ins", "--out", tmp_path / "m.csv", *options).returncode == 0
    assert rows_of((tmp_path / "m.csv").read_bytes()) == rows_of((RELEASED / "gradebook.csv").read_bytes())


def test_the_numbers_that_an_earlier_release_issued_open_the_same_problems():
    issued = submissions.read_issued(submissions.from_paths([RELEASED / "set.zip"]))
    assert [sheet.number for sheet in issued.values()] == ["7-1-w4", "7-2-w4", "7-3-w4"]
    assert all(sheet.terms.problem(Lesson(text="x y")) == sheet.lesson for sheet in issued.values())
    (paper,) = marked({"d.json": (RELEASED / "own-text.json").read_bytes()})
    assert (paper.status, paper.number.text, paper.score, paper.notes) == ("marked", "4-2-t49392", 11, ())
