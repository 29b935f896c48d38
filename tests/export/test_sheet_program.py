"""The numbers that the browser's scripts compute, run under Node and held to Python's as displayed."""

import json
import re
import subprocess
from itertools import cycle, product

import numpy as np
import pytest

from cbow_core import InputError, Lesson, step
from cbow_core.base.numerals import format_number, parse_number
from cbow_core.calc.cells import Ref
from cbow_core.calc.functions import FUNCTIONS
from cbow_core.export.packing import as_json
from cbow_core.export.sheet.content import Viewing, sheet_content, stages_content
from cbow_core.models.cosine.model import calculate_cosine
from cbow_core.models.word2vec.reference import cbow_step
from tests.export.test_any_calculation import unusual
from tests.support import ADDITIONS, LOADED, PAIRS, ROOT, VARIANTS, program
from tests.toy import toy

SEED = 14
PLAIN = Viewing()
IMPORTS = """
import { readFileSync } from "node:fs";
import { arithmeticOf } from "./cbow_ui/web/sheet/arithmetic.js";
import { functionNamed } from "./cbow_ui/web/sheet/evaluate.js";
import { unfolded } from "./cbow_ui/web/sheet/folding.js";
import { formatNumber, parseNumber } from "./cbow_ui/web/sheet/numerals.js";
import { edited, shown, unedited } from "./cbow_ui/web/sheet/optimistic_edits.js";
import { verdict } from "./cbow_ui/web/sheet/stage.js";
const after = (content, ...actions) =>
  shown(content, actions.reduce((state, each) => edited(content, state, each), unedited(content)));
const parts = ({ tables, weights, headline, outcome, stages }) =>
  ({ tables, weights, headline, outcome, stages });
const written = (node) =>
  node.tag ? (node.tag === "sub" ? "_" : "") + node.children.map(written).join("") : node;
"""


def in_node(function, arguments, imports=IMPORTS):
    script = f"{imports} console.log(JSON.stringify(JSON.parse(readFileSync(0, 'utf8')).map({function})));"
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


def beside_the_texts(calculation, viewing, name, axes):
    """What only the browser adds to a table, worked from Python's numbers."""
    plan, shown, table = calculation.plan, calculation.shown, {}
    quantity, decimals = plan.quantities[name], calculation.decimals(name, viewing.decimals)
    part = np.ix_(*(axes[axis]["places"] for axis in quantity.axes))
    if quantity.rule:
        table["featured"] = calculation.featured_cell(name)
    if quantity.replaces:
        moved = shown[name] != shown[quantity.replaces.name]
        table |= {
            "moved": np.ravel(moved[part]).tolist(),
            "movedUnseen": int(moved.sum() - moved[part].sum()),
        }
    if quantity.rule and decimals > viewing.decimals:
        table["finer"] = {
            each.name: [format_number(value, decimals) for value in np.ravel(shown[each.name][part]).tolist()]
            for each in plan.operands([quantity])
            if each.axes == quantity.axes
        }
    return table


def content(calculation, viewing=PLAIN, as_program=True):
    whole = sheet_content(calculation, viewing, as_program=as_program) | stages_content(calculation, viewing)
    if not as_program:
        for name, table in whole["tables"].items():
            table |= beside_the_texts(calculation, viewing, name, whole["axes"])
        for each in whole["headline"]:
            each["text"] = calculation.text(Ref(each["name"], each["at"]), viewing.decimals)
        if whole["outcome"]:
            whole["outcome"]["rows"] = calculation.outcome(viewing.decimals)
    return json.loads(as_json(whole))


def assert_same_numbers(browsers, calculation, viewing=PLAIN):
    pythons = content(calculation, viewing, as_program=False)
    for name, table in pythons["tables"].items():
        assert browsers["tables"][name] == table, name
    for part in ("weights", "headline", "outcome", "stages"):
        assert browsers[part] == pythons[part], part


def typing(name, at, value):
    return {"name": "set_weight", "details": {"name": name, "at": at, "text": str(value)}}


