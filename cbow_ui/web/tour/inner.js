// @ts-check
// One view inside another.

import { h } from "../shell/dom.js";
import { startView } from "../shell/view.js";

/** A place for a view, which keeps its state as it moves into a presentation and out. */
export class InnerView {
  /** @type {{ name: string, given: unknown, view: any } | undefined} */
  #shown;

  /** The view starts afresh when its `name` changes, and is otherwise handed the new data.
   * @param {string} name @param {(view: any) => () => unknown} mount @param {unknown} data */
  draw(name, mount, data) {
    const drawn = (/** @type {HTMLElement} */ host) => {
      const known = this.#shown;
      if (known?.name !== name) {
        const root = document.createElement("div");
        host.replaceChildren(root);
        this.#shown = { name, given: data, view: startView(root, mount, data) };
        return;
      }
      const hasMoved = known.view.root.parentNode !== host;
      if (hasMoved) host.replaceChildren(known.view.root);
      if (known.given !== data) known.view.receive((known.given = data));
      else if (hasMoved) known.view.redraw();
    };
    return h("div.inner", { foreign: true, key: name, drawn });
  }
}
