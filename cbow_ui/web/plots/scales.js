// @ts-check
// Where Plotly will draw the points of a flat chart, worked out without it.

/** @typedef {import("./plotly.js").Screen & { ranges: number[][] }} PlainScreen */

/** The room around a flat plot, in pixels. @param {number} fontSize @param {number} top */
export const margins = (fontSize, top) => ({ l: 4 * fontSize, r: 0.9 * fontSize, t: top, b: 3.2 * fontSize });

/**
 * @param {import("./figure.js").Layout} layout
 * @param {import("./fitting.js").Size} size
 * @returns {PlainScreen | null} null unless the chart is flat and states both its ranges
 */
export function plainScreen({ xaxis, yaxis }, { width, height, font, top }) {
  if (!xaxis?.range || !yaxis?.range) return null;
  const { l, r, t, b } = margins(font.size, top);
  const lengths = [width - l - r, height - t - b];
  let ranges = [xaxis.range, yaxis.range];
  if (yaxis.scaleanchor) {
    const perPixel = Math.max(...ranges.map(([low, high], side) => (high - low) / lengths[side]));
    ranges = ranges.map(([low, high], side) =>
      [-1, 1].map((sign) => (low + high + sign * perPixel * lengths[side]) / 2),
    );
  }
  /** @param {number} value @param {number} side */
  function along(value, side) {
    const [low, high] = ranges[side];
    const linear = (side ? yaxis : xaxis)?.type === "log" ? Math.log10(value) : value;
    return (lengths[side] * (linear - low)) / (high - low);
  }
  return {
    box: { left: l, top: t, right: width - r, bottom: height - b },
    place: ([x, y]) => [l + along(x, 0), height - b - along(y, 1)],
    ranges,
  };
}

/**
 * Round values within a range. The range of a logarithmic axis is in powers of ten.
 * @param {number[]} range @param {boolean} isLogarithmic
 */
export function ticks([low, high], isLogarithmic) {
  const least = Math.max((high - low) / 9, isLogarithmic ? 1 : 0);
  const power = 10 ** Math.floor(Math.log10(least));
  const step = Number([1, 2, 5, 10].map((times) => times * power).find((each) => each >= least));
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, index) => {
    const value = (first + index) * step;
    return Number((isLogarithmic ? 10 ** value : value).toPrecision(12));
  });
}
