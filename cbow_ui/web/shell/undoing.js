// @ts-check

import { isTyping } from "./dom.js";
import { send } from "./outbox.js";

/** @typedef {{ undo: boolean, redo: boolean, restore: boolean }} Can Which ways through the history are open. */

/** As the server's last answer had it. The lesson bar is not sent again after an edit, so it looks here. */
export const undoing = { can: /** @type {Can | null} */ (null), onChange() {} };

/** @param {Can} can */
export function followHistory(can) {
  if (JSON.stringify(can) === JSON.stringify(undoing.can)) return;
  undoing.can = can;
  undoing.onChange();
}

/** Ctrl+Z and Ctrl+Y, except in a field whose own typing they would take back.
 * @param {{ listen(type: string, handler: (event: KeyboardEvent) => void): void }} view */
export function listenForUndo(view) {
  view.listen("keydown", (event) => {
    const key = event.key?.toLowerCase();
    const inUntouchedCell = /** @type {Element} */ (event.target).matches?.("input[data-untouched]");
    if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
    if (isTyping(event) && !inUntouchedCell) return;
    event.preventDefault();
    send(key === "y" || event.shiftKey ? "redo" : "undo");
  });
}
