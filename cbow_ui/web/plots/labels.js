// @ts-check
// Finds each label a place of its own near its point. One that has none is left out, never overlapped.

/**
 * @typedef {{ left: number, right: number, top: number, bottom: number }} Box
 * @typedef {{ ring: number, cos: number, sin: number }} Slot
 * @typedef {{ id: string, at: number[], width: number, strong?: boolean }} Wanted
 * @typedef {{ room: Box, leader: number[] | null }} Spot
 */

const RINGS = 9;
// Further out than this, a label does better to cross a curve.
const RINGS_OFF_CURVES = 3;
const DIRECTIONS = [0, 6, 3, 9, 1, 11, 5, 7, 2, 10, 4, 8].map((twelfth) => (twelfth * Math.PI) / 6);
const SLOTS = Array.from({ length: RINGS }, (_, ring) =>
  DIRECTIONS.map((angle) => ({ ring, cos: Math.cos(angle), sin: Math.sin(angle) })),
).flat();

/** @type {(a: Box, b: Box) => boolean} */
const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** @type {(point: number[], reach: number) => Box} */
const around = ([x, y], reach) => ({ left: x - reach, right: x + reach, top: y - reach, bottom: y + reach });

/**
 * Whether the straight piece between two points passes through a box.
 * @param {number[][]} piece
 * @param {Box} box
 */
function crosses([[x1, y1], [x2, y2]], box) {
  const bounds = {
    left: Math.min(x1, x2),
    right: Math.max(x1, x2),
    top: Math.min(y1, y2),
    bottom: Math.max(y1, y2),
  };
  if (!overlap(bounds, box)) return false;
  const sides = [box.left, box.right].flatMap((x) =>
    [box.top, box.bottom].map((y) => Math.sign((x2 - x1) * (y - y1) - (y2 - y1) * (x - x1))),
  );
  return sides.some((side) => side !== sides[0]);
}

/**
 * All in pixels. `memory` keeps each label where it was while there is room, so that none jitters.
 * @param {Wanted[]} labels
 * @param {{ box: Box, fontSize: number, curves: number[][][] }} scene `curves` are straight pieces to keep off
 * @param {Map<string, Slot>} memory
 * @returns {(Spot | null)[]}
 */
export function placeLabels(labels, { box, fontSize, curves }, memory) {
  const taken = labels.map(({ at }) => around(at, fontSize * 0.3));
  const height = fontSize * 1.15;
  /** @type {(Spot | null)[]} */
  const spots = labels.map(() => null);

  /** @type {(label: Wanted, slot: Slot) => Spot} */
  function spotAt({ at: [x, y], width, strong }, slot) {
    const distance = fontSize * ((strong ? 0.7 : 0.55) + slot.ring * 1.15);
    const anchor = [x + slot.cos * distance, y - slot.sin * distance];
    const left = anchor[0] - (width * (1 - Math.sign(Math.round(slot.cos * 9)))) / 2;
    const top = anchor[1] - (height * (1 + slot.sin)) / 2;
    return {
      room: { left, top, right: left + width, bottom: top + height },
      leader: slot.ring ? anchor : null,
    };
  }

  // What was in the way of one place is most often in the way of the next, so it is tried first.
  let obstacle = taken[0];
  /** @param {Box} room */
  function isTaken(room) {
    if (overlap(room, obstacle)) return true;
    for (let index = taken.length - 1; index >= 0; index--) {
      if (!overlap(room, taken[index])) continue;
      obstacle = taken[index];
      return true;
    }
    return false;
  }

  /** @type {(spot: Spot) => boolean} */
  const isFree = ({ room }) =>
    room.left >= box.left &&
    room.right <= box.right &&
    room.top >= box.top &&
    room.bottom <= box.bottom &&
    !isTaken(room);

  /** @type {(spot: Spot) => boolean} */
  const isClear = (spot) => isFree(spot) && !curves.some((piece) => crosses(piece, spot.room));

  const order = [...labels.keys()].sort((a, b) => Number(!labels[a].strong) - Number(!labels[b].strong));
  for (const index of order) {
    const label = labels[index];
    if (!overlap(around(label.at, 1), box)) continue;
    const remembered = memory.get(label.id);
    // A far place is given up as soon as one beside the point is free, or a nearer one in its direction.
    const nearer = remembered?.ring
      ? [...SLOTS.slice(0, 2), { ring: remembered.ring - 1, cos: remembered.cos, sin: remembered.sin }]
      : [];
    const tries = remembered ? [...nearer, remembered] : [];
    /** @param {(slot: Slot) => boolean} suits */
    const first = (suits) => tries.find(suits) ?? SLOTS.find(suits);
    const slot =
      (curves.length
        ? first((each) => each.ring < RINGS_OFF_CURVES && isClear(spotAt(label, each)))
        : null) ?? first((each) => isFree(spotAt(label, each)));
    if (!slot) continue;
    memory.set(label.id, slot);
    const spot = (spots[index] = spotAt(label, slot));
    taken.push(spot.room);
  }
  return spots;
}
