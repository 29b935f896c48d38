// @ts-check
// Joins the page to the browser's store and to the server, and shows what needs the person's attention.

import { tellBar } from "./bar_news.js";
import { holds } from "./bridge.js";
import { Connection } from "./connection.js";
import { Database } from "./database.js";
import { button, h, isComposing, patch } from "./dom.js";
import { deliver } from "./downloads.js";
import { t } from "./language.js";
import { followNetwork, isOffline, watchNetwork } from "./network.js";
import { OLDER_DATABASE, olderWork } from "./older_work.js";
import { outbox, send } from "./outbox.js";
import { loaded, reveal } from "./revealing.js";
import { Store } from "./store.js";
import { attempt, PREFIX, Tab } from "./tab.js";
import { listenForUndo } from "./undoing.js";

/**
 * @typedef {object} Notices
 * @property {import("./bar_news.js").BarNews} bar
 * @property {string | null} deleted The name of the lesson that Undo would bring back.
 * @property {import("./downloads.js").MadeFile[]} files
 * @property {string} language
 * @property {string | null} problem
 * @property {number} revision
 */
/** @typedef {import("./connection.js").Reply & Notices} Sync */

const page = document.documentElement;
page.classList.add("restoring");

/** @type {any} The view on the present page. */
let current = null;
/** @type {string | null} */
let lostFile = null;

const [database, olderDatabase] = [new Database("cbow-lab lessons"), new Database(OLDER_DATABASE)];
const tab = new Tab(window, new BroadcastChannel("cbow-lab lessons"));
const store = new Store(database, tab);
const connection = new Connection(outbox, store, (message) =>
  current.component.setStateValue("outbox", { ...message, holds: holds(current.data.session) }),
);
await connection.start(await olderWork(tab, olderDatabase).catch(() => []));
store.tidy();
watchNetwork();

connection.onChange = () => {
  if (connection.isRestored) reveal(current.data.revision);
  current?.redraw();
  // News may have come while a greeting was under way.
  if (document.hasFocus()) connection.catchUp();
};

/** Delete all that this browser keeps, and start every tab again. */
export async function eraseEverything() {
  connection.stop();
  await store.read(); // waits for the writes that are under way
  await Promise.allSettled(
    [database, olderDatabase].map((each) => each.transact(({ remove }) => remove([]))),
  );
  clear("localStorage");
  tab.announce("erased");
  startAgain();
}

/** @param {"localStorage" | "sessionStorage"} storage */
function clear(storage) {
  for (const key of attempt(() => Object.keys(window[storage])) ?? [])
    if (key.startsWith(PREFIX)) window[storage].removeItem(key);
}

/** Under a new name, so that the tab does not get back what the server holds for it. */
function startAgain() {
  connection.stop();
  clear("sessionStorage");
  removeEventListener("pagehide", release);
  location.reload();
}

tab.onNews = (/** @type {string} */ news) => {
  if (news === "erased") return startAgain();
  connection.isBehind = true;
  if (document.hasFocus()) connection.catchUp();
};
addEventListener("focus", () => connection.catchUp());
document.addEventListener("visibilitychange", () =>
  document.hidden ? connection.hurry() : connection.catchUp(),
);

function release() {
  // Leaving the page confirms what is being typed, as leaving its field would.
  document.activeElement?.dispatchEvent(new FocusEvent("focusout", { bubbles: true }));
  tab.claim(false);
}
addEventListener("pagehide", release);
addEventListener("pageshow", (event) => event.persisted && location.reload());

// Streamlit's own controls must find the edits that came before them.
for (const type of ["pointerdown", "focusin"])
  addEventListener(
    type,
    ({ target }) => /** @type {Element} */ (target).closest?.(".lab") || connection.hurry(),
    true,
  );

addEventListener(
  "keydown",
  (event) => {
    // Safari's Enter that confirms Chinese or Vietnamese input is for no field, not even one of Streamlit's.
    if (event.key === "Enter" && isComposing(event)) event.stopPropagation();
    if (event.key === "Escape" && !isComposing(event) && current?.data.problem) send("dismiss");
  },
  true,
);

/** @param {Sync} [before] */
function follow(before) {
  /** @type {Sync} */
  const data = current.data;
  // Setting it restyles the whole page, even to the same value.
  if (page.lang !== data.language) page.lang = data.language;
  if (data.session !== before?.session || data.greeted !== before.greeted) loaded.revision = data.revision;
  connection.receive(data, !before);
  tellBar(data.bar);
  for (const file of data.files) {
    deliver(file).catch(() => {
      lostFile = file.name;
      current.redraw();
    });
  }
}

/** @param {string} kind @param {string} text @param {unknown[]} buttons */
const notice = (kind, text, ...buttons) => h(`div.notice.${kind}`, {}, h("span", {}, text), buttons);

/** @param {() => unknown} close */
function closing(close) {
  const press = () => {
    close();
    current.redraw();
  };
  return button("×", press, { "aria-label": t("Close") });
}

function alerts() {
  const { problem } = current.data;
  const saving = button(t("Save all lessons"), () => send("save_lessons"));
  return [
    isOffline() &&
      notice(
        "offline",
        connection.cannotStore
          ? t("The connection to the server is lost. Keep this page open until it is back.")
          : t(
              "The connection to the server is lost. Your work is kept in this browser, and you can go on editing weights. Other changes are made when the connection is back.",
            ),
      ),
    connection.cannotStore &&
      notice(
        "unstored",
        t(
          "This browser cannot store your work: its storage is full or switched off. Save your lessons to a file.",
        ),
        saving,
      ),
    problem &&
      notice(
        "problem",
        problem,
        closing(() => send("dismiss")),
      ),
    lostFile &&
      notice(
        "problem",
        t("{name} could not be fetched. Ask for it again.", { name: lostFile }),
        closing(() => (lostFile = null)),
      ),
  ];
}

function news() {
  const { deleted } = current.data;
  return [
    deleted &&
      notice(
        "news",
        t("“{name}” was deleted.", { name: deleted }),
        button(t("Undo"), () => send("undo")),
        closing(() => send("forget_deleted")),
      ),
    connection.madeCopy &&
      notice(
        "news",
        t("This lesson was also changed in another tab. Both versions are under Lessons."),
        closing(() => (connection.madeCopy = false)),
      ),
  ];
}

/** @param {any} view */
export default function mount(view) {
  current = view;
  view.onData.push(follow);
  // The view can be redrawn only once it has been mounted.
  queueMicrotask(follow);
  followNetwork(view);
  listenForUndo(view);

  const notices = () =>
    h("div.notices", {}, h("div", { role: "status" }, news()), h("div", { role: "alert" }, alerts()));
  // A modal dialog hides all else, and makes it unreachable.
  view.afterDraw.push(() => {
    const onSlide = document.querySelector("dialog[open] .alerts");
    if (onSlide) patch(onSlide, [notices()]);
  });
  return notices;
}
