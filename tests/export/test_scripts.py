"""The exported scripts run, and give the step's numbers. PyTorch's gradients are autograd's own."""

import ast
import importlib.util
import re

import numpy as np
import pytest

from cbow_core import Lesson, step
from cbow_core.export import FORMATS
from tests.support import ADDITIONS, PUBLISHED, VARIANTS, cbow, published_lesson, require

REPEATS = {"text": "a b a c d e", "window": 2, "position": 1, "dim": 3}


@pytest.fixture(params=["numpy", "pytorch"])
def kind(request):
    require(request.param == "numpy" or importlib.util.find_spec("torch"), "PyTorch")
    return request.param


def script(kind, lesson, language="en"):
    return FORMATS[kind].render(step(lesson), language).decode()


def run(source):
    """The script's variables, if its own comparison passes."""
    scope = {}
    exec(source, scope)
    return scope


def test_every_variant_and_under_each_objective_every_addition(kind):
    for place, variant in enumerate(VARIANTS):
        for addition in ADDITIONS[place % 8 :: 8]:
            lesson = Lesson(**REPEATS, **variant | addition, seed=place)
            updated = run(script(kind, lesson))["w_in_new"].tolist()
            np.testing.assert_allclose(updated, step(lesson)["w_in_new"], atol=1e-12)


@pytest.mark.parametrize("name", PUBLISHED)
def test_the_published_examples(kind, name):
    scope = run(script(kind, published_lesson(name)))
    for quantity, exact in PUBLISHED[name]["exact"].items():
        np.testing.assert_allclose(scope[quantity].tolist(), exact, atol=1e-9, err_msg=quantity)


@pytest.mark.parametrize("objective", ["softmax", "negative_sampling", "hierarchical_softmax"])
@pytest.mark.parametrize("architecture", ["cbow", "skipgram"])
def test_scores_that_would_overflow(kind, objective, architecture):
    lesson = Lesson(text="a b c", dim=1, position=1, objective=objective, architecture=architecture)
    lesson = lesson.replace(w_in=[[1]] * 3, w_out=[[1000, -999, 999][: len(lesson.outputs)]])
    assert run(script(kind, lesson))["loss"].item() == pytest.approx(step(lesson)["loss"])


@pytest.mark.parametrize("bias", [-0.3, -0.30000000000000004])
def test_a_relu_at_its_corner_passes_nothing_back(kind, bias):
    keys = {"text": "a b c", "position": 1, "combine": "sum", "activation": "relu"}
    lesson = Lesson(**keys, w_in=[[0.1, 0.5], [0, 0], [0.2, 0.5]], b_hidden=[bias, 0])
    assert run(script(kind, lesson))["grad_z"][0] == 0


def test_the_comparison_names_the_first_quantity_that_differs(kind, capsys):
    source = script(kind, published_lesson("cbow_i_love_learning"))
    with pytest.raises(AssertionError, match=r"\nu\n"):
        run(source.replace("u = h @ w_out", "u = 1.001 * h @ w_out"))
    assert capsys.readouterr().out == "h agrees:\n[0.35 0.6 ]\n"


def test_pytorch_leaves_the_way_back_to_autograd():
    source = script("pytorch", Lesson(**REPEATS))
    assert re.findall(r"^(?:error|grad_\w+) = (.*)", source, re.MULTILINE) == [
        "u.grad", "w_out.grad", "h.grad", "w_in.grad",
    ]  # fmt: skip


def test_words_are_only_ever_quoted_data(kind):
    words = ['"""', "');exit(#", "\\", "np.exp", "{0}", "学", "a\nb", "\u202e"]
    lesson = Lesson(examples=[{"context": words[1:], "target": words[0]}], objective="negative_sampling")
    source = script(kind, lesson, "zh")
    assert set(run(source)["vocabulary"]) == set(words)
    names = {node.id for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name)}
    assert "exit" not in names


def test_a_name_ending_in_py_gives_the_numpy_script(tmp_path):
    assert cbow("step", "--text", "I love learning", "--out", tmp_path / "mine.py").returncode == 0
    source = (tmp_path / "mine.py").read_text(encoding="utf-8")
    assert "torch" not in source
    assert run(source)["vocabulary"] == ["i", "love", "learning"]
