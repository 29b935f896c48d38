// @ts-check
// The part of the Lessons menu that opens a file, and takes the lesson out as a file, a link or a document.

import { button, h } from "../shell/dom.js";
import { t } from "../shell/language.js";
import { isOffline } from "../shell/network.js";
import { outbox, send } from "../shell/outbox.js";

/** @typedef {{ formats: { name: string, title: string }[], link: { address: string, action: number } | null }} Sharing */

/** Streamlit's uploader is on the page without its own button. */
const chooseFile = () =>
  /** @type {HTMLElement | null} */ (document.querySelector(".st-key-open-file [type=file]"))?.click();

/** @param {import("./lesson_bar.js").View} view @param {() => void} close */
export function sharingPart(view, close) {
  let isLinkAwaited = false;
  /** @type {number | null} The action whose link is on the clipboard. */
  let copied = null;

  /** Any later action may have changed the lesson. */
  const freshLink = ({ link } = view.data.sharing) => (link?.action === outbox.count ? link : null);
  const linkField = () => /** @type {HTMLInputElement | null} */ (view.root.querySelector("input.link"));

  function copy() {
    const link = freshLink();
    isLinkAwaited = !link;
    if (!link) return send("make_link");
    linkField()?.focus();
    linkField()?.select();
    // Plain http has no navigator.clipboard. If even this is refused, the link stays selected for Ctrl+C.
    copied = document.execCommand("copy") ? link.action : null;
    view.redraw();
  }
  view.afterDraw.push(() => isLinkAwaited && linkField() && copy());

  /** @param {string} label @param {() => unknown} press @param {string} [title] */
  function item(label, press, title) {
    const pressAndClose = () => {
      press();
      close();
    };
    return button(label, pressAndClose, { class: "item", title, disabled: isOffline() });
  }

  return () => {
    const [link, { formats }] = [freshLink(), view.data.sharing];
    return [
      h("h3", {}, t("Open, save and share")),
      item(t("Open a file…"), chooseFile, t("A saved lesson, or a matrix as CSV, TSV, xlsx or npy")),
      item(t("Save this lesson"), () => send("save_lesson")),
      button(t("Copy a link to this lesson"), copy, {
        class: "item",
        "data-done": link?.action === copied,
        disabled: isOffline(),
      }),
      link &&
        h("input.link", { readonly: true, value: link.address, "aria-label": t("Link to this lesson") }),
      formats.length > 0 && h("h3", {}, t("Download this calculation")),
      formats.map(({ name, title }) => item(title, () => send("export_step", { name }))),
    ];
  };
}
