// A browser's storage and channels in memory, under the real store and connection.

import { Connection } from "../../../cbow_ui/web/shell/connection.js";
import { olderWork } from "../../../cbow_ui/web/shell/older_work.js";
import { Outbox } from "../../../cbow_ui/web/shell/outbox.js";
import { Store } from "../../../cbow_ui/web/shell/store.js";
import { Tab } from "../../../cbow_ui/web/shell/tab.js";

export class Storage {
  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, value) {
    this[key] = value;
  }
  removeItem(key) {
    delete this[key];
  }
}

const isUnder = (path) => (record) => path.every((part, place) => record[0][place] === part);

class Database {
  records = [];
  isFull = false;
  #last = Promise.resolve();

  transact(use) {
    const done = this.#last.then(async () => {
      let records = this.records;
      const remove = (path) => (records = records.filter((record) => !isUnder(path)(record)));
      const result = await use({
        all: async (path = []) => structuredClone(records.filter(isUnder(path))),
        get: async (key) => records.find(isUnder(key))?.[1],
        put: (key, value) => {
          if (this.isFull) throw new Error("QuotaExceededError");
          records = [...remove(key), [key, structuredClone(value)]];
        },
        remove,
      });
      this.records = records;
      return result;
    });
    this.#last = done.catch(() => {});
    return done;
  }
}

export class Browser {
  database = new Database();
  olderDatabase = new Database();
  localStorage = new Storage();
  #listeners = new Map();

  /** A page that has just loaded. `posts` collects what it sends to the server. */
  async load(session = {}) {
    const listeners = [];
    const channel = {
      addEventListener: (_, listener) => listeners.push(listener),
      postMessage: (data) => {
        for (const [other, theirs] of this.#listeners)
          if (other !== channel) theirs.forEach((listener) => listener({ data }));
      },
    };
    this.#listeners.set(channel, listeners);
    const sessionStorage = Object.assign(new Storage(), session);
    const tab = new Tab({ localStorage: this.localStorage, sessionStorage }, channel);
    const [outbox, posts] = [new Outbox(), []];
    const connection = new Connection(outbox, new Store(this.database, tab), (post) => posts.push(post));
    tab.onNews = () => (connection.isBehind = true);
    await connection.start(await olderWork(tab, this.olderDatabase));
    const close = () => {
      tab.claim(false);
      this.#listeners.delete(channel);
    };
    return { connection, outbox, posts, sessionStorage, close };
  }
}
