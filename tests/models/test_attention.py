"""Attention, against a published example and against PyTorch."""

import json
import math

import numpy as np
import pytest

from cbow_core import InputError, Lesson, check, preset, step
from cbow_core.base import limits
from tests.models.test_counting import remarks, written
from tests.support import ROOT

BOOK = json.loads((ROOT / "tests/published/methods/attention_raschka.json").read_text())
JOURNEY = Lesson(**BOOK["lesson"])


def test_the_book_is_reproduced_to_its_printed_digits():
    assert preset("attention-journey") == JOURNEY
    # With these matrices the scaling cancels, which gives the book's plain version.
    plain = step(JOURNEY.replace(w_query=np.eye(3) * math.sqrt(3), w_key=np.eye(3), w_value=np.eye(3)))
    worked = step(JOURNEY)
    for table, printed, within in [
        (plain["scaled"], "plain_scores", 5e-5),
        (plain["attention"], "plain_weights", 5e-5),
        (plain["output"], "plain_context", 5e-5),
        (worked["q"], "query", 1e-4),
        (worked["scores"], "scores", 1e-4),
        (worked["attention"], "weights", 5e-5),
        (worked["output"], "context", 5e-5),
    ]:
        expected = np.array(BOOK["printed"][printed], float)
        np.testing.assert_allclose(table.loc["journey"], expected, atol=within, rtol=0)
    names = {"q": "query", "scores": "scores", "attention": "weights", "output": "context"}
    answers = {name: [None, BOOK["printed"][key], None, None, None, None] for name, key in names.items()}
    assert check(JOURNEY, answers).slips == []


@pytest.mark.parametrize("seed", range(12))
def test_seeded_lessons_agree_with_pytorch(seed):
    torch = pytest.importorskip("torch")
    chance = np.random.default_rng(seed)
    words = chance.choice(list("abcdef"), 1 + seed).tolist()
    dim, d_k, d_v = chance.integers(1, 6, 3)
    scale = 100 if seed > 9 else 1  # exp overflows
    shapes = {"w_in": (6, dim), "w_query": (dim, d_k), "w_key": (dim, d_k), "w_value": (dim, d_v)}
    weights = {name: scale * chance.normal(size=shape) for name, shape in shapes.items()}
    keys = {"text": " ".join(words) + ". a b", "vocabulary": list("abcdef"), "causal": bool(seed % 2)}
    worked = step(Lesson(method="attention", **keys, **weights))
    x = torch.tensor(weights["w_in"][["abcdef".index(word) for word in words]])
    q, k, v = (x @ torch.tensor(weights[name]) for name in ("w_query", "w_key", "w_value"))

    def attend(values):
        function = torch.nn.functional.scaled_dot_product_attention
        return function(q[None], k[None], values[None], is_causal=keys["causal"])[0]

    identity = torch.eye(len(words), dtype=torch.float64)
    expected = {"q": q, "k": k, "v": v, "scores": q @ k.T, "attention": attend(identity), "output": attend(v)}
    assert worked.main_quantities == list(expected)
    for name, table in expected.items():
        for tables in (worked.arrays, worked.shown):
            np.testing.assert_allclose(tables[name], table, atol=1e-9, rtol=1e-12, err_msg=name)
    assert ("too far from 0" in remarks(worked)) == (scale > 1)


def test_bank_has_one_row_and_an_output_for_each_sentence():
    river, money = (step(preset("attention-bank").replace(sentence=place)) for place in (0, 1))
    assert river["x"].loc["bank"].tolist() == money["x"].loc["bank"].tolist()
    (x1, y1), (x2, y2) = river["output"].loc["bank"], money["output"].loc["bank"]
    assert (y1 - x1 > 1, x2 - y2 > 1) == (True, True)


