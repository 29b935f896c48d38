// How the text became numbers: its vocabulary with ids and one-hot rows, and its examples or a batch of them.

import { button, h, scroller } from "../shell/dom.js";
import { t } from "../shell/language.js";
import { send } from "../shell/outbox.js";
import { heading, plainCell, tableHead, tableRow } from "../shell/tables.js";

// A longer one-hot row is described instead of written out.
const LONGEST_ONE_HOT = 16;

function scrollingTable(label, titles, rows) {
  const table = h("table.plain", {}, tableHead(titles), h("tbody", {}, rows));
  return scroller(label, table, { class: "tall" });
}

function vocabularyTable({ vocabulary, listing }) {
  const oneHot = (id) =>
    vocabulary.length > LONGEST_ONE_HOT
      ? t("1 at place {id}, 0 elsewhere", { id })
      : vocabulary.map((_, place) => (place === id ? h("b", {}, "1 ") : "0 "));
  const row = (word, id) =>
    h(
      "tr",
      {},
      plainCell(id),
      heading("row", word),
      plainCell(listing.counts[id]),
      h("td.one-hot", {}, oneHot(id)),
    );
  const titles = [t("id"), t("word"), t("count"), t("one-hot row")];
  return scrollingTable(t("Vocabulary"), titles, vocabulary.map(row));
}

const opener = (label, position, attributes) =>
  button(label, () => send("pick_example", { position }), { class: "quiet", ...attributes });

/** Some of the `count` examples from `first` on, each of which opens, with a way to the others. */
function examplesTable({ first, count, examples }, axes, inView, opens = true) {
  const hasLoss = examples.some(({ loss }) => loss);
  function row({ position, parts, loss }) {
    const number = opener(position + 1, position, {
      "aria-label": t("Open example {number}", { number: position + 1 }),
      "aria-current": position === inView && "true",
      disabled: !opens,
    });
    const cells = Object.entries(parts).map(([role, words]) =>
      h("td", { class: role }, [words].flat().join(" · ")),
    );
    return tableRow(number, [cells, hasLoss && plainCell(loss)], { class: position === inView && "current" });
  }
  const parts = Object.keys(examples[0]?.parts ?? {});
  const titles = [
    t("example"),
    ...parts.map((part) => axes[part]?.title ?? part),
    ...(hasLoss ? [t("loss")] : []),
  ];
  const [before, after] = [examples[0]?.position - 1, examples.at(-1)?.position + 1];
  return h(
    "div.examples",
    {},
    scrollingTable(t("Examples"), titles, examples.map(row)),
    examples.length < count &&
      h(
        "div.fold",
        {},
        t("{shown} of {size} {things}", { shown: examples.length, size: count, things: t("examples") }),
        opener(t("Earlier ones"), before, { disabled: !opens || before < first }),
        opener(t("Later ones"), after, { disabled: !opens || after >= first + count }),
      ),
  );
}

/** The examples of a batch or, of those listed, the `most` that are nearest to the one in view. */
export function batchTable(members, { axes, isAlone }, most = Infinity) {
  const { examples, inView } = members;
  const start = Math.max(Math.min(inView - examples[0].position - 1, examples.length - most), 0);
  return examplesTable({ ...members, examples: examples.slice(start, start + most) }, axes, inView, !isAlone);
}

function textsExamples({ listing: { first, examples }, exampleCount, position, axes }) {
  const listed = examples.map(([context, target], index) => ({
    position: first + index,
    parts: { context, target },
  }));
  return examplesTable({ first: 0, count: exampleCount, examples: listed }, axes, position);
}

export function listing(data) {
  return h(
    "div.listing",
    {},
    h(
      "p.why",
      {},
      t(
        "The text is cut into tokens, and each different word gets an id. Its one-hot row times W_in is just that word's row of W_in, so the first stage looks the row up.",
      ),
    ),
    h("div.flow", {}, vocabularyTable(data), textsExamples(data)),
  );
}
