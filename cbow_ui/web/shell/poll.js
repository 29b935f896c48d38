// A server that has restarted, or gone on to another page, drops a message for a fragment that it does not
// have, and says nothing. So while one goes unanswered, this view, which stands outside every fragment,
// asks for the whole page: less and less often, since on a slow link each asking adds to the wait.

import { h } from "./dom.js";
import { outbox } from "./outbox.js";

const TICK_MS = 1000;

export default function mount(view) {
  let waitingFor = null;
  let ticks = 0;
  let polls = 0;
  const timer = setInterval(() => {
    if (!view.root.isConnected) return clearInterval(timer);
    const oldest = outbox.awaited;
    ticks = oldest && oldest === waitingFor ? ticks + 1 : 0;
    if ([1, 2, 4].includes(ticks) || ticks % 8 === 7) view.component.setStateValue("polls", ++polls);
    waitingFor = oldest;
  }, TICK_MS);
  return () => h("div");
}
