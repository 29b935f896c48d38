import assert from "node:assert/strict";
import { test } from "node:test";

import { arranged } from "../../../cbow_ui/web/sheet/arrangement.js";
import { percents } from "../../../cbow_ui/web/sheet/numerals.js";
import { dragged, reachFor } from "../../../cbow_ui/web/sheet/word_map.js";

const LAPTOP = { width: 1310, height: 768 };

function subject(words, dimensions, mayTranspose = true) {
  const axis = (size, isNumbered) => {
    const places = [...Array(size).keys()];
    return { size, isNumbered, places, labels: places.map((place) => (isNumbered ? "1" : `word${place}`)) };
  };
  const [word, dim] = [axis(words, false), axis(dimensions, true)];
  const sides = { first: [word, dim], middle: [dim], second: [dim, word], last: [word] };
  const panels = Object.keys(sides).map((name) => ({
    title: "Title",
    tables: [{ name, bars: name === "last" }],
  }));
  return {
    picture: { panels, map: {} },
    sidesOf: (name) => sides[name],
    captionOf: () => "caption",
    mayTranspose: () => mayTranspose,
    digits: 7,
    digitsNow: 4,
  };
}

test("a matrix is transposed only to make room, and never against a person's choice", () => {
  assert.deepEqual(arranged(subject(4, 2), LAPTOP).transposed, [false, false, false, false]);
  assert.deepEqual(arranged(subject(12, 2), LAPTOP).transposed, [false, false, true, false]);
  assert.deepEqual(arranged(subject(12, 2, false), LAPTOP).transposed, [false, false, false, false]);
});

test("the map stands beside the panels while there is room, and a phone stacks them", () => {
  assert.ok(arranged(subject(10, 3), LAPTOP).map >= 240);
  assert.equal(arranged(subject(12, 12), LAPTOP).map, 0);
  assert.ok(arranged(subject(3, 2), { width: 366, height: 844 }).isStacked);
});

test("a percentage hides neither a change nor a doubt", () => {
  assert.deepEqual(
    [0, 0.004, 0.25, 0.996, 1].flatMap((each) => percents(each)),
    ["0%", "<1%", "25%", ">99%", "100%"],
  );
  assert.deepEqual(percents(0.3211, 0.3243), ["32.1%", "32.4%"]);
  assert.deepEqual(percents(0.25, 0.31), ["25%", "31%"]);
});

test("the map holds every point, and keeps its scale while it can", () => {
  for (const largest of [1e-9, 0.004, 0.93, 1, 9.99, 1e6]) assert.ok(reachFor(largest, 0, false) > largest);
  assert.deepEqual([reachFor(0.4, 1, false), reachFor(0.01, 1, true), reachFor(1, 1, true)], [1, 1, 1]);
  assert.deepEqual([reachFor(1, 1, false), reachFor(0.1, 1, false), reachFor(0, 0, false)], [1.5, 0.15, 1]);
});

test("a dragged point gets round numbers, stays on the map, and keeps a coordinate that did not move", () => {
  assert.deepEqual(
    [0.3333, 0.001, 9].map((by) => dragged(0.123456, by, 1)),
    [0.46, 0.123456, 1],
  );
});
