// @ts-check
// Remembers the calculation from before the last update, so that the picture can show what the update did.

import { send } from "../shell/outbox.js";
import { updated } from "./filling.js";

/**
 * @import { Evaluator, Values } from "./evaluate.js"
 * @import { Content } from "./optimistic_edits.js"
 */

// Python's new weights may differ from the browser's in their last bits.
const TOLERANCE = 1e-12;
const ANIMATION_MS = 3000;

/** @type {{ before: Evaluator, expected: Record<string, Values>, answers: WeakMap<Evaluator, boolean> } | null} */
let last = null;
let time = -Infinity;

/** @param {Content} data */
export function applyUpdate({ evaluator, outdated, quantities }) {
  const isKept = (/** @type {[string, Values]} */ [name]) =>
    !evaluator.program.rules[name].gathers && quantities[name].purpose !== "rate";
  const inputs = Object.fromEntries(Object.entries(evaluator.program.givens).filter(isKept));
  last = outdated.size
    ? null
    : { before: evaluator, expected: { ...inputs, ...updated(evaluator) }, answers: new WeakMap() };
  time = performance.now();
  send("apply_update");
}

/** Whether the last update is so recent that its animation should play. */
export const isJustUpdated = () => performance.now() - time < ANIMATION_MS;

/** The calculation before the update, for as long as the one on show is just what that update made of it.
 * @param {Content} data @returns {Evaluator | null} */
export function beforeUpdate({ evaluator }) {
  if (!last) return null;
  const { before, expected, answers } = last;
  const { givens, rules } = evaluator.program;
  if (!answers.has(evaluator))
    answers.set(
      evaluator,
      Object.keys(expected).every((name) => isClose(expected[name], givens[name])) &&
        // Another model can have the very same weights.
        JSON.stringify(rules) === JSON.stringify(before.program.rules),
    );
  return answers.get(evaluator) ? before : null;
}

/** @param {Values} some @param {Values | undefined} others */
function isClose(some, others) {
  if (some.length !== others?.length) return false;
  for (let i = 0; i < some.length; i++)
    if (Math.abs(some[i] - others[i]) > TOLERANCE * Math.max(Math.abs(some[i]), 1)) return false;
  return true;
}
