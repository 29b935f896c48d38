// The player inside the app, where it can ask the server for more.

import { useStyles } from "../shell/bridge.js";
import { button, h } from "../shell/dom.js";
import { t } from "../shell/language.js";
import { send } from "../shell/outbox.js";
import { player } from "./player.js";

await useStyles("player/player.css");

const offers = ({ suggestion, isTiny }) =>
  (suggestion || isTiny) &&
  h(
    "div.group.offers",
    {},
    suggestion && button(suggestion, () => send("use_suggestion")),
    isTiny && button(t("Open a longer text, in which words form groups"), () => send("open_clusters")),
  );

export default (view) =>
  player(view, {
    offers: () => offers(view.data),
    askForMap: (name) => send("ask_for_map", { name }),
    openStep: (step) => send("open_step", { step }),
  });
