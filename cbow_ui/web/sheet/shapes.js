// @ts-check
// Lays out a row of tables so that their shapes multiply as drawn.

/** @import { Item } from "./slide_plan.js" */

const [DOT, OUTER] = ["•", "⊗"];

/**
 * A row in the order on show, with the vectors that stand as columns marked `upright`.
 * @param {Item[]} row
 * @param {Record<string, { axes: string[] }>} quantities
 * @param {(name: string) => boolean} isTransposed
 * @returns {(Item & { upright: boolean })[]}
 */
export function asDrawn(row, quantities, isTransposed) {
  const [left, right, ...rest] = row;
  // With a matrix on show transposed, a product reads the other way round: (h · W)ᵀ = Wᵀ · hᵀ.
  const isReversed =
    [DOT, OUTER].includes(right.sign) && row.slice(0, 3).some(({ name }) => isTransposed(name));
  const items = isReversed ? [{ ...right, sign: "" }, { ...left, sign: right.sign }, ...rest] : row;

  const matrix = items.find(({ name }) => quantities[name].axes.length === 2)?.name;
  const down = matrix && quantities[matrix].axes[isTransposed(matrix) ? 1 : 0];
  // A vector lies along the matrix's side that it belongs to, but a dot product takes a row and a column.
  return items.map((item, place) => {
    const { axes } = quantities[item.name];
    const isColumn = item.sign === DOT || (axes[0] === down && items[place + 1]?.sign !== DOT);
    // Of two matrices that share their columns, as in q · kᵀ, the second is drawn transposed.
    const before = item.sign === DOT ? quantities[items[place - 1].name].axes : [];
    const isCrossed = before.length === 2 && axes.length === 2 && before[1] === axes[1];
    return {
      ...item,
      upright: axes.length === 1 && isColumn,
      ...(isCrossed && !isReversed && { transposed: true }),
    };
  });
}
