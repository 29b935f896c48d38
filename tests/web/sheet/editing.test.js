import assert from "node:assert/strict";
import { test } from "node:test";

import { applyUpdate, beforeUpdate } from "../../../cbow_ui/web/sheet/last_update.js";
import { edited, shown, unedited } from "../../../cbow_ui/web/sheet/optimistic_edits.js";
import { isSideways } from "../../../cbow_ui/web/shell/gesture.js";
import { decimalSum } from "../../../cbow_ui/web/sheet/numerals.js";
import { rateScrubber, weightScrubber } from "../../../cbow_ui/web/sheet/scrubbing.js";
import { OfflineBackend } from "../../../cbow_ui/web/sheet/offline_backend.js";

const w = { name: "w", axes: ["row", "column"] };
const axis = (...labels) => ({ places: [0, 1], touched: [], all: { labels } });
const content = {
  handled: 0,
  decimals: 4,
  quantities: {
    w: { axes: w.axes, editable: { least: -10, most: 10, key: "w" } },
    rate: { purpose: "rate", editable: { least: 0, most: 1, key: "learning_rate" } },
    sums: {},
  },
  axes: { row: axis("a", "b"), column: axis("c", "d") },
  weights: { w: { axes: w.axes } },
  tables: { sums: { axes: ["row"] } },
  headline: [],
  notes: { sums: { 0: "a mark" } },
  stages: [{ remarks: ["of these numbers"] }, { remarks: ["of the problem"], setsTheProblem: true }],
  program: {
    rules: {
      w: { axes: w.axes },
      rate: { axes: [] },
      sums: { axes: ["row"], computed: { function: "add", axis: "column", term: w } },
      doubled: { axes: w.axes, computed: { function: "add", arguments: [w, w] }, replaces: "w" },
    },
    outdates: {},
    rounding: {},
    givens: { w: [1, 2, 3, 4], rate: [0.1] },
    lengths: { row: 2, column: 2 },
    others: [],
  },
};
const after = (sent, actions) =>
  shown(
    sent,
    actions.reduce((state, each) => edited(sent, state, each), unedited(sent)),
  );
const update = { name: "apply_update", details: {} };
const set = (at, text) => ({ name: "set_weight", details: { name: "w", at, text } });
const paste = (text, transposed) => ({
  name: "paste_weights",
  details: { name: "w", at: [0, 0], text, transposed },
});

test("edits show in order, but none that Python will refuse", () => {
  const nudge = { name: "nudge_weight", details: { name: "w", at: [0, 0], by: 0.1 } };
  const data = after(content, [
    set([0, 0], "1/5"),
    nudge,
    set([1, 0], "11"),
    set([1, 1], "x"),
    set([0, 2], "1"),
  ]);
  assert.deepEqual(data.weights.w.exact, [0.3, 2, 3, 4]);
  assert.deepEqual(data.tables.sums.text, ["2.3", "7"]);
});

test("what Python said of other numbers is withdrawn", () => {
  const { stages, notes } = after(content, [set([0, 0], "5")]);
  assert.deepEqual(
    [stages[0].remarks, stages[1].remarks, notes],
    [[{ was: "of these numbers" }], ["of the problem"], {}],
  );
  assert.deepEqual(after(content, [set([0, 0], "x")]).notes, content.notes);
});

test("with no server, a paste is taken whole or not at all, and is one step of Undo", () => {
  const backend = new OfflineBackend(content);
  const taken = (action) => (
    backend.take({ details: {}, ...action }),
    after(backend.content, []).weights.w.exact
  );
  assert.deepEqual(taken(paste("5\t6\n7\t8\n", true)), [5, 7, 6, 8]);
  for (const bad of ["1 2 3", "1\t99", "1\tx"]) {
    assert.deepEqual(taken(paste(bad)), [5, 7, 6, 8]);
    assert.ok(backend.content.problem);
  }
  assert.deepEqual(taken({ name: "undo" }), [1, 2, 3, 4]);
  assert.deepEqual(taken({ name: "redo" }), [5, 7, 6, 8]);
});

test("a dragged point sets both of its numbers or neither", () => {
  const point = (x, y) => ({
    name: "set_weights",
    details: {
      name: "w",
      cells: [
        [[1, 0], x],
        [[1, 1], y],
      ],
    },
  });
  assert.deepEqual(after(content, [point("5", "-6")]).weights.w.exact, [1, 2, 5, -6]);
  assert.deepEqual(after(content, [point("5", "60")]).weights.w.exact, [1, 2, 3, 4]);
});

test("an update shows at once, unless it is refused or follows what only Python can do", () => {
  const weights = (...actions) => after(content, actions).weights.w.exact;
  assert.deepEqual(weights(update), [2, 4, 6, 8]);
  assert.deepEqual(weights(update, update), [2, 4, 6, 8]);
  assert.deepEqual(weights({ name: "next_example", details: {} }, update), [1, 2, 3, 4]);
});

test("before and after are shown only while the weights are just those that the update made", () => {
  const start = after(content, []);
  applyUpdate(start);
  const rate = { name: "set_number", details: { key: "learning_rate", text: "0.5" } };
  assert.equal(beforeUpdate(after(content, [update, rate])), start.evaluator);
  assert.equal(beforeUpdate(after(content, [update, set([0, 0], "2.001")])), null);
  assert.equal(beforeUpdate(start), null);
});

test("a change of model after an update is not shown as that update's doing", () => {
  const start = after(content, []);
  applyUpdate(start);
  const fromPython = (changedRules) => {
    const { givens, rules } = structuredClone(content.program);
    const program = {
      ...content.program,
      givens: { ...givens, w: [2, 4, 6, 8] },
      rules: { ...rules, ...changedRules },
    };
    return after({ ...content, program }, []);
  };
  const products = { axes: ["row"], computed: { function: "multiply", axis: "column", term: w } };
  assert.equal(beforeUpdate(fromPython({})), start.evaluator);
  assert.equal(beforeUpdate(fromPython({ sums: products })), null);
  assert.equal(beforeUpdate(fromPython({ products })), null);
});

test("a move that starts mostly up or down never drags a weight", () => {
  const moves = [
    [2, 1],
    [6, 1],
    [-9, 4],
    [5, 30],
    [-3, -9],
    [7, 7],
  ];
  assert.deepEqual(
    moves.map((move) => isSideways(...move)),
    [null, true, true, false, false, null],
  );
});

test("a drag gives round numbers within the limits", () => {
  const weight = weightScrubber(0.123456, 1e6);
  assert.deepEqual([weight(10, false), weight(3, true), weight(-1e9, false)], [0.22, 0.226, -1e6]);
  assert.equal(weightScrubber(2500, 1e6)(3, false), 2530);
  assert.deepEqual(
    [rateScrubber(0.025, 9)(-150), rateScrubber(0, 9)(150), rateScrubber(1, 9)(900)],
    [0.0025, 0.01, 9],
  );
  assert.deepEqual(
    [decimalSum(0.2, 0.1), decimalSum(-0.1, 0.1), decimalSum(1e-7, -0.01)],
    [0.3, 0, -0.0099999],
  );
});
