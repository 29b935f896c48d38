"""A browser's tabs, which run the real store and connection in Node, each with a session of the server."""

import json

from cbow_core.export.packing import as_json
from cbow_ui.shell import sync
from cbow_ui.shell.state import Workspace
from tests.ui.tabs import Tab


class Browser:
    def __init__(self, node, **stored):
        self.node = node
        self.ask("start", **stored)

    def ask(self, command, **details):
        print(json.dumps({"command": command, **details}), file=self.node.stdin, flush=True)
        return json.loads(self.node.stdout.readline())

    def new_tab(self, session=None, link=None):
        return BrowserTab(self).load(session or {}, link)

    @property
    def stored(self):
        """All that is in IndexedDB and localStorage, as text."""
        return self.ask("stored")


class BrowserTab(Tab):
    def __init__(self, browser):
        self.browser = browser

    def ask(self, command, **details):
        return self.browser.ask(command, page=self.page, **details)

    def load(self, session, link=None):
        self.page = self.browser.ask("load", session=session)
        return self.restart_server(link)

    def restart_server(self, link=None):
        self.work = Workspace()
        sync.arrive(self.work, link or {})
        self.hear()
        return self.exchange()

    def hear(self):
        self.ask("receive", reply=json.loads(as_json(sync.content(self.work))))

    def deliver(self):
        """Let the server have the last post. Says whether there was one."""
        if post := self.ask("post"):
            sync.take(self.work, post)
        return bool(post)

    def exchange(self):
        while self.deliver():
            self.hear()
        return self

    def send(self, name, /, **details):
        """The server does not get it until `deliver`."""
        self.ask("send", name=name, details=details)
        return self

    def do(self, name, /, **details):
        return self.send(name, **details).exchange()

    def focus(self):
        self.ask("focus")
        return self.exchange()

    def close(self):
        self.ask("close")

    def reload(self, link=None):
        self.close()
        return self.load(self.ask("state")["session"], link)

    def duplicate(self):
        return self.browser.new_tab(self.ask("state")["session"])
