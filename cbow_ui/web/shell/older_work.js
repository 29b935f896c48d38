// @ts-check
// Finds what earlier releases kept in this browser. cbow_ui/shell/migration.py reads it.

import { attempt, PREFIX } from "./tab.js";

/** @typedef {{ name: string, work: object, actions: object[], remove(): unknown }} OlderWork */

// Version 1 had one value in a tab's sessionStorage.
const VERSION_1 = `${PREFIX}work`;
// Version 2 had a note for each tab in localStorage, and the tab's patches in this database.
const NOTE = `${PREFIX}note `;
export const OLDER_DATABASE = "cbow-lab";

/** This tab's own work comes first, then the latest.
 * @param {import("./tab.js").Tab} tab @param {import("./database.js").Database} database
 * @returns {Promise<OlderWork[]>} */
export async function olderWork({ host, source }, database) {
  const work = attempt(() => JSON.parse(host.sessionStorage.getItem(VERSION_1) ?? ""));
  const remove = () => host.sessionStorage.removeItem(VERSION_1);
  const found = work ? [{ name: VERSION_1, work, actions: [], remove }] : [];

  const keys = attempt(() => Object.keys(host.localStorage))?.filter((key) => key.startsWith(NOTE)) ?? [];
  const notes = keys.map((key) => ({
    ...attempt(() => JSON.parse(host.localStorage.getItem(key) ?? "")),
    id: key.slice(NOTE.length),
  }));
  const rank = (/** @type {any} */ note) => (note.id === source ? 2 : note.title ? 1 : 0);
  for (const { id, actions = [], continued } of notes.sort((a, b) => rank(b) - rank(a) || b.time - a.time)) {
    const remove = async () => {
      await database.transact((records) => records.remove([id]));
      host.localStorage.removeItem(NOTE + id);
    };
    const records = await database.transact((records) => records.all([id]));
    // Past a write that failed, the patches no longer fit.
    const patches = records.filter(([[, place]], index) => place === index).map(([, { patch }]) => patch);
    // Work that was continued in another tab is all there in that tab's document.
    if (patches.length && (!continued || id === source))
      found.push({ name: id, work: { patches }, actions, remove });
    else await remove();
  }
  return found;
}
