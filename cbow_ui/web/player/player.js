// Plays a run in the browser: the map of the words, the loss beside it, and the weights below.

import { chartNode, Plot } from "../plots/plot.js";
import { palette, watchTheme } from "../plots/theme.js";
import { button, h, isTyping } from "../shell/dom.js";
import { figure } from "../shell/figures.js";
import { explained } from "../shell/glossary.js";
import { t } from "../shell/language.js";
import { keyStep, presentation } from "../shell/presenting.js";
import { movedTraces } from "./embedding.js";
import { heatmaps } from "./heatmaps.js";
import { followedWord, mapCaption, mapOptions, stepOptions } from "./options.js";
import { Playback } from "./playback.js";

// The row with Play, and the map's caption, in pixels.
const AROUND_THE_MAP = 74;
const NARROW = 820;
// While a run plays, the map moves at every frame of the screen. All else costs a layout, and changes so often.
const TEXT_MS = 125;

const startState = () => ({
  run: null,
  playback: new Playback(),
  map: "in",
  is3d: false,
  trails: true,
  search: "",
  presenting: false,
  typedStep: null,
});
// Kept while the person visits other pages.
const kept = startState();

/**
 * Options:
 * - brief: only Play, the map of W_in and the loss;
 * - onEnd() is called when the last frame is reached;
 * - offers() gives what to show beside the end of the run;
 * - askForMap(name) fetches a map that the data lacks;
 * - openStep(step) adds the button that opens a step in the Walkthrough.
 */
