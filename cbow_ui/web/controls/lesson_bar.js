// @ts-check
// The row above every page of a lesson, and the line under it that says what is unusual.

import { barNews } from "../shell/bar_news.js";
import { h, withSymbols } from "../shell/dom.js";
import { t } from "../shell/language.js";
import { followNetwork } from "../shell/network.js";
import { onSend, send } from "../shell/outbox.js";
import { Draft, Drafts, fieldAttributes, numberField } from "./field.js";
import { lessonsMenu } from "./lessons.js";
import { modelMenu } from "./model_menu.js";
import { historyButtons, isEditWaiting, previewBar } from "./work_bar.js";

/**
 * @typedef {object} Row
 * @property {string} title
 * @property {string} text
 * @property {boolean} isPresetText
 * @property {import("./field.js").NumberField[]} numbers
 * @property {import("./model_menu.js").Model} model
 * @property {import("./lessons.js").Lessons} lessons
 * @property {import("./sharing.js").Sharing} sharing
 * @property {{ key: string, text: string }[]} unusual
 * @property {string | null} alsoChanged
 */
/** @typedef {Row & import("./field.js").Answers & import("./work_bar.js").WorkBar} LessonBar */
/** @typedef {{ root: Element, data: LessonBar, onData: (() => void)[], afterDraw: (() => void)[], redraw: () => void }} View */

/** @type {View | null} */
let current = null;
// An edit can be undone before the server has heard of it.
onSend(() => current?.root.isConnected && !current.data.can.undo && isEditWaiting() && current.redraw());
barNews.onChange = () => current?.root.isConnected && current.redraw();

/** @param {HTMLElement} box */
const markCut = (box) => box.toggleAttribute("data-cut", box.scrollHeight > box.clientHeight + 4);

/** Open, the box is as tall as its text, and lies over the page. @param {HTMLElement} box @param {boolean} isOpen */
function fit(box, isOpen) {
  box.toggleAttribute("data-open", isOpen);
  box.style.height = "";
  if (isOpen) box.style.height = `${box.scrollHeight}px`;
  else box.scrollTop = 0;
  markCut(box);
}

/** @typedef {KeyboardEvent & { target: HTMLElement }} BoxEvent */
const open = (/** @type {BoxEvent} */ { target }) => target.matches("textarea") && fit(target, true);
const sizing = {
  onfocusin: open,
  oninput: open,
  onclick: open,
  onfocusout: (/** @type {BoxEvent} */ { target }) => fit(target, false),
  onkeydown: (/** @type {BoxEvent} */ { target, key, shiftKey }) =>
    fit(target, key !== "Escape" && (key !== "Enter" || shiftKey)),
};

/** @param {View} view @param {Draft} draft */
const textBox = ({ data, redraw }, draft) =>
  h(
    "div.text-box",
    {},
    h(
      "label.field",
      sizing,
      h("span.name", {}, t("Text")),
      h("textarea", {
        rows: 1,
        dir: "auto",
        placeholder: data.text
          ? t("Type a sentence")
          : t("This lesson lists its own examples. Type a text to replace them."),
        ...fieldAttributes(draft, t("Text"), redraw),
      }),
      data.isPresetText && data.text.length < 32 && h("small.invite", {}, t("Type your own sentence")),
      draft.refused
        ? h("small.keys.refused", {}, t("This text is not in use. Correct it, or press Esc."))
        : h("small.keys", {}, t("Press Enter to use this text. Shift+Enter starts a new line.")),
    ),
  );

/** @param {LessonBar} data @param {boolean} hadNews */
function summary({ title, unusual, alsoChanged, model: { myCourse } }, hadNews) {
  const course = myCourse?.options.find(({ value }) => value === myCourse.value);
  return h(
    "p.summary",
    { class: hadNews && "had-news" },
    title && h("b", {}, h("bdi", {}, title)),
    course && h("span", {}, t("Symbols: {course}", { course: course.title })),
    unusual.map(({ text }) => h("span", {}, withSymbols(text))),
    h("em.also", { "aria-live": "polite" }, alsoChanged && withSymbols(alsoChanged)),
  );
}

/** @param {View} view */
export default function mount(view) {
  current = view;
  const text = new Draft(view.data.text, (text) => send("set_text", { text }), true);
  const drafts = new Drafts();
  const menus = [modelMenu(view, drafts), lessonsMenu(view)];
  const box = () => /** @type {HTMLElement} */ (view.root.querySelector("textarea"));
  /** @type {string | null} Its line keeps its room, or the page would jump at the next edit of a weight. */
  let newsOf = null;
  view.onData.push(() => {
    if (view.data.alsoChanged) newsOf = view.data.lessonId;
    text.receive(view.data.text, view.data);
    requestAnimationFrame(() => markCut(box()));
  });
  new ResizeObserver(() => markCut(box())).observe(view.root);
  followNetwork(view);

  return () => {
    const data = (view.data = { ...view.data, ...barNews.latest });
    return h(
      "div.lesson-bar",
      {},
      h(
        "div.fields",
        {},
        textBox(view, text),
        data.numbers.map((field) =>
          numberField(field, drafts.of(field.key, field.value, "set_number", data), view.redraw),
        ),
        menus.map((draw) => h("span.menu-place", {}, draw())),
        historyButtons(data),
      ),
      summary(data, newsOf === data.lessonId),
      previewBar(data),
    );
  };
}
