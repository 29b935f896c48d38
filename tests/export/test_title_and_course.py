import io
import json

import openpyxl
import pytest

from cbow_core import Lesson, step
from cbow_core.calc.about import Notation
from cbow_core.calc.notation import in_notation
from cbow_core.export import FORMATS
from cbow_core.export.mathml import plain_formula
from cbow_core.lesson.courses import COURSES
from tests.export.reading import Page


def lesson_of(course, **keys):
    return Lesson(text="a b c d e", course=course, **{**COURSES[course].keys, **keys})


def text_of(name, lesson):
    content = FORMATS[name].render(step(lesson))
    if name != "xlsx":
        return content.decode()
    return " ".join(
        str(value) for row in openpyxl.load_workbook(io.BytesIO(content)).active.values for value in row
    )


@pytest.mark.parametrize("name", ["table", "markdown", "latex", "html", "xlsx"])
def test_a_document_has_the_title_and_the_courses_symbols(name):
    text = text_of(name, lesson_of("cs224n-notes", title="Week 3"))
    for part in ("Week 3: One step of CBOW", "CS224n notes: CBOW", "scores (in the course: z)", "symbols:"):
        assert part in text


def test_a_title_is_only_ever_text():
    title = "coding: rot13 <b>x</b> ');exit(#"
    lesson = lesson_of("rong", title=title)
    assert [json.loads(text_of("json", lesson))[key] for key in ("title", "course")] == [title, "rong"]
    page = Page(text_of("html", lesson))
    assert title in page.text
    assert "b" not in page.tags
    assert title in text_of("numpy", lesson)
    exec(FORMATS["numpy"].render(step(lesson)), {})


@pytest.mark.parametrize(
    ("course", "keys", "stage", "formula"),
    [
        ("cs224n-notes", {}, "score", "z = v\u0302 · Uᵀ"),
        ("cs224n-notes", {}, "error", "e = ∂J/∂z = y\u0302 − y"),
        ("cs224n-softmax", {}, "grad_w_out", "∂J_skip-gram/∂U = v_c ⊗ e"),
        ("deeplearning-ai", {}, "exp", "Z = ∑_j exp((z_2)_j)"),
        ("deeplearning-ai", {}, "update_b_out", "b_2^new = b_2 − α · ∂J/∂b_2"),
        # Its y is our p, its t is our y, and its prime is no update.
        ("rong", {}, "error", "e = ∂E/∂u = y − t"),
        ("rong", {}, "update_w_in", "W^new = W − η · ∂E/∂W"),
        ("rong", {}, "exp", ""),
        ("pytorch", {}, "output_bias", "u = a + b"),
        # In another model, h is no longer the course's centre vector.
        ("cs224n-softmax", {"architecture": "cbow"}, "score", "u = h · U"),
    ],
)
def test_a_formula_in_a_courses_symbols(course, keys, stage, formula):
    trace = step(lesson_of(course, **keys))
    tex = trace.course_formula(next(each for each in trace.plan.stages if each.name == stage))
    assert (tex and plain_formula(tex)) == formula


def test_no_formula_gives_one_symbol_two_meanings():
    plan = step(Lesson(text="a b")).plan
    notation = Notation("mine", COURSES["rong"].title, {"w_in": "C"})
    assert in_notation(r"h = W_{\text{in}}", plan, notation) == "h = C"
    assert in_notation(r"h = \frac{1}{C} W_{\text{in}}", plan, notation) == ""
