// @ts-check
// Notices when the server cannot be reached. Streamlit itself notices only a connection that was closed.

import { outbox } from "./outbox.js";

const TICK_MS = 1000;
const PATIENCE_MS = 4000;

let isGone = false;
/** @type {Map<Element, () => void>} */
const followers = new Map();

export const isOffline = () => isGone;

/** Redraw a view whenever that changes. @param {{ root: Element, redraw: () => void }} view */
export const followNetwork = (view) => followers.set(view.root, view.redraw);

const isClosed = () =>
  document.querySelector("[data-test-connection-state]:not([data-test-connection-state=CONNECTED])") !== null;

async function serverAnswers() {
  const options = /** @type {const} */ ({ cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MS) });
  return (await fetch("_stcore/health", options).catch(() => null))?.ok ?? false;
}

export async function watchNetwork() {
  let [awaited, wasClosed] = [outbox.awaited, false];
  for (;;) {
    await new Promise((done) => setTimeout(done, TICK_MS));
    const isInDoubt = isGone || !navigator.onLine || (awaited !== null && awaited === outbox.awaited);
    const before = isGone;
    isGone = (wasClosed && isClosed()) || (isInDoubt && !(await serverAnswers()));
    [awaited, wasClosed] = [outbox.awaited, isClosed()];
    if (isGone === before) continue;
    for (const [root, redraw] of followers) root.isConnected ? redraw() : followers.delete(root);
  }
}
