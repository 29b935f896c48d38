// @ts-check
// The point on the curve of the loss, and its tangent, for a weight that is on the move.

import { t } from "../shell/language.js";
import { decimalsToShow, formatNumber } from "../sheet/numerals.js";

/**
 * @typedef {object} Tracking
 * @property {{ name: string, at: number[] }} cell The weight that the curve runs over.
 * @property {string} symbol
 * @property {string} loss The names of the tables that hold the loss,
 * @property {string} gradient its gradient,
 * @property {string | null} updated and the weight after the update, where that follows the true gradient.
 * @property {string[]} readings What a negative slope means, and a positive one.
 */

/**
 * @param {Tracking} tracking
 * @param {import("../sheet/evaluate.js").Evaluator} evaluator
 * @param {number} decimals
 * @param {number} reach How far the tangent runs to each side.
 */
export function tracked({ cell, symbol, loss, gradient, updated, readings }, evaluator, decimals, reach) {
  const { name, at } = cell;
  const [x, y, slope] = [
    evaluator.value(cell),
    evaluator.values(loss)[0],
    evaluator.value({ name: gradient, at }),
  ];
  const { mostDecimals } = evaluator.program.rounding;
  /** @param {number} across @param {number} up @param {string} label */
  const dot = (across, up, label) => ({ x: [across], y: [up], text: [label], hovertext: [label] });

  /** @param {number} value */
  function landing(value) {
    const alone = Array.from(evaluator.values(name)).with(evaluator.offset(name, at), value);
    const text = formatNumber(value, decimalsToShow(value - x, decimals, mostDecimals));
    return dot(
      value,
      evaluator.with({ [name]: alone }).values(loss)[0],
      t("after the update: {value}", { value: text }),
    );
  }

  return {
    heading: `${symbol} = ${formatNumber(slope, decimalsToShow(slope / 10, decimals, mostDecimals))}`,
    reading: slope ? readings[Number(slope > 0)] : "",
    moved: {
      tangent: { x: [x - reach, x + reach], y: [y - slope * reach, y + slope * reach] },
      here: dot(x, y, t("now: {value}", { value: formatNumber(x, decimals) })),
      landing: updated ? landing(evaluator.value({ name: updated, at })) : { x: [null], y: [null] },
    },
  };
}
