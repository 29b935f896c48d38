// @ts-check
// The example in view as a round of the game, and what the weights on show make of it.

import { h } from "../shell/dom.js";
import { t } from "../shell/language.js";
import { valueOf } from "../shell/shading.js";

/** @import { Content } from "../sheet/optimistic_edits.js" */

const WORDS_A_SIDE = 2;
// Less than this parts two probabilities by rounding alone.
const TIE = 1e-12;

/** Only certainty reads as 100%, and nothing as 0%. @param {number} chance */
export const percent = (chance) =>
  chance < 0.01 ? "<1%" : chance > 0.99 ? ">99%" : `${Math.round(100 * chance)}%`;

/** The place of the highest, or null where several share it. @param {number[]} chances */
export function favourite(chances) {
  const most = Math.max(...chances);
  const places = chances.flatMap((chance, place) => (chance >= most * (1 - TIE) ? [place] : []));
  return places.length === 1 ? places[0] : null;
}

/** "i ___ learning", with a blank for whatever is to be guessed. @param {Content} data */
export function riddle({ example: { context, target, before }, feedsTarget }) {
  const word = (/** @type {string} */ text, /** @type {string} */ role) =>
    (role === "target") === Boolean(feedsTarget)
      ? h("bdi", { class: role }, text)
      : h("span.blank", { class: role }, "___");
  const [first, last] = [Math.max(before - WORDS_A_SIDE, 0), before + WORDS_A_SIDE];
  const side = (/** @type {string[]} */ words) => words.map((each) => word(each, "context"));
  const parts = [
    first > 0 && "…",
    ...side(context.slice(first, before)),
    word(target, "target"),
    ...side(context.slice(before, last)),
    last < context.length && "…",
  ];
  return h(
    "span.riddle",
    { dir: "auto" },
    parts.filter(Boolean).map((part) => [part, " "]),
  );
}

/** @param {Content} data */
export function verdict({ example, feedsTarget, headline, quantities, vocabulary, worked, ahead }) {
  if (!worked && ahead.length) return t("Working…");
  const answers = feedsTarget ? example.context : [example.target];
  const cell = headline.find((/** @type {Content} */ { name }) => name === "p_target");
  const right = { right: answers[0], own: percent(worked ? worked.value(cell) : valueOf(cell.text)) };
  // Only the softmax scores every word, and a very large lesson's scores stay on the server.
  if (!worked || quantities.p.axes[0] !== "word")
    return t("It gives the right word, “{right}”, {own}.", right);
  const chances = [...worked.values("p")];
  const best = favourite(chances);
  if (best === null) return t("It has no one favourite; “{right}” gets {own}.", right);
  const guess = { word: vocabulary[best], chance: percent(chances[best]) };
  return answers.includes(guess.word)
    ? t("It guesses “{word}” ({chance}), which is right.", guess)
    : t("It guesses “{word}” ({chance}), not “{right}” ({own}).", { ...guess, ...right });
}
