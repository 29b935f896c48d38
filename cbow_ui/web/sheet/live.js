// @ts-check
// Keeps a view's data ahead of the server: each edit shows at once, and Python's answer takes its place.

import { followEdits, currentGesture } from "../shell/gesture.js";
import { outbox } from "../shell/outbox.js";
import { changesOf, edited, isEdit, shown, showsAtOnce, unedited } from "./optimistic_edits.js";

/** @import { Content, Edited } from "./optimistic_edits.js" */

/** The latest view to be kept live. @type {{ root: HTMLElement, data: Content } | undefined} */
let latest;

// An edit need not hurry to the server where the browser takes it, and computes all that it changes.
outbox.holdTests.push((action) => {
  const data = latest?.root.isConnected && latest.data;
  if (!data || !data.program || !data.stages || Object.values(data.program.outdates).flat().length)
    return false;
  return isEdit(action, data) && changesOf(action, data, data.evaluator);
});

/** @param {{ root: HTMLElement, data: Content, receive(data: Content): void }} view */
export function keepLive(view) {
  latest = view;
  const show = view.receive;
  let sent = view.data;
  /** @type {import("../shell/gesture.js").Action[]} */
  let waiting = outbox.unanswered;
  /** What was sent, after the actions that are waiting. @type {Edited | null} */
  let settled = null;

  /** @param {Content} content */
  function start(content) {
    sent = content;
    waiting = waiting.filter(({ number = 0 }) => number > sent.handled);
    settled = sent.program && waiting.reduce((state, each) => edited(sent, state, each), unedited(sent));
  }

  /** @param {boolean} isLocalEdit Whether an edit here is the cause, and not an answer from Python. */
  function present(isLocalEdit) {
    const gesture = currentGesture();
    const data = settled
      ? shown(sent, gesture ? edited(sent, settled, gesture) : settled)
      : { ...sent, ahead: [] };
    document.documentElement.toggleAttribute("data-ahead", data.ahead.length > 0);
    return { ...data, isLocalEdit, isMoving: Boolean(gesture) };
  }

  start(sent);
  view.data = present(false);
  view.receive = (content) => {
    start(content);
    show(present(false));
  };
  followEdits(view.root, (action) => {
    if (action && (action.number ?? 0) > sent.handled) {
      waiting.push(action);
      settled &&= edited(sent, settled, action);
    }
    if (!action || showsAtOnce(action, sent)) show(present(true));
  });
}
