import assert from "node:assert/strict";
import { test } from "node:test";

import { plainScreen, ticks } from "../../../cbow_ui/web/plots/scales.js";

// A plot of 400 by 200 pixels, whose top left is at (40, 20).
const size = { width: 449, height: 252, font: { size: 10 }, top: 20 };

test("a chart that is to scale widens one range, and keeps a unit equally long", () => {
  const layout = { xaxis: { range: [0, 2] }, yaxis: { range: [0, 2], scaleanchor: "x" } };
  const { place, ranges } = plainScreen(layout, size);
  assert.deepEqual(ranges.flat(), [-1, 3, 0, 2]);
  assert.deepEqual([...place([0, 0]), ...place([1, 1])], [140, 220, 240, 120]);
});

test("a logarithmic axis places and marks powers of ten", () => {
  const { place } = plainScreen({ xaxis: { range: [0, 1] }, yaxis: { range: [0, 2], type: "log" } }, size);
  assert.deepEqual(place([1, 10]), [440, 120]);
  assert.deepEqual(ticks([-1.2, 2.5], true), [0.1, 1, 10, 100]);
});

test("ticks are round, and an axis without a range has no screen", () => {
  assert.deepEqual(ticks([-0.05, 0.65], false), [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6]);
  assert.equal(plainScreen({ xaxis: {}, yaxis: {} }, size), null);
});
