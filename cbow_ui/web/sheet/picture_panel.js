// @ts-check
// One panel of the picture: its sign, its tables with their bars, and what an update sent back through it.

import { classes, h, scroller, symbol } from "../shell/dom.js";
import { explained } from "../shell/glossary.js";
import { t } from "../shell/language.js";
import { shade } from "../shell/shading.js";
import { CELL_OF_COUNTS } from "./arrangement.js";
import { cellsAlong } from "./filling.js";
import { formatNumber, percent } from "./numerals.js";
import { quantityTable } from "./table.js";
import { editing } from "./weights.js";

/**
 * @import { Arrangement, Panel, PictureTable } from "./arrangement.js"
 * @import { Evaluator } from "./evaluate.js"
 * @import { Axis } from "./folding.js"
 *
 * @typedef {object} Scene
 * @property {any} sheet
 * @property {Arrangement} arrangement
 * @property {Evaluator | null} before
 * @property {boolean} isStrip
 * @property {string[] | null} lit
 * @property {Panel[]} panels
 */

const SHADING = 0.3;
// A longer caption over a single column would push its neighbours apart.
const LONGEST_OVER_A_COLUMN = 8;

export const hasCounts = (/** @type {any} */ { kind, axes }) => kind === "counts" && axes.length > 1;

/** Whether a table is drawn transposed or, for a vector, upright.
 * @param {Scene} scene @param {string} name @param {number} place */
function isDrawnTransposed({ sheet, arrangement, isStrip }, name, place) {
  const { quantities, axes } = sheet.data;
  const [rows, columns] = quantities[name].axes.map((/** @type {string} */ axis) => axes[axis]);
  if (!columns) return !isStrip && Boolean(rows) && arrangement.upright[place];
  // A strip is low, so there the shorter side goes down.
  return isStrip
    ? rows.places.length > columns.places.length
    : sheet.isTransposed(name) !== arrangement.transposed[place];
}

/** The axis that runs down a panel, if any does. @param {Scene} scene @param {number} place @returns {string | undefined} */
function axisDown(scene, place) {
  const { name } = scene.panels[place].tables[0];
  const { axes } = scene.sheet.data.quantities[name];
  return axes.length > 1
    ? axes[Number(isDrawnTransposed(scene, name, place))]
    : isDrawnTransposed(scene, name, place)
      ? axes[0]
      : undefined;
}

/** The sign before a panel. Only a row and a matrix whose shapes multiply as drawn get a ×.
 * @param {Scene} scene @param {number} place */
function signBefore(scene, place) {
  const { sign } = scene.panels[place];
  if (!place) return "";
  if (!sign) return pickSide(scene, scene.panels[place - 1].tables[0], place - 1) === "rows" ? "" : "→";
  const { name } = scene.panels[place - 1].tables.at(-1) ?? { name: "" };
  const across = scene.sheet.data.quantities[name].axes.at(
    isDrawnTransposed(scene, name, place - 1) ? -2 : -1,
  );
  return sign === "×" && across !== axisDown(scene, place) ? "•" : sign;
}

/** @param {Scene} scene @param {PictureTable} table @param {number} place */
const pickSide = (scene, { picks }, place) =>
  picks && (picks.axis === axisDown(scene, place) ? "rows" : "columns");

/** @param {Scene} scene @param {Panel} panel @param {number} place */
export function drawPanel(scene, panel, place) {
  const { sheet, arrangement, before, isStrip, lit, panels } = scene;
  const tables = panel.tables.filter(({ name }) => !isStrip || name in sheet.data.weights);
  const down = axisDown(scene, place);
  const isUpright = !isStrip && arrangement.upright[place];
  const look = {
    upright: isUpright,
    first: !place,
    gathers: place > 0 && !panel.sign,
    // In a narrow room, a panel borrows the labels of the one beside it.
    "shares-labels":
      arrangement.isStacked && isUpright && place > 1 && down && down === axisDown(scene, place - 1),
    lit: tables.some(({ name }) => lit?.includes(name)),
  };
  return (
    tables.length > 0 &&
    h(
      "section.picture-panel",
      { class: classes(look), key: place, style: `--order:${panels.length - 1 - place}` },
      h("h3", {}, h("span.number", {}, place + 1), symbol(panel.title)),
      h("span.panel-sign", { "aria-hidden": "true" }, !isStrip && signBefore(scene, place)),
      h(
        "div.picture-tables",
        {},
        tables.map((table, order) => drawTable(scene, table, place, order)),
        isUpright && panel.error && errorColumn(scene, panel.error),
      ),
      h("p.backward-note", {}, before && panel.onTheWayBack && h("span", {}, symbol(panel.onTheWayBack))),
    )
  );
}

