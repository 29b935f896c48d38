// Streamlit calls show() with each view's data; the view is the module of the same name.

import { Received } from "./changes.js";
import { useCatalogue } from "./language.js";
import { startView } from "./view.js";

const stylesheets = new Map();

/** A view with styles of its own awaits this at the top of its module. */
export function useStyles(name) {
  if (!stylesheets.has(name)) {
    const href = import.meta.resolve(`../${name}`);
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
    stylesheets.set(name, new Promise((done) => (link.onload = link.onerror = done)));
    document.head.append(link);
  }
  return stylesheets.get(name);
}

const SHARED_STYLES = [
  "shell/theme",
  "shell/frame",
  "shell/sync",
  "controls/fields",
  "controls/menus",
  "controls/lesson_bar",
  "controls/example_bar",
  "sheet/table",
  "sheet/diagram",
  "sheet/sheet",
  "sheet/sentence",
  "sheet/word_map",
  "shell/figures",
];
const styled = Promise.all(SHARED_STYLES.map((name) => useStyles(`${name}.css`)));
const views = new WeakMap();

const catalogues = new Map();
const sessions = new Map();

const receivedFrom = (session) => sessions.get(session) ?? sessions.set(session, new Received()).get(session);

/** What the server need not send again. */
export const holds = (session) => ({
  versions: receivedFrom(session).name(),
  languages: [...catalogues.keys()],
});

const contentOf = ({ content, session, name, changes }) =>
  content ? JSON.parse(content) : receivedFrom(session).take(name, JSON.parse(changes));

const moduleOf = (name) => styled.then(() => import(`../${name}.js`));

// For each of Streamlit's elements, the end of its last drawing. A view still loading must not be overtaken.
const drawings = new WeakMap();

export function show(component) {
  const { language, catalogue, payloads } = component.data;
  if (catalogue) catalogues.set(language, catalogue);
  const parent = component.parentElement;
  const contents = payloads.map(contentOf);
  const loading = Promise.all(payloads.map(({ view }) => moduleOf(view)));
  const drawing = Promise.all([loading, drawings.get(parent)]).then(([loaded]) => {
    useCatalogue(catalogues.get(language));
    const before = (views.get(parent) ?? []).filter(({ root }) => root.parentNode === parent);
    const now = payloads.flatMap(({ view: name }, place) => {
      const known = before.find((view) => view.name === name);
      // With no content, Streamlit has drawn an older message again, and a later one is on show.
      if (!contents[place]) return known ?? [];
      if (!known) return start(component, name, loaded[place].default, contents[place]);
      known.component = component;
      known.receive(contents[place]);
      return known;
    });
    for (const view of before) if (!now.includes(view)) view.root.remove();
    views.set(parent, now);
  });
  drawings.set(parent, drawing.catch(reportError));
}

function start(component, name, mount, content) {
  const root = Object.assign(document.createElement("div"), { className: "lab" });
  component.parentElement.append(root);
  const view = startView(root, (view) => mount(Object.assign(view, { component, name })), content);
  Object.assign(root, { view });
  return view;
}
