// One quantity as a labelled table.

import { button, classes, cutBox, h } from "../shell/dom.js";
import { explained } from "../shell/glossary.js";
import { t } from "../shell/language.js";
import { shade, valueOf } from "../shell/shading.js";
import { heading, tableHead } from "../shell/tables.js";
import { indexText, noteOf, offsetOf } from "./arithmetic.js";
import { copyText, tabbed } from "./clipboard.js";
import { cellEditor, gridEvents } from "./grid.js";
import { cellKey } from "./sheet.js";

// With more places than these along a side, the cells close up.
export const MOST_ROOMY = 6;
const SHADING = 0.2;
// Stands for the side that a vector or a single number lacks.
const NO_AXIS = { size: 1, places: [0], labels: [], roles: [] };

/**
 * Options:
 * - place: what tells this copy from others of the same table;
 * - copy: it repeats an earlier table, as an operand;
 * - group: "tables" or "weights", the part of the data that holds it;
 * - edit: { set(at, text), paste(at, text, transposed) } makes it editable; `set` returns the number of the
 *   action that it sent. With drag(at, event) and nudge(at, by), its numbers can be moved by a gesture.
 *   Enter and Tab run on through the tables of one `series`. Enter goes down the columns, unless `byRows`;
 * - decorate(at, offset): more attributes for a cell; pick(at): called when a cell takes the focus;
 * - stayOnEnter: Enter sets a cell without moving on;
 * - upright: a vector stands as a column;
 * - transposed: which way round it lies, whatever the person has chosen for other tables;
 * - tools: more buttons for the caption; caption: stands in place of the whole caption;
 * - after(offset): a last cell for each row of an upright vector;
 * - isPlain: an upright vector is not marked as transposed;
 * - shading: how strongly its values are coloured, from 0 to 1;
 * - state: anything else that its look depends on, as JSON values;
 * - attributes: more attributes for the whole figure.
 */
export function quantityTable(sheet, name, options) {
  const place = `${options.place} ${name}${options.copy ? " copy" : ""}`;
  const state = [sheet.stateOf(place, [name]), options.state, sheet.pictured.has(name)];
  return sheet.remembered(place, state, () => drawTable(sheet, name, place, options));
}

function drawTable(sheet, name, place, options) {
  const { data } = sheet;
  const { group = "tables", copy, edit } = options;
  const quantity = data.quantities[name];
  const table = data[group][name];
  const grid = layOut(data, table, options.upright || (options.transposed ?? sheet.isTransposed(name)));
  Object.assign(grid, { name, table, options, place });

  const headings = (scope, { labels, roles }) =>
    labels.map((label, i) => heading(scope, label, { class: roles[i] }));
  const rowHeadings = headings("row", grid.rows);
  const cells = bodyCells(sheet, grid, quantity);
  const hasBars =
    quantity.kind === "probabilities" && !edit && !copy && grid.rows === NO_AXIS && table.text.length > 1;
  const isOriginal = !copy && (options.place === "picture") === sheet.pictured.has(name);
  const tableRow = (row, i) =>
    h("tr", {}, rowHeadings[i], row, options.after && options.after(grid.locate(i, 0).offset));
  const content = h(
    "table",
    {
      [isOriginal ? "data-quantity" : "data-operand"]: name,
      "data-series": edit?.series,
      role: "grid",
      "aria-label": `${quantity.symbol}, ${quantity.caption}`,
      "aria-readonly": String(!edit),
      "aria-busy": table.isOutdated && "true",
      class: classes({
        editable: edit,
        draggable: edit?.drag,
        wide: options.place !== "picture" && grid.columns.places.length > MOST_ROOMY,
      }),
      ...gridEvents(sheet, grid),
    },
    grid.columns !== NO_AXIS && tableHead(grid.rows === NO_AXIS ? [] : [""], headings("col", grid.columns)),
    h("tbody", {}, cells.map(tableRow)),
    hasBars && bars(table.text),
  );
  return h(
    "figure.quantity",
    { class: copy && "operand", key: name, ...options.attributes },
    h("figcaption", {}, options.caption ?? caption(sheet, grid, quantity)),
    cutBox(content),
    table.axes.map((key) => foldControl(sheet, data.axes[key], !copy || table.pattern == null)),
    table.movedUnseen > 0 &&
      h("div.fold", {}, t("Changed numbers that are not on show: {count}", { count: table.movedUnseen })),
    table.isOutdated && data.isAlone && h("div.fold", {}, t("Only the app can recalculate this table.")),
  );
}