/** @param {Scene} scene @param {PictureTable} table @param {number} place @param {number} order */
function drawTable(scene, table, place, order) {
  const { sheet, before, isStrip, lit } = scene;
  const { data } = sheet;
  const { name, sign, picks, bars } = table;
  const quantity = data.quantities[name];
  const isInput = name in data.weights;
  const transposed = isDrawnTransposed(scene, name, place);
  const isColumn = transposed && quantity.axes.length === 1;
  /** @type {Axis} */
  const along = data.axes[picks?.axis ?? ""];

  /** @param {number[]} at */
  function decorate(at) {
    const pick = picks && at[quantity.axes.indexOf(picks.axis)];
    const isPicked = picks && data.ids[picks.ids].includes(pick);
    return {
      "data-pick": isPicked && `${pick} ${along.roles[along.places.indexOf(pick ?? -1)]}`,
      "data-move": before && moveOf(before, data, { name, at }),
      class: picks && !isPicked && "unpicked",
    };
  }

  const look = {
    column: isColumn,
    follows: order > 0,
    numbered: quantity.axes.every((/** @type {string} */ axis) => data.axes[axis].isNumbered),
    "long-caption":
      isColumn &&
      !bars &&
      (scene.arrangement.isStacked || table !== scene.panels[place].tables.at(-1)) &&
      quantity.caption.length > LONGEST_OVER_A_COLUMN,
    dim: lit && !lit.includes(name),
    lit: lit?.includes(name),
  };
  return quantityTable(sheet, name, {
    place: "picture",
    group: isInput ? "weights" : "tables",
    edit: isInput && editing(sheet, name),
    transposed,
    isPlain: isColumn,
    decorate,
    shading: SHADING,
    after:
      bars &&
      isColumn &&
      !data.outdated.has(name) &&
      ((/** @type {number} */ offset) => bar(scene, name, offset)),
    attributes: {
      class: classes(look),
      style: hasCounts(quantity) && `--cell:${CELL_OF_COUNTS}em`,
      "data-sign": !isStrip && sign,
      "data-picks": pickSide(scene, table, place),
      title: look["long-caption"] && quantity.caption,
    },
    state: [transposed, isStrip, look, Boolean(before)],
  });
}

/** How far the update moved a number, as ▲0.03. @param {Evaluator} before @param {any} data @param {{ name: string, at: number[] }} cell */
function moveOf(before, { evaluator, decimals }, cell) {
  const [was, is] = [before.value(cell), evaluator.value(cell)];
  const move = Math.abs(is - was);
  if (!(move > 1e-12 * Math.abs(is))) return null;
  return `${is > was ? "▲" : "▼"}${formatNumber(move, decimals)}`;
}

/** The probability that fills a bar. Where many share 1 between them, it is less, so that their bars show.
 * @param {import("./evaluate.js").Values} values */
function fullBar(values) {
  const all = [...values];
  const isShared = Math.abs(all.reduce((sum, each) => sum + each) - 1) < 1e-9;
  return isShared ? Math.max(Math.min(1.6 / all.length, 1), ...all) : 1;
}

/** @param {Scene} scene @param {string} name @param {number} offset */
function bar({ sheet: { data }, before }, name, offset) {
  /** @type {Axis} */
  const axis = data.axes[data.quantities[name].axes[0]];
  const cell = { name, at: [axis.places[offset]] };
  const chances = [...(before ? [before.value(cell)] : []), data.evaluator.value(cell)];
  const [first, second] = chances.map((chance) => percent(chance, before ? 1 : 0));
  const full = fullBar(data.evaluator.values(name));
  // Only the answers that the headline is about have their colour.
  const role = axis.roles[offset];
  const isAnswer = data.headline.some((/** @type {{ name: string }} */ each) =>
    data.axes[data.quantities[each.name].axes[0]]?.all.roles.includes(role),
  );
  return h(
    "td.bar",
    { class: isAnswer && `answer-bar ${role}`, "aria-hidden": "true" },
    h(
      "div",
      { style: `--was:${Math.min(chances[0] / full, 1)};--is:${data.evaluator.value(cell) / full}` },
      h("i"),
      h("span", {}, second ?? first, second && h("small", {}, t("was {percent}", { percent: first }))),
    ),
  );
}

/** The error that the update sent back. Its room is kept, so that nothing moves when it comes.
 * @param {Scene} scene @param {string} name */
function errorColumn({ sheet: { data }, before }, name) {
  const { symbol: letter, axes } = data.quantities[name];
  const cells = cellsAlong(axes.map((/** @type {string} */ axis) => data.axes[axis].places));
  const values = before ? cells.map((at) => before.value({ name, at })) : [];
  const largest = Math.max(...values.map(Math.abs));
  const row = (/** @type {number} */ value) =>
    h("tr", {}, h("td", { style: shade(value / largest, SHADING) }, formatNumber(value, data.decimals)));
  return h(
    "figure.quantity.column.sent-back",
    {},
    before && [
      h("figcaption", {}, h("b", {}, letter), h("span.what", {}, explained(t("old error")))),
      scroller(t("The error before the update"), h("table", {}, h("tbody", {}, values.map(row)))),
    ],
  );
}
