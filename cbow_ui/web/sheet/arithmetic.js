// Writes out one cell's arithmetic from its quantity's pattern, as cbow_core/calc/cells.py does.
// It only puts numbers in their places; evaluate.js computes them.

import { asWord, h, symbol } from "../shell/dom.js";
import { t } from "../shell/language.js";

const MOST_TERMS = 12;
const NEGATIVE_BINDS = 1;
const ATOM_BINDS = 4;

/** The cell `{ name, at }` as an expression: a constant's text, another cell, or `{ function, arguments }`. */
function expand(pattern, at, data) {
  const locate = (cell, place) => {
    const resolved = cell.via ? { ...place, [cell.via[0]]: read(cell.via[1], place) } : place;
    return { name: cell.name, at: cell.axes.map((axis) => resolved[axis] ?? 0) };
  };
  function read(cell, place) {
    const { name, at } = locate(cell, place);
    if (data.evaluator) return data.evaluator.value({ name, at });
    const offset = at.reduce((outer, index, side) => outer * data.axes[cell.axes[side]].size + index, 0);
    return data.ids[name]?.[offset];
  }

  if (typeof pattern === "string") return pattern;
  if (pattern.name) return locate(pattern, at);
  if (pattern.flag) return expand(read(pattern.flag, at) ? pattern.yes : pattern.no, at, data);
  if (pattern.arguments)
    return { ...pattern, arguments: pattern.arguments.map((part) => expand(part, at, data)) };
  const { axis, term, where } = pattern;
  const terms = Array.from({ length: data.axes[axis].size }, (_, index) => ({ ...at, [axis]: index }))
    .filter((place) => !where || read(where[1], place) === at[where[0]])
    .map((place) => expand(term, place, data));
  return terms.length > 1 ? { function: pattern.function, arguments: terms, long: true } : (terms[0] ?? "0");
}

const cellsOf = (expression) =>
  expression.name ? [expression] : (expression.arguments ?? []).flatMap(cellsOf);

/** Where a cell is in its table's flat list of texts, or −1 if it is folded away. */
export function offsetOf(data, table, at) {
  let offset = 0;
  for (const [side, key] of table.axes.entries()) {
    const { places } = data.axes[key];
    const index = places.indexOf(at[side]);
    if (index < 0) return -1;
    offset = offset * places.length + index;
  }
  return offset;
}

/** Why a cell deserves a second look, if it does. */
export const noteOf = (data, { name, at }) => data.notes?.[name]?.[at];

function textOf(data, { name, at }, finer) {
  const table = data.tables[name];
  return (finer?.[name] ?? table?.text)?.[offsetOf(data, table, at)];
}

function write(expression, data, finer, needs = 0) {
  let text, binds;
  if (expression.arguments) {
    const spelling = data.notation[expression.function];
    let parts = expression.arguments;
    if (expression.long) {
      parts = parts.filter((part) => cellsOf(part).every((cell) => textOf(data, cell))).slice(0, MOST_TERMS);
    }
    const written = parts.map((part, place) =>
      write(part, data, finer, place ? spelling.rest : spelling.first),
    );
    const count = expression.arguments.length - parts.length;
    if (count) written.push(t("… ({count} more)", { count }));
    text = spelling.opening + written.join(spelling.separator) + spelling.closing;
    binds = spelling.binds;
  } else {
    text = expression.name ? (textOf(data, expression, finer) ?? "…") : expression;
    binds = /^[-−>]/.test(text) ? NEGATIVE_BINDS : ATOM_BINDS;
  }
  return binds < needs ? `(${text})` : text;
}

/** The labels in the brackets of u[love]. `set(label, axis, index)` may typeset each. */
function indices(data, { at }, keys, set = (label) => label) {
  const labels = keys.map((key, side) => {
    const axis = data.axes[key];
    const index = axis.places.indexOf(at[side]);
    return [side ? ", " : "[", index < 0 ? "…" : set(axis.labels[index], axis, index)];
  });
  return labels.length ? [...labels.flat(), "]"] : [];
}

export const indexText = (data, cell, keys) => indices(data, cell, keys).join("");

const typeset = (label, axis, index) => (axis.isNumbered ? label : asWord(label, axis.roles[index]));

export function cellLabel(data, cell) {
  const quantity = data.quantities[cell.name];
  return [symbol(quantity.symbol), indices(data, cell, quantity.axes, typeset)];
}

function expressionOf(data, { name, at }) {
  const place = Object.fromEntries(data.quantities[name].axes.map((axis, side) => [axis, at[side]]));
  return expand(data.tables[name].pattern, place, data);
}

/** The cells that a result cell comes from. */
export const sourcesOf = (data, cell) =>
  data.tables[cell.name]?.pattern == null ? [] : cellsOf(expressionOf(data, cell));

/** The middle part of a cell's arithmetic, or null if it would only repeat another part. */
function workingOf(data, cell, label, value) {
  if (data.tables[cell.name].pattern == null) return null;
  const expression = expressionOf(data, cell);
  const working = expression.name
    ? cellLabel(data, expression)
    : write(expression, data, data.tables[cell.name].finer);
  return working === value || JSON.stringify(working) === JSON.stringify(label) ? null : working;
}

/** "u[love] = 0.35 × 0.1 + 0.6 × 0.5 = 0.335" */
export function arithmeticOf(data, cell) {
  const label = cellLabel(data, cell);
  const value = data.tables[cell.name].isOutdated ? "…" : textOf(data, cell);
  const working = workingOf(data, cell, label, value);
  return h("span.sum", {}, label, working !== null && [" = ", working], " = ", h("b", {}, value));
}
