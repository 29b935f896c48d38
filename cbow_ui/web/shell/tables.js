// @ts-check
// The parts of an HTML table that has a heading for each row and column.

import { h } from "./dom.js";

/** The row and the column that each arrow key moves by. @type {Record<string, number[]>} */
export const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** An empty heading is a plain cell, as in a table's corner.
 * @param {"row" | "col"} scope @param {unknown} label @param {object} [attributes] */
export const heading = (scope, label, attributes) =>
  label === "" ? h("td") : h("th", { scope, ...attributes }, h("bdi", {}, label));

/** @param {unknown[]} labels @param {unknown} [more] Further cells. */
export function tableHead(labels, more) {
  const headings = labels.map((label) => heading("col", label));
  return h("thead", {}, h("tr", {}, headings, more));
}

/** @param {unknown} label @param {unknown} cells @param {object} [attributes] */
export const tableRow = (label, cells, attributes) => h("tr", attributes, heading("row", label), cells);

/** @param {unknown} content */
export const plainCell = (content) => h("td", {}, content);
