// The line above the player: what it shows, and the settings of the run.

import { Draft, followDrag, numberField } from "../controls/field.js";
import { restoreButton } from "../controls/work_bar.js";
import { useStyles } from "../shell/bridge.js";
import { h } from "../shell/dom.js";
import { followEdits } from "../shell/gesture.js";
import { explained } from "../shell/glossary.js";
import { send } from "../shell/outbox.js";

await useStyles("player/player.css");

const sender = (key) => (text) =>
  key === "epochs" ? send("set_epochs", { text }) : send("set_number", { key, text });

export default function mount(view) {
  const drafts = view.data.fields.map(({ key, value }) => new Draft(value, sender(key)));
  view.onData.push(() =>
    drafts.forEach((draft, index) => draft.receive(view.data.fields[index].value, view.data)),
  );
  followEdits(view.root, (sent) => {
    drafts.forEach((draft, index) => followDrag(view.data.fields[index].key, draft, sent));
    view.redraw();
  });

  return () => {
    const { data } = view;
    return h(
      "div.run-bar",
      {},
      h(
        "div.row.run-settings",
        {},
        h("p.introduction", {}, explained(data.introduction), " ", restoreButton(data)),
        data.switches.map(({ text, help }) => h("span.switch", { title: help }, text)),
        data.fields.map((field, index) => numberField(field, drafts[index], view.redraw)),
      ),
    );
  };
}
