import assert from "node:assert/strict";
import { test } from "node:test";

import { useCatalogue } from "../../../cbow_ui/web/shell/language.js";
import { inOurWords } from "../../../cbow_ui/web/shell/streamlit_words.js";

test("Streamlit's phrases are translated with their numbers, and other text is left alone", () => {
  useCatalogue({ "At most {size} MB": "Tối đa {size} MB", "Skip to main content": "跳到主要内容" });
  assert.equal(inOurWords("Skip to main content"), "跳到主要内容");
  assert.equal(inOurWords("60MB per file"), "Tối đa 60 MB");
  assert.equal(inOurWords("Error: File must be 20.0MB or smaller."), "The file is larger than 20 MB.");
  assert.equal(inOurWords("Press ⌘+Enter to apply"), "Press ⌘+Enter");
  assert.equal(inOurWords("Upload the class list"), "Upload the class list");
});
