"""Each operation by itself: its NumPy, its cells and its workbook formula give what is written here."""

import math

import numpy as np
import openpyxl
import pytest

from cbow_core.calc import cells, functions
from cbow_core.calc import operations as op
from cbow_core.calc.program import program
from cbow_core.calc.terms import AxisError, named
from cbow_core.export.formulas import Place, formula
from tests.support import recalculate

# Two axes have one size, so that NumPy would not refuse to take one for the other.
SIZES = {"i": 2, "j": 2, "k": 3}
GIVENS = {
    "A": ("ij", [[1.0, -2.0], [3.0, 4.0]]),
    "T": ("ji", [[5.0, 6.0], [7.0, 8.0]]),
    "M": ("ik", [[1.0, 0.0, 2.0], [-1.0, 3.0, 0.5]]),
    "v": ("i", [10.0, 100.0]),
    "w": ("j", [2.0, -0.5]),
    "z": ("k", [-1.0, 0.0, 2.0]),
    "s": ("", 4.0),
    "flags": ("i", [0, 1]),
    "ids": ("k", [0, 0, 1]),
}
A, T, M, v, w, z, s, flags, ids = TABLES = tuple(
    named(name, tuple(axes), kind="ids" if name == "ids" else "values") for name, (axes, _) in GIVENS.items()
)
VALUES = {name: np.array(values) for name, (_, values) in GIVENS.items()}

CASES = {
    "add": (A + T, [[6, 5], [9, 12]]),
    "subtract": (v - s, [6, 96]),
    "subtract from a number": (1 - w, [-1, 1.5]),
    "multiply along rows": (A * v, [[10, -20], [300, 400]]),
    "multiply along columns": (w * A, [[2, 1], [6, -2]]),
    "divide": (A / (v + 10), [[0.05, -0.1], [3 / 110, 4 / 110]]),
    "power": ((-w) ** 2, [4, 0.25]),
    "negate": (-(w**2), [-4, -0.25]),
    "brackets": (s - (w - s) / (s * s), [4.125, 4.28125]),
    "row times matrix": (v @ A, [310, 380]),
    "matrix times column": (A @ w, [3, 4]),
    "the other side of a matrix": (A @ v, [310, 380]),
    "matrix times matrix": (A @ M, [[-2, 9, 3.5], [-6, 12, -2]]),
    "dot": (w @ w, 4.25),
    "outer": (op.outer(w, z), [[-2, 0, 4], [0.5, 0, -1]]),
    "exp": (op.exp(z), [1 / math.e, 1, math.e**2]),
    "ln": (op.ln(v), [math.log(10), math.log(100)]),
    "sigmoid": (op.sigmoid(z * 1000 + 1), [0, math.e / (1 + math.e), 1]),
    "softplus": (op.softplus(z * 1000), [0, math.log(2), 2000]),
    "relu": (op.relu(z), [0, 0, 2]),
    "positive": (op.positive(z), [0, 0, 1]),
    "total of a vector": (op.total(z), 1),
    "total of rows": (op.total(M, "i"), [0, 3, 2.5]),
    "total of columns": (op.total(M * v, "k"), [30, 250]),
    "largest of each row": (op.largest(M, "k"), [2, 3]),
    "smallest of each column": (op.smallest(-M, "i"), [-1, -3, -2]),
    "smallest": (op.smallest(z), -1),
    "maximum": (op.maximum(A, w), [[2, -0.5], [3, 4]]),
    "minimum": (op.minimum(z, 0.5), [-1, 0, 0.5]),
    "log2": (op.log2(s * w * w), [4, 0]),
    "a number first": (1 + 2 * (8 / 2**s), 2),
    "a long constant": (s * 0.123456789012, 0.493827156048),
    "renamed": (op.renamed(v, i="j") * A, [[10, -200], [30, 400]]),
    "renamed both ways": (A + op.renamed(A, i="j", j="i"), [[2, 1], [1, 8]]),
    "each row with each row": (M @ op.renamed(M, i="j"), [[5, 0], [0, 10.25]]),
    "a mask": (op.exp(op.choose(flags, 0, -math.inf)), [0, 1]),
    "scatter columns": (op.scatter(M, ids, A, "j"), [[1, 2], [2, 0.5]]),
    "scatter rows": (op.scatter(op.outer(z, v), ids, A, "j") * 1, [[-10, -100], [20, 200]]),
    "length of a vector": (op.length(z), 5**0.5),
    "lengths of rows": (op.length(A, "j"), [5**0.5, 5]),
    "largest": (op.largest(z), 2),
    "choose": (op.choose(flags, A, -w), [[-2, 0.5], [3, 4]]),
    "look up rows": (op.look_up(A, "i", ids), [[1, -2], [1, -2], [3, 4]]),
    "look up columns": (op.look_up(A, "j", ids), [[1, 1, -2], [3, 3, 4]]),
    "only row": (op.only_row(M), [1, 0, 2]),
    "count": (op.tally(ids, A, "j"), [2, 1]),
    "scatter": (op.scatter(z, ids, A, "j"), [-1, 2]),
    "product by": (op.product_by(ids, v, z), [0, 2]),
}


