// The controls under the map: what it shows, and how to move through the run step by step.

import { button, h, select, toggle } from "../shell/dom.js";
import { t } from "../shell/language.js";

const SPEEDS = [0.25, 0.5, 1, 2, 4];

// For each map, its name in the menu and its caption.
const maps = () => ({
  in: [t("Map of the input vectors"), t("Each point is a word's row of W_in.")],
  out: [
    t("Map of the output vectors"),
    t("Each point is a column of W_out, which is usually thrown away after training."),
  ],
  both: [t("Map of both"), t("Filled points are rows of W_in. Hollow points are columns of W_out.")],
  mean: [
    t("Map of their mean"),
    t("Each point is the mean of a word's row of W_in and its column of W_out."),
  ],
});

export const mapCaption = (name) => maps()[name][1];

/** The word that was typed, or else the first that starts so. */
export function followedWord(words, typed) {
  const search = typed.trim().normalize();
  return (
    words.find((word) => word === search) ??
    words.find((word) => search && word.toLowerCase().startsWith(search.toLowerCase()))
  );
}

export function mapOptions({ views, words, script }, state, set, chooseMap) {
  const choices = Object.entries(maps()).flatMap(([name, [title]]) => (name in views ? [[name, title]] : []));
  const search = state.search.trim();
  const canTurn = views.in.in3d && (script || globalThis.Plotly);
  return h(
    "span.group",
    {},
    select(t("What the map shows"), choices, state.map, chooseMap),
    canTurn && toggle(t("3-D"), state.is3d, () => set({ is3d: !state.is3d })),
    toggle(t("Trails"), state.trails, () => set({ trails: !state.trails })),
    h("input.follow", {
      type: "search",
      value: state.search,
      placeholder: t("Follow a word"),
      "aria-label": t("Follow a word"),
      oninput: (event) => set({ search: event.target.value }),
    }),
    search &&
      !followedWord(words, search) &&
      h("span.hint", { role: "status" }, t("No word of this text starts with “{search}”.", { search })),
  );
}

function stepOpener({ frames, steps }, state, openStep) {
  const { playback } = state;
  const onsubmit = (event) => {
    event.preventDefault();
    openStep(Number(event.target.elements.step.value));
  };
  return h(
    "form.group",
    { onsubmit },
    h(
      "label.group",
      {},
      t("Step"),
      h("input.step", {
        name: "step",
        type: "number",
        required: true,
        min: 0,
        max: steps,
        value: state.typedStep ?? String(frames[playback.exampleFrame].step),
        "aria-label": t("Step to open"),
        onfocus: () => playback.isPlaying && playback.seek(playback.frame),
        oninput: (event) => (state.typedStep = event.target.value),
      }),
    ),
    h("button", { title: t("See every number of this step") }, t("Open in the Walkthrough")),
  );
}

export function stepOptions(data, state, openStep) {
  const { playback } = state;
  const move = (sign, by, name) =>
    button(sign, () => playback.seek(playback.frame + by), {
      class: "icon",
      "aria-label": name,
      title: name,
    });
  const speeds = SPEEDS.map((speed) => [speed, t("Speed {speed}×", { speed })]);
  return h(
    "span.group.end",
    {},
    select(t("Speed"), speeds, playback.speed, (speed) => (playback.speed = speed)),
    move("◀", -1, t("Previous frame")),
    move("▶", 1, t("Next frame")),
    openStep && stepOpener(data, state, openStep),
  );
}
