// @ts-check
// What changes in the chart of the words from one frame of a run to another.

import { coordinatesOf, plainText } from "../plots/figure.js";
import { reader } from "./packed.js";

/**
 * @import { Figure, Trace } from "../plots/figure.js"
 * @typedef {{ shape: number[], largest: number, data: string }} Packed frame × row × column
 * @typedef {object} Picture
 * @property {Figure} figure the last frame
 * @property {string} description
 * @property {number[][]} directions for each axis, its part of each of a track's columns
 * @property {number[]} offset
 * @typedef {{ tracks: Record<string, Packed>, flat: Picture, in3d: Picture | null }} WordsView
 * @typedef {{ frame: number, context: string[], target: string, trails: boolean, followed?: string }} MapState
 *   A frame that is not whole lies between two, so that the words glide while the run plays.
 * @typedef {Record<string, string[]>} Colours by name, the light theme's first
 */

const MOST_TRAIL_POINTS = 80;

/** @type {WeakMap<Picture, Record<string, number[][][]>>} */
const projected = new WeakMap();

/** Each track as frame × row × the picture's axes. @param {Picture} picture @param {Record<string, Packed>} tracks */
function placesIn(picture, tracks) {
  /** @param {Packed} track */
  function places(track) {
    const [read, [frames, rows]] = [reader(track), track.shape];
    /** @type {(frame: number, row: number) => number[]} */
    const at = (frame, row) =>
      picture.directions.map((parts, axis) =>
        parts.reduce((sum, part, column) => sum + part * read(frame, row, column), picture.offset[axis]),
      );
    return Array.from({ length: frames }, (_, frame) =>
      Array.from({ length: rows }, (_, row) => at(frame, row)),
    );
  }
  const known =
    projected.get(picture) ??
    Object.fromEntries(Object.entries(tracks).map(([uid, track]) => [uid, places(track)]));
  projected.set(picture, known);
  return known;
}

/**
 * The changes to each moving trace, by its `uid`.
 * @param {Picture} picture
 * @param {Record<string, Packed>} tracks
 * @param {MapState} mapState
 * @param {Colours} colours
 */
export function movedTraces(picture, tracks, mapState, colours) {
  const [axes, places] = [picture.directions.length, placesIn(picture, tracks)];
  /** @type {Record<string, Partial<Trace>>} */
  const moved = {};
  /** @type {Record<"trails" | "followed", (number[] | null)[]>} */
  const paths = { trails: [], followed: [] };

  for (const trace of picture.figure.data) {
    const track = places[trace.uid ?? ""];
    if (!trace.uid || !track) continue;
    const [before, after] = [track[Math.floor(mapState.frame)], track[Math.ceil(mapState.frame)]];
    const points = before.map((point, row) =>
      point.map((value, axis) => value + (mapState.frame % 1) * (after[row][axis] - value)),
    );

    if (!trace.hovertext) {
      // Arrows: a gap follows each pair of ends.
      moved[trace.uid] = coordinatesOf(
        points.flatMap((point, row) => (row % 2 ? [point, null] : [point])),
        axes,
      );
      continue;
    }
    moved[trace.uid] = coordinatesOf(points, axes);
    if (trace.legendgroup) continue;
    const words = trace.hovertext.map(plainText);
    Object.assign(moved[trace.uid], marked(trace, words, mapState, colours));

    const stride = Math.ceil(track.length / MOST_TRAIL_POINTS);
    const passed = Array.from({ length: Math.ceil(mapState.frame / stride) }, (_, index) => index * stride);
    for (const [row, word] of words.entries()) {
      const path =
        word === mapState.followed ? paths.followed : mapState.trails && trace.text?.[row] && paths.trails;
      if (path) path.push(...passed.map((frame) => track[frame][row]), points[row], null);
    }
  }
  return {
    ...moved,
    trails: coordinatesOf(paths.trails, axes),
    followed: coordinatesOf(paths.followed, axes),
  };
}

/**
 * The example's words in their colours, and the followed word strong and labelled.
 * @param {Trace} trace
 * @param {string[]} words
 * @param {MapState} mapState
 * @param {Colours} colours
 * @returns {Partial<Trace>}
 */
function marked(
  { text = [], hovertext = [], textfont, marker },
  words,
  { context, target, followed },
  colours,
) {
  const roleOf = (/** @type {string} */ word) =>
    word === followed ? "negative" : word === target ? "target" : context.includes(word) && "context";
  const color = words
    .map(roleOf)
    .map((role, row) => (role ? colours[role][0] : String(textfont?.color[row])));
  /** @type {<Value>(own: Value[], strong: (row: number) => Value) => Value[]} */
  const unlessFollowed = (own, strong) =>
    own.map((value, row) => (words[row] === followed ? strong(row) : value));
  return {
    text: unlessFollowed(text, (row) => hovertext[row]),
    textfont: { color, weight: unlessFollowed(textfont?.weight ?? [], () => 700) },
    marker: { color, size: unlessFollowed(/** @type {number[]} */ (marker?.size), () => 12) },
  };
}
