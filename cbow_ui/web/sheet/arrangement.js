// @ts-check
// How the picture is laid out in the room that it has: its font size, and which way each table lies.
// Lengths are in ems and are estimates, from the sizes in picture.css. picture.js corrects that by what it measures.

/**
 * @import { Axis } from "./folding.js"
 * @typedef {{ name: string, sign: string, bars: boolean, picks: { ids: string, axis: string } | null }} PictureTable
 * @typedef {{ title: string, sign: string, tables: PictureTable[], onTheWayBack: string | null, error: string | null }} Panel
 * @typedef {{ caption: string, rows: string, result: string | null }} PictureMap
 * @typedef {{ caption: string | null, panels: Panel[], map: PictureMap | null }} Picture
 *
 * @typedef {object} Subject What is to be laid out.
 * @property {Picture} picture
 * @property {(name: string) => Axis[]} sidesOf A table's axes, in the order on show.
 * @property {(name: string) => string} captionOf
 * @property {(name: string) => boolean} mayTranspose Whether nobody has chosen which way round it lies.
 * @property {(name: string) => boolean} [hasCounts] Whether it holds whole numbers, which take less room.
 * @property {number} digits The most characters that a number can take.
 * @property {number} [longestLying]
 * @property {number} digitsNow The most that any input takes at present.
 *
 * @typedef {object} Arrangement
 * @property {number} fontSize In pixels.
 * @property {number} [row] The height of a row, which grows where there are few.
 * @property {number} cell The least width of a cell.
 * @property {boolean[]} transposed For each panel, whether its matrix is transposed to save room.
 * @property {boolean[]} upright For each panel, whether its vectors stand as columns, side by side.
 * @property {boolean} isStacked Whether the panels take several rows, as on a phone.
 * @property {number} map The width in pixels of the map beside the panels, or 0 if it goes below.
 */

const [LARGEST_FONT, COMFORTABLE_FONT, SMALLEST_FONT] = [19, 13.5, 13];
const [NARROWEST_MAP, WIDEST_MAP, GAP_TO_MAP] = [240, 320, 24];
// Past this font size, spare room goes to the map first.
const AMPLE_FONT = 15;
const STACKED_FONT = 14.5;
const NARROWEST_ROW_OF_PANELS = 900;
// Pixels of the window's height that go to the page's bars, the sentence and the line with the loss.
const HEIGHT_AROUND = 385;
const [ROW, ABOVE_ROWS, SIGN, BARS] = [1.95, 4.6, 2.4, 8.8];
const TALLEST_ROW = 2.5;
const MOST_ROWS = 12;
export const CELL_OF_COUNTS = 2;
// A longer vector of numbered places stands upright.
const [LONGEST_LYING, LONGEST_LYING_STACKED] = [3, 2];

/** About how wide a word is in a table's heading. @param {string} label */
export const labelWidth = (label) =>
  Math.min(
    [...label].reduce((sum, letter) => sum + (letter > "\u2e7f" ? 0.9 : 0.46), 0.8),
    9.7,
  );

const sum = (/** @type {number[]} */ numbers) => numbers.reduce((total, each) => total + each, 0);
const cellWidth = (/** @type {number} */ digits) => digits / 2 + 0.25;

/** @param {Subject} subject @param {Panel} panel @param {boolean} transposed @param {number} usual */
function measure({ sidesOf, captionOf, hasCounts, longestLying = LONGEST_LYING }, panel, transposed, usual) {
  const cell = panel.tables.every(({ name }) => hasCounts?.(name)) ? CELL_OF_COUNTS : usual;
  const sides = panel.tables.map(({ name }) => sidesOf(name));
  const matrix = sides.find((each) => each.length === 2);
  const [rows, columns] = matrix ? (transposed ? matrix.toReversed() : matrix) : [];
  const along = sides.find((each) => each.length === 1)?.[0];
  const upright = along ? (matrix ? along === rows : !along.isNumbered || along.size > longestLying) : false;
  const across = (/** @type {Axis} */ axis) =>
    sum(axis.labels.map((label) => Math.max(labelWidth(label), cell)));
  const labels = (/** @type {Axis} */ axis) => Math.max(...axis.labels.map(labelWidth));
  const vectors = sides.filter((each) => each.length < 2).length + Number(Boolean(panel.error));
  const hasBarsLast = panel.tables.at(-1)?.bars;
  const signs = panel.tables.filter(({ sign }) => sign).length;
  const own = rows ? labels(rows) + across(columns) : !along ? cell : upright ? labels(along) : across(along);
  const beside = upright
    ? vectors * (cell + 0.5) + signs + BARS * Number(panel.tables.some(({ bars }) => bars))
    : signs && 1;
  // Further matrices stand under the first, each with a caption.
  const under = sum(
    sides.filter((each) => each.length === 2 && each !== matrix).map(([down]) => down.places.length + 1),
  );
  const height = (upright || rows ? (rows ?? along).places.length : 0) + under;
  // A caption is set smaller than a label, and over a column it has a line of its own.
  const caption = 0.85 * labelWidth(captionOf(panel.tables[panel.tables.length - 1].name));
  const captioned = upright
    ? own + beside + Math.max(caption - cell, 0) * Number(!hasBarsLast)
    : Math.max(own + beside, caption + 1.5);
  const title = 1.5 + 0.46 * panel.title.length;
  return { upright, width: Math.max(captioned, title) + SIGN, rows: height + (upright ? 0 : 2 * vectors) };
}

