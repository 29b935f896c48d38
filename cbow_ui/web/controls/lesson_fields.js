// @ts-check
// The Lessons menu, the lesson's text and its main numbers. In the text, Shift+Enter starts a new line.

import { h } from "../shell/dom.js";
import { followEdits } from "../shell/gesture.js";
import { t } from "../shell/language.js";
import { send } from "../shell/outbox.js";
import { Draft, fieldAttributes, followDrag, numberField } from "./field.js";
import { lessonsMenu } from "./lessons.js";

/** @typedef {import("./field.js").Answers & { text: string, numbers: import("./field.js").NumberField[], lessons: import("./lessons.js").Lessons }} Fields */

/** Open, the box is as tall as its text, and lies over the page. @param {HTMLElement} box @param {boolean} isOpen */
function fit(box, isOpen) {
  box.style.height = "";
  if (isOpen) box.style.height = `${box.scrollHeight + box.offsetHeight - box.clientHeight}px`;
}

/** @typedef {KeyboardEvent & { target: HTMLElement }} BoxEvent */
const open = (/** @type {BoxEvent} */ { target }) => fit(target, true);
const sizing = {
  onfocusin: open,
  oninput: open,
  onclick: open,
  onfocusout: (/** @type {BoxEvent} */ { target }) => fit(target, false),
  onkeydown: (/** @type {BoxEvent} */ { target, key, shiftKey }) =>
    fit(target, key !== "Escape" && (key !== "Enter" || shiftKey)),
};

/** @param {{ root: Element, data: Fields, onData: (() => void)[], afterDraw: (() => void)[], redraw: () => void }} view */
export default function mount(view) {
  const text = new Draft(view.data.text, (text) => send("set_text", { text }), true);
  const numbers = view.data.numbers.map(
    ({ key, value }) => new Draft(value, (text) => send("set_number", { key, text })),
  );
  view.onData.push(() => {
    text.receive(view.data.text, view.data);
    numbers.forEach((draft, index) => draft.receive(view.data.numbers[index].value, view.data));
  });
  followEdits(view.root, (sent) => {
    numbers.forEach((draft, index) => followDrag(view.data.numbers[index].key, draft, sent));
    view.redraw();
  });
  const menu = lessonsMenu(view);

  return () =>
    h(
      "div.fields",
      {},
      menu(view.data.lessons),
      h(
        "label.field.text-box",
        {},
        h(
          "span.name",
          {},
          t("Text"),
          text.refused
            ? h("small.refusal", {}, t("not in use: mend it, or press Esc"))
            : h("small", {}, t("type any sentence, then press Enter")),
        ),
        h(
          "span.room",
          sizing,
          h("textarea", {
            rows: 1,
            dir: "auto",
            placeholder: view.data.text
              ? t("Type a sentence")
              : t("This lesson lists its own examples. Type a text to replace them."),
            ...fieldAttributes(text, t("Text"), view.redraw),
          }),
        ),
      ),
      view.data.numbers.map((field, index) => numberField(field, numbers[index], view.redraw)),
    );
}
