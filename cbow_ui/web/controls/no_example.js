import { h } from "../shell/dom.js";
import { exampleBar, historyButtons } from "./example_bar.js";

export default function mount(view) {
  return () =>
    h(
      "div",
      {},
      exampleBar(view, null, historyButtons(view.data)),
      h("p.note.warning", { role: "status" }, view.data.why),
    );
}