function caption(sheet, grid, quantity) {
  const { name, table, options } = grid;
  const hasCells = table.axes.length > 0;
  return [
    h("b", {}, explained(quantity.symbol), grid.transposed && !options.isPlain && h("sup", {}, "T")),
    courseSymbol(sheet, name, table.axes.length > 1 && grid.transposed),
    hasCells && h("span.shape", {}, `${grid.rows.size}×${grid.columns.size}`),
    h("span.what", {}, explained(quantity.caption)),
    options.tools,
    !options.copy &&
      hasCells &&
      copyButton(options.upright ? { ...layOut(sheet.data, table), table } : grid, quantity),
  ];
}

function courseSymbol(sheet, name, transposed) {
  const course = sheet.data.inCourse;
  const text = course?.symbols[name];
  if (!text) return null;
  const parts = text.split(/_\{(.*?)\}/).map((part, i) => (i % 2 ? h("sub", {}, part) : part));
  const title = t("As {course} writes it", { course: course.title });
  const departs = transposed !== course.transposed.includes(sheet.data.quantities[name].turnsWith);
  return h("i.course", { title }, parts, departs && h("sup", {}, "T"));
}

/** Rows and columns as they are on show, and how to get from there to a cell's own indices. */
function layOut(data, table, transposed) {
  const axes = table.axes.map((key) => data.axes[key]);
  const [first, second] = [NO_AXIS, NO_AXIS, ...axes].slice(-2);
  const own = (row, column) => (transposed ? [column, row] : [row, column]);
  return {
    transposed,
    rows: transposed ? second : first,
    columns: transposed ? first : second,
    locate(row, column) {
      const [i, j] = own(row, column);
      const pair = [first.places[i], second.places[j]];
      return { pair, at: pair.slice(2 - axes.length), offset: i * second.places.length + j };
    },
  };
}

// Widths in digits on each side of the decimal point, which is about half a digit wide.
function widths(text) {
  const point = text.search(/[.e]/);
  return point < 0 ? [text.length, 0] : [point, text.length - point - 0.5];
}

