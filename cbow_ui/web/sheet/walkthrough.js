// The Walkthrough: the sheet of one step, under the text that its example is from.

import { batchRow, whatIfEditor } from "../controls/example_bar.js";
import { useStyles } from "../shell/bridge.js";
import { button, h, symbol, toggle } from "../shell/dom.js";
import { explained } from "../shell/glossary.js";
import { t } from "../shell/language.js";
import { send } from "../shell/outbox.js";
import { wholeSheet } from "./layout.js";
import { beforeUpdate } from "./last_update.js";
import { listing } from "./listing.js";
import { sentence } from "./sentence.js";

await Promise.all(["sheet/picture.css", "sheet/slides.css"].map(useStyles));

// Kept while the person visits other pages.
const opened = { listing: false, words: false };

export default function mount(view) {
  const opener = (label, part) =>
    toggle(label, opened[part], () => {
      opened[part] = !opened[part];
      view.redraw();
    });

  const backToText = ({ position, exampleCount }) =>
    button(t("Back to the text"), () => send("pick_example", { position }), { disabled: !exampleCount });

  const head = ({ data } = view) => [
    h("p.picture-caption", {}, explained(data.picture.caption)),
    h("div.row", {}, sentence(data), data.whatIf && backToText(data)),
    data.batchBar && batchRow(data),
    opened.words && whatIfEditor(data),
  ];

  function options() {
    const { tokens, vocabulary, exampleCount } = view.data;
    const counts = { tokens: tokens.count || "—", words: vocabulary.length, examples: exampleCount };
    return [
      opener(t("Choose the words"), "words"),
      opener(t("Tokens: {tokens} · Vocabulary: {words} · Examples: {examples}", counts), "listing"),
    ];
  }

  const nextExample = () => send("next_example", { after_update: Boolean(beforeUpdate(view.data)) });

  return wholeSheet(view, {
    head,
    heading: () => sentence(view.data),
    actions: () => button(t("Next example"), nextExample, { disabled: !view.data.exampleCount }),
    options,
    preface: () => opened.listing && listing(view.data),
    ending: () => [
      h(
        "p.way-on",
        {},
        t("Training repeats this step for every example, many times over."),
        " ",
        button(t("Go on to Training →"), () => send("go_to", { path: "training" })),
      ),
      view.data.note && h("p.hint.credit", {}, symbol(view.data.note)),
    ],
  });
}
