// @ts-check
// Computes tables from their cell patterns, step for step as cbow_core/calc/roundoff.py does.

/**
 * @typedef {{ name: string, axes: string[], via?: (string | Cell)[] }} Cell
 * @typedef {{ function: string, arguments: Pattern[] }} Call
 * @typedef {{ function: string, axis: string, term: Pattern, where?: (string | Cell)[] }} Over
 * @typedef {{ flag: Cell, yes: Pattern, no: Pattern }} Choose
 * @typedef {string | Cell | Call | Over | Choose} Pattern A string is a constant.
 *
 * @typedef {object} Rule How to compute a table that is not among the program's `givens`.
 * @property {string[]} axes
 * @property {Pattern} [computed]
 * @property {number} [roundoff] A result below this share of its terms' size is 0.
 * @property {string} [gathers] It is the sum of this table over the program's `others`.
 * @property {number} [leastDecimals]
 * @property {string} [replaces] It is the updated copy of this table.
 * @property {Pattern} [byHand] The arithmetic to write out, where that is not `computed`.
 * @property {Pattern} [safe] The same, for when one of the `guards` has overflowed or come to nothing.
 * @property {string[]} [guards]
 *
 * @typedef {ArrayLike<number> & Iterable<number>} Values A table's cells, row by row.
 * @typedef {{ givens: Record<string, Values>, lengths: Record<string, number> }} Start
 * @typedef {{ sizes: Record<string, string>, mostInherited: number, leastSafe: number, mostDecimals: number }} Rounding
 * @typedef {Record<string, string[]>} Outdates For each input, the tables that need Python once it is edited.
 * @typedef {Start & { rules: Record<string, Rule>, rounding: Rounding, others: Start[], outdates: Outdates }} Program
 * @typedef {(a: number, b: number) => number} Arithmetic
 */

/** @type {Arithmetic} */
function logaddexp(a, b) {
  return a === b ? a + Math.LN2 : Math.max(a, b) + Math.log1p(Math.exp(-Math.abs(a - b)));
}

/** The functions of cbow_core/calc/functions.py that Math lacks, or has by another name.
 * @type {Record<string, Arithmetic>} */
const FUNCTIONS = {
  add: (a, b) => a + b,
  subtract: (a, b) => a - b,
  multiply: (a, b) => a * b,
  divide: (a, b) => a / b,
  power: Math.pow,
  square: (a) => a * a,
  negate: (a) => -a,
  ln: Math.log,
  logaddexp,
  sigmoid: (a) => Math.exp(-logaddexp(0, -a)),
  positive: (a) => (a > 1e-12 ? 1 : 0),
};

/** @param {string} name @returns {Arithmetic | undefined} */
export const functionNamed = (name) => FUNCTIONS[name] ?? Reflect.get(Math, name);

/** The tables of a program, each computed when it is first asked for. */
export class Evaluator {
  /** @type {Map<string, { values: Values, sizes?: Values }>} */
  #tables = new Map();

  /** @param {Program} program */
  constructor(program) {
    this.program = program;
    /** @type {Evaluator[]} */
    this.others = program.others.map(
      ({ givens, lengths }) =>
        new Evaluator({ ...program, givens: { ...program.givens, ...givens }, lengths, others: [] }),
    );
  }

  /** The same program on other numbers. @param {Record<string, Values>} givens */
  with(givens) {
    return new Evaluator({ ...this.program, givens: { ...this.program.givens, ...givens } });
  }

  /** @param {string} name @returns {Values} */
  values(name) {
    return this.#table(name).values;
  }

  /** Where a cell is among its table's values. @param {string} name @param {number[]} at */
  offset(name, at) {
    const { rules, lengths } = this.program;
    return rules[name].axes.reduce((offset, axis, side) => offset * lengths[axis] + at[side], 0);
  }

  /** @param {{ name: string, at: number[] }} cell */
  value({ name, at }) {
    return this.values(name)[this.offset(name, at)];
  }

