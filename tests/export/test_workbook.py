import io
import re
import zipfile

import numpy as np
import openpyxl
import pytest

from cbow_core import InputError, Lesson, step
from cbow_core.calc.cells import Applied, Ref
from cbow_core.export import FORMATS
from cbow_core.export.formulas import Place, formula
from cbow_core.training.one_step import apply_update
from tests.export.lessons import AWKWARD_WORDS, awkward, overflowing, wide
from tests.export.reading import cells_of, values_of
from tests.support import LOADED, PAIRS, PUBLISHED, VARIANTS, published_lesson, recalculate, variant_id

TEXT = {"text": "a b a c d e", "position": 1, "window": 2, "dim": 3}
NOISY = {"architecture": "skipgram", "objective": "negative_sampling"}

# Each case is a lesson, and the factor by which its weights are then changed in the workbook.
CASES = {
    # Each architecture with each objective, and with each convention.
    **{variant_id(variant): (Lesson(**TEXT, **variant), -1.5) for variant in VARIANTS[::3]},
    **{f"extreme-{variant_id(pair)}": (Lesson(**TEXT, **pair), -100) for pair in PAIRS[1:4]},
    **{variant_id(variant): (Lesson(**TEXT, **variant), -1.5) for variant in LOADED[::2]},
    "adam": (apply_update(Lesson(**TEXT, **NOISY, optimizer="adam", score_loss="mean", batch=2)), -1.5),
    "long sums": (wide(12, dim=1, window=5, position=6, negative=5, **NOISY), 2),
}


def opened(lesson, **options):
    return openpyxl.load_workbook(io.BytesIO(FORMATS["xlsx"].render(step(lesson))), **options)


@pytest.fixture
def recalculated(tmp_path):
    """The workbooks, changed with openpyxl (which drops cached values) and saved by LibreOffice."""
    for name, (lesson, factor) in CASES.items():
        book = opened(lesson)
        for cell in (cell for name in lesson.weights for cell in cells_of(book, name)):
            cell.value *= factor
        cells_of(book, "rate")[0].value = 0.3
        for sheet in book:
            sheet.row_dimensions.clear()  # LibreOffice is slow to save a row that is styled to its end
        book.save(tmp_path / f"{name}.xlsx")
    return recalculate(tmp_path)


def test_changed_weights_rework_the_whole_step(recalculated):
    for case, (lesson, factor) in CASES.items():
        weights = {name: values * factor for name, values in lesson.weights.items()}
        trace = step(lesson.replace(**weights, learning_rate=0.3))
        book = openpyxl.load_workbook(recalculated / f"{case}.xlsx", data_only=True)
        for name in (name for name, quantity in trace.plan.quantities.items() if quantity.rule):
            expected = trace.arrays[name].ravel()
            found = [np.inf if value == "#NUM!" else value for value in values_of(book, name)]
            np.testing.assert_allclose(found, expected, rtol=1e-12, atol=1e-9, err_msg=f"{case}: {name}")
        outcome = values_of(book, "outcome")[:2]
        losses = trace[trace.plan.loss], trace.after[trace.plan.loss]
        assert outcome == pytest.approx(losses, abs=1e-9, rel=1e-12), case


def test_a_batch_too_large_for_its_sheets_is_refused():
    with pytest.raises(InputError, match="it holds 100"):
        opened(Lesson(text="a b " * 60, batch=101))


@pytest.mark.parametrize("name", PUBLISHED)
def test_a_viewer_that_does_not_calculate_shows_the_published_values(name):
    book = opened(published_lesson(name), data_only=True)
    for quantity, exact in PUBLISHED[name]["exact"].items():
        np.testing.assert_allclose(values_of(book, quantity), np.ravel(exact), atol=1e-9)


def test_an_overflow_is_cached_as_the_error_that_excel_gives():
    assert values_of(opened(overflowing(), data_only=True), "exp_u") == ["#NUM!", "#NUM!", 1]


@pytest.mark.parametrize("keys", [{}, NOISY], ids=["500 words", "440 scores"])
def test_no_formula_passes_excels_limits(keys):
    lesson = wide(500, dim=1, window=20, position=50, negative=10, **keys)
    with zipfile.ZipFile(io.BytesIO(FORMATS["xlsx"].render(step(lesson)))) as archive:
        sheets = "".join(archive.read(name).decode() for name in archive.namelist())
    assert 100 < max(map(len, re.findall("<f>(.*?)</f>", sheets))) < 8192


def test_words_stay_text():
    book = opened(awkward())
    labels = [cell.offset(0, -1) for cell in cells_of(book, "w_in")[::2]]
    assert [cell.value for cell in labels] == AWKWARD_WORDS
    assert {cell.data_type for cell in labels} == {"s"}


def test_a_negated_power_is_bracketed_for_excel():
    expression = Applied("negate", (Applied("power", (Ref("x", ()), 2.0)),))
    assert formula(expression, {"x": Place("Step", 0, 0)}, "Step", None) == "=-(A1^2)"
