// @ts-check
// Rebuilds a view's content from what changed, as cbow_ui/shell/changes.py sends it.

import { patched } from "./patches.js";

/** @typedef {{ version: number, base: number | null, changes: import("./patches.js").Patch }} Changes */

/** The contents that one session of the server has sent. */
export class Received {
  /** For each view, its latest version, and those that the server has been told of and may yet build on.
   * @type {Map<string, { latest: number, named: Set<number>, contents: Map<number, unknown> }>} */
  #views = new Map();

  /** @param {string} view @param {Changes} message @returns {unknown} undefined if its base is not here. */
  take(view, { version, base, changes }) {
    const { named = new Set(), contents = new Map() } = this.#views.get(view) ?? {};
    if (base !== null && !contents.has(base)) return undefined;
    const content = patched(contents.get(base), changes);
    for (const each of contents.keys()) if (!named.has(each) || each < (base ?? 0)) contents.delete(each);
    contents.set(version, content);
    this.#views.set(view, {
      latest: version,
      named: new Set([...named].filter((each) => contents.has(each))),
      contents,
    });
    return content;
  }

  /** The latest version of each view, to tell the server of. */
  name() {
    for (const { latest, named } of this.#views.values()) named.add(latest);
    return Object.fromEntries([...this.#views].map(([view, { latest }]) => [view, latest]));
  }
}
