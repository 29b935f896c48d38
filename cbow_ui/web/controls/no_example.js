import { h } from "../shell/dom.js";

export default function mount(view) {
  return () => h("p.note.warning", { role: "status" }, view.data.why);
}
