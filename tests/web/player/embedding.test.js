import assert from "node:assert/strict";
import { test } from "node:test";

import { movedTraces } from "../../../cbow_ui/web/player/embedding.js";

const packed = (frames) => ({
  shape: [frames.length, frames[0].length, 2],
  data: btoa(String.fromCharCode(...new Uint8Array(new Float32Array(frames.flat(2)).buffer))),
});
const track = packed([
  [
    [0, 0],
    [1, 1],
  ],
  [
    [2, 0],
    [1, 3],
  ],
]);
const words = {
  uid: "filled",
  hovertext: ["&#60;a", "rare"],
  text: ["&#60;a", ""],
  textfont: { color: ["ink", "ink"], weight: [400, 400] },
  marker: { size: [8, 5] },
};
const picture = {
  figure: { data: [words, { uid: "steps" }] },
  directions: [
    [1, 0],
    [0, -1],
  ],
  offset: [10, 0],
};
const colours = { target: ["orange"], context: ["blue"], negative: ["pink"] };
const at = (moment) =>
  movedTraces(picture, { filled: track, steps: track }, { frame: 1, context: [], ...moment }, colours);

test("words and arrows are where the frame has them, and the target has its colour", () => {
  const { filled, steps, trails } = at({ target: "<a", trails: true });
  assert.deepEqual(
    [filled.x, filled.y],
    [
      [12, 11],
      [0, -3],
    ],
  );
  assert.deepEqual(filled.marker.color, ["orange", "ink"]);
  assert.deepEqual(steps.x, [12, 11, null]);
  assert.deepEqual(trails.x, [10, 12, null]);
});

test("a followed word is labelled and has a trail, however rare", () => {
  const { filled, trails, followed } = at({ followed: "rare" });
  assert.deepEqual([filled.text[1], filled.marker.color[1]], ["rare", "pink"]);
  assert.deepEqual([trails.y, followed.y], [[], [-1, -3, null]]);
});

test("between two frames a word is on the line from one place to the next", () => {
  assert.deepEqual(at({ frame: 0.25 }).filled.x, [10.5, 11]);
});
