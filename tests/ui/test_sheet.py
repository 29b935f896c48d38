"""What the sheet is sent, held to what its scripts make of it."""

import json
import subprocess
from itertools import product

import numpy as np

from cbow_core import Lesson, step
from cbow_core.calc.cells import Ref
from cbow_core.models.word2vec.conventions import CONVENTIONS
from cbow_ui.sheet import sheet
from cbow_ui.shell import bridge
from cbow_ui.shell.state import Workspace
from tests.support import PAIRS, ROOT, program
from tests.ui.shapes import misfits

WRITE_EVERY_CELL = """
import { readFileSync } from "node:fs";
import { arithmeticOf } from "./cbow_ui/web/sheet/arithmetic.js";
const plain = (node) => (node.tag === "sub" ? "_" : "") + (node.children ?? node);
const text = (part) => [part].flat(9).map(plain).join("");
const lines = JSON.parse(readFileSync(0, "utf8")).map(([data, cells]) =>
  cells.map(([name, at]) => {
    const { label, working, value } = arithmeticOf(data, { name, at });
    return [label, working, value].filter((part) => part !== null).map(text).join(" = ");
  }),
);
console.log(JSON.stringify(lines));
"""


def sent(content):
    return json.loads(bridge.as_json(content, "en"))


def test_the_browser_writes_every_cell_of_every_variant_as_python_does():
    switches = [
        {},
        *({"activation": each, "biases": "both", "batch": 3} for each in CONVENTIONS["activation"]),
    ]
    traces = [
        step(Lesson(text="a b a c", position=1, negative=2, **pair | switch))
        for pair, switch in product(PAIRS, switches)
    ]
    traces += [trace.with_givens(w_in=1000 * trace.arrays["w_in"]) for trace in traces]
    traces.append(step(Lesson(text="a b a c", init="small", learning_rate=0.01)))  # its updates are tiny
    cells = [
        [
            Ref(each.name, at)
            for each in trace.plan.tables
            if each.rule
            for at in np.ndindex(trace.arrays[each.name].shape)
        ]
        for trace in traces
    ]
    contents = [sent(sheet.sheet_content(Workspace(), trace)) for trace in traces]
    output = subprocess.check_output(
        [program("node"), "--input-type=module", "-e", WRITE_EVERY_CELL],
        input=json.dumps(list(zip(contents, cells, strict=True))),
        encoding="utf-8",
        cwd=ROOT,
    )
    for trace, own, lines in zip(traces, cells, json.loads(output), strict=True):
        assert lines == [trace.arithmetic(cell) for cell in own]


def test_the_slides_are_sent_what_they_declare(tmp_path):
    lesson = Lesson(
        text="a b c d", objective="hierarchical_softmax", activation="relu", b_hidden=[-9, 9], batch=2
    )
    work, trace = Workspace(), step(lesson)
    content = sheet.sheet_content(work, trace)
    samples = [("sheet/folding.js", "Tables", {key: content[key] for key in ("axes", "tables")})]
    for stage in sheet.stages_content(work, trace)["stages"]:
        piece = {key: stage[key] for key in ("rows", "diagram", "members", "remarks", "drawn")}
        samples.append(("sheet/slide_plan.js", "Piece", piece))
    assert misfits(tmp_path, *samples) == ""
