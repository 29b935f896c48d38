// @ts-check
// A figure as cbow_core/plots/ builds it, and the plain changes that fit it to a screen.

/**
 * @typedef {(number | null)[]} Coordinates
 * @typedef {{ color?: string | string[], size?: number | number[], [key: string]: unknown }} Marker
 * @typedef {{ color: string[], weight: number[], style?: string }} TextFont
 * @typedef {{
 *   type: string, x: Coordinates, y: Coordinates, z?: Coordinates | number[][], name: string,
 *   uid?: string, mode?: string, text?: string[], hovertext?: string[], hoverinfo?: string,
 *   textfont?: TextFont, marker?: Marker, line?: { width: number, [key: string]: unknown },
 *   visible?: boolean | string, [key: string]: unknown
 * }} Trace
 * @typedef {{ title: { text: string }, range?: number[], [key: string]: unknown }} Axis
 * @typedef {{
 *   title: { text: string }, font: { color: string }, legend: object, xaxis?: Axis, yaxis?: Axis,
 *   scene?: { xaxis: Axis, yaxis: Axis, zaxis: Axis, [key: string]: unknown }, [key: string]: unknown
 * }} Layout
 * @typedef {{ data: Trace[], layout: Layout }} Figure
 */

/**
 * A copy with each colour replaced. A word that only looks like a colour stays as it is.
 * @template Part
 * @param {Part} part
 * @param {Map<string, string>} replacements
 * @returns {Part}
 */
export function recoloured(part, replacements, isColour = false) {
  if (typeof part === "string") return /** @type {Part} */ ((isColour && replacements.get(part)) || part);
  if (Array.isArray(part))
    return /** @type {Part} */ (part.map((each) => recoloured(each, replacements, isColour)));
  if (!part || typeof part !== "object") return part;
  const entries = Object.entries(part).map(([key, value]) => [
    key,
    recoloured(value, replacements, key.includes("color")),
  ]);
  return Object.fromEntries(entries);
}

/**
 * What a reader sees of a text that Python has marked up for Plotly.
 * @param {string} markup
 */
export const plainText = (markup) =>
  !/[<&]/.test(markup)
    ? markup
    : markup
        .replaceAll("<sub>", "_")
        .replaceAll("</sub>", "")
        .replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));

/**
 * Plotly never breaks a long name in a legend, so this does, at spaces.
 * @param {string} markup
 * @param {(text: string) => boolean} fits
 */
export function wrapped(markup, fits) {
  const [first, ...rest] = markup.split(" ");
  const lines = [first];
  for (const word of rest) {
    const longer = `${lines.at(-1)} ${word}`;
    if (fits(plainText(longer))) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines.join("<br>");
}

/**
 * A trace's points; null stands for a gap.
 * @param {Trace} trace
 * @returns {(number[] | null)[]}
 */
export function pointsOf({ x, y, z }) {
  const axes = /** @type {Coordinates[]} */ (z ? [x, y, z] : [x, y]);
  return x.map((across, index) => (across === null ? null : axes.map((axis) => Number(axis[index]))));
}

/**
 * The reverse.
 * @param {(number[] | null)[]} points
 * @param {number} axes 2 or 3
 * @returns {Pick<Trace, "x" | "y" | "z">}
 */
export function coordinatesOf(points, axes) {
  const along = (/** @type {number} */ axis) => points.map((point) => point && point[axis]);
  return axes === 3 ? { x: along(0), y: along(1), z: along(2) } : { x: along(0), y: along(1) };
}

/**
 * The trace with some keys changed, one level into its marker and font too.
 * @param {Trace} trace
 * @param {Partial<Trace>} [changes]
 * @returns {Trace}
 */
export function changed(trace, changes = {}) {
  const inner = (/** @type {"marker" | "textfont"} */ key) =>
    changes[key] && { [key]: { ...trace[key], ...changes[key] } };
  return { ...trace, ...changes, ...inner("marker"), ...inner("textfont") };
}
