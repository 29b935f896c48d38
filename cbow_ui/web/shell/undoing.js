// @ts-check

import { isTyping } from "./dom.js";
import { send } from "./outbox.js";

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
