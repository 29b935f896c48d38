// The Gradients page: the weights at the left, and one way of looking at their gradient at the right.

import { useStyles } from "../shell/bridge.js";
import { button, centreIfCut, h, select, symbol } from "../shell/dom.js";
import { restoreButton } from "../controls/work_bar.js";
import { figure } from "../shell/figures.js";
import { preview } from "../shell/gesture.js";
import { explained } from "../shell/glossary.js";
import { t } from "../shell/language.js";
import { send } from "../shell/outbox.js";
import { sentence } from "../sheet/sentence.js";
import { cellKey, Sheet } from "../sheet/sheet.js";
import { quantityTable } from "../sheet/table.js";
import { editing, lossLine, weightTables } from "../sheet/weights.js";
import { tracked } from "./tracking.js";

await useStyles("gradients/gradients.css");

const NUDGE = 0.1;

const task = (name) =>
  ({
    slope: t("Click a weight, then drag its point along the curve."),
    map: t("Click two weights to see the loss over both."),
    check: t("Move ε, and compare the measured slopes with backpropagation."),
    rate: t("Change the learning rate, and see where one update ends."),
    geometry: t("Each arrow shows how one update moves a vector."),
  })[name];

export default function mount(view) {
  const sheet = new Sheet(view);
  let revealed = null;
  let power = null;

  let lastPick = null;
  view.afterDraw.push(() => {
    const [pick, cell] = [JSON.stringify(view.data.picked), view.root.querySelector("td.picked")];
    if (cell && pick !== lastPick) centreIfCut(cell);
    lastPick = pick;
  });

  const picking = (name) => ({
    pick: (at) => send("pick_weight", { name, at }),
    // The pick stays on a weight that has just been typed in, so that its effect can be read.
    stayOnEnter: true,
    decorate(at) {
      const picked = view.data.picked.slice(0, { slope: 1, map: 2 }[view.data.view] ?? 0);
      return {
        class: picked.some((cell) => cell.name === name && String(cell.at) === String(at)) && "picked",
      };
    },
  });

  function controls() {
    const { view: name, picked, epsilon } = view.data;
    if (name === "slope") {
      const nudge = () => send("nudge_weight", { ...picked[0], by: NUDGE });
      return h(
        "div.group",
        { key: name },
        button(t("Add {amount} to this weight", { amount: NUDGE }), nudge),
      );
    }
    if (name !== "check") return null;
    const oninput = (event) => {
      power = -Number(event.target.value);
      send("set_epsilon", { power });
      view.redraw();
    };
    const shown = power ?? epsilon.power;
    const slider = {
      type: "range",
      min: -epsilon.most,
      max: -1,
      value: String(-shown),
      "aria-valuetext": `1e-${shown}`,
      oninput,
    };
    return h("label.group", { key: name }, `ε = 1e−${shown}`, h("input", slider));
  }

  /** The point and its tangent, while only their own weight is ahead of the server. */
  function following({ tracking, charts }) {
    const { evaluator, ahead, decimals } = view.data;
    const isOwn = (edit) => edit.name === "rate" || cellKey(edit) === cellKey(tracking.cell);
    if (!tracking || !evaluator || !ahead.length || !ahead.every(isOwn)) return null;
    const [left, right] = charts[0].figure.data.find(({ uid }) => uid === "tangent").x;
    return tracked(tracking, evaluator, decimals, (right - left) / 2);
  }

  function handle({ cell }) {
    const { most } = view.data.quantities[cell.name].editable;
    const move = (x, perPixel) => {
      const exponent = Math.min(Math.floor(Math.log10(perPixel)), 0);
      const value = Math.min(Math.max(Number(x.toFixed(-exponent)), -most), most);
      preview("set_weight", { ...cell, text: String(value) });
    };
    return { uid: "here", title: t("Drag the point to set the weight"), move };
  }

  function looking(shown) {
    const { charts, beside, below, tracking } = shown;
    const now = following(shown);
    const isAhead = view.data.ahead.length > 0;
    // What Python made of other weights is withdrawn until it has answered.
    const worded = (spec) => h("div", { class: isAhead && "outdated" }, figure(spec, explained));
    const note = (spec, text) => h("div", {}, figure({ ...spec, text }, explained));
    const notes = now
      ? [note(beside[0], now.heading), note(beside[1], now.reading), ...beside.slice(2).map(worded)]
      : beside.map(worded);
    // A control stands above what it changes in length, so that it stays under the pointer.
    const before = view.data.view === "slope" ? 2 : 1;
    const live = (part) => h("div", { "aria-live": "polite", "aria-busy": String(isAhead) }, part);
    return h(
      "div.looking",
      { key: "looking", class: isAhead && !now && "outdated-charts" },
      h(
        "div.pair",
        { class: charts.length > 1 && "charts" },
        charts.map((spec) =>
          figure({ ...spec, fontSize: 14, moved: now?.moved, handle: tracking && handle(tracking) }),
        ),
        h(
          "div.beside",
          { key: "beside" },
          live(notes.slice(0, before)),
          controls(),
          live(notes.slice(before)),
        ),
      ),
      below.map(worded),
    );
  }

  function experiments() {
    const card = ([name, { title, question }]) =>
      h(
        "div.experiment",
        {},
        h("div", {}, h("h3", {}, symbol(title)), h("p", {}, explained(question))),
        button(t("Try it"), () => send("run_experiment", { name }), {
          "aria-label": t("Try it: {title}", { title }),
        }),
      );
    return h(
      "div",
      { key: "experiments" },
      h("p.why", {}, t("Guess the answer first, then try it. Your own lesson does not change.")),
      Object.entries(view.data.experiments).map(card),
    );
  }

  function running(name) {
    const { question, answer } = view.data.experiments[name];
    const reveal = () => {
      revealed = name;
      view.redraw();
    };
    return h(
      "p.note.warning",
      {},
      h("b", {}, symbol(question)),
      " ",
      revealed === name ? explained(answer) : button(t("Show why"), reveal),
    );
  }

  return () => {
    const { data } = view;
    sheet.prepare();
    const views = Object.entries({ ...data.views, experiments: t("Five experiments to try") });
    return h(
      "div.gradients",
      {},
      h(
        "div.row.task",
        {},
        h("h2", {}, t("A gradient is a slope."), " ", h("span", {}, task(data.view))),
        sentence(data),
        h(
          "label.group.end",
          {},
          t("Show"),
          select(t("Show"), views, data.view, (name) => send("look_at", { view: name })),
        ),
      ),
      h(
        "div.columns",
        {},
        h(
          "div.model",
          {},
          weightTables(sheet, picking),
          lossLine(data),
          h(
            "div.group.apply",
            {},
            quantityTable(sheet, "rate", { place: "weights", group: "tables", edit: editing(sheet, "rate") }),
            button(t("Apply update"), () => send("apply_update")),
            restoreButton(data),
          ),
        ),
        h(
          "div",
          {},
          data.experiment && data.shown && running(data.experiment),
          data.shown ? looking(data.shown) : experiments(),
        ),
      ),
    );
  };
}
