import assert from "node:assert/strict";
import { test } from "node:test";

import { foreseen } from "../../../cbow_ui/web/sheet/optimistic_edits.js";
import { decimalSum } from "../../../cbow_ui/web/sheet/numerals.js";
import { rateScrubber, weightScrubber } from "../../../cbow_ui/web/sheet/scrubbing.js";
import { StandIn } from "../../../cbow_ui/web/sheet/offline_backend.js";

const w = { name: "w", axes: ["row", "column"] };
const axis = { places: [0, 1], touched: [] };
const content = {
  handled: 0,
  decimals: 4,
  limits: { weight: 10, rate: 1 },
  axes: { row: axis, column: axis },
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
    },
    rounding: {},
    givens: { w: [1, 2, 3, 4], rate: [0.1] },
    lengths: { row: 2, column: 2 },
    others: [],
  },
};
const set = (at, text) => ({ name: "set_weight", details: { name: "w", at, text } });
const paste = (text, transposed) => ({
  name: "paste_weights",
  details: { name: "w", at: [0, 0], text, transposed },
});

test("edits show in order, but none that Python will refuse", () => {
  const nudge = { name: "nudge_weight", details: { name: "w", at: [0, 0], by: 0.1 } };
  const data = foreseen(content, [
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
  const { stages, notes } = foreseen(content, [set([0, 0], "5")]);
  assert.deepEqual(
    [stages[0].remarks, stages[1].remarks, notes],
    [[{ was: "of these numbers" }], ["of the problem"], {}],
  );
  assert.deepEqual(foreseen(content, [set([0, 0], "x")]).notes, content.notes);
});

test("with no server, a paste is taken whole or not at all, and is one step of Undo", () => {
  const standIn = new StandIn(content);
  const after = (action) => (standIn.take({ details: {}, ...action }), standIn.content.program.givens.w);
  assert.deepEqual(after(paste("5\t6\n7\t8\n", true)), [5, 7, 6, 8]);
  for (const bad of ["1 2 3", "1\t99", "1\tx"]) {
    assert.deepEqual(after(paste(bad)), [5, 7, 6, 8]);
    assert.ok(standIn.content.problem);
  }
  assert.deepEqual(after({ name: "undo" }), [1, 2, 3, 4]);
  assert.deepEqual(after({ name: "redo" }), [5, 7, 6, 8]);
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
