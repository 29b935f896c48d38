import { patch } from "./dom.js";

/** Start a view in `root`. `mount(view)` sets up its state and returns the function that draws it. */
export function startView(root, mount, data) {
  let drawing = false;
  let room = null;
  const measure = () => ({ width: root.clientWidth, height: innerHeight });
  const view = {
    root,
    data,
    // Run after the page has been patched, for work that needs the elements.
    afterDraw: [],
    // Run when new data has come, with the data before.
    onData: [],
    redraw() {
      // Removing a focused element fires events, whose handlers may ask for a redraw in turn.
      if (drawing) return queueMicrotask(view.redraw);
      drawing = true;
      try {
        patch(root, [draw()]);
      } finally {
        drawing = false;
      }
      for (const task of view.afterDraw) task();
    },
    receive(next) {
      const before = view.data;
      view.data = next;
      for (const task of view.onData) task(before);
      view.redraw();
    },
    /** Listen on the whole document, or on another target, for as long as the view is on the page. */
    listen(type, handler, target = document) {
      const guarded = (event) =>
        root.isConnected ? handler(event) : target.removeEventListener(type, guarded, true);
      target.addEventListener(type, guarded, true);
    },
    /** From now on, redraw whenever the view's width changes. Gives that width, and the window's height then. */
    followWidth() {
      if (room) return room;
      room = measure();
      new ResizeObserver(() => {
        if (root.clientWidth === room.width) return;
        room = measure();
        requestAnimationFrame(view.redraw);
      }).observe(root);
      document.fonts.ready.then(() => root.isConnected && view.redraw());
      return room;
    },
  };
  const draw = mount(view);
  view.redraw();
  return view;
}
