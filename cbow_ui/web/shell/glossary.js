// @ts-check
// Lets the terms in any prose explain themselves, by hover, tap or focus.

import { h, patch, symbol, withSymbols } from "./dom.js";
import { terms } from "./terms.js";
import { t } from "./language.js";

// Pixels between a note and the window's edge.
const MARGIN = 8;
// Long enough for the pointer to cross from a term to its note.
const LINGER_MS = 150;
// A drag draws the same captions many times a second.
const MOST_REMEMBERED = 500;
// Chinese has no spaces, so only Latin letters make a longer word.
const LETTER = String.raw`[\p{Script=Latin}\d_]`;

/** @param {string} spelling */
function asWholeWord(spelling) {
  const literal = spelling.replace(/[.*+?^${}()[\]\\]/g, "\\$&");
  return new RegExp(`^${LETTER}`, "u").test(spelling) ? `(?<!${LETTER})${literal}(?!${LETTER})` : literal;
}

function compile() {
  const entries = terms();
  const names = new Map(
    Object.entries(entries).flatMap(([name, [spellings]]) =>
      spellings.split("|").map((spelling) => [spelling.toLowerCase(), name]),
    ),
  );
  const longestFirst = [...names.keys()].sort((a, b) => b.length - a.length).map(asWholeWord);
  // What stands in brackets or quotes is a person's word, and is matched only to be passed over.
  const pattern = new RegExp(`(\\[.*?\\]|“.*?”|${longestFirst.join("|")})`, "iu");
  return { entries, names, pattern, marked: /** @type {Map<string, unknown[]>} */ (new Map()) };
}

/** By a word that differs in each language. @type {Map<string, ReturnType<typeof compile>>} */
const glossaries = new Map();

function glossary() {
  const language = t("loss|losses");
  const known = glossaries.get(language) ?? compile();
  glossaries.set(language, known);
  return known;
}

/** A sentence with its symbols set, and its terms marked. @param {string} text */
export function explained(text) {
  const { names, pattern, marked } = glossary();
  const mark = (/** @type {string} */ part) => {
    const name = names.get(part.toLowerCase());
    return name ? term(name, part) : withSymbols(part);
  };
  if (marked.size > MOST_REMEMBERED) marked.clear();
  const nodes = marked.get(text) ?? text.split(pattern).map(mark);
  marked.set(text, nodes);
  return nodes;
}

/** @param {string} name Its key in terms.js. @param {string} label */
const term = (name, label) =>
  h(
    "dfn.term",
    {
      "data-term": name,
      "aria-description": glossary().entries[name][1],
      drawn: markFirstsSoon,
      onpointerenter: open,
      onpointerleave: closeSoon,
      onclick: open,
      onfocus: open,
      onblur: close,
    },
    label,
  );

let isMarking = false;

// Views draw their parts in any order, and keep those that have not changed, so only the page knows which is first.
function markFirstsSoon() {
  if (isMarking) return;
  isMarking = true;
  queueMicrotask(() => {
    isMarking = false;
    const seen = new Set();
    for (const each of (document.querySelector("dialog[open]") ?? document).getElementsByClassName("term")) {
      const name = each.getAttribute("data-term");
      if (seen.has(name)) each.removeAttribute("tabindex");
      else if (!each.hasAttribute("tabindex")) each.setAttribute("tabindex", "0");
      seen.add(name);
    }
  });
}

/** @type {{ owner: HTMLElement, note: HTMLElement, watch: AbortController } | undefined} */
let shown;
let closing = 0;

function close() {
  clearTimeout(closing);
  shown?.note.remove();
  shown?.watch.abort();
  shown = undefined;
}

/** A finger "leaves" as soon as it lifts. @param {PointerEvent} event */
function closeSoon({ pointerType }) {
  if (pointerType === "mouse") closing = setTimeout(close, LINGER_MS);
}

/** @param {Event} event */
function open(event) {
  if (event.type === "pointerenter" && /** @type {PointerEvent} */ (event).pointerType !== "mouse") return;
  close();
  const owner = /** @type {HTMLElement} */ (event.currentTarget);
  const [spellings, meaning] = glossary().entries[owner.dataset.term ?? ""];
  const note = Object.assign(document.createElement("div"), { className: "lab meaning", popover: "manual" });
  note.setAttribute("role", "tooltip");
  note.style.colorScheme = getComputedStyle(owner).colorScheme;
  patch(note, [h("b", {}, spellings.split("|")[0]), h("p", {}, symbol(meaning))]);
  note.classList.toggle("large", Boolean(owner.closest("dialog")));
  document.body.append(note);
  note.showPopover();
  shown = { owner, note, watch: new AbortController() };
  place();

  const options = { signal: shown.watch.signal, capture: true };
  addEventListener("scroll", place, options);
  addEventListener("pointerdown", close, options);
  addEventListener("keydown", closeAtKey, options);
  addEventListener(
    "pointermove",
    ({ target }) => note.contains(/** @type {Node} */ (target)) && clearTimeout(closing),
    options,
  );
  note.onpointerleave = closeSoon;
}

/** Escape closes the note, and not the presentation under it. @param {KeyboardEvent} event */
function closeAtKey(event) {
  if (event.key === "Escape") event.preventDefault();
  close();
}

function place() {
  if (!shown?.owner.isConnected) return close();
  const { left, top, bottom } = shown.owner.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height, style } = shown.note;
  style.left = `${Math.max(Math.min(left, innerWidth - width - MARGIN), MARGIN)}px`;
  style.top = `${bottom + height + MARGIN < innerHeight ? bottom + 2 : top - height - 2}px`;
}
