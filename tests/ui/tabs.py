"""A tab and its session, with the simplest stand-in for the browser. browser.py runs the real scripts."""

import json

import pages.check
import pages.gradients
import pages.learn
import pages.training
import pages.walkthrough  # noqa: F401
from cbow_core.export.packing import as_json
from cbow_ui.controls import lesson_bar, lessons
from cbow_ui.shell import sync
from cbow_ui.shell.patches import patched
from cbow_ui.shell.state import Workspace


class Tab:
    def __init__(self):
        self.work, self.stored, self.saved, self.count = Workspace(), {}, 0, 0

    @property
    def lesson(self):
        return self.work.lesson

    @property
    def bar(self):
        return json.loads(as_json(lesson_bar.content(self.work)))

    @property
    def menu(self):
        listed = sync._bar_news(self.work)["listed"]
        own, previews = ([row for row in listed if row["isPreview"] == kind] for kind in (False, True))
        return json.loads(as_json(lessons.content(self.work) | {"own": own, "previews": previews}))

    def names(self, section="own"):
        return [row["name"] for row in self.menu[section]]

    def id_of(self, name):
        return next(row["id"] for row in self.menu["own"] + self.menu["previews"] if row["name"] == name)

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
        sent = as_json(sync.content(self.work))
        for each in json.loads(sent)["patches"]:
            if each["number"] > self.saved:
                self.stored, self.saved = patched(self.stored, each["patch"]), each["number"]
        return len(sent)

    def greet(self, actions=(), link=None):
        """Hand what is stored to a new session, in three pieces that each arrive twice."""
        greeting = {"document": self.stored, "actions": list(actions), "saved": None, "handled": 0}
        # Sorted, since JavaScript keeps keys in an order of its own.
        text = json.dumps(greeting | {"closed": [], "older": []}, sort_keys=True)
        self.work, self.saved, size = Workspace(), 0, len(text) // 3 + 1
        sync.arrive(self.work, link or {})
        for number in (0, 0, 1, 1, 2, 2):
            piece = {"piece": text[number * size :][:size], "number": number, "last": number == 2}
            sync.take(self.work, {"greeting": 1, **piece})
        return self

    def reload(self, link=None):
        self.hear()
        return self.greet(link=link)
