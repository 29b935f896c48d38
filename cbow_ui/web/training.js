// The player inside the app, where a step can be opened in the Walkthrough.

import { useStyles } from "./bridge.js";
import { send } from "./outbox.js";
import { player } from "./player.js";

await useStyles("player.css");

export default (view) => player(view, (step) => send("open_step", { step }));
