// @ts-check
// A cosine, worked in stages like a step's.

import { useStyles } from "../shell/bridge.js";
import { button, h, scrollGently } from "../shell/dom.js";
import { t } from "../shell/language.js";
import { send } from "../shell/outbox.js";
import { shown, unedited } from "./optimistic_edits.js";
import { Sheet } from "./sheet.js";
import { stageSection } from "./stage.js";

await useStyles("sheet/cosine.css");

/** @typedef {import("./optimistic_edits.js").Content} Cosine A calculation with a `title`. */

const opened = new Set();

/** @param {{ root: HTMLElement, data: Cosine, afterDraw: (() => void)[], redraw(): void }} view */
export default function mount(view) {
  let title = "";
  /** @type {HTMLElement | null} */
  let opener = null;

  view.afterDraw.push(() => {
    if (title === view.data.title) return;
    title = view.data.title;
    // Coming back to the page opens nothing, and so moves nothing.
    opener = document.querySelector("button.cosine:is(:focus, :hover)");
    if (!opener) return;
    const section = view.root.querySelector("section");
    section?.focus({ preventScroll: true });
    scrollGently(section, "nearest");
  });

  function close() {
    // The table of cosines may have been drawn anew since.
    const chosen = document.querySelector("button.cosine[aria-expanded=true]");
    (opener?.isConnected ? opener : /** @type {HTMLElement | null} */ (chosen))?.focus();
    send("close_cosine");
  }

  /** @type {{ data: Cosine, sheet: Sheet } | undefined} */
  let latest;

  function stages() {
    const { data, redraw } = view;
    if (latest?.data !== data)
      latest = {
        data,
        sheet: new Sheet({ data: shown(data, unedited(data)), redraw, onData: [] }, { isPassive: true }),
      };
    const { sheet } = latest;
    sheet.prepare();
    return sheet.data.stages.map((/** @type {object} */ stage, /** @type {number} */ index) =>
      stageSection(sheet, stage, index + 1, opened),
    );
  }

  return () =>
    h(
      "section.worked-cosine",
      {
        tabindex: -1,
        "aria-label": view.data.title,
        onkeydown: (/** @type {KeyboardEvent} */ event) => event.key === "Escape" && close(),
      },
      h(
        "div.row",
        {},
        h("h2.note.heading", {}, view.data.title),
        button(t("Close"), close, { class: "end" }),
      ),
      h("div.cosine-stages", {}, stages()),
    );
}
