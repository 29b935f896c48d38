// @ts-check
// A whole calculation as one picture, in which its inputs are edited. The model declares what is in it.

import { classes, h, scroller, shortcut, symbol } from "../shell/dom.js";
import { explained } from "../shell/glossary.js";
import { t } from "../shell/language.js";
import { shade } from "../shell/shading.js";
import { arranged, CELL_OF_COUNTS, stacked } from "./arrangement.js";
import { arithmeticOf, noteOf } from "./arithmetic.js";
import { cellsAlong } from "./filling.js";
import { beforeUpdate, isJustUpdated } from "./last_update.js";
import { formatNumber, percent } from "./numerals.js";
import { drawOutlines } from "./outlines.js";
import { resultLine, singleInputs } from "./result_line.js";
import { quantityTable } from "./table.js";
import { editing } from "./weights.js";
import { wordMap } from "./word_map.js";

/**
 * @import { Arrangement, Panel, PictureTable, Subject } from "./arrangement.js"
 * @import { Evaluator } from "./evaluate.js"
 * @import { Axis } from "./folding.js"
 *
 * @typedef {object} Options
 * @property {"page" | "strip" | "column"} [shape] A strip has only the inputs and the result. A column has the
 *   panels in rows and no map, and takes its type from what is around it.
 * @property {unknown} [head] Goes above the panels.
 * @property {unknown} [actions] Goes at the end of the line with the result; null leaves that line out.
 * @property {unknown} [index] Goes into that line too.
 * @property {string[]} [lit] The quantities to light. The others are dimmed.
 * @property {string[]} [copies] The quantities whose own tables are elsewhere on the page.
 * @property {(sheet: any) => unknown} [map] Draws something else in the map's place.
 */

const SHADING = 0.3;
const SMALLEST_TYPE = 12;
// A longer caption over a single column would push its neighbours apart.
const LONGEST_OVER_A_COLUMN = 8;

/** Each sheet's latest. @type {WeakMap<object, Arrangement>} */
const arrangements = new WeakMap();

const hasCounts = (/** @type {any} */ { kind, axes }) => kind === "counts" && axes.length > 1;

/** @param {any} sheet @returns {Subject} */
function subjectOf(sheet) {
  const { picture, quantities, axes, decimals, weights } = sheet.data;
  const sidesOf = (/** @type {string} */ name) => {
    const sides = quantities[name].axes.map((/** @type {string} */ axis) => axes[axis]);
    return sheet.isTransposed(name) ? sides.toReversed() : sides;
  };
  const texts = Object.keys(weights).flatMap((name) => weights[name].text);
  return {
    picture,
    sidesOf,
    captionOf: (name) => quantities[name].caption,
    hasCounts: (name) => hasCounts(quantities[name]),
    mayTurn: (name) => !sheet.isTurnedOnPurpose(name),
    digits: decimals + 3,
    digitsNow: Math.max(4, ...texts.map(({ length }) => length)),
  };
}

/** @param {any} sheet @param {boolean} isColumn */
function arrangementOf(sheet, isColumn) {
  // Nothing may move under a pointer that is dragging.
  const arrangement =
    (sheet.data.isMoving && arrangements.get(sheet)) ||
    (isColumn ? stacked(subjectOf(sheet)) : arranged(subjectOf(sheet), sheet.view.followWidth()));
  arrangements.set(sheet, arrangement);
  return /** @type {Arrangement} */ (arrangement);
}

/** The quantities that have a table in the picture or in its line of results. @param {any} data @returns {string[]} */
const pictured = ({ picture, headline, quantities }) => [
  ...singleInputs(quantities),
  ...picture.panels.flatMap((/** @type {Panel} */ { tables }) => tables.map(({ name }) => name)),
  ...headline.flatMap((/** @type {{ name: string, at: number[] }} */ { name, at }) =>
    at.length ? [] : [name],
  ),
];

/** Call `sheet.prepare()` first, and draw the picture before any other table.
 * @param {any} sheet @param {Options} [options] */
