// @ts-check
// Answers the sheet's actions where there is no server: one example, its weights and rate, and their history.

import { Worked } from "./evaluate.js";
import { updated } from "./filling.js";
import { editOf, edited, isAllowed, unworded } from "./optimistic_edits.js";
import { parseNumber } from "./numerals.js";
import { t } from "../shell/language.js";

/**
 * @import { Action } from "../shell/gesture.js"
 * @import { Content } from "./optimistic_edits.js"
 * @typedef {import("./evaluate.js").Program["givens"]} Givens
 */

export class StandIn {
  /** @type {Givens[]} */
  #history;
  #place = 0;
  #revision = 0;
  #handled = 0;
  /** @type {number[]} */
  #refused = [];
  /** @type {string | null} */
  #problem = null;
  #axes;

  /** @param {Content} first What Python made of the step, with each long axis under `unfolded`, block by block. */
  constructor(first) {
    this.first = first;
    this.#history = [first.program.givens];
    this.#axes = first.axes;
  }

  /** @returns {Content} */
  get content() {
    const { first } = this;
    const givens = this.#history[this.#place];
    const isAsItWas = Object.keys(first.weights).every((name) =>
      same(givens[name], first.program.givens[name]),
    );
    return {
      ...(isAsItWas ? first : unworded(first)),
      program: { ...first.program, givens },
      axes: this.#axes,
      revision: this.#revision,
      handled: this.#handled,
      refused: this.#refused,
      problem: this.#problem,
      can: { undo: this.#place > 0, redo: this.#place < this.#history.length - 1 },
    };
  }

  /** @param {Action} action */
  take(action) {
    const { name, details, number = 0 } = action;
    [this.#handled, this.#problem] = [number, null];
    if (name === "undo" || name === "redo") this.#moveTo(this.#place + (name === "undo" ? -1 : 1));
    else if (name === "reset") this.#goOn(this.first.program.givens);
    else if (name === "apply_update") this.#goOn(updated(new Worked(this.content.program)));
    else if (name === "unfold")
      this.#axes = { ...this.#axes, ...this.first.unfolded[details.axis].at(details.block ?? -1) };
    else if (name === "paste_weights") this.#set(pastedCells(details));
    else if ("text" in details || "by" in details) this.#set([action]);
    if (this.#problem) this.#refused = [number];
  }

  /** All of them or none. @param {Action[]} actions */
  #set(actions) {
    const { worked, made } = edited(
      this.content,
      actions.flatMap((action) => editOf(action) ?? []),
    );
    const unread = actions.find((action) => !editOf(action))?.details.text;
    if (unread !== undefined)
      this.#problem = t("“{text}” is not a finite number. Type one such as 0.5, −0.3, 1e-2 or 1/3.", {
        text: unread.slice(0, 40),
      });
    else if (made.length < actions.length) this.#refuse();
    else this.#goOn(worked.program.givens);
  }

  #refuse() {
    const limit = this.first.limits.weight.toLocaleString(globalThis.document?.documentElement.lang);
    this.#problem = t(
      "That does not fit: the numbers must stay inside their table and within ±{limit}, and a rate cannot be negative.",
      { limit },
    );
  }

  /** @param {Givens} changes */
  #goOn(changes) {
    const now = this.#history[this.#place];
    const names = Object.keys(changes).filter((name) => !same(changes[name], now[name]));
    if (names.some((name) => [...changes[name]].some((value) => !isAllowed(this.first, name, value))))
      return this.#refuse();
    if (!names.length) return;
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

/** A block of numbers from a spreadsheet, or from a table's Copy button, as one action for each cell.
 * @param {Action["details"]} paste @returns {Action[]} */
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
  return rows.flatMap((row, i) =>
    row.flatMap((cell, j) => {
      const steps = at.length === 1 ? [i * row.length + j] : transposed ? [j, i] : [i, j];
      const details = { name, at: steps.map((step, side) => at[side] + step), text: cell };
      return cell.trim() ? [{ name: "set_weight", details }] : [];
    }),
  );
}
