"""Content that is sent as changes, rebuilt by the browser's own script."""

import json
import subprocess
from random import Random

from benchmarks.painting import lesson_of
from cbow_core import step
from cbow_core.export.packing import as_json
from cbow_ui.check import blank_sheet
from cbow_ui.sheet import walkthrough
from cbow_ui.shell import bridge, sync
from cbow_ui.shell.changes import Sent
from tests.support import ROOT, program
from tests.ui.tabs import Tab

BROWSER = """
import { createInterface } from "node:readline";
import { Received } from "./cbow_ui/web/shell/changes.js";
const received = new Received();
for await (const line of createInterface({ input: process.stdin })) {
  const payload = JSON.parse(line);
  const answer = payload ? received.take(payload.name, JSON.parse(payload.changes)) : received.name();
  console.log(JSON.stringify(answer));
}
"""
ACTIONS = [
    ("set_weight", {"name": "w_in", "at": [0, 1], "text": "2.5"}),
    ("nudge_weight", {"name": "w_out", "at": [1, 1], "by": 0.1}),
    ("move_example", {"by": 1}),
    ("set_setting", {"key": "objective", "value": "hierarchical_softmax"}),
    ("set_setting", {"key": "activation", "value": "relu"}),
    ("undo", {}),
]


def content(tab):
    return json.loads(as_json(walkthrough.content(tab.work, step(tab.lesson)), "en"))


def test_the_browser_ends_with_the_whole_content_whatever_is_lost_on_the_way():
    tab, chance = Tab(), Random(4)
    tab.work.open(lesson_of(14, 2))
    command = [program("node"), "--input-type=module", "-e", BROWSER]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8", cwd=ROOT
    ) as node:

        def tell(message):
            print(json.dumps(message), file=node.stdin, flush=True)
            return json.loads(node.stdout.readline())

        for _ in range(80):
            name, details = chance.choice(ACTIONS)
            tab.do(name, **details)
            versions = tell(None)
            if chance.random() < 0.7:
                tab.work.part(Sent).confirm({"versions": versions})
            payload = walkthrough.payload(tab.work)
            if chance.random() < 0.7:
                assert tell(payload) == content(tab)
        node.stdin.close()


def test_an_edit_of_a_large_lesson_sends_little():
    tab = Tab()
    tab.work.open(lesson_of(50, 10))
    first = walkthrough.payload(tab.work)
    tab.type(0.5).work.part(Sent).confirm({"versions": {first["name"]: 1}})
    assert len(walkthrough.payload(tab.work)["changes"]) < 1_000 < 40_000 < len(first["changes"])


def test_check_is_sent_nothing_to_work_the_answers_from(monkeypatch):
    sent = []
    monkeypatch.setattr(bridge, "show", lambda work, view, content, **_: sent.append(content))
    blank_sheet.show(Tab().work)
    assert sent[-1]["program"] is None
    assert not {"headline", "outcome", "notes"} & sent[-1].keys()


def test_a_first_edit_enables_undo_and_lists_the_preset_without_a_rerun_of_the_whole_page(tab):
    def news():
        bar = sync.content(tab.work)["bar"]
        return [name for name, can in bar["can"].items() if can], [row["isOpen"] for row in bar["listed"]]

    before = sync._shown_outside(tab.work, everything=False)
    assert news() == ([], [])
    tab.type(0.55)
    assert news() == (["undo"], [True])
    tab.do("undo")
    assert news() == (["redo"], [True])
    assert sync._shown_outside(tab.work, everything=False) == before
