// @ts-check
// The Attention page: the sheet under the text's sentences, and a map that follows one word through them.

import { Evaluator } from "../sheet/evaluate.js";
import { percents } from "../sheet/numerals.js";
import { wordMap } from "../sheet/word_map.js";
import { button, classes, cutBox, h, toggle, withNodes } from "../shell/dom.js";
import { t } from "../shell/language.js";
import { send } from "../shell/outbox.js";
import { methodPage } from "./page.js";

/** @typedef {{ place: number, words: string[], givens: Record<string, number[]> | null }} Sentence */

const MOST_RINGS = 4;
const MOST_NAMED = 3;
// Other sentences are worked for the map only while each takes fewer multiplications than this.
const MOST_PRODUCTS = 50_000;

// Kept while the person visits other pages.
let clicked = "";

/** @param {any} data @returns {Sentence} */
const sentenceInView = ({ sentences, inView }) =>
  sentences.find((/** @type {Sentence} */ { place }) => place === inView);

/** @param {any} data @param {string} word @returns {Sentence[]} */
const sentencesWith = ({ sentences }, word) =>
  sentences.filter((/** @type {Sentence} */ { words, givens }) => givens && words.includes(word));

/** The word that was clicked. Until then, the longest that another sentence has too. @param {any} data */
function followedWord(data) {
  const { words } = sentenceInView(data);
  const interest = (/** @type {string} */ word) =>
    100 * Number(sentencesWith(data, word).length > 1) + word.length;
  return words.includes(clicked)
    ? clicked
    : words.reduce((best, word) => (interest(word) > interest(best) ? word : best));
}

/** The followed word's output in each sentence, the one in view first. @param {any} data @param {string} word */
export function outputs(data, word) {
  const { program } = data.evaluator;
  const { dim, key_dim: keys, value_dim: values } = program.lengths;
  const own = sentenceInView(data);
  const others = sentencesWith(data, word).filter(
    (each) => each !== own && each.words.length * dim * (2 * keys + values) < MOST_PRODUCTS,
  );
  const evaluatorFor = (/** @type {Sentence} */ { words, givens }) =>
    new Evaluator({
      ...program,
      givens: { ...program.givens, ...givens },
      lengths: { ...program.lengths, query: words.length, key: words.length },
    });
  return [own, ...others].slice(0, MOST_RINGS).map((sentence) => ({
    label:
      data.sentenceCount > 1
        ? t("{word} in sentence {number}", { word, number: sentence.place + 1 })
        : t("{word} in this sentence", { word }),
    evaluator: sentence === own ? data.evaluator : evaluatorFor(sentence),
    // Under a mask a repeated word has several outputs, and the last has seen the most.
    row: [sentence.words.lastIndexOf(word)],
    from: [data.axes.word.all.labels.indexOf(word)],
  }));
}

/** @param {HTMLElement & { centredOn?: Element | null }} words */
function showWindow(words) {
  const own = words.querySelector(".window");
  if (own === words.centredOn) return;
  words.centredOn = own;
  requestAnimationFrame(() => {
    const box = /** @type {HTMLElement} */ (words.parentElement);
    const [inner, outer] = [own ?? box, box].map((each) => each.getBoundingClientRect());
    if (inner.left < outer.left || inner.right > outer.right) box.scrollLeft += inner.left - outer.left - 40;
  });
}

/** @param {any} view */
export default function mount(view) {
  /** @param {Sentence} sentence @param {string} word */
  function follow({ place }, word) {
    clicked = word;
    if (place !== view.data.inView) send("pick_sentence", { place });
    view.redraw();
  }

  function text() {
    const { sentences, inView, sentenceCount: count } = view.data;
    const followed = followedWord(view.data);
    const words = (/** @type {Sentence} */ sentence) =>
      h(
        "span.one-sentence",
        { class: classes({ window: sentence.place === inView }) },
        count > 1 && h("span.number", {}, sentence.place + 1),
        sentence.words.map((word) =>
          button(h("bdi", {}, word), () => follow(sentence, word), {
            class: classes({
              word: true,
              target: word === followed,
              context: word !== followed && sentence.place === inView,
            }),
            title: t("Follow this word on the map"),
          }),
        ),
      );
    return h(
      "div.text-window.sentences",
      {},
      cutBox(h("div.words", { dir: "auto", drawn: showWindow }, sentences.map(words))),
      sentences.length < count &&
        h("span.count", {}, t("sentence {number} of {count}", { number: inView + 1, count })),
    );
  }

  function controls() {
    const { isCausal } = view.data;
    return h(
      "div.row.method-controls",
      {},
      text(),
      toggle(t("Causal mask"), isCausal, () => send("set_causal", { causal: !isCausal }), {
        title: t("Each word sees only itself and the words before it."),
      }),
    );
  }

  /** @param {any} sheet */
  function map(sheet) {
    const word = followedWord(sheet.data);
    const isAlone = sentencesWith(sheet.data, word).length < 2;
    const open = () => send("open_preset", { name: "attention-bank" });
    const example = button(t("Open the example of “bank”"), open, { class: "link" });
    return wordMap(sheet, {
      results: outputs(sheet.data, word),
      followed: word,
      note: isAlone && [t("Use “{word}” in another sentence to get a second ring.", { word }), " ", example],
    });
  }

  /** "bank takes 41% from river, 35% from bank, …" */
  function summary() {
    const { evaluator } = view.data;
    const { words } = sentenceInView(view.data);
    const word = followedWord(view.data);
    const shares = new Map(words.map((each) => [each, 0]));
    for (const [place, each] of words.entries()) {
      const share = evaluator.value({ name: "attention", at: [words.lastIndexOf(word), place] });
      shares.set(each, (shares.get(each) ?? 0) + share);
    }
    const largest = [...shares]
      .filter(([, share]) => share > 0)
      .sort((a, b) => b[1] - a[1])
      .slice(0, MOST_NAMED);
    const nodes = {
      word: h("bdi.target", {}, word),
      shares: largest.map(([each, share], order) => [
        order > 0 && ", ",
        h("bdi.context", {}, each),
        " ",
        h("b", {}, percents(share)[0]),
      ]),
    };
    return withNodes((/** @type {any} */ values) => t("{word} attends most to {shares}.", values), nodes);
  }

  return methodPage(view, { controls, map, summary, heading: text });
}
