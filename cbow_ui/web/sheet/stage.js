// One stage: its title, formula and reason, operands beside results, and the arithmetic.

import { wordPicker } from "../controls/word_picker.js";
import { button, h, scroller, symbol, toggle } from "../shell/dom.js";
import { explained } from "../shell/glossary.js";
import { t } from "../shell/language.js";
import { send } from "../shell/outbox.js";
import { plainCell, tableHead, tableRow } from "../shell/tables.js";
import { arithmeticOf, noteOf, offsetOf } from "./arithmetic.js";
import { diagram } from "./diagram.js";
import { cellsAlong, updated } from "./filling.js";
import { applyUpdate } from "./last_update.js";
import { batchTable } from "./listing.js";
import { asDrawn } from "./shapes.js";
import { quantityTable } from "./table.js";
import { headlineLabel } from "./weights.js";

const MOST_LINES = 60;

/** The stages, and last the outcome of the update if there is one. */
export const allStages = ({ stages, outcome }) => (outcome ? [...stages, outcome] : stages);

export const stageHeading = (stage, number) => [
  h(
    "header",
    {},
    h("h3", {}, h("span.number", {}, number), symbol(stage.title)),
    stage.formula && h("div.formula", { mathml: stage.formula }),
    stage.courseFormula &&
      h("div.formula.course-formula", { mathml: stage.courseFormula, title: t("In your course's symbols") }),
  ),
  h("p.why", {}, explained(stage.why)),
];

export const stagePicture = (stage) =>
  stage.diagram && scroller(stage.diagram.title, diagram(stage.diagram), { class: "picture" });

/** Rows of tables with the signs between them. `optionsFor(name)` adds to the options of a result's table. */
export function workingRows(sheet, place, rows, optionsFor = () => ({})) {
  const item = ({ name, sign, copy, upright, transposed }) =>
    h(
      "div.result",
      {},
      sign && h("span.arrow", { "aria-hidden": "true" }, sign),
      quantityTable(sheet, name, {
        place,
        upright,
        ...(transposed && { transposed }),
        ...(copy ? { copy } : optionsFor(name)),
      }),
    );
  // Rows that are looked up in a matrix of the picture need no second copy of it beside them.
  const isLookUp = ([first, second, third]) =>
    third &&
    sheet.pictured.has(first.name) &&
    first.name in sheet.data.weights &&
    second.sign.startsWith("→");
  const shortened = (row) =>
    isLookUp(row) ? row.slice(1).with(0, { ...row[1], sign: row[1].sign.slice(1).trim() }) : row;
  const drawn = (row) => asDrawn(shortened(row), sheet.data.quantities, (name) => sheet.isTransposed(name));
  return rows.map((row) => h("div.flow", {}, drawn(row).map(item)));
}

/** Rows of tables, and under them the arithmetic of one cell of each result, or of `everyCell`. */
export function stageTables(sheet, place, rows, everyCell) {
  const results = rows.flat().flatMap(({ name, copy }) => (copy ? [] : [name]));
  const isLive = sheet.focused?.place.startsWith(`${place} `);
  return [
    workingRows(sheet, place, rows),
    h("div.arithmetic", { "aria-live": isLive && "polite" }, lines(sheet, place, results, everyCell)),
  ];
}

// A remark on other numbers than these is withdrawn, and keeps its room for the next.
const remarkLine = (remark) =>
  remark.was ? h("p.remark", { "data-was": remark.was }) : h("p.remark", {}, remark);

export const remarks = (stage) => h("div", {}, stage.remarks.map(remarkLine));

/** `opened` is the set of the optional parts on show. */
export function stageSection(sheet, stage, number, opened) {
  const names = [...stage.rows, ...stage.asideRows].flat().map(({ name }) => name);
  const state = [sheet.stateOf(`${stage.name} `, names), [...opened], sheet.pictured.size];
  return sheet.remembered(stage.name, state, () => drawStage(sheet, stage, number, opened));
}

/** A stage's words, and beside them its `work`. */
const section = (sheet, name, heading, ...work) =>
  h(
    "section.stage",
    { "data-stage": name, key: name, drawn: (element) => sheet.cache.watch(element) },
    h("div.stage-text", {}, heading),
    h("div.stage-work", {}, work),
  );

