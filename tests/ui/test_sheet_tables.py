"""What the sheet's scripts draw from Python's content, under Node and with no browser."""

import json

import pytest

from cbow_core import Lesson, check, step
from cbow_core.export.packing import as_json
from cbow_core.matrices import place_block
from cbow_ui.check import kept
from cbow_ui.sheet import walkthrough
from tests.export.test_sheet_program import in_node

DRAWING = """
import { readFileSync } from "node:fs";
import { tabbed } from "./cbow_ui/web/sheet/clipboard.js";
import { batchTable } from "./cbow_ui/web/sheet/listing.js";
import { shown, unedited } from "./cbow_ui/web/sheet/optimistic_edits.js";
import { Sheet } from "./cbow_ui/web/sheet/sheet.js";
import { stageSection } from "./cbow_ui/web/sheet/stage.js";
import { quantityTable } from "./cbow_ui/web/sheet/table.js";
import { outbox } from "./cbow_ui/web/shell/outbox.js";

function sheetOf(content) {
  const view = { data: shown(content, unedited(content)), onData: [], redraw() {} };
  const sheet = new Sheet(view, { isPassive: true });
  sheet.prepare();
  return sheet;
}
const all = (node) =>
  Array.isArray(node) ? node.flatMap(all) : node?.tag ? [node, ...all(node.children)] : [];
const text = (node) => (node.tag ? node.children.map(text).join("") : node);
const texts = (tree, test) => all(tree).filter((node) => test(node.attributes, node.tag)).map(text);
const ofClass = (tree, name) => texts(tree, (each) => String(each.class).split(" ").includes(name));
const table = (sheet, name) =>
  quantityTable(sheet, name, { place: "test", group: name in sheet.data.weights ? "weights" : "tables" });
const stage = (sheet, name) =>
  stageSection(sheet, sheet.data.stages.find((each) => each.name === name), 1, new Set());
"""


def drawn(tab, script):
    content = json.loads(as_json(walkthrough.content(tab.work, step(tab.lesson))))
    return in_node(f"(content) => {{ const sheet = sheetOf(content); {script} }}", [content], DRAWING)[0]


def test_a_course_lends_its_symbols_and_its_orientation(tab):
    before, after = drawn(
        tab.do("choose_course", name="deeplearning-ai"),
        """const look = () => [
            ofClass(table(sheet, "w_in"), "course"),
            ...["w_in", "grad_w_in", "context_rows"].map((name) =>
                texts(table(sheet, name), ({ scope }) => scope === "col")),
        ];
        return [look(), (sheet.transpose("w_in"), look())];""",
    )
    words = ["i", "love", "learning"]
    assert before == [["W1"], words, words, ["i", "learning"]]
    assert after == [["W1T"], *[["1", "2"]] * 3]


def test_a_dead_unit_is_hatched_and_says_why_when_it_is_pointed_at(tab):
    script = """sheet.hovered = { name: "grad_z", at: [1], place: "grad_z grad_z" };
        const way = stage(sheet, "grad_z");
        const hatched = ["z", "h"].map((name) => ofClass(table(sheet, name), "noted"));
        return [...hatched, text(way), ofClass(way, "arrow")];"""
    weights = {"w_in": [[1, 1], [0, 0], [3, 3]], "b_hidden": [0, 0], "b_out": [0, 0, 0]}
    tab.work.open(Lesson(text="a b c", position=1, activation="relu", **weights))
    in_z, in_h, said, _ = drawn(tab, script)
    assert (in_z, in_h, "is dead" in said) == ([], [], False)

    tab.type("-2.5", "b_hidden", [1]).do("nudge_weight", name="b_hidden", at=[1], by=0.1)
    assert step(tab.lesson)["z"].tolist() == pytest.approx([2, -0.4])
    _, in_h, said, signs = drawn(tab, script)
    assert (in_h, "Unit 2 is dead" in said, "⊙" in signs) == (["0"], True, True)


