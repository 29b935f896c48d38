// @ts-check
// A chart as a picture for a 16:9 slide: the present view, with a title and a large font.

import { plainText } from "./figure.js";
import { fitted } from "./fitting.js";
import { asAnnotation, labelsOf } from "./label_layer.js";
import { paperOf, screenOf } from "./plotly.js";

/** @import { Figure, Trace } from "./figure.js" */

// A saved picture cannot take the page's web font with it.
const SLIDE = {
  width: 1280,
  height: 720,
  font: { size: 20, family: "Arial, Helvetica, sans-serif" },
  top: 64,
};
const SMALLEST_FONT = 6;
const PIXELS_PER_UNIT = { png: 2, svg: 1 };
const BOLDER = 1.5;

/** @param {Trace} trace */
function bolder({ marker, line, ...trace }) {
  const size = [marker?.size ?? []].flat().map((each) => each * BOLDER);
  return {
    ...trace,
    marker: marker && { ...marker, size: size.length === 1 ? size[0] : size },
    line: line && { ...line, width: line.width * BOLDER },
  };
}

/**
 * The labels in the largest font at which each of those on the screen has room.
 * @param {Trace[]} traces @param {import("./plotly.js").Screen} screen @param {string[]} onScreen their ids
 */
function allLabels(traces, screen, onScreen) {
  for (let size = SLIDE.font.size; ; size--) {
    const labels = labelsOf(traces, screen, { ...SLIDE.font, size }, new Map());
    const placed = new Set(labels.map(({ id }) => id));
    if (size === SMALLEST_FONT || onScreen.every((id) => placed.has(id))) return { labels, size };
  }
}

/**
 * @param {any} Plotly
 * @param {Figure} figure with the ranges or the camera on show
 * @param {string[]} labelsOnScreen their ids
 * @param {"png" | "svg"} format
 */
export async function saveSlide(Plotly, figure, labelsOnScreen, format) {
  const graph = /** @type {import("./plotly.js").Graph} */ (document.createElement("div"));
  graph.style.cssText = "position:fixed;top:0;left:-9999px";
  document.body.append(graph);
  try {
    const { data, layout } = fitted(figure, SLIDE);
    const axes = [layout.xaxis, layout.yaxis];
    // A chart that is to scale would otherwise widen its ranges to fill the slide.
    for (const axis of axes) if (axis) Object.assign(axis, { constrain: "domain" });
    await Plotly.newPlot(graph, data.map(bolder), layout, { displayModeBar: false });
    // A view in 3-D knows its camera only once it has been drawn.
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    const screen = screenOf(graph);
    if (screen) {
      const { labels, size } = allLabels(figure.data, screen, labelsOnScreen);
      const annotations = labels.map((label) => asAnnotation(label, size, paperOf(graph)));
      await Plotly.relayout(graph, { annotations });
    }
    const { width, height } = SLIDE;
    const filename = plainText(figure.layout.title.text);
    await Plotly.downloadImage(graph, { format, filename, width, height, scale: PIXELS_PER_UNIT[format] });
  } finally {
    Plotly.purge(graph);
    graph.remove();
  }
}
