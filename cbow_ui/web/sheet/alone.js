// The sheet by itself, in a file or a notebook, with no server behind it.

import { exampleChips, historyButtons } from "../controls/example_bar.js";
import { Draft, followDrag, numberField } from "../controls/field.js";
import { button, h } from "../shell/dom.js";
import { followEdits } from "../shell/gesture.js";
import { t } from "../shell/language.js";
import { forget, send } from "../shell/outbox.js";
import { listenForUndo } from "../shell/undoing.js";
import { spread } from "./layout.js";
import { StandIn } from "./offline_backend.js";

export default function mount(view) {
  const standIn = new StandIn(view.data);
  view.data = standIn.content;
  const rateText = () => String(view.data.program.givens.rate[0]);
  const rate = new Draft(rateText(), (text) => send("set_number", { key: "learning_rate", text }));
  view.onData.push(() => rate.receive(rateText(), view.data));
  followEdits(document.body, (action) => {
    followDrag("learning_rate", rate, action);
    if (!action) return;
    standIn.take(action);
    forget(action.number);
    queueMicrotask(() => view.receive(standIn.content));
  });
  listenForUndo(view);

  const bar = ({ example, variant, rateField, can, problem }) =>
    h(
      "div.example-bar.alone",
      {},
      h(
        "div.row",
        {},
        h("b", {}, variant),
        h("div.sentence", {}, exampleChips(example)),
        numberField(rateField, rate, view.redraw),
        h(
          "span.group.end",
          {},
          button(t("Apply update"), () => send("apply_update"), { class: "primary" }),
          button(t("Reset"), () => send("reset"), {
            class: "idle-hides",
            disabled: !can.undo,
            title: t("Back to the weights that this lesson opened with"),
          }),
          historyButtons({ can }),
        ),
      ),
      h("div", { role: "alert" }, problem && h("p.problem", {}, problem)),
    );
  return spread(view, () => ({ bar: bar(view.data) }));
}
