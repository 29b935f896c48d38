// @ts-check
// The Lessons menu: the person's lessons, the previews that they have worked in, the presets, and files.

import { barNews } from "../shell/bar_news.js";
import { button, h, isComposing } from "../shell/dom.js";
import { t } from "../shell/language.js";
import { isOffline } from "../shell/network.js";
import { send } from "../shell/outbox.js";
import { eraseEverything } from "../shell/sync.js";
import { dropDown } from "./menu.js";
import { sharingPart } from "./sharing.js";

/** @typedef {{ id: string, name: string, isOpen: boolean }} Row */
/** @typedef {{ presets: Row[], longestName: number }} Lessons */
/** @typedef {Lessons & { own: Row[], previews: Row[] }} Lists */

const MENU = "lessons-menu";

/** A preset that has been changed is one of the person's own. @param {Lessons} lessons @returns {Lists} */
function withListed({ presets, longestName }) {
  const listed = barNews.latest?.listed ?? [];
  const showsListed = listed.some(({ isOpen }) => isOpen);
  return {
    own: listed.filter(({ isPreview }) => !isPreview),
    previews: listed.filter(({ isPreview }) => isPreview),
    presets: presets.map((row) => ({ ...row, isOpen: row.isOpen && !showsListed })),
    longestName,
  };
}

/** Gives the function that draws the menu and its button.
 * @param {import("./lesson_bar.js").View} view */
