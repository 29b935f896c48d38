// The text with the example in view marked, and the buttons that move through the lesson.

import { button, h, select, toggle } from "../shell/dom.js";
import { term } from "../shell/glossary.js";
import { t } from "../shell/language.js";
import { send } from "../shell/outbox.js";
import { wordPicker } from "./word_picker.js";
import { historyButtons, previewBar, settingsRow } from "./work_bar.js";

export { historyButtons };

let whatIfOpen = false;

const chip = (word, role) => h("span.token", { class: role }, h("bdi", {}, word));

/** The example's own words, with `before` of its context ahead of the target. */
export function exampleChips({ context, target, before = Math.floor(context.length / 2) }) {
  return context.map((word) => chip(word, "context")).toSpliced(before, 0, chip(target, "target"));
}

function sentence({ tokens, example, whatIf }) {
  if (example && (whatIf || !tokens.shown.length))
    return h("div.sentence", { key: "own" }, exampleChips(example));
  const token = ({ word, at, role }, index) => [
    index > 0 && at[1] === 0 && h("span.stop", { "aria-hidden": "true" }, "|"),
    button(h("bdi", {}, word), () => send("pick_token", { at }), {
      class: `token ${role ?? ""}`,
      "aria-current": role === "target" && "true",
      title: t("Make this word the target"),
      // A long text is walked with the two arrows beside it, and not token by token.
      tabindex: tokens.shown.length > 12 && !role ? -1 : 0,
    }),
  ];
  return h("div.sentence", { key: "text", dir: "auto", drawn: keepTargetInView }, tokens.shown.map(token));
}

function keepTargetInView(strip) {
  const target = strip.querySelector(".target");
  const spot =
    target && `${[...strip.children].indexOf(target)} ${target.textContent} ${strip.children.length}`;
  if (spot === strip.spot) return;
  strip.spot = spot;
  // The strip has its final width only once the buttons beside it are there.
  if (target)
    queueMicrotask(
      () => (strip.scrollLeft = target.offsetLeft - (strip.clientWidth - target.offsetWidth) / 2),
    );
}

function stepper({ position, exampleCount: count, whatIf }) {
  if (whatIf)
    return button(t("Back to the text"), () => send("pick_example", { position }), { disabled: !count });
  const move = (text, label, by) =>
    button(text, () => send("move_example", { by }), {
      "aria-label": label,
      disabled: count < 2,
      class: "icon idle-hides",
    });
  return h(
    "span.group",
    {},
    move("◀", t("Previous example"), -1),
    h("span.count", {}, t("example {number} of {count}", { number: position + 1, count })),
    move("▶", t("Next example"), 1),
  );
}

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

// The weights stick just under the bar, whose height depends on its rows.
const heights = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.isConnected) document.documentElement.style.setProperty("--bar", `${target.offsetHeight}px`);
    else heights.unobserve(target);
  }
});

/** `buttons` go at the right-hand end, and the `history` under them. */
export function exampleBar(view, buttons, history) {
  const { data } = view;
  const openWhatIf = () => {
    whatIfOpen = !whatIfOpen;
    view.redraw();
  };
  const legend = h(
    "span.legend",
    {},
    h("span.context", {}, term("context", t("context"))),
    h("span.target", {}, term("target", data.feedsTarget ? t("target (fed in)") : t("target"))),
    data.hasNegatives && h("span.negative", {}, term("negatives", t("negative"))),
  );
  return h(
    "div.example-bar",
    { drawn: (bar) => (bar.observed ??= heights.observe(bar) ?? true) },
    previewBar(data),
    h(
      "div.row",
      {},
      sentence(data),
      data.example && [
        legend,
        stepper(data),
        toggle(t("What if…"), whatIfOpen, openWhatIf, { title: t("Build a context from any words") }),
      ],
      h("span.group.end", {}, buttons),
    ),
    settingsRow(data, view.redraw, history),
    data.batchBar && batchRow(data),
    whatIfOpen && data.example && whatIfEditor(data),
  );
}
