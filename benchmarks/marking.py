"""How the time of `cbow mark` grows with the class, with feedback pages and without.

python -m benchmarks.marking

Each figure is the processor's time for the whole command, the least of its runs. Every hand-in is a full
paper, on one of 100 sheets of four words, and two in three have a mistake.
"""

import io
import itertools
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import openpyxl

from cbow_core import Lesson, step
from cbow_core.checking.practice import Size
from cbow_core.checking.series import Series
from cbow_core.io.saving import save
from cbow_core.marking.homework import Homework, student_files

SMALL, LARGE, SHEETS, RUNS = 20, 200, 100, 2


def hand_ins(issued: dict[str, bytes], number: int) -> dict[str, bytes]:
    """One student's paper, by the suffix of its file."""
    place, student = number % SHEETS + 1, f"Student {number}"
    lesson = issued[f"lesson-{place:02}.json"].decode()
    trace = step(Lesson.from_json(lesson))
    mistake = trace.main_quantities[number % len(trace.main_quantities)] if number % 3 else None
    texts = {
        name: np.char.mod("%.4f", trace.arrays[name] + 0.3 * (name == mistake))
        for name in trace.main_quantities
    }
    book = openpyxl.load_workbook(io.BytesIO(issued[f"workbook-{place:02}.xlsx"]))
    for name, table in {"student": np.array(student), **texts}.items():
        ((title, cells),) = book.defined_names[f"cbow_{name}"].destinations
        for cell, text in zip(np.array(book[title][cells], object).flat, table.flat, strict=True):
            cell.value = str(text)
    book.save(workbook := io.BytesIO())
    answers = {name: table.tolist() for name, table in texts.items()}
    keys = {"student": student, "lesson": json.loads(lesson), "answers": answers}
    return {"json": json.dumps(keys).encode(), "xlsx": workbook.getvalue()}


def seconds(*arguments: object) -> float:
    before = os.times()
    command = [sys.executable, "-m", "cbow_core.cli", "mark", *map(str, arguments)]
    subprocess.run(command, check=True, capture_output=True)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def main(folder: Path) -> None:
    issued = student_files(Homework(Series(0, Size(4)), SHEETS))
    save(issued, folder / "set.zip")
    papers = [hand_ins(issued, number) for number in range(LARGE)]
    for suffix, count in itertools.product(("json", "xlsx"), (SMALL, LARGE)):
        files = {f"{number}.{suffix}": paper[suffix] for number, paper in enumerate(papers[:count])}
        save(files, folder / f"{suffix}-{count}.zip")
    for suffix, out in (("json", "marks.csv"), ("xlsx", "marks.csv"), ("json", "feedback.zip")):
        options = "--against", folder / "set.zip", "--out", folder / out
        small, large = (
            min(seconds(folder / f"{suffix}-{count}.zip", *options) for _ in range(RUNS))
            for count in (SMALL, LARGE)
        )
        print(f"{suffix} to {out:13} {SMALL}: {small:.1f} s  {LARGE}: {large:.1f} s  {large / small:.1f}×")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
