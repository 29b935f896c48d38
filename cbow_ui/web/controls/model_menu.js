// @ts-check
// The model's menu. Its button names the model, and its controls come from controls/settings.py.

import { button, h, select, withSymbols } from "../shell/dom.js";
import { t } from "../shell/language.js";
import { send } from "../shell/outbox.js";
import { fieldAttributes, wholeNumber } from "./field.js";
import { dropDown } from "./menu.js";
import { restoreButton } from "./work_bar.js";

/** @typedef {{ value: string | number | null, title: string }} Option */
/**
 * @typedef {object} Control
 * @property {string} key
 * @property {string} label
 * @property {any} value
 * @property {string | null} help
 * @property {Option[]} options
 * @property {string} action Empty where the value can only be reset.
 * @property {number[] | null} bounds
 * @property {string | null} reset What going back to the default does, if the value is another.
 */
/**
 * @typedef {object} Model
 * @property {string[]} name
 * @property {{ place: string, title: string, controls: Control[] }[]} sections
 * @property {{ value: string, options: Option[], note: string | null, departs: boolean } | null} myCourse
 * @property {string | null} word2vecNote
 */

/** @param {Option[]} options */
const pairs = (options) => options.map(({ value, title }) => [value, title]);

/** @param {string | null} text */
const help = (text) => text && h("p.hint", {}, withSymbols(text));

/** @param {Model} model */
function courseSection({ myCourse, word2vecNote }) {
  if (!myCourse) return null;
  const { value, options, note, departs } = myCourse;
  const choose = (/** @type {string} */ name) => send("choose_course", { name });
  return h(
    "section",
    { key: "course" },
    h("h3", {}, t("Follow a course or a book")),
    h(
      "div.setting",
      {},
      h(
        "label",
        {},
        h("span", {}, t("My course")),
        select(t("My course"), [["", t("No course")], ...pairs(options)], value, choose),
      ),
      help(note ?? t("Use the same symbols and settings as your course.")),
      departs && button(t("Use this course's settings again"), () => choose(value), { class: "link" }),
    ),
    h(
      "div.setting",
      {},
      help(word2vecNote) ??
        button(t("Use word2vec.c's conventions"), () => send("use_word2vec_c"), { class: "link" }),
    ),
  );
}

/** @param {import("./lesson_bar.js").View} view @param {import("./field.js").Drafts} drafts */
export function modelMenu(view, drafts) {
  const draw = dropDown(view, "model-menu");

  /** @param {Control} control */
  function input({ key, label, value, options, action, bounds }) {
    const set = (/** @type {unknown} */ chosen) => send(action, { key, value: chosen });
    if (!action) return h("span", {}, value);
    if (options.length) return select(label, pairs(options), value, set);
    if (typeof value === "boolean")
      return h("input", {
        type: "checkbox",
        checked: value,
        onchange: (/** @type {any} */ { target }) => set(target.checked),
      });
    const draft = drafts.of(key, value, action, view.data);
    return h("input", { ...wholeNumber(draft, bounds), ...fieldAttributes(draft, label, view.redraw) });
  }

  /** @param {Control} control */
  function setting(control) {
    const { key, label, reset } = control;
    const resetting = {
      class: "link reset",
      title: reset,
      "aria-label": t("Reset {setting}", { setting: label }),
    };
    return h(
      "div.setting",
      { key },
      h("label", {}, h("span", {}, label), input(control)),
      reset && button("↺", () => send("set_setting", { key, value: null }), resetting),
      help(control.help),
    );
  }

  const section = (/** @type {Model["sections"][0]} */ { place, title, controls }) =>
    h(
      "section",
      {},
      h("h3", {}, title),
      controls.map(setting),
      place === "weights" && h("div.setting", {}, restoreButton(view.data)),
    );

  /** Each section keeps its column, so that a control stays where it is when others come and go.
   * @param {Model} model */
  function columns(model) {
    const at = (/** @type {string[]} */ ...places) =>
      model.sections.filter(({ place }) => places.includes(place)).map(section);
    const all = [
      at("model", "training"),
      at("text", "weights", "screen"),
      [courseSection(model), ...at("update")],
    ];
    return all.filter((sections) => sections.length).map((sections) => h("div", {}, sections));
  }

  return ({ model } = view.data) => {
    const name = model.name.join(" · ");
    return draw(
      [h("span.name", {}, t("Model")), " ", name],
      { title: t("Change the model and its settings") },
      () => h("div.settings", {}, columns(model)),
    );
  };
}
