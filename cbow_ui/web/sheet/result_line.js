// @ts-check
// The line under the picture: the calculation's headline, its single-number inputs, and the page's buttons.

import { asWord, classes, h, withNodes } from "../shell/dom.js";
import { explained } from "../shell/glossary.js";
import { t } from "../shell/language.js";
import { comparedTexts } from "./filling.js";
import { percents } from "./numerals.js";
import { quantityTable } from "./table.js";
import { editing } from "./weights.js";

/**
 * @import { Evaluator } from "./evaluate.js"
 * @import { Figure } from "./filling.js"
 */

const MOST_CHANCES = 3;

/** The inputs that are one number, such as a learning rate. @param {Record<string, any>} quantities */
export const singleInputs = (quantities) =>
  Object.keys(quantities).filter((name) => quantities[name].editable && !quantities[name].axes.length);

/**
 * @param {any} sheet
 * @param {{ before: Evaluator | null, actions: unknown, index: unknown, lit: string[] | null }} options
 */
export function resultLine(sheet, { before, actions, index, lit }) {
  const { data } = sheet;
  const { quantities } = data;
  /** @type {Figure[]} */
  const headline = data.headline;

  /** @param {string} name @param {unknown} [was] */
  const number = (name, was) =>
    quantityTable(sheet, name, {
      place: "picture",
      edit: quantities[name].editable && editing(sheet, name),
      caption: [h("span.name", {}, explained(quantities[name].caption)), was && h("span.was", {}, was, " →")],
      attributes: {
        class: classes({ single: true, input: quantities[name].editable, lit: lit?.includes(name) }),
      },
      state: [was, lit?.includes(name)],
    });

  const result = (/** @type {Figure} */ cell) =>
    number(
      cell.name,
      before &&
        !data.outdated.has(cell.name) &&
        comparedTexts(before, data.evaluator, cell, data.decimals)[0],
    );
  const inputs = singleInputs(quantities).map((name) => number(name));
  const probabilities = headline.filter(
    ({ name, at }) =>
      at.length === 1 && !data.outdated.has(name) && quantities[name].kind === "probabilities",
  );
  const totals = headline.filter(({ at }) => !at.length).toReversed();
  return h(
    "div.result-line",
    {},
    h(
      "div.results",
      { "aria-live": "polite", "aria-busy": String(data.isMoving) },
      chances(data, probabilities, before),
      totals.map(result),
    ),
    index,
    h("div.group.end", {}, inputs, actions),
  );
}

/** "The model gives love 25%." @param {any} data @param {Figure[]} cells @param {Evaluator | null} before */
function chances(data, cells, before) {
  const chance = (/** @type {Figure} */ cell, /** @type {number} */ order) => {
    const { all, touched } = data.axes[data.quantities[cell.name].axes[0]];
    const texts = percents(...(before ? [before.value(cell)] : []), data.evaluator.value(cell));
    const word = asWord(all.labels[cell.at[0]], all.roles[touched.indexOf(cell.at[0])]);
    return [
      order > 0 && ", ",
      word,
      " ",
      before && h("span.was", {}, texts[0], " → "),
      h("b", {}, texts.at(-1)),
    ];
  };
  const nodes = { chances: cells.slice(0, MOST_CHANCES).map(chance), count: cells.length - MOST_CHANCES };
  const sentence = (/** @type {any} */ values) =>
    cells.length > MOST_CHANCES
      ? t("The model gives {chances}, and {count} more.", values)
      : t("The model gives {chances}.", values);
  return cells.length > 0 && h("p.chances", {}, withNodes(sentence, nodes));
}
