// @ts-check
// Applies the patches that cbow_ui/shell/patches.py makes.

/** @typedef {(string | number)[]} Path */
/** @typedef {([Path] | [Path, unknown])[]} Patch Each change sets a value or, without one, removes a key. */

/** @param {any} whole @param {Path} path @param {unknown[]} value One value, or none. @returns {any} */
function changed(whole, [key, ...rest], value) {
  if (key === undefined) return value[0];
  if (!rest.length && !value.length)
    return Object.fromEntries(Object.entries(whole ?? {}).filter(([each]) => each !== key));
  const part = changed(whole?.[key], rest, value);
  return Array.isArray(whole) ? whole.with(Number(key), part) : { ...whole, [key]: part };
}

/** A changed copy, which shares the parts that did not change.
 * @template T @param {T} document @param {Patch} patch @returns {T} */
export const patched = (document, patch) =>
  patch.reduce((whole, [path, ...value]) => changed(whole, path, value), document);

/** A value's JSON in pieces, none of which ends inside a character.
 * @param {unknown} value @param {number} size */
export function pieces(value, size) {
  const escaped = (/** @type {string} */ half) => `\\u${half.charCodeAt(0).toString(16)}`;
  const text = JSON.stringify(value).replace(/[\ud800-\udfff]/g, escaped);
  return Array.from({ length: Math.ceil(text.length / size) }, (_, i) =>
    text.slice(i * size, (i + 1) * size),
  );
}
