import assert from "node:assert/strict";
import { test } from "node:test";

import { Playback } from "../../../cbow_ui/web/player/playback.js";

/** A run of 80 frames, and a function that lets some screen frames of 50 ms pass. */
function playing() {
  let now = 0;
  const waiting = [];
  globalThis.requestAnimationFrame = (callback) => waiting.push(callback);
  const playback = Object.assign(new Playback(), { last: 80 });
  function pass(frames) {
    for (; frames > 0; frames--, now += 50) for (const callback of waiting.splice(0)) callback(now);
  }
  playback.playOrPause();
  pass(1);
  return { playback, pass };
}

test("a run takes eight seconds, stops at its end, and then starts again", () => {
  const { playback, pass } = playing();
  pass(159);
  assert.deepEqual([playback.position, playback.isPlaying], [79.5, true]);
  pass(5);
  assert.deepEqual([playback.position, playback.exampleFrame, playback.isPlaying], [80, 80, false]);
  playback.playOrPause();
  assert.equal(playback.position, 0);
});

test("a pause rests on a whole frame, with that frame's example", () => {
  const { playback, pass } = playing();
  pass(7);
  assert.deepEqual([playback.position, playback.exampleFrame], [3.5, 0]);
  playback.playOrPause();
  pass(7);
  assert.deepEqual([playback.position, playback.exampleFrame], [3, 3]);
});

test("a run that nobody watches stops", () => {
  const { playback, pass } = playing();
  playback.onChange = () => false;
  pass(3);
  assert.deepEqual([playback.position, playback.isPlaying], [0, false]);
});

test("at a quarter of the speed, a run goes a quarter as far", () => {
  const { playback, pass } = playing();
  playback.speed = 0.25;
  pass(160);
  assert.equal(playback.position, 20);
});
