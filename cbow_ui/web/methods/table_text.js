// @ts-check
// A table of counts as text to edit, in the form that cbow_core/matrices/counts.py reads.

const PLAIN_WORD = /^[\p{L}\p{M}][\p{L}\p{M}\p{N}_']*$|^\.$/u;

/** Aligned with spaces, or with tabs between the cells if a word could be misread.
 * @param {string[]} rows @param {string[]} columns @param {Iterable<number>} values Row by row. */
export function tableText(rows, columns, values) {
  const counts = [...values].map(String);
  const lines = [
    ["", ...columns],
    ...rows.map((word, row) => [word, ...counts.slice(row * columns.length, (row + 1) * columns.length)]),
  ];
  if (![...rows, ...columns].every((word) => PLAIN_WORD.test(word)))
    return lines.map((cells) => cells.join("\t")).join("\n");
  const widths = lines[0].map((_, column) => Math.max(...lines.map((cells) => cells[column].length)));
  const padded = (/** @type {string} */ cell, /** @type {number} */ column) =>
    column ? cell.padStart(widths[column]) : cell.padEnd(widths[column]);
  return lines.map((cells) => cells.map(padded).join("  ")).join("\n");
}
