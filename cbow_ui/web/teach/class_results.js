// @ts-check
// A marked class: where it first went wrong and why, and a row for each hand-in.

import { chartNode } from "../plots/plot.js";
import { openAt } from "../sheet/layout.js";
import { useStyles } from "../shell/bridge.js";
import { button, h, scroller, withSymbols } from "../shell/dom.js";
import { t } from "../shell/language.js";
import { send } from "../shell/outbox.js";

await useStyles("teach/teach.css");

/**
 * @typedef {{ stage: string, title: string, causes: { why: string, count: number }[] }} Stage
 * @typedef {object} Paper
 * @property {string} file Empty if the student has handed in nothing.
 * @property {string} student
 * @property {string} id In the class list.
 * @property {string} sheet
 * @property {string | null} score
 * @property {string | null} mistake The title of the stage that holds the first.
 * @property {string} note
 *
 * @typedef {object} ClassResults
 * @property {string} overview
 * @property {import("../plots/plot.js").Chart | null} chart
 * @property {Stage[]} stages In the order of the chart's bars.
 * @property {Paper[]} papers
 */

/** @param {Stage} stage */
function teach({ stage }) {
  openAt(stage);
  send("teach_stage", { stage });
}

/** @param {Stage} stage */
const stageItem = (stage) =>
  h(
    "li",
    {},
    h(
      "p.row",
      {},
      h("b", {}, withSymbols(stage.title)),
      button(t("Teach it →"), () => teach(stage), {
        class: "end",
        "aria-label": t("Teach it: {stage}", { stage: stage.title }),
      }),
    ),
    stage.causes.map(({ why, count }) =>
      h("p.cause", {}, h("b", {}, count), h("span", {}, withSymbols(why))),
    ),
  );

/** @param {Paper} paper @param {number} row */
function paperRow({ file, student, id, sheet, score, mistake, note }, row) {
  const name = h("bdi", {}, student);
  const open = () => send("open_feedback", { row, file });
  const marks = h(
    "tr",
    {},
    h(
      "th",
      { scope: "row" },
      score ? button(name, open, { class: "quiet", title: file }) : name,
      id && h("small", {}, id),
    ),
    h("td", {}, sheet),
    h("td.marks", {}, score ?? (file ? "—" : t("missing"))),
    h("td", {}, mistake && withSymbols(mistake)),
  );
  const about = student !== file && [h("bdi", {}, file), ": "];
  return [marks, note ? h("tr.noted", {}, h("td", { colspan: 4 }, about, note)) : []];
}

/** @param {Paper[]} papers */
function gradebook(papers) {
  const headings = [t("Student"), t("Worksheet"), t("Score"), t("First mistake")];
  const head = headings.map((text) => h("th", { scope: "col" }, text));
  const rows = papers.map(paperRow);
  const notedFirst = [true, false].map((noted) =>
    rows.filter((_, row) => Boolean(papers[row].note) === noted),
  );
  const body = h("tbody", {}, notedFirst);
  return scroller(t("Marks"), h("table.plain.prose", {}, h("thead", {}, h("tr", {}, head)), body), {});
}

/** @param {{ data: ClassResults }} view */
export default function mount(view) {
  const listening = new WeakSet();

  /** Plotly can be listened to only once it has drawn. @param {Event} event */
  function hearBars(event) {
    const graph = /** @type {any} */ (event.target).closest(".js-plotly-plot");
    if (!graph?.on || listening.has(graph)) return;
    listening.add(graph);
    graph.on("plotly_click", (/** @type {any} */ { points }) => teach(view.data.stages[points[0].y]));
  }

  return () => {
    const { overview, chart, stages, papers } = view.data;
    return h(
      "div.class-results",
      {},
      h("p.note", { role: "status" }, h("b", {}, overview)),
      h("h2.phase", {}, t("Marks"), h("small", {}, t("Choose a name to see that student's feedback."))),
      gradebook(papers),
      h("h2.phase", {}, t("Where the class first went wrong")),
      chart
        ? h(
            "div.mistakes",
            {},
            h("div", { onpointerover: hearBars }, chartNode(chart)),
            h("ol", {}, stages.map(stageItem)),
          )
        : h("p.note", {}, t("No answer has a mistake. Any marks that were lost are for blank cells.")),
    );
  };
}