function bodyCells(sheet, grid, quantity) {
  const { name, table, options, place } = grid;
  const { edit, decorate, group = "tables" } = options;
  const earlier = sheet.textsBefore(group, name);
  const { shading = group === "weights" || !decorate ? SHADING : 0 } = options;
  const shaded = shading && (quantity.kind === "values" || table.axes.length > 1) && table.text.length > 1;
  const values = shaded ? table.text.map(valueOf) : [];
  const largest = Math.max(...values.map(Math.abs));
  const located = grid.rows.places.map((_, row) =>
    grid.columns.places.map((_, column) => grid.locate(row, column)),
  );

  // Padding each number to its column's widest lines up their decimal points.
  const sides = table.text.map(widths);
  const widest = (column, side) => Math.max(...located.map((row) => sides[row[column].offset][side]));
  const room = sheet.room(
    place,
    grid.columns.places.map((_, column) => [widest(column, 0), widest(column, 1)]),
  );
  const padding = (column, offset, side) => room[column][side] - sides[offset][side];

  const offsetHere = (cell) => (cell?.place === place ? offsetOf(sheet.data, table, cell.at) : -1);
  const [active, focused] = [offsetHere(sheet.active), offsetHere(sheet.focused)];
  const lit = new Set(sheet.lit.get(name)?.map((at) => offsetOf(sheet.data, table, at)));

  function cell({ pair, at, offset }, row, column) {
    const waiting = edit && sheet.pending.size && sheet.pending.get(cellKey({ name, at }));
    const text = waiting ? waiting.text : table.text[offset];
    const editing = edit && offset === focused;
    const attributes = decorate?.(at, offset) ?? {};
    let states = attributes.class || "";
    if (text === "0" && !edit) states += " zero";
    if (lit.has(offset)) states += " lit";
    if (offset === active) states += " active";
    if (editing) states += " editing";
    if (earlier && earlier[offset] !== table.text[offset]) states += " changed";
    if (table.moved?.[offset]) states += " moved";
    const note = noteOf(sheet.data, { name, at });
    if (note) {
      states += " noted";
      attributes.title = note;
    }
    attributes.class = states;
    attributes["data-cell"] = `${pair[0]},${pair[1]}`;
    attributes["data-spot"] = `${row},${column}`;
    // One stop for Tab in each table; the arrow keys go on from there.
    attributes.tabindex = (focused < 0 ? row + column === 0 : offset === focused && !edit) ? 0 : -1;
    const [before, after] = [0, 1].map((side) => padding(column, offset, side));
    attributes.style =
      (before || after
        ? `padding-inline:calc(var(--cell-padding) + ${before}ch) calc(var(--cell-padding) + ${after}ch);`
        : "") + (shaded ? shade(values[offset] / largest, shading) : "");
    if (!editing) return h("td", attributes, text);
    const label = quantity.symbol + indexText(sheet.data, { name, at }, table.axes);
    return h(
      "td",
      attributes,
      text,
      cellEditor(sheet, waiting ? text : String(table.exact?.[offset] ?? text), label),
    );
  }
  return located.map((cells, row) => cells.map((each, column) => cell(each, row, column)));
}

function bars(texts) {
  const bar = (text) => h("td", {}, h("i", { style: `height:${100 * valueOf(text)}%` }));
  return h("tfoot.bars", { "aria-hidden": "true" }, h("tr", {}, texts.map(bar)));
}

function copyButton({ rows, columns, table, locate }, quantity) {
  // A weight is copied whole, so that pasting it back changes nothing.
  const numbers = () =>
    rows.places.map((_, i) =>
      columns.places.map((_, j) => String((table.exact ?? table.text)[locate(i, j).offset])),
    );
  const label = t("Copy {name} for a spreadsheet", { name: quantity.symbol });
  const copy = (event) =>
    copyText(event.target, tabbed(quantity.symbol, rows.labels, columns.labels, numbers()));
  return h(
    "div.copy-place",
    {},
    button(t("Copy"), copy, { class: "quiet copy", title: label, "aria-label": label }),
  );
}

/** Says how much of an axis is on show and, if it `opens`, leads to the rest. */
function foldControl(sheet, { name, title, size, places, fold }, opens) {
  if (!fold) return null;
  const { block, blocks } = fold;
  const go = (label, to, attributes) =>
    opens && button(label, () => sheet.unfold(name, to), { class: "quiet", ...attributes });
  if (block === null) {
    const text = t("{shown} of {size} {things}", { shown: places.length, size, things: title });
    return h("div.fold", {}, text, go(blocks > 1 ? t("Show the rest") : t("Show all"), 0));
  }
  const range = { first: places[0] + 1, last: places.at(-1) + 1, size, things: title };
  return h(
    "div.fold",
    {},
    t("{things} {first}–{last} of {size}", range),
    blocks > 1 && go("◀", block - 1, { disabled: block === 0, "aria-label": t("Earlier ones") }),
    blocks > 1 && go("▶", block + 1, { disabled: block === blocks - 1, "aria-label": t("Later ones") }),
    go(t("Fold"), null),
  );
}
