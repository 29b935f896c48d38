"""Just enough WebDriver BiDi to use Debian's Firefox, which Playwright cannot drive."""

import json
import re
import subprocess
import time
from contextlib import contextmanager

from websockets.sync.client import connect


class Firefox:
    def __init__(self, socket):
        self.socket = socket
        self.call("session.new", capabilities={})
        self.context = self.call("browsingContext.create", type="tab")["context"]
        self.call(
            "browsingContext.setViewport", context=self.context, viewport={"width": 1366, "height": 768}
        )

    def call(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        answer = json.loads(self.socket.recv(timeout=90))
        assert answer["type"] == "success", answer
        return answer["result"]

    def open(self, url):
        self.call("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def wait_for(self, expression):
        """The expression's value, once it is true."""
        for _ in range(600):
            target = {"context": self.context}
            answer = self.call("script.evaluate", expression=expression, target=target, awaitPromise=False)
            if value := answer.get("result", {}).get("value"):
                return value
            time.sleep(0.1)
        raise AssertionError(f"never true: {expression}")

    def click(self, selector):
        box = json.loads(
            self.wait_for(f"JSON.stringify(document.querySelector({selector!r}).getBoundingClientRect())")
        )
        move = {"type": "pointerMove", "x": round(box["x"] + 8), "y": round(box["y"] + 8)}
        self._perform(
            "pointer", [move, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]
        )

    def type(self, text):
        keys = text.replace("\t", "\ue004").replace("\n", "\ue007")
        self._perform("key", [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")])

    def _perform(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self.call("input.performActions", context=self.context, actions=[source])


@contextmanager
def firefox(path, profile):
    command = [path, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, stdout=subprocess.DEVNULL, text=True) as process:
        try:
            address = next(found[0] for line in process.stderr if (found := re.search(r"ws://\S+", line)))
            with connect(f"{address}/session", proxy=None, max_size=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()
