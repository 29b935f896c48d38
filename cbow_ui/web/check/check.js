// The Check page: the person fills in the results. Each cell gets a verdict, unless a worksheet withholds it.

import { cellLabel, offsetOf } from "../sheet/arithmetic.js";
import { useStyles } from "../shell/bridge.js";
import { button, h, symbol, toggle, withSymbols } from "../shell/dom.js";
import { batchRow, whatIfEditor } from "../controls/example_bar.js";
import { historyButtons } from "../controls/work_bar.js";
import { t } from "../shell/language.js";
import { send } from "../shell/outbox.js";
import { sentence } from "../sheet/sentence.js";
import { cellKey, Sheet } from "../sheet/sheet.js";
import { stageHeading, stagePicture, workingRows } from "../sheet/stage.js";
import { weightTables } from "../sheet/weights.js";
import { badge, factsRow, outdatedNote, verdictPanel, worksheetHeading, worksheetPanel } from "./panels.js";

await useStyles("check/check.css");

// The optional parts that are open; kept while the person visits other pages.
const opened = new Set();
const CHOOSING_WORDS = "choosing words";

export default function mount(view) {
  const sheet = new Sheet(view);
  // The cell last clicked in each part of the sheet.
  const picked = new Map();
  let problemId;

  const answerOptions = (place, name) => ({
    edit: {
      series: "answers",
      byRows: true,
      set: (at, text) => send("set_answer", { name, at, text }),
      paste: (at, text, transposed) => send("paste_answers", { name, at, text, transposed }),
    },
    pick: (at) => picked.set(place, { name, at }),
    decorate(at, offset) {
      const { tables, checking } = view.data;
      const verdict = !sheet.pending.has(cellKey({ name, at })) && tables[name].marks[offset]?.verdict;
      return { class: "answer", "data-verdict": verdict, "data-badge": verdict && badge(checking, verdict) };
    },
  });

  /** A result is either given, or to be filled in. On a worksheet its caption says which, with its marks. */
  const resultOptions = (place) => (name) => {
    const { given, worksheet } = view.data;
    if (given.includes(name)) return { tools: h("span.tag", {}, t("given")) };
    const marks = worksheet?.marks[name];
    const worth = marks === 1 ? t("1 mark") : t("{count} marks", { count: marks });
    return { ...answerOptions(place, name), tools: marks && h("span.tag.marks", {}, worth) };
  };

  /** What is said about one cell: its verdict and likely cause, then the help asked for. */
  function feedback(cell) {
    const { data } = view;
    const { name, at, verdict, why } = cell;
    const help = data.help[cellKey(cell)];
    const ask = (label) => button(label, () => send("ask_for_help", { name, at }));
    const hasMore = !help || (data.allowedHelp === "check" && !help.arithmetic);
    const line = (label, text) => h("p", {}, h("span.hint", {}, label), " ", text);
    return h(
      "div.feedback",
      { "data-verdict": verdict, key: cellKey(cell) },
      h(
        "p.row",
        {},
        h("b.sum", {}, cell.label ? withSymbols(cell.label) : cellLabel(data, cell)),
        verdict && h("b.badge", {}, badge(data.checking, verdict)),
        verdict && h("span", {}, data.checking.verdicts[verdict].meaning),
        hasMore && ask(help ? t("Show the answer") : t("Hint")),
      ),
      why && line(t("Likely cause:"), withSymbols(why)),
      help && line(t("Hint:"), h("span.sum", {}, withSymbols(help.hint))),
      help?.arithmetic && line(t("Answer:"), h("b.sum", {}, withSymbols(help.arithmetic))),
      help?.otherwise && h("p", {}, help.otherwise),
    );
  }

  /** The first mistake among some results, and the cell last clicked. */
  function cellsToDiscuss(place, results) {
    const { data } = view;
    if (data.allowedHelp === "none") return [];
    const mistake = data.checking?.firstMistakes.find(({ name }) => results.includes(name));
    const cell = picked.get(place);
    const table = results.includes(cell?.name) && data.tables[cell.name];
    const offset = table ? offsetOf(data, table, cell.at) : -1;
    if (offset < 0 || (mistake && cellKey(mistake) === cellKey(cell))) return [mistake];
    const mark = table.marks[offset];
    return [mistake, { ...cell, verdict: mark?.verdict, why: mark?.why !== mistake?.why && mark?.why }];
  }

  const exercise = (place, rows, results) => [
    workingRows(sheet, place, rows, resultOptions(place)),
    h(
      "div.discussion",
      { "aria-live": "polite" },
      cellsToDiscuss(place, results).map((cell) => cell && feedback(cell)),
    ),
  ];

  function flip(part) {
    if (!opened.delete(part)) opened.add(part);
    view.redraw();
  }

  function aside({ name, aside: results, asideRows, asideTitle }) {
    const isUsed = results.some((each) => view.data.tables[each].text.some(Boolean));
    const isOpen = isUsed || opened.has(name);
    return h(
      "div.aside",
      {},
      toggle(asideTitle, isOpen, () => flip(name), { class: "quiet disclosure", disabled: isUsed }),
      isOpen && exercise(`${name} aside`, asideRows, results),
    );
  }

  const section = (stage, index, stages) => [
    stage.phase !== stages[index - 1]?.phase && h("h2.phase", {}, stage.phaseTitle),
    h(
      "section.stage",
      { "data-stage": stage.name, key: stage.name },
      stageHeading(stage, stage.number),
      stagePicture(stage),
      h(
        "div",
        {},
        stage.remarks.map((remark) => h("p.remark", {}, remark)),
      ),
      stage.results.length > 0 && exercise(stage.name, stage.rows, stage.results),
      stage.aside.length > 0 && aside(stage),
    ),
  ];

  const lessonHeading = (data) =>
    h(
      "div.lesson-heading",
      {},
      data.example ? h("div.row", {}, sentence(data)) : factsRow(data.facts),
      data.batchBar && batchRow(data),
    );

  function nextProblem() {
    send("open_next_problem");
    view.root.querySelector(".check").scrollIntoView();
  }

  /** What comes after the last stage: another problem, and other ways to lay this one out. */
  function ending({ worksheet, example, weights, quantities, whatIf, position, exampleCount }) {
    const transposer = (name) => {
      const label = t("Transpose {name}", { name: quantities[name].symbol });
      return toggle(symbol(label), sheet.isTransposed(name), () => sheet.transpose(name), {
        "aria-label": label,
      });
    };
    const isChoosing = example && opened.has(CHOOSING_WORDS);
    return [
      h(
        "div.group.ending",
        {},
        !worksheet && [
          button(t("New practice problem"), nextProblem, { class: "primary" }),
          example && toggle(t("Choose the words"), isChoosing, () => flip(CHOOSING_WORDS)),
          whatIf &&
            button(t("Back to the text"), () => send("pick_example", { position }), {
              disabled: !exampleCount,
            }),
        ],
        Object.keys(weights)
          .filter((name) => weights[name].axes.length > 1)
          .map(transposer),
      ),
      isChoosing && whatIfEditor(view.data),
    ];
  }

  return () => {
    const { data } = view;
    if (problemId !== data.problemId) picked.clear();
    problemId = data.problemId;
    sheet.prepare();
    const hasWeights = Object.keys(data.weights).length > 0;
    return h(
      "div.check",
      {},
      data.worksheet ? worksheetHeading(data, historyButtons(data)) : lessonHeading(data),
      h(
        "div.columns",
        {},
        h(
          "div.panel",
          {},
          data.worksheet && worksheetPanel(data),
          data.checking && verdictPanel(data.checking, view.root),
          data.credit && h("p.hint.credit", {}, data.credit),
          hasWeights && h("h2.phase", {}, data.inputsTitle),
          hasWeights && weightTables(sheet, () => data.worksheet && { edit: null }),
        ),
        h(
          "div.stages",
          {},
          h("div", { role: "status" }, data.checking?.isOutdated && outdatedNote()),
          data.stages.map(section),
          ending(data),
        ),
      ),
    );
  };
}
