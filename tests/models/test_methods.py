"""What every method gets: a lesson file, each format, the commands, practice and homework."""

import contextlib
import io
import json

import numpy as np
import pytest

from cbow_core import InputError, Lesson, preset, step
from cbow_core.checking import practice
from cbow_core.checking.issued import Sheet
from cbow_core.checking.series import Series, read_number
from cbow_core.export import FORMATS
from cbow_core.lesson import links
from cbow_core.lesson.editing import change
from cbow_core.marking import worksheets
from cbow_core.marking.hand_in import hand_in_file
from tests.export.test_sheet_program import content, in_node, typing
from tests.models.test_counting import TABLE, own_table, written
from tests.support import cbow

LESSONS = {
    "text": preset("counts-say-hello"),
    "table": own_table(TABLE),
    "attention": preset("attention-journey"),
    "causal": preset("attention-bank").replace(causal=True, sentence=1),
}
each_lesson = pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)


@each_lesson
def test_a_lesson_is_saved_and_linked_whole(lesson):
    assert Lesson.from_json(lesson.to_json()) == links.unpack(links.pack(lesson)) == lesson


@each_lesson
def test_every_format_is_written_and_the_scripts_agree(lesson):
    worked = step(lesson)
    files = {name: kind.render(worked) for name, kind in FORMATS.items()}
    assert list(json.loads(files["json"])["quantities"]) == worked.main_quantities
    for script in ("numpy", "pytorch"):
        pytest.importorskip("torch")
        with contextlib.redirect_stdout(io.StringIO()):
            exec(files[script].decode(), scope := {})
        for name in worked.main_quantities:
            np.testing.assert_allclose(np.asarray(scope[name]), worked.arrays[name], atol=1e-9)


@each_lesson
def test_the_commands_work_and_check_it(lesson, tmp_path):
    (file := tmp_path / "lesson.json").write_text(lesson.to_json())
    quantities = json.loads(cbow("step", file, "--format", "json").stdout)["quantities"]
    (answers := tmp_path / "answers.json").write_text(json.dumps(written(**quantities)))
    assert cbow("check", file, answers).returncode == 0
    name = list(quantities)[-1]
    answers.write_text(json.dumps(written(**{name: np.array(quantities[name]) + 0.3})))
    assert cbow("check", file, answers).returncode == 1


@pytest.mark.parametrize(
    "source", [("--method", "counts"), ("--method", "attention", "--causal"), "table", "attention"], ids=str
)
def test_homework_is_set_and_marked(source, tmp_path):
    if source in LESSONS:
        (tmp_path / "own.json").write_text(LESSONS[source].to_json())
        source = [tmp_path / "own.json"]
    assert cbow("worksheet", *source, "--count", 2, "--out", tmp_path / "set").returncode == 0
    (tmp_path / "in").mkdir()
    for place, row in enumerate((tmp_path / "set/links.csv").read_text().splitlines()[1:], 1):
        lesson = Lesson.load(tmp_path / f"set/lesson-{place:02}.json")
        worked = step(lesson)
        asked = [each.name for each in worked.plan.tables if each.earns_mark]
        answers = written(**{name: worked.arrays[name] for name in asked})
        (tmp_path / f"in/{place}.json").write_text(
            hand_in_file(f"s{place}", row.split(",")[1], lesson, answers)
        )
    assert cbow("mark", tmp_path / "in", "--out", tmp_path / "marks").returncode == 0
    header, *rows = (line.split(",") for line in (tmp_path / "marks/gradebook.csv").read_text().splitlines())
    assert [row[header.index("score")] for row in rows] == [str(len(asked))] * 2


@pytest.mark.parametrize(
    ("variant", "number"),
    [({"method": "counts"}, "7-2-counts"), ({"method": "attention", "causal": True}, "7-2-attention-causal")],
)
def test_a_sheets_number_leads_back_to_a_problem_that_suits_hand_work(variant, number):
    series = Series(7, variant=variant)
    found, place = read_number(series.number(2), Lesson(text="a b"))
    assert (series.number(2), found.problem(place)) == (number, series.problem(2))
    worked = step(series.problem(2))
    assert worked.plan.checking.drawbacks(worked) == 0


@pytest.mark.parametrize(
    ("number", "blank", "given"),
    [
        (
            "1-1-counts",
            "counts row_sums column_sums total ratio pmi ppmi singular_values vectors",
            "window size dim",
        ),
        ("1-1-counts:ppmi", "ratio pmi ppmi", "counts row_sums column_sums total"),
        ("1-1-attention-causal:attention", "scaled masked exps exp_sums attention", "scores d_k mask"),
    ],
)
def test_a_worksheet_leaves_blank_what_it_asks_and_gives_what_that_needs(number, blank, given):
    series, place = read_number(number.partition(":")[0], Lesson(text="a b"))
    tables = worksheets.tables_of(worksheets.blank(Sheet(number, series.problem(place)), "en"))
    assert [name for name, table in tables.items() if not table.cells[0][0]] == blank.split()
    assert {name for name, table in tables.items() if table.cells[0][0]} == set(given.split())


def test_the_keys_of_other_methods_change_no_word2vec_sheet():
    plain = Lesson(text="a b c")
    used = plain.replace(causal=True, w_key=np.eye(2), counts=np.eye(3))
    first, second = Series(3, like=plain), Series(3, like=used)
    assert (first.number(1), first.problem(1)) == (second.number(1), second.problem(1))


def test_a_table_of_zeros_gives_only_one_sheet(monkeypatch):
    monkeypatch.setattr(practice, "MOST_REPEATS", 5)
    with pytest.raises(InputError, match="so many different sheets"):
        Series(0, like=own_table(np.zeros((2, 2)))).problem(2)


def test_a_persons_own_table_outlives_any_text():
    lesson = change(own_table(TABLE), text="quite other words here")
    assert step(lesson)["counts"].equals(step(own_table(TABLE))["counts"])
    assert lesson.vocabulary == ("quite", "other", "words", "here")
    with pytest.raises(InputError, match="no text for word2vec"):
        step(own_table(TABLE).with_method("word2vec"))


def test_attentions_matrices_follow_the_dimension():
    lesson = change(preset("attention-journey"), dim=4)
    assert (np.shape(lesson.w_key), lesson.w_key[:3]) == ((4, 2), preset("attention-journey").w_key)
    assert np.shape(change(Lesson(text="a b", w_query=[[1], [2]]), method="attention").w_key) == (2, 1)
    assert change(preset("attention-bank"), dim=3).w_value == ((1, 0, 0), (0, 1, 0), (0, 0, 1))


def test_the_browser_shows_pythons_digits_and_waits_only_for_the_svd():
    huge = LESSONS["causal"].replace(w_query=np.eye(2) * 1e4)
    worked = [*map(step, [*LESSONS.values(), huge, own_table(np.zeros((2, 3)))])]
    sent = [[content(each)] for each in worked] + [[content(worked[0]), typing("counts", [0, 0], 14)]]
    *unedited, edited = in_node("(each) => parts(after(...each))", sent)
    for browsers, calculation in zip(unedited, worked, strict=True):
        pythons = content(calculation, as_program=False)["tables"]
        assert {name: browsers["tables"][name]["text"] for name in pythons} == {
            name: table["text"] for name, table in pythons.items()
        }
    assert edited["tables"]["total"]["text"] == ["28"]
    waiting = {name for name, table in edited["tables"].items() if table.get("isOutdated")}
    assert waiting == {"singular_values", "vectors", "share", "restored"}
