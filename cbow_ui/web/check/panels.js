// @ts-check
// What stands above and beside the blank sheet: a worksheet's heading and progress, and the count of verdicts.

import { button, h, scrollGently, symbol, withSymbols } from "../shell/dom.js";
import { t } from "../shell/language.js";
import { send } from "../shell/outbox.js";

/**
 * @typedef {object} Checking
 * @property {Record<string, { sign: string, word: string, meaning: string, count: number }>} verdicts
 * @property {string} summary
 * @property {boolean} halted
 * @property {boolean} isOutdated Whether the lesson has changed since these mistakes were written.
 * @property {{ name: string, at: number[], label: string, verdict: string, why: string | null }[]} firstMistakes
 * @property {{ keys: Record<string, string> | false, offer: string } | null} convention
 */
/**
 * @typedef {object} Worksheet
 * @property {string} title
 * @property {{ name: string, value: string, role: string | null }[]} facts
 * @property {Record<string, number>} marks
 * @property {string[]} unfinished The symbols of the tables that earn marks and still have a blank cell.
 */
/** @typedef {{ worksheet: Worksheet, allowedHelp: "none" | "hints" | "check" }} OnAWorksheet */

/** @param {Checking} checking @param {string} verdict */
export const badge = ({ verdicts }, verdict) => `${verdicts[verdict].sign} ${verdicts[verdict].word}`;

/** @param {Worksheet["facts"]} facts */
export const factsRow = (facts) =>
  h(
    "p.row.facts",
    {},
    facts.map(({ name, value, role }) =>
      h(
        "span",
        {},
        h("span.hint", {}, name),
        " ",
        h(role ? "b" : "span", { class: role }, h("bdi", {}, value)),
      ),
    ),
  );

/** @param {OnAWorksheet} data @param {unknown} history */
export const worksheetHeading = ({ worksheet: { title, facts }, allowedHelp }, history) =>
  h(
    "div.worksheet-heading",
    {},
    h(
      "div.row",
      {},
      h("h2", {}, title),
      h(
        "span.group.end",
        {},
        history,
        button(
          allowedHelp === "check" ? t("Explore a copy") : t("Explore a copy with other numbers"),
          () => send("explore_worksheet"),
          {},
        ),
        button(t("Back to my lesson"), () => send("leave_preview"), {}),
      ),
    ),
    factsRow(facts),
  );

/** @param {OnAWorksheet} data */
export function worksheetPanel({ worksheet: { unfinished }, allowedHelp }) {
  const help = {
    none: t("Your teacher will mark them. This page does not check them."),
    hints: t("Your teacher will mark them. Click a cell to ask for a hint."),
    check: t("Each one is checked as you type it."),
  }[allowedHelp];
  return h(
    "div.score.progress",
    {},
    h("p", {}, h("b", {}, t("Fill in the tables that show marks, to 4 decimals.")), " ", help),
    h(
      "p",
      { "aria-live": "polite" },
      unfinished.length
        ? withSymbols(t("Still to fill in: {tables}", { tables: unfinished.join(", ") }))
        : t("Every table is filled in."),
    ),
    h("p", {}, t("When you have finished, save your hand-in at the end of this page.")),
  );
}

export const outdatedNote = () =>
  h(
    "p.note.warning",
    {},
    t("Some answers were written before the lesson changed. Undo can bring back its earlier numbers."),
    " ",
    button(t("Clear my answers"), () => send("clear_answers")),
  );

/** @param {HTMLElement} root */
function goToFirstMistake(root) {
  const feedback = root.querySelector('.feedback[data-verdict="slip"]');
  feedback?.querySelector("button")?.focus({ preventScroll: true });
  scrollGently(feedback?.closest(".stage"), "center");
}

/** @param {Checking} checking @param {HTMLElement} root */
export function verdictPanel(checking, root) {
  const { verdicts, summary, firstMistakes, convention, halted } = checking;
  const counts = Object.entries(verdicts).map(([verdict, { count, meaning }]) =>
    h(
      "span",
      { "data-verdict": verdict, title: meaning },
      h("b.badge", {}, badge(checking, verdict)),
      " ",
      count,
    ),
  );
  return h(
    "div.score",
    { "aria-live": "polite" },
    h("p.row", {}, counts),
    h(
      "p",
      {},
      h("b", {}, withSymbols(summary)),
      firstMistakes.length > 0 && button(t("Go to it →"), () => goToFirstMistake(root), { class: "quiet" }),
      halted && button(t("Mark again"), () => send("mark_again"), { class: "quiet" }),
    ),
    convention &&
      h(
        "p",
        {},
        symbol(convention.offer),
        " ",
        convention.keys &&
          button(t("Switch to it"), () => send("switch_convention", { keys: convention.keys }), {}),
      ),
  );
}