function drawStage(sheet, stage, number, opened) {
  const key = (part) => `${stage.name} ${part}`;
  const isOpen = (part) => opened.has(key(part));
  const opener = (label, part, attributes) =>
    toggle(
      label,
      isOpen(part),
      () => {
        if (!opened.delete(key(part))) opened.add(key(part));
        sheet.redraw();
      },
      { class: "quiet", ...attributes },
    );

  const hasTables = stage.results.length > 0;
  const hasCells = stage.results.some((name) => sheet.data.quantities[name].axes.length > 0);
  // A stage with an aside has a remark only when its own way has failed.
  const needsAside = stage.remarks.length > 0;
  return section(
    sheet,
    stage.name,
    stageHeading(stage, number),
    stagePicture(stage),
    stage.members && batchTable(stage.members, sheet.data),
    hasTables && stageTables(sheet, stage.name, stage.rows, isOpen("lines")),
    hasTables &&
      h("footer", {}, hasCells && opener(t("Every cell's arithmetic"), "lines"), opener("NumPy", "code")),
    isOpen("code") && h("pre.code", { tabindex: 0 }, stage.code),
    remarks(stage),
    stage.drawn && drawControls(sheet.data, stage.drawn),
    stage.aside.length > 0 &&
      h(
        "div.aside",
        {},
        needsAside
          ? h("p.why", {}, stage.asideTitle)
          : opener(stage.asideTitle, "aside", { class: "quiet disclosure" }),
        (needsAside || isOpen("aside")) && stageTables(sheet, key("aside"), stage.asideRows, isOpen("lines")),
      ),
  );
}

export const drawAgain = () => button(t("Draw again"), () => send("draw_again"));

function drawControls({ vocabulary }, drawn) {
  return h(
    "div.draw",
    {},
    drawAgain(),
    wordPicker(t("or choose the negatives"), drawn, vocabulary, "negative", (words) =>
      send("choose_negatives", { words }),
    ),
  );
}

function cellsOnShow(data, name) {
  return cellsAlong(data.tables[name].axes.map((key) => data.axes[key].places));
}

/** A line for each result: of the cell pointed at, else of the last one clicked, else of the featured one. */
function lines(sheet, place, results, everyCell) {
  const { data, active } = sheet;
  const hasArithmetic = (cell) => data.tables[cell.name].pattern != null;
  const pointed =
    active && active.place.startsWith(`${place} ${active.name}`) && hasArithmetic(active) ? active : null;
  const resting = (name) => {
    const isOnShow = (at) => at && offsetOf(data, data.tables[name], at) >= 0;
    return [sheet.pinned.get(name), data.tables[name].featured].find(isOnShow) ?? cellsOnShow(data, name)[0];
  };
  const listed = (name) => (everyCell ? cellsOnShow(data, name).slice(0, MOST_LINES) : [resting(name)]);
  // A library's result has no arithmetic to show.
  const cells = results
    .filter((name) => hasArithmetic({ name }))
    .flatMap((name) => listed(name).map((at) => ({ name, at })));
  const isPointed = (cell) => cell.name === pointed?.name && String(cell.at) === String(pointed.at);
  if (pointed && !cells.some(isPointed)) {
    const own = cells.findIndex(({ name }) => name === pointed.name);
    cells[Math.max(own, 0)] = pointed;
  }
  return cells.map((cell) => arithmeticLine(data, cell, isPointed(cell)));
}

function arithmeticLine(data, cell, pointed) {
  const matrix = !data.isAlone && data.quantities[cell.name].gradientOf;
  const note = pointed && noteOf(data, cell);
  const probe = () => send("open_gradient", { name: matrix, at: cell.at });
  return h(
    "div.line",
    { class: pointed && "pointed" },
    arithmeticOf(data, cell),
    matrix && button(t("See it as a slope →"), probe, { class: "quiet" }),
    note && h("p.hint.noted", {}, "† ", note),
  );
}

/** `ending` follows the button that applies the update. */
export const outcomeSection = (sheet, number, ending) =>
  sheet.remembered("outcome", number, () =>
    section(sheet, "outcome", stageHeading(sheet.data.outcome, number), outcomeBody(sheet.data), ending),
  );

/** What the update would do to the loss, which is the first number of the headline. */
export function verdict({ outcome, headline, evaluator }) {
  const [, before, after] = outcome.rows[0];
  if (before === after) return t("The loss stays the same, to the digits shown.");
  if (evaluator.with(updated(evaluator)).value(headline[0]) > evaluator.value(headline[0]))
    return t(
      "The loss would rise: this update would make the model do worse here. A lower learning rate may help.",
    );
  return outcome.ofBatch
    ? t("The mean loss would fall: the model would do better on this batch.")
    : t("The loss would fall: the model would do better on this example.");
}

/** `actions` follow the button that applies the update. */
export function outcomeBody(data, actions) {
  const { outcome, headline } = data;
  const row = ([, before, after], place) =>
    tableRow(headlineLabel(data, headline[place]), [before, h("b", {}, after)].map(plainCell));
  const table = h(
    "table.plain",
    { "data-quantity": "outcome" },
    tableHead(["", t("now"), t("after the update")]),
    h("tbody", {}, outcome.rows.map(row)),
  );
  // While some tables wait for Python, there are no rows.
  const isKnown = outcome.rows.length > 0;
  return [
    isKnown && scroller(outcome.title, table, { class: "outcome" }),
    h("p.remark", {}, isKnown ? verdict(data) : t("Working…")),
    h(
      "p.group",
      {},
      button(t("Apply this update"), () => applyUpdate(data), { class: "primary" }),
      actions,
    ),
  ];
}
