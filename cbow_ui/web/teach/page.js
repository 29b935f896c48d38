// @ts-check
// A page that a student will get, shown as it is: their sheet, or their feedback.

import { useStyles } from "../shell/bridge.js";
import { h } from "../shell/dom.js";

await useStyles("teach/teach.css");

/** @typedef {{ title: string, html: string }} Page */

/** @param {{ data: Page }} view */
export default function mount(view) {
  return () => {
    const { title, html } = view.data;
    return h(
      "div.student-page",
      {},
      h("p.note.muted", {}, title),
      h("iframe", { title, sandbox: "allow-same-origin", srcdoc: html }),
    );
  };
}
