// @ts-check
// Answers the sheet's actions where there is no server: one calculation's inputs, and their history.

import { t } from "../shell/language.js";
import { readPaste } from "./clipboard.js";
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

  get #evaluator() {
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
    else if (name === "paste_weights") this.#paste(details);
    else if (name === "apply_update" || isEdit(action, this.first)) this.#edit(action);
  }

  /** @param {Action["details"]} paste */
  #paste({ name, at, text, transposed }) {
    const sides = this.first.quantities[name].axes.map(
      (/** @type {string} */ axis) => this.#axes[axis].all.labels,
    );
    const cells = readPaste(text, sides, at, transposed);
    if (cells) return this.#edit({ name: "set_weights", details: { name, cells } });
    this.#problem = t(
      "This page cannot place that paste. Paste rows of numbers that fit, with decimal points, or what a table’s Copy button gives.",
    );
  }

  /** All of its cells or none. @param {Action} action */
  #edit(action) {
    const changes = changesOf(action, this.first, this.#evaluator);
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