export function player(view, { brief, onEnd, offers, askForMap, openStep } = {}) {
  const state = brief ? startState() : kept;
  const { playback } = state;
  const [wordsPlot, lossPlot] = [new Plot(), new Plot()];
  const colours = palette(view.root);
  const set = (changes) => {
    Object.assign(state, changes);
    view.redraw();
  };

  // The last full drawing: when it was, whether the run was playing, and how to show the map at its size.
  let [drawnAt, wasPlaying, mapNow] = [0, false, null];
  playback.onChange = () => {
    if (!view.root.isConnected) return false;
    if (playback.isPlaying && wasPlaying && performance.now() - drawnAt < TEXT_MS) wordsPlot.show(mapNow());
    else set({ typedStep: null });
    if (playback.isAtEnd) onEnd?.();
    return true;
  };

  function followRun() {
    const { id, frames, views } = view.data;
    playback.last = frames.length - 1;
    if (state.run !== id) playback.rest(0);
    state.run = id;
    if (!(state.map in views)) state.map = "in";
    if (!views[state.map]) askForMap(state.map);
  }
  playback.rest(playback.frame);
  followRun();
  view.onData.push(followRun);
  view.followWidth();
  view.listen("resize", view.redraw, window);
  // The heatmaps' canvas, like the charts, has to be told of another theme.
  watchTheme(view.root, () => view.root.isConnected && view.redraw(), new AbortController().signal);

  view.listen("keydown", (event) => {
    if (!state.presenting || isTyping(event) || !keyStep(event)) return;
    event.preventDefault();
    // A clicker has two keys: forward plays and pauses, and back returns to the start.
    if ([" ", "PageDown"].includes(event.key)) playback.playOrPause();
    else playback.seek(event.key === "PageUp" ? 0 : playback.frame + keyStep(event));
  });

  function transport() {
    const { frames, steps, epochs, perEpoch } = view.data;
    const { step } = frames[playback.frame];
    const widest = `${t("Epoch {epoch} of {epochs}", { epoch: epochs, epochs })} · ${t("step {step}", { step: steps })}`;
    return [
      button(playback.isPlaying ? t("Pause") : t("Play"), () => playback.playOrPause(), {
        class: playback.isPlaying ? "primary play playing" : "primary play",
        disabled: !playback.last,
      }),
      h("input.scrubber", {
        type: "range",
        min: 0,
        max: playback.last,
        value: String(playback.frame),
        "aria-label": t("Frame"),
        "aria-valuetext": t("step {step}", { step }),
        oninput: (event) => playback.seek(Number(event.target.value)),
      }),
      h(
        "span.counter",
        { "data-widest": widest },
        h("b", {}, t("Epoch {epoch} of {epochs}", { epoch: Math.ceil(step / perEpoch), epochs })),
        ` · ${t("step {step}", { step })}`,
      ),
    ];
  }

  function map(height, fontSize) {
    const { frames, views, words, script } = view.data;
    const name = views[state.map] ? state.map : "in";
    const { tracks, flat, in3d } = views[name];
    const picture = (state.is3d && in3d) || flat;
    const followed = followedWord(words, state.search);
    const { context, target } = brief ? { context: [] } : frames[playback.exampleFrame];
    mapNow = () => {
      const mapState = { context, target, frame: playback.position, trails: state.trails, followed };
      const moved = movedTraces(picture, tracks, mapState, colours);
      return { figure: picture.figure, moved, isMoving: playback.isPlaying, height, fontSize, script };
    };
    return h(
      "div.map",
      {},
      chartNode(mapNow(), wordsPlot),
      h("p.hint", {}, explained(mapCaption(name)), " ", explained(picture.description)),
    );
  }

  function loss(height, fontSize) {
    const { loss: chart, frames, comparison, script } = view.data;
    const whole = chart.data.find(({ uid }) => uid === "whole");
    const upTo = (from) => ({
      x: whole.x.slice(from, playback.frame + 1),
      y: whole.y.slice(from, playback.frame + 1),
    });
    const moved = { "so-far": upTo(0), now: upTo(playback.frame) };
    return [
      h(
        "p.verdict",
        {},
        h("b", {}, explained(t("Loss")), " ", frames[playback.frame].textLoss),
        " ",
        h("span", {}, explained(comparison)),
      ),
      chartNode({ figure: chart, moved, isMoving: playback.isPlaying, height, fontSize, script }, lossPlot),
    ];
  }

  function example() {
    const frame = view.data.frames[playback.exampleFrame];
    const facts =
      frame.batch > 1
        ? t("First of the next {batch} examples: loss {loss}, learning rate {rate}", frame)
        : t("Next example: loss {loss}, learning rate {rate}", frame);
    const chip = (word, role) => h("span.token", { class: role }, h("bdi", {}, word));
    const context = frame.context.map((word) => chip(word, "context"));
    return h(
      "div.example",
      {},
      h("p.hint", {}, facts),
      h("div.tokens", {}, context.toSpliced(frame.before, 0, chip(frame.target, "target"))),
      figure({ kind: "ranking", rows: frame.predictions, measure: view.data.measure }),
    );
  }

  function panels(height, fontSize) {
    const { warning, remarks } = view.data;
    return h(
      "div.panels",
      {},
      map(height, fontSize),
      h(
        "div.progress",
        {},
        loss(Math.max(Math.round(height * 0.44), 210), fontSize),
        warning && h("p.note.warning", { role: "status" }, explained(warning)),
        playback.isAtEnd && !state.presenting && offers?.(),
        example(),
        remarks.map((remark) => h("p.hint.unmoved", {}, explained(remark))),
      ),
    );
  }

  function options() {
    const chooseMap = (name) => {
      if (!view.data.views[name]) askForMap(name);
      set({ map: name });
    };
    return h(
      "div.row.options",
      {},
      mapOptions(view.data, state, set, chooseMap),
      !state.presenting && stepOptions(view.data, state, openStep),
    );
  }

  // The weights are painted only while they can be seen, which leaves the map its frame rate.
  let [weightsFrame, weightsInView] = [0, false];
  const watcher = new IntersectionObserver((entries) => {
    weightsInView = entries.at(-1).isIntersecting;
    if (weightsInView) view.redraw();
  });
  function weights(width) {
    if (weightsInView || !playback.isPlaying) weightsFrame = playback.frame;
    const frame = Math.min(weightsFrame, playback.last);
    return h(
      "div.weights",
      { drawn: (box) => watcher.observe(box) },
      heatmaps(view.data.heatmaps, frame, width),
    );
  }

  // Measuring lays the page out, so a run in play does without.
  let [width, top] = [0, 0];
  function measure() {
    [width, top] = [view.root.clientWidth, 0];
    for (let each = view.root; each; each = each.offsetParent) top += each.offsetTop;
  }

  return () => {
    [drawnAt, wasPlaying] = [performance.now(), playback.isPlaying];
    if (brief) {
      const height = Math.min(Math.max(innerHeight * 0.42, 260), 460);
      const plots = h("div.panels.brief", {}, map(height, 14), h("div", {}, loss(height - 40, 14)));
      return h("div.player", {}, h("div.row.transport", {}, transport()), plots);
    }
    if (state.presenting) {
      const fontSize = Math.max(Math.round(innerHeight / 44), 14);
      const height = innerHeight - 10.5 * fontSize;
      const content = h(
        "div.player",
        { style: `font-size:${fontSize * 1.1}px` },
        panels(height, fontSize),
        options(),
      );
      return presentation({ top: transport(), content, close: () => set({ presenting: false }) });
    }
    if (!playback.isPlaying) measure();
    const height = width < NARROW ? Math.min(width, 480) : Math.max(innerHeight - top - AROUND_THE_MAP, 380);
    return h(
      "div.player",
      {},
      h(
        "div.row.transport",
        {},
        transport(),
        button(t("Present"), () => set({ presenting: true }), { class: "present" }),
      ),
      panels(Math.min(height, 900), width < NARROW ? 13 : 15),
      options(),
      weights(width),
    );
  };
}
