// @ts-check
// A field whose value lives in Python. What is typed is sent on Enter or on leaving; if it is refused, it
// stays in the field, marked, beside the value that is in use.

import { h } from "../shell/dom.js";
import { drag, currentGesture, preview } from "../shell/gesture.js";
import { explained } from "../shell/glossary.js";
import { t } from "../shell/language.js";
import { send } from "../shell/outbox.js";
import { rateScrubber } from "../sheet/scrubbing.js";

/** @typedef {{ handled: number, refused: number[], revision: number }} Answers */
/** @typedef {{ key: string, label: string, value: string, help: string | null, bounds: number[] | null, dragsTo: number | null }} NumberField */

export class Draft {
  /** @type {string | null} What is in the field, where that is not the value. */
  text = null;
  /** @type {{ text: string, number: number } | null} */
  #sent = null;
  /** @type {number | null} The revision of the work at which it was refused. */
  #refusedAt = null;

  /**
   * @param {string} value
   * @param {(text: string) => number} send Gives the action's number.
   * @param {boolean} [lasting] Whether a refused text outlives other changes, as one worth mending does.
   */
  constructor(value, send, lasting = false) {
    this.value = value;
    this.send = send;
    this.lasting = lasting;
  }

  get refused() {
    return this.#refusedAt !== null;
  }

  get isBeingTyped() {
    return this.text !== null && this.text !== this.#sent?.text;
  }

  /** Show where a drag stands, which has a number once it is sent; null where none is going on.
   * @param {string | null} text @param {number} [number] */
  show(text, number) {
    if (text === null && this.#sent?.number !== Infinity) return;
    this.drop();
    if (text !== null) [this.text, this.#sent] = [text, { text, number: number ?? Infinity }];
  }

  /** @param {string} value @param {Answers} answers */
  receive(value, { handled, refused, revision }) {
    const sent = this.#sent;
    const changed = value !== this.value;
    this.value = value;
    if (!sent || this.text !== sent.text) return;
    if (this.refused) {
      if (changed || (!this.lasting && revision !== this.#refusedAt)) this.drop();
    } else if (refused.includes(sent.number)) this.#refusedAt = revision;
    else if (handled >= sent.number) this.drop();
  }

  /** @param {string} text */
  type(text) {
    this.text = text;
    if (this.refused) this.#sent = this.#refusedAt = null;
  }

  submit() {
    if (this.text === null || this.refused) return;
    if (this.text === this.value && !this.#sent) this.drop();
    else if (this.text !== this.#sent?.text) this.#sent = { text: this.text, number: this.send(this.text) };
  }

  /** Enter asks again, so that a refusal that was closed is shown again. */
  confirm() {
    if (this.text !== null) this.type(this.text);
    this.submit();
  }

  drop() {
    this.text = this.#sent = this.#refusedAt = null;
  }
}

/** @param {Draft} draft @param {string} label @param {() => void} redraw */
export const fieldAttributes = (draft, label, redraw) => ({
  "aria-label": label,
  "aria-invalid": draft.refused && "true",
  autocomplete: "off",
  spellcheck: "false",
  value: draft.text ?? draft.value,
  /** @param {{ target: HTMLInputElement }} event */
  oninput(event) {
    draft.type(event.target.value);
    redraw();
  },
  onfocusout: () => draft.submit(),
  /** @param {KeyboardEvent} event */
  onkeydown(event) {
    if (event.key === "Escape") draft.drop();
    else if (event.key === "Enter" && !event.shiftKey) {
      event.preventDefault();
      draft.confirm();
    }
    redraw();
  },
});

/** @param {NumberField} field @param {Draft} draft @param {PointerEvent} down */
function dragRate({ key, dragsTo }, draft, down) {
  // In a field that is being typed in, a drag selects.
  if (!dragsTo || (down.target === document.activeElement && draft.isBeingTyped)) return;
  const scrub = rateScrubber(Number(draft.text ?? draft.value) || Number(draft.value), dragsTo);
  drag(down, (pixels, { shiftKey }) => preview("set_number", { key, text: String(scrub(pixels, shiftKey)) }));
}

/** Let a field show a drag of its number, and what the drag sent.
 * @param {string} key @param {Draft} draft @param {import("../shell/gesture.js").Action} [sent] */
export function followDrag(key, draft, sent) {
  const { name, details, number } = sent ?? currentGesture() ?? {};
  if (name === "set_number" && details?.key === key) draft.show(details.text, number);
  else if (!sent) draft.show(null);
}

/** The drafts of fields that come and go, by their keys. */
export class Drafts {
  /** @type {Map<string, Draft>} */
  #byKey = new Map();

  /** A field's draft, brought up to date. It is sent as `action(key, text)`.
   * @param {string} key @param {string} value @param {string} action @param {Answers} answers */
  of(key, value, action, answers) {
    const draft = this.#byKey.get(key) ?? new Draft(value, (text) => send(action, { key, text }));
    this.#byKey.set(key, draft);
    draft.receive(value, answers);
    return draft;
  }
}

/** A whole number, which is one with bounds, has the browser's arrows, and each step is sent at once.
 * @param {Draft} draft @param {number[] | null} bounds */
export const wholeNumber = (draft, bounds) =>
  bounds && { type: "number", min: bounds[0], max: bounds[1], onchange: () => draft.submit() };

/** A rate can be dragged. @param {NumberField} field @param {Draft} draft @param {() => void} redraw */
export function numberField(field, draft, redraw) {
  const { label, help, bounds, dragsTo } = field;
  const kind = wholeNumber(draft, bounds) ?? { inputmode: "decimal" };
  return h(
    "label.field.number",
    {
      title: help,
      class: dragsTo && "draggable",
      onpointerdown: (/** @type {PointerEvent} */ down) => dragRate(field, draft, down),
    },
    h("span.name", {}, explained(label), dragsTo && h("b.invitation", { "aria-hidden": "true" }, " ↔")),
    h("input", { ...kind, ...fieldAttributes(draft, label, redraw) }),
    draft.refused && h("small.refusal", {}, t("still {value}", { value: draft.value })),
  );
}
