"""A class of 40 through the real command."""

import csv
import io
import zipfile

import openpyxl
import pytest

from cbow_core.checking.practice import Size
from cbow_core.checking.series import Series
from cbow_core.checking.worksheets import worksheet_files
from tests.archives import zipped
from tests.marking.simulation import QUANTITIES, as_json, as_workbook, simulate
from tests.support import cbow, recalculate

# As text, with a decimal comma, as a number, and as a formula that LibreOffice is to work out.
WAYS_TO_TYPE = [str, lambda text: text.replace(".", ","), float, lambda text: f"=2*{text}/2"]


@pytest.fixture(scope="module")
def issued():
    return worksheet_files(Series(3, Size(4)), 11)


@pytest.fixture(scope="module")
def students(issued):
    return list(simulate(issued, 40))


def assert_planted(content, students):
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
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
    assert "Files: 43 · Marked: 40" in done.stdout
    assert f"{sum(each.first_slip == 'loss' for each in students)}  Measure the loss" in done.stdout

    results = zipfile.ZipFile(tmp_path / "m.zip")
    cut, shape, photo = assert_planted(results.read("gradebook.csv"), students)
    assert ("not valid JSON" in cut, "length 2" in shape, "not a hand-in" in photo) == (True, True, True)
    names = [row[1] for row in openpyxl.load_workbook(results.open("gradebook.xlsx")).active.iter_rows(2, 41)]
    assert [(cell.value, cell.data_type) for cell in names] == [(each.name, "s") for each in students]
    pages = [name for name in results.namelist() if name.startswith("feedback/")]
    assert len(pages) == 40
    page = results.read("feedback/for b A , B; C b.html").decode()
    assert "&lt;b&gt;&#34;A&#34;, B; C&lt;/b&gt;: 10 of 12" in page
    page = results.read("feedback/for 王小明.html").decode()
    assert "王小明: 9 of 12" in page
    assert f"✗ {students[2].answers['loss']}" in page
    assert "base 10" in page


def test_workbooks_saved_by_libreoffice_get_the_planted_marks(tmp_path, issued, students):
    for number, student in enumerate(students):
        (tmp_path / f"{number}.xlsx").write_bytes(as_workbook(student, issued, WAYS_TO_TYPE[number // 2 % 4]))
    saved = recalculate(tmp_path)
    (saved / "x-cut.xlsx").write_bytes((saved / "1.xlsx").read_bytes()[:3000])
    openpyxl.Workbook().save(saved / "y-other.xlsx")
    (saved / "z-unworked.xlsx").write_bytes(as_workbook(students[9], issued, WAYS_TO_TYPE[-1]))
    for junk in (".DS_Store", "~$1.xlsx", ".~lock.1.xlsx#", "Thumbs.db", "marks.csv"):
        (saved / junk).write_bytes(b"\0")
    assert cbow("mark", saved, "--out", saved / "marks.csv").returncode == 0
    cut, other, unworked = assert_planted((saved / "marks.csv").read_bytes(), students)
    assert ("can be read" in cut, "own workbook" in other, "no stored" in unworked) == (True, True, True)


def test_the_hand_ins_are_never_written_over(tmp_path):
    (path := tmp_path / "class.zip").write_bytes(content := zipped({"a.json": b"{}"}))
    done = cbow("mark", path, "--out", path)
    assert (done.returncode, "Choose another name" in done.stderr, path.read_bytes()) == (2, True, content)