def test_each_example_of_a_batch_opens_and_their_mean_stays(tab):
    lesson = Lesson(text="a b c d e f g h i j k l m", batch=12)
    losses = [step(lesson.replace(batch=1, position=position))["loss"] for position in range(12)]
    members = "const list = batchTable(sheet.data.stages.find((each) => each.members).members, sheet.data);"
    tab.work.open(lesson)
    for label in ("Later ones", "Open example 12"):
        press = f"""all(list).find((node) => (node.attributes["aria-label"] ?? text(node)) === "{label}")
            .attributes.onclick(); return outbox.actions[0];"""
        action = drawn(tab, members + press)
        tab.do(action["name"], **action["details"])
    row, loss, mean = drawn(
        tab,
        members
        + """const current = all(list).find((node) => node.attributes.class === "current");
        const { loss, mean_loss } = sheet.data.tables;
        return [current.children.map(text), ...loss.text, ...mean_loss.text];""",
    )
    assert row == ["12", "k · m", "l", f"{losses[11]:.4f}"]
    assert (loss, mean) == (f"{losses[11]:.4f}", f"{sum(losses) / 12:.4f}")


def test_the_backward_pass_shows_shapes_that_multiply_and_sets_words_apart_from_indices(tab):
    shapes, words = drawn(
        tab,
        'return [ofClass(stage(sheet, "grad_w_out"), "shape"), ofClass(stage(sheet, "hidden"), "as-word")];',
    )
    assert (shapes, words[0]) == (["2×1", "1×3", "2×3"], "i")


def test_a_table_copies_as_cells_that_paste_back(tab):
    words = list(tab.lesson.vocabulary)
    error, hidden = drawn(
        tab,
        """const { tables, axes } = sheet.data;
        return [tabbed("e", [], axes.word.labels, [tables.error.text]),
                tabbed("h", [], axes.dim.labels, [tables.h.text])];""",
    )
    assert error == "i\tlove\tlearning\n0.3132\t-0.6789\t0.3657"
    assert place_block(error, [words], [1]) == {(0,): "0.3132", (1,): "-0.6789", (2,): "0.3657"}
    assert place_block(hidden, [["1", "2"]], [1]) == {(0,): "0.35", (1,): "0.6"}


def test_what_a_copy_button_gives_is_right_on_check_wherever_it_is_pasted(tab):
    copies = drawn(
        tab,
        """const copies = {};
        globalThis.setTimeout = () => {};
        for (const name of ["h", "u", "grad_w_out", "grad_h", "w_in_new"]) {
            const clipboardData = { setData: (_, text) => (copies[name] = text) };
            const event = Object.assign(new Event("copy"), { clipboardData });
            globalThis.document = new EventTarget();
            document.execCommand = () => document.dispatchEvent(event);
            const copy = all(table(sheet, name)).find((node) => node.tag === "button");
            copy.attributes.onclick({ target: { toggleAttribute() {} } });
        }
        return copies;""",
    )
    trace = step(tab.lesson)
    for name, text in copies.items():
        tab.do("paste_answers", name=name, at=[0, 1][-trace.shown[name].ndim :], text=text, transposed=False)
    report = check(tab.lesson, kept.as_file(trace, tab.work.now.answers))
    assert [cell.verdict for cell in report.cells] == ["right"] * (2 + 3 + 6 + 2 + 6)


def test_the_negatives_say_which_draw_they_are_and_can_be_chosen(tab):
    said, action = drawn(
        tab.do("set_setting", key="objective", value="negative_sampling").do("draw_again"),
        """const noise = stage(sheet, "noise");
        const picker = all(noise).find((node) => node.tag === "select");
        picker.attributes.onchange({ target: { selectedIndex: 2 } });
        return [text(noise), outbox.actions[0]];""",
    )
    assert "draw 1" in said
    assert "“love” cannot be among" in str(tab.do(action["name"], **action["details"]).work.problem)


def test_the_shifted_scores_stay_folded_away(tab):
    script = """const names = sheet.data.stages.flatMap(({ name }) =>
            all(stage(sheet, name)).map((node) => node.attributes["data-quantity"]));
        return ["exp_u", "u_shifted"].map((name) => names.includes(name));"""
    assert drawn(tab, script) == [True, False]
