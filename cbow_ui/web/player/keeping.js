// @ts-check
// What can be kept of a run: its loss curve for comparison, and its weights.

import { button, h, withSymbols } from "../shell/dom.js";
import { t } from "../shell/language.js";
import { send } from "../shell/outbox.js";

/** @typedef {{ kept: { number: number, legend: string }[] }} Keeping */

/** @param {Keeping["kept"][number]} run */
const keptRun = ({ number, legend }) =>
  h(
    "li",
    { key: number },
    withSymbols(legend),
    " ",
    button(t("Remove"), () => send("remove_kept_run", { number }), {
      class: "quiet",
      "aria-label": t("Remove run {number}", { number }),
    }),
  );

/** @param {{ data: Keeping }} view */
export default (view) => () =>
  h(
    "div.keeping",
    {},
    h("h2.note.heading", {}, t("Keep this run")),
    h(
      "p.row",
      {},
      button(t("Keep for comparison"), () => send("keep_run")),
      h("span.hint", {}, t("Its curve stays on the loss chart when you change a setting.")),
    ),
    view.data.kept.length > 0 && h("ul", {}, view.data.kept.map(keptRun)),
    h(
      "p.row",
      {},
      button(t("Use the trained weights"), () => send("keep_trained")),
      h("span.hint", {}, t("They become the lesson's weights, and the next run starts from them.")),
    ),
  );
