// @ts-check
// A flat chart painted on a canvas. It stands in for Plotly while marks move, which Plotly redraws too
// slowly, and until Plotly's script has arrived.

import { plainText } from "./figure.js";
import { ticks } from "./scales.js";

/**
 * @import { Layout, Trace } from "./figure.js"
 * @import { Font, Label } from "./label_layer.js"
 * @import { PlainScreen } from "./scales.js"
 * @typedef {CanvasRenderingContext2D} Pen
 * @typedef {(colour: unknown) => string} Themed The colour that stands for one of the light theme's.
 */

/**
 * An empty canvas of this size, and its pen.
 * @param {HTMLCanvasElement} canvas @param {number} width @param {number} height
 */
export function cleared(canvas, width, height) {
  const pixels = [width, height].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== pixels[0] || canvas.height !== pixels[1]) {
    [canvas.width, canvas.height] = pixels;
    canvas.style.cssText = `width:${width}px;height:${height}px`;
  }
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  pen.reset();
  pen.scale(devicePixelRatio, devicePixelRatio);
  return pen;
}

/** @param {Pen} pen @param {number[][]} points */
function stroke(pen, points) {
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
  pen.stroke();
}

/** @param {Pen} pen @param {Layout} layout @param {PlainScreen} screen @param {Font} font @param {Themed} themed */
export function paintAxes(pen, layout, { box, place, ranges }, { size, family }, themed) {
  const { left, right, top, bottom } = box;
  Object.assign(pen, { font: `${size}px ${family}`, fillStyle: themed(layout.font.color) });
  for (const [side, axis] of [layout.xaxis, layout.yaxis].entries()) {
    Object.assign(pen, { textAlign: side ? "right" : "center", textBaseline: "middle" });
    for (const value of ticks(ranges[side], axis?.type === "log")) {
      const [x, y] = place([value, value]);
      pen.strokeStyle = themed(value ? axis?.gridcolor : axis?.zerolinecolor);
      const ends = side ? [left, right].map((end) => [end, y]) : [top, bottom].map((end) => [x, end]);
      stroke(pen, ends);
      pen.fillText(String(value).replace("-", "−"), side ? left - 2 : x, side ? y : bottom + 0.75 * size);
    }
  }
  pen.textAlign = "center";
  pen.fillText(plainText(layout.xaxis?.title.text ?? ""), (left + right) / 2, bottom + 2.2 * size);
  pen.save();
  pen.rotate(-Math.PI / 2);
  pen.fillText(plainText(layout.yaxis?.title.text ?? ""), -(top + bottom) / 2, size);
  pen.restore();
}

/** @param {Pen} pen @param {Trace[]} traces @param {import("./plotly.js").Screen} screen @param {Themed} themed */
export function paintTraces(pen, traces, { box, place }, themed) {
  pen.save();
  pen.beginPath();
  pen.rect(box.left, box.top, box.right - box.left, box.bottom - box.top);
  pen.clip();
  for (const { x, y, mode = "", line, marker, opacity = 1 } of traces) {
    const points = x.map((across, index) => (across === null ? null : place([across, Number(y[index])])));
    pen.globalAlpha = Number(opacity);
    if (line && mode.includes("lines")) paintLine(pen, points, line, themed);
    if (marker && mode.includes("markers")) paintMarkers(pen, points, marker, themed);
  }
  pen.restore();
}

/** @param {Pen} pen @param {(number[] | null)[]} points @param {NonNullable<Trace["line"]>} line @param {Themed} themed */
function paintLine(pen, points, { width, color, dash }, themed) {
  Object.assign(pen, { lineWidth: width, strokeStyle: themed(color) });
  pen.setLineDash(dash === "dash" ? [9, 9] : []);
  pen.beginPath();
  for (const [index, point] of points.entries())
    if (point) pen[points[index - 1] ? "lineTo" : "moveTo"](point[0], point[1]);
  pen.stroke();
  pen.setLineDash([]);
}

/** @param {Pen} pen @param {(number[] | null)[]} points @param {import("./figure.js").Marker} marker @param {Themed} themed */
function paintMarkers(pen, points, { color, size, symbol }, themed) {
  pen.lineWidth = 1.6;
  for (const [index, point] of points.entries()) {
    const across = Array.isArray(size) ? size[index] : size;
    if (!point || !across) continue;
    const [x, y] = point;
    pen.fillStyle = pen.strokeStyle = themed(Array.isArray(color) ? color[index] : color);
    pen.beginPath();
    if (symbol === "arrow") {
      const [fromX, fromY] = points[index - 1] ?? point;
      const back = Math.atan2(fromY - y, fromX - x);
      pen.moveTo(x, y);
      for (const turn of [-0.4, 0.4])
        pen.lineTo(x + across * Math.cos(back + turn), y + across * Math.sin(back + turn));
    } else pen.arc(x, y, across / 2, 0, 2 * Math.PI);
    pen[symbol === "circle-open" ? "stroke" : "fill"]();
  }
}

/** As label_layer.js draws them. @param {Pen} pen @param {Label[]} labels @param {Font} font @param {Themed} themed */
export function paintLabels(pen, labels, { size, family }, themed) {
  Object.assign(pen, { textAlign: "left", textBaseline: "alphabetic", lineWidth: 1, globalAlpha: 0.3 });
  for (const { at, leader, colour } of labels) {
    pen.strokeStyle = themed(colour);
    if (leader) stroke(pen, [at, leader]);
  }
  pen.globalAlpha = 1;
  // Setting a font or a colour is slow, even to the one in use.
  let look = "";
  for (const { room, markup, colour, strong, italic } of labels) {
    if (look !== (look = `${colour} ${strong} ${italic}`)) {
      pen.font = `${italic ? "italic " : ""}${strong ? 700 : 400} ${size}px ${family}`;
      pen.fillStyle = themed(colour);
    }
    pen.fillText(plainText(markup), Math.round(room.left + 3), Math.round(room.top + size * 0.88));
  }
}
