// @ts-check
// Fills a sheet's tables from its program, as cbow_core/export/sheet/content.py does without `as_program`.

import { Evaluator } from "./evaluate.js";
import { decimalsToShow, formatNumber } from "./numerals.js";

/**
 * @import { Cell, Pattern, Program, Values } from "./evaluate.js"
 * @import { Axis, Table } from "./folding.js"
 * @typedef {{ label: string, name: string, at: number[] }} Figure One number of the headline.
 * @typedef {{ first: number, inView: number, loss: string, examples: { position: number, loss: string }[] }} Members
 * @typedef {object} ProgramContent What a sheet's numbers are computed from, or go into.
 * @property {Program} program
 * @property {Record<string, Axis>} axes
 * @property {Record<string, { editable?: object | null }>} quantities
 * @property {number} decimals
 * @property {boolean} [isAlone]
 * @property {Record<string, { axes: string[] }>} weights
 * @property {Record<string, { axes: string[] }>} tables
 * @property {Figure[]} headline
 * @property {{ members: Members | null }[]} [stages]
 * @property {{ title: string, why: string, ofBatch: boolean } | null} [outcome]
 */

/** Every way of taking one place from each side, in reading order. @param {number[][]} sides */
export const cellsAlong = (sides) =>
  sides.reduce(
    (cells, places) => cells.flatMap((at) => places.map((place) => [...at, place])),
    /** @type {number[][]} */ ([[]]),
  );

