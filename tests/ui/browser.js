// Carries out browser.py's commands, one on each line, and answers each with a line.

import process from "node:process";
import { createInterface } from "node:readline";
import { setImmediate } from "node:timers";

import { Browser } from "../web/shell/fakes.js";

// The fake channel delivers at once, so a roll call need not wait.
globalThis.setTimeout = (task) => setImmediate(task);

let browser;
const pages = [];

const commands = {
  start({ indexedDB = [], localStorage = {} }) {
    browser = new Browser();
    browser.olderDatabase.records = indexedDB;
    Object.assign(browser.localStorage, localStorage);
  },
  load: async ({ session }) => pages.push(await browser.load(session)) - 1,
  send: ({ page, name, details }) => pages[page].outbox.send(name, details),
  receive: ({ page, reply }) => pages[page].connection.receive(reply),
  focus: ({ page }) => pages[page].connection.catchUp(),
  close: ({ page }) => pages[page].close(),
  fill: ({ isFull }) => (browser.database.isFull = isFull),
  // Streamlit delivers only the last of several posts.
  post: ({ page }) => pages[page].posts.splice(0).at(-1),
  state({ page }) {
    const { connection, sessionStorage } = pages[page];
    return { session: sessionStorage, cannotStore: connection.cannotStore, madeCopy: connection.madeCopy };
  },
  stored: () =>
    JSON.stringify([browser.database.records, browser.olderDatabase.records, browser.localStorage]),
};

for await (const line of createInterface({ input: process.stdin })) {
  const { command, ...details } = JSON.parse(line);
  const answer = await commands[command](details);
  await new Promise(setImmediate);
  console.log(JSON.stringify(answer ?? null));
}