  /** @param {string} name */
  #table(name) {
    const table = this.#tables.get(name) ?? this.#compute(name);
    this.#tables.set(name, table);
    return table;
  }

  /** How large a table's cells count as in a later sum. @param {string} name */
  #sizes(name) {
    const table = this.#table(name);
    return (table.sizes ??= new Float64Array(table.values).map(Math.abs));
  }

  /** @param {string} name @returns {{ values: Values, sizes?: Values }} */
  #compute(name) {
    const { rules, rounding, givens } = this.program;
    const { axes, computed, roundoff, gathers } = rules[name];
    if (name in givens) return { values: givens[name] };
    if (!computed) {
      const terms = this.others.map((other) => other.values(gathers ?? name));
      return { values: this.#blank(axes).map((_, i) => terms.reduce((sum, term) => sum + term[i], 0)) };
    }
    const values = this.#tabulate(computed, axes, (operand) => this.values(operand), {});
    if (!roundoff) return { values };
    const sizes = this.#tabulate(computed, axes, (operand) => this.#sizes(operand), rounding.sizes);
    for (let i = 0; i < values.length; i++) {
      if (Math.abs(values[i]) < roundoff * sizes[i]) values[i] = 0;
      sizes[i] = Math.min(sizes[i], rounding.mostInherited * Math.abs(values[i]));
    }
    return { values, sizes };
  }

  /** @param {string[]} axes */
  #blank(axes) {
    return new Float64Array(axes.reduce((count, axis) => count * this.program.lengths[axis], 1));
  }

  /**
   * @param {Pattern} pattern
   * @param {string[]} axes
   * @param {(name: string) => Values} read
   * @param {Record<string, string>} instead Functions to use in place of others.
   */
  #tabulate(pattern, axes, read, instead) {
    const { lengths } = this.program;
    const counters = axes.map(() => ({ index: 0 }));
    const scope = Object.fromEntries(axes.map((axis, side) => [axis, () => counters[side].index]));
    const cell = compile(pattern, scope, { read, lengths, instead });
    const values = this.#blank(axes);
    const width = axes.length ? lengths[axes[axes.length - 1]] : 1;
    const [column = { index: 0 }, row = { index: 0 }] = counters.toReversed();
    for (let offset = 0; offset < values.length; row.index++)
      for (column.index = 0; column.index < width; column.index++) values[offset++] = cell();
    return values;
  }
}

const ZERO = () => 0;

/**
 * A function that gives the pattern's value at the present indices.
 * @param {Pattern} pattern
 * @param {Record<string, () => number>} scope The present index along each axis.
 * @param {{ read: (name: string) => Values, lengths: Record<string, number>, instead: Record<string, string> }} tables
 * @returns {() => number}
 */
function compile(pattern, scope, tables) {
  const part = (/** @type {Pattern} */ inner, within = scope) => compile(inner, within, tables);
  if (typeof pattern === "string") {
    const constant = Number(pattern.replace("−", "-").replace("∞", "Infinity"));
    return () => constant;
  }
  if ("name" in pattern) {
    const { name, axes, via } = pattern;
    const [column = ZERO, row = ZERO] = axes
      .map((axis) => (axis === via?.[0] ? part(via[1]) : (scope[axis] ?? ZERO)))
      .reverse();
    const [values, width] = [tables.read(name), tables.lengths[axes[1]] ?? 0];
    return () => values[row() * width + column()];
  }
  if ("flag" in pattern) {
    const [flag, yes, no] = [part(pattern.flag), part(pattern.yes), part(pattern.no)];
    return () => (flag() ? yes() : no());
  }
  const apply = /** @type {(...values: number[]) => number} */ (
    functionNamed(tables.instead[pattern.function] ?? pattern.function)
  );
  if ("arguments" in pattern) {
    const [first, ...rest] = pattern.arguments.map((each) => part(each));
    if (!rest.length) return () => apply(first());
    return rest.reduce((left, right) => () => apply(left(), right()), first);
  }
  const { axis, where } = pattern;
  const product = !where && pattern.function === "add" && dotProduct(pattern, scope, tables);
  if (product) return product;
  let index = 0;
  const inner = { ...scope, [axis]: () => index };
  const [term, length] = [part(pattern.term, inner), tables.lengths[axis]];
  const [owner, own] = where ? [part(where[1], inner), scope[String(where[0])]] : [ZERO, ZERO];
  return () => {
    let total = null;
    for (index = 0; index < length; index++)
      if (owner() === own()) total = total === null ? term() : apply(total, term());
    return total ?? 0;
  };
}

/**
 * A sum of products of two tables' cells, as a plain loop, which is several times quicker. Otherwise null.
 * @param {Over} sum
 * @param {Record<string, () => number>} scope
 * @param {{ read: (name: string) => Values, lengths: Record<string, number> }} tables
 */
function dotProduct({ term, axis }, scope, { read, lengths }) {
  const isProduct = typeof term === "object" && "arguments" in term && term.function === "multiply";
  const factors = /** @type {Cell[]} */ (isProduct ? term.arguments : []);
  if (factors.length !== 2 || factors.some((each) => !each.axes?.includes(axis) || each.via)) return null;
  const [left, right] = factors.map(({ name, axes }) => {
    const width = lengths[axes[1]] ?? 1;
    const isAcross = axes.at(-1) === axis;
    const other = scope[axes.find((each) => each !== axis) ?? ""] ?? ZERO;
    const start = () => other() * (isAcross ? width : 1);
    return { values: Float64Array.from(read(name)), step: isAcross ? 1 : width, start };
  });
  const length = lengths[axis];
  return () => {
    let [i, j] = [left.start(), right.start()];
    let total = left.values[i] * right.values[j];
    for (let count = 1; count < length; count++)
      total += left.values[(i += left.step)] * right.values[(j += right.step)];
    return total;
  };
}
