// @ts-check
// A figure's labels, which Plotly would let overlap: read from its traces, placed, and drawn over it.

import { h } from "../shell/dom.js";
import { plainText, pointsOf } from "./figure.js";
import { placeLabels } from "./labels.js";

/**
 * @import { Trace } from "./figure.js"
 * @import { Slot, Spot } from "./labels.js"
 * @typedef {{ size: number, family: string }} Font
 * @typedef {Spot & { id: string, at: number[], markup: string, colour: string, strong: boolean, italic: boolean }} Label
 */

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
/** @type {Map<string, number>} */
const measured = new Map();
document.fonts.addEventListener("loadingdone", () => measured.clear());

/**
 * @param {string} text
 * @param {Font} font
 */
export function textWidth(text, { size, family }, weight = 400) {
  const key = `${weight} ${family} ${text}`;
  if (!measured.has(key)) {
    ruler.font = `${weight} 100px ${family}`;
    measured.set(key, ruler.measureText(text).width / 100);
  }
  return Number(measured.get(key)) * size;
}

/**
 * @param {Trace[]} traces those on show
 * @param {import("./plotly.js").Screen} screen
 * @param {Font} font
 * @param {Map<string, Slot>} memory
 * @returns {Label[]}
 */
export function labelsOf(traces, { box, place }, font, memory) {
  const pixels = (/** @type {Trace} */ trace) => pointsOf(trace).map((point) => point && place(point));
  const wanted = traces.flatMap((trace) => {
    const { text, textfont } = trace;
    if (!text || !textfont) return [];
    return pointsOf(trace).flatMap((point, index) => {
      const [markup, weight, italic] = [text[index], textfont.weight[index], textfont.style === "italic"];
      if (!point || !markup) return [];
      const width = textWidth(plainText(markup), font, weight) + 6;
      const look = { colour: textfont.color[index], strong: weight > 400, italic };
      return [{ id: `${italic} ${markup}`, at: place(point), width, markup, ...look }];
    });
  });
  const curves = traces
    .filter(({ mode, hoverinfo }) => wanted.length && mode?.includes("lines") && hoverinfo !== "skip")
    .map(pixels)
    .flatMap((line) =>
      line.flatMap((end, index) => (end && line[index - 1] ? [[line[index - 1] ?? end, end]] : [])),
    );
  const spots = placeLabels(wanted, { box, fontSize: font.size, curves }, memory);
  return wanted.flatMap((label, index) => (spots[index] ? [{ ...label, ...spots[index] }] : []));
}

/**
 * @param {Label} label
 * @param {Font} font
 */
export function drawLabel({ at: [x1, y1], room, leader, markup, colour, strong, italic }, font) {
  return h(
    "g.label",
    { class: `${strong ? "strong" : ""} ${italic ? "hollow" : ""}`, color: colour },
    leader && h("line", { x1, y1, x2: leader[0], y2: leader[1] }),
    h(
      "text",
      { x: Math.round(room.left + 3), y: Math.round(room.top + font.size * 0.88) },
      plainText(markup),
    ),
  );
}

/**
 * The same label as one of Plotly's own annotations, for a picture that it saves. It is placed on the
 * paper and not on the axes, which holds for every kind of axis and in 3-D.
 * @param {Label} label
 * @param {number} size Of the font.
 * @param {(pixel: number[]) => { x: number, y: number }} onPaper
 */
export function asAnnotation({ at, room, leader, markup, colour, strong, italic }, size, onPaper) {
  const style = italic ? "italic" : "normal";
  return {
    ...{ xref: "paper", yref: "paper", ...onPaper(at) },
    ...{ ax: (room.left + room.right) / 2 - at[0], ay: (room.top + room.bottom) / 2 - at[1] },
    ...{ xanchor: "center", yanchor: "middle", borderpad: 0 },
    ...{ arrowhead: 0, arrowwidth: 1, arrowcolor: leader ? `${colour}60` : "#0000", standoff: 4 },
    text: markup,
    font: { size, color: colour, weight: strong ? 700 : 400, style, shadow: "auto" },
  };
}
