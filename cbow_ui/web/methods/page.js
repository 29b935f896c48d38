// @ts-check
// What the Counting and Attention pages share: the whole sheet, with a caption, a credit and a way to Check.

import { wholeSheet } from "../sheet/layout.js";
import { useStyles } from "../shell/bridge.js";
import { button, h, symbol } from "../shell/dom.js";
import { explained } from "../shell/glossary.js";
import { t } from "../shell/language.js";
import { send } from "../shell/outbox.js";

await Promise.all(["sheet/picture.css", "sheet/slides.css", "methods/methods.css"].map(useStyles));

/**
 * @param {any} view
 * @param {{ controls(): unknown, heading(): unknown, map(sheet: any): unknown, summary(): unknown }} own
 */
export function methodPage(view, { controls, heading, map, summary }) {
  return wholeSheet(view, {
    head: () => [h("p.picture-caption", {}, explained(view.data.picture.caption)), controls()],
    heading,
    map,
    actions: () => [
      h("p.method-summary", { "aria-live": "polite" }, summary()),
      button(t("Work it by hand on Check"), () => send("check_by_hand")),
    ],
    preface: () => view.data.note && h("p.hint.credit", {}, symbol(view.data.note)),
  });
}
