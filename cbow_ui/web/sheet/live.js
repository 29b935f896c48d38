// @ts-check
// Keeps a view's data ahead of the server: each edit shows at once, and Python's answer takes its place.

import { followEdits, inTheMaking } from "../shell/gesture.js";
import { send, unanswered } from "../shell/outbox.js";
import { editOf, foreseen } from "./optimistic_edits.js";

/** @import { Content } from "./optimistic_edits.js" */

const TOLERANCE = 1e-9;

/** @param {{ root: HTMLElement, data: Content, receive(data: Content): void }} view */
export function keepLive(view) {
  const show = view.receive;
  let sent = view.data;
  /** @type {import("../shell/gesture.js").Action[]} */
  let waiting = unanswered();
  let doubted = -1;

  /** @param {boolean} isOwn Whether the person's own hand, and not an answer, is the occasion. */
  function present(isOwn) {
    waiting = waiting.filter(({ number = 0 }) => number > sent.handled);
    const gesture = inTheMaking();
    const data = foreseen(sent, gesture ? [...waiting, gesture] : waiting);
    view.root.classList.toggle("behind", !sent.program && data.ahead.length > 0);
    document.documentElement.toggleAttribute("data-ahead", data.ahead.length > 0);
    // Python is the authority: should the two ever differ, the sheet shows its numbers.
    const isAnswered = sent.program && !sent.isAlone && !data.ahead.length;
    if (isAnswered && doubted !== sent.revision && differs(data)) {
      doubted = sent.revision;
      send("ask_for_numbers", { revision: doubted });
    }
    return { ...data, isOwn, isMoving: Boolean(gesture) };
  }

  view.data = present(false);
  view.receive = (content) => {
    sent = content;
    show(present(false));
  };
  followEdits(view.root, (action) => {
    if (action) waiting.push(action);
    if (!action || editOf(action)) show(present(true));
  });
}

/** Whether the headline, as worked here, is further from Python's than rounding could take it.
 * @param {Content} data */
const differs = ({ headline, worked }) =>
  headline.some((/** @type {import("./filling.js").Figure} */ cell) => {
    const { value = NaN } = cell;
    return !(Math.abs(worked.value(cell) - value) <= TOLERANCE * Math.max(Math.abs(value), 1));
  });
