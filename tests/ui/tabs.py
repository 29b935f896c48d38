"""A browser tab and its session, with no browser: the protocol of web/shell/sync.js."""

import json

import pages.check
import pages.gradients
import pages.training
import pages.walkthrough  # noqa: F401
from cbow_ui.controls import work_bar
from cbow_ui.shell import bridge, sync
from cbow_ui.shell.state import Workspace


def merged(target, patch):
    """RFC 7386. The keys come back sorted, since JavaScript keeps an order of its own."""
    if not isinstance(patch, dict):
        return patch
    result = {**(target or {})}
    for key, value in patch.items():
        result[key] = merged(result.get(key), value)
    return {key: value for key, value in sorted(result.items()) if value is not None}


class Tab:
    def __init__(self):
        self.work, self.stored, self.saved, self.count = Workspace(), {}, 0, 0

    @property
    def lesson(self):
        return self.work.lesson

    @property
    def bar(self):
        return json.loads(bridge.as_json(work_bar.content(self.work), "en"))

    def action(self, name, /, **details):
        self.count += 1
        return {"number": self.count, "name": name, "details": details}

    def do(self, name, /, **details):
        sync.take(self.work, {"saved": self.saved, "actions": [self.action(name, **details)]})
        return self

    def type(self, text, name="w_in", at=(0, 0)):
        return self.do("set_weight", name=name, at=list(at), text=str(text))

    def hear(self):
        """Store what sync.js is sent, and give its size."""
        sent = bridge.as_json(sync.content(self.work), "en")
        for each in json.loads(sent)["patches"]:
            if each["number"] > self.saved:
                self.stored, self.saved = merged(self.stored, each["patch"]), each["number"]
        return len(sent)

    def greet(self, actions=(), released=None):
        """Hand what is stored to a new session, in three pieces that each arrive twice."""
        text = json.dumps({"work": self.stored, "released": released, "actions": list(actions)})
        self.work, self.saved, size = Workspace(), 0, len(text) // 3 + 1
        for number in (0, 0, 1, 1, 2, 2):
            sync.take(
                self.work, {"piece": text[number * size :][:size], "number": number, "last": number == 2}
            )
        return self

    def reload(self):
        self.hear()
        return self.greet()
