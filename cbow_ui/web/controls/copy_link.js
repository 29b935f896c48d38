// @ts-check
// A link with a button that copies it. Streamlit's own needs navigator.clipboard, which plain http lacks.

import { button, h } from "../shell/dom.js";
import { t } from "../shell/language.js";

/** @param {{ root: Element, data: { link: string }, redraw: () => void }} view */
export default function mount(view) {
  /** @type {string | null} */
  let copied = null;

  function copy() {
    view.root.querySelector("input")?.select();
    // If even this is refused, the link stays selected for Ctrl+C.
    copied = document.execCommand("copy") ? view.data.link : null;
    view.redraw();
  }

  return () =>
    h(
      "div.copy-link",
      {},
      h("input", { readonly: true, value: view.data.link, "aria-label": t("Link to this lesson") }),
      button(t("Copy link"), copy, { "data-done": copied === view.data.link }),
    );
}