def test_the_browser_shows_pythons_digits():
    """Each kind of weights under a third of the variants, with the additions taken in turn."""
    chance = np.random.default_rng(SEED)
    cases = product(VARIANTS[::3], KINDS_OF_WEIGHTS)
    steps = [drawn_step(chance, keys | more, kind) for (keys, kind), more in zip(cases, cycle(ADDITIONS))]
    sent = [content(*each) for each in steps]
    assert not any("text" in table for each in sent for table in each["tables"].values())
    for each, browsers in zip(steps, in_node("(content) => parts(after(content))", sent), strict=True):
        assert_same_numbers(browsers, *each)


def test_any_calculation_is_edited_in_the_browser():
    discount = {"name": "set_number", "details": {"key": "discount", "text": "1/2"}}
    too_much = typing("prices", [0], 101)
    cosine = calculate_cosine([(1, "a"), (-1, "b")], [[3, 4], [0, 2]], [3, -1])
    sent = [
        [content(toy()), typing("amounts", [0, 0], 4), discount, too_much],
        [content(cosine)],
        [content(unusual())],
    ]
    bill, *others = in_node("(each) => parts(after(...each))", sent)
    assert (bill["tables"]["bills"]["text"], bill["tables"]["takings"]["text"]) == (
        ["6.75", "6.75"],
        ["13.5"],
    )
    for browsers, calculation in zip(others, (cosine, unusual()), strict=True):
        assert_same_numbers(browsers, calculation)


def test_what_only_python_can_compute_waits_for_it_and_nothing_else_does():
    large_batch = step(Lesson(text="a b c " * 50, batch=150))
    rate = {"name": "set_number", "details": {"key": "learning_rate", "text": "2"}}
    sent = [
        [content(unusual()), typing("table", [0, 0], 16)],
        [content(large_batch), typing("w_in", [0, 0], 1), {"name": "apply_update", "details": {}}],
        [content(large_batch), rate],
    ]
    library, batch, faster = in_node("(each) => parts(after(...each))", sent)

    def waiting(data):
        return {name for name, table in data["tables"].items() if table.get("isOutdated")}

    assert waiting(library) == {"spectrum", "spread"}
    assert library["tables"]["best"]["text"] == ["4", "3"]
    assert {"mean_loss", "w_in_new"} < waiting(batch)
    assert not {"loss", "grad_w_in"} & waiting(batch)
    assert (batch["weights"]["w_in"]["exact"][0], batch["outcome"]["rows"]) == (1, [])
    assert faster["tables"] == content(large_batch.with_givens(rate=2.0), as_program=False)["tables"]


def test_the_largest_lesson_is_edited_and_updated_in_the_browser():
    lesson = Lesson(
        text=" ".join(f"w{number}" for number in range(500)), dim=100, position=300, init="uniform"
    )
    actions = [typing("w_in", [299, 99], 7), {"name": "apply_update", "details": {}}]
    (browsers,) = in_node("(each) => after(...each).tables.loss.text", [[content(step(lesson)), *actions]])
    weights, example = lesson.weights, ([299, 301], 300, lesson.learning_rate)
    weights["w_in"][299, 99] = 7
    first = cbow_step(weights["w_in"], weights["w_out"], *example)
    assert browsers == [f"{cbow_step(first['w_in_new'], first['w_out_new'], *example)['loss']:.4f}"]


def test_the_browser_makes_adams_updates():
    keys = {"objective": "negative_sampling", "score_loss": "mean", "batch": 3, "biases": "both"}
    trace = step(Lesson(text="a b a c", position=1, optimizer="adam", **keys))
    update = {"name": "apply_update", "details": {}}
    (browsers,) = in_node("(each) => parts(after(...each))", [[content(trace), update, update]])
    pythons = content(trace.after.after, as_program=False)["tables"]
    for name, table in browsers["tables"].items():
        assert table["text"] == pythons[name]["text"], name


