import assert from "node:assert/strict";
import { test } from "node:test";

import { isMet } from "../../../cbow_ui/web/tour/goals.js";

const holding = (numbers) => ({
  evaluator: { values: () => numbers, value: ({ at }) => numbers[at[0] ?? 0] },
});

test("a wrong try does not meet a screen's goal, and the right one does", () => {
  const tries = (goal, ...states) => states.map((state) => isMet(goal, state));
  const chosen = (target) => ({ data: { example: { target } } });
  assert.deepEqual(tries({ kind: "target", word: "dog" }, chosen("cat"), chosen("dog")), [false, true]);
  const clicked = (place) => ({ data: holding([0.3, 0.7]), focused: { name: "p", at: [place] } });
  assert.deepEqual(tries({ kind: "largest", name: "p" }, clicked(0), clicked(1)), [false, true]);
  const loss = (value) => ({ data: holding([value]) });
  assert.deepEqual(tries({ kind: "loss", aim: 0.5 }, loss(0.51), loss(0.49)), [false, true]);
});
