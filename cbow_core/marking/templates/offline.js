// @ts-check
// Turns a printed sheet's blank cells into inputs, keeps what is typed, and saves it as a hand-in.

/**
 * @typedef {object} Table Its lists have an entry for each cell, row by row.
 * @property {number[]} shape
 * @property {string} symbol
 * @property {boolean} hasMarks
 * @property {string[]} labels
 * @property {string[]} hints Empty unless the teacher allows them.
 *
 * @typedef {object} Content
 * @property {string} number
 * @property {string} short
 * @property {object} lesson
 * @property {Record<string, Table>} tables
 * @property {Record<string, string>} texts
 */

const byId = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
/** @type {Content} */
const { number, short, lesson, tables, texts } = JSON.parse(byId("content").textContent ?? "");
const student = byId("student");
const say = (/** @type {string} */ text) => (byId("status").textContent = text);

/** What is typed, in the spelling that marking reads. @param {HTMLInputElement} input */
const numeral = (input) =>
  input.value
    .replace(/[！-～]/g, (wide) => wide.normalize("NFKC"))
    .replace(/[−–—]/g, "-")
    .replace(/[,。]/g, ".")
    .trim()
    .replace(/^([+-])\s+/, "$1");

/** A decimal or a fraction, or nothing. @param {string} text */
function isReadable(text) {
  const parts = text.split("/").map((part) => part.trim());
  const areDecimals = parts.every((part) => /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(part));
  return !text || (parts.length < 3 && areDecimals && isFinite(+parts[0] / +(parts[1] ?? 1)));
}

/** A wide or tall table is printed in pieces, left to right and then down. @param {string} name */
function addInputs(name) {
  const { shape, labels, hints } = tables[name];
  const width = shape.at(-1) ?? 1;
  /** @type {HTMLInputElement[]} */
  const inputs = [];
  let [top, left] = [0, 0];
  for (const piece of document.querySelectorAll(`table[data-quantity="${name}"] tbody`)) {
    const rows = [...piece.children].map((row) => [...row.querySelectorAll("td")]);
    rows.forEach((cells, row) =>
      cells.forEach((cell, column) => {
        const at = (top + row) * width + left + column;
        const input = (inputs[at] = document.createElement("input"));
        Object.assign(input, { id: `${name} ${at}`, autocomplete: "off", spellcheck: false, maxLength: 40 });
        input.setAttribute("aria-label", labels[at]);
        input.onfocus = () => (byId("hint").textContent = hints[at] ? `${texts.hint}: ${hints[at]}` : "");
        input.onchange = () => input.setAttribute("aria-invalid", String(!isReadable(numeral(input))));
        cell.replaceChildren(input);
      }),
    );
    left += rows[0].length;
    if (left === width) [top, left] = [top + rows.length, 0];
  }
  return inputs;
}

const inputs = Object.fromEntries(Object.keys(tables).map((name) => [name, addInputs(name)]));
const cells = Object.values(inputs).flat();

/** Each cell is stored on its own, so that a second tab with this sheet erases nothing. */
const storageKey = (/** @type {HTMLInputElement} */ input) => `cbow sheet ${number} ${input.id}`;

function restore() {
  for (const input of [student, ...cells]) input.value = localStorage.getItem(storageKey(input)) ?? "";
}

/** @param {() => void} use */
function withStorage(use) {
  try {
    use();
  } catch {
    say(texts.notKept);
  }
}

/** @param {string} name */
function answer(name) {
  const [rows, columns] = tables[name].shape;
  const written = inputs[name].map((input) => numeral(input) || null);
  if (columns === undefined) return rows === undefined ? written[0] : written;
  return Array.from({ length: rows }, (_, row) => written.slice(row * columns, (row + 1) * columns));
}

function save() {
  const begun = Object.keys(tables).filter((name) => inputs[name].some(numeral));
  const unreadable = cells.find((input) => !isReadable(numeral(input)));
  (unreadable ?? (student.value.trim() ? null : student))?.focus();
  if (unreadable) return say(`${texts.notANumber} ${unreadable.getAttribute("aria-label")}`);
  if (!student.value.trim()) return say(texts.noName);
  if (!begun.length) return say(texts.empty);

  const answers = Object.fromEntries(begun.map((name) => [name, answer(name)]));
  const handIn = JSON.stringify({ student: student.value.trim(), sheet: number, lesson, answers });
  const href = URL.createObjectURL(new Blob([handIn], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: `hand-in ${short}.json` }).click();

  const unfinished = Object.keys(tables)
    .filter((name) => tables[name].hasMarks && !inputs[name].every(numeral))
    .map((name) => tables[name].symbol);
  return say(unfinished.length ? `${texts.saved} ${texts.unfinished} ${unfinished.join(", ")}` : texts.saved);
}

withStorage(restore);
addEventListener("storage", () => withStorage(restore));
addEventListener("input", (event) => {
  const input = /** @type {HTMLInputElement} */ (event.target);
  say("");
  withStorage(() => localStorage.setItem(storageKey(input), input.value));
});
// Enter moves as Tab does, in the order of the page, and from the last cell to the name.
addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || event.keyCode === 229) return;
  const fields = [...document.querySelectorAll("input")];
  const place = fields.findIndex((field) => field === event.target && field !== student);
  if (place < 0) return;
  event.preventDefault();
  const next = fields[place + (event.shiftKey ? -1 : 1)];
  next?.focus();
  next?.select();
});
addEventListener("submit", (event) => {
  event.preventDefault();
  save();
});
