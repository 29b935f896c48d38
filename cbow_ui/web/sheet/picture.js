// @ts-check
// A whole calculation as one picture, in which its inputs are edited. The model declares what is in it.

import { classes, h, shortcut } from "../shell/dom.js";
import { t } from "../shell/language.js";
import { arithmeticOf, noteOf } from "./arithmetic.js";
import { arranged, stacked } from "./arrangement.js";
import { beforeUpdate, isJustUpdated } from "./last_update.js";
import { drawOutlines } from "./outlines.js";
import { drawPanel, hasCounts } from "./picture_panel.js";
import { resultLine, singleInputs } from "./result_line.js";
import { wordMap } from "./word_map.js";

/**
 * @import { Arrangement, Panel, Subject } from "./arrangement.js"
 * @import { Evaluator } from "./evaluate.js"
 * @import { Axis } from "./folding.js"
 *
 * @typedef {object} Options
 * @property {"page" | "strip" | "column"} [shape] A strip has only the inputs and the result. A column has the
 *   panels in rows and no map, and takes its font size from what is around it.
 * @property {unknown} [head] Goes above the panels.
 * @property {unknown} [actions] Goes at the end of the line with the result; null leaves that line out.
 * @property {unknown} [index] Goes into that line too.
 * @property {string[]} [lit] The quantities to light. The others are dimmed.
 * @property {string[]} [copies] The quantities whose own tables are elsewhere on the page.
 * @property {(sheet: any) => unknown} [map] Draws something else in the map's place.
 */

const SMALLEST_FONT = 12;

/** Each sheet's latest. @type {WeakMap<object, Arrangement>} */
const arrangements = new WeakMap();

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
    mayTranspose: (name) => !sheet.hasChosenOrientation(name),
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
      style: `--font-size:${arrangement.fontSize}px;--cell:${arrangement.cell}em;--map:${arrangement.map}px;--roomy-row:${arrangement.row ?? 1.95}em`,
      drawn: (/** @type {HTMLElement} */ element) => animateOnce(element, before),
    },
    h("div.picture-head", {}, shape === "page" && head),
    h(
      "div.picture-panels",
      {
        drawn: (/** @type {HTMLElement} */ element) =>
          fitFont(element, shape === "page" && arrangement, data),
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

/** Where the arrangement's estimates fell short and a table is cut, close up the gaps, and then make the font smaller.
 * @param {HTMLElement & { fittedFor?: string }} panels @param {Arrangement | false} arrangement @param {any} data */
function fitFont(panels, arrangement, { axes }) {
  const labels = Object.values(axes).map((/** @type {Axis} */ { labels }) => labels);
  const key = JSON.stringify([arrangement, labels, document.fonts.status]);
  if (key === panels.fittedFor) return;
  [panels.fittedFor, panels.style.fontSize] = [key, ""];
  panels.removeAttribute("data-tight");
  if (!arrangement) return;
  const isCut = () =>
    [...panels.querySelectorAll(".scroller")].some((box) => box.scrollWidth > box.clientWidth + 1);
  panels.toggleAttribute("data-tight", !arrangement.isStacked && isCut());
  for (let fontSize = arrangement.fontSize - 0.5; fontSize >= SMALLEST_FONT && isCut(); fontSize -= 0.5)
    panels.style.fontSize = `${fontSize}px`;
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

/** @param {any} data */
function editingHint({ weights, quantities }) {
  const [first] = Object.keys(weights);
  if (!first) return null;
  const invitation =
    quantities[first].kind === "counts" ? t("Drag any count sideways") : t("Drag any weight sideways");
  const keys = t("Shift makes a drag finer. Alt+↑ and Alt+↓ nudge a weight, for as long as you hold them.");
  return h("p.hint", { title: shortcut(keys) }, h("b.invitation", {}, "↔ ", invitation), [
    " ",
    t("or click it and type."),
    " ",
    t("Point at any other number to see its arithmetic."),
  ]);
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
