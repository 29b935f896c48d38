// @ts-check
// Fetches each file that the server has made, and hands it to the person.

/** @typedef {{ address: string, name: string, mime: string }} MadeFile */

const TIME_TO_SAVE_MS = 60_000;
const begun = new Set();

/** Rejects if the file could not be fetched. @param {MadeFile} file */
export async function deliver({ address, name, mime }) {
  if (begun.has(address)) return;
  begun.add(address);
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  const href = URL.createObjectURL(new Blob([await response.blob()], { type: mime }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), TIME_TO_SAVE_MS);
}
