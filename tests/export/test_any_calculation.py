"""Calculations that are not word2vec, through every view. No view knows anything about them."""

import io
import json
import re
import subprocess
from importlib.util import find_spec

import numpy as np
import openpyxl
import pytest

from cbow_core import check
from cbow_core.base.messages import msg
from cbow_core.calc import operations as op
from cbow_core.calc.builder import GraphBuilder
from cbow_core.calc.calculation import Axis, Calculation
from cbow_core.calc.cells import Ref
from cbow_core.calc.naming import Editable, Naming
from cbow_core.calc.plan import StageText
from cbow_core.export import FORMATS
from cbow_core.models.cosine.model import calculate_cosine
from tests.export.reading import Page, cells_of, values_of
from tests.support import ROOT, program, recalculate, require
from tests.toy import RESULTS, toy

DOCUMENTS = ["table", "markdown", "latex", "html"]
# Ana buys 4 kilos of apples instead of 2. Worked by hand.
EDIT, AFTER_THE_EDIT = (
    (Ref("amounts", (0, 0)), 4),
    {"cost": [13.5, 13.5], "bills": [10.8, 10.8], "takings": 21.6},
)


def in_the_live_sheet(page, quantities, edits=None):
    """What the browser's evaluator makes of the program in the file, after some inputs are edited."""
    (content,) = re.findall(r"mount, (\{.*\})\);", page.decode())
    script = f"""
        import {{ Evaluator }} from "./cbow_ui/web/sheet/evaluate.js";
        const tables = new Evaluator(({content}).program).with({json.dumps(edits or {})});
        console.log(JSON.stringify({json.dumps(list(quantities))}.map((name) => [...tables.values(name)])));
    """
    command = [program("node"), "--input-type=module"]
    values = json.loads(subprocess.check_output(command, input=script, encoding="utf-8", cwd=ROOT))
    return dict(zip(quantities, values, strict=True))


def found_in(name, calculation, quantities):
    """The numbers that a file holds, or that a script works out."""
    content = FORMATS[name].render(calculation)
    if name == "json":
        return {each: json.loads(content)["quantities"][each] for each in quantities}
    if name == "xlsx":
        book = openpyxl.load_workbook(io.BytesIO(content), data_only=True)
        return {each: values_of(book, each) for each in quantities}
    if name == "live":
        return in_the_live_sheet(content, quantities)
    if name == "pytorch":
        require(find_spec("torch"), "PyTorch")
    scope = {}
    with np.errstate():  # a script may change NumPy's settings
        exec(content.decode(), scope)
    return {each: scope[each].tolist() for each in quantities}


def assert_same(found, expected):
    for name, values in expected.items():
        np.testing.assert_allclose(np.ravel(found[name]), np.ravel(values), atol=1e-12, err_msg=name)


@pytest.mark.parametrize("name", FORMATS)
def test_the_toy_is_edited_checked_and_exported(name):
    original = toy()
    edited = original.edited(*EDIT)
    assert_same(original, RESULTS)
    report = check(edited, {"cost": ["13.5", "13.5"], "bills": ["2.7", "2.7"], "takings": "5.4"})
    assert [mark.verdict for mark in report.cells] == ["right", "right", "slip", "slip", "carried"]
    assert report.cells[2].cause == "discount_for_price"

    if name in DOCUMENTS:
        text = FORMATS[name].render(edited).decode()
        for part in (
            "A shopping bill",
            "The corner shop",
            "k[Ana] = 4 × 2 + 1 × 2.5 + 0.5 × 6 = 13.5",
            "21.6",
        ):
            assert part in text
        assert not re.search(
            "word|weights|loss|Did it learn", text.partition("A shopping bill")[2].partition("<style")[0]
        )
    else:
        assert_same(found_in(name, edited, RESULTS), AFTER_THE_EDIT)


@pytest.mark.parametrize("name", FORMATS)
def test_a_cosine_is_exported_as_a_step_is(name):
    cosine = calculate_cosine([(1, "a"), (-1, "b")], [[3, 4], [0, 2]], [3, -1])
    if name in DOCUMENTS:
        assert "cos = 2 / 2 = 1" in FORMATS[name].render(cosine).decode()
    else:
        assert_same(found_in(name, cosine, ["dot", "cosine"]), {"dot": 2, "cosine": 1})


def eigenvalues(matrix):
    return np.linalg.eigvalsh(matrix)


def unusual():
    """What word2vec never needs: a choice on an editable table, −∞, a renamed axis and a library call."""
    names = ["logs", "best", "products", "spectrum", "spread", "piled"]
    namings = {name: Naming(name, msg("a result"), name, "main") for name in names}
    namings["table"] = Naming("N", msg("a table"), "N", editable=Editable(0, 99, "table"))
    b = GraphBuilder(namings | {"places": Naming("t", msg("places"), "t", kind="ids")})
    b.give("table", "row", "column")
    b.give("places", "column")
    with b.stage(StageText("all", msg("A title"), msg("A reason"))):
        b.logs = op.choose(b.table, op.log2(b.table), -np.inf)
        b.best = op.minimum(op.largest(b.logs, "column"), 4)
        b.piled = op.scatter(b.table, b.places, op.renamed(b.table, row="other"), "other")
        b.products = b.table @ op.renamed(b.table, row="other")
        b.spectrum = op.library(eigenvalues, b.products, axes=("row",))
        b.spread = op.largest(b.spectrum) - op.smallest(b.spectrum)
    axes = {name: Axis.numbered(msg("places"), 2) for name in ("row", "other", "column")}
    return Calculation(
        b.plan(), {"table": np.array([[0.0, 2.0], [8.0, 0.0]]), "places": np.array([1, 1])}, axes
    )


UNUSUAL = {
    "best": [1, 3],
    "piled": [[0, 2], [0, 8]],
    "products": [[4, 0], [0, 64]],
    "spectrum": [4, 64],
    "spread": 60,
}


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("name", ["json", "xlsx", "numpy", "pytorch", "live"])
def test_unusual_operations_in_data_and_scripts(name):
    assert_same(found_in(name, unusual(), UNUSUAL), UNUSUAL)


def test_unusual_operations_in_a_document():
    page = Page(FORMATS["html"].render(unusual()).decode())
    assert (page.cells("logs"), page.cells("spectrum")) == (["−∞", "1", "3", "−∞"], ["4", "64"])


def test_the_live_sheet_follows_an_edit():
    page = FORMATS["live"].render(toy())
    assert_same(in_the_live_sheet(page, RESULTS, {"amounts": [4, 1, 0.5, 0, 3, 1]}), AFTER_THE_EDIT)


def test_a_workbook_follows_an_edit_or_shows_that_it_cannot(tmp_path):
    for name, calculation, table, value in [
        ("toy", toy(), "amounts", 4),
        ("same", unusual(), "table", 0),
        ("edited", unusual(), "table", 32),
    ]:
        book = openpyxl.load_workbook(io.BytesIO(FORMATS["xlsx"].render(calculation)))
        cells_of(book, table)[0].value = value
        book.save(tmp_path / f"{name}.xlsx")
    books = {
        path.stem: openpyxl.load_workbook(path, data_only=True) for path in recalculate(tmp_path).iterdir()
    }
    for name, expected in {"toy": AFTER_THE_EDIT, "same": UNUSUAL, "edited": {"best": [4, 3]}}.items():
        assert_same({each: values_of(books[name], each) for each in expected}, expected)
    assert values_of(books["edited"], "spectrum") + values_of(books["edited"], "spread") == ["#N/A"] * 3
