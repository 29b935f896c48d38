// What the small controls draw, and the action that each one sends.

import assert from "node:assert/strict";
import { test } from "node:test";

import { batchRow } from "../../../cbow_ui/web/controls/example_bar.js";
import { Draft, numberField } from "../../../cbow_ui/web/controls/field.js";
import { outbox } from "../../../cbow_ui/web/shell/outbox.js";

const all = (node) => (node.tag ? [node, ...node.children.flatMap(all)] : []);
const text = (node) => (node.tag ? node.children.map(text).join("") : node);
const first = (tree, tag) => all(tree).find((node) => node.tag === tag).attributes;

function field(value, bounds) {
  const sent = [];
  const draft = new Draft(value, (each) => sent.push(each));
  return { draft, sent, draw: () => numberField({ label: "Window", bounds }, draft, () => {}) };
}

test("a refused number is marked, beside the one that is still in use", () => {
  const { draft, draw } = field("0.025");
  first(draw(), "input").oninput({ target: { value: "-0.5" } });
  first(draw(), "input").onfocusout();
  draft.receive("0.025", { handled: 1, refused: [1], revision: 0 });
  assert.equal(first(draw(), "input")["aria-invalid"], "true");
  assert.match(text(draw()), /still 0\.025/);
});

test("the arrows of a whole number send each step without Enter", () => {
  const { sent, draw } = field("1", [1, 9]);
  first(draw(), "input").oninput({ target: { value: "2" } });
  first(draw(), "input").onchange();
  assert.deepEqual(sent, ["2"]);
});

test("each example of a batch has a button that opens it", () => {
  const members = ["i", "love", "learning"].map((target, position) => ({ position, target }));
  const row = batchRow({ batchBar: { first: 0, last: 2, members }, position: 1 });
  all(row)
    .find((node) => text(node) === "3 learning")
    .attributes.onclick();
  const { name, details } = outbox.actions.at(-1);
  assert.deepEqual([name, details], ["pick_example", { position: 2 }]);
});
