// @ts-check
// What a screen can show. Most of it is the other pages' own, and all of it is live.

import { riddle, verdict } from "../controls/guess.js";
import { player } from "../player/player.js";
import { chartNode } from "../plots/plot.js";
import { workedCosine } from "../sheet/cosine.js";
import { worked } from "../sheet/stage.js";
import { quantityTable } from "../sheet/table.js";
import { weightTables } from "../sheet/weights.js";
import { button, h, scroller, symbol, toggle } from "../shell/dom.js";
import { t } from "../shell/language.js";
import { send } from "../shell/outbox.js";
import { shade } from "../shell/shading.js";
import { innerView } from "./inner.js";

/**
 * @import { Goal } from "./goals.js"
 * @typedef {Record<string, any> & { kind: string }} Part
 * @typedef {object} Desk What a part is drawn with.
 * @property {any} sheet
 * @property {import("../sheet/optimistic_edits.js").Content} data
 * @property {string[]} chosen The latest last.
 * @property {(word: string) => void} choose
 * @property {() => void} onEnd For the player.
 * @property {number} type The size of the type, in pixels.
 */

const TYPE_IN_CHARTS = 0.85;
const SHARE_OF_A_PHONE = 0.7;

/** The latest choice is on show, and so is each right one. @param {string} word @param {Desk} desk */
const isKept = (word, { chosen, data }) =>
  chosen.at(-1) === word ||
  (chosen.includes(word) && data.screen.goals.some((/** @type {Goal} */ { words }) => words?.includes(word)));

/** @param {string} word @param {Desk} desk @param {unknown} [label] */
const chooser = (word, desk, label = word) => toggle(label, isKept(word, desk), () => desk.choose(word), {});

/** @param {Part} part @param {Desk} desk @param {object} [more] */
const chart = ({ figure, script, lines }, { type }, more) =>
  chartNode({
    figure,
    script,
    height: Math.min(lines * type, SHARE_OF_A_PHONE * innerWidth),
    type: Math.round(TYPE_IN_CHARTS * type),
    ...more,
  });

/** @param {Desk} desk @param {string} name @param {string} [group] */
const table = ({ sheet }, name, group) => quantityTable(sheet, name, { place: "tour", group });

/** @param {Desk} desk */
const weights = ({ sheet }) => weightTables(sheet, () => ({ tools: null }));

/** @param {Desk} desk @param {(word: string, position: number) => unknown} draw */
function sentences({ data }, draw) {
  let position = 0;
  const sentence = (/** @type {string[]} */ words) =>
    h(
      "span",
      {},
      words.map((word) => [draw(word, position++), " "]),
    );
  return h("p.specimen", { lang: "en" }, data.sentences.map(sentence));
}

