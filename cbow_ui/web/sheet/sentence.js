// @ts-check
// The text with the window on it. It is one slider: a click on a word, or an arrow key, moves the window.

import { centreIfCut, cutBox, h } from "../shell/dom.js";
import { t } from "../shell/language.js";
import { send } from "../shell/outbox.js";

/**
 * @typedef {{ word: string, at?: number[], role: string | null }} Token
 * @typedef {object} Text
 * @property {{ shown: Token[] }} tokens
 * @property {{ context: string[], target: string, before: number }} example
 * @property {boolean} whatIf
 * @property {number} position
 * @property {number} exampleCount
 */

/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

/** An example that is not a stretch of the text stands by itself. @param {Text} data @returns {Token[]} */
function tokensOf({ tokens, example: { context, target, before }, whatIf }) {
  if (!whatIf && tokens.shown.length) return tokens.shown;
  return context
    .map((word) => ({ word, role: "context" }))
    .toSpliced(before, 0, { word: target, role: "target" });
}

/** Neighbours that are all inside the window, or all outside it. @param {Token[]} tokens */
function runs(tokens) {
  /** @type {Token[][]} */
  const found = [];
  for (const [place, token] of tokens.entries()) {
    if (!place || !token.role !== !tokens[place - 1].role) found.push([]);
    found[found.length - 1].push(token);
  }
  return found;
}

/** At each new example, and at each new width.
 * @param {HTMLElement & { centredOn?: string, watcher?: ResizeObserver }} words */
function centreTarget(words) {
  const box = /** @type {HTMLElement} */ (words.parentElement);
  const key = `${box.ariaValueNow} ${words.textContent}`;
  if (key === words.centredOn) return;
  words.centredOn = key;
  words.watcher ??= new ResizeObserver(() => {
    const target = words.querySelector(".target");
    if (target) centreIfCut(target, target.closest(".window") ?? target);
  });
  // It calls back once before the next paint, and not only after a change.
  words.watcher.disconnect();
  words.watcher.observe(box);
}

/** @param {Text} data */
export function sentence(data) {
  const { position, exampleCount: count, whatIf, example } = data;
  const tokens = tokensOf(data);
  const where = whatIf
    ? t("words that you chose")
    : t("example {number} of {count}", { number: position + 1, count });
  const move = (/** @type {number} */ by) => count > 0 && send("move_example", { by });

  /** @param {Token} token */
  const word = (token) => [
    token !== tokens[0] && token.at?.[1] === 0 && h("span.stop", {}, "."),
    h(
      "span.word",
      {
        class: token.role,
        "data-role": token.role && (token.role === "target" ? t("target") : t("context")),
        title: token.at && token.role !== "target" && t("Make this word the target"),
        onclick: () => token.at && send("pick_token", { at: token.at }),
      },
      h("bdi", {}, token.word),
    ),
  ];

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (event.key === "Home" || event.key === "End")
      send("pick_example", { position: event.key === "Home" ? 0 : count - 1 });
    else if (STEPS[event.key]) move(STEPS[event.key]);
    else return;
    event.preventDefault();
  }

  const arrow = (/** @type {string} */ sign, /** @type {number} */ by, /** @type {string} */ title) =>
    count > 1 && h("span.step", { title, "aria-hidden": "true", onclick: () => move(by) }, sign);
  return h(
    "div.text-window",
    {},
    arrow("‹", -1, t("Previous example")),
    cutBox(
      h(
        "div.words",
        { dir: "auto", drawn: centreTarget },
        runs(tokens).map((run) => (run[0].role ? h("span.window", {}, run.map(word)) : run.map(word))),
      ),
      {
        role: "slider",
        tabindex: 0,
        "aria-label": t("Example"),
        "aria-valuemin": 1,
        "aria-valuemax": Math.max(count, 1),
        "aria-valuenow": position + 1,
        "aria-valuetext": `${where}: ${example.context.join(" ")} → ${example.target}`,
        onkeydown,
      },
    ),
    arrow("›", 1, t("Next example")),
    h("span.count", {}, where),
  );
}
