"""What the product writes for seeded lessons of every variant.

The repository holds a digest of each output. `python -m tests.golden.outputs` records them anew, and
`python -m tests.golden.outputs FOLDER` writes the outputs in full, so that two commits can be compared.
"""

import hashlib
import io
import json
import re
import sys
from functools import cache, partial
from pathlib import Path

import numpy as np
import openpyxl

from cbow_core import Lesson, check, step
from cbow_core.checking.series import read_number
from cbow_core.export import FORMATS
from tests.support import LOADED, PAIRS, variant_id

RECORDED = Path(__file__).with_name("digests.json")

_CONVENTIONS = [
    {**pair, "combine": combine, "context_gradient": "whole"}
    for pair in PAIRS
    for combine in ["sum" if pair["architecture"] == "cbow" else "mean"]
]
LESSONS = {
    variant_id(variant): Lesson(text="the cat saw the dog", window=2, position=1, dim=3, seed=seed, **variant)
    for seed, variant in enumerate(PAIRS + _CONVENTIONS + LOADED)
}
SHEET_NUMBERS = ["0-1", "7-2-w4-sg", "3-5-w6-d3-c2-k3-ns", "11-3-r0.5-hs-sum-whole", "5-2-w5-b2-bb-relu"]

_step = cache(step)


def _workbook(content):
    book = openpyxl.load_workbook(io.BytesIO(content))
    cells = [
        f"{sheet.title}!{cell.coordinate} {cell.value}"
        for sheet in book
        for row in sheet.iter_rows()
        for cell in row
        if cell.value is not None
    ]
    return "\n".join([*cells, *(f"{name} {each.attr_text}" for name, each in book.defined_names.items())])


def _export(name, lesson):
    content = FORMATS[name].render(_step(lesson))
    return _workbook(content) if name == "xlsx" else content.decode()


def _report(lesson):
    """The checker's findings on answers in which one table has the wrong sign, and one is doubled."""
    trace = _step(lesson)
    factors = {"h": 1, "u": 1, "p": 1, "loss": 1, "error": -1, "grad_h": 2, "w_in_new": 1}
    answers = {
        name: np.char.mod("%.4f", np.asarray(trace[name]) * factor).tolist()
        for name, factor in factors.items()
    }
    return json.dumps(check(lesson, answers).to_dict(), indent=1)


def _sheet(number):
    series, place = read_number(number, Lesson(text="a b"))
    lesson = series.problem(place)
    weights = {name: table.tolist() for name, table in lesson.weights.items()}
    return repr([lesson.text, lesson.example.context, lesson.example.target, weights])


# The live sheet is left out, since it holds the app's scripts. Its own tests hold its numbers.
OUTPUTS = {
    **{
        f"{name}/{variant}": partial(_export, name, lesson)
        for name in sorted(FORMATS.keys() - {"live"})
        for variant, lesson in LESSONS.items()
    },
    **{f"check/{variant}": partial(_report, lesson) for variant, lesson in LESSONS.items()},
    **{f"sheet/{number}": partial(_sheet, number) for number in SHEET_NUMBERS},
}


def output(name):
    """Long numbers are rounded, since their last digits depend on the processor."""
    long_number = re.compile(r"-?\d+\.\d{10,}(?:e-?\d+)?")
    return long_number.sub(lambda found: f"{round(float(found[0]), 8) + 0.0:.8g}", OUTPUTS[name]())


def digest(name):
    return hashlib.sha256(output(name).encode()).hexdigest()[:16]


if __name__ == "__main__":
    if sys.argv[1:]:
        for each in OUTPUTS:
            path = Path(sys.argv[1], f"{each}.txt")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(output(each), encoding="utf-8")
    else:
        RECORDED.write_text(json.dumps({each: digest(each) for each in OUTPUTS}, indent=0) + "\n")
