// @ts-check
// The tour's frame: the screen on show, and the ways to another, on the page or presented.

import { useStyles } from "../shell/bridge.js";
import { button, classes, h, isTyping } from "../shell/dom.js";
import { t } from "../shell/language.js";
import { send } from "../shell/outbox.js";
import { keyStep, presentation } from "../shell/presenting.js";
import { ending } from "./ending.js";
import { forgetViews, innerView } from "./inner.js";
import { screenView } from "./screen.js";

/**
 * @typedef {object} Tour
 * @property {{ name: string, title: string }[]} stops
 * @property {string} place A stop's name, or END.
 * @property {string[]} solved
 * @property {boolean} isOpen Whether edits go to the tour's lesson.
 * @property {boolean} isTouched
 * @property {number} handled
 * @property {import("./screen.js").Screen | null} screen
 * @property {import("../sheet/optimistic_edits.js").Content} sheet
 */

await Promise.all(["tour/tour.css", "controls/game.css", "player/player.css"].map(useStyles));

const END = "end";

/** @param {{ root: HTMLElement, data: Tour, onData: Function[], afterDraw: Function[], redraw(): void, listen: Function }} view */
export default function mount(view) {
  const names = [...view.data.stops.map(({ name }) => name), END];
  let isPresenting = false;
  // The numbers of the last actions sent, so that quick presses add up and nothing is asked for twice.
  let turning = { to: 0, number: 0 };
  let [opening, leaving] = [0, 0];
  let drawnPlace = view.data.place;
  const isAwaited = (/** @type {number} */ number) => number > view.data.handled;
  const index = () => (isAwaited(turning.number) ? turning.to : names.indexOf(view.data.place));

  function open() {
    if (!view.data.isOpen && ![opening, leaving].some(isAwaited)) opening = send("open_tour");
  }
  open();
  forgetViews("screen", "player");
  view.onData.push((/** @type {Tour} */ before) => {
    if (before.place !== view.data.place) forgetViews("screen", "player");
    open();
  });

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
    const isBusy = isTyping(event) || target.matches("td, .scroller, [role=menu] *");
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

  function pager() {
    const { stops, solved, place } = view.data;
    const at = index();
    const dot = (/** @type {Tour["stops"][0]} */ { name, title }, /** @type {number} */ number) =>
      button(solved.includes(name) ? "✓" : number + 1, () => turn(number), {
        title,
        "aria-label": title,
        "aria-current": number === at && "step",
        tabindex: -1,
      });
    return h(
      "nav.tour-pager",
      { "aria-label": t("The tour") },
      button(t("← Previous"), () => turn(at - 1), { disabled: at === 0 }),
      h("span.dots", {}, stops.map(dot)),
      h(
        "span.count",
        {},
        at < stops.length && t("{number} of {count}", { number: at + 1, count: stops.length }),
      ),
      button(t("Next →"), () => turn(at + 1), {
        class: classes({ primary: solved.includes(place) }),
        disabled: at === stops.length,
      }),
    );
  }

  function screen() {
    const { stops, place, solved, screen, sheet, isTouched } = view.data;
    if (!screen) return ending(leave);
    const { title } = stops[names.indexOf(place)];
    const data = { ...sheet, screen, place, title, isTouched, isSolved: solved.includes(place) };
    return innerView("screen", screenView, data, place);
  }

  const heading = () =>
    h(
      "div.row.tour-head",
      {},
      h(
        "span",
        {},
        h("b", {}, t("word2vec in fifteen minutes")),
        " ",
        h("span.hint", {}, t("Your own lesson is untouched.")),
      ),
      h(
        "span.group.end",
        {},
        button(t("Back to my lesson"), () => leave("leave_tour"), { class: "quiet" }),
        button(t("Keep this"), () => leave("leave_tour", { keeping: true }), {
          class: "quiet",
          title: t("Add this to your lessons"),
        }),
        button(t("Present"), () => present(true), {}),
      ),
    );

  return () =>
    h(
      "div.tour",
      { inert: isAwaited(leaving) },
      isPresenting
        ? presentation({ top: pager(), content: screen(), close: () => present(false) })
        : [heading(), screen(), pager()],
    );
}
