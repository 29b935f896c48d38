// The examples of one update, and the pickers that build an example.

import { h, select, toggle } from "../shell/dom.js";
import { t } from "../shell/language.js";
import { send } from "../shell/outbox.js";
import { wordPicker } from "./word_picker.js";

export function whatIfEditor({ example: { context, target }, vocabulary }) {
  const words = vocabulary.map((word) => [word, word]);
  return h(
    "div.what-if",
    {},
    wordPicker(t("Context"), context, vocabulary, "context", (chosen) =>
      send("what_if", { context: chosen, target }),
    ),
    h(
      "span.picker",
      {},
      t("Target"),
      select(t("Target"), words, target, (word) => send("what_if", { context, target: word })),
    ),
  );
}

export function batchRow({ batchBar: { first, last, members }, position, whatIf }) {
  const member = ({ position: each, target }) =>
    toggle(
      [each + 1, " ", h("bdi", {}, target)],
      each === position && !whatIf,
      () => send("pick_example", { position: each }),
      {
        title: t("Open this example"),
      },
    );
  return h(
    "div.group.batch",
    {},
    h(
      "span.count",
      {},
      first === last
        ? t("An update for this example alone:")
        : t("One update for examples {first} to {last}:", { first: first + 1, last: last + 1 }),
    ),
    members[0].position > first && "…",
    members.map(member),
    members.at(-1).position < last && "…",
  );
}
