import assert from "node:assert/strict";
import { test } from "node:test";

import { tableText } from "../../../cbow_ui/web/methods/table_text.js";

test("plain words are aligned with spaces", () => {
  assert.equal(tableText(["a", "."], ["pie", "x"], [1, 20, 0.5, 3]), "   pie   x\na    1  20\n.  0.5   3");
});

test("a word with a space, a separator or only digits gets tabs", () => {
  for (const word of ["new york", ",", "7"]) assert.equal(tableText([word], ["x"], [1]), `\tx\n${word}\t1`);
});
