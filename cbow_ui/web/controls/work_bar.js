// @ts-check
// What stands beside the sentence on every page: the preview, the model, unusual settings and Undo.

import { button, h, select, shortcut, toggle, withSymbols } from "../shell/dom.js";
import { t } from "../shell/language.js";
import { send, unanswered } from "../shell/outbox.js";

/** @typedef {{ value: string, title: string }} Option */
/**
 * @typedef {object} WorkBar
 * @property {{ undo: boolean, redo: boolean, restore: boolean }} can
 * @property {string} lessonId
 * @property {Record<"previous" | "next", { id: string, title: string } | null>} lessonsAround
 * @property {string | null} preview What is on show in place of the person's lesson.
 * @property {{ key: string, label: string, value: string, help: string, options: Option[] }[]} choices
 * @property {{ value: string, options: Option[], note: string | null, departs: boolean }} myCourse
 * @property {{ key: string, text: string, help: string }[]} unusual
 * @property {string | null} alsoChanged
 */

let noteOpen = false;

/** @param {Option[]} options */
const pairs = (options) => options.map(({ value, title }) => [value, title]);

/** A list as wide as its choice, and not as its longest option.
 * @param {string} label @param {string[][]} choices @param {string} value @param {(value: string) => void} choose @param {string} [title] */
const snugSelect = (label, choices, value, choose, title) =>
  h(
    "span.snug",
    { title, "data-choice": choices.find(([each]) => each === value)?.[1] },
    select(label, choices, value, choose),
  );

/** @param {WorkBar} data */
export const historyButtons = ({ can }) =>
  h(
    "span.group",
    {},
    button(t("Undo"), () => send("undo"), {
      // An edit may be waiting for a pause.
      disabled: !can.undo && !unanswered().length,
      class: "idle-hides",
      title: shortcut("Ctrl+Z"),
    }),
    button(t("Redo"), () => send("redo"), {
      disabled: !can.redo,
      class: "idle-hides",
      title: shortcut("Ctrl+Y"),
    }),
  );

/** @param {WorkBar} data */
export const restoreButton = ({ can }) =>
  button(t("Back to the starting weights"), () => send("restore_starting_weights"), {
    class: "idle-hides",
    disabled: !can.restore,
    title: t("Put back the weights from before the first update"),
  });

/** @param {WorkBar} data */
export const previewBar = ({ preview }) =>
  preview &&
  h(
    "div.row.preview-bar",
    { role: "region", "aria-label": t("On show") },
    h(
      "span",
      {},
      h("b", {}, withSymbols(preview)),
      " ",
      h("span.hint", {}, t("Your own lesson is untouched.")),
    ),
    h(
      "span.group.end",
      {},
      button(t("Back to my lesson"), () => send("leave_preview"), {}),
      button(t("Keep this"), () => send("keep_preview"), { title: t("Add this to your lessons") }),
    ),
  );

/** @param {WorkBar["myCourse"]} course @param {() => void} redraw */
function courseChoice({ value, options, note, departs }, redraw) {
  const choose = (/** @type {string} */ name) => send("choose_course", { name });
  function flip() {
    noteOpen = !noteOpen;
    redraw();
  }
  return [
    snugSelect(
      t("My course"),
      [["", value ? t("No course") : t("My course…")], ...pairs(options)],
      value,
      choose,
    ),
    note && toggle(t("Its notation"), noteOpen, flip, { class: "quiet disclosure" }),
    departs && button(t("Use its conventions"), () => choose(value), { class: "quiet" }),
  ];
}

/** @param {WorkBar} data @param {() => void} redraw @param {unknown} [history] Buttons for the row's end. */
export function settingsRow({ choices, myCourse: course, unusual, alsoChanged }, redraw, history) {
  /** @param {string} key @param {string | null} value */
  const set = (key, value) => send("set_setting", { key, value });
  const choice = choices.map(({ key, label, value, help, options }) =>
    snugSelect(label, pairs(options), value, (chosen) => set(key, chosen), help),
  );
  const chips = unusual.map(({ key, text, help }) =>
    button([withSymbols(text), " ×"], () => set(key, null), {
      key,
      class: "chip",
      title: help,
      "aria-label": t("Clear {setting}", { setting: text }),
    }),
  );
  return [
    h(
      "div.settings",
      {},
      h(
        "div.group",
        {},
        choice,
        courseChoice(course, redraw),
        h("span.group.chips", {}, chips),
        h(
          "span.also",
          { "aria-live": "polite", title: alsoChanged },
          alsoChanged && withSymbols(alsoChanged),
        ),
      ),
      history && h("span.group.history", {}, history),
    ),
    noteOpen && course.note && h("p.hint.course-note", {}, course.note),
  ];
}
