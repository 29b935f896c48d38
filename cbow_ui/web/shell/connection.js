// @ts-check
// Between the browser's store and a session of the server: actions go out, and patches come back. A greeting
// hands over the whole document, to each new session and after another tab has changed it.

import { pieces } from "./patches.js";

/**
 * @typedef {object} Reply What cbow_ui/shell/sync.py sends about the work.
 * @property {string} session
 * @property {string | null} page
 * @property {number} greeting The greeting that the session is receiving.
 * @property {number} pieces How many pieces of it the session has.
 * @property {number} greeted The last greeting that it has taken.
 * @property {string[]} migrated
 * @property {boolean} unreadable
 * @property {number} handled
 * @property {{ number: number, patch: import("./patches.js").Patch }[]} patches
 */
/** @typedef {{ number: number, pieces?: string[], posted?: number, reading?: import("./store.js").Reading }} Greeting */

// Streamlit closes the connection at a message of 25 MB.
const PIECE_CHARACTERS = 4_000_000;
// The last post, and each patch until it is confirmed, travel again with every rerun. Past this size, that
// is worth a post of its own.
const BULKY_CHARACTERS = 50_000;
const PAUSE_MS = 500;
const LONGEST_WAIT_MS = 3000;

const isBulky = (/** @type {unknown} */ value) => JSON.stringify(value).length > BULKY_CHARACTERS;

export class Connection {
  /** Whether another tab has changed the stored work since this one read it. */
  isBehind = false;
  /** Whether this tab's version of a lesson was stored as a copy. */
  madeCopy = false;
  onChange = () => {};
  /** @type {Reply | undefined} */
  #reply;
  /** @type {number | null} The last patch received. Null until the session has the person's work. */
  #saved = null;
  /** @type {Greeting | null} */
  #greeting = null;
  #greetings = 0;
  #postWasBulky = false;
  #actionsAreKept = true;
  #isStopped = false;
  /** @type {ReturnType<typeof setTimeout>[]} */
  #timers = [];
  /** What earlier releases and closed tabs have left, until a session has taken it in. */
  #older = /** @type {import("./older_work.js").OlderWork[]} */ ([]);
  #closed = /** @type {string[]} */ ([]);
  /** @type {(() => unknown)[]} Removes those leftovers, once what came of them is stored. */
  #cleanUp = [];

  /** @param {import("./outbox.js").Outbox} outbox @param {import("./store.js").Store} store
   * @param {(message: object) => void} deliver */
  constructor(outbox, store, deliver) {
    this.outbox = outbox;
    this.store = store;
    this.tab = store.tab;
    this.deliver = deliver;
  }

