// @ts-check
// The sheet as it will be once Python has answered the actions that are on their way.

import { Evaluator } from "./evaluate.js";
import { filled, updated } from "./filling.js";
import { unfolded } from "./folding.js";
import { decimalSum, parseNumber } from "./numerals.js";

/**
 * @import { Action } from "../shell/gesture.js"
 * @import { Values } from "./evaluate.js"
 * @typedef {Record<string, any>} Content What Python sends to a page with a sheet.
 * @typedef {{ name: string, at: number[], number?: number }} Edit A number that an action has changed.
 *
 * @typedef {object} Edited A calculation after some actions.
 * @property {Evaluator} evaluator
 * @property {Content["axes"]} axes
 * @property {Edit[]} ahead
 * @property {boolean} isKnown False after an action that only Python can carry out.
 */

const EDITS = ["set_weight", "set_weights", "nudge_weight", "set_number"];

/** Whether an action only changes numbers of the inputs. @param {Action} action @param {Content} content */
export const isEdit = ({ name, details }, content) =>
  EDITS.includes(name) && (name !== "set_number" || Boolean(inputWithKey(content, details.key)));

/** Whether the sheet can show an action's effect by itself. @param {Action} action @param {Content} content */
export const showsAtOnce = (action, content) =>
  isEdit(action, content) || ["apply_update", "unfold"].includes(action.name);

/** @param {Content} content @param {string} key */
const inputWithKey = ({ quantities }, key) =>
  Object.keys(quantities).find((name) => quantities[name].editable?.key === key);

/** @param {Content} content @param {string} name @param {Values} values */
function isAllowed({ quantities }, name, values) {
  const { least = -Infinity, most = Infinity } = quantities[name].editable ?? {};
  for (const value of values) if (!(least <= value && value <= most)) return false;
  return true;
}

/** The input that an edit changes, and each cell's new value, or null for a text that is no number.
 * @param {Action} action @param {Content} content @param {Evaluator} evaluator
 * @returns {{ name: string, cells: [number[], number | null][] }} */
function cellsOf({ name: kind, details }, content, evaluator) {
  const { name = inputWithKey(content, details.key), at = [], text, by, cells = [[at, text]] } = details;
  if (kind === "nudge_weight") {
    const value = fits(evaluator, name, at) ? decimalSum(evaluator.value({ name, at }), by) : NaN;
    return { name, cells: [[at, value]] };
  }
  return {
    name,
    cells: cells.map((/** @type {[number[], string]} */ [at, text]) => [at, parseNumber(text)]),
  };
}

/** @param {Evaluator} evaluator @param {string} name @param {number[]} at */
function fits({ program: { rules, lengths } }, name, at) {
  const axes = rules[name]?.axes;
  return axes?.length === at.length && axes.every((axis, side) => at[side] < lengths[axis]);
}

/** The tables that an action gives new numbers, or null if Python will refuse it.
 * @param {Action} action @param {Content} content @param {Evaluator} evaluator
 * @returns {Record<string, Values> | null} */
export function changesOf(action, content, evaluator) {
  if (action.name === "apply_update") {
    const changes = updated(evaluator);
    return Object.keys(changes).every((name) => isAllowed(content, name, changes[name])) ? changes : null;
  }
  const { name, cells } = cellsOf(action, content, evaluator);
  if (!cells.every(([at]) => fits(evaluator, name, at)) || !content.quantities[name].editable) return null;
  const values = new Float64Array(evaluator.values(name));
  for (const [at, value] of cells) values[evaluator.offset(name, at)] = value ?? NaN;
  return isAllowed(content, name, values) ? { [name]: values } : null;
}

/** With no server, what has been edited `offline` is ahead of Python for good.
 * @param {Content} content @returns {Edited} */
export const unedited = ({ program, axes, offline = { givens: program.givens, changed: [] } }) => ({
  evaluator: new Evaluator({ ...program, givens: offline.givens }),
  axes,
  ahead: offline.changed.map((/** @type {string} */ name) => ({ name, at: [] })),
  isKnown: true,
});

/** @param {Content} content @param {Edited} state @param {Action} action @returns {Edited} */
export function edited(content, state, action) {
  const { evaluator, axes, ahead, isKnown } = state;
  const { name: kind, details, number } = action;
  if (!showsAtOnce(action, content)) return { ...state, isKnown: false };
  if (kind === "unfold") {
    const axis = axes[details.axis];
    return axis ? { ...state, axes: { ...axes, [details.axis]: unfolded(axis, details.block) } } : state;
  }
  // An update depends on everything, so it is shown early only where everything is known.
  const isUpdate = kind === "apply_update";
  if (isUpdate && (!isKnown || outdatedBy(content, ahead).size)) return { ...state, isKnown: false };
  const changes = changesOf(action, content, evaluator);
  if (!changes) return state;
  const made = Object.keys(changes).map((name) => ({ name, at: details.at ?? [], number }));
  return { ...state, evaluator: evaluator.with(changes), ahead: [...ahead, ...made] };
}

/** @param {Content} content @param {{ name: string }[]} edits @returns {Set<string>} */
const outdatedBy = ({ program }, edits) => new Set(edits.flatMap(({ name }) => program.outdates[name] ?? []));

/** Without the remarks, marks and figures that Python made of other numbers. @param {Content} content */
function withoutRemarks(content) {
  const blank = (/** @type {object[]} */ parts) => parts.map((part) => ({ ...part, value: "" }));
  const stages = content.stages?.map((/** @type {Content} */ { remarks, diagram, ...stage }) => ({
    ...stage,
    remarks: stage.setsTheProblem ? remarks : remarks.map((/** @type {string} */ was) => ({ was })),
    diagram: diagram && { ...diagram, nodes: blank(diagram.nodes), links: blank(diagram.links) },
  }));
  return { ...content, stages, notes: {} };
}

/** The content with its numbers in place. `ahead` lists the edits in it that Python has not seen.
 * @param {Content} content @param {Edited} state @returns {Content} */
export function shown(content, { evaluator, axes, ahead }) {
  // No remark speaks of the learning rate.
  const hasMoved = ahead.some(({ name }) => content.quantities[name].purpose !== "rate");
  const worded = /** @type {any} */ ({ ...(hasMoved ? withoutRemarks(content) : content), axes });
  return { ...filled(worded, evaluator, outdatedBy(content, ahead)), ahead };
}
