// @ts-check
// The rows of a matrix as points. Dragging a point edits the first two numbers of its row.

import { placeLabels } from "../plots/labels.js";
import { classes, h, symbol } from "../shell/dom.js";
import { dragFreely, hold, preview } from "../shell/gesture.js";
import { t } from "../shell/language.js";
import { labelWidth } from "./arrangement.js";
import { beforeUpdate, isJustUpdated } from "./last_update.js";
import { decimalSum, formatNumber } from "./numerals.js";

/**
 * @import { Evaluator } from "./evaluate.js"
 * @import { Axis } from "./folding.js"
 * @import { Content } from "./optimistic_edits.js"
 * @typedef {{ data: Content, hovered: any, focused: any, redraw(): void }} Sheet
 * @typedef {{ place: number, word: string, role: string, values: number[], at: number[] }} Point
 */

// In the units of the drawing, which are about pixels.
const [SIDE, MARGIN, FONT_SIZE] = [300, 14, 14];
const MOST_POINTS = 60;
// With more points than these, those that the calculation does not use are drawn small.
const MOST_LARGE = 12;
const MOST_NAMED = 20;
const NUDGE = 0.1;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** @type {WeakMap<object, { words: string, reach: number, slots: Map<string, any> }>} */
const states = new WeakMap();

/** How far the map reaches from 0. It keeps what it `had` while that will do, so that it seldom jumps.
 * @param {number} largest @param {number} had @param {boolean} isMoving */
export function reachFor(largest, had, isMoving) {
  if (isMoving ? largest <= had : largest > had / 4 && largest < had) return had;
  if (largest < 1e-100) return had || 1;
  const power = Math.floor(Math.log10(largest));
  return (
    [1.5, 2, 3, 5, 10, 15].map((step) => Number(`${step}e${power}`)).find((each) => 0.92 * each >= largest) ??
    1
  );
}

/** A coordinate after a drag: a round number within the map, or just what it was if it has hardly moved.
 * @param {number} start @param {number} by @param {number} reach */
export function dragged(start, by, reach) {
  const power = Math.floor(Math.log10(reach / 50));
  if (Math.abs(by) < 10 ** power / 2) return start;
  return Number(`${Math.round(Math.min(Math.max(start + by, -reach), reach) / 10 ** power)}e${power}`);
}

/**
 * @typedef {object} Result A vector that is drawn as a ring, with threads to the points that it comes from.
 * @property {string} label
 * @property {Evaluator} evaluator
 * @property {number[]} row Its row in the map's result; empty if that is a vector.
 * @property {number[]} from
 *
 * @typedef {object} Options
 * @property {number} [fontSize]
 * @property {Result[]} [results] In place of those that the calculation declares.
 * @property {string} [followed] A word to pick out.
 * @property {{ caption: string, rows: number[][], dimensions: number }} [instead] Other vectors of the same words.
 * @property {unknown} [note] Goes under the map.
 */

/** A vector comes from all the picked rows. A matrix has a row for each of them, or else for every row.
 * @param {Content} data @param {number[]} places @returns {Result[]} */
function declaredResults(data, places) {
  const { evaluator, picture, quantities } = data;
  const { rows, result } = picture.map;
  if (!result) return [];
  const { symbol: label, axes } = quantities[result];
  const picked = pickedRows(data, rows);
  if (axes.length < 2) return [{ label, evaluator, row: [], from: picked }];
  return axes[0] === quantities[rows].axes[0]
    ? places.map((place) => ({ label: "", evaluator, row: [place], from: [place] }))
    : picked.map((place, row) => ({ label: "", evaluator, row: [row], from: [place] }));
}

