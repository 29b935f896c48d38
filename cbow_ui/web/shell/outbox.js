// @ts-check
// Every view's actions go to Python through this one numbered queue. The whole queue is posted each
// time, until it is answered, because Streamlit keeps only the last of several quick messages.

/** @typedef {{ number: number, name: string, details: Record<string, any>, page?: string | null }} Action */

export class Outbox {
  /** @type {Action[]} The actions whose effect the browser has not stored yet. */
  actions = [];
  /** The numbers of the last action that was made, and of the last that Python has carried out. */
  count = 0;
  handled = 0;
  /** @type {string | null} The page on show. */
  page = null;
  /** @type {string | number | null} A name for the oldest post that has had no answer. */
  awaited = null;
  /** @type {((action: Action) => void)[]} */
  listeners = [];
  /** An action that passes one of these waits for a pause, since the browser already shows its effect.
   * @type {((action: Action) => unknown)[]} */
  holdTests = [];

  /** @param {string} name @param {Action["details"]} [details] */
  send(name, details = {}) {
    const action = { number: ++this.count, name, details, page: this.page };
    this.actions.push(action);
    for (const listener of this.listeners) listener(action);
    return action.number;
  }

  get unanswered() {
    return this.actions.filter((action) => action.number > this.handled);
  }

  /** @param {number} upTo */
  forget(upTo) {
    this.actions = this.actions.filter((action) => action.number > upTo);
  }

  /** Go on from where the tab was before it was loaded again.
   * @param {Action[]} earlier @param {number} stored The number of the last action whose effect is stored. */
  resume(earlier, stored) {
    const since = this.actions;
    [this.actions, this.count] = [[...earlier], Math.max(stored, earlier.at(-1)?.number ?? 0)];
    for (const action of since) this.actions.push({ ...action, number: ++this.count });
  }
}

export const outbox = new Outbox();

/** Call the Python action of this name. Returns its number, to compare with `handled`. */
export const send = outbox.send.bind(outbox);

/** @param {(action: Action) => void} listener */
export const onSend = (listener) => outbox.listeners.push(listener);
