// @ts-check
// The sheet as it will be once Python has answered the edits that are on their way.

import { offsetOf } from "./arithmetic.js";
import { Worked } from "./evaluate.js";
import { filled } from "./filling.js";
import { decimalSum, formatNumber, parseNumber } from "./numerals.js";

/**
 * @import { Action } from "../shell/gesture.js"
 * @import { Program } from "./evaluate.js"
 * @typedef {{ name: string, at: number[] }} Cell
 * @typedef {Cell & { number?: number, to(value: number): number }} Edit What an action does to one number.
 * @typedef {Record<string, any>} Content What Python sends to a page with a sheet.
 */

/** @param {Action} action @returns {Edit | null} null for an action that only Python can carry out. */
export function editOf({ name: kind, details: { name, at, text, by, key }, number }) {
  if (kind === "nudge_weight") return { name, at, number, to: (value) => decimalSum(value, by) };
  const isRate = kind === "set_number" && key === "learning_rate";
  const value = isRate || kind === "set_weight" ? parseNumber(text) : null;
  if (value === null) return null;
  return { ...(isRate ? { name: "rate", at: [] } : { name, at }), number, to: () => value };
}

/** @param {Content} content @param {string} name @param {number} value */
export const isAllowed = ({ limits }, name, value) =>
  name === "rate" ? value >= 0 && value <= limits.rate : Math.abs(value) <= limits.weight;

/** The program with the edits made that Python will take too.
 * @param {Content} content @param {Edit[]} edits */
export function edited(content, edits) {
  /** @type {Program} */
  const { rules, lengths } = content.program;
  let worked = new Worked(content.program);
  const made = edits.filter((edit) => {
    const { name, at } = edit;
    if (!rules[name]?.axes.every((axis, side) => at[side] < lengths[axis])) return false;
    const value = edit.to(worked.value(edit));
    if (!isAllowed(content, name, value)) return false;
    worked = worked.with({ [name]: Array.from(worked.values(name)).with(worked.offset(name, at), value) });
    return true;
  });
  return { worked, made };
}

/** Without the remarks, marks and figures that Python made of other numbers. @param {Content} content */
export function unworded(content) {
  const blank = (/** @type {object[]} */ parts) => parts.map((part) => ({ ...part, value: "" }));
  const stages = content.stages?.map((/** @type {Content} */ { remarks, diagram, ...stage }) => ({
    ...stage,
    remarks: stage.setsTheProblem ? remarks : remarks.map((/** @type {string} */ was) => ({ was })),
    diagram: diagram && { ...diagram, nodes: blank(diagram.nodes), links: blank(diagram.links) },
  }));
  return { ...content, stages, notes: {} };
}

/** Where the server does the arithmetic, only the weights themselves can go ahead of it.
 * @param {Content} content @param {Edit[]} edits */
function withWeightsAlone(content, edits) {
  const weights = { ...content.weights };
  const made = edits.filter(({ name, at, to }) => {
    const table = weights[name];
    if (name === "rate") return true;
    const offset = table ? offsetOf(content, table, at) : -1;
    const value = to(offset < 0 ? 0 : table.exact[offset]);
    if (offset < 0 || !isAllowed(content, name, value)) return false;
    const text = table.text.with(offset, formatNumber(value, content.decimals));
    weights[name] = { ...table, text, exact: table.exact.with(offset, value) };
    return true;
  });
  return { ...content, weights, ahead: made };
}

/** The content with its numbers in place. `ahead` lists the edits in it that Python has yet to answer.
 * @param {Content} content @param {Action[]} actions @returns {Content} */
export function foreseen(content, actions) {
  const edits = actions.flatMap((action) => editOf(action) ?? []);
  if (!content.program) return withWeightsAlone(content, edits);
  const { worked, made } = edited(content, edits);
  const worded = made.some(({ name }) => name !== "rate") ? unworded(content) : content;
  return { ...filled(/** @type {any} */ (worded), worked), worked, ahead: made };
}