def test_a_repeated_word_has_one_output_unless_there_is_a_mask():
    for causal in (False, True):
        worked = step(Lesson(method="attention", text="a b a", causal=causal))
        is_same = np.allclose(*worked.arrays["output"][::2])
        assert is_same == ("gets the same output" in remarks(worked)) == (not causal)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"dim": 2, "w_query": [[1, 2]]}, "w_query has the shape 1×2, but must be 2×2"),
        ({"w_query": [[1], [2]], "w_key": [[1, 2], [3, 4]]}, "as many columns as w_query"),
        ({"w_value": [[1, 2], [3]]}, "w_value has the shape 2×1 / 2×2"),
        ({"w_key": [[], []]}, "w_key has the shape 2×0"),
        ({"sentence": 1}, "the number of sentences is 1"),
        ({"text": "a " * (limits.ATTENDED_WORDS + 1)}, "Shorten it, or split it"),
        ({"text": "", "examples": [{"context": ["a"], "target": "b"}]}, "needs a sentence"),
    ],
)
def test_what_does_not_fit_gets_a_message(keys, message):
    with pytest.raises(InputError, match=message):
        step(Lesson(**{"method": "attention", "text": "a b"} | keys))


X, W_Q, W_K, W_V = np.random.default_rng(3).uniform(-1, 1, (4, 3, 3)).round(1)
MATRICES = {"w_in": X, "w_query": W_Q[:, :2], "w_key": W_K[:, :2], "w_value": W_V}
SCORES = X @ W_Q[:, :2] @ (X @ W_K[:, :2]).T
SCALED, MASK = SCORES / math.sqrt(2), np.tri(3)
MASKED = np.where(MASK, SCALED, -np.inf)


def softmax(scores, axis=1):
    return np.exp(scores) / np.exp(scores).sum(axis, keepdims=True)


@pytest.mark.parametrize(
    ("causal", "answers", "cause"),
    [
        (True, {"scores": SCORES, "masked": MASKED, "attention": softmax(MASKED)}, None),
        (True, {"decimals": 2, "attention": softmax(MASKED.round(2))}, None),
        (False, {"attention": softmax(SCORES)}, "not_scaled"),
        (True, {"attention": softmax(MASKED * math.sqrt(2))}, "not_scaled"),
        (False, {"output": softmax(SCORES) @ X @ W_V}, "not_scaled"),
        (False, {"attention": softmax(SCORES / 2)}, "wrong_scale"),
        (False, {"attention": softmax(SCORES / math.sqrt(3))}, "wrong_scale"),
        (False, {"scores": SCALED}, "scaled_early"),
        (False, {"attention": softmax(SCALED, 0)}, "softmax_down_columns"),
        (True, {"attention": softmax(MASKED, 0)}, "softmax_down_columns"),
        (True, {"attention": softmax(SCALED) * MASK}, "mask_after_softmax"),
        (True, {"output": softmax(SCALED) * MASK @ X @ W_V}, "mask_after_softmax"),
        (True, {"attention": softmax(SCALED)}, "mask_forgotten"),
        (True, {"attention": softmax(SCALED * MASK)}, "masked_with_zero"),
        (True, {"attention": softmax(np.where(MASK.T, SCALED, -np.inf))}, "mask_reversed"),
        (False, {"scores": SCORES.T}, "row_for_column"),
        (False, {"q": X @ W_K[:, :2]}, "wrong_matrix"),
        (False, {"output": softmax(SCALED) @ X}, "wrong_matrix"),
    ],
)
def test_the_checker_names_each_mistake(causal, answers, cause):
    lesson = Lesson(method="attention", text="a b c", causal=causal, **MATRICES)
    mark = check(lesson, written(**answers)).first_mistaken_cell
    assert (mark and mark.cause) == cause


def test_minus_infinity_is_right_only_where_a_score_is_masked():
    lesson = Lesson(method="attention", text="a b c", causal=True, **MATRICES)
    report = check(lesson, {"masked": [["-inf", "−∞", "0"], None, None]})
    assert [mark.verdict for mark in report.cells] == ["slip", "right", "slip"]
    assert check(lesson, {"masked": MASKED.astype(np.float32)}).counts["right"] == 9
