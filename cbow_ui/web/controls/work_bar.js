// @ts-check
// Undo, Redo and the way out of a preview.

import { button, h, shortcut, withSymbols } from "../shell/dom.js";
import { t } from "../shell/language.js";
import { outbox, send } from "../shell/outbox.js";

/**
 * @typedef {object} WorkBar
 * @property {{ undo: boolean, redo: boolean, restore: boolean }} can
 * @property {string} lessonId
 * @property {Record<"previous" | "next", { id: string, title: string } | null>} lessonsAround
 * @property {string | null} preview What is on show in place of the person's lesson.
 */

/** The server hears of an edit only after a pause. */
export const isEditWaiting = () =>
  outbox.unanswered.some((action) => outbox.holdTests.some((test) => test(action)));

/** @param {WorkBar} data */
export const historyButtons = ({ can }) =>
  h(
    "span.group.history",
    {},
    button(t("Undo"), () => send("undo"), {
      disabled: !can.undo && !isEditWaiting(),
      title: shortcut("Ctrl+Z"),
    }),
    button(t("Redo"), () => send("redo"), {
      disabled: !can.redo,
      title: shortcut("Ctrl+Y"),
    }),
  );

/** @param {WorkBar} data */
export const restoreButton = ({ can }) =>
  can.restore &&
  button(t("Back to the starting weights"), () => send("restore_starting_weights"), {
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
      h("span.hint", {}, t("Your own lesson has not changed.")),
    ),
    h(
      "span.group.end",
      {},
      button(t("Back to my lesson"), () => send("leave_preview"), {}),
      button(t("Keep this"), () => send("keep_preview"), { title: t("Add this to your lessons") }),
    ),
  );
