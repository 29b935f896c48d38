// @ts-check
// The bar at the very top: the pages, the invitation to the tour, and the language.

import { dropDown } from "../controls/menu.js";
import { h, toggle } from "./dom.js";
import { t } from "./language.js";
import { send } from "./outbox.js";
import { replaceStreamlitWords, watchStreamlitWords } from "./streamlit_words.js";

/** @typedef {{ path: string, title: string, place: string }} Page */
/** @typedef {{ pages: Page[], page: string, languages: Record<string, string>, language: string }} Navigation */

watchStreamlitWords();

/** @param {Event} event */
const closeMenu = ({ target }) => /** @type {any} */ (target).closest("[popover]")?.hidePopover();

/** @param {string} wide @param {string} narrow */
const bySize = (wide, narrow) => [h("span.wide", {}, wide), h("span.narrow", {}, narrow)];

/** Streamlit keeps its choice of colours for each address, and reads it when the page is loaded.
 * @param {string} path */
const coloursKey = (path) => `stActiveTheme-${new URL(path, location.href).pathname}-v2`;

function chosenColours() {
  try {
    return JSON.parse(localStorage.getItem(coloursKey("")) ?? '"System"');
  } catch {
    return null; // storage is switched off
  }
}

/** @param {{ data: Navigation, afterDraw: (() => void)[], redraw: () => void }} view */
export default function mount(view) {
  const [more, preferences] = ["pages-menu", "language-menu"].map((id) => dropDown(view, id));
  view.afterDraw.push(replaceStreamlitWords);

  /** @param {Page} page */
  const address = (page) => (page === view.data.pages[0] ? "./" : page.path);

  /** @param {Page} page @param {unknown} [text] */
  function link(page, text = page.title) {
    /** @param {MouseEvent} event */
    function onclick(event) {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      closeMenu(event);
      send("go_to", { path: page.path });
    }
    const current = page.path === view.data.page && "page";
    return h("a", { href: address(page), class: `in-${page.place}`, "aria-current": current, onclick }, text);
  }

  /** @param {string} name */
  function chooseColours(name) {
    for (const path of ["", ...view.data.pages.map(address)])
      localStorage.setItem(coloursKey(path), JSON.stringify(name));
    location.reload();
  }

  function languageMenu() {
    const { languages, language } = view.data;
    const colours = { System: t("Same as the system"), Light: t("Light"), Dark: t("Dark") };
    const chosen = chosenColours();
    return h(
      "div",
      { onclick: closeMenu },
      Object.entries(languages).map(([code, name]) =>
        toggle(name, code === language, () => send("set_language", { language: code }), {
          class: "item",
          lang: code,
        }),
      ),
      chosen && [
        h("h3", {}, t("Colours")),
        Object.entries(colours).map(([name, title]) =>
          toggle(title, name === chosen, () => chooseColours(name), { class: "item" }),
        ),
      ],
    );
  }

  return () => {
    const { pages, page, languages, language } = view.data;
    const at = (/** @type {string} */ place) => pages.filter((each) => each.place === place);
    const shown = pages.find(({ path }) => path === page) ?? pages[0];
    const isUnderMore = shown.place === "more";
    const label = bySize(isUnderMore ? shown.title : t("More"), shown.title);
    const invitation = (/** @type {Page} */ each) =>
      link(each, bySize(each === shown ? each.title : t("New to word2vec? Take the tour"), each.title));
    return h(
      "nav.top-bar",
      { "aria-label": t("Pages") },
      h("span.brand", {}, "CBOW Lab"),
      at("bar").map((each) => link(each)),
      more(label, { "data-current": isUnderMore }, () => pages.map((each) => link(each))),
      h("span.gap"),
      at("invitation").map(invitation),
      preferences(
        bySize(languages[language], language.toUpperCase()),
        { title: t("Language and colours") },
        languageMenu,
      ),
    );
  };
}