export function picture(sheet, options = {}) {
  const { data } = sheet;
  const { shape = "page", head, actions, index, lit = [], map = wordMap } = options;
  const isInStrip = (/** @type {string} */ name) =>
    name in data.weights || !data.quantities[name].axes.length;
  const isOwn = (/** @type {string} */ name) =>
    (shape !== "strip" || isInStrip(name)) && !options.copies?.includes(name);
  sheet.pictured = new Set(pictured(data).filter(isOwn));
  const arrangement = arrangementOf(sheet, shape === "column");
  const before = shape === "strip" ? null : beforeUpdate(data);
  /** @type {Panel[]} */
  const panels = data.picture.panels;
  const isAnyLit = pictured(data).some((name) => lit.includes(name));
  const scene = {
    sheet,
    arrangement,
    before,
    isStrip: shape === "strip",
    lit: isAnyLit ? lit : null,
    panels,
  };
  const drawn = panels.map((panel, place) => drawPanel(scene, panel, place));
  const joined = panels.findLastIndex(({ sign }) => !sign) + 1;
  const hasMap = shape === "page" && data.picture.map;
  const look = {
    stacked: arrangement.isStacked && shape !== "strip",
    "with-map": hasMap && arrangement.map,
    updated: before,
    animated: before && isJustUpdated(),
  };
  return h(
    "div.model-picture",
    {
      class: `as-${shape} ${classes(look)}`,
      style: `--type:${arrangement.type}px;--cell:${arrangement.cell}em;--map:${arrangement.map}px;--roomy-row:${arrangement.row ?? 1.95}em`,
      drawn: (/** @type {HTMLElement} */ element) => animateOnce(element, before),
    },
    h("div.picture-head", {}, shape === "page" && head),
    h(
      "div.picture-panels",
      {
        drawn: (/** @type {HTMLElement} */ element) =>
          fitType(element, shape === "page" && arrangement, data),
      },
      // Panels that curves join stay side by side when the others move to a second row.
      [drawn.slice(0, joined), drawn.slice(joined)].map((row) => h("div.panel-row", {}, row)),
      h("svg.outlines", {
        foreign: true,
        "aria-hidden": "true",
        drawn: (/** @type {any} */ layer) => follow(layer, data.isMoving),
      }),
    ),
    shape === "page" && readout(sheet, Boolean(before)),
    actions !== null && resultLine(sheet, { before: beforeUpdate(data), actions, index, lit: scene.lit }),
    hasMap && map(sheet),
  );
}

/** Where the arrangement's estimates fell short and a table is cut, close up the gaps, and then make the type smaller.
 * @param {HTMLElement & { fittedFor?: string }} panels @param {Arrangement | false} arrangement @param {any} data */
function fitType(panels, arrangement, { axes }) {
  const labels = Object.values(axes).map((/** @type {Axis} */ { labels }) => labels);
  const key = JSON.stringify([arrangement, labels, document.fonts.status]);
  if (key === panels.fittedFor) return;
  [panels.fittedFor, panels.style.fontSize] = [key, ""];
  panels.removeAttribute("data-tight");
  if (!arrangement) return;
  const isCut = () =>
    [...panels.querySelectorAll(".scroller")].some((box) => box.scrollWidth > box.clientWidth + 1);
  panels.toggleAttribute("data-tight", !arrangement.isStacked && isCut());
  for (let type = arrangement.type - 0.5; type >= SMALLEST_TYPE && isCut(); type -= 0.5)
    panels.style.fontSize = `${type}px`;
}

/** A second update in a row changes no class, so its animations have to be started again.
 * @param {HTMLElement & { animated?: Evaluator | null }} element @param {Evaluator | null} before */
function animateOnce(element, before) {
  if (before && element.animated && before !== element.animated) {
    element.classList.remove("animated");
    element.getAnimations({ subtree: true });
    element.classList.add("animated");
  }
  element.animated = before;
}

/** Tables that stand side by side share their labels, so they must show the same rows. @param {Event} event */
function scrollTogether({ target }) {
  const box = /** @type {Element} */ (target);
  for (const other of (
    box.closest(".panel-row:has(.shares-labels)") ?? box.closest(".upright")
  )?.querySelectorAll(".scroller") ?? [])
    other.scrollTop = box.scrollTop;
}

