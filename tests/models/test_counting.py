"""Counting, against a published example and against plain loops."""

import json
import math
from collections import Counter

import numpy as np
import pytest

from cbow_core import InputError, Lesson, check, preset, step
from cbow_core.base import limits
from cbow_core.lesson.editing import change
from tests.support import ROOT

BOOK = json.loads((ROOT / "tests/published/methods/counts_dlfs2.json").read_text())
TABLE = np.array([[6.0, 4, 0, 1], [1, 5, 4, 0], [7, 1, 9, 2]])


def own_table(counts, **keys):
    rows, columns = np.shape(counts)
    labels = {"vocabulary": list("abcdefg"[:rows]), "columns": list("stuvwxy"[:columns])}
    return Lesson(method="counts", counts=counts, **labels | keys)


def pmi_of(counts, log=math.log2):
    rows, columns, total = counts.sum(1), counts.sum(0), counts.sum()
    return np.array(
        [
            [
                log((n / total) / (r / total * c / total)) if n else 0
                for n, c in zip(row, columns, strict=True)
            ]
            for row, r in zip(counts, rows, strict=True)
        ]
    )


def written(decimals=4, **tables):
    return {name: np.char.mod(f"%.{decimals}f", values).tolist() for name, values in tables.items()}


def cosine(table, first, second):
    a, b = table.loc[first], table.loc[second]
    return a @ b / math.sqrt((a @ a) * (b @ b))


def test_the_book_is_reproduced_to_its_printed_digits():
    lesson, printed = Lesson(**BOOK["lesson"]), BOOK["printed"]
    assert lesson == preset("counts-say-hello")
    worked = step(change(lesson, dim=7))
    assert list(worked["counts"].index) == BOOK["vocabulary"]
    for name in ("counts", "ppmi"):
        assert worked[name].round(3).to_numpy().tolist() == np.array(printed[name], float).tolist()
    assert check(lesson, {name: printed[name] for name in ("counts", "ppmi")}).counts["right"] == 98
    for word, name in (("i", "counts"), ("i", "ppmi"), ("hello", "ppmi")):
        assert cosine(worked[name], "you", word) == pytest.approx(float(printed[f"cos_you_{word}_{name}"]))
    np.testing.assert_allclose(worked["singular_values"], BOOK["singular_values"], atol=1e-9)
    u = worked["vectors"].loc["you"].to_numpy()[:6] / worked.arrays["singular_values"][:6]
    for row in np.array(printed["U_row_you_three_readers"], float):
        np.testing.assert_allclose(np.hypot(u[::2], u[1::2]), np.hypot(row[:6:2], row[1:6:2]), atol=5e-5)


@pytest.mark.parametrize("seed", range(12))
def test_seeded_texts_agree_with_plain_loops(seed):
    chance = np.random.default_rng(seed)
    sentences = [chance.choice(list("abcdefg"), chance.integers(1, 9)).tolist() for _ in range(5)]
    window, dim = 1 + seed % 3, 1 + seed % 4
    lesson = Lesson(method="counts", text=". ".join(map(" ".join, sentences)), window=window, dim=dim)
    pairs = Counter(
        (word, other)
        for words in sentences
        for i, word in enumerate(words)
        for j, other in enumerate(words)
        if 0 < abs(i - j) <= window
    )
    counts = np.array([[pairs[row, column] for column in lesson.vocabulary] for row in lesson.vocabulary])
    ppmi, worked = np.maximum(pmi_of(counts), 0), step(lesson)
    squares = np.linalg.eigvalsh(ppmi @ ppmi.T)[::-1]
    for tables in (worked.arrays, worked.shown):
        vectors = tables["vectors"]
        for found, expected in [
            (tables["counts"], counts),
            (tables["row_sums"], counts.sum(1)),
            (tables["column_sums"], counts.sum(0)),
            (tables["total"], counts.sum()),
            (tables["ppmi"], ppmi),
            (tables["singular_values"] ** 2, squares),
            (vectors.T @ vectors, np.diag(squares[:dim])),
            (ppmi @ ppmi.T @ vectors, vectors * squares[:dim]),
            (1 - ((ppmi - tables["restored"]) ** 2).sum() / (ppmi**2).sum(), tables["share"][dim - 1]),
        ]:
            np.testing.assert_allclose(found, expected, atol=1e-9)
        assert (vectors.max(axis=0) >= -vectors.min(axis=0) - 1e-8).all()


def remarks(calculation):
    stages = (stage for stage in calculation.plan.stages if stage.remarks)
    return " ".join(each.render("en") for stage in stages for each in stage.remarks(calculation))


@pytest.mark.filterwarnings("error")
def test_a_word_with_no_neighbours_and_a_table_of_zeros_get_zeros_and_a_remark():
    lonely = step(Lesson(method="counts", text="a b c. hello"))
    assert not lonely["vectors"].loc["hello"].any()
    assert "no neighbours gets a vector of zeros: hello." in remarks(lonely)
    zeros = step(own_table(np.zeros((2, 3)), dim=5))
    assert zeros["vectors"].shape == (2, 2)
    assert not any(zeros.shown[name].any() for name in (*zeros.main_quantities, "share", "restored"))
    assert "Every count is 0" in remarks(zeros)


