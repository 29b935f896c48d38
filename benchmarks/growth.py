"""How the processor's time for checking and for the workbook grows with their cells.

python -m benchmarks.growth

Each digest is of the verdicts, or of the workbook's formulas and values, to compare two versions by.
"""

import hashlib
import io
import json
import time
import zipfile
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import numpy as np

from cbow_core import Lesson, check, step
from cbow_core.checking import checker
from cbow_core.checking.answers import answerable
from cbow_core.export import FORMATS

Value = TypeVar("Value")

SIZES = ((60, 12), (125, 25), (250, 50), (500, 100))
VARIANTS: dict[str, dict[str, Any]] = {
    "CBOW, softmax": {},
    "skip-gram, 20 negatives": {"architecture": "skipgram", "objective": "negative_sampling", "negative": 20},
}


def lesson_of(words: int, dim: int, **keys: Any) -> Lesson:
    text = " ".join(f"word{number}" for number in range(words))
    return Lesson(text=text, dim=dim, window=words // 25, position=words // 2, init="uniform", **keys)


def full_paper(lesson: Lesson) -> dict[str, Any]:
    """Every cell filled in, and one in fifty a slip."""
    trace, chance = step(lesson), np.random.default_rng(0)
    arrays = {name: trace.arrays[name] for name in answerable(trace)}
    spoilt = {name: each + 0.1 * (chance.random(each.shape) < 0.02) for name, each in arrays.items()}
    return {name: np.char.mod("%.4f", each).tolist() for name, each in spoilt.items()}


def _timed(deed: Callable[[], Value]) -> tuple[float, Value]:
    start = time.thread_time()
    value = deed()
    return time.thread_time() - start, value


def _row(what: str, cells: int, seconds: float, content: bytes) -> None:
    digest = hashlib.sha256(content).hexdigest()[:8]
    print(f"  {what:9}{cells:9,} cells {seconds:6.2f} s {1e6 * seconds / cells:5.0f} µs a cell  {digest}")


def measure(lesson: Lesson) -> None:
    answers = full_paper(lesson)
    seconds, report = _timed(partial(check, lesson, answers))
    _row("checking", len(report.cells), seconds, json.dumps(report.to_dict()).encode())
    answers["w_in_new"][0][0] = "7"
    seconds, _ = _timed(partial(checker.recheck, report, {"w_in_new": answers["w_in_new"]}))
    print(f"  one answer changed {seconds:12.2f} s")

    seconds, book = _timed(partial(FORMATS["xlsx"].render, step(lesson)))
    with zipfile.ZipFile(io.BytesIO(book)) as archive:
        sheets = b"".join(archive.read(name) for name in archive.namelist() if "worksheets/" in name)
    _row("workbook", sheets.count(b"<c "), seconds, sheets)


if __name__ == "__main__":
    FORMATS["xlsx"].render(step(lesson_of(25, 2)))  # imports
    for title, keys in VARIANTS.items():
        for words, dim in SIZES:
            print(f"{title}, V={words}, d={dim}", flush=True)
            measure(lesson_of(words, dim, **keys))
