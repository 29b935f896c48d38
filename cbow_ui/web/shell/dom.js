// Views are functions from data to a tree of h(...) nodes; patch() makes the page match the tree.
// Elements are kept and changed in place, so focus, scrolling and half-typed text survive a rerun.
// An element marked `foreign` keeps the children that another library has drawn in it.

const SVG = "http://www.w3.org/2000/svg";

/** h("td.cell", { title }, "0.35"). Children may be nested lists; false and null are left out. */
export function h(selector, attributes = {}, ...children) {
  const dot = selector.indexOf(".");
  if (dot < 0) return { tag: selector, attributes, children: gather(children, []) };
  const names =
    selector.slice(dot + 1).replaceAll(".", " ") + (attributes.class ? ` ${attributes.class}` : "");
  return h(selector.slice(0, dot), { ...attributes, class: names }, children);
}

// What is left out still holds its place, so that its later siblings keep their elements.
function gather(children, nodes) {
  for (const child of children) {
    if (Array.isArray(child)) gather(child, nodes);
    else nodes.push(child?.tag ? child : child === false || child == null ? "" : String(child));
  }
  return nodes;
}

/** The names whose conditions hold, as a class attribute. */
export const classes = (conditions) =>
  Object.keys(conditions)
    .filter((name) => conditions[name])
    .join(" ");

export function patch(parent, nodes) {
  let element = parent.firstChild;
  for (const node of nodes) {
    if (!element || !fits(element.drawn, node)) {
      const fresh = create(node, parent);
      if (element) element.replaceWith(fresh);
      else parent.append(fresh);
      element = fresh;
    }
    if (element.drawn !== node) update(element, node);
    element = element.nextSibling;
  }
  while (element) {
    const next = element.nextSibling;
    element.remove();
    element = next;
  }
}

const fits = (old, node) => old?.tag === node.tag && old?.attributes?.key === node.attributes?.key;

function create(node, parent) {
  if (!node.tag) return document.createTextNode("");
  const isSvg = node.tag === "svg" || (parent.namespaceURI === SVG && parent.localName !== "foreignObject");
  return isSvg ? document.createElementNS(SVG, node.tag) : document.createElement(node.tag);
}

function update(element, node) {
  const old = element.drawn?.attributes ?? {};
  element.drawn = node;
  if (!node.tag) {
    element.data = node;
    return;
  }
  const { attributes } = node;
  for (const name in old) if (!(name in attributes)) set(element, name, null);
  for (const name in attributes) if (attributes[name] !== old[name]) set(element, name, attributes[name]);
  if (!("mathml" in attributes || attributes.foreign)) patch(element, node.children);
  // These follow the data even when the person has changed them in between.
  for (const name of ["value", "checked"]) {
    if (name in attributes && element[name] !== attributes[name]) element[name] = attributes[name];
  }
  attributes.drawn?.(element);
}

const NOT_ATTRIBUTES = new Set(["key", "drawn", "foreign", "value", "checked"]);

function set(element, name, value) {
  if (NOT_ATTRIBUTES.has(name)) return;
  if (name.startsWith("on")) listen(element, name);
  // The one place that takes markup: the project's own formulas, which never hold a person's words.
  else if (name === "mathml") element.innerHTML = value;
  else if (value === false || value == null || (value === "" && name === "class"))
    element.removeAttribute(name);
  else element.setAttribute(name, value === true ? "" : value);
}

// Each listener looks its handler up when it fires, so a redraw has nothing to swap.
function dispatch(event) {
  this.drawn.attributes[`on${event.type}`]?.(event);
}

const listen = (element, name) => element.addEventListener(name.slice(2), dispatch);

export const button = (label, onclick, attributes) =>
  h("button", { type: "button", onclick, ...attributes }, label);

/** A button that stays down while its state is on. */
export const toggle = (label, on, onclick, attributes) =>
  button(label, onclick, { "aria-pressed": String(Boolean(on)), ...attributes });

