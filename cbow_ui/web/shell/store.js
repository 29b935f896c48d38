// @ts-check
// The person's work in the browser's database, which all tabs share. cbow_ui/shell/saving.py gives its shape.
//
// Each entry has a stamp that changes with it. If a tab writes an entry that another tab has changed in the
// meantime, its version is stored as a copy, so that neither is lost.

import { patched } from "./patches.js";
import { randomId } from "./tab.js";

/**
 * @import { Records } from "./database.js"
 * @typedef {{ lesson?: string, preview?: string | null, entries?: object, handled?: number, time?: number }} TabRecord
 * @typedef {{ version?: number, entries?: Record<string, any>, preferences?: object, tab?: TabRecord }} Document
 * @typedef {{ document: Document, stamps: Record<string, string>, tabs: Record<string, TabRecord> }} Reading
 */

const MONTH_MS = 30 * 24 * 60 * 60 * 1000;

/** Write what differs, as one record for each value that lies `depth` keys down.
 * @param {Records} records @param {string[]} path @param {any} old @param {any} now @param {number} depth */
function writeChanges(records, path, old, now, depth) {
  if (old === now) return;
  if (now === undefined) return records.remove(path);
  if (depth === 0) return records.put(path, now);
  for (const key of Object.keys({ ...old, ...now }))
    writeChanges(records, [...path, key], old?.[key], now[key], depth - 1);
}

export class Store {
  /** @type {Document} With every patch so far. */
  document = {};
  /** Whether the last write was refused. */
  hasFailed = false;
  /** @type {Document} As it was last written. */
  #written = {};
  /** @type {Reading["stamps"]} */
  #stamps = {};
  /** @type {Record<string, string>} The ids of the copies that entries are stored as. */
  #copies = {};
  /** @type {Record<string, TabRecord>} Other tabs' records, to go with the next write. */
  #otherTabs = {};
  /** @type {Promise<unknown>} */
  #writing = Promise.resolve();

  /** @param {import("./database.js").Database} database @param {import("./tab.js").Tab} tab */
  constructor(database, tab) {
    this.database = database;
    this.tab = tab;
  }

  /** What is stored now. If this tab holds more than could be stored, it is what the tab holds.
   * @returns {Promise<Reading>} */
  async read() {
    await this.#writing;
    const held = { document: this.document, stamps: this.#stamps, tabs: {} };
    if (this.hasFailed) return held;
    try {
      const records = await this.database.transact((records) => records.all());
      const { stamps = {}, tabs = {}, ...document } = patched(/** @type {any} */ ({}), records);
      const tab = this.#withCopies(this.document.tab, this.#copies) ?? this.#firstView(tabs);
      return { document: tab ? { ...document, tab } : document, stamps, tabs };
    } catch {
      this.hasFailed = true;
      return held;
    }
  }

  /** A reloaded or duplicated tab shows what it showed. A new one shows the lesson that was last used.
   * @param {Record<string, TabRecord>} tabs @returns {TabRecord | undefined} */
  #firstView(tabs) {
    const { id, source } = this.tab;
    if (tabs[id]) return tabs[id];
    const [latest] = Object.values(tabs).sort((a, b) => Number(b.time) - Number(a.time));
    const { lesson, entries, preview } = tabs[source ?? ""] ?? { ...latest, preview: null };
    return lesson ? { lesson, entries, preview } : undefined;
  }

  /** Go on from a reading that the server has taken over.
   * @param {Reading} reading @param {Record<string, TabRecord>} otherTabs */
  adopt({ document, stamps }, otherTabs) {
    Object.assign(this.#otherTabs, otherTabs);
    if (document === this.document) return;
    [this.document, this.#written, this.#stamps, this.#copies] = [document, document, stamps, {}];
  }

  /** Gives what the write did, or null if it was refused. @param {import("./patches.js").Patch} patch */
  apply(patch) {
    this.document = patched(this.document, patch);
    const written = this.#writing.then(() => this.#write());
    this.#writing = written;
    return written;
  }

  async #write() {
    const [old, now] = [this.#written, this.document];
    const [stamps, copies] = [{ ...this.#stamps }, { ...this.#copies }];
    try {
      await this.database.transact(async (records) => {
        records.put(["version"], now.version);
        writeChanges(records, ["preferences"], old.preferences, now.preferences, 1);
        const ids = Object.keys({ ...old.entries, ...now.entries });
        for (const id of ids.filter((id) => old.entries?.[id] !== now.entries?.[id]))
          await this.#writeEntry(records, id, old.entries?.[id], now.entries?.[id], stamps, copies);
        for (const [id, record] of Object.entries(this.#otherTabs)) records.put(["tabs", id], record);
        records.put(["tabs", this.tab.id], { ...this.#withCopies(now.tab, copies), time: Date.now() });
        // A closed tab's record may hold a preview of the lesson that was deleted.
        if (ids.some((id) => !now.entries?.[id])) await this.#dropTabs(records, Infinity);
      });
    } catch {
      this.hasFailed = true;
      return null;
    }
    const madeCopy = Object.keys(copies).some((id) => copies[id] !== this.#copies[id]);
    [this.#written, this.#stamps, this.#copies, this.#otherTabs] = [now, stamps, copies, {}];
    this.hasFailed = false;
    const isShared = old.entries !== now.entries || old.preferences !== now.preferences;
    return { handled: now.tab?.handled ?? 0, madeCopy, isShared };
  }

  /** @param {Records} records @param {string} id @param {any} old @param {any} now
   * @param {Reading["stamps"]} stamps @param {Record<string, string>} copies */
  async #writeEntry(records, id, old, now, stamps, copies) {
    const stamp = await records.get(["stamps", copies[id] ?? id]);
    const isOnlyMoved = old && now && ["now", "past", "future"].every((part) => old[part] === now[part]);
    if (isOnlyMoved) return stamp && writeChanges(records, ["entries", copies[id] ?? id], old, now, 2);
    const isAsKnown = stamp === stamps[id];
    if (!isAsKnown && !now) return;
    if (!isAsKnown && stamp) copies[id] = randomId();
    const home = copies[id] ?? id;
    writeChanges(records, ["entries", home], isAsKnown ? old : undefined, now, 2);
    if (now) records.put(["stamps", home], (stamps[id] = randomId()));
    else {
      records.remove(["stamps", home]);
      delete stamps[id];
    }
  }

  /** @param {TabRecord | undefined} tab @param {Record<string, string>} copies */
  #withCopies(tab, copies) {
    const home = (/** @type {any} */ id) => copies[id] ?? id;
    return tab && { ...tab, lesson: home(tab.lesson), preview: home(tab.preview) };
  }

  /** Forget what tabs had open a month ago. */
  tidy() {
    return this.database
      .transact((records) => this.#dropTabs(records, Date.now() - MONTH_MS))
      .catch(() => {});
  }

  /** A tab that is still open writes its record again. @param {Records} records @param {number} before */
  async #dropTabs(records, before) {
    const needed = [this.tab.id, ...this.tab.othersWithActions()];
    for (const [[, id], { time }] of await records.all(["tabs"]))
      if (time < before && !needed.includes(id)) records.remove(["tabs", id]);
  }
}
