import assert from "node:assert/strict";
import { test } from "node:test";

import { reveal } from "../../../cbow_ui/web/shell/revealing.js";

/** The number of frames for which the page stays hidden, if each frame takes 100 ms. */
async function framesHidden(context, fontAt, sheetAt) {
  let frame = 0;
  const classes = new Set(["restoring"]);
  context.mock.method(performance, "now", () => 100 * frame);
  globalThis.requestAnimationFrame = (task) => task(++frame);
  globalThis.document = {
    documentElement: { classList: { contains: (name) => classes.has(name), remove: () => classes.clear() } },
    get fonts() {
      return { status: frame < fontAt ? "loading" : "loaded" };
    },
    querySelectorAll: () => [{}, { revision: frame < sheetAt ? 1 : 2 }].map((data) => ({ view: { data } })),
  };
  await reveal(2);
  assert.equal(classes.size, 0);
  return frame;
}

test("the page waits for its font and for the restored sheet, but not for ever", async (context) => {
  assert.equal(await framesHidden(context, 0, 0), 0);
  assert.equal(await framesHidden(context, 4, 0), 4);
  assert.equal(await framesHidden(context, 2, 5), 5);
  assert.equal(await framesHidden(context, Infinity, 0), 30);
});
