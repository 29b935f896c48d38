import assert from "node:assert/strict";
import { test } from "node:test";

import { Browser } from "./fakes.js";

async function connected(context) {
  const browser = new Browser();
  const page = await browser.load();
  await page.connection.receive({ session: "a", page: "walkthrough", handled: 0, patches: [] });
  page.posts.length = 0;
  page.outbox.holdTests.push(({ name }) => name === "edit");
  context.mock.timers.enable({ apis: ["setTimeout"] });
  return { ...page, browser, names: () => page.posts.map(({ actions }) => actions.map(({ name }) => name)) };
}

test("an edit is stored at once, and posted with the next ones after a pause", async (context) => {
  const { outbox, browser, names } = await connected(context);
  outbox.send("edit");
  assert.match(Object.values(browser.localStorage).join(), /edit/);
  context.mock.timers.tick(499);
  outbox.send("edit");
  context.mock.timers.tick(499);
  assert.deepEqual([names(), outbox.awaited], [[], null]);
  context.mock.timers.tick(1);
  assert.deepEqual([names(), outbox.awaited], [[["edit", "edit"]], 1]);
});

test("edits without a pause are posted after three seconds", async (context) => {
  const { outbox, posts } = await connected(context);
  for (let count = 0; count < 10; count++) {
    outbox.send("edit");
    context.mock.timers.tick(300);
  }
  assert.deepEqual([posts.length, posts[0].actions.length], [1, 10]);
});

test("any other action takes the waiting edits with it", async (context) => {
  const { outbox, names } = await connected(context);
  outbox.send("edit");
  outbox.send("undo");
  context.mock.timers.tick(5000);
  assert.deepEqual(names(), [["edit", "undo"]]);
});

test("an action that localStorage refuses is reported", async (context) => {
  const { outbox, browser, connection } = await connected(context);
  browser.localStorage.setItem = () => assert.fail("QuotaExceededError");
  assert.equal(connection.cannotStore, false);
  outbox.send("edit");
  assert.equal(connection.cannotStore, true);
});
