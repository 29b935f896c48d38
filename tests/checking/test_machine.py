"""Marking the numbers that a student's program gives."""

import importlib.util
import json

import numpy as np
import pandas as pd
import pytest

from cbow_core import InputError, Lesson, check, step
from tests.checking.student import random_lesson
from tests.support import cbow, published_lesson, require

LOVE = published_lesson("cbow_i_love_learning")


def program(lesson, dtype=np.float32):
    """CBOW as a student codes it."""
    w_in, w_out = np.array(lesson.w_in, dtype), np.array(lesson.w_out, dtype)
    context = [lesson.vocabulary.index(word) for word in lesson.example.context]
    target = lesson.vocabulary.index(lesson.example.target)
    h = w_in[context].mean(axis=0)
    u = h @ w_out
    p = np.exp(u) / np.exp(u).sum()
    error = p - np.eye(len(p), dtype=dtype)[target]
    grad_w_in = np.zeros_like(w_in)
    np.add.at(grad_w_in, context, w_out @ error / len(context))
    return {
        "h": h, "u": u, "exp_u": np.exp(u), "p": p, "loss": -np.log(p[target]), "error": error,
        "grad_w_out": np.outer(h, error), "grad_h": w_out @ error, "grad_w_in": grad_w_in,
        "w_in_new": w_in - lesson.learning_rate * grad_w_in,
    }  # fmt: skip


def each_lesson():
    for seed in range(8):
        lesson = random_lesson(seed, init=["tidy", "uniform", "small", "word2vec"][seed % 4])
        # Larger weights bring a p near 1, where the loss and the error are small differences.
        yield lesson.replace(w_in=np.multiply(lesson.w_in, 1 + 3 * (seed % 5)))


def verdicts(lesson, answers, **options):
    return {mark.verdict for mark in check(lesson, answers, **options).cells}


@pytest.mark.parametrize("form", [lambda each: each, lambda each: each.tolist()], ids=["arrays", "lists"])
def test_a_right_float32_step_is_right(form):
    for lesson in each_lesson():
        results = program(lesson)
        assert verdicts(lesson, {name: form(each) for name, each in results.items()}) == {"right"}
        for name in ("loss", "grad_w_in"):
            assert verdicts(lesson, {name: form(results[name])}) == {"right"}


def test_as_the_text_that_the_check_page_keeps_it_is_no_slip():
    for lesson in each_lesson():
        texts = {name: each.texts.tolist() for name, each in check(lesson, program(lesson)).tables.items()}
        assert check(lesson, texts).slips == []


@pytest.mark.parametrize("name", ["h", "u", "p", "loss", "error", "grad_w_out", "grad_w_in", "w_in_new"])
def test_an_error_of_one_part_in_five_thousand_is_a_slip_unless_the_tolerance_allows_it(name):
    answers = program(LOVE)
    answers[name] = answers[name] * np.float32(1.0002)
    assert check(LOVE, answers).slips == [name]
    assert verdicts(LOVE, answers, tolerance=1e-3) == {"right"}


def test_a_tolerance_can_ask_for_float64_and_must_be_a_share():
    assert check(LOVE, program(LOVE), tolerance=1e-12).slips
    assert verdicts(LOVE, program(LOVE, float), tolerance=1e-12) == {"right"}
    for tolerance in (0, -1, 5, float("nan")):
        with pytest.raises(InputError, match="tolerance"):
            check(LOVE, {}, tolerance=tolerance)


def test_half_precision_gets_a_wider_tolerance():
    assert verdicts(LOVE, program(LOVE, np.float16)) == {"right"}


def test_a_persons_digits_are_judged_as_digits_even_as_numbers_and_beside_a_programs():
    answers = {"p": np.array([0.313, 0.321, 0.366]), "loss": -np.log(0.321), "error": [0.31, -0.68, 0.37]}
    assert check(LOVE, answers).slips == []
    assert verdicts(LOVE, {"p": [None, None, "0.3656965"]}, tolerance=0.1) == {"slip"}


def test_what_code_forgot_is_not_taken_for_a_rounded_result():
    lesson = LOVE.replace(w_out=np.divide(LOVE.w_out, 100))
    lists = {name: each.tolist() for name, each in program(lesson).items()}
    assert check(lesson, lists | {"grad_h": [0.0, 0.0]}).slips == ["grad_h"]
    report = check(LOVE, {"w_in_new": np.array(LOVE.w_in, np.float32)})
    assert report.first_mistaken_cell.cause == "not_updated"


def test_a_relu_at_its_corner_may_turn_either_way():
    keys = {"text": "a b c", "position": 1, "combine": "sum", "activation": "relu"}
    lesson = Lesson(**keys, w_in=[[0.1, 0.5], [0, 0], [0.2, 0.5]], b_hidden=[-0.3, 0])
    grad_h = step(lesson).arrays["grad_h"].astype(np.float32)
    assert not check(lesson, {"grad_z": grad_h}).slips
    assert not check(lesson, {"grad_z": grad_h * [0, 1]}).slips
    assert check(lesson, {"grad_z": grad_h * [1, 0]}).slips


def test_a_transposed_table_is_read_where_its_shape_or_labels_settle_it():
    gradient = program(LOVE)["grad_w_out"]
    for turned in (
        gradient.T,
        gradient.T.tolist(),
        gradient.T[None],
        np.char.mod("%.4f", gradient.T).tolist(),
    ):
        assert verdicts(LOVE, {"grad_w_out": turned}) == {"right"}
    square = Lesson(text="a b c", dim=3)
    gradient = program(square)["grad_w_out"]
    assert check(square, {"grad_w_out": gradient.T}).first_mistaken_cell.cause == "row_for_column"
    assert verdicts(square, {"grad_w_out": pd.DataFrame(gradient.T, index=["a", "b", "c"])}) == {"right"}


def test_labels_may_come_in_any_order():
    results, words = program(LOVE), list(LOVE.vocabulary)
    answers = {
        "p": pd.Series(results["p"], words).sort_index(),
        "grad_w_in": pd.DataFrame(results["grad_w_in"], words).sort_index(),
        "grad_w_out": pd.DataFrame(results["grad_w_out"]),
    }
    assert verdicts(LOVE, answers) == {"right"}


def test_tensors_as_pytorchs_own_layers_give_them():
    require(importlib.util.find_spec("torch"), "PyTorch")
    import torch

    rows = torch.nn.Embedding.from_pretrained(torch.tensor(LOVE.w_in), freeze=False, sparse=True)
    scores = torch.nn.Linear(2, 3, bias=False)
    scores.weight.data = torch.tensor(LOVE.w_out).T
    u = scores(rows(torch.tensor([[0, 2]])).mean(dim=1))
    loss = torch.nn.functional.cross_entropy(u, torch.tensor([1]))
    loss.backward()
    answers = {"u": u, "loss": loss, "grad_w_in": rows.weight.grad, "grad_w_out": scores.weight.grad}
    assert check(LOVE, answers).counts == {"right": 16, "rounded": 0, "carried": 0, "slip": 0}
    assert verdicts(LOVE, {"u": u.bfloat16()}) == {"right"}


def test_the_command_takes_a_tolerance(tmp_path):
    (tmp_path / "lesson.json").write_text(LOVE.to_json())
    (tmp_path / "answers.json").write_text(json.dumps({"p": program(LOVE)["p"].tolist()}))
    files = tmp_path / "lesson.json", tmp_path / "answers.json"
    assert [cbow("check", *files, *flags).returncode for flags in ([], ["--tolerance", "1e-12"])] == [0, 1]
