// @ts-check
// The first lines of the first screen: what the game is, how it stands, and the way to the tour.

import { useStyles } from "../shell/bridge.js";
import { button, h } from "../shell/dom.js";
import { explained } from "../shell/glossary.js";
import { t } from "../shell/language.js";
import { send } from "../shell/outbox.js";
import { riddle, verdict } from "./guess.js";

/** @import { Content } from "../sheet/optimistic_edits.js" */

await useStyles("controls/game.css");

/** The view that holds the step, further down the page. @type {{ root: Element, data: Content } | undefined} */
let sheet;
/** @type {(() => void) | undefined} */
let redraw;

/** Show a view's guess, and follow it through every edit.
 * @param {{ root: Element, data: Content, onData: (() => void)[] }} view */
export function showGuessOf(view) {
  sheet = view;
  view.onData.push(() => redraw?.());
  // Its sheet has yet to fill in the numbers.
  queueMicrotask(() => redraw?.());
}

/** @param {{ redraw: () => void }} view */
export default function mount(view) {
  redraw = view.redraw;
  return () => {
    const data = sheet?.root.isConnected && sheet.data.example ? sheet.data : null;
    const guess = data && verdict(data);
    return h(
      "div.game",
      {},
      h(
        "p.aim",
        {},
        h(
          "b",
          {},
          data?.feedsTarget
            ? t("word2vec learns what words mean by guessing a word's neighbours.")
            : t("word2vec learns what words mean by guessing a hidden word from its neighbours."),
        ),
        h(
          "span",
          {},
          explained(
            data?.feedsTarget
              ? t("This is skip-gram, which turns CBOW (continuous bag of words) around.")
              : t("This is one step of CBOW (continuous bag of words), worked by hand."),
          ),
          " ",
          button(t("New here? Take the tour →"), () => send("go_to_tour"), { class: "link" }),
        ),
      ),
      h("p.round", { title: guess }, data && [riddle(data), h("span.guessed", {}, guess)]),
    );
  };
}
