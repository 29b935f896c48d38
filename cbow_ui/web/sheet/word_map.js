// @ts-check
// The rows of a matrix as points. Dragging a point edits the first two numbers of its row.

import { placeLabels } from "../plots/labels.js";
import { classes, h, symbol } from "../shell/dom.js";
import { dragFreely, hold, preview } from "../shell/gesture.js";
import { t } from "../shell/language.js";
import { labelWidth } from "./arrangement.js";
import { beforeUpdate, isJustUpdated } from "./learning.js";
import { decimalSum, formatNumber } from "./numerals.js";

/**
 * @import { Evaluator } from "./evaluate.js"
 * @import { Axis } from "./folding.js"
 * @import { Content } from "./optimistic_edits.js"
 * @typedef {{ data: Content, hovered: any, focused: any, redraw(): void }} Sheet
 * @typedef {{ place: number, word: string, role: string, values: number[], at: number[] }} Point
 */

// In the units of the drawing, which are about pixels.
const [SIDE, MARGIN, TYPE] = [300, 14, 14];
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

/** The map that the calculation declares. @param {Sheet} sheet @param {{ type?: number }} [options] */
export function wordMap(sheet, { type = TYPE } = {}) {
  const { data } = sheet;
  const { caption, rows: name, result } = data.picture.map;
  /** @type {Axis[]} */
  const [words, dimensions] = data.quantities[name].axes.map((/** @type {string} */ axis) => data.axes[axis]);
  const sides = [0, 1].slice(0, dimensions.size);
  const places = [...new Set([...words.places, ...words.all.labels.keys()])].slice(0, MOST_POINTS);
  const valuesAt = (/** @type {string} */ table, /** @type {number[]} */ row, worked = data.worked) =>
    sides.map((side) => worked.value({ name: table, at: [...row, side] }));
  const resultRows = !result
    ? []
    : data.quantities[result].axes.length > 1
      ? places.map((place) => [place])
      : [[]];

  const state = stateOf(sheet, String(words.all.labels));
  const all = [
    ...places.map((place) => valuesAt(name, [place])),
    ...resultRows.map((row) => valuesAt(result, row)),
  ];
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
    const role = words.all.roles[words.touched.indexOf(place)] ?? "";
    return { place, word: words.all.labels[place], role, values, at: spot(values, place) };
  });
  const results = resultRows.map((row) => ({ row, at: spot(valuesAt(result, row), row[0]) }));
  const feeds = (/** @type {number[]} */ row) => (row.length ? row : pickedRows(data, name));
  const threads = results.flatMap(({ row, at }) =>
    points
      .filter(({ place }) => feeds(row).includes(place))
      .map((point) => ({ role: point.role, ends: [point.at, at] })),
  );

  const resultLabel = results.length === 1 ? data.quantities[result].symbol : "";
  const wanted = [
    ...points.map(({ word, at, role }) => ({
      id: `word ${word}`,
      at,
      width: 1.15 * type * (labelWidth(word) - 0.6),
      strong: Boolean(role),
    })),
    ...(resultLabel
      ? [{ id: "result", at: results[0].at, width: type * labelWidth(resultLabel), strong: true }]
      : []),
  ];
  const box = { left: 2, top: 2, right: SIDE - 2, bottom: SIDE - 2 };
  const spots = placeLabels(wanted, { box, type, curves: threads.map(({ ends }) => ends) }, state.slots).map(
    (found, index) => (index < MOST_NAMED || wanted[index].strong ? found : null),
  );

  const isEditable = name in data.weights;
  const before = beforeUpdate(data);
  const active = [sheet.hovered, sheet.focused].find((cell) => cell?.name === name)?.at[0];

  /** @param {Point} point @param {number[]} values */
  const edit = ({ place }, values) => ({
    name,
    cells: sides.map((side) => [[place, side], String(values[side])]),
  });

  /** @param {Point} point @param {PointerEvent} down */
  function drag(point, down) {
    const pixels = (scale * /** @type {any} */ (down.currentTarget).ownerSVGElement.clientWidth) / SIDE;
    dragFreely(down, (...moves) =>
      preview(
        "set_weights",
        edit(
          point,
          point.values.map((value, side) => dragged(value, moves[side] / pixels, reach)),
        ),
      ),
    );
  }

  /** @param {Point} point @param {KeyboardEvent} event */
  function nudge(point, event) {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    const step = event.shiftKey ? NUDGE / 10 : NUDGE;
    hold(
      "set_weights",
      edit(
        point,
        point.values.map((value, side) => decimalSum(value, step * arrow[side])),
      ),
    );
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
    dimensions.size > 2 && t("Dimensions 1 and 2 of {count}.", { count: dimensions.size }),
    words.size > points.length &&
      t("{shown} of {size} {things}", { shown: points.length, size: words.size, things: words.title }),
    unnamed > 0 && t("Point at a dot to see its word."),
  ];
  return h(
    "figure.word-map",
    { class: classes({ gliding: before && isJustUpdated(), outdated: data.outdated.has(name) }) },
    h("figcaption", {}, symbol(caption), " ", isEditable && h("b.invitation", {}, t("Drag one."))),
    h(
      "svg",
      {
        viewBox: `0 0 ${SIDE} ${SIDE}`,
        role: "group",
        "aria-label": t("Map of the words"),
        style: `font-size:${type}px`,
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
        resultLabel && label(resultLabel, "result", points.length),
      ),
      h(
        "g",
        {},
        results.map(({ at }) => h("circle.result", { r: 5, style: moved(at) })),
      ),
      // The points that matter most come first in the list, and are drawn on top.
      h("g", {}, (points.length > MOST_LARGE ? points.toReversed() : points).map(dot)),
    ),
    h("p.hint", {}, notes.filter(Boolean).join(" ")),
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
  const tick = (
    /** @type {number} */ value,
    /** @type {number} */ x,
    /** @type {number} */ y,
    /** @type {string} */ anchor,
  ) => h("text", { x, y, "text-anchor": anchor }, formatNumber(value, 4));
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
