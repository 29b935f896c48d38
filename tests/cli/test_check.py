import json

import pytest

from cbow_core.checking import printed
from cbow_core.lesson.presets import PRESETS
from tests.support import PUBLISHED, cbow


@pytest.fixture
def run(tmp_path):
    def check(lesson, answers, *flags):
        (tmp_path / "lesson.json").write_text(json.dumps(lesson))
        (tmp_path / "answers.json").write_text(answers, encoding="utf-16")
        return cbow("check", tmp_path / "lesson.json", tmp_path / "answers.json", *flags)

    return check


def test_json_and_the_exit_code_tell_of_a_slip(run):
    example = PUBLISHED["cbow_chapter"]
    done = run(example["lesson"], json.dumps(example["printed"]), "--format", "json")
    found = json.loads(done.stdout)
    assert (done.returncode, found["first_slip"]) == (1, "loss")
    slips = [(cell["quantity"], cell["index"]) for cell in found["cells"] if cell["verdict"] == "slip"]
    assert slips == [("loss", [])]
    assert run(example["lesson"], '{"h": ["0.3", null, "0,5"]}').returncode == 0


def test_the_hint_comes_before_the_answer(run):
    assert PUBLISHED["cbow_ziran_yuyan_chuli"]["printed"] == printed.ANSWERS
    files = PRESETS[printed.PRESET].keys, json.dumps(printed.ANSWERS)
    hinted = run(*files).stdout
    assert "The first mistake is in u[语言]" in hinted
    assert "0.12" not in hinted
    assert "0.25 × 0.3 + 0.45 × 0.1 = 0.12" in run(*files, "--show-answer").stdout


def test_a_damaged_answers_file_is_named(run):
    done = run({"text": "a b"}, '{"h": [')
    assert (done.returncode, done.stdout) == (2, "")
    assert "answers.json: The file is not valid JSON" in done.stderr


def test_swapped_files_are_told_from_a_bad_lesson(run):
    done = run({"h": ["0.3", "0.1"]}, '{"text": "a b"}')
    assert (done.returncode, "swapped" in done.stderr) == (2, True)
    done = run({"txet": "a b"}, '{"h": ["0.3", "0.1"]}')
    assert (done.returncode, "swapped" in done.stderr) == (2, False)
