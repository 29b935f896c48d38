"""How often each thing that the checker says is true, on right papers and on papers with one mistake.

python -m benchmarks.fairness [--right 10000] [--wrong 1000] [--first 0]

Each paper has a seed of its own, counted from --first, so a run can be made in pieces.
"""

import argparse
import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from decimal import ROUND_DOWN, ROUND_HALF_EVEN, ROUND_HALF_UP, Decimal, InvalidOperation
from typing import Any

import numpy as np

from benchmarks.statements import statements
from benchmarks.student import Case, Habits, Paper
from cbow_core import Lesson

METHODS = (
    "sum_for_mean", "activation_forgotten", "dropped_term", "bias_forgotten", "exp_base_10", "exp_wrong_sign",
    "log_base_10", "y_minus_p", "updated_w_out", "relu_on_gradient", "other_rows", "every_row",
    "missing_1_over_c", "batch_sum_for_mean", "rate_forgotten", "gradient_added", "not_updated",
)  # fmt: skip
# A mistake must leave a cell this many units of its last digit from both the sound and the true number.
LEAST_UNITS = 2


def _lesson(chance: random.Random) -> Lesson:
    words = chance.sample("abcdef", 3) + chance.choices("abcdef", k=chance.randint(0, 3))
    return Lesson(
        text=" ".join(words),
        window=chance.randint(1, 2),
        position=chance.randrange(len(words)),
        dim=chance.randint(2, 4),
        init=chance.choice(["tidy", "tidy", "uniform"]),
        seed=chance.randrange(10**6),
        learning_rate=chance.choice([0.025, 0.05, 0.1, 0.5]),
        architecture=chance.choice(["cbow", "skipgram"]),
        objective=chance.choice(["softmax", "softmax", "negative_sampling", "hierarchical_softmax"]),
        combine=chance.choice(["mean", "mean", "sum"]),
        context_gradient=chance.choice(["exact", "exact", "whole"]),
        biases=chance.choice(["none", "none", "none", "output", "hidden", "both"]),
        activation=chance.choice(["none", "none", "none", "relu"]),
        batch=chance.choice([1, 1, 1, 3]),
    )


def _habits(chance: random.Random, stages: list[str]) -> Habits:
    habits = Habits(
        decimals=chance.choice([2, 3, 3, 4, 4, 5]),
        manner=chance.choice([ROUND_HALF_UP, ROUND_HALF_UP, ROUND_HALF_EVEN, ROUND_DOWN]),
        copies_weights=chance.random() < 0.5,
        shifted=chance.random() < 0.15,
    )
    others: list[dict[str, Any]] = [
        {},
        {},
        {"calculator": True},
        {"each_term": True},
        {"figures": chance.choice([3, 4])},
        {"decimals_of": {name: chance.choice([2, 3, 4]) for name in stages}},
    ]
    return replace(habits, **chance.choice(others))


def _shown(chance: random.Random, paper: Paper) -> dict[str, Any]:
    """Which cells are handed in: all, some stages, or some cells of some stages."""
    # Who changes decimals from stage to stage shows every stage, or nobody could follow.
    stages, cells = (1, 1) if paper.habits.decimals_of else chance.choice([(1, 1), (0.6, 1), (0.6, 0.7)])
    return {
        name: np.reshape([chance.random() < cells for _ in range(texts.size)], texts.shape)
        for name, texts in paper.texts.items()
        if chance.random() < stages
    }


def _answers(paper: Paper, shown: dict[str, Any]) -> dict[str, Any]:
    return {name: np.where(mask, paper.texts[name], np.array(None)).tolist() for name, mask in shown.items()}


def _attempts(chance: random.Random) -> Iterator[tuple[Paper, Paper, dict[str, Any]]]:
    """Sound papers, each with the same worked exactly, and the cells that it shows."""
    while True:
        lesson = _lesson(chance)
        habits = _habits(chance, list(Paper(lesson, Habits()).texts))
        if (paper := _worked(lesson, habits)) and any(map(np.any, (shown := _shown(chance, paper)).values())):
            yield paper, Paper(lesson, Habits(shifted=habits.shifted)), shown


def _worked(*arguments: Any) -> Paper | None:
    """None where the student cannot go on, as with the logarithm of a p that was rounded to 0."""
    try:
        with np.errstate(all="raise"):
            return Paper(*arguments)
    except (FloatingPointError, InvalidOperation):
        return None


def right_paper(seed: int) -> Case:
    paper, _, shown = next(_attempts(random.Random(f"right {seed}")))
    return Case(paper.lesson, _answers(paper, shown), paper.habits)


def _miswritten(chance: random.Random, kind: str, text: str) -> str:
    number = Decimal(text)
    places = [place for place, sign in enumerate(text) if sign.isdigit()]
    match kind:
        case "digit":
            place = chance.choice(places)
            return text[:place] + chance.choice("0123456789") + text[place + 1 :]
        case "swap":
            place = chance.choice(places[-3:-1] if text[-3].isdigit() else places[-2:-1])
            return text[:place] + text[place + 1] + text[place] + text[place + 2 :]
        case "sign":
            return f"{-number:f}"
    return f"{(number * Decimal(chance.choice(['10', '0.1']))).quantize(number):f}"


def _with_mistake(chance: random.Random, kind: str, sound: Paper, shown: dict[str, Any]) -> Paper | None:
    if kind in METHODS:
        return _worked(sound.lesson, sound.habits, kind)
    stage = chance.choice([name for name, mask in shown.items() if mask.any()])
    at = tuple(chance.choice(np.argwhere(shown[stage]).tolist()))

    def spoil(name: str, texts: Any) -> Any:
        if name == stage:
            texts[at] = _miswritten(chance, kind, texts[at])
        return texts

    return _worked(sound.lesson, sound.habits, "", spoil)


def wrong_paper(seed: int) -> Case:
    """Half have a wrong method, and half one miswritten cell. The student goes on from the mistake."""
    chance = random.Random(f"slipped {seed}")
    kind = chance.choice(METHODS if seed % 2 else ("digit", "swap", "sign", "point"))
    for sound, true, shown in _attempts(chance):
        if not (paper := _with_mistake(chance, kind, sound, shown)):
            continue
        stage = next((name for name, texts in paper.texts.items() if np.any(texts != sound.texts[name])), "")
        if stage in shown:
            texts = paper.texts[stage]
            units = np.vectorize(lambda text: 10.0 ** -len(text.partition(".")[2]))(texts)
            gaps = (np.abs(texts.astype(float) - each.texts[stage].astype(float)) for each in (sound, true))
            if np.any(shown[stage] & (np.minimum(*gaps) / units > LEAST_UNITS - 1e-6)):
                return Case(paper.lesson, _answers(paper, shown), paper.habits, stage, kind)
    raise AssertionError("The attempts never end")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in (("--right", 10_000), ("--wrong", 1_000), ("--first", 0)):
        parser.add_argument(name, type=int, default=default)
    asked = parser.parse_args()
    said, true = Counter[str](), Counter[str]()
    for make, count in ((right_paper, asked.right), (wrong_paper, asked.wrong)):
        for seed in range(asked.first, asked.first + count):
            case = make(seed)
            for statement, holds in statements(case):
                said[statement] += 1
                true[statement] += holds
                if not holds:
                    print(f"{make.__name__}({seed}), {case.kind or 'no mistake'}: not true that {statement}")
    for statement, count in said.items():
        print(f"{true[statement]:9,} of {count:9,}: {statement}")


if __name__ == "__main__":
    main()
