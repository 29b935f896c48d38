// Stores the work in the browser, hands it to each new session, and shows what needs the person's attention.

import { holds } from "./bridge.js";
import { button, h, isComposing, patch } from "./dom.js";
import { deliver } from "./downloads.js";
import { t } from "./language.js";
import { acknowledge, awaitPiece, send, unanswered, unsaved } from "./outbox.js";
import { pieces } from "./patches.js";
import { StoredWork } from "./stored_work.js";
import { discard } from "./tabs.js";
import { listenForUndo } from "./undoing.js";

/**
 * @typedef {object} Keeper
 * @property {string} session
 * @property {number} pieces How many pieces of the tab's work the session has.
 * @property {boolean} restored
 * @property {boolean} unreadable
 * @property {number} handled
 * @property {{ number: number, patch: import("./patches.js").Patch }[]} patches
 * @property {string | null} title Of the person's lesson, once they have done any work.
 * @property {import("./downloads.js").MadeFile[]} files
 * @property {string} language
 * @property {string | null} problem
 */

// Streamlit closes the connection at a message of 25 MB.
const PIECE_CHARACTERS = 4_000_000;
// The last post, and each patch until it is confirmed, travel again with every rerun. Past this size, that
// is worth a post of its own.
const BULKY_CHARACTERS = 50_000;

const work = new StoredWork();
let current = null;
let session = null;
// The pieces of the work, until the session has them all. What it shows before that is not the person's.
let greeting = null;
let saved = 0;
let postWasBulky = false;
let offer = null;
let lostFile = null;

function post() {
  if (!session) return;
  const number = current.data.pieces;
  const message = greeting
    ? { piece: greeting[number], number, last: number === greeting.length - 1 }
    : { saved, actions: unanswered(), holds: holds(session) };
  if (greeting) awaitPiece(`${session} ${number}`);
  postWasBulky = isBulky(message);
  current.component.setStateValue("outbox", { session, ...message });
}

const isBulky = (value) => JSON.stringify(value).length > BULKY_CHARACTERS;

function follow(before) {
  const { data } = current;
  const isNew = data.session !== session;
  if (isNew) {
    [session, saved] = [data.session, 0];
    const stored = { work: work.document, released: work.released, actions: unsaved().actions };
    greeting = work.isEmpty ? null : pieces(stored, PIECE_CHARACTERS);
  }
  // Setting it restyles the whole page, even to the same value.
  if (document.documentElement.lang !== data.language) document.documentElement.lang = data.language;
  if (greeting && !data.restored) return (isNew || data.pieces !== before?.pieces) && post();
  if (greeting && data.unreadable) work.setAside();
  const greeted = isNew || greeting;
  greeting = null;
  document.documentElement.classList.remove("restoring");

  acknowledge(data.handled);
  work.title = data.title;
  const fresh = data.patches.filter(({ number }) => number > saved);
  for (const { number, patch } of fresh) {
    work.apply(patch);
    saved = number;
  }
  // A new session or page may have missed what was posted to the last one.
  const mayHaveMissed = greeted || !before;
  const carriesBulk = postWasBulky || (fresh.length > 0 && isBulky(data.patches));
  if (unanswered().length ? mayHaveMissed : carriesBulk) post();
  for (const file of data.files) {
    deliver(file).catch(() => {
      lostFile = file.name;
      current.redraw();
    });
  }
}

// Leaving the page confirms what is being typed, as leaving its field would.
addEventListener("pagehide", () =>
  document.activeElement?.dispatchEvent(new FocusEvent("focusout", { bubbles: true })),
);
// Safari's Enter that confirms Chinese or Vietnamese input is for no field, not even one of Streamlit's.
addEventListener(
  "keydown",
  (event) => event.key === "Enter" && isComposing(event) && event.stopPropagation(),
  true,
);

document.documentElement.classList.toggle("restoring", Boolean(work.tab.source || work.released));
await work.load(post);
work.onFailure = () => current?.redraw();
if (!work.title && !work.released) {
  work.tab.abandoned().then((found) => {
    offer = found;
    current?.redraw();
  });
}

function closing(close) {
  const press = () => {
    close();
    current.redraw();
  };
  return button("×", press, { "aria-label": t("Close") });
}

function refusal() {
  const line = (text, close) => h("div.notice.problem", {}, h("span", {}, text), close && closing(close));
  if (current.data.problem) return line(current.data.problem, () => send("dismiss"));
  if (lostFile)
    return line(
      t("{name} could not be fetched. Ask for it again.", { name: lostFile }),
      () => (lostFile = null),
    );
  return work.failed && line(t("This browser cannot store your work. Save the lesson before you reload."));
}

function offerToContinue({ id, title, time }) {
  const when = new Date(time).toLocaleString(current.data.language, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const inNewTab = () => {
    open(location.pathname, "_blank", "noopener");
    offer = null;
    current.redraw();
  };
  const remove = () => {
    discard(id);
    offer = null;
    current.redraw();
  };
  return h(
    "div.notice.offer",
    { role: "region", "aria-label": t("Earlier work") },
    h("span", {}, t("This browser has work from {when}: “{title}”", { when, title })),
    // Once this tab has work of its own, the two need a tab each.
    work.title
      ? button(t("Find it in a new tab"), inNewTab)
      : button(t("Continue it"), () => work.tab.continueFrom(id), { class: "primary" }),
    button(t("Delete it"), remove),
    closing(() => (offer = null)),
  );
}

export default function mount(view) {
  current = view;
  view.onData.push(follow);
  follow();

  listenForUndo(view);

  const alerts = () => h("div", { role: "alert" }, refusal());
  // A modal dialog hides all else, and makes it unreachable.
  view.afterDraw.push(() => {
    const onSlide = document.querySelector("dialog[open] .alerts");
    if (onSlide) patch(onSlide, [h("div.notices", {}, alerts())]);
  });
  return () => h("div.notices", {}, offer && offerToContinue(offer), alerts());
}
