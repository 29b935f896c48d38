// @ts-check
// One chart on the page. Plotly draws it, and its labels lie in a layer above.
// While its marks move, and until Plotly has loaded, a sketch on a canvas stands in.

import { h, patch } from "../shell/dom.js";
import { drag } from "../shell/gesture.js";
import { t } from "../shell/language.js";
import { changed, plainText, recoloured } from "./figure.js";
import { fitted, leastLegendHeight } from "./fitting.js";
import { drawLabel, labelsOf } from "./label_layer.js";
import {
  afterEachRender,
  cameraOf,
  hasTool,
  legendHeight,
  loadPlotly,
  presentView,
  rangesOf,
  screenOf,
} from "./plotly.js";
import { saveSlide } from "./saving.js";
import { plainScreen } from "./scales.js";
import { cleared, paintAxes, paintLabels, paintTraces } from "./sketch.js";
import { isDark, palette, watchTheme } from "./theme.js";
import { settings } from "./toolbar.js";

/**
 * @import { Figure, Trace } from "./figure.js"
 * @typedef {{ kind: "chart", figure: Figure, height: number, script?: string }} Chart
 * @typedef {object} Showing
 * @property {Figure} figure
 * @property {number} height in pixels; the legend adds to it
 * @property {string} [script] Plotly's address
 * @property {number} [fontSize] in pixels
 * @property {Record<string, Partial<Trace>>} [moved] changes to traces, by `uid`; these alone redraw quickly
 * @property {boolean} [isMoving] whether more changes are sure to follow at once
 * @property {Handle} [handle]
 *
 * @typedef {object} Handle A point that can be dragged along the x axis.
 * @property {string} uid its trace's
 * @property {string} title
 * @property {(x: number, perPixel: number) => void} move
 */

const TOOLBAR_HEIGHT = 26;
const GRIP = 32;
const RETRY_MS = 2000;
// Marks that have kept still for so long are handed back to Plotly.
const REST_MS = 200;
const FAMILY = '"Source Sans", system-ui, sans-serif';
const byTouch = matchMedia("(pointer: coarse)");

/** @param {Figure} figure */
const axesOf = ({ layout: { xaxis, yaxis, scene } }) => JSON.stringify([xaxis, yaxis, scene]);

/** @type {Set<Plot>} */
const started = new Set();

export class Plot {
  #graph = /** @type {import("./plotly.js").Graph} */ (document.createElement("div"));
  #layer = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  #canvas = document.createElement("canvas");
  /** @type {any} */
  #Plotly;
  /** @type {Showing | undefined} */
  #wanted;
  /** What Plotly last drew in full. @type {{ figure: Figure, look: string, moved: string } | undefined} */
  #drawn;
  /** @type {Trace[]} */
  #traces = [];
  /** For each colour of the light theme, the one in use. @type {Map<string, string>} */
  #themeColours = new Map();
  #places = new Map();
  /** The camera of a view in 3-D, which only a reset takes back. @type {object | undefined} */
  #camera;
  /** The person's zoom, while the axes stay the same. @type {{ axes: string, ranges: number[][] } | undefined} */
  #zoom;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #rest;
  #watch = new AbortController();
  #width = 0;
  #dark = false;
  #legendHeight = 0;
  #resets = 0;
  #isReset = false;
  #isBusy = false;
  #isStale = false;