/** @param {Subject} subject @param {boolean} mayTranspose @param {number} cell */
function attempt(subject, mayTranspose, cell) {
  const panels = subject.picture.panels.map((panel, place) => {
    const plain = { transposed: false, ...measure(subject, panel, false, cell) };
    const other = { transposed: true, ...measure(subject, panel, true, cell) };
    // The first panel's rows are where the picture starts, so they stay rows.
    const isFree = mayTranspose && place > 0 && panel.tables.every(({ name }) => subject.mayTranspose(name));
    // Transposing a vector or a square gains nothing.
    const [rows, columns] = subject.sidesOf(panel.tables[0].name);
    if (!columns || String(rows.labels) === String(columns.labels)) return plain;
    // Transposed, its rows line up with those of the next panel, which is worth a little width.
    return isFree && other.width < 1.1 * plain.width ? other : plain;
  });
  return {
    cell,
    transposed: panels.map(({ transposed }) => transposed),
    upright: panels.map(({ upright }) => upright),
    width: sum(panels.map(({ width }) => width)) - SIGN,
    height: ROW * Math.min(Math.max(...panels.map(({ rows }) => rows)), MOST_ROWS) + ABOVE_ROWS,
  };
}

/** The panels in rows, as narrow as they can be. @param {Subject} subject @returns {Arrangement} */
export const stacked = (subject) => ({
  ...attempt({ ...subject, longestLying: LONGEST_LYING_STACKED }, true, cellWidth(subject.digits)),
  fontSize: STACKED_FONT,
  isStacked: true,
  map: 0,
});

/**
 * The first of these that fits: as the model writes it; with wide matrices transposed; with narrower cells; and
 * with the map below.
 * @param {Subject} subject
 * @param {{ width: number, height: number }} room In pixels.
 * @returns {Arrangement}
 */
export function arranged(subject, room) {
  if (room.width < NARROWEST_ROW_OF_PANELS) return stacked(subject);
  const [roomy, tight] = [subject.digits, subject.digitsNow].map(cellWidth);
  const forMap = subject.picture.map ? NARROWEST_MAP + GAP_TO_MAP : 0;
  const candidates = [
    { ...attempt(subject, false, roomy), least: COMFORTABLE_FONT, forMap },
    { ...attempt(subject, true, roomy), least: SMALLEST_FONT, forMap },
    { ...attempt(subject, true, tight), least: SMALLEST_FONT, forMap },
    { ...attempt(subject, true, roomy), least: SMALLEST_FONT, forMap: 0 },
  ];
  const chosen = candidates.find(({ width, least, forMap }) => width * least + forMap <= room.width) ?? {
    ...attempt(subject, true, tight),
    forMap: 0,
  };
  const fontBeside = (/** @type {number} */ map) =>
    (room.width - (chosen.forMap && map + GAP_TO_MAP)) / chosen.width;
  const byWidth = Math.max(fontBeside(WIDEST_MAP), Math.min(fontBeside(NARROWEST_MAP), AMPLE_FONT));
  const fitting = Math.min(byWidth, (room.height - HEIGHT_AROUND) / chosen.height);
  const fontSize = Math.max(Math.min(Math.floor(2 * fitting) / 2, LARGEST_FONT), SMALLEST_FONT);
  const map =
    chosen.forMap && Math.min(Math.floor(room.width - GAP_TO_MAP - chosen.width * fontSize), WIDEST_MAP);
  const spare = (room.height - HEIGHT_AROUND) / fontSize - ABOVE_ROWS;
  const row = Math.min(Math.max((ROW * spare) / (chosen.height - ABOVE_ROWS), ROW), TALLEST_ROW);
  return { ...chosen, fontSize, row, isStacked: false, map };
}
