// @ts-check
// An edit that is under way, as by a drag or a held key. Views follow it at once; Python hears only how it ended,
// which makes it one step of Undo.

import { onSend, send } from "./outbox.js";

/** @typedef {{ name: string, details: Record<string, any>, number?: number }} Action */

// Pixels that a pointer may stray within a click.
const SLACK = 4;

/** @type {Action | null} */
let current = null;
/** @type {Map<Element, (sent?: Action) => void>} */
const followers = new Map();

/** @param {Action} [sent] */
function tell(sent) {
  for (const [element, follow] of followers) {
    if (element.isConnected) follow(sent);
    else followers.delete(element);
  }
}

// Later, so that whoever sends an action has its number before any view redraws.
onSend((/** @type {Action} */ action) => queueMicrotask(() => tell(action)));

/** For as long as `element` is on the page, call `follow` as a gesture goes on, and with each action sent.
 * @param {Element} element @param {(sent?: Action) => void} follow */
export const followEdits = (element, follow) => followers.set(element, follow);

export const currentGesture = () => current;

/** @param {string} name @param {Action["details"]} details */
export function preview(name, details) {
  if (JSON.stringify(current) === JSON.stringify({ name, details })) return;
  current = { name, details };
  tell();
}

function finish() {
  const ended = current;
  current = null;
  if (ended) send(ended.name, ended.details);
}

function abandon() {
  current = null;
  tell();
}

/** Show an edit that a key makes for as long as it repeats, and send it when the key is let go.
 * @param {string} name @param {Action["details"]} details */
export function hold(name, details) {
  if (!current) {
    const watch = new AbortController();
    const end = (/** @type {Event} */ event) => {
      if (/** @type {KeyboardEvent} */ (event).repeat) return;
      watch.abort();
      finish();
    };
    for (const type of ["keyup", "keydown", "pointerdown", "blur", "pagehide"])
      addEventListener(type, end, { signal: watch.signal, capture: true });
  }
  preview(name, details);
}

/**
 * Follow a pointer that has just gone down, until it lifts. Escape takes the whole drag back.
 * @param {PointerEvent} down
 * @param {string} cursor
 * @param {(right: number, up: number) => boolean | null} isMeant Whether a move this far from the start begins
 *   the drag; null while it is too short to tell.
 * @param {(event: PointerEvent, last: PointerEvent) => void} move
 */
function follow(down, cursor, isMeant, move) {
  if (down.button !== 0 || !down.isPrimary) return;
  const watch = new AbortController();
  const options = { signal: watch.signal, capture: true };
  // One transparent layer over the page gives it the cursor, and spares it every hover.
  const cover = document.createElement("div");
  cover.style.cssText = `position:fixed;inset:0;z-index:2147483647;cursor:${cursor}`;
  let [last, began] = [down, false];

  function begin() {
    finish();
    // What is being typed elsewhere came first.
    if (down.pointerType !== "mouse") /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
    (document.querySelector("dialog[open]") ?? document.body).append(cover);
    began = true;
  }

  /** @param {() => void} ending */
  function end(ending) {
    watch.abort();
    cover.remove();
    if (began) ending();
  }

  /** @param {PointerEvent} event */
  function step(event) {
    if (event.pointerId !== down.pointerId) return;
    const meant = began || isMeant(event.clientX - down.clientX, down.clientY - event.clientY);
    if (meant === false) end(abandon);
    if (!meant) return;
    if (!began) begin();
    move(event, last);
    last = event;
  }

  /** @param {KeyboardEvent} event */
  function escape(event) {
    if (event.key !== "Escape") return;
    // It would also close a presentation.
    event.preventDefault();
    end(abandon);
  }

  addEventListener("pointermove", step, options);
  for (const type of ["pointerup", "pointercancel", "pagehide"])
    addEventListener(type, () => end(finish), options);
  addEventListener("keydown", escape, options);
}

/** A move that starts mostly up or down is a scroll or a slip of the hand, and never becomes a drag.
 * @param {number} right @param {number} up */
export function isSideways(right, up) {
  const lead = Math.abs(right) - Math.abs(up);
  return lead >= SLACK ? true : Math.abs(up) >= 2 * SLACK && lead < 0 ? false : null;
}

/** A sideways drag. `move` is told how far to the right each step came, and calls `preview`.
 * @param {PointerEvent} down @param {(pixels: number, event: PointerEvent) => void} move */
export const drag = (down, move) =>
  follow(down, "ew-resize", isSideways, (event, last) => move(event.clientX - last.clientX, event));

/** A drag in any direction. `move` is told how far it has come from the start, and calls `preview`.
 * @param {PointerEvent} down @param {(right: number, up: number) => void} move */
export const dragFreely = (down, move) =>
  follow(
    down,
    "grabbing",
    (right, up) => Math.hypot(right, up) >= SLACK || null,
    (event) => move(event.clientX - down.clientX, down.clientY - event.clientY),
  );