/** The median of the moves that are not 0. @param {Evaluator} evaluator @param {string} name @param {string} old */
function typicalMove(evaluator, name, old) {
  const before = evaluator.values(old);
  const moves = new Float64Array(evaluator.values(name)).map((value, i) => Math.abs(value - before[i]));
  const sorted = moves.filter((move) => move > 0).sort();
  return sorted.length ? (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2 : 0;
}

/** Which cells on show have moved, and how many others have.
 * @param {Values} now @param {Values} before @param {number[]} offsets */
function moves(now, before, offsets) {
  const moved = offsets.map((offset) => now[offset] !== before[offset]);
  let count = 0;
  for (let i = 0; i < now.length; i++) count += Number(now[i] !== before[i]);
  return { moved, movedUnseen: count - moved.filter(Boolean).length };
}

/** @param {Pattern} pattern @returns {Cell[]} */
const operandsOf = (pattern) =>
  typeof pattern === "string"
    ? []
    : "name" in pattern
      ? [pattern]
      : "arguments" in pattern
        ? pattern.arguments.flatMap(operandsOf)
        : [];

/** @param {ProgramContent} content @param {Evaluator} evaluator @param {string} name @returns {Table} */
function filledTable(content, evaluator, name) {
  const { rules, rounding, lengths } = evaluator.program;
  const { axes, computed, byHand, safe, guards = [], replaces, leastDecimals = 0 } = rules[name];
  const offsets = axes.reduce(
    (outer, axis) =>
      outer.flatMap((offset) => content.axes[axis].places.map((place) => offset * lengths[axis] + place)),
    [0],
  );
  const all = evaluator.values(name);
  const values = offsets.map((offset) => all[offset]);
  const move = replaces ? typicalMove(evaluator, name, replaces) : 0;
  const decimals = decimalsToShow(move, Math.max(content.decimals, leastDecimals), rounding.mostDecimals);
  const table = { axes, text: values.map((value) => formatNumber(value, decimals)) };
  const finer = (/** @type {Cell} */ { name: operand }) => [
    operand,
    offsets.map((offset) => formatNumber(evaluator.values(operand)[offset], decimals)),
  ];
  const isAlike = (/** @type {Cell} */ operand) => String(rules[operand.name].axes) === String(axes);
  if (!computed) return content.quantities[name].editable ? { ...table, exact: values } : table;

  const isSafe = (/** @type {number} */ value) => value > rounding.leastSafe && value < Infinity;
  const isPlain = guards.every((guard) => [...evaluator.values(guard)].every(isSafe));
  const roles = axes.map((axis) => content.axes[axis].touched);
  const searchesAll = axes.length === 2 && !roles.flat().length;
  const touched = cellsAlong(
    roles.map((places, side) =>
      searchesAll ? [...Array(lengths[axes[side]]).keys()] : places.length ? places : [0],
    ),
  );
  const tells = (/** @type {number[]} */ at) =>
    ![-Infinity, replaces ? evaluator.value({ name: replaces, at }) : 0].includes(
      evaluator.value({ name, at }),
    );
  return {
    ...table,
    pattern: isPlain ? (byHand ?? computed) : safe,
    featured: touched.find(tells) ?? touched[0],
    ...(replaces && moves(all, evaluator.values(replaces), offsets)),
    ...(decimals > content.decimals && {
      finer: Object.fromEntries(operandsOf(computed).filter(isAlike).map(finer)),
    }),
  };
}

/** An object whose values are made when they are first read, so that a table out of view costs nothing yet.
 * @template Value
 * @param {string[]} keys @param {(key: string) => Value} make @returns {Record<string, Value>} */
function lazily(keys, make) {
  /** @type {Record<string, Value>} */
  const record = {};
  for (const key of keys) {
    /** @type {Value | undefined} */
    let made;
    Object.defineProperty(record, key, { enumerable: true, get: () => (made ??= make(key)) });
  }
  return record;
}

/** Each updated table, by the name of the one that it replaces. @param {Evaluator} evaluator */
export const updated = (evaluator) =>
  Object.fromEntries(
    Object.entries(evaluator.program.rules).flatMap(([name, { replaces }]) =>
      replaces ? [[replaces, evaluator.values(name)]] : [],
    ),
  );

/** The headline before and after the update. @param {ProgramContent} content @param {Evaluator} evaluator */
function outcomeRows({ headline, decimals }, evaluator) {
  const after = evaluator.with(updated(evaluator));
  return headline.map((cell) => [cell.label, ...comparedTexts(evaluator, after, cell, decimals)]);
}

/** A cell in two calculations, with enough decimals to show the difference.
 * @param {Evaluator} before @param {Evaluator} after @param {{ name: string, at: number[] }} cell @param {number} decimals */
export function comparedTexts(before, after, cell, decimals) {
  const pair = [before.value(cell), after.value(cell)];
  const enough = decimalsToShow(pair[1] - pair[0], decimals, before.program.rounding.mostDecimals);
  return pair.map((value) => formatNumber(value, enough));
}

/** Of a batch too large to be sent, the other examples' losses are Python's, and go once an input is edited.
 * @param {Members} members @param {Evaluator} evaluator @param {number} decimals @param {boolean} isOutdated */
function withLosses(members, evaluator, decimals, isOutdated) {
  const batch = evaluator.others.toSpliced(members.inView - members.first, 0, evaluator);
  const lossAt = (/** @type {Members["examples"][number]} */ { position, loss }) => {
    const own =
      position === members.inView ? evaluator : evaluator.others.length && batch[position - members.first];
    return own ? formatNumber(own.values(members.loss)[0], decimals) : isOutdated ? "…" : loss;
  };
  return { ...members, examples: members.examples.map((example) => ({ ...example, loss: lossAt(example) })) };
}

/**
 * @param {ProgramContent} content
 * @param {Evaluator} evaluator
 * @param {Set<string>} outdated The tables that wait for Python. They keep the numbers that it last sent,
 *   without their arithmetic, or have none if there is no server.
 */
export function filledTables(content, evaluator, outdated) {
  const sent = outdated.size ? new Evaluator(content.program) : evaluator;
  /** @param {string} name @returns {Table} */
  function fill(name) {
    if (!outdated.has(name)) return filledTable(content, evaluator, name);
    const { axes, text } = filledTable(content, sent, name);
    return { axes, text: content.isAlone ? text.map(() => "…") : text, isOutdated: true };
  }
  return {
    weights: lazily(Object.keys(content.weights), fill),
    tables: lazily(Object.keys(content.tables), fill),
  };
}

/** The content with all of its numbers.
 * @template {ProgramContent} Content
 * @param {Content} content @param {Evaluator} evaluator @param {Set<string>} outdated */
export function filled(content, evaluator, outdated) {
  const { headline, stages, outcome, decimals } = content;
  /** @type {string[][] | undefined} */
  let rows;
  return {
    ...content,
    evaluator,
    outdated,
    ...filledTables(content, evaluator, outdated),
    headline: headline.map((cell) => ({
      ...cell,
      // A batch's mean loss needs every example, so it waits until it is read.
      get text() {
        return outdated.has(cell.name) ? "…" : formatNumber(evaluator.value(cell), decimals);
      },
    })),
    stages: stages?.map(({ members, ...stage }) => ({
      ...stage,
      get members() {
        return members && withLosses(members, evaluator, decimals, outdated.size > 0);
      },
    })),
    outcome: outcome && {
      ...outcome,
      get rows() {
        return (rows ??= outdated.size ? [] : outcomeRows(content, evaluator));
      },
    },
  };
}
