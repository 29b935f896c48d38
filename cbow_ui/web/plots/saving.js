// @ts-check
// A chart as a picture for a 16:9 slide: the present view, with a title, large type and its labels placed anew.

import { plainText } from "./figure.js";
import { fitted } from "./fitting.js";
import { asAnnotation, labelsOf } from "./label_layer.js";
import { screenOf } from "./plotly.js";

// A saved picture cannot take the page's web font with it.
const SLIDE = {
  width: 1280,
  height: 720,
  font: { size: 20, family: "Arial, Helvetica, sans-serif" },
  top: 64,
};
const PIXELS_PER_UNIT = { png: 2, svg: 1 };
const BOLDER = 1.5;

/** @param {import("./figure.js").Trace} trace */
function bolder({ marker, line, ...trace }) {
  const size = [marker?.size ?? []].flat().map((each) => each * BOLDER);
  return {
    ...trace,
    marker: marker && { ...marker, size: size.length === 1 ? size[0] : size },
    line: line && { ...line, width: line.width * BOLDER },
  };
}

/**
 * @param {any} Plotly
 * @param {import("./figure.js").Figure} figure
 * @param {"png" | "svg"} format
 */
export async function saveSlide(Plotly, figure, format) {
  const graph = /** @type {import("./plotly.js").Graph} */ (document.createElement("div"));
  graph.style.cssText = "position:fixed;top:0;left:-9999px";
  document.body.append(graph);
  try {
    const { data, layout } = fitted(figure, SLIDE);
    await Plotly.newPlot(graph, data.map(bolder), layout, { displayModeBar: false });
    // A view in space knows its camera only once it has been drawn.
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    const screen = screenOf(graph);
    const labels = screen ? labelsOf(figure.data, screen, SLIDE.font, new Map()) : [];
    const { scene, xaxis, yaxis } = figure.layout;
    const logarithmic = [xaxis, yaxis].map((axis) => axis?.type === "log");
    const annotations = labels.map((label) => asAnnotation(label, logarithmic));
    await Plotly.relayout(graph, { [scene ? "scene.annotations" : "annotations"]: annotations });
    const { width, height } = SLIDE;
    const filename = plainText(figure.layout.title.text);
    await Plotly.downloadImage(graph, { format, filename, width, height, scale: PIXELS_PER_UNIT[format] });
  } finally {
    Plotly.purge(graph);
    graph.remove();
  }
}