/** The map that the calculation declares. @param {Sheet} sheet @param {Options} [options] */
export function wordMap(sheet, options = {}) {
  const { data } = sheet;
  const { fontSize = FONT_SIZE, followed, instead, note } = options;
  const { rows: name, result } = data.picture.map;
  const { caption } = instead ?? data.picture.map;
  /** @type {Axis[]} */
  const [words, ownDimensions] = data.quantities[name].axes.map(
    (/** @type {string} */ axis) => data.axes[axis],
  );
  const dimensions = instead?.dimensions ?? ownDimensions.size;
  const sides = [0, 1].slice(0, dimensions);
  const places = [...new Set([...words.places, ...words.all.labels.keys()])].slice(0, MOST_POINTS);
  // A result may have fewer dimensions than the rows.
  const valuesAt = (/** @type {string} */ table, /** @type {number[]} */ row, evaluator = data.evaluator) =>
    instead?.rows[row[0]] ??
    sides.map((side) =>
      side < data.axes[data.quantities[table].axes.at(-1)].size
        ? evaluator.value({ name: table, at: [...row, side] })
        : 0,
    );
  const made = (options.results ?? declaredResults(data, places)).map((each) => ({
    ...each,
    values: valuesAt(result, each.row, each.evaluator),
  }));

  const state = stateOf(instead ?? sheet, String(words.all.labels));
  const all = [...places.map((place) => valuesAt(name, [place])), ...made.map(({ values }) => values)];
  const reach = (state.reach = reachFor(Math.max(...all.flat().map(Math.abs)), state.reach, data.isMoving));
  const scale = (SIDE / 2 - MARGIN) / reach;
  // With one dimension, each word has a line of its own.
  const lines = places.toSorted((a, b) => a - b);
  const lineOf = (/** @type {number | undefined} */ place) =>
    MARGIN +
    ((SIDE - 3 * MARGIN) * ((place === undefined ? lines.length : lines.indexOf(place)) + 0.5)) /
      (lines.length + 1);
  const spot = (/** @type {number[]} */ [x, y], /** @type {number | undefined} */ place) => [
    SIDE / 2 + x * scale,
    y === undefined ? lineOf(place) : SIDE / 2 - y * scale,
  ];

  /** @type {Point[]} */
  const points = places.map((place) => {
    const values = valuesAt(name, [place]);
    const word = words.all.labels[place];
    const role = word === followed ? "target" : (words.all.roles[words.touched.indexOf(place)] ?? "");
    return { place, word, role, values, at: spot(values, place) };
  });
  const results = made.map((each) => ({
    ...each,
    at: spot(each.values, each.row.length ? each.from[0] : undefined),
  }));
  const threads = results.flatMap(({ from, at }) =>
    points
      .filter(({ place }) => from.includes(place))
      .map((point) => ({ role: point.role, ends: [point.at, at] })),
  );

  const named = results.filter(({ label }) => label);
  const wanted = [
    ...points.map(({ word, at, role }) => ({
      id: `word ${word}`,
      at,
      width: 1.15 * fontSize * (labelWidth(word) - 0.6),
      strong: Boolean(role),
    })),
    ...named.map(({ label, at }) => ({
      id: `result ${label}`,
      at,
      width: fontSize * labelWidth(label),
      strong: true,
    })),
  ];
  const box = { left: 2, top: 2, right: SIDE - 2, bottom: SIDE - 2 };
  const placed = placeLabels(wanted, { box, fontSize, curves: threads.map(({ ends }) => ends) }, state.slots);
  const spots = placed.map((found, index) => (index < MOST_NAMED || wanted[index].strong ? found : null));

  const isEditable = !instead && name in data.weights;
  const before = beforeUpdate(data);
  const active = [sheet.hovered, sheet.focused].find((cell) => cell?.name === name)?.at[0];

  /** The edit that moves a point. @param {Point} point @param {(value: number, side: number) => number} move */
  const edit = ({ place, values }, move) => ({
    name,
    cells: values.map((value, side) => [[place, side], String(move(value, side))]),
  });

  /** @param {Point} point @param {PointerEvent} down */
  function drag(point, down) {
    const pixels = (scale * /** @type {any} */ (down.currentTarget).ownerSVGElement.clientWidth) / SIDE;
    dragFreely(down, (...moves) => {
      const details = edit(point, (value, side) => dragged(value, moves[side] / pixels, reach));
      preview("set_weights", details);
    });
  }

  /** @param {Point} point @param {KeyboardEvent} event */
  function nudge(point, event) {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    const step = event.shiftKey ? NUDGE / 10 : NUDGE;
    const details = edit(point, (value, side) => decimalSum(value, step * arrow[side]));
    hold("set_weights", details);
  }

  /** @param {Point} point */
  function dot(point) {
    const { place, word, role, values, at } = point;
    const handle = isEditable && {
      role: "button",
      "aria-description": t("The arrow keys move it."),
      tabindex: words.places.includes(place) ? 0 : -1,
      onpointerdown: (/** @type {PointerEvent} */ down) => drag(point, down),
      onkeydown: (/** @type {KeyboardEvent} */ event) => nudge(point, event),
    };
    const label = `${word}: ${values.map((value) => formatNumber(value, data.decimals)).join(", ")}`;
    const isSmall = !role && points.length > MOST_LARGE;
    return h(
      "g.point",
      {
        "data-point": word,
        key: word,
        "aria-label": label,
        role: "img",
        ...handle,
        class: classes({ [role]: role, active: place === active, movable: handle }),
        style: moved(at),
      },
      h("title", {}, label),
      h("circle.halo", { r: isSmall ? 7 : 13 }),
      h("circle", { r: isSmall ? 3.5 : 6.5 }),
    );
  }

  /** @param {unknown} text @param {string} kind @param {number} index */
  function label(text, kind, index) {
    const found = spots[index];
    if (!found) return null;
    const { room, leader } = found;
    return h(
      "g.label",
      { class: kind, key: wanted[index].id },
      leader && line("leader", wanted[index].at, leader),
      h("text", { style: moved([(room.left + room.right) / 2, (room.top + room.bottom) / 2]) }, text),
    );
  }

  const trail = (/** @type {Point} */ { place, role, at }) => {
    const from = spot(valuesAt(name, [place], before), place);
    return (
      String(from) !== String(at) &&
      h("g.trail", { class: role }, line("", from, at), h("circle", { cx: from[0], cy: from[1], r: 2.5 }))
    );
  };

  const unnamed = spots.slice(0, points.length).filter((each) => !each).length;
  const notes = [
    dimensions > 2 && t("Dimensions 1 and 2 of {count}.", { count: dimensions }),
    words.size > points.length &&
      t("{shown} of {size} {things}", { shown: points.length, size: words.size, things: words.title }),
    unnamed > 0 && t("Point at a dot to see its word."),
  ];
  return h(
    "figure.word-map",
    { class: classes({ gliding: before && isJustUpdated(), outdated: !instead && data.outdated.has(name) }) },
    h("figcaption", {}, symbol(caption), " ", isEditable && h("b.invitation", {}, t("Drag one."))),
    h(
      "svg",
      {
        viewBox: `0 0 ${SIDE} ${SIDE}`,
        role: "group",
        "aria-label": t("Map of the words"),
        style: `font-size:${fontSize}px`,
      },
      frame(reach, sides.length),
      h("g", {}, before && points.map(trail)),
      h(
        "g",
        {},
        threads.map(({ role, ends }) => line(`thread ${role}`, ends[0], ends[1])),
      ),
      h(
        "g",
        { "aria-hidden": "true" },
        points.map(({ word, role }, index) => label(word, role, index)),
        named.map((each, index) => label(each.label, "result", points.length + index)),
      ),
      h(
        "g",
        {},
        results.map(({ at }) => h("circle.result", { r: 5, style: moved(at) })),
      ),
      // The points that matter most come first in the list, and are drawn on top.
      h("g", {}, (points.length > MOST_LARGE ? points.toReversed() : points).map(dot)),
    ),
    h("p.hint", {}, notes.filter(Boolean).join(" "), " ", note),
  );
}

