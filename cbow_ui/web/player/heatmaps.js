// Every parameter at one frame, a column for each word. A canvas repaints hundreds of cells in time for the next frame.

import { h } from "../shell/dom.js";
import { t } from "../shell/language.js";
import { reader } from "./packed.js";
import { ABOVE_ZERO, BELOW_ZERO } from "../shell/shading.js";

// In pixels.
const FONT_SIZE = 14;
const [WIDEST_CELL, ROW] = [6 * FONT_SIZE, 1.6 * FONT_SIZE];

const short = (value) =>
  (value && (Math.abs(value) < 0.005 || Math.abs(value) >= 1e3)
    ? value.toExponential(0)
    : value.toFixed(Math.abs(value) < 10 ? 2 : 0)
  ).replaceAll("-", "−");

/** Where each parameter's cells go. Its labels stand above it, turned if they do not fit, unless they repeat. */
function layOut(maps, width) {
  const left = 3.8 * FONT_SIZE;
  const cell = Math.min((width - left) / Math.max(...maps.map(({ labels }) => labels.length)), WIDEST_CELL);
  const parts = maps.map((map, index) => {
    const longest = Math.min(Math.max(...map.labels.map((label) => label.length)), 9) * FONT_SIZE * 0.52 + 4;
    const turned = longest > cell && map.labels.some(isNaN);
    const labelled = maps.findIndex(({ labels }) => String(labels) === String(map.labels)) === index;
    const head = labelled ? (turned ? longest : 1.4 * FONT_SIZE) : 0.5 * FONT_SIZE;
    return { ...map, rows: map.block.shape[2], turned, labelled, head };
  });
  let bottom = 0;
  for (const part of parts) bottom = (part.top = bottom + part.head) + part.rows * ROW;
  const largest = Math.max(...maps.map(({ block }) => block.largest));
  return { left, cell, parts, largest, height: Math.ceil(bottom) };
}

const font = (size) => `${size}px "Source Sans", system-ui, sans-serif`;

function paintLabels(pen, { left, cell, parts }) {
  for (const { symbol, labels, rows, turned, labelled, top, head } of parts) {
    const [letter, subscript] = symbol.split("_");
    Object.assign(pen, { font: `600 ${font(FONT_SIZE)}`, textAlign: "left" });
    pen.fillText(letter, 0, top + (rows * ROW) / 2);
    const after = pen.measureText(letter).width;
    pen.font = `600 ${font(0.75 * FONT_SIZE)}`;
    pen.fillText(subscript, after, top + (rows * ROW) / 2 + 0.3 * FONT_SIZE);
    Object.assign(pen, {
      font: font(Math.min(FONT_SIZE * 0.95, cell)),
      textAlign: turned ? "left" : "center",
    });
    for (const [column, label] of labelled ? labels.entries() : []) {
      pen.save();
      pen.translate(left + (column + 0.5) * cell, top - (turned ? 3 : 0.7 * FONT_SIZE));
      pen.rotate(turned ? -Math.PI / 2 : 0);
      pen.fillText(label, 0, 0, turned ? head - 3 : cell);
      pen.restore();
    }
  }
}

function paintCells(pen, { left, cell, parts, largest }, frame, ink) {
  const numbered = cell >= 2.1 * FONT_SIZE;
  Object.assign(pen, { font: font(Math.min(FONT_SIZE * 0.85, cell / 2.7)), textAlign: "center" });
  for (const { block, labels, rows, top } of parts) {
    const read = reader(block);
    pen.clearRect(left - 1, top - 1, labels.length * cell + 1, rows * ROW + 1);
    for (const column of labels.keys()) {
      for (let dim = 0; dim < rows; dim++) {
        const [value, x] = [read(frame, column, dim), left + column * cell];
        const strength = 0.04 + 0.7 * Math.sqrt(Math.abs(value) / (largest || 1));
        pen.fillStyle = `rgb(${value > 0 ? ABOVE_ZERO : BELOW_ZERO} / ${strength})`;
        pen.fillRect(x, top + dim * ROW, cell - 1, ROW - 1);
        if (!numbered) continue;
        pen.fillStyle = ink;
        pen.fillText(short(value), x + cell / 2, top + (dim + 0.5) * ROW);
      }
    }
  }
}

/** The labels are the slow part, so while a run plays only the cells are painted again. */
function paint(canvas, maps, layout, frame) {
  const { painted } = canvas;
  const pen = canvas.getContext("2d");
  const ink = getComputedStyle(canvas).color;
  const look = String([canvas.width, canvas.height, ink]);
  if (painted?.maps !== maps || painted.look !== look) {
    pen.reset();
    pen.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(pen, { textBaseline: "middle", fillStyle: ink });
    paintLabels(pen, layout);
  } else if (painted.frame === frame) return;
  canvas.painted = { maps, look, frame };
  paintCells(pen, layout, frame, ink);
}

export function heatmaps(maps, frame, width) {
  const layout = layOut(maps, width);
  const { left, cell, parts, height } = layout;

  function readOut({ target, offsetX, offsetY }) {
    const { symbol, labels, rows, block, top } = parts.findLast((part) => offsetY >= part.top) ?? parts[0];
    const [column, dim] = [Math.floor((offsetX - left) / cell), Math.floor((offsetY - top) / ROW)];
    const inside = column in labels && dim >= 0 && dim < rows;
    const place = [labels[column], ...(rows > 1 ? [dim + 1] : [])].join(", ");
    target.title = inside ? `${symbol}: ${place} = ${reader(block)(frame, column, dim).toPrecision(4)}` : "";
  }

  const [{ labels, rows: dims }, largest] = [parts[0], short(layout.largest)];
  return [
    h("h2.note.heading", {}, t("The weights at this step")),
    h(
      "p.hint",
      {},
      t(
        "Each word has a column. The colours run from purple at −{largest} to green at +{largest}. Point at a cell to read it.",
        { largest },
      ),
      maps.some(({ isPart }) => isPart) && [
        " ",
        t("Only the first {words} words and {dims} dimensions are shown.", { words: labels.length, dims }),
      ],
    ),
    h("canvas", {
      role: "img",
      "aria-label": t("Heatmaps of the weights"),
      width: Math.round(width * devicePixelRatio),
      height: Math.round(height * devicePixelRatio),
      style: `width:${width}px;height:${height}px`,
      onpointermove: readOut,
      drawn: (canvas) => paint(canvas, maps, layout, frame),
    }),
  ];
}
