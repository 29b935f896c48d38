// Editing the inputs, and the panel in which Check and Gradients show them.

import { classes, h } from "../shell/dom.js";
import { drag, hold, currentGesture, preview } from "../shell/gesture.js";
import { explained } from "../shell/glossary.js";
import { t } from "../shell/language.js";
import { send } from "../shell/outbox.js";
import { offsetOf } from "./arithmetic.js";
import { decimalSum } from "./numerals.js";
import { countScrubber, rateScrubber, weightScrubber } from "./scrubbing.js";
import { MOST_ROOMY, quantityTable } from "./table.js";

// No panel is wide enough for more words than these.
const MOST_WHOLE = 12;
const MOST_IN_A_LINE = 3;
const MOST_NARROW = 4;

/** How an input is edited, as `quantityTable` takes it. A single number is a setting of the lesson. */
export function editing(sheet, name) {
  const { editable, purpose, axes, kind } = sheet.data.quantities[name];
  const setting = (at, text) =>
    axes.length ? ["set_weight", { name, at, text }] : ["set_number", { key: editable.key, text }];
  const valueAt = (at) => {
    const table = sheet.data[axes.length ? "weights" : "tables"][name];
    return table.exact[offsetOf(sheet.data, table, at)];
  };
  const scrubber = purpose === "rate" ? rateScrubber : kind === "counts" ? countScrubber : weightScrubber;
  return {
    series: axes.length > 0 && "weights",
    set: (at, text) => send(...setting(at, text)),
    paste: (at, text, transposed) =>
      axes.length ? send("paste_weights", { name, at, text, transposed }) : send(...setting(at, text)),
    nudge:
      axes.length > 0 &&
      ((at, by) => {
        const step = kind === "counts" ? Math.sign(by) : by;
        hold("nudge_weight", { name, at, by: decimalSum(currentGesture()?.details.by ?? 0, step) });
      }),
    drag(at, down, began) {
      let scrub;
      drag(down, (pixels, { shiftKey }) => {
        if (!scrub) began();
        scrub ??= scrubber(valueAt(at), editable.most, editable.least);
        preview(...setting(at, String(scrub(pixels, shiftKey))));
      });
    },
  };
}

/** Each matrix's name, with those of the vectors that follow it in the forward pass. */
function layers({ weights }) {
  const groups = [];
  for (const [name, { axes }] of Object.entries(weights)) {
    if (axes.length > 1 || !groups.length) groups.push([]);
    groups.at(-1).push(name);
  }
  return groups;
}

/** `optionsFor(name)` adds to the options of that parameter's table. */
export function weightTables(sheet, optionsFor) {
  const { weights, axes } = sheet.data;
  const sizes = (name) => weights[name].axes.map((key) => axes[key].places.length);
  const table = (name, options) =>
    quantityTable(sheet, name, {
      place: "weights",
      group: "weights",
      edit: editing(sheet, name),
      ...options,
      ...optionsFor(name),
    });

  // A bias is a row under its matrix or beside a narrow one, and a column beside a transposed one.
  const layer = ([matrix, ...vectors]) => {
    const upright = sheet.isTransposed(matrix);
    const abreast = upright || sizes(matrix)[1] <= MOST_NARROW;
    const tables = [table(matrix), ...vectors.map((name) => table(name, { upright }))];
    return h("div.layer", { class: classes({ abreast, upright }) }, tables);
  };

  const groups = layers(sheet.data);
  const longest = Math.max(...groups.flat().flatMap(sizes));
  const isDense = longest > MOST_ROOMY || groups.some((names) => names.length > 1);
  return h(
    "div.matrices",
    { class: classes({ dense: isDense, vast: longest > MOST_WHOLE }) },
    groups.map(layer),
  );
}

/** What a number of the headline is called: a single number goes by its name in words. */
export const headlineLabel = ({ quantities }, { label, name, at }) =>
  at.length ? label : explained(quantities[name].caption);

export function lossLine(data) {
  const { headline, isMoving } = data;
  const figure = (cell) => h("span", {}, headlineLabel(data, cell), " ", h("b", {}, cell.text));
  const count = headline.length - MOST_IN_A_LINE;
  return h(
    "p.loss-line",
    { "aria-live": "polite", "aria-busy": String(isMoving) },
    headline.slice(0, MOST_IN_A_LINE).map(figure),
    count > 0 && h("span.hint", {}, t("… ({count} more)", { count })),
  );
}
