// @ts-check
// IndexedDB, with promises. Keys are lists, so that all the records under one path can be removed together.

/**
 * @typedef {object} Records
 * @property {(path?: string[]) => Promise<[any[], any][]>} all Each key with its value, in the keys' order.
 * @property {(key: string[]) => Promise<any>} get
 * @property {(key: string[], value: unknown) => void} put
 * @property {(path: string[]) => void} remove Every record whose key starts with this path.
 */

const STORE = "work";

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** A list sorts after every string and number. @param {string[]} path */
const under = (path) => IDBKeyRange.bound(path, [...path, []]);

/** @param {IDBObjectStore} store @returns {Records} */
const recordsOf = (store) => ({
  async all(path = []) {
    const range = under(path);
    const [keys, values] = await Promise.all([result(store.getAllKeys(range)), result(store.getAll(range))]);
    return keys.map((key, place) => [/** @type {any[]} */ (key), values[place]]);
  },
  get: (key) => result(store.get(key)),
  put: (key, value) => void store.put(value, key),
  remove: (path) => void store.delete(under(path)),
});

export class Database {
  /** @param {string} name */
  constructor(name) {
    this.name = name;
  }

  /** All that `use` writes is stored, or none of it is and this rejects.
   * @template T @param {(records: Records) => T | Promise<T>} use @returns {Promise<T>} */
  async transact(use) {
    // A connection that is kept open breaks when the browser's data is cleared or a tab sleeps.
    const request = indexedDB.open(this.name, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    const connection = await result(request);
    const transaction = connection.transaction(STORE, "readwrite");
    connection.close();
    const ended = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const used = (async () => use(recordsOf(transaction.objectStore(STORE))))();
    used.catch(() => transaction.error || transaction.abort());
    return (await Promise.all([used, ended]))[0];
  }
}
