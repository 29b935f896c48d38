// @ts-check
// The tour: a few sentences and one thing to try, above a figure. It is on the page, or presented.

import { useStyles } from "../shell/bridge.js";
import { button, classes, h, isTyping, symbol, withSymbols } from "../shell/dom.js";
import { explained } from "../shell/glossary.js";
import { t } from "../shell/language.js";
import { send } from "../shell/outbox.js";
import { keyStep, presentation } from "../shell/presenting.js";
import { terms } from "../shell/terms.js";
import { FIGURES } from "./figures.js";
import { isMet } from "./goals.js";
import { InnerView } from "./inner.js";

/**
 * @typedef {object} Screen
 * @property {string} title
 * @property {string[]} says
 * @property {string} asks
 * @property {import("./goals.js").Goal | null} goal
 * @property {string | null} answer
 * @property {string} kind Of its figure.
 *
 * @typedef {object} Tour
 * @property {{ name: string, title: string }[]} stops
 * @property {string} place A stop's name.
 * @property {string[]} solved
 * @property {boolean} isOpen Whether edits go to the tour's lesson.
 * @property {boolean} isTouched
 * @property {number} handled
 * @property {Screen} screen
 * @property {Record<string, any> | null} figure
 */

await Promise.all(["sheet/picture.css", "player/player.css", "tour/tour.css"].map(useStyles));

const glossary = () =>
  h(
    "details.glossary",
    {},
    h("summary", {}, t("Glossary")),
    h(
      "dl",
      {},
      Object.values(terms()).map(([spellings, meaning]) =>
        h("div", {}, h("dt", {}, spellings.split("|")[0]), h("dd", {}, symbol(meaning))),
      ),
    ),
  );

/** @param {{ root: HTMLElement, data: Tour, onData: Function[], afterDraw: Function[], redraw(): void, listen: Function }} view */
export default function mount(view) {
  const names = view.data.stops.map(({ name }) => name);
  const inner = new InnerView();
  let isPresenting = false;
  // The numbers of the last actions sent, so that quick presses add up and nothing is asked for twice.
  let turning = { to: 0, number: 0 };
  let [opening, leaving, solving] = [0, 0, 0];
  let drawnPlace = view.data.place;
  const isAwaited = (/** @type {number} */ number) => number > view.data.handled;
  const index = () => (isAwaited(turning.number) ? turning.to : names.indexOf(view.data.place));

  function open() {
    if (!view.data.isOpen && ![opening, leaving].some(isAwaited)) opening = send("open_tour");
  }
  open();
  view.onData.push(open);

  /** @param {number} to */
  function turn(to) {
    if (!names[to] || to === index()) return;
    turning = { to, number: send("turn_tour", { name: names[to] }) };
    view.redraw();
  }

  /** @param {string} action @param {object} [details] */
  function leave(action, details) {
    leaving = send(action, details);
    isPresenting = false;
    view.redraw();
  }

  /** @param {boolean} on */
  function present(on) {
    isPresenting = on;
    view.redraw();
  }

  view.listen("keydown", (/** @type {KeyboardEvent} */ event) => {
    const target = /** @type {Element} */ (event.target);
    const isBusy = isTyping(event) || target.matches("td, .scroller, [data-point], [role=menu] *");
    const turns = event.key?.startsWith("Page")
      ? isPresenting
      : !isBusy && (isPresenting || /Left|Right/.test(event.key));
    if (!turns || !keyStep(event)) return;
    event.preventDefault();
    turn(index() + keyStep(event));
  });

  view.afterDraw.push(() => {
    if (drawnPlace === view.data.place) return;
    drawnPlace = view.data.place;
    view.root.querySelector("h2")?.focus({ preventScroll: true });
    (view.root.querySelector(".screen") ?? view.root).scrollIntoView();
  });

  /** @param {string} place @param {import("./goals.js").State} state */
  function report(place, state) {
    const { screen, solved } = view.data;
    if (place !== view.data.place || solved.includes(place) || [solving, turning.number].some(isAwaited))
      return;
    if (screen.goal && isMet(screen.goal, state)) solving = send("solve_in_tour", { name: place });
  }

  function pager() {
    const { stops, solved, place } = view.data;
    const at = index();
    const dot = (/** @type {Tour["stops"][0]} */ { name, title }, /** @type {number} */ number) =>
      button(solved.includes(name) ? "✓" : number + 1, () => turn(number), {
        title,
        "aria-label": `${number + 1}. ${title}`,
        "aria-current": number === at && "step",
        tabindex: -1,
      });
    const isLast = at === stops.length - 1;
    return h(
      "nav.tour-pager",
      { "aria-label": t("The tour") },
      button(t("← Previous"), () => turn(at - 1), { disabled: at === 0 }),
      h("span.dots", {}, stops.map(dot)),
      h("span.count", {}, t("{number} of {count}", { number: at + 1, count: stops.length })),
      !isPresenting && button(t("Present"), () => present(true), { class: "present" }),
      isLast
        ? button(t("Open the Walkthrough"), () => leave("leave_tour"), { class: "primary", key: "leave" })
        : button(t("Next →"), () => turn(at + 1), { class: classes({ primary: solved.includes(place) }) }),
    );
  }

  const waysOn = () =>
    h(
      "p.group",
      {},
      button(t("Try a practice problem"), () => leave("practise_after_tour")),
      button(t("Keep this"), () => leave("leave_tour", { keeping: true }), {
        title: t("Add this to your lessons"),
      }),
      button(t("Start the tour again"), () => send("restart_tour")),
    );

  function screen() {
    const { place, solved, figure, isTouched } = view.data;
    const { title, says, asks, answer, kind } = view.data.screen;
    const isLast = place === names.at(-1);
    return h(
      "article.screen",
      { "data-screen": place },
      h(
        "div.text",
        {},
        h("h2", { tabindex: -1 }, title),
        says.map((text) => h("p", {}, explained(text))),
      ),
      h(
        "div.task",
        {},
        h(
          "p.asks",
          {},
          h("b", {}, t("Try it")),
          button(t("Reset this screen"), () => send("turn_tour", { name: place }), {
            class: "quiet idle-hides",
            disabled: !isTouched,
          }),
          h("span", {}, withSymbols(asks)),
        ),
        isLast && waysOn(),
      ),
      h("div.answer", { role: "status" }, answer && solved.includes(place) && h("p", {}, explained(answer))),
      // While a turn is on its way, an edit would reach the next screen's lesson.
      h(
        "div.figure",
        { inert: isAwaited(turning.number) },
        figure && inner.draw(place, (each) => FIGURES[kind](each, (state) => report(place, state)), figure),
      ),
      isLast && glossary(),
    );
  }

  return () =>
    h(
      "div.tour",
      { inert: isAwaited(leaving) },
      isPresenting
        ? presentation({ top: pager(), content: screen(), close: () => present(false) })
        : [screen(), pager()],
    );
}
