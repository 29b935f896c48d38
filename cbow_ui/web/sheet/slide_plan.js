// @ts-check
// The ways to put a stage on slides, from the fullest to the sparest. The first that fits is taken.

/**
 * @typedef {{ name: string, sign: string, copy: boolean }} Item One table in a row that reads as a sum.
 *
 * @typedef {object} Piece What one slide shows of a stage.
 * @property {Item[][]} rows
 * @property {object | null} diagram
 * @property {{ first: number, count: number, examples: object[] } | null} members The examples of a batch.
 * @property {(string | { was: string })[]} remarks
 * @property {string[] | null} drawn
 */

const FOLDS = [10, 8, 6, 5, 4, 3, 2];
// A stage is split before a table of it is folded to fewer places than these.
const FEWEST_UNSPLIT = 3;

/**
 * A stage as a slide for its picture, its examples and each row, with what is said about them on the last.
 * @param {Piece} whole
 * @returns {Piece[]}
 */
export function pieces({ diagram, members, rows, remarks, drawn }) {
  const blank = { rows: [], diagram: null, members: null, remarks: [], drawn: null };
  const shown = [diagram && { diagram }, members && { members }, ...rows.map((row) => ({ rows: [row] }))];
  const parts = shown.filter(Boolean).map((part) => ({ ...blank, ...part }));
  // Remarks on a picture alone have a slide of their own.
  const last = rows.length ? parts.pop() : blank;
  return [...parts, { ...blank, ...last, remarks, drawn }];
}

/**
 * @param {Piece} piece
 * @param {import("./folding.js").Tables} content
 * @param {boolean} canSplit If so, no place that has a role is folded away.
 * @returns {number[]} How many places to keep along each axis.
 */
export function folds(piece, { axes, tables }, canSplit) {
  const sides = piece.rows.flat().flatMap(({ name }) => tables[name].axes.map((key) => axes[key]));
  const longest = Math.max(piece.members?.examples.length ?? 0, ...sides.map(({ places }) => places.length));
  const touched = Math.max(0, ...sides.map((side) => Math.min(side.touched.length, side.places.length)));
  const fewest = canSplit ? Math.max(touched, FEWEST_UNSPLIT) : 0;
  return [Infinity, ...FOLDS.filter((most) => most < longest && most >= fewest)];
}
