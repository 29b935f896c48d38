// @ts-check
// Answers the sheet's actions where there is no server: one calculation's inputs, and their history.

import { t } from "../shell/language.js";
import { Evaluator } from "./evaluate.js";
import { unfolded } from "./folding.js";
import { parseNumber } from "./numerals.js";
import { changesOf, isEdit } from "./optimistic_edits.js";

/**
 * @import { Action } from "../shell/gesture.js"
 * @import { Content } from "./optimistic_edits.js"
 * @typedef {import("./evaluate.js").Program["givens"]} Givens
 */

export class OfflineBackend {
  /** @type {Givens[]} */
  #history;
  #place = 0;
  #revision = 0;
  #handled = 0;
  /** @type {string | null} */
  #problem = null;
  #axes;

  /** @param {Content} first What Python made of the calculation. */
  constructor(first) {
    this.first = first;
    this.#history = [first.program.givens];
    this.#axes = first.axes;
  }

  get #worked() {
    return new Evaluator({ ...this.first.program, givens: this.#history[this.#place] });
  }

  /** @returns {Content} */
  get content() {
    const givens = this.#history[this.#place];
    const changed = Object.keys(givens).filter(
      (name) => !same(givens[name], this.first.program.givens[name]),
    );
    return {
      ...this.first,
      axes: this.#axes,
      offline: { givens, changed },
      revision: this.#revision,
      handled: this.#handled,
      problem: this.#problem,
      can: {
        undo: this.#place > 0,
        redo: this.#place < this.#history.length - 1,
        restore: changed.length > 0,
      },
    };
  }

  /** @param {Action} action */
  take(action) {
    const { name, details, number = 0 } = action;
    [this.#handled, this.#problem] = [number, null];
    if (name === "undo" || name === "redo") this.#moveTo(this.#place + (name === "undo" ? -1 : 1));
    else if (name === "start_again") this.#goOn(this.first.program.givens);
    else if (name === "unfold")
      this.#axes = { ...this.#axes, [details.axis]: unfolded(this.#axes[details.axis], details.block) };
    else if (name === "paste_weights") this.#edit(pastedCells(details));
    else if (name === "apply_update" || isEdit(action, this.first)) this.#edit(action);
  }

  /** All of its cells or none. @param {Action} action */
  #edit(action) {
    const changes = changesOf(action, this.first, this.#worked);
    if (changes) return this.#goOn(changes);
    const { name, key, text, cells = [] } = action.details;
    const texts = text === undefined ? cells.map((/** @type {string[]} */ cell) => cell[1]) : [text];
    const unread = texts.find((/** @type {string} */ each) => parseNumber(each) === null);
    /** @type {{ editable: { key: string, least: number, most: number } | null }[]} */
    const inputs = Object.values(this.first.quantities);
    const { editable } =
      this.first.quantities[name] ??
      inputs.find((each) => each.editable && (!key || each.editable.key === key));
    const written = (/** @type {number} */ value) =>
      value.toLocaleString(globalThis.document?.documentElement.lang);
    this.#problem =
      unread === undefined
        ? t("That does not fit: the numbers must stay inside their table, and be from {least} to {most}.", {
            least: written(editable.least),
            most: written(editable.most),
          })
        : t("“{text}” is not a finite number. Type one such as 0.5, −0.3, 1e-2 or 1/3.", {
            text: unread.slice(0, 40),
          });
  }

  /** @param {Givens} changes */
  #goOn(changes) {
    const now = this.#history[this.#place];
    if (Object.keys(changes).every((name) => same(changes[name], now[name]))) return;
    this.#history = [...this.#history.slice(0, this.#place + 1), { ...now, ...changes }];
    this.#moveTo(this.#place + 1);
  }

  /** @param {number} place */
  #moveTo(place) {
    if (!this.#history[place]) return;
    this.#place = place;
    this.#revision++;
  }
}

/** @param {Givens[string]} some @param {Givens[string]} others */
const same = (some, others) => some === others || [...some].every((value, i) => value === others[i]);

/** A block of numbers from a spreadsheet, or from a table's Copy button, as one edit of several cells.
 * @param {Action["details"]} paste @returns {Action} */
function pastedCells({ name, at, text, transposed }) {
  /** @type {string[][]} */
  let rows = text
    .replace(/[\r\n]+$/, "")
    .split(/\r?\n/)
    .map((/** @type {string} */ line) =>
      line.includes("\t") ? line.split("\t") : line.trim().split(/\s*;\s*|,?\s+/),
    );
  // Labels come with an empty corner, or as a first row without a number.
  if (rows.length > 1 && !rows[0][0]) rows = rows.slice(1).map((row) => row.slice(1));
  else if (rows.length > 1 && rows[0].every((cell) => parseNumber(cell) === null)) rows = rows.slice(1);
  const cells = rows.flatMap((row, i) =>
    row.flatMap((cell, j) => {
      const steps = at.length < 2 ? [i * row.length + j] : transposed ? [j, i] : [i, j];
      return cell.trim() ? [[steps.map((step, side) => at[side] + step), cell]] : [];
    }),
  );
  return { name: "set_weights", details: { name, cells } };
}