def expressions(term):
    for at in np.ndindex(*(SIZES[axis] for axis in term.axes)):
        yield cells.expand(term.cell, dict(zip(term.axes, at, strict=True)), VALUES, SIZES)


@pytest.mark.parametrize("case", CASES)
def test_numpy_and_the_cells_agree(case):
    term, expected = CASES[case]
    result = named("result", term.axes, rule=term)
    (computed,) = program((*TABLES, result), ("result",)).run(**VALUES)
    np.testing.assert_allclose(computed, np.array(expected, float), atol=1e-12)
    np.testing.assert_allclose(cells.tabulate(term.cell, term.axes, SIZES, VALUES.get), expected, atol=1e-12)
    one_by_one = [cells.evaluate(each, lambda cell: VALUES[cell.name][cell.at]) for each in expressions(term)]
    np.testing.assert_allclose(one_by_one, np.ravel(expected), atol=1e-12)


def test_the_workbook_formulas_agree(tmp_path):
    book, places = openpyxl.Workbook(), {}
    givens, results = book.active, book.create_sheet("results")
    for name, values in VALUES.items():
        places[name] = Place(givens.title, 2 * len(places), 0)
        for (row, column), value in np.ndenumerate(np.atleast_2d(values)):
            givens.cell(places[name].row + row + 1, column + 1, value)
    for term, _ in CASES.values():
        results.append([formula(each, places, "results", None) for each in expressions(term)])
    book.save(tmp_path / "book.xlsx")
    rows = openpyxl.load_workbook(recalculate(tmp_path) / "book.xlsx", data_only=True)["results"].values
    for (case, (_, expected)), row in zip(CASES.items(), rows, strict=True):
        np.testing.assert_allclose(row[: np.size(expected)], np.ravel(expected), atol=1e-12, err_msg=case)


def test_the_cases_use_every_function():
    parts = (part for term, _ in CASES.values() for part in cells.parts(term.cell))
    assert {part.function for part in parts if hasattr(part, "function")} == set(functions.FUNCTIONS)


@pytest.mark.parametrize(
    "misfit",
    [
        lambda: v + w,
        lambda: A * M,
        lambda: v @ w,
        lambda: A @ T,
        lambda: op.outer(v, v),
        lambda: op.outer(A, z),
        lambda: op.choose(flags, w, w),
        lambda: op.look_up(A, "k", ids),
        lambda: op.look_up(M, "i", ids),
        lambda: op.scatter(v, ids, A, "j"),
        lambda: op.scatter(M, ids, A, "i"),
        lambda: op.scatter(z, ids, M, "k"),
        lambda: op.tally(z, A, "j"),
        lambda: op.look_up(A, "i", z),
        lambda: z + ids,
        lambda: op.total(M, "j"),
        lambda: op.total(M),
        lambda: op.total(s),
        lambda: op.smallest(v, "j"),
        lambda: op.length(A),
        lambda: op.only_row(s),
        lambda: op.log_sum_exp(v, w),
        lambda: named("X", ("dim", "dim")),
        lambda: named("X", ("i", "j", "k")),
        lambda: op.renamed(A, i="j"),
        lambda: op.renamed(A, k="l"),
        lambda: op.product_by(ids, v, w),
        lambda: op.largest(A),
        lambda: v.computed_as(w),
    ],
)
def test_axes_that_do_not_fit_are_refused(misfit):
    with pytest.raises(AxisError):
        misfit()


@pytest.mark.parametrize(
    ("term", "drawn", "tex"),
    [
        (s * v, "s × v", r"s \cdot v"),
        (A * v, "A ⊙ v", r"A \odot v"),
        (op.outer(v, w), "v ⊗ w", r"v \otimes w"),
        (v @ A + w, "v • A + w", r"v \cdot A + w"),
        (A @ M, "A • M", r"A^{\top} \cdot M"),
        (v * 1e-8, "v", r"v \cdot 10^{-8}"),
        (A - v / s, "A − v ÷ s", r"A - \frac{v}{s}"),
        # Read from left to right, signs would misstate these.
        ((A - v) * s, "A v s", r"(A - v) \cdot s"),
        (op.exp(v) / s, "v s", r"\frac{\exp(v)}{s}"),
    ],
)
def test_the_signs_between_operands_and_the_tex(term, drawn, tex):
    assert " ".join(filter(None, sum(term.operands, ()))) == drawn
    assert term.tex.text == tex