def test_the_browser_writes_every_cell_as_python_does():
    steps = [step(Lesson(text="a b a c", position=1, negative=2, **keys)) for keys in (*PAIRS, *LOADED)]
    steps += [each.with_givens(w_in=1000 * each.arrays["w_in"]) for each in steps]
    # Its updates are tiny.
    calculations = [*steps, step(Lesson(text="a b a c", init="small", learning_rate=0.01)), toy(), unusual()]
    cells = [
        [
            Ref(each.name, at)
            for each in one.plan.tables
            if each.rule
            for at in np.ndindex(one.shown[each.name].shape)
        ]
        for one in calculations
    ]
    sent = [[content(each), own] for each, own in zip(calculations, cells, strict=True)]
    write = """([content, cells]) => {
        const data = after(content);
        return cells.map(([name, at]) => written(arithmeticOf(data, { name, at })));
    }"""
    for calculation, own, lines in zip(calculations, cells, in_node(write, sent), strict=True):
        assert lines == [calculation.arithmetic(cell) for cell in own]


def loss(w_in, w_out, context, target, _):
    u = w_in[context].mean(axis=0) @ w_out
    return np.logaddexp.reduce(u) - u[target]


def test_what_is_said_of_an_update_is_true():
    chance, said = np.random.default_rng(SEED), set()
    steps = [drawn_step(chance, {}, kind) for kind in ["typed", "trained", "large", "zeros"] * 20]
    sentences = in_node("(content) => verdict(after(content))", [content(*each) for each in steps])
    for (trace, viewing), sentence in zip(steps, sentences, strict=True):
        given = trace.inputs
        example = given["context"].tolist(), given["target"][0], given["rate"]
        with np.errstate(divide="ignore"):
            first = cbow_step(given["w_in"], given["w_out"], *example)
        change = loss(first["w_in_new"], first["w_out_new"], *example) - loss(
            given["w_in"], given["w_out"], *example
        )
        (claim,) = re.findall("fall|rise|same", sentence)
        assert {"fall": change < 1e-12, "rise": change > -1e-12, "same": abs(change) < 10**-viewing.decimals}[
            claim
        ]
        said.add(claim)
    assert said == {"fall", "rise", "same"}


def test_an_axis_unfolds_alike():
    trace = step(Lesson(text=" ".join(f"w{number}" for number in range(120)), dim=30, position=70))
    cases = list(product(["word", "dim"], [None, 0, 1, 9]))
    folded = content(trace)["axes"]
    browsers = in_node("(each) => unfolded(...each)", [[folded[axis], block] for axis, block in cases])
    assert browsers == [
        content(trace, Viewing(unfolded={axis: block}))["axes"][axis] for axis, block in cases
    ]
    assert folded["word"]["labels"][-3:] == ["w69", "w70", "w71"]


def test_the_browser_has_each_function_of_a_cell():
    cases = [
        (name, values)
        for name, function in FUNCTIONS.items()
        for values in product([1e-13, 1e-11, 0.3, 2.0, 40.0], repeat=getattr(function.evaluate, "nin", 1))
    ]
    results = in_node("([name, values]) => functionNamed(name)?.(...values) ?? null", cases)
    for (name, values), result in zip(cases, results, strict=True):
        assert result is not None, f"Add a line for “{name}” to FUNCTIONS in cbow_ui/web/sheet/evaluate.js"
        assert result == pytest.approx(float(FUNCTIONS[name].evaluate(*values)), rel=1e-14, abs=0), name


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
    spread = chance.normal(size=500) * 10.0 ** chance.integers(-14, 14, 500)
    values = [
        *halfway,
        *spread.tolist(),
        *(chance.integers(0, 2**20, 500) / 2.0 ** (np.arange(500) % 24)).tolist(),
    ]
    cases = [(sign * value, decimals) for value in values for sign in (1, -1) for decimals in range(11)]
    assert in_node("(each) => formatNumber(...each)", cases) == [format_number(*each) for each in cases]

    infinite = in_node("(text) => formatNumber(Number(text), 4)", ["Infinity", "-Infinity", "NaN"])
    assert infinite == list(map(format_number, [np.inf, -np.inf, np.nan]))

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
