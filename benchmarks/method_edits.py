"""An edit at each method's limits, on the server and in the browser's code, as a ratio to word2vec's.

python -m benchmarks.method_edits
"""

import json
import statistics
import subprocess
import time
from collections.abc import Callable

import numpy as np

from cbow_core import Lesson
from cbow_core.base import limits
from cbow_core.export.bundle import WEB_FOLDER
from cbow_core.export.sheet.program import program_content
from cbow_core.models.methods import calculate
from cbow_ui.methods import attention, counting
from cbow_ui.sheet import walkthrough
from cbow_ui.shell import bridge, sync
from cbow_ui.shell.changes import Sent
from cbow_ui.shell.state import Workspace

ROUNDS = 15
Payload = Callable[[Workspace], bridge.Payload]

# After an edit, the browser works every table again. This prints the median CPU seconds of that.
_IN_NODE = """
import { readFileSync } from "node:fs";
const { Evaluator } = await import(process.argv[1]);
const program = JSON.parse(readFileSync(0, "utf8"));
const times = Array.from({ length: 15 }, () => {
  const [start, worked] = [process.cpuUsage(), new Evaluator(program)];
  for (const name in program.rules) worked.values(name);
  return process.cpuUsage(start).user / 1e6;
});
console.log(times.sort((a, b) => a - b)[7]);
"""


def lesson_of(words: int, sentence: int) -> Lesson:
    """The largest dimension and window, and a text of the greatest length."""
    ids = [*range(words), *np.random.default_rng(0).integers(words, size=3_300)]
    lines = (" ".join(f"w{each}" for each in ids[at : at + sentence]) for at in range(0, len(ids), sentence))
    return Lesson(text="\n".join(lines), dim=limits.DIMENSION, window=limits.WINDOW)


def edit(page: str, payload: Payload, lesson: Lesson, name: str) -> Callable[[int], float]:
    """Gives the seconds to take one edit, record it for the browser's store, and make the page's content."""
    work = Workspace(page=page)
    work.open(lesson)

    def seconds(number: int) -> float:
        details = {"name": name, "at": [0, 1], "text": str(number)}
        start = time.process_time()
        sync.take(
            work, {"saved": number, "actions": [{"number": number, "name": "set_weight", "details": details}]}
        )
        bridge.whole(work, "shell/sync", sync.content(work))
        sent = payload(work)
        took = time.process_time() - start
        assert work.problem is None
        work.part(Sent).confirm({"versions": {sent["name"]: json.loads(sent["changes"])["version"]}})
        return took

    return seconds


def in_the_browser(lesson: Lesson) -> float:
    command = ["node", "--input-type=module", "-e", _IN_NODE, (WEB_FOLDER / "sheet/evaluate.js").as_uri()]
    program = json.dumps(program_content(calculate(lesson)))
    return float(subprocess.run(command, input=program, text=True, capture_output=True, check=True).stdout)


def report(title: str, times: dict[str, float]) -> None:
    print(title)
    for name, seconds in times.items():
        print(f"  {name:20}{1000 * seconds:7.1f} ms  {seconds / next(iter(times.values())):5.2f} × word2vec")


def main() -> None:
    largest = lesson_of(limits.VOCABULARY, limits.ATTENDED_WORDS)
    counted = lesson_of(limits.COUNTED_WORDS, limits.ATTENDED_WORDS)
    edits = {
        "word2vec, W_in": edit("walkthrough", walkthrough.payload, largest, "w_in"),
        "counting, a count": edit("counting", counting.payload, counted, "counts"),
        "attention, W_in": edit("attention", attention.payload, largest.replace(causal=True), "w_in"),
        "attention, W_Q": edit("attention", attention.payload, largest.replace(causal=True), "w_query"),
    }
    rounds = [[each(number) for each in edits.values()] for number in range(1, ROUNDS + 1)]
    medians = [statistics.median(times) for times in zip(*rounds, strict=True)]
    report("The server, in CPU time", dict(zip(edits, medians, strict=True)))
    lessons = {
        "word2vec": largest.replace(position=limits.WINDOW),
        "counting": counted.with_method("counts"),
        "attention": largest.replace(method="attention", causal=True),
    }
    report(
        "The browser's arithmetic, in Node", {name: in_the_browser(each) for name, each in lessons.items()}
    )


if __name__ == "__main__":
    main()
