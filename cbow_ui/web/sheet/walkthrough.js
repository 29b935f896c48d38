// The Walkthrough: the sheet, under the text that its example is from.

import { updatingBar } from "../controls/example_bar.js";
import { showGuessOf } from "../controls/game.js";
import { useStyles } from "../shell/bridge.js";
import { button, h, toggle } from "../shell/dom.js";
import { t } from "../shell/language.js";
import { send } from "../shell/outbox.js";
import { listing } from "./listing.js";
import { spread } from "./layout.js";

await useStyles("sheet/slides.css");

// Kept while the person visits other pages.
let isListed = false;

const wayOn = () =>
  h(
    "p.way-on",
    {},
    t("One step changes little. Meaning comes from repeating it, for every example, many times over."),
    " ",
    button(t("Go on to Training →"), () => send("go_to_training")),
  );

export default function mount(view) {
  showGuessOf(view);

  function opener() {
    const { tokens, vocabulary, exampleCount } = view.data;
    const counts = { tokens: tokens.count || "—", words: vocabulary.length, examples: exampleCount };
    const flip = () => {
      isListed = !isListed;
      view.redraw();
    };
    const label = t("Tokens: {tokens} · Vocabulary: {words} · Examples: {examples}", counts);
    return toggle(label, isListed, flip, { class: "disclosure" });
  }

  const drawExtras = () => ({
    bar: updatingBar(view),
    tool: opener(),
    preface: isListed && listing(view.data),
  });
  // None of these changes in the course of a drag.
  let extras;
  return spread(view, () => (extras = view.data.isMoving && extras ? extras : drawExtras()), wayOn);
}
