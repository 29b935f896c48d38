"""Windows' code pages, and machines that run out of something. Only a slip may exit with 1."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from cbow_core import cli
from tests.support import ROOT, cbow_process

LESSON = {"text": "tôi yêu 语言", "position": 1, "w_in": [[0.2, 0.4], [0, 0], [0.5, -0.8]]}


@pytest.fixture
def right_answers(tmp_path):
    (tmp_path / "lesson.json").write_text(json.dumps(LESSON))
    (tmp_path / "answers.json").write_text('{"h": ["0.35", "-0.2"]}')
    return "check", tmp_path / "lesson.json", tmp_path / "answers.json"


@pytest.mark.parametrize(
    ("code_page", "command", "sign"),
    [("cp1252", "check", "✓ 0.35"), ("cp1258", "train", "轮"), ("gbk", "worksheet", "bài tập")],
)
def test_output_in_a_windows_code_page_loses_no_character(right_answers, tmp_path, code_page, command, sign):
    arguments = {
        "check": right_answers[1:],
        "train": right_answers[1:2],
        "worksheet": ["--out", tmp_path / "bài tập"],
    }
    environment = os.environ | {"PYTHONIOENCODING": code_page, "CBOW_LANGUAGE": "zh"}
    done = cbow_process(command, *arguments[command], env=environment)
    assert (done.returncode, done.stderr) == (0, "")
    assert sign in done.stdout


@pytest.mark.parametrize(
    ("error", "words"), [(MemoryError, "ran out of memory"), (KeyError, "a fault of the program")]
)
def test_a_crash_is_not_taken_for_a_slip(monkeypatch, capsys, error, words):
    def crash(*_):
        raise error

    monkeypatch.setattr("cbow_core.cli.step.calculate", crash)
    monkeypatch.setattr(sys, "argv", ["cbow", "step", "--text", "a b"])
    with pytest.raises(SystemExit) as ending:
        cli.main()
    assert ending.value.code == 2
    assert words in capsys.readouterr().err


def run_into(output, arguments):
    command = [sys.executable, "-m", "cbow_core.cli", *arguments]
    return subprocess.run(command, stdout=output, stderr=subprocess.PIPE, encoding="utf-8", cwd=ROOT)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="this system has no device that is always full")
def test_a_full_disk_is_named(right_answers):
    with Path("/dev/full").open("wb") as full:
        done = run_into(full, [*right_answers, "--format", "json"])
    assert (done.returncode, done.stderr) == (2, "Reading or writing failed: No space left on device.\n")


def test_a_closed_pipe_is_not_taken_for_a_slip(right_answers):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as closed:
        assert run_into(closed, right_answers).returncode == 2
