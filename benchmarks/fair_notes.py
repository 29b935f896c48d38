"""How often an honest paper gets a note when its class is marked, and how often copied answers get one.

python -m benchmarks.fair_notes [--classes 100] [--first 0]

Each class has 100 honest students, and its own size of problem, variant and choice of what is asked. One
class in five shares 30 sheets. Half the students make a mistake, and two in three leave cells blank. Every
second class is marked without its set. Each class has a seed, counted from --first.
"""

import argparse
import json
import random
from collections import Counter
from contextlib import suppress
from decimal import ROUND_DOWN, ROUND_HALF_UP
from typing import Any

import numpy as np

from benchmarks.fairness import METHODS
from benchmarks.student import Habits, Paper
from cbow_core.checking.issued import Sheet
from cbow_core.checking.practice import Size
from cbow_core.checking.series import Series
from cbow_core.io.archives import Member
from cbow_core.marking.classes import DIGITS_BEYOND_LUCK, OtherSheets, mark_class
from cbow_core.marking.hand_in import hand_in_file
from cbow_core.marking.homework import Homework

STUDENTS, COPIES = 100, 5


def _sheets(chance: random.Random, count: int) -> list[Sheet]:
    size = Size(chance.choice([3, 3, 4, 5]), chance.choice([1, 2, 2, 3]), 1)
    variant = {
        "architecture": chance.choice(["cbow", "skipgram"]),
        "objective": chance.choice(["softmax", "softmax", "negative_sampling", "hierarchical_softmax"]),
        "biases": chance.choice(["none", "none", "both"]),
    }
    ask = chance.choice(["", "", "forward", "backward", "h,u=2,p"])
    series = Series(chance.randrange(10**6), size, variant)
    return list(Homework(series, count, ask=ask, is_private=chance.random() < 0.5).sheets())


def _answers(chance: random.Random, sheet: Sheet) -> dict[str, Any]:
    asked = list(sheet.exercise.marks)
    habits = Habits(chance.choice([2, 3, 4, 4]), manner=chance.choice([ROUND_HALF_UP, ROUND_DOWN]))
    method = chance.choice([*METHODS, *[""] * (3 * len(METHODS))])
    miswritten = chance.choice([*asked, *[""] * (2 * len(asked))])

    def spoil(name: str, texts: Any) -> Any:
        if name == miswritten:
            at = chance.randrange(texts.size)
            texts.flat[at] = (
                f"{float(texts.flat[at]) + chance.choice([0.05, 0.1, 0.2, 0.5]):.{habits.decimals}f}"
            )
        return texts

    with suppress(ArithmeticError), np.errstate(all="raise"):
        texts, filled = Paper(sheet.lesson, habits, method, spoil).texts, chance.choice([1, 0.9, 0.6])
        masks = {name: np.vectorize(lambda _: chance.random() < filled)(texts[name]) for name in asked}
        return {name: np.where(masks[name], texts[name], np.array(None)).tolist() for name in asked}
    return _answers(chance, sheet)  # this student met the logarithm of 0


def _file(name: str, sheet: Sheet, answers: dict[str, Any]) -> Member:
    return Member(f"{name}.json", hand_in_file(name, sheet.number, sheet.lesson, answers).encode())


def simulate(seed: int, students: int = STUDENTS) -> tuple[Counter[str], int]:
    """The counts for one class, and the most digits that an honest paper shared with another sheet."""
    chance = random.Random(seed)
    sheets = _sheets(chance, students * 3 // 10 if seed % 5 == 4 else students)
    own = [sheets[number % len(sheets)] for number in range(students)]
    files = [_file(f"Student {at}", sheet, _answers(chance, sheet)) for at, sheet in enumerate(own)]
    papers = mark_class(files, dict(enumerate(sheets, 1)) if seed % 2 else None)
    reports = [paper.report for paper in papers if paper.report and paper.report.tables]
    noted = [
        paper for paper in papers if paper.status != "marked" or (paper.notes and paper.report in reports)
    ]
    others = OtherSheets((place, sheet.lesson) for place, sheet in enumerate(sheets, 1))

    texts = [Paper(sheet.lesson, Habits(4)).texts for sheet in sheets[1 : COPIES + 1]]
    copies = [{name: each[name].tolist() for name in sheets[0].exercise.marks} for each in texts]
    copied = [mark_class([_file("A", sheets[0], each)], {1: sheets[0]})[0].report for each in copies]
    counts = {
        "honest papers": len(papers),
        "of them with a mistake": sum(bool(each.slips) for each in reports),
        "of them with a note": len(noted),
        "copied papers": sum(map(bool, copied)),
        "of those with a note": sum(bool(others.notes(each)) for each in copied if each),
    }
    return Counter(counts), max(max(others.digits(each)) for each in reports)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--classes", type=int, default=100)
    parser.add_argument("--first", type=int, default=0)
    options = parser.parse_args()
    total, luckiest = Counter[str](), 0
    for each in range(options.first, options.first + options.classes):
        counts, digits = simulate(each)
        total.update(counts)
        luckiest = max(luckiest, digits)
    print(json.dumps(total, indent=2))
    print(f"Most digits shared with another sheet by luck: {luckiest}. A note needs {DIGITS_BEYOND_LUCK}.")