/** @type {Record<string, (part: Part, desk: Desk) => unknown>} */
const PARTS = {
  text: (_, desk) => sentences(desk, (word) => word),

  examples: (_, desk) =>
    sentences(desk, (word, position) => {
      const isTarget = position === desk.data.position;
      return button(word, () => send("pick_example", { position }), {
        class: isTarget ? "token target" : "token",
        "aria-pressed": String(isTarget),
      });
    }),

  rows({ caption, rows, marked }, desk) {
    /** @type {string[]} */
    const words = desk.data.vocabulary;
    const most = Math.max(...rows.flat());
    const cell = (/** @type {number} */ count) =>
      h("td", { class: !count && "zero", style: shade(count / most, 0.45) }, count);
    const row = (/** @type {string} */ word, /** @type {number} */ place) =>
      h(
        "tr",
        {
          class: word === marked ? "marked" : isKept(word, desk) && "chosen",
          onclick: () => word !== marked && desk.choose(word),
        },
        // Its click reaches the row.
        h("th", { scope: "row" }, word === marked ? word : chooser(word, { ...desk, choose() {} })),
        rows[place].map(cell),
      );
    const heads = words.map((word) => h("th", { scope: "col" }, word));
    return scroller(
      caption,
      h(
        "table.rows",
        {},
        h("caption", {}, caption),
        h("thead", {}, h("tr", {}, h("td"), heads)),
        h("tbody", {}, words.map(row)),
      ),
      {},
    );
  },

  choices: (_, desk) =>
    h(
      "div.group.choices",
      { role: "group", "aria-label": t("Your answer") },
      Object.keys(desk.data.screen.replies).map((word) => chooser(word, desk)),
    ),

  gap: (_, { data }) => h("p.gap", {}, riddle(data)),

  guess: (_, { data }) => h("p.round", {}, riddle(data), h("span.guessed", {}, verdict(data))),

  weights: (_, desk) => h("div.model", {}, weights(desk), table(desk, "p")),

  map(part, desk) {
    const numbers = [...desk.data.worked.values("w_in")];
    const [x, y] = [0, 1].map((axis) => numbers.filter((_, place) => place % 2 === axis));
    return h("div.abreast.map", {}, weights(desk), chart(part, desk, { moved: { w_in: { x, y } } }));
  },

  chart,

  curve(part, desk) {
    const [x, y] = ["p_target", "loss"].map((name) => [...desk.data.worked.values(name)]);
    return chart(part, desk, { moved: { here: { x, y } } });
  },

  // `skip` leaves out a row's first tables. A click in the table that it `asks` about is an answer.
  stage({ name, skip = 0, asks }, { sheet, data, choose }) {
    const { title, rows } = data.stages.find((/** @type {{ name: string }} */ each) => each.name === name);
    const shown = rows.map((/** @type {{ sign: string }[]} */ row) => [
      { ...row[skip], sign: row[skip].sign.replace("→", "").trim() },
      ...row.slice(skip + 1),
    ]);
    const onfocusin = () =>
      asks && sheet.focused?.name === asks && choose(data.vocabulary[sheet.focused.at[0]]);
    return h("section.move", { onfocusin }, h("h3", {}, symbol(title)), worked(sheet, name, shown));
  },

  gradients: (_, desk) => [
    h(
      "p.row",
      {},
      button(t("Take a step"), () => send("step_in_tour"), { class: "primary" }),
      h("span.count", {}, t("Steps taken: {count}", { count: desk.data.steps })),
    ),
    h(
      "div.abreast",
      {},
      table(desk, "w_in", "weights"),
      table(desk, "grad_w_in"),
      h("div.stacked", {}, table(desk, "w_out", "weights"), table(desk, "grad_w_out")),
    ),
  ],

  player: ({ content }, { onEnd }) =>
    innerView("player", (view) => player(view, { brief: true, onEnd }), content),

  cosines({ worked: byWord }, { chosen, sheet }) {
    const content = byWord[chosen.at(-1) ?? ""];
    return content && workedCosine(content, () => sheet.redraw());
  },

  ways({ ways, caption }, desk) {
    const way = ways.find((/** @type {Part} */ { name }) => name === desk.chosen.at(-1)) ?? ways[0];
    const { target } = desk.data.example;
    const word = (/** @type {string} */ each) =>
      way.scored.includes(each)
        ? h("span.token", { class: each === target ? "target" : "negative" }, each)
        : h("s.token", {}, each);
    return [
      h(
        "div.group.choices",
        {},
        ways.map((/** @type {Part} */ { name, title }) =>
          chooser(name, { ...desk, chosen: [way.name] }, title),
        ),
      ),
      h("p.cost", {}, h("b", {}, way.cost), caption),
      h("p.hint", {}, way.working),
      h(
        "section.move",
        {},
        h("h3", {}, t("The words that get a score")),
        h("p.tokens", {}, desk.data.vocabulary.map(word)),
      ),
    ];
  },
};

/** @param {Part} part @param {Desk} desk */
export const drawPart = (part, desk) => PARTS[part.kind](part, desk);
