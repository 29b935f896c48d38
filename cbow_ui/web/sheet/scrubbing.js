// @ts-check
// What a drag of so many pixels makes of a number.

const PIXELS_A_TENFOLD = 150;
const RATE_FROM_NOTHING = 0.001;

/** A pixel is 0.01, or more for a weight of 10 or more; `fine` makes it a tenth of that.
 * @param {number} start @param {number} most @param {number} [least]
 * @returns {(pixels: number, fine: boolean) => number} The weight after each further move. */
export function weightScrubber(start, most, least = -most) {
  const power = Math.max(Math.floor(Math.log10(Math.abs(start))), 0) - 2;
  let value = start;
  return (pixels, fine) => {
    const exponent = fine ? power - 1 : power;
    value = Math.min(Math.max(value + pixels * 10 ** exponent, least), most);
    return Number(`${Math.round(value / 10 ** exponent)}e${exponent}`);
  };
}

/** A count moves by whole numbers, and a large one by more at a time.
 * @param {number} start @param {number} most
 * @returns {(pixels: number, fine: boolean) => number} */
export function countScrubber(start, most) {
  let value = start;
  return (pixels, fine) => {
    value = Math.min(Math.max(value + (pixels * Math.max(start / 10, 1)) / (fine ? 100 : 10), 0), most);
    return Math.round(value);
  };
}

/** A rate is felt by its order of magnitude, and kept to two digits.
 * @param {number} start @param {number} limit
 * @returns {(pixels: number, fine: boolean) => number} */
export function rateScrubber(start, limit) {
  let value = start || RATE_FROM_NOTHING;
  return (pixels, fine) => {
    value = Math.min(value * 10 ** (pixels / PIXELS_A_TENFOLD / (fine ? 10 : 1)), limit);
    return Number(value.toPrecision(fine ? 3 : 2));
  };
}