def test_the_remarks_say_what_is_restored_and_which_values_are_equal():
    # 2 × 3.168² of 2 × (3.168² + 2.703² + 1.514²)
    said = remarks(step(preset("counts-say-hello")))
    assert "Vectors of dimension 2 restore 51% of the PPMI table." in said
    assert "To restore all of it, they need dimension 6." in said
    assert "values in places 1, 2 are equal" in said
    assert remarks(step(own_table(TABLE, dim=3))) == "Vectors of dimension 3 restore the whole PPMI table."


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"counts": [[1, -2], [0, 1]]}, "The count of “a” with “b” is -2"),
        ({"counts": [[1, 1e-200], [0, 1]]}, "A count is 0, or a positive number"),
        ({"counts": [[1, 2], [3]]}, "counts has the shape 2×1 / 2×2, but must be 2×2"),
        ({"counts": [[1, 2], [3, 4]], "columns": ["x", "x"]}, "columns lists “x” twice"),
        ({"counts": [[1]], "vocabulary": None}, "List them in vocabulary"),
        ({"text": "a b", "columns": ["x"]}, "Add the table"),
        ({"examples": [{"context": ["a"], "target": "b"}]}, "no text to count"),
        ({"text": " ".join(f"w{n}" for n in range(limits.COUNTED_WORDS + 1)), "vocabulary": None}, "up to"),
    ],
)
def test_what_cannot_be_counted_gets_a_message(keys, message):
    with pytest.raises(InputError, match=message):
        step(Lesson(**{"method": "counts", "vocabulary": ["a", "b"]} | keys))


PPMI = np.maximum(pmi_of(TABLE), 0)
U, SIZES, _ = np.linalg.svd(PPMI, full_matrices=False)
SQUARE = TABLE[:, :3]
with np.errstate(divide="ignore"):
    SUMS_SWAPPED = np.log2(SQUARE * SQUARE.sum() / np.outer(SQUARE.sum(0), SQUARE.sum(1))).clip(0)


@pytest.mark.parametrize(
    ("table", "answers", "cause"),
    [
        (TABLE, {"row_sums": TABLE.sum(1), "ppmi": PPMI, "singular_values": SIZES}, None),
        (TABLE, {"ppmi": PPMI * math.log(2)}, "log_base_e"),
        (TABLE, {"ppmi": PPMI * math.log10(2)}, "log_base_10"),
        (TABLE, {"ppmi": pmi_of(TABLE)}, "not_cut"),
        (TABLE, {"ppmi": pmi_of(TABLE, float)}, "log_forgotten"),
        (SQUARE, {"column_sums": SQUARE.sum(1)}, "wrong_sums"),
        (TABLE, {"total": 2 * TABLE.sum()}, "wrong_sums"),
        (SQUARE, {"row_sums": SQUARE.sum(0)}, "wrong_sums"),
        (SQUARE, {"ppmi": SUMS_SWAPPED}, "wrong_sums"),
        (TABLE, {"singular_values": np.linalg.svd(TABLE)[1]}, "svd_of_counts"),
        (TABLE, {"singular_values": SIZES**2}, "eigenvalues"),
        (TABLE, {"vectors": U[:, :2] * [1, -1]}, "not_scaled"),
        (TABLE, {"vectors": -(U * SIZES)[:, :2] * math.log(2)}, "log_base_e"),
    ],
)
def test_the_checker_names_each_mistake(table, answers, cause):
    mark = check(own_table(table), written(**answers)).first_mistaken_cell
    assert (mark and mark.cause) == cause


@pytest.mark.parametrize(
    ("counts", "cause"),
    [
        ([[0, 2, 0], [2, 0, 1], [0, 1, 0]], None),
        ([[0, 2, 0], [0, 0, 1], [0, 0, 0]], "one_side"),
        ([[0, 3, 0], [3, 0, 1], [0, 1, 0]], "across_sentences"),
        ([[0, 2, 1], [2, 0, 1], [1, 1, 0]], "wrong_window"),
        ([[0, 1, 0], [1, 0, 1], [0, 1, 0]], "counted_once"),
    ],
)
def test_the_counts_of_a_text_are_marked_too(counts, cause):
    report = check(Lesson(method="counts", text="a b. a b c"), written(0, counts=np.array(counts)))
    assert (report.first_mistaken_cell and report.first_mistaken_cell.cause) == cause


@pytest.mark.parametrize("signs", [(1, 1), (-1, 1), (-1, -1)])
def test_either_sign_of_a_column_is_right_but_not_of_one_cell(signs):
    vectors = (U * SIZES)[:, :2] * signs
    for answers in (written(vectors=vectors), {"vectors": vectors.astype(np.float32)}):
        assert check(own_table(TABLE), answers).counts["right"] == 6
    vectors[np.abs(vectors[:, 0]).argsort()[1], 0] *= -1
    assert check(own_table(TABLE), written(vectors=vectors)).counts["slip"] == 1


@pytest.mark.parametrize("dim", [1, 2, 3])
def test_columns_with_equal_singular_values_may_be_rotated(dim):
    lesson = change(preset("counts-say-hello"), dim=dim)
    u, sizes, _ = np.linalg.svd(step(lesson).arrays["ppmi"])
    turn = np.array([[0.6, 0.8], [0.8, -0.6]])
    vectors = ((u * sizes)[:, :4] @ np.kron(np.eye(2), turn))[:, :dim]
    for answers in (written(vectors=vectors), {"vectors": vectors.astype(np.float32)}):
        assert check(lesson, answers).counts["slip"] == 0
    vectors[1, 0] += 0.3
    assert check(lesson, written(vectors=vectors)).counts["slip"] == 1


def test_the_svd_is_worked_from_the_students_own_table():
    wrong = (PPMI + 0.5 * np.eye(3, 4)[::-1] * [1, 0, 0, 0]).round(4)
    u, sizes, _ = np.linalg.svd(wrong, full_matrices=False)
    report = check(own_table(TABLE), written(ppmi=wrong, vectors=-(u * sizes)[:, :2]))
    assert (report.slips, report.counts["carried"] > 0) == (["ppmi"], True)
