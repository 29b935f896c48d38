// @ts-check
// Streamlit's widgets have a few English words of their own, and no setting for them. They are replaced as
// they appear. React leaves a text alone until it has another for that place, which is then replaced too.

import { t } from "./language.js";

/** The parts that hold such words. A person's own words, such as a file's name, are in none of them. */
const WITH_TEXT = `[data-testid="stFileUploaderDropzone"] :not([data-testid="stFileChipName"]),
  [data-testid="InputInstructions"] *, [data-testid="stTooltipErrorContent"] *, [role="alert"],
  [role="listbox"][data-empty] *, [data-testid="stSkipToContent"]`;
const WITH_LABEL = `[data-testid="stFileUploader"] :is(button, input), [data-testid="stNumberInput"] button,
  [data-testid="stSelectbox"] button, [data-testid="stTooltipIcon"] button`;

/** @type {[RegExp, (values: any) => string][]} */
const PHRASES = [
  [/^Skip to main content$/, () => t("Skip to main content")],
  [/^Upload$|^file upload$/, () => t("Choose a file")],
  [/^Add files$|^add icon$/, () => t("Choose another file")],
  [/^Drag and drop (a file|files) here$/, () => t("Drop the file here")],
  [/^(?<size>[\d.]+)MB per file$/, (values) => t("At most {size} MB", values)],
  [
    /File must be (?<size>[\d.]+?)(\.0)?MB or smaller/,
    (values) => t("The file is larger than {size} MB.", values),
  ],
  [/^(Remove|Cancel upload of) (?<name>.+)/, (values) => t("Remove “{name}”", values)],
  [/^Press Enter to apply$/, () => t("Press Enter")],
  [/^Press (?<keys>\S+\+Enter) to apply$/, (values) => t("Press {keys}", values)],
  [
    /a value between (?<least>\S+) and (?<most>\S+)\.$/,
    (values) => t("Type a number from {least} to {most}.", values),
  ],
  [/^Error: $/, () => ""],
  [/^No results$/, () => t("Nothing matches")],
  [/^Open$/, () => t("Show the choices")],
  [/^Increment$/, () => t("Increase")],
  [/^Decrement$/, () => t("Decrease")],
  [/^Help for (?<name>.+)/, (values) => t("Help: {name}", values)],
];

/** @param {string} english */
export function inOurWords(english) {
  for (const [pattern, say] of PHRASES) {
    const match = pattern.exec(english);
    if (match) return say(match.groups);
  }
  return english;
}

/** @type {WeakMap<Node, { english: string, ours: string }>} Kept for a change of language. */
const replaced = new WeakMap();

/** @param {Node | null} node A text or an attribute. */
function replace(node) {
  if (!node?.nodeValue) return;
  const known = replaced.get(node);
  const english = known?.ours === node.nodeValue ? known.english : node.nodeValue;
  const ours = inOurWords(english);
  replaced.set(node, { english, ours });
  if (ours !== node.nodeValue) node.nodeValue = ours;
}

export function replaceStreamlitWords() {
  for (const part of document.querySelectorAll(WITH_TEXT))
    if (!part.closest(".lab")) part.childNodes.forEach(replace);
  for (const part of document.querySelectorAll(WITH_LABEL)) replace(part.getAttributeNode("aria-label"));
}

export function watchStreamlitWords() {
  const isStreamlits = (/** @type {MutationRecord} */ { target }) =>
    target.isConnected && !(target instanceof Element ? target : target.parentElement)?.closest(".lab");
  new MutationObserver((changes) => changes.some(isStreamlits) && replaceStreamlitWords()).observe(
    document.body,
    { subtree: true, childList: true, characterData: true },
  );
}
