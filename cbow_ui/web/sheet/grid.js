// A table's pointer and keys, which work as in a spreadsheet.

import { h, isComposing } from "../shell/dom.js";
import { ARROWS } from "../shell/tables.js";
import { cellKey } from "./sheet.js";

const EDIT_IN_PLACE = ["F2", "Home", "End"];
const NUDGE = 0.1;
const FINE_NUDGE = 0.01;

/** The field that lies over the focused cell. While there is no draft, typing replaces all of its text. */
export function cellEditor(sheet, exact, label) {
  const untouched = sheet.draft === null;
  return h("input", {
    "aria-label": label,
    "data-untouched": untouched,
    autocomplete: "off",
    spellcheck: "false",
    value: sheet.draft ?? exact,
    // A touch screen may have moved the caret without asking.
    onbeforeinput: (event) => sheet.draft === null && event.target.select(),
    oninput(event) {
      sheet.draft = event.target.value;
      sheet.redraw();
    },
    drawn(input) {
      // Selecting lays the page out, which a drag has no time to do twice.
      if (sheet.data.isMoving) return;
      if (untouched && input.selectedFor !== exact) input.select();
      input.selectedFor = untouched ? exact : null;
    },
  });
}

export function gridEvents(sheet, grid) {
  const { name, place, options } = grid;
  const { edit } = options;
  const [height, width] = [grid.rows.places.length, grid.columns.places.length];

  function cellOf(event) {
    const element = event.target.closest("td[data-spot]");
    if (!element) return null;
    const spot = element.dataset.spot.split(",").map(Number);
    return { name, place, spot, element, at: grid.locate(...spot).at };
  }

  function commit() {
    const { draft: text, focused } = sheet;
    if (text === null || focused?.place !== place) return;
    sheet.draft = null;
    sheet.pending.set(cellKey(focused), { text, place, number: edit.set(focused.at, text) });
  }

  function focus(cell) {
    if (cell.element !== sheet.focused?.element || String(cell.at) !== String(sheet.focused.at)) {
      commit();
      Object.assign(sheet, { focused: cell, hovered: null });
      sheet.pinned.set(name, cell.at);
      options.pick?.(cell.at);
      sheet.redraw();
    }
    cell.element.querySelector("input")?.focus();
  }

  /** Where a key leads from a spot: Tab and Enter run on to the next row or column, arrows stop at the edge. */
  function destination(event, [row, column]) {
    const direction = event.shiftKey ? -1 : 1;
    if (event.key === "Enter" && edit && options.stayOnEnter) return [row, column];
    if (edit && (event.key === "Tab" || (event.key === "Enter" && edit.byRows))) {
      const next = row * width + column + direction;
      return [Math.floor(next / width), next % width];
    }
    if (event.key === "Enter" && edit) {
      const next = column * height + row + direction;
      return [next % height, Math.floor(next / height)];
    }
    const step = ARROWS[event.key];
    return step && !movesCaret(event, step[1]) ? [row + step[0], column + step[1]] : null;
  }

  function onkeydown(event) {
    const cell = cellOf(event);
    if (!cell || isComposing(event)) return;
    if (edit?.nudge && event.altKey && ARROWS[event.key]?.[0]) {
      commit();
      edit.nudge(cell.at, -ARROWS[event.key][0] * (event.shiftKey ? FINE_NUDGE : NUDGE));
    } else if (edit && event.key === "Escape") {
      sheet.draft = null;
    } else if (edit && sheet.draft === null && EDIT_IN_PLACE.includes(event.key)) {
      sheet.draft = event.target.value;
      const caret = event.key === "Home" ? 0 : sheet.draft.length;
      event.target.setSelectionRange(caret, caret);
    } else {
      const spot = destination(event, cell.spot);
      if (!spot) return;
      const isFillingIn = sheet.draft !== null || event.target.value === "";
      const table = event.currentTarget;
      const next = table.querySelector(`td[data-spot="${spot}"]`) ?? beyond(table, event, isFillingIn);
      commit();
      // With no cell to go to, Tab leaves the table as it would leave any field.
      if (!next && event.key === "Tab") return;
      // A field that is still drawn would take the focus back when it selects its text.
      if (next?.matches("figure")) sheet.focused = null;
      next?.focus();
    }
    event.preventDefault();
    // After whatever the key has sent is on show, so that this redraw finds nothing more to do.
    queueMicrotask(() => sheet.redraw());
  }

  function onpaste(event) {
    const cell = cellOf(event);
    if (!cell || !edit) return;
    const text = event.clipboardData.getData("text/plain");
    if (sheet.draft && !/[\s;]/.test(text.trim())) return;
    event.preventDefault();
    sheet.draft = null;
    edit.paste(cell.at, text, grid.transposed);
    sheet.redraw();
  }

  function leave(event) {
    // Focus also "leaves" when one cell's field gives way to the next; look once that has settled.
    const table = event.currentTarget;
    if (!table.contains(event.relatedTarget)) commit();
    setTimeout(() => {
      if (sheet.focused?.place !== place || table.contains(document.activeElement)) return;
      sheet.focused = null;
      sheet.redraw();
    });
  }

  return {
    onpointermove: (event) => event.pointerType === "mouse" && !event.buttons && sheet.hover(cellOf(event)),
    onpointerleave: () => sheet.hover(null),
    onpointerdown(event) {
      const cell = cellOf(event);
      // In a text that is being typed, a drag selects.
      if (!cell || event.target.matches("input:not([data-untouched])")) return;
      // A finger drags without giving the cell the focus, which would bring up a keyboard.
      edit?.drag?.(cell.at, event, () => event.pointerType !== "mouse" && options.pick?.(cell.at));
    },
    onmousedown(event) {
      // The browser's own handling would take the focus back from the field, and drop its selection.
      if (!edit || event.target.matches("input:not([data-untouched])") || !cellOf(event)) return;
      event.preventDefault();
      cellOf(event).element.focus();
    },
    onfocusin: (event) => cellOf(event) && focus(cellOf(event)),
    onfocusout: leave,
    onkeydown,
    onpaste,
  };
}

/** What takes the focus when a key leads past a table's last cell, or back from its first.
 * Tab goes straight to the next table only while cells are being filled in, so that it still reaches the buttons. */
function beyond(table, { key, shiftKey }, isFillingIn) {
  const { series } = table.dataset;
  if (!series || !(key === "Enter" || (key === "Tab" && isFillingIn && !shiftKey))) return null;
  const tables = [...table.closest("dialog, .lab").querySelectorAll(`table[data-series="${series}"]`)];
  const next = tables[tables.indexOf(table) + (shiftKey ? -1 : 1)];
  if (next) return [...next.querySelectorAll("td[data-spot]")].at(shiftKey ? -1 : 0);
  // Enter leaves the very last cell too, or the next number that is typed would replace it.
  return key === "Enter" && !shiftKey ? Object.assign(table.closest("figure"), { tabIndex: -1 }) : null;
}

/** Whether Left or Right has somewhere to go inside the text being edited. */
function movesCaret({ target, shiftKey }, direction) {
  if (!direction || !target.matches("input")) return false;
  const { selectionStart: start, selectionEnd: end, value } = target;
  if (start === 0 && end === value.length) return false;
  return shiftKey || (direction < 0 ? start > 0 : end < value.length);
}