/** Keep the outlines on their cells. @param {SVGElement & { sizes?: ResizeObserver }} layer @param {boolean} isMoving */
function follow(layer, isMoving) {
  const redraw = () => drawOutlines(layer);
  const panels = /** @type {HTMLElement} */ (layer.parentElement);
  if (isMoving) return;
  if (!layer.sizes)
    for (const each of [scrollTogether, redraw]) panels.addEventListener("scroll", each, true);
  layer.sizes ??= new ResizeObserver(redraw);
  // Observing anew calls back before the next paint.
  layer.sizes.disconnect();
  for (const each of [panels, ...panels.querySelectorAll(".picture-panel")]) layer.sizes.observe(each);
}

/**
 * @typedef {object} Scene
 * @property {any} sheet
 * @property {Arrangement} arrangement
 * @property {Evaluator | null} before
 * @property {boolean} isStrip
 * @property {string[] | null} lit
 * @property {Panel[]} panels
 */

/** Whether a table is drawn transposed or, for a vector, upright.
 * @param {Scene} scene @param {string} name @param {number} place */
function isTurned({ sheet, arrangement, isStrip }, name, place) {
  const { quantities, axes } = sheet.data;
  const [rows, columns] = quantities[name].axes.map((/** @type {string} */ axis) => axes[axis]);
  if (!columns) return !isStrip && Boolean(rows) && arrangement.upright[place];
  // A strip is low, so there the shorter side goes down.
  return isStrip
    ? rows.places.length > columns.places.length
    : sheet.isTransposed(name) !== arrangement.turned[place];
}

/** The axis that runs down a panel, if any does. @param {Scene} scene @param {number} place @returns {string | undefined} */
function axisDown(scene, place) {
  const { name } = scene.panels[place].tables[0];
  const { axes } = scene.sheet.data.quantities[name];
  return axes.length > 1
    ? axes[Number(isTurned(scene, name, place))]
    : isTurned(scene, name, place)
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
  const across = scene.sheet.data.quantities[name].axes.at(isTurned(scene, name, place - 1) ? -2 : -1);
  return sign === "×" && across !== axisDown(scene, place) ? "•" : sign;
}

/** @param {Scene} scene @param {PictureTable} table @param {number} place */
const pickSide = (scene, { picks }, place) =>
  picks && (picks.axis === axisDown(scene, place) ? "rows" : "columns");

/** @param {Scene} scene @param {Panel} panel @param {number} place */
function drawPanel(scene, panel, place) {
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
      { class: classes(look), key: place, style: `--turn:${panels.length - 1 - place}` },
      h("h3", {}, h("span.number", {}, place + 1), symbol(panel.title)),
      h("span.joint", { "aria-hidden": "true" }, !isStrip && signBefore(scene, place)),
      h(
        "div.picture-tables",
        {},
        tables.map((table, order) => drawTable(scene, table, place, order)),
        isUpright && panel.error && errorColumn(scene, panel.error),
      ),
      h("p.way-back", {}, before && panel.onTheWayBack && h("span", {}, symbol(panel.onTheWayBack))),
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
  const transposed = isTurned(scene, name, place);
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
    wordy:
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
      title: look.wordy && quantity.caption,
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

/** @param {any} data */
function editingHint({ weights, quantities }) {
  const [first] = Object.keys(weights);
  if (!first) return null;
  const invitation =
    quantities[first].kind === "counts" ? t("Drag any count sideways") : t("Drag any weight sideways");
  const keys = t("Shift makes a drag finer. Alt+↑ and Alt+↓ nudge a weight, for as long as you hold them.");
  return h(
    "p.hint",
    { title: shortcut(keys) },
    h("b.invitation", {}, `↔ ${invitation}`),
    ` ${t("or click it and type.")} ${t("Point at any other number to see its arithmetic.")}`,
  );
}

/** The arithmetic of the result that is pointed at, or else how to edit. @param {any} sheet @param {boolean} isUpdated */
function readout(sheet, isUpdated) {
  const { data, active } = sheet;
  if (!active?.place.startsWith("picture ") || data.tables[active.name]?.pattern == null)
    return h("div.readout", { class: isUpdated && "idle" }, editingHint(data));
  const note = noteOf(data, active);
  return h(
    "div.readout",
    { "aria-live": sheet.focused && "polite" },
    h("p.pointed", {}, arithmeticOf(data, active), note && h("span.hint", {}, " † ", note)),
  );
}
