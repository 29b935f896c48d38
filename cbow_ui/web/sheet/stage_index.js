// @ts-check
// The stages' numbers in a row, each leading to its stage.

import { button, classes, h, symbol } from "../shell/dom.js";
import { t } from "../shell/language.js";

/** The row is one stop for Tab, and the arrow keys go on from there. @param {KeyboardEvent} event */
function moveAlong(event) {
  const here = /** @type {HTMLElement} */ (event.target);
  const next = { ArrowLeft: here.previousElementSibling, ArrowRight: here.nextElementSibling }[event.key];
  if (next instanceof HTMLButtonElement) next.focus();
}

/**
 * @param {{ title: string, phase?: string }[]} stages
 * @param {number} inView
 * @param {(index: number) => void} go
 */
export function stageIndex(stages, inView, go) {
  const current = Math.min(inView, stages.length - 1);
  const entries = stages.map(({ title, phase }, index) =>
    button(index + 1, () => go(index), {
      title,
      class: classes({ "opens-phase": index > 0 && phase !== stages[index - 1].phase }),
      tabindex: index === current ? 0 : -1,
      "aria-label": `${index + 1}. ${title}`,
      "aria-current": index === current && "step",
    }),
  );
  return h(
    "nav.stage-index",
    { "aria-label": t("Stages"), onkeydown: moveAlong },
    entries,
    h("span.hint", {}, symbol(stages[current].title)),
  );
}

/** Bring a stage under the strip, and let the keyboard go on from it. @param {HTMLElement} section */
export function goToStage(section) {
  section.tabIndex = -1;
  section.addEventListener("blur", () => section.removeAttribute("tabindex"), { once: true });
  section.focus({ preventScroll: true });
  section.scrollIntoView();
}
