// @ts-check
// A figure made ready for Plotly at one size, on the page or in a saved picture.

import { plainText, wrapped } from "./figure.js";
import { textWidth } from "./label_layer.js";
import { margins } from "./scales.js";

/**
 * @import { Axis, Figure } from "./figure.js"
 * @typedef {{ width: number, height: number, font: import("./label_layer.js").Font, top: number }} Size
 */

// Not in pixels: this font grows with the chart.
const FONT_IN_3D = 13;

/**
 * WebGL's text knows tags but no entities. An invisible sign after each < keeps a word from being a tag.
 * @param {Axis} axis
 */
function axisIn3d(axis) {
  const parts = axis.title.text.split(/(<\/?sub>)/);
  const text = parts.map((part, index) => (index % 2 ? part : plainText(part).replaceAll("<", "<\u200b")));
  return {
    ...axis,
    title: { text: text.join(""), font: { size: FONT_IN_3D } },
    tickfont: { size: FONT_IN_3D - 2 },
    nticks: 6,
  };
}

/** @type {(name: string, width: number, font: Size["font"]) => string} */
const inLegend = (name, width, font) =>
  wrapped(name, (text) => textWidth(text, font) < width - 4 * font.size);

/**
 * The room that a legend's long names are sure to need. Left without it, Plotly fails to draw at all.
 * @param {Figure} figure
 * @param {number} width
 * @param {Size["font"]} font
 */
export function leastLegendHeight({ data }, width, font) {
  const lines = data.map(({ name }) => inLegend(name, width, font).split("<br>").length);
  return lines.reduce((sum, count) => sum + (count > 1 ? count * 1.2 * font.size : 0), 0);
}

/**
 * `top` is the room above the plot. The labels are left to label_layer.js.
 * @param {Figure} figure
 * @param {Size} size
 */
export function fitted({ data, layout }, { width, height, font, top }) {
  const traces = data.map((trace) => ({
    ...trace,
    name: inLegend(trace.name, width, font),
    ...(trace.mode && { mode: trace.mode.replace("+text", "") }),
  }));
  const { scene, xaxis, yaxis } = layout;
  const flat = (/** @type {Axis} */ axis) => ({
    ...axis,
    automargin: true,
    title: { ...axis.title, font: { size: font.size }, standoff: font.size / 3 },
  });
  const axes = scene
    ? {
        margin: { l: 0, r: 0, t: top, b: 0 },
        scene: {
          ...scene,
          xaxis: axisIn3d(scene.xaxis),
          yaxis: axisIn3d(scene.yaxis),
          zaxis: axisIn3d(scene.zaxis),
        },
      }
    : {
        margin: margins(font.size, top),
        xaxis: xaxis && flat(xaxis),
        yaxis: yaxis && flat(yaxis),
      };
  const legend = { ...layout.legend, maxheight: 1000, font: { size: font.size * 0.95 }, tracegroupgap: 0 };
  // Plotly writes into what it is given, so it gets a copy.
  return structuredClone({
    data: traces,
    layout: { ...layout, ...axes, width, height, legend, font: { ...layout.font, ...font } },
  });
}