/** @param {object} sheet @param {string} words */
function stateOf(sheet, words) {
  const known = states.get(sheet);
  const state = known?.words === words ? known : { words, reach: 0, slots: new Map() };
  states.set(sheet, state);
  return state;
}

/** The rows of a table that the picture outlines. @param {Content} data @param {string} name @returns {number[]} */
function pickedRows({ picture, ids }, name) {
  const tables = picture.panels.flatMap((/** @type {Content} */ { tables }) => tables);
  return ids[tables.find((/** @type {Content} */ each) => each.name === name)?.picks?.ids] ?? [];
}

const moved = (/** @type {number[]} */ [x, y]) => `transform:translate(${x.toFixed(1)}px,${y.toFixed(1)}px)`;

/** @param {string} kind @param {number[]} from @param {number[]} to */
const line = (kind, [x1, y1], [x2, y2]) => h("line", { class: kind, x1, y1, x2, y2 });

/** @param {number} reach @param {number} dimensions */
function frame(reach, dimensions) {
  const [middle, end] = [SIDE / 2, SIDE - MARGIN];
  const height = dimensions > 1 ? middle : end - 4;
  /** @type {(value: number, x: number, y: number, anchor: string) => unknown} */
  const tick = (value, x, y, anchor) => h("text", { x, y, "text-anchor": anchor }, formatNumber(value, 4));
  return h(
    "g.frame",
    { "aria-hidden": "true" },
    line("", [0, height], [SIDE, height]),
    line("", [middle, 0], [middle, SIDE]),
    [MARGIN, end].map((x) => line("", [x, height - 3], [x, height + 3])),
    tick(-reach, MARGIN - 10, height + 14, "start"),
    tick(reach, end + 3, height + 14, "end"),
    dimensions > 1 && [
      [MARGIN, end].map((y) => line("", [middle - 3, y], [middle + 3, y])),
      tick(reach, middle - 6, MARGIN + 4, "end"),
      tick(-reach, middle - 6, end + 4, "end"),
    ],
  );
}