export function lessonsMenu(view) {
  /** @type {{ id: string, text: string } | null} */
  let renaming = null;
  let isErasing = false;
  /** @type {string | null} The control that has the focus, which follows its lesson as the rows move. */
  let focused = null;
  const menu = () => /** @type {HTMLElement} */ (view.root.querySelector(`#${MENU}`));
  const sharing = sharingPart(view, () => menu().hidePopover());
  const draw = dropDown(view, MENU, () => ([focused, isErasing] = [null, false]));

  view.afterDraw.push(() => {
    if (!focused || !menu().matches(":popover-open")) return;
    const controls = /** @type {HTMLElement[]} */ ([...menu().querySelectorAll("[data-control]:enabled")]);
    const [id] = focused.split(" ");
    const wanted = [focused, `${id} open`].map((key) =>
      controls.find((each) => each.dataset.control === key),
    );
    (wanted[0] ?? wanted[1] ?? menu()).focus();
  });

  /** @param {string} control @param {() => void} change */
  function changeAndFocus(control, change) {
    change();
    focused = control;
    view.redraw();
  }

  /** @param {Row} row @param {string} what @param {unknown} label @param {() => unknown} press @param {object} [more] */
  const control = ({ id }, what, label, press, more) =>
    button(label, press, {
      "data-control": `${id} ${what}`,
      ...more,
      ...(isOffline() && { disabled: true }),
    });

  /** @param {Row} row @param {string} what @param {string} label @param {string} title @param {() => unknown} press */
  const tool = (row, what, label, title, press, disabled = false) =>
    control(row, what, label, press, { class: "quiet", title, "aria-label": title, disabled });

  /** @param {Row} row @param {() => unknown} open */
  function opener(row, open) {
    const press = () => {
      open();
      menu().hidePopover();
    };
    return control(row, "open", h("bdi", {}, row.name), press, {
      class: "lesson",
      "aria-current": row.isOpen && "true",
    });
  }

  /** @param {Row} row */
  const deleter = (row) =>
    tool(row, "delete", t("Delete"), t("Delete “{name}”", row), () => send("delete_lesson", { id: row.id }));

  /** @param {Row} row @param {number} maxlength */
  function nameField({ id, name }, maxlength) {
    /** @param {boolean} isWanted */
    function finish(isWanted) {
      if (isWanted && renaming && renaming.text !== name) send("rename_lesson", { id, title: renaming.text });
      renaming = null;
    }
    return h("input", {
      "aria-label": t("Name of the lesson"),
      "data-control": `${id} name`,
      value: renaming?.text,
      maxlength,
      dir: "auto",
      onfocusin: (/** @type {any} */ { target }) => target.select(),
      oninput: (/** @type {any} */ { target }) => (renaming = { id, text: target.value }),
      onfocusout() {
        if (renaming?.id !== id) return;
        finish(true);
        // Once the focus has arrived where it is going.
        setTimeout(view.redraw);
      },
      /** @param {KeyboardEvent} event */
      onkeydown(event) {
        if (!["Enter", "Escape"].includes(event.key) || isComposing(event)) return;
        event.preventDefault();
        changeAndFocus(`${id} open`, () => finish(event.key === "Enter"));
      },
    });
  }

  /** @param {Row} row @param {number} place @param {Lists} lessons */
  function ownRow(row, place, { own, longestName }) {
    const { id, name } = row;
    const move = (/** @type {number} */ by) => () => send("move_lesson", { id, by });
    const rename = () => changeAndFocus(`${id} name`, () => (renaming = { id, text: name }));
    return h(
      "li",
      {},
      renaming?.id === id ? nameField(row, longestName) : opener(row, () => send("open_lesson", { id })),
      h(
        "span.row-tools",
        {},
        tool(row, "up", "↑", t("Move “{name}” up", row), move(-1), place === 0),
        tool(row, "down", "↓", t("Move “{name}” down", row), move(1), place === own.length - 1),
        tool(row, "rename", t("Rename"), t("Rename “{name}”", row), rename),
        tool(row, "copy", t("Copy"), t("Copy “{name}”", row), () => send("copy_lesson", { id })),
        deleter(row),
      ),
    );
  }

  /** @param {Row} row */
  const previewRow = (row) =>
    h(
      "li",
      {},
      opener(row, () => send("open_lesson", { id: row.id })),
      deleter(row),
    );

  /** @param {Row} row */
  const presetRow = (row) =>
    h(
      "li",
      {},
      opener(row, () => send("open_preset", { name: row.id })),
      tool(row, "add", t("Add"), t("Add “{name}” to my lessons", row), () =>
        send("add_preset", { name: row.id }),
      ),
    );

  function footer() {
    const ask = (/** @type {boolean} */ on) => () => changeAndFocus("erase open", () => (isErasing = on));
    const asking = { "data-control": "erase open", key: String(isErasing) };
    if (!isErasing)
      return h(
        "div.footer",
        {},
        button(t("Save all lessons"), () => send("save_lessons"), { class: "item", disabled: isOffline() }),
        button(t("Delete everything…"), ask(true), { class: "item", ...asking }),
      );
    return h(
      "div.footer",
      {},
      h("p", {}, t("Delete all lessons, answers and your name from this browser? This cannot be undone.")),
      button(t("Cancel"), ask(false), asking),
      button(t("Delete everything"), eraseEverything, { class: "danger" }),
    );
  }

  const onfocusin = (/** @type {any} */ { target }) => (focused = target.dataset.control ?? null);

  /** @param {string} title @param {unknown[]} rows */
  const section = (title, rows) => [h("h3", {}, title), h("ul", { "aria-label": title }, rows)];

  /** @param {Lists} lessons */
  const lists = (lessons) => [
    section(
      t("My lessons"),
      lessons.own.map((row, place) => ownRow(row, place, lessons)),
    ),
    !lessons.own.length && h("p.hint", {}, t("When you change a lesson, it is kept here, in this browser.")),
    h(
      "div",
      {},
      lessons.previews.length > 0 &&
        section(t("Worksheets and experiments"), lessons.previews.map(previewRow)),
    ),
    section(t("Ready-made lessons"), lessons.presets.map(presetRow)),
  ];

  return () =>
    draw(t("Lessons"), { title: t("Open, save and share lessons") }, () =>
      h(
        "div.lessons",
        { onfocusin },
        h("div.lists", {}, lists(withListed(view.data.lessons))),
        h("div.files", {}, sharing(), footer()),
      ),
    );
}
