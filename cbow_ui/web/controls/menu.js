// @ts-check
// A button with a panel that drops from it. The browser closes the panel on Esc or a click elsewhere.

import { button, h } from "../shell/dom.js";

/** Gives the function that draws both. The panel's content is drawn only while it is open.
 * @param {{ redraw: () => void }} view @param {string} id @param {() => unknown} [onOpen] */
export function dropDown(view, id, onOpen) {
  let isOpen = false;

  /** @param {ToggleEvent & { target: HTMLElement }} event */
  function onbeforetoggle({ target, newState }) {
    if (newState !== "open") return;
    const { right, bottom } = /** @type {Element} */ (target.previousElementSibling).getBoundingClientRect();
    target.style.setProperty("--right", `${document.documentElement.clientWidth - right}px`);
    target.style.setProperty("--top", `${bottom + 6}px`);
    isOpen = true;
    onOpen?.();
    view.redraw();
  }

  /** After closing, so that a field has sent what was typed in it. @param {ToggleEvent} event */
  function ontoggle({ newState }) {
    isOpen = newState === "open";
    view.redraw();
  }

  /** @param {unknown} label @param {object} attributes The button's. @param {() => unknown} content */
  return (label, attributes, content) => [
    button(h("span", {}, label), undefined, { popovertarget: id, class: "opens", ...attributes }),
    h("div.menu", { id, popover: "auto", tabindex: -1, onbeforetoggle, ontoggle }, isOpen && content()),
  ];
}
