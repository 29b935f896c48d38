import assert from "node:assert/strict";
import { test } from "node:test";

import { Sheet } from "../../../cbow_ui/web/sheet/sheet.js";
import { loaded } from "../../../cbow_ui/web/shell/revealing.js";

const content = (revision, text, places = [0]) => ({
  revision,
  axes: { row: { places } },
  ahead: [],
  weights: { w: { axes: ["row"], text: [text] } },
  tables: {},
});

test("cells are marked as changed after an edit, and not after a load or a change that leaves them alone", () => {
  const view = { data: content(1, "0.1"), onData: [] };
  const sheet = new Sheet(view, { isPassive: true });
  function receive(next) {
    const before = view.data;
    view.data = next;
    for (const task of view.onData) task(before);
    return [sheet.hasChanges, sheet.textsBefore("weights", "w")];
  }
  loaded.revision = 2;
  assert.deepEqual(receive(content(2, "0.5")), [false, undefined]);
  assert.deepEqual(receive(content(3, "0.7")), [true, ["0.5"]]);
  assert.deepEqual(receive(content(4, "0.7")), [false, ["0.7"]]);

  // As when a slide folds the table to other rows.
  view.data = content(4, "0.2", [1]);
  assert.equal(sheet.textsBefore("weights", "w"), undefined);
});