/** `choices` is a list of [value, text]. */
export function select(label, choices, value, choose) {
  const index = choices.findIndex(([each]) => each === value);
  const attributes = {
    "aria-label": label,
    onchange: (event) => choose(choices[event.target.selectedIndex][0]),
    drawn: (element) => (element.selectedIndex = index),
  };
  return h(
    "select",
    attributes,
    choices.map(([, text]) => h("option", {}, text)),
  );
}

/** The project's own symbols, with W_in set as a subscript. Not for a person's words. */
export const symbol = (text) =>
  text
    .split(/(?<=\b[WPbd]|σ)_(in|out|hidden|[nkQKV]|\d+)\b/)
    .map((part, i) => (i % 2 ? h("sub", {}, part) : part));

/** A translated sentence with nodes in the places of its `{names}`: `withNodes((values) => t("…", values), nodes)`. */
export function withNodes(translate, nodes) {
  const marks = Object.fromEntries(Object.keys(nodes).map((name) => [name, `\0${name}\0`]));
  return translate(marks)
    .split("\0")
    .map((part, i) => (i % 2 ? nodes[part] : part));
}

/** A person's word among symbols, where "i" would read as an index. */
export const asWord = (text, role) => h("bdi.as-word", { class: role }, text);

const withWords = (indices) =>
  indices.split(/(^\[|, |\]$)/).map((part) => (/^(\d*|\[|\]|.*\s.*)$/.test(part) ? part : asWord(part)));

/** A sentence with its symbols set. What stands in brackets or quotes is a person's word. */
export const withSymbols = (text) =>
  text
    .split(/(\[.*?\]|“.*?”)/)
    .map((part, i) => (i % 2 ? (part[0] === "[" ? withWords(part) : part) : symbol(part)));

/** Keys as this keyboard labels them, in any text that names Ctrl+ or Alt+. */
export const shortcut = (text) =>
  /Mac|iPad|iPhone/.test(navigator.platform)
    ? text.replaceAll("Ctrl+Y", "⇧⌘Z").replaceAll("Ctrl+", "⌘").replaceAll("Alt+", "⌥")
    : text;

/** Name the edges of a box beyond which there is more, for theme.css to mark. */
export function markCuts(box) {
  const [left, top] = [Math.abs(box.scrollLeft), box.scrollTop];
  box.dataset.cut = classes({
    left: left > 1,
    right: box.scrollWidth - box.clientWidth - left > 1,
    top: top > 1,
    bottom: box.scrollHeight - box.clientHeight - top > 1,
  });
}

function watchCuts(box) {
  box.watcher ??= new ResizeObserver(() => markCuts(box));
  if (box.watched === box.firstElementChild) return;
  box.watched = box.firstElementChild;
  box.watcher.disconnect();
  for (const part of [box, ...box.children]) box.watcher.observe(part);
}

/** A box that scrolls when its content does not fit, and shows where it is cut. */
export const cutBox = (content, attributes) =>
  h(
    "div.scroller",
    { drawn: watchCuts, onscroll: (event) => markCuts(event.target), ...attributes },
    content,
  );

/** The same for content with no stop of its own for the keyboard. */
export const scroller = (label, content, attributes) =>
  cutBox(content, { tabindex: 0, role: "group", "aria-label": label, ...attributes });

/** Scroll an element to the middle of its box, sideways only, unless all of `whole` can be seen. */
export function centreIfCut(element, whole = element) {
  const box = element.closest(".scroller");
  const [own, needed, view] = [element, whole, box].map((each) => each.getBoundingClientRect());
  if (needed.left < view.left || needed.right > view.right)
    box.scrollLeft += own.left - view.left - (view.width - own.width) / 2;
}

export const isTyping = (event) => event.target.closest?.("input, textarea, select, [contenteditable]");

/** Whether a key belongs to an input method. Safari ends the composition before it sends the Enter. */
export const isComposing = (event) => event.isComposing || event.keyCode === 229;

/** Scroll an element into view, smoothly unless the person has asked for less motion. */
export function scrollGently(element, block) {
  const behavior = matchMedia("(prefers-reduced-motion: reduce)").matches ? "auto" : "smooth";
  element?.scrollIntoView({ block, behavior });
}
