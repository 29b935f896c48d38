// @ts-check
// Plotly itself: loading it, and the one place that reads its private record of where things are drawn.

/**
 * @typedef {HTMLDivElement & { data: any[], _fullLayout: any, on(event: string, handler: (details: object) => void): void }} Graph
 * @typedef {{ box: import("./labels.js").Box, place(point: number[]): number[] }} Screen
 */

/** @type {Promise<any> | undefined} */
let loading;

/**
 * An offline page gives no address: it has Plotly inside it, or does without.
 * @param {string} [address]
 * @returns {Promise<any>}
 */
export function loadPlotly(address) {
  const global = /** @type {{ Plotly?: any }} */ (globalThis);
  if (!address) return Promise.resolve(global.Plotly);
  return (loading ??= new Promise((done, fail) => {
    const script = Object.assign(document.createElement("script"), { src: address });
    script.onload = () => done(global.Plotly);
    script.onerror = () => {
      loading = undefined;
      script.remove();
      fail(new Error(`${address} did not load`));
    };
    document.head.append(script);
  }));
}

/**
 * The plot's area, and where in it a point is drawn, in pixels.
 * @param {Graph} graph
 * @returns {Screen | null} null where a view in 3-D could not start, for want of WebGL
 */
export function screenOf({ _fullLayout: { scene, xaxis, yaxis, _size: size } }) {
  if (!scene) {
    const [left, top] = [xaxis._offset, yaxis._offset];
    return {
      box: { left, top, right: left + xaxis._length, bottom: top + yaxis._length },
      place: ([x, y]) => [left + xaxis.c2p(x), top + yaxis.c2p(y)],
    };
  }
  const { glplot, dataScale } = scene._scene ?? {};
  if (!glplot) return null;
  const { model, view, projection } = glplot.cameraParams;
  const [toWorld, toEye, toClip] = [model, view, projection].map((matrix) => new DOMMatrix([...matrix]));
  const camera = toClip.multiply(toEye).multiply(toWorld);
  return {
    box: { left: size.l, top: size.t, right: size.l + size.w, bottom: size.t + size.h },
    place(point) {
      const { x, y, w } = camera.transformPoint(
        new DOMPoint(...point.map((each, axis) => each * dataScale[axis])),
      );
      return w > 0 ? [size.l + (size.w * (1 + x / w)) / 2, size.t + (size.h * (1 - y / w)) / 2] : [NaN, NaN];
    },
  };
}

const watched = new WeakSet();

/**
 * A view in 3-D glides on after each move, and Plotly has no event for that.
 * @param {Graph} graph
 * @param {() => void} handler
 */
export function afterEachRender(graph, handler) {
  const glplot = graph._fullLayout.scene?._scene?.glplot;
  if (!glplot || watched.has(glplot)) return;
  watched.add(glplot);
  const render = glplot.onrender;
  glplot.onrender = () => {
    render();
    handler();
  };
}

/** Turns a pixel into Plotly's "paper" coordinates. @param {Graph} graph */
export const paperOf =
  ({ _fullLayout: { _size: size } }) =>
  (/** @type {number[]} */ [x, y]) => ({ x: (x - size.l) / size.w, y: 1 - (y - size.t) / size.h });

/** Where the person has turned a view in 3-D to, even in the middle of a drag. @param {Graph} graph */
export const cameraOf = (graph) => graph._fullLayout?.scene?._scene?.getCamera();

/** @param {Graph} graph */
export const rangesOf = ({ _fullLayout: { xaxis, yaxis } }) => [[...xaxis.range], [...yaxis.range]];

/** @param {Graph} graph */
export const legendHeight = (graph) => Number(graph._fullLayout.legend?._height ?? 0);

/** @param {Graph} graph */
export const hasTool = ({ _fullLayout: layout }) => Boolean((layout?.scene ?? layout)?.dragmode);

/**
 * What the person has zoomed or turned to, as changes to a layout.
 * @param {Graph} graph
 * @param {import("./figure.js").Layout} layout
 */
export function presentView({ _fullLayout: { scene, xaxis, yaxis } }, layout) {
  return scene
    ? { scene: { ...layout.scene, camera: scene._scene.getCamera() } }
    : { xaxis: { ...layout.xaxis, range: xaxis.range }, yaxis: { ...layout.yaxis, range: yaxis.range } };
}
