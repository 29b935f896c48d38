// Notes, tables, rankings and charts, as cbow_ui/shell/figures.py describes them.

import { chartNode } from "../plots/plot.js";
import { button, cutBox, h, scroller } from "./dom.js";
import { explained } from "./glossary.js";
import { t } from "./language.js";
import { send } from "./outbox.js";
import { shade, valueOf } from "./shading.js";
import { ARROWS, plainCell, tableHead, tableRow } from "./tables.js";

const scrolling = (label, table) => scroller(label || t("Table"), table);

/** A cosine as a button that asks for its arithmetic. `cosines` is the offer of cbow_ui/controls/cosine.py. */
function cosineButton({ place, chosen }, terms, word, text, isFirst) {
  const isChosen = JSON.stringify(chosen) === JSON.stringify([terms, word]);
  return button(text, () => send("work_cosine", { place, terms, word }), {
    class: "cosine",
    title: t("Show the arithmetic"),
    "aria-expanded": String(isChosen),
    tabindex: isFirst ? 0 : -1,
  });
}

/** A table of buttons is one stop for Tab, and the arrow keys go on from there. */
function moveInTable(event) {
  const [cell, step] = [event.target.closest("td"), ARROWS[event.key]];
  if (!cell || !step) return;
  event.preventDefault();
  const row = event.currentTarget.rows[cell.parentElement.rowIndex + step[0]];
  row?.cells[cell.cellIndex + step[1]]?.querySelector("button")?.focus();
}

function keepStop({ currentTarget: table, target }) {
  for (const each of table.querySelectorAll("button")) each.tabIndex = each === target ? 0 : -1;
}

const ONE_STOP = { onkeydown: moveInTable, onfocusin: keepStop };

const note = ({ text, tone, explains }, typeset) =>
  h(tone === "heading" ? "h2.note" : "p.note", { class: tone }, explains ? explained(text) : typeset(text));

function table({ columns, rows, caption, prose }, typeset) {
  const row = ([first, ...rest]) => tableRow(typeset(first), rest.map(typeset).map(plainCell));
  return scrolling(
    caption,
    h(
      "table.plain",
      { class: prose && "prose" },
      caption && h("caption", {}, typeset(caption)),
      tableHead(columns),
      h("tbody", {}, rows.map(row)),
    ),
  );
}

function ranking({ rows, measure, cosines }) {
  function row({ word, size, text, role }, index) {
    const number = cosines ? cosineButton(cosines, cosines.terms, word, text, index === 0) : text;
    const bar = h("i", { style: `width:${(100 * Math.min(Math.max(size, 0), 1)).toFixed(1)}%` });
    return tableRow(word, [plainCell(number), h("td.bar", {}, bar)], { class: role });
  }
  return h(
    "table.ranking",
    cosines ? { key: rows.length, ...ONE_STOP } : {},
    tableHead([t("word")], h("th", { scope: "col", colspan: 2 }, measure)),
    h("tbody", {}, rows.map(row)),
  );
}

function heatmap({ words, rows, caption, cosines }) {
  const cell = (row) => (text, column) =>
    h(
      "td",
      { style: shade(valueOf(text), 0.6) },
      cosines ? cosineButton(cosines, [[1, words[row]]], words[column], text, row + column === 0) : text,
    );
  const body = rows.map((texts, row) => tableRow(words[row], texts.map(cell(row))));
  const grid = h(
    "table.heatmap",
    { "aria-label": caption, key: String(words), ...ONE_STOP },
    tableHead(["", ...words]),
    h("tbody", {}, body),
  );
  return cosines ? cutBox(grid) : scrolling(caption, grid);
}

const KINDS = { chart: (spec) => chartNode(spec), note, table, ranking, heatmap };

/** `typeset` may mark up the text of notes and tables. */
export const figure = (spec, typeset = (text) => text) => KINDS[spec.kind](spec, typeset);

export default function mount(view) {
  return () =>
    h(
      "div.figures",
      {},
      view.data.figures.map((spec) => figure(spec)),
    );
}
