// Presenting mode: the whole window.

import { button, cutBox, h } from "./dom.js";
import { t } from "./language.js";

const KEY_STEPS = {
  ArrowRight: 1,
  ArrowDown: 1,
  PageDown: 1,
  " ": 1,
  ArrowLeft: -1,
  ArrowUp: -1,
  PageUp: -1,
};

/** 1 or −1 for the keys that a clicker sends, else 0. Space on a button presses that button. */
export function keyStep(event) {
  if (event.altKey || event.ctrlKey || event.metaKey || (event.key === " " && event.target.closest("button")))
    return 0;
  return KEY_STEPS[event.key] ?? 0;
}

function open(dialog) {
  if (dialog.open) return;
  dialog.showModal();
  dialog.focus();
}

// The page is drawn anew after a presentation, so the browser cannot give the focus back by itself.
function focusPresentButton() {
  const buttons = [...document.querySelectorAll("button")];
  buttons.find((each) => each.textContent === t("Present"))?.focus();
}

/** `top` goes in the row above the slide, and `beside` stands to the left of the slide. */
export function presentation({ top, content, close, beside = null }) {
  function leave() {
    close();
    requestAnimationFrame(focusPresentButton);
  }
  const slide = cutBox(content, { class: "slide" });
  return h(
    "dialog.presenting",
    { "aria-label": t("Presenting"), tabindex: -1, onclose: leave, drawn: open },
    h("div.row", {}, top, button(t("Leave (Esc)"), leave)),
    beside ? h("div.beside-slide", {}, beside, slide) : slide,
    // Nothing outside a modal dialog can be seen or pressed, so sync.js shows refusals here.
    h("div.alerts", { foreign: true }),
  );
}
