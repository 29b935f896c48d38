import assert from "node:assert/strict";
import { test } from "node:test";

import { patched, pieces } from "../../../cbow_ui/web/shell/patches.js";

test("a patch sets and removes values, and leaves the document as it was", () => {
  const document = { a: { b: "c", list: [1, 2] }, gone: "x", same: {} };
  const result = patched(document, [[["a", "b"], null], [["a", "list", 1], 3], [["gone"]], [["x", "y"], 4]]);
  assert.deepEqual(result, { a: { b: null, list: [1, 3] }, same: {}, x: { y: 4 } });
  assert.equal(result.same, document.same);
  assert.equal(document.a.b, "c");
});

test("a key such as __proto__ is only a key", () => {
  assert.equal(JSON.stringify(patched({}, [[["__proto__", "a"], "1"]])), '{"__proto__":{"a":"1"}}');
  assert.equal({}.a, undefined);
});

test("no piece ends inside a character", () => {
  const cut = pieces({ text: "😀😀 猫" }, 2);
  assert.ok(cut.every((piece) => piece.isWellFormed()));
  assert.deepEqual(JSON.parse(cut.join("")), { text: "😀😀 猫" });
});
