import assert from "node:assert/strict";
import { test } from "node:test";

import { keepLive } from "../../../cbow_ui/web/sheet/live.js";
import { editing } from "../../../cbow_ui/web/sheet/weights.js";
import { outbox, send } from "../../../cbow_ui/web/shell/outbox.js";

const window = new EventTarget();
globalThis.addEventListener = window.addEventListener.bind(window);
globalThis.document = {
  documentElement: { toggleAttribute() {} },
  body: { append() {} },
  querySelector: () => null,
  createElement: () => ({ style: {}, remove() {} }),
};
const fire = (type, details) => window.dispatchEvent(Object.assign(new Event(type), details));

/** What Python sends for two weights and their sum, once it has carried out every action so far. */
function fromPython(...weights) {
  const w = { name: "w", axes: ["place"] };
  return {
    handled: (outbox.handled = outbox.count),
    decimals: 4,
    quantities: { w: { axes: w.axes, editable: { least: -10, most: 10, key: "w" } }, sum: { axes: [] } },
    axes: { place: { places: [0, 1], touched: [], all: { labels: ["a", "b"] } } },
    weights: { w: { axes: w.axes } },
    tables: { sum: { axes: [] } },
    headline: [],
    program: {
      rules: {
        w: { axes: w.axes },
        sum: { axes: [], computed: { function: "add", axis: "place", term: w } },
      },
      outdates: {},
      rounding: {},
      givens: { w: weights },
      lengths: { place: 2 },
      others: [],
    },
  };
}

function liveView() {
  const view = { root: { isConnected: true }, data: fromPython(1, 2), receive: (data) => (view.data = data) };
  keepLive(view);
  const sent = () => outbox.unanswered.map(({ details }) => details.by ?? details.text);
  return { view, edit: editing(view, "w"), look: () => [view.data.tables.sum.text[0], sent()] };
}

test("a held key shows each nudge, and is sent as one action when it is let go", () => {
  const { edit, look } = liveView();
  for (const repeat of [false, true, true]) {
    fire("keydown", { repeat });
    edit.nudge([0], 0.1);
  }
  assert.deepEqual(look(), ["3.3", []]);
  fire("keyup");
  assert.deepEqual(look(), ["3.3", [0.3]]);
});

test("a drag shows each move, and is sent as one action when it is let go", () => {
  const { edit, look } = liveView();
  const pointer = (clientX) => ({ button: 0, isPrimary: true, pointerType: "mouse", clientX, clientY: 0 });
  edit.drag([0], pointer(0), () => {});
  for (const x of [20, 50]) fire("pointermove", pointer(x));
  assert.deepEqual(look(), ["3.5", []]);
  fire("pointerup");
  assert.deepEqual(look(), ["3.5", ["1.5"]]);
});

test("Python's answer has the last word over what the browser made of an edit", async () => {
  const { view, look } = liveView();
  await send("set_weight", { name: "w", at: [0], text: "5" });
  assert.deepEqual(look(), ["7", ["5"]]);
  view.receive(fromPython(4, 2));
  assert.deepEqual(look(), ["6", []]);
});
