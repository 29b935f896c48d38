// @ts-check
// The Counting page: the sheet, a box for a table of one's own, two maps, and what each dimension restores.

import { wordMap } from "../sheet/word_map.js";
import { button, classes, h, toggle } from "../shell/dom.js";
import { t } from "../shell/language.js";
import { send } from "../shell/outbox.js";
import { methodPage } from "./page.js";
import { tableText } from "./table_text.js";

const MOST_BARS = 12;
// These maps are drawn smaller than the Walkthrough's.
const MAP_FONT = 16;

/** What is typed in the box while it is open, and the action that sent it. Kept across pages.
 * @type {{ text: string | null, number: number }} */
const draft = { text: null, number: 0 };

/** @param {any} view */
export default function mount(view) {
  view.onData.push(() => {
    const { handled, refused } = view.data;
    if (!draft.number || handled < draft.number) return;
    Object.assign(draft, { text: refused.includes(draft.number) ? draft.text : null, number: 0 });
  });

  function flipBox() {
    const { axes, evaluator } = view.data;
    const [rows, columns] = [axes.word.all.labels, axes.column.all.labels];
    draft.text = draft.text === null ? tableText(rows, columns, evaluator.values("counts")) : null;
    view.redraw();
  }

  const box = () =>
    h(
      "div.table-box",
      {},
      h("textarea", {
        "aria-label": t("Your own table"),
        value: draft.text,
        rows: Math.min((draft.text ?? "").split("\n").length + 1, 12),
        wrap: "off",
        spellcheck: "false",
        oninput: (/** @type {any} */ { target }) => (draft.text = target.value),
      }),
      h(
        "div",
        {},
        h(
          "p.hint",
          {},
          t(
            "Put the context words on the first line, and then a word and its counts on each line. You can paste from a spreadsheet.",
          ),
        ),
        button(t("Use this table"), () => (draft.number = send("set_counts", { text: draft.text })), {
          class: "primary",
        }),
      ),
    );

  function controls() {
    const { isOwnTable, hasText } = view.data;
    return [
      h(
        "div.group.method-controls",
        {},
        toggle(t("Type your own table"), draft.text !== null, flipBox),
        isOwnTable &&
          hasText && [
            button(t("Count the text"), () => send("count_the_text")),
            h(
              "span.own-table",
              { role: "status" },
              t("This is your own table. It does not follow the text."),
            ),
          ],
      ),
      draft.text !== null && box(),
    ];
  }

  const map = (/** @type {any} */ sheet) =>
    h(
      "div.beside-counts",
      {},
      h(
        "div.two-maps",
        {},
        wordMap(sheet, { fontSize: MAP_FONT }),
        sheet.data.word2vec && wordMap(sheet, { fontSize: MAP_FONT, instead: sheet.data.word2vec }),
      ),
      restoredShares(sheet.data),
    );

  return methodPage(view, {
    controls,
    map,
    summary: () => (view.data.outdated.has("share") ? "…" : view.data.restores),
    heading: () => h("b", {}, view.data.about.title),
  });
}

/** A bar for each number of dimensions, with the part that the last of them adds. @param {any} data */
function restoredShares({ evaluator, axes, outdated }) {
  const shares = [...evaluator.values("share")];
  const kept = axes.dim.size;
  const first = Math.max(Math.min(kept - MOST_BARS / 2, shares.length - MOST_BARS), 0);
  const bar = (/** @type {number} */ share, /** @type {number} */ place) => {
    // Only the whole table reads as 100%.
    const percent = share > 1 - 1e-12 ? 100 : Math.min(Math.round(100 * share), 99);
    const column = h("span.column", {}, h("span.percent", {}, `${percent}%`), h("i.added"), h("i.earlier"));
    const keep = () => send("keep_dimensions", { count: place + 1 });
    return toggle([column, h("span.count", {}, place + 1)], place + 1 === kept, keep, {
      class: classes({ share: true, kept: place < kept }),
      "aria-label": t("Vectors of dimension {count} restore {percent}%", { count: place + 1, percent }),
      style: `--is:${share};--was:${shares[place - 1] ?? 0}`,
    });
  };
  return h(
    "section.restored",
    { class: classes({ outdated: outdated.has("share") }) },
    h(
      "div",
      {},
      h("h3", {}, t("What each further dimension restores")),
      h(
        "p.hint",
        {},
        t("The dark part of a bar is what that dimension adds. Click a bar to keep that many dimensions."),
      ),
    ),
    h("div.shares", {}, shares.map(bar).slice(first, first + MOST_BARS)),
  );
}