  /** @param {import("./older_work.js").OlderWork[]} older */
  async start(older) {
    [this.#older, this.#closed] = [older, await this.tab.closedWithActions()];
    const { tabs } = await this.store.read();
    this.outbox.resume(this.tab.actions(), tabs[this.tab.id]?.handled ?? 0);
    this.outbox.listeners.push((action) => this.#take(action));
  }

  /** Store nothing more. */
  stop() {
    this.#isStopped = true;
  }

  /** Until then, what the page shows is not the person's work. */
  get isRestored() {
    return this.#saved !== null;
  }

  get cannotStore() {
    return this.store.hasFailed || !this.#actionsAreKept || this.#isStopped;
  }

  /** @param {import("./outbox.js").Action} action */
  #take(action) {
    this.#keepActions();
    if (!this.outbox.holdTests.some((test) => test(action))) return this.post();
    const [longest = setTimeout(() => this.post(), LONGEST_WAIT_MS), pause] = this.#timers;
    clearTimeout(pause);
    this.#timers = [longest, setTimeout(() => this.post(), PAUSE_MS)];
  }

  #keepActions() {
    const before = this.#actionsAreKept;
    this.#actionsAreKept = this.#isStopped || this.tab.keepActions(this.outbox.actions);
    if (before !== this.#actionsAreKept) this.onChange();
  }

  /** Post the actions that wait for a pause, if there are any. */
  hurry() {
    if (this.#timers.length) this.post();
  }

  post() {
    for (const timer of this.#timers.splice(0)) clearTimeout(timer);
    if (!this.#reply) return;
    if (this.#greeting) return this.#postPiece(this.#greeting, this.#reply);
    const actions = this.outbox.unanswered;
    this.outbox.awaited = actions[0]?.number ?? null;
    this.#send({ saved: this.#saved, actions });
  }

  /** @param {Greeting} greeting @param {Reply} reply */
  #postPiece(greeting, reply) {
    const number = reply.greeting === greeting.number ? reply.pieces : 0;
    if (!greeting.pieces?.[number]) return;
    const [piece, last] = [greeting.pieces[number], number === greeting.pieces.length - 1];
    [greeting.posted, this.outbox.awaited] = [number, `${greeting.number} ${number}`];
    this.#send({ greeting: greeting.number, piece, number, last });
  }

  /** @param {object} message */
  #send(message) {
    this.#postWasBulky = isBulky(message);
    this.deliver({ session: this.#reply?.session, tab: this.tab.id, ...message });
  }

  /** Take in what other tabs have changed. */
  async catchUp() {
    if (this.isBehind && this.#reply && !this.#greeting && !this.#isStopped) await this.#greet();
  }

  async #greet() {
    /** @type {Greeting} */
    const greeting = (this.#greeting = { number: ++this.#greetings });
    this.isBehind = false;
    const reading = await this.store.read();
    if (greeting !== this.#greeting) return;
    const { document, tabs } = reading;
    if (!this.isRestored && !document.version && !this.#older.length && !this.#closed.length) {
      [this.#greeting, this.#saved] = [null, 0];
      return this.#follow(true);
    }
    const closed = this.#closed.map((id) => ({
      tab: tabs[id] ?? { ...document.tab, handled: 0 },
      actions: this.tab.actions(id),
    }));
    const { actions, handled } = this.outbox;
    const content = { document, saved: this.#saved, actions, handled, closed, older: this.#older };
    Object.assign(greeting, { reading, pieces: pieces(content, PIECE_CHARACTERS) });
    this.post();
  }

  /** @param {Reply} reply @param {boolean} [isNewPage] A new page may have missed what was posted to the last. */
  async receive(reply, isNewPage = false) {
    const [before, greeting] = [this.#reply, this.#greeting];
    [this.#reply, this.outbox.page] = [reply, reply.page];
    if (reply.session !== before?.session) {
      this.#saved = null;
      return this.#greet();
    }
    if (!greeting) return this.#follow(isNewPage && this.outbox.unanswered.length > 0);
    if (greeting.reading && reply.greeted === greeting.number) {
      this.#adopt(greeting.reading, reply);
      return this.#follow(this.outbox.actions.some(({ number }) => number > reply.handled));
    }
    // The session changed the work before it had the greeting, which is therefore out of date.
    if (this.isRestored && this.#fresh(reply).length) return Promise.all([this.#store(reply), this.#greet()]);
    if (isNewPage || (reply.greeting === greeting.number && reply.pieces !== greeting.posted)) this.post();
  }

  /** @param {import("./store.js").Reading} reading @param {Reply} reply */
  #adopt(reading, { unreadable, migrated }) {
    [this.#greeting, this.outbox.awaited] = [null, null];
    this.#saved ??= 0;
    if (unreadable) return this.stop();
    const done = this.#closed.map((id) => {
      this.#cleanUp.push(() => this.tab.keepActions([], id));
      return [id, { time: 0, ...reading.tabs[id], handled: this.tab.actions(id).at(-1)?.number }];
    });
    for (const { name, remove } of this.#older) if (migrated.includes(name)) this.#cleanUp.push(remove);
    [this.#older, this.#closed] = [[], []];
    this.store.adopt(reading, Object.fromEntries(done));
    // Another tab may have dropped this one's record.
    if (!this.#fresh(/** @type {Reply} */ (this.#reply)).length) this.store.apply([]);
  }

  /** @param {Reply} reply */
  #fresh({ patches }) {
    return patches.filter(({ number }) => number > (this.#saved ?? 0));
  }

  /** @param {boolean} mustPost */
  async #follow(mustPost) {
    const reply = /** @type {Reply} */ (this.#reply);
    const { outbox } = this;
    outbox.handled = reply.handled;
    if (Number(outbox.awaited) <= reply.handled)
      outbox.awaited = this.#timers.length ? null : (outbox.unanswered[0]?.number ?? null);
    const carriesBulk = this.#postWasBulky || (this.#fresh(reply).length > 0 && isBulky(reply.patches));
    const storing = this.#store(reply);
    if (mustPost || (carriesBulk && !outbox.unanswered.length)) this.post();
    this.onChange();
    await storing;
    if (this.isBehind && this.madeCopy) await this.catchUp();
  }

  /** @param {Reply} reply */
  async #store(reply) {
    const fresh = this.#fresh(reply);
    if (!fresh.length) return;
    this.#saved = fresh[fresh.length - 1].number;
    if (this.#isStopped) return;
    const hadFailed = this.store.hasFailed;
    const written = await this.store.apply(fresh.flatMap(({ patch }) => patch));
    if (written) {
      this.outbox.forget(written.handled);
      this.#keepActions();
      if (written.isShared) this.tab.announce("changed");
      if (written.madeCopy) this.madeCopy = this.isBehind = true;
      await Promise.allSettled(this.#cleanUp.splice(0).map(async (remove) => remove()));
    }
    if (hadFailed !== this.store.hasFailed || written?.madeCopy) this.onChange();
  }
}
