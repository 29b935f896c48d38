// @ts-check
// What stands under a screen's text. Each figure is a view, and calls `report` with what a goal may ask about.

import { Draft, fieldAttributes } from "../controls/field.js";
import { outputs } from "../methods/attention.js";
import { player } from "../player/player.js";
import { applyUpdate } from "../sheet/last_update.js";
import { picture } from "../sheet/picture.js";
import { sentence } from "../sheet/sentence.js";
import { Sheet } from "../sheet/sheet.js";
import { wordMap } from "../sheet/word_map.js";
import { button, h, toggle } from "../shell/dom.js";
import { figure } from "../shell/figures.js";
import { explained } from "../shell/glossary.js";
import { t } from "../shell/language.js";
import { send } from "../shell/outbox.js";
import { shade } from "../shell/shading.js";
import { plainCell, tableRow } from "../shell/tables.js";

/** @typedef {(view: any, report: (state: import("./goals.js").State) => void) => () => unknown} Figure */

// The size of number that gets the deepest colour. Few numbers of a unit vector are larger.
const DEEPEST = 0.3;

// The text speaks of rows, whichever way the person has transposed the matrices on other pages.
class UntransposedSheet extends Sheet {
  isTransposed() {
    return false;
  }
}

/** @type {Figure} */
function modelPicture(view, report) {
  const sheet = new UntransposedSheet(view);
  view.afterDraw.push(() => view.data.isMoving || report({ data: view.data, focused: sheet.focused }));

  /** @param {{ label: string, isChosen: boolean }} each @param {number} number */
  const choice = ({ label, isChosen }, number) =>
    toggle(label, isChosen, () => send("choose_in_tour", { number }));

  return () => {
    const { data } = view;
    const update =
      data.hasUpdate && button(t("Apply update"), () => applyUpdate(view.data), { class: "primary" });
    sheet.prepare();
    const { followed } = data;
    const whole = picture(sheet, {
      head: [h("div.group.choices", {}, data.choices.map(choice)), data.example && sentence(data)],
      actions: data.hasLoss ? update : null,
      map: () => wordMap(sheet, followed ? { followed, results: outputs(data, followed) } : {}),
    });
    return h("div", { class: data.isMapFirst && "map-first" }, whole);
  };
}

/** @type {Figure} */
function question(view, report) {
  const ask = (/** @type {string} */ text) => send("ask_in_tour", { text });
  const draft = new Draft(view.data.typed, ask);
  view.onData.push(() => draft.receive(view.data.typed, view.data));
  view.afterDraw.push(() => report({ data: view.data }));

  const example = (/** @type {string} */ text) => toggle(text, text === view.data.sum, () => ask(text));
  const cell = (/** @type {number} */ value) =>
    h("td", { style: shade(value / DEEPEST, 0.3) }, value.toFixed(3).replace("-", "−"));
  const row = (/** @type {{ label: string, values: number[] }} */ { label, values }) =>
    tableRow(label, [values.map(cell), plainCell("…")]);

  return () => {
    const { examples, longest, problem, best, caption, rows, nearest } = view.data;
    const field = fieldAttributes(draft, t("Words with + or − between them"), view.redraw);
    return h(
      "div.question",
      {},
      h(
        "p.asked",
        {},
        h("input", { ...field, maxlength: longest, lang: "en", autocapitalize: "off" }),
        h("output", {}, best && !draft.isBeingTyped && ["≈ ", h("b", {}, best)]),
      ),
      h("div.group.choices", { lang: "en" }, examples.map(example)),
      h("div", { role: "alert" }, problem && h("p.note.warning", {}, problem)),
      best &&
        h(
          "div.working",
          {},
          h("figure", {}, h("p.hint", {}, caption), h("table.rows", {}, h("tbody", {}, rows.map(row)))),
          h(
            "figure",
            {},
            h("p.hint", {}, explained(t("The nearest other words, by cosine"))),
            figure(nearest),
          ),
        ),
    );
  };
}

/** @type {Record<string, Figure>} */
export const FIGURES = {
  picture: modelPicture,
  question,
  player: (view, report) => player(view, { brief: true, onEnd: () => report({ data: {}, hasPlayed: true }) }),
};
