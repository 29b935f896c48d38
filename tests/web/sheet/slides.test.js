import assert from "node:assert/strict";
import { test } from "node:test";

import { narrowed } from "../../../cbow_ui/web/sheet/folding.js";
import { folds, pieces } from "../../../cbow_ui/web/sheet/slide_plan.js";

const axis = (labels, touched) => ({
  size: labels.length,
  places: [...Array(labels.length).keys()],
  touched,
  all: { labels: [...labels], roles: touched.map(() => "context") },
  fold: null,
});
const content = (touched) => ({
  axes: { word: axis("abcdefghi", touched), dim: axis("123", []) },
  tables: { w: { axes: ["word", "dim"] }, p: { axes: ["word"] } },
});
const row = (...names) => names.map((name) => ({ name }));

test("a fold keeps the most informative places in their own order, and leads to all the others", () => {
  const { word } = content([8, 3, 5, 2]).axes;
  assert.deepEqual(
    [narrowed(word, 2).labels, narrowed(word, 2).roles],
    [
      ["d", "i"],
      ["context", "context"],
    ],
  );
  assert.deepEqual(narrowed(word, 5).labels, [..."acdfi"]);
  assert.equal(narrowed(word, Infinity).fold, null);
  const { blocks } = narrowed(word, 4).fold;
  assert.deepEqual(
    [...Array(blocks).keys()].flatMap((block) => narrowed(word, 4, block).labels),
    [..."abcdefghi"],
  );
});

test("a stage that can be split is never folded past the places that have a role", () => {
  const tried = (touched, canSplit) => folds({ rows: [row("w", "p")] }, content(touched), canSplit);
  assert.deepEqual(tried([8, 3, 5, 2], true), [Infinity, 8, 6, 5, 4]);
  assert.deepEqual(tried([0, 1, 2, 3, 4, 5, 6], true), [Infinity, 8]);
  assert.equal(tried([8, 3, 5, 2], false).at(-1), 2);
});

test("the pieces of a stage hold each of its parts once", () => {
  const whole = { rows: [row("w"), row("p")], diagram: {}, remarks: ["said"], drawn: null };
  assert.deepEqual(
    pieces(whole).map(({ rows, diagram, remarks }) => [rows.flat().length, Boolean(diagram), remarks.length]),
    [
      [0, true, 0],
      [1, false, 0],
      [1, false, 1],
    ],
  );
});
