// @ts-check
// Which rows and columns of a large table are on show. cbow_core/export/sheet/folding.py makes the first choice.

/**
 * @typedef {object} Axis One side of a table, as far as it is on show.
 * @property {string} name
 * @property {string} title
 * @property {number} size How long it is in all.
 * @property {boolean} isNumbered Whether its labels are numbers, and not words.
 * @property {number[]} places
 * @property {string[]} labels
 * @property {string[]} roles
 * @property {number[]} touched The places that have a role, the most informative first.
 * @property {{ labels: string[], roles: string[] }} all Every label, and the role of each touched place.
 * @property {{ block: number | null, blocks: number, length: number, folded: number[] } | null} fold
 *
 * @typedef {object} Table Its lists have an entry for each cell on show, row by row.
 * @property {string[]} axes
 * @property {string[]} text
 * @property {boolean[]} [moved]
 * @property {number} [movedUnseen] How many of the cells that are not on show have moved.
 * @property {boolean} [isOutdated] Whether it waits for Python after an edit.
 * @property {Record<string, string[]>} [finer] Its operands' cells, where it has more decimals than they.
 * @property {number[]} [exact]
 * @property {unknown} [pattern]
 * @property {number[]} [featured]
 *
 * @typedef {{ axes: Record<string, Axis>, tables: Record<string, Table> }} Tables
 */

/** @param {Axis} axis @param {number[]} places @returns {Axis} */
function showing(axis, places) {
  const { labels, roles } = axis.all;
  const roleOf = (/** @type {number} */ place) => roles[axis.touched.indexOf(place)] ?? "";
  return { ...axis, places, labels: places.map((place) => labels[place]), roles: places.map(roleOf) };
}

/** An axis with one block on show or, for null, folded again. @param {Axis} axis @param {number | null} wanted */
export function unfolded(axis, wanted) {
  if (!axis.fold) return axis;
  const { blocks, length, folded } = axis.fold;
  const block = wanted === null ? null : Math.min(Math.max(wanted, 0), blocks - 1);
  const places =
    block === null ? folded : [...axis.all.labels.keys()].slice(block * length, (block + 1) * length);
  return showing({ ...axis, fold: { ...axis.fold, block } }, places);
}

/** An axis folded to its `most` informative places, with the rest in blocks of that length.
 * @param {Axis} axis @param {number} most @param {number | null} [block] */
export function narrowed(axis, most, block = null) {
  const length = Math.min(most, axis.fold?.folded.length ?? axis.size);
  if (length === axis.size) return axis;
  const folded = [...new Set([...axis.touched, ...Array(length).keys()])]
    .slice(0, length)
    .sort((a, b) => a - b);
  return unfolded({ ...axis, fold: { block, blocks: Math.ceil(axis.size / length), length, folded } }, block);
}
