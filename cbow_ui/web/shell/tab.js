// @ts-check
// Which tab this is, and its actions that are not in the database yet. Those wait in localStorage, which,
// unlike IndexedDB, is written before the page can go.

/** @import { Action } from "./outbox.js" */

export const PREFIX = "cbow-lab ";
const OWN = `${PREFIX}tab`;
const ACTIONS = `${PREFIX}actions `;
const ROLL_CALL_MS = 300;

export const randomId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** Storage may be forbidden, full or hold anything. @template T @param {() => T} use */
export function attempt(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

export class Tab {
  /** Called when another tab has changed the shared work, or has deleted all of it. */
  onNews = /** @type {(news: "changed" | "erased") => unknown} */ (() => {});

  /** @param {Pick<Window, "localStorage" | "sessionStorage">} host @param {BroadcastChannel} channel */
  constructor(host, channel) {
    this.host = host;
    this.channel = channel;
    const earlier = attempt(() => JSON.parse(host.sessionStorage.getItem(OWN) ?? ""));
    /** @type {string | null} This tab before a reload, or the tab that it is a duplicate of. */
    this.source = earlier?.id ?? null;
    /** @type {string} */
    this.id = earlier && !earlier.inUse ? earlier.id : randomId();
    this.claim(true);
    channel.addEventListener("message", ({ data }) => {
      if (data === "who is open") channel.postMessage({ open: this.id });
      else if (typeof data === "string") this.onNews(/** @type {any} */ (data));
    });
  }

  /** A duplicated tab inherits this record while it says that the id is in use. @param {boolean} inUse */
  claim(inUse) {
    attempt(() => this.host.sessionStorage.setItem(OWN, JSON.stringify({ id: this.id, inUse })));
  }

  /** @param {"changed" | "erased"} news */
  announce(news) {
    this.channel.postMessage(news);
  }

  /** @returns {Action[]} */
  actions(id = this.id) {
    return attempt(() => JSON.parse(this.host.localStorage.getItem(ACTIONS + id) ?? "")) ?? [];
  }

  /** Whether they were stored. @param {Action[]} actions */
  keepActions(actions, id = this.id) {
    const stored = attempt(() => {
      if (actions.length) this.host.localStorage.setItem(ACTIONS + id, JSON.stringify(actions));
      else this.host.localStorage.removeItem(ACTIONS + id);
      return true;
    });
    return stored ?? !actions.length;
  }

  othersWithActions() {
    const keys = attempt(() => Object.keys(this.host.localStorage)) ?? [];
    const ids = keys.filter((key) => key.startsWith(ACTIONS)).map((key) => key.slice(ACTIONS.length));
    return ids.filter((id) => id !== this.id);
  }

  /** The tabs that were closed before all their actions had been stored. */
  async closedWithActions() {
    const others = new Set(this.othersWithActions());
    if (!others.size) return [];
    this.channel.addEventListener("message", ({ data }) => others.delete(data.open));
    this.channel.postMessage("who is open");
    await new Promise((done) => setTimeout(done, ROLL_CALL_MS));
    return [...others];
  }
}
