// Tables to and from the clipboard.

import { parseNumber } from "./numerals.js";

// A spreadsheet takes a leading apostrophe to mean text, so a word such as =1+1 is not run as a formula.
const asText = (word) => (/^[=+\-@"']/.test(word) ? `'${word}` : word).replace(/\s/g, " ");

/** A table as tab-separated cells. A header of numbers gets a corner, or it would paste back as numbers. */
export function tabbed(symbol, rowLabels, columnLabels, numbers) {
  const needsCorner = !rowLabels.length && columnLabels.some((label) => /\p{N}/u.test(label));
  const side = needsCorner ? [`${symbol} =`] : rowLabels;
  const corner = side.length ? [""] : [];
  const lines = [
    [...corner, ...columnLabels.map(asText)],
    ...numbers.map((row, i) => [
      ...corner.map(() => asText(side[i])),
      ...row.map((text) => text.replaceAll("−", "-")),
    ]),
  ];
  return lines.map((line) => line.join("\t")).join("\n");
}

/** Copy a text, and let the button that asked show that it is done. */
export function copyText(asker, text) {
  const fill = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  // navigator.clipboard is missing where a room is served over plain http.
  document.addEventListener("copy", fill);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  asker.toggleAttribute("data-done", copied);
  setTimeout(() => asker.removeAttribute("data-done"), 1500);
}

const isNumber = (/** @type {string} */ cell) => parseNumber(cell) !== null;
const isWhole = (/** @type {string} */ cell) => /^\d+$/.test(cell);
/** @param {string[][]} rows */
const transpose = (rows) => rows[0].map((_, j) => rows.map((row) => row[j]));

/** Where a paste goes when there is no server to read it: a rectangle of numbers from the cell in focus, or
 * to its labels. Null for any text that the app might read otherwise, or that does not fit.
 * @param {string} text @param {string[][]} sides The labels along each axis.
 * @param {number[]} at @param {boolean} transposed @returns {[number[], string][] | null} */
export function readPaste(text, sides, at, transposed) {
  const rows = splitRows(text);
  const order = sides.length === 2 && transposed ? [1, 0] : [...sides.keys()];
  const [down, across] = [[""], [""], ...order.map((axis) => sides[axis])].slice(-2);
  const start = [0, 0, ...order.map((axis) => at[axis])].slice(-2);
  const block = rows && (labelled(rows, down, across) ?? unlabelled(rows, down, across, start));
  if (!block?.cells.flat().every((cell) => !cell || isNumber(cell))) return null;
  const written = block.cells.flat().join(" ");
  if (written.includes(".") && written.includes(",")) return null;
  return block.cells.flatMap((row, i) =>
    row.flatMap((cell, j) => {
      const shown = [block.rows[i], block.columns[j]].slice(2 - sides.length);
      return cell ? [[order.map((axis) => shown[axis]), cell]] : [];
    }),
  );
}

/** @param {string} text */
function splitRows(text) {
  if (isNumber(text) && !text.includes("\t")) return [[text.trim()]];
  const lines = text.replace(/[\r\n]+$/, "").split(/\r?\n/);
  const hasPoints = /\.\d/.test(text);
  const spaces = hasPoints ? /\s*[,;]\s*|\s+/ : text.includes(";") ? ";" : /,?\s+/;
  const rows = lines.map((line) => (text.includes("\t") ? line.split("\t") : line.trim().split(spaces)));
  const width = rows[0].length;
  // In “1,2” over “3,4” the commas could be decimal or separate the numbers.
  const isUnclear = width === 1 && rows.length > 1 && text.includes(",");
  const hasStrayMark = !text.includes("\t") && width > 1 && /^ *[,;]|[,;] *$/m.test(text);
  if (isUnclear || hasStrayMark || rows.some((row) => row.length !== width)) return null;
  return rows.map((row) => row.map((cell) => cell.trim()));
}

/** @typedef {{ cells: string[][], rows: number[], columns: number[] }} Block */

/** @param {string[]} labels @param {string[]} side */
function placesOf(labels, side) {
  const places = labels.map((label) => side.findIndex((own) => asText(own) === label));
  return places.length && !places.includes(-1) && new Set(places).size === places.length ? places : null;
}

/** As a table's Copy button gives it, or with a word at the start of each whole row.
 * @param {string[][]} rows @param {string[]} down @param {string[]} across @returns {Block | null} */
function labelled(rows, down, across) {
  const [corner, ...header] = rows[0];
  const isVector = down.length === 1 && !down[0];
  if (isVector && rows.length === 2 && (corner ? !rows[0].some(isNumber) : /^$|=$/.test(rows[1][0]))) {
    const columns = placesOf(corner ? rows[0] : header, across);
    return columns && { cells: [rows[1].slice(corner ? 0 : 1)], rows: [0], columns };
  }
  const body = corner ? rows : rows.slice(1);
  const labels = body.map((row) => row[0]);
  const cells = body.map((row) => row.slice(1));
  if (corner && labels.some(isNumber)) return null;
  for (const [side, other] of [
    [down, across],
    [across, down],
  ]) {
    const own = placesOf(labels, side);
    const others = corner ? header.length === other.length && [...other.keys()] : placesOf(header, other);
    if (!own || !others || (corner && mayBeLabels(cells, []))) continue;
    return side === down
      ? { cells, rows: own, columns: others }
      : { cells: transpose(cells), rows: others, columns: own };
  }
  return null;
}

/** @param {string[][]} rows @param {string[]} down @param {string[]} across @param {number[]} start
 * @returns {Block | null} */
function unlabelled(rows, down, across, [top, left]) {
  const cells = down.length === 1 && rows[0].length === 1 ? transpose(rows) : rows;
  const fits = top + cells.length <= down.length && left + cells[0].length <= across.length;
  if (!fits || mayBeLabels(cells, [...down, ...across])) return null;
  return { cells, rows: cells.map((_, i) => top + i), columns: cells[0].map((_, j) => left + j) };
}

/** Whether a line of whole numbers at an edge could be a header, row numbers, words or the shape.
 * @param {string[][]} cells @param {string[]} labels */
function mayBeLabels(cells, labels) {
  const columns = transpose(cells);
  if (cells.length === 1 || columns.length === 1) return false;
  const couldLabel = (/** @type {string[]} */ line) =>
    new Set(line).size === line.length &&
    line.every((cell) => labels.includes(cell) || !cell || (isWhole(cell) && Number(cell) <= line.length));
  const shape = `${cells.length - 1},${columns.length}`;
  return (
    couldLabel(cells[0]) ||
    couldLabel(columns[0]) ||
    [cells[0], cells.at(-1)].some((row) => `${row}` === shape)
  );
}
