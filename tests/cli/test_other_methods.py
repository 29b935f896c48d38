"""What a lesson's method cannot do is refused, and never done by another method or left out in silence."""

import json

import pytest

from cbow_core import InputError, Lesson, train
from tests.support import cbow


@pytest.mark.parametrize("method", ["counts", "attention"])
def test_only_word2vec_is_trained(method, tmp_path):
    lesson, path, saved = Lesson(text="a b c", method=method), tmp_path / "in.json", tmp_path / "out.json"
    with pytest.raises(InputError, match=f"method is “{method}”"):
        train(lesson)
    path.write_text(lesson.to_json())
    run = cbow("train", path, "--save", saved)
    assert (run.returncode, run.stdout, saved.exists()) == (2, "", False)
    assert run.stderr.startswith("Only word2vec is trained")


@pytest.mark.parametrize(
    ("command", "method", "flag"),
    [
        ("step", "word2vec", "--causal"),
        ("step", "counts", "--causal"),
        ("step", "counts", "--w-in w.csv"),
        ("step", "attention", "--w-out w.csv"),
        ("step", "attention", "--b-out w.csv"),
        ("step", "attention", "--window 2"),
        ("worksheet", "word2vec", "--causal"),
        ("worksheet", "counts", "--architecture skipgram"),
        ("worksheet", "attention", "--learning-rate 0.5"),
    ],
)
@pytest.mark.parametrize("has_file", [False, True])
def test_a_flag_of_another_method_is_refused(command, method, flag, has_file, tmp_path):
    (path := tmp_path / "lesson.json").write_text(Lesson(text="a b c", method=method).to_json())
    text = ["--text", "a b c"] if command == "step" else []
    source = [path] if has_file else ["--method", method, *text]
    run = cbow(command, *source, *flag.split(), "--out", tmp_path / "out")
    assert (run.returncode, [*tmp_path.iterdir()]) == (2, [path])
    assert run.stderr.startswith(f"The method “{method}” does not use {flag.split()[0]}.")


def test_a_text_is_not_counted_beside_an_own_table(tmp_path):
    path = tmp_path / "lesson.json"
    path.write_text(Lesson(method="counts", vocabulary=["a", "b"], counts=[[0, 1], [2, 0]]).to_json())
    run = cbow("step", path, "--text", "c d")
    assert (run.returncode, run.stdout) == (2, "")
    assert "own table of counts, so it does not use --text" in run.stderr


def test_attention_reads_w_in_from_a_file(tmp_path):
    (path := tmp_path / "w.csv").write_text("a,0.1,0.2\nb,0.3,0.4")
    run = cbow("step", "--text", "a b", "--method", "attention", "--w-in", path, "--format", "json")
    assert json.loads(run.stdout)["quantities"]["v"] == [[0.1, 0.2], [0.3, 0.4]]  # W_V is the identity