  /**
   * @param {HTMLElement} host
   * @param {Showing} showing
   */
  showIn(host, showing) {
    if (this.#graph.parentNode !== host || !started.has(this)) this.#moveInto(host);
    this.show(showing);
  }

  /** Change a chart that is on the page already. @param {Showing} showing */
  show(showing) {
    this.#wanted = showing;
    this.#show();
  }

  /** @param {HTMLElement} host */
  #moveInto(host) {
    this.#layer.classList.add("label-layer");
    this.#canvas.className = "sketch";
    host.replaceChildren(this.#graph, this.#canvas, this.#layer);
    // A browser allows only a few WebGL canvases, so those that have left the page are let go.
    for (const plot of started) if (!plot.#graph.isConnected) plot.#stop();
    started.add(this);
    this.#watch.abort();
    const { signal } = (this.#watch = new AbortController());
    const look = () => {
      if (!host.clientWidth) return;
      [this.#width, this.#dark] = [host.clientWidth, isDark(host)];
      const pairs = Object.values(palette(host));
      this.#themeColours = new Map(pairs.map(([light, dark]) => [light, this.#dark ? dark : light]));
      this.#show();
    };
    const sizes = new ResizeObserver(() => requestAnimationFrame(look));
    sizes.observe(host);
    signal.addEventListener("abort", () => sizes.disconnect());
    watchTheme(host, look, signal);
    for (const type of ["touchstart", "touchmove", "touchend"])
      document.addEventListener(type, (event) => this.#letScroll(event), {
        capture: true,
        passive: true,
        signal,
      });
    this.#width = 0;
  }

  #stop() {
    started.delete(this);
    this.#watch.abort();
    this.#noteCamera();
    if (this.#drawn) this.#Plotly.purge(this.#graph);
    this.#drawn = undefined;
  }

  /**
   * A finger scrolls the page until a tool is picked, and again after a touch anywhere else.
   * @param {Event} event
   */
  #letScroll(event) {
    if (!this.#drawn || !byTouch.matches) return;
    const isHere = this.#graph.contains(/** @type {Node} */ (event.target));
    if (isHere && !hasTool(this.#graph)) event.stopPropagation();
    if (!isHere && hasTool(this.#graph))
      this.#Plotly.relayout(this.#graph, {
        [this.#drawn.figure.layout.scene ? "scene.dragmode" : "dragmode"]: false,
      });
  }

  /** All that Plotly must draw anew for, other than the figure. */
  get #look() {
    const { width, height, font } = this.#size;
    return String([width, height, font.size, this.#dark, this.#resets]);
  }

  get #size() {
    const { figure, height } = /** @type {Showing} */ (this.#wanted);
    const legend = Math.max(this.#legendHeight, leastLegendHeight(figure, this.#width, this.#font));
    return { width: this.#width, height: height + legend, font: this.#font, top: TOOLBAR_HEIGHT };
  }

  #show() {
    if (!this.#wanted || !this.#width) return;
    const { figure, moved = {}, isMoving } = this.#wanted;
    this.#traces = figure.data.map((trace) => changed(trace, moved[trace.uid ?? ""]));
    clearTimeout(this.#rest);
    const isSame = !this.#isBusy && this.#drawn?.figure === figure && this.#drawn.look === this.#look;
    if (isSame && !isMoving && !this.#isSketched && this.#drawn?.moved === JSON.stringify(moved))
      this.#drawLabels();
    else if (isSame && !figure.layout.scene) {
      this.#sketch();
      if (!isMoving) this.#rest = setTimeout(() => this.#refresh(), REST_MS);
    } else {
      if (!this.#Plotly) this.#sketch();
      this.#refresh();
    }
  }

  get #isSketched() {
    return this.#graph.classList.contains("sketched");
  }

  #sketch() {
    const { layout } = /** @type {Showing} */ (this.#wanted).figure;
    const { width, height, font } = this.#size;
    const plain = this.#drawn ? null : plainScreen(layout, this.#size);
    const screen = this.#drawn ? screenOf(this.#graph) : plain;
    if (!screen) return this.#say(t("Loading the chart…"));
    const [pen, themed, traces] = [cleared(this.#canvas, width, height), this.#themed, this.#onShow];
    if (plain) paintAxes(pen, layout, plain, font, themed);
    paintTraces(pen, traces, screen, themed);
    paintLabels(pen, this.#labels(screen), font, themed);
    this.#graph.classList.add("sketched");
    patch(this.#layer, ["", this.#grip(screen) ?? ""]);
  }

  /** @param {unknown} colour */
  #themed = (colour) => this.#themeColours.get(String(colour)) ?? String(colour);

  /** @param {string} text */
  #say(text) {
    patch(this.#layer, [h("text.waiting", { x: "50%", y: "50%" }, text)]);
  }

  /** Has Plotly draw the latest that is wanted, skipping whatever came while it was busy. */
  async #refresh() {
    this.#isStale = true;
    if (this.#isBusy) return;
    this.#isBusy = true;
    try {
      this.#Plotly ??= await loadPlotly(this.#wanted?.script).catch(() => this.#awaitServer());
      while (this.#Plotly && this.#isStale && this.#wanted && this.#width && this.#graph.isConnected) {
        this.#isStale = false;
        await this.#draw(this.#wanted);
      }
    } finally {
      this.#isBusy = false;
    }
  }

  #awaitServer() {
    if (!this.#isSketched) this.#say(t("This chart is waiting for the connection to come back."));
    setTimeout(() => this.#graph.isConnected && this.#refresh(), RETRY_MS);
  }

  /**
   * The one way in which marks reach Plotly. Its `animate` would be quicker, but applies a frame later, when
   * the graph may already hold another figure.
   * @param {Showing} showing
   */
  async #draw({ figure, moved = {}, handle }) {
    const [graph, Plotly, isFirst] = [this.#graph, this.#Plotly, !this.#drawn];
    const themed = recoloured({ data: this.#traces, layout: figure.layout }, this.#themeColours);
    const { data, layout } = fitted(themed, this.#size);
    const { scene } = figure.layout;
    const { paper_bgcolor: paper, font, hoverlabel } = /** @type {any} */ (layout);
    Object.assign(layout, {
      title: undefined,
      uirevision: `${this.#resets} ${axesOf(figure)}`,
      modebar: { bgcolor: paper, color: font.color, activecolor: hoverlabel.font.color },
    });
    // A drag that misses the handle must not zoom.
    if (byTouch.matches || handle) Object.assign(layout.scene ?? layout, { dragmode: false });
    // Plotly's own `uirevision` loses a range that it has widened to keep the scale, and a camera in motion.
    if (this.#zoom?.axes === axesOf(figure))
      for (const [side, axis] of [layout.xaxis, layout.yaxis].entries())
        Object.assign(axis ?? {}, { range: [...this.#zoom.ranges[side]] });
    else this.#zoom = undefined;
    this.#noteCamera();
    if (layout.scene && this.#camera) Object.assign(layout.scene, { camera: this.#camera });
    const handlers = {
      reset: () => this.#reset(),
      save: (/** @type {"png" | "svg"} */ format) => this.#save(format),
    };
    // The first drawing may be cut short by a move to another page, and must be purged all the same.
    this.#drawn = { figure, look: this.#look, moved: JSON.stringify(moved) };
    this.#isReset = false;
    await Plotly.react(graph, data, layout, this.#settings(Boolean(scene), handlers));
    if (!started.has(this)) return;
    graph.classList.remove("sketched");
    this.#drawLabels();
    if (isFirst) {
      for (const event of ["plotly_relayouting", "plotly_relayout", "plotly_restyle"])
        graph.on(event, () => (this.#isSketched ? this.#sketch() : this.#drawLabels()));
      graph.on("plotly_relayout", (changes) => {
        if (this.#drawn && Object.keys(changes).some((key) => /^.axis\.range/.test(key)))
          this.#zoom = { axes: axesOf(this.#drawn.figure), ranges: rangesOf(graph) };
      });
      graph.on("plotly_doubleclick", handlers.reset);
    }
    afterEachRender(graph, () => this.#drawLabels());
    if (Math.abs(legendHeight(graph) - this.#legendHeight) > 2) {
      this.#legendHeight = legendHeight(graph);
      this.#isStale = true;
    }
  }

  #noteCamera() {
    this.#camera = this.#isReset ? undefined : (cameraOf(this.#graph) ?? this.#camera);
  }

  /** @type {{ key: string, settings: object } | undefined} */
  #lastSettings;

  /**
   * The same object while it can be, since Plotly starts afresh on any new one.
   * @param {boolean} is3d
   * @param {Parameters<typeof settings>[2]} handlers
   */
  #settings(is3d, handlers) {
    const fresh = settings(this.#Plotly, is3d, handlers);
    const key = JSON.stringify(fresh);
    if (this.#lastSettings?.key !== key) this.#lastSettings = { key, settings: fresh };
    return this.#lastSettings.settings;
  }

  get #font() {
    return { size: this.#wanted?.fontSize ?? 13, family: FAMILY };
  }

  /** The traces, less those that a click on the legend has hidden. */
  get #onShow() {
    return this.#traces.filter((_, index) => this.#graph.data?.[index]?.visible !== "legendonly");
  }

  #drawLabels() {
    const screen = this.#drawn && screenOf(this.#graph);
    if (!screen) return;
    const labels = this.#labels(screen).map((label) =>
      drawLabel({ ...label, colour: this.#themed(label.colour) }, this.#font),
    );
    patch(this.#layer, [h("g", { "font-size": this.#font.size }, labels), this.#grip(screen) ?? ""]);
  }

  /** @param {import("./plotly.js").Screen} screen */
  #labels(screen) {
    return labelsOf(this.#onShow, screen, this.#font, this.#places);
  }

  /** @param {import("./plotly.js").Screen} screen */
  #grip({ box, place }) {
    const handle = this.#wanted?.handle;
    const trace = handle && this.#traces.find(({ uid }) => uid === handle.uid);
    if (!trace) return null;
    const x = Number(trace.x[0]);
    const [cx, cy] = place([x, Number(trace.y[0])]);
    if (!(cx >= box.left && cx <= box.right && cy >= box.top && cy <= box.bottom)) return null;
    const perPixel = 1 / (place([x + 1, 0])[0] - cx);
    /** @param {PointerEvent} down */
    const onpointerdown = (down) =>
      drag(down, (_, { clientX }) => {
        const pixels = Math.min(Math.max(clientX - down.clientX, box.left + 1 - cx), box.right - 1 - cx);
        handle.move(x + pixels * perPixel, perPixel);
      });
    // Chromium heeds touch-action on an HTML element, and not on a shape.
    const frame = { x: cx - GRIP / 2, y: cy - GRIP / 2, width: GRIP, height: GRIP };
    return h("foreignObject", frame, h("div.grip", { title: handle.title, onpointerdown }));
  }

  #reset() {
    this.#resets++;
    [this.#zoom, this.#isReset] = [undefined, true];
    this.#refresh();
  }

  /** @param {"png" | "svg"} format */
  #save(format) {
    const screen = this.#drawn && screenOf(this.#graph);
    if (!this.#drawn || !screen) return;
    const { layout } = this.#drawn.figure;
    const figure = { data: this.#onShow, layout: { ...layout, ...presentView(this.#graph, layout) } };
    const onScreen = this.#labels(screen).map(({ id }) => id);
    saveSlide(this.#Plotly, recoloured(/** @type {Figure} */ (figure), this.#themeColours), onScreen, format);
  }
}

/** @type {WeakMap<Element, Plot>} */
const plots = new WeakMap();

/**
 * A chart's node. Its zoom lasts while its axes stay the same; with a `plot` of its own, even if it moves.
 * @param {Showing} showing
 * @param {Plot} [plot]
 */
export function chartNode(showing, plot) {
  return h("div.plot", {
    foreign: true,
    role: "figure",
    "aria-label": plainText(showing.figure.layout.title.text),
    style: `min-height:${showing.height}px`,
    drawn(/** @type {HTMLElement} */ host) {
      const own = plot ?? plots.get(host) ?? new Plot();
      plots.set(host, own);
      own.showIn(host, showing);
    },
  });
}
