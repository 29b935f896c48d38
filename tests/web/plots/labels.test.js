import assert from "node:assert/strict";
import { test } from "node:test";

import { placeLabels } from "../../../cbow_ui/web/plots/labels.js";

const scene = { box: { left: 0, top: 0, right: 400, bottom: 300 }, fontSize: 13, curves: [] };
const label = (id, at, strong) => ({ id, at, strong, width: 50 });

test("a crowd on one point never overlaps or leaves the plot, and a strong label chooses first", () => {
  const labels = Array.from({ length: 200 }, (_, id) => label(id, [200, 150], id === 199));
  const spots = placeLabels(labels, scene, new Map());
  const rooms = spots.filter(Boolean).map(({ room }) => room);
  assert.ok(rooms.length > 20 && rooms.length < 200);
  assert.equal(spots[199].leader, null);
  for (const a of rooms) {
    assert.ok(a.left >= 0 && a.right <= 400 && a.top >= 0 && a.bottom <= 300);
    for (const b of rooms)
      assert.ok(a === b || Math.abs(a.left - b.left) >= 50 || Math.abs(a.top - b.top) >= 14.9);
  }
});

test("a point that a zoom has left outside has no label", () => {
  assert.deepEqual(placeLabels([label("a", [-20, 150]), label("b", [NaN, NaN])], scene, new Map()), [
    null,
    null,
  ]);
});

test("a label keeps off the curve that its point is on", () => {
  const curves = [
    [
      [0, 150],
      [400, 150],
    ],
  ];
  const [{ room }] = placeLabels([label("a", [200, 150])], { ...scene, curves }, new Map());
  assert.ok(room.bottom < 150 || room.top > 150);
});

test("a label stays on its side once the edge that put it there is gone", () => {
  const memory = new Map();
  placeLabels([label("a", [390, 150])], scene, memory);
  assert.ok(placeLabels([label("a", [200, 150])], scene, memory)[0].room.right < 200);
});

test("a label that has room stands next to its point", () => {
  const [{ room }] = placeLabels([label("a", [200, 150])], scene, new Map());
  assert.ok(Math.max(room.left - 200, 200 - room.right, room.top - 150, 150 - room.bottom) < 20);
});
