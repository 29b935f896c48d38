// The state that a view's tables share: the cell under the pointer, the one being edited, what changed.

import { send } from "../shell/outbox.js";
import { loaded } from "../shell/revealing.js";
import { sourcesOf } from "./arithmetic.js";
import { keepLive } from "./live.js";
import { DrawCache } from "./draw_cache.js";

export const cellKey = ({ name, at }) => `${name}:${at}`;

const layoutOf = ({ axes }) =>
  JSON.stringify(Object.values(axes).map(({ places, labels, roles }) => [places, labels, roles]));

// The matrices that the person has transposed, on every page, since they chose this course.
const transposed = new Set();
const everTransposed = new Set();
let course;

export class Sheet {
  // A cell is { name, at, place }; `place` tells apart the copies of one table.
  hovered = null;
  focused = null;
  // What has been typed into the focused cell and not yet sent.
  draft = null;
  // The last cell clicked in each quantity.
  pinned = new Map();
  // Texts sent to Python that the sheet cannot show as numbers yet, by cell.
  pending = new Map();
  // Just one table on the page answers to a quantity's name: the picture's, for those that are `pictured`.
  pictured = new Set();
  // The data before the last edit.
  #before = null;
  // While a number is dragged, each column keeps the widest that it has been, so that nothing trembles.
  #rooms = new Map();

  /** A sheet that `isPassive` leaves its view's data alone: nothing can be edited, or another sheet keeps it up to date. */
  constructor(view, { isPassive = false } = {}) {
    Object.assign(this, { view, isPassive });
    this.cache = new DrawCache(() => this.redraw());
    if (!isPassive) keepLive(view);
    view.onData.push((before) => this.#receive(before));
  }

  get data() {
    return this.view.data;
  }

  /** The cell whose arithmetic is on show. */
  get active() {
    return this.hovered ?? this.focused;
  }

  /** Call at the start of each draw. */
  prepare() {
    if (!this.isPassive && course !== this.data.inCourse?.key) {
      transposed.clear();
      course = this.data.inCourse?.key;
    }
    this.lit = new Map();
    for (const { name, at } of this.active ? sourcesOf(this.data, this.active) : []) {
      this.lit.set(name, [...(this.lit.get(name) ?? []), at]);
    }
  }

  /** A part as last drawn, unless the data or its `state` has changed; so a hover or a key redraws little. */
  remembered(part, state, draw) {
    return this.cache.recall(part, JSON.stringify([state, [...transposed]]), draw);
  }

  /** Whether any cell reads differently since the last edit. A new title, say, changes none. */
  get hasChanges() {
    const differs = (group) => (name) =>
      String(this.textsBefore(group, name)) !== String(this.data[group][name]?.text);
    return ["weights", "tables"].some((group) =>
      Object.keys(this.#before?.[group] ?? {}).some(differs(group)),
    );
  }

  /** A table's texts before the last edit, if the same cells were on show. A slide may have folded it since. */
  textsBefore(group, name) {
    const table = this.#before?.[group][name];
    const isAlike = (axis) => String(this.#before.axes[axis].places) === String(this.data.axes[axis].places);
    return table?.axes.every(isAlike) ? table.text : undefined;
  }

  /** The room on each side of the point for each of a table's columns, given what they need now. */
  room(place, needed) {
    const had = this.data.isMoving ? this.#rooms.get(place) : null;
    const room = needed.map((sides, column) =>
      sides.map((side, i) => Math.max(side, had?.[column]?.[i] ?? 0)),
    );
    this.#rooms.set(place, room);
    return room;
  }

  /** All that the tables of some quantities depend on beside the data, at the places that start so. */
  stateOf(place, names) {
    const here = (cell) => cell?.place.startsWith(place) && [cell.place, cell.at];
    const pending = [...this.pending.values()].filter((each) => each.place.startsWith(place));
    return [
      names.map((name) => this.lit.get(name)),
      here(this.active),
      here(this.focused),
      here(this.focused) && this.draft,
      pending,
    ];
  }

  redraw() {
    this.view.redraw();
  }

  /** A matrix starts as the course writes it, and whatever is laid out like it turns with it. */
  isTransposed(name) {
    const matrix = this.data.quantities[name].turnsWith;
    return transposed.has(matrix) !== Boolean(this.data.inCourse?.transposed.includes(matrix));
  }

  /** Whether the person or their course has chosen which way round a table lies. */
  hasChosenOrientation(name) {
    return Boolean(this.data.inCourse) || this.isTransposed(name) || everTransposed.has(name);
  }

  transpose(name) {
    everTransposed.add(name);
    if (!transposed.delete(name)) transposed.add(name);
    this.redraw();
  }

  /** Show one block of a long axis or, with null, fold it again. */
  unfold(axis, block) {
    send("unfold", { axis, block });
  }

  hover(cell) {
    if (cell?.place === this.hovered?.place && String(cell?.at) === String(this.hovered?.at)) return;
    this.hovered = cell;
    this.redraw();
  }

  #receive(before) {
    const { data } = this;
    const isShown = (number) => number <= data.handled || data.ahead.some((edit) => edit.number === number);
    for (const [key, { number }] of this.pending) if (isShown(number)) this.pending.delete(key);
    const exists = (cell) => {
      const axes = cell && data.quantities[cell.name]?.axes;
      return (
        axes?.length === cell?.at.length && axes?.every((axis, side) => cell.at[side] < data.axes[axis].size)
      );
    };
    if (!exists(this.hovered)) this.hovered = null;
    if (!exists(this.focused)) this.focused = this.draft = null;

    const isLaidOutAlike = before.axes === data.axes || layoutOf(before) === layoutOf(data);
    const wasAhead = before.isMoving || before.ahead.some(({ number }) => number);
    if (isLaidOutAlike && (data.isLocalEdit || wasAhead)) this.cache.outdate();
    else this.cache.forget();
    if (!isLaidOutAlike) {
      this.#before = null;
      this.pinned.clear();
    } else if (data.isLocalEdit) {
      if (!before.isMoving) this.#before = before;
    } else if (!wasAhead && before.revision !== data.revision) {
      this.#before = data.revision === loaded.revision ? null : before;
    }
  }
}
