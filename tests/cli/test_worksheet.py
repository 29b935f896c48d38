import re
import zipfile

import pytest

from cbow_core import Lesson, check
from tests.support import cbow


def scores(page):
    """The cells of u in each document of a page."""
    tables = re.findall(r'<table data-quantity="u">.*?<tbody>(.*?)</tbody>', page, re.DOTALL)
    return [re.findall(r"<td[^>]*>(.*?)</td>", table) for table in tables]


def test_sheets_are_blank_and_the_key_answers_each_lesson_file(tmp_path):
    assert cbow("worksheet", "--count", 3, "--words", 4, "--out", tmp_path / "set").returncode == 0
    assert scores((tmp_path / "set/worksheets.html").read_text(encoding="utf-8")) == [[""] * 4] * 3
    key = scores((tmp_path / "set-key.html").read_text(encoding="utf-8"))
    assert len(set(map(tuple, key))) == 3
    for path, u in zip(sorted(tmp_path.glob("set/lesson-*.json")), key, strict=True):
        assert check(Lesson.load(path), {"u": u}).counts["right"] == 4


def test_a_lesson_of_ones_own_in_a_zip(tmp_path):
    (tmp_path / "own.json").write_text('{"text": "<b>x</b> y z", "tokenizer": "spaces"}')
    assert cbow("worksheet", tmp_path / "own.json", "--out", tmp_path / "all.zip").returncode == 0
    with zipfile.ZipFile(tmp_path / "all.zip") as archive:
        assert archive.namelist() == [
            "worksheets.html",
            "links.csv",
            "lesson-01.json",
            "sheet-01.html",
            "workbook-01.xlsx",
        ]
        assert "&lt;b&gt;x" in archive.read("worksheets.html").decode()
    assert (tmp_path / "all-key.html").exists()


def test_a_set_is_new_unless_a_seed_is_given(tmp_path):
    def lesson(*options):
        done = cbow("worksheet", "--out", tmp_path / "set", *options)
        assert ("only on this computer" in done.stdout, "shows the seed" in done.stdout) == (
            True,
            bool(options),
        )
        return Lesson.load(tmp_path / "set/lesson-01.json")

    assert lesson() != lesson()
    assert lesson("--seed", 0) == lesson("--seed", 0)


def test_a_set_written_over_another_leaves_none_of_it_and_all_other_files(tmp_path):
    (listed := tmp_path / "class.csv").write_text("Name\nA\nB\nC")
    assert cbow("worksheet", "--roster", listed, "--out", tmp_path / "set").returncode == 0
    for name in ("answer-key.html", "notes.txt"):
        (tmp_path / "set" / name).write_text("old")
    assert cbow("worksheet", "--out", tmp_path / "set").returncode == 0
    assert sorted(path.name for path in tmp_path.rglob("*")) == [
        *("class.csv", "lesson-01.json", "links.csv", "notes.txt", "set", "set-key.html", "sheet-01.html"),
        *("workbook-01.xlsx", "worksheets.html"),
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--count", 1000], "from 1 to 500"),
        (["--out", "x.pdf"], "print to PDF"),
        (["--ask", "h,los"], "Did you mean “loss”?"),
        (["--ask", "h=0"], "above 0"),
        (["--address", "lab.example.edu"], "must start with http"),
        (["--roster", "a.csv", "--count", 2], "Leave out --count"),
    ],
)
def test_bad_options_are_refused_and_write_nothing(tmp_path, monkeypatch, options, message):
    monkeypatch.chdir(tmp_path)
    done = cbow("worksheet", *options)
    assert (done.returncode, message in done.stderr, list(tmp_path.iterdir())) == (2, True, [])


def test_a_teachers_own_lessons_in_the_folder_are_not_taken_for_an_earlier_set(tmp_path):
    (folder := tmp_path / "course").mkdir()
    for name in ("lesson-1.json", "lesson-12.json"):
        (folder / name).write_text('{"text": "a b c"}')
    run = cbow("worksheet", folder / "lesson-1.json", "--out", folder)
    assert run.returncode == 2
    assert "lesson-12.json belongs to no earlier set" in run.stderr
    assert sorted(path.name for path in tmp_path.rglob("*.*")) == ["lesson-1.json", "lesson-12.json"]
    (folder / "lesson-12.json").unlink()
    assert cbow("worksheet", folder / "lesson-1.json", "--out", folder).returncode == 0
    assert (folder / "lesson-1.json").read_text() == '{"text": "a b c"}'
