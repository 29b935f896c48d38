"""The numbers that the browser's scripts work, run under Node and held to Python's as they are displayed."""

import json
import subprocess
from itertools import product

import numpy as np
import pytest

from cbow_core import InputError, Lesson, step
from cbow_core.base.numerals import format_number, parse_number
from cbow_core.calc.functions import FUNCTIONS
from cbow_core.export.packing import as_json
from cbow_core.export.sheet.content import sheet_content, stages_content
from cbow_core.export.sheet.viewing import Viewing
from tests.support import ADDITIONS, ROOT, VARIANTS, program, variant_id

SEED = 14
IMPORTS = """
import { readFileSync } from "node:fs";
import { functionNamed, Worked } from "./cbow_ui/web/sheet/evaluate.js";
import { filled } from "./cbow_ui/web/sheet/filling.js";
import { formatNumber, parseNumber } from "./cbow_ui/web/sheet/numerals.js";
"""


def in_node(function, arguments):
    script = f"{IMPORTS} console.log(JSON.stringify(JSON.parse(readFileSync(0, 'utf8')).map({function})));"
    command = [program("node"), "--input-type=module", "-e", script]
    return json.loads(subprocess.check_output(command, input=as_json(arguments), encoding="utf-8", cwd=ROOT))


KINDS_OF_WEIGHTS = {
    "typed": lambda chance, shape: chance.integers(-9, 10, shape) / 10,
    "halves": lambda chance, shape: chance.integers(-19, 20, shape) / 200,
    "trained": lambda chance, shape: chance.normal(size=shape),
    "large": lambda chance, shape: chance.integers(-300, 300, shape) / 10,
    "huge": lambda chance, shape: chance.uniform(-1e6, 1e6, shape),
    "zeros": lambda chance, shape: np.zeros(shape),
    "sparse": lambda chance, shape: chance.integers(-1, 2, shape) * 0.1,
    "tiny": lambda chance, shape: chance.normal(size=shape) * 10.0 ** -chance.integers(3, 200),
    "mixed": lambda chance, shape: chance.normal(size=shape) * 10.0 ** chance.integers(-12, 3, shape),
}


def drawn_step(chance, keys, kind):
    words = [
        f"w{each}" for each in (0, 1, *chance.integers(0, chance.choice([3, 30]), chance.integers(2, 24)))
    ]
    lesson = Lesson(
        text=" ".join(words),
        position=int(chance.integers(len(words))),
        window=int(chance.integers(1, 4)),
        dim=int(chance.choice([1, 2, 3, 14])),
        learning_rate=float(chance.choice([0, 1e-5, 0.025, 0.1, 1, 500])),
        **keys,
    )
    weights = {name: KINDS_OF_WEIGHTS[kind](chance, each.shape) for name, each in lesson.weights.items()}
    unfolded = {"word": 0} if chance.integers(2) else {}
    return step(lesson.replace(**weights)), Viewing(
        decimals=int(chance.choice([2, 4, 4, 6])), unfolded=unfolded
    )


def content(trace, viewing, held):
    whole = sheet_content(trace, viewing, held=held) | stages_content(trace, viewing, held)
    return whole | {"position": trace.lesson.position}


@pytest.mark.parametrize("variant", VARIANTS, ids=variant_id)
def test_the_browser_shows_pythons_digits(variant):
    chance = np.random.default_rng([SEED, VARIANTS.index(variant)])
    kinds = chance.permutation(list(KINDS_OF_WEIGHTS))
    cases = [(switches, kinds[number % len(kinds)]) for number, switches in enumerate(ADDITIONS)]
    steps = [drawn_step(chance, variant | switches, kind) for switches, kind in cases]
    sent = [content(*each, held=True) for each in steps]
    assert not any("text" in table for each in sent for table in each["tables"].values())
    worked = in_node("(content) => filled(content, new Worked(content.program))", sent)
    for case, each, browsers in zip(cases, steps, worked, strict=True):
        pythons = json.loads(as_json(content(*each, held=False)))
        for name, table in pythons["tables"].items():
            assert browsers["tables"][name] == table, (case, name)
        for figure in browsers["headline"]:
            del figure["value"]
        for part in ("weights", "headline", "outcome", "stages"):
            assert browsers[part] == pythons[part], (case, part)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_the_browser_has_each_function_of_a_cell(name):
    function = FUNCTIONS[name].evaluate
    arguments = list(product([1e-13, 1e-11, 0.3, 2.0, 40.0], repeat=getattr(function, "nin", 1)))
    results = in_node(f"(values) => functionNamed('{name}')?.(...values) ?? null", arguments)
    assert None not in results, f"Add a line for “{name}” to FUNCTIONS in cbow_ui/web/sheet/evaluate.js"
    assert results == pytest.approx([float(function(*each)) for each in arguments], rel=1e-14, abs=0)


def test_numbers_are_written_and_read_alike():
    chance = np.random.default_rng(SEED)
    halfway = [
        0.5,
        2.5,
        0.125,
        0.465,
        1.25e9,
        1.125e10,
        2.0**-17,
        9.5,
        0.99999,
        99999.5e-9,
        5e-324,
        1e308,
        100.0,
    ]
    spread = chance.normal(size=2000) * 10.0 ** chance.integers(-14, 14, 2000)
    values = [
        *halfway,
        *spread.tolist(),
        *(chance.integers(0, 2**20, 2000) / 2.0 ** (np.arange(2000) % 24)).tolist(),
    ]
    cases = [(sign * value, decimals) for value in values for sign in (1, -1) for decimals in range(11)]
    assert in_node("(each) => formatNumber(...each)", cases) == [format_number(*each) for each in cases]

    def read(text):
        try:
            return parse_number(text)
        except InputError:
            return None

    texts = [
        "0,5",
        " − 0.3",
        "－０.５",
        "1E-2",
        "1 / 3",
        "1⁄4",
        ".5",
        "5.",
        "1/0",
        "1e999",
        "inf",
        "",
        "0x10",
        "10²",
        "1 2",
    ]
    assert in_node("parseNumber", texts) == list(map(read, texts))
