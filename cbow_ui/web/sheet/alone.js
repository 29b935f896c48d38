// The sheet by itself, in a file or a notebook, with no server behind it.

import { button, h, shortcut } from "../shell/dom.js";
import { followEdits } from "../shell/gesture.js";
import { t } from "../shell/language.js";
import { outbox, send } from "../shell/outbox.js";
import { listenForUndo } from "../shell/undoing.js";
import { wholeSheet } from "./layout.js";
import { OfflineBackend } from "./offline_backend.js";

export default function mount(view) {
  const backend = new OfflineBackend(view.data);
  view.data = backend.content;
  followEdits(document.body, (action) => {
    if (!action) return;
    backend.take(action);
    outbox.forget(action.number);
    queueMicrotask(() => view.receive(backend.content));
  });
  listenForUndo(view);

  const { title, facts } = view.data.about;
  const fact = ({ name, value, role }) =>
    h("span", {}, h("span.hint", {}, name), " ", h("bdi", { class: role }, value));
  // Where some facts have a role in the calculation, the tables themselves tell the rest.
  const headingFacts = facts.some(({ role }) => role) ? facts.filter(({ role }) => role) : facts;
  const heading = () => h("p.row.facts", {}, headingFacts.map(fact));

  const action = (label, name, isPossible, hint) =>
    button(label, () => send(name), { disabled: !isPossible, title: hint });
  const top = ({ can, problem }) => [
    h(
      "div.row.alone",
      {},
      h("h1", {}, title),
      h(
        "span.group.end",
        {},
        action(t("Undo"), "undo", can.undo, shortcut("Ctrl+Z")),
        action(t("Redo"), "redo", can.redo, shortcut("Ctrl+Y")),
        action(t("Back to the starting numbers"), "start_again", can.restore),
      ),
    ),
    h("div", { role: "alert" }, problem && h("p.problem.refused", {}, problem)),
  ];
  return wholeSheet(view, { top: () => top(view.data), head: heading, heading });
}
