"""The server's CPU for an edit, and a full hall editing at once, beside the floor app.

python -m benchmarks.hall [--visitors 300 | --cpu]
"""

import argparse
import asyncio
from collections.abc import Awaitable, Callable
from statistics import median

import psutil

from benchmarks.classroom import EDITS, PAUSE, SMALL_LESSON, editing, p95, typing_in_the_floor
from benchmarks.painting import lesson_of
from benchmarks.serving import ROOT, Server
from benchmarks.visitor import Visitor
from cbow_core.lesson import links

ROUNDS, EDITS_A_ROUND = 7, 60


async def _cpu(server: Server, edit: Callable[[int], Awaitable[float]]) -> float:
    """Milliseconds for each edit, over all the server's threads."""
    process = psutil.Process(server.process.pid)
    before = sum(process.cpu_times()[:2])
    for lap in range(EDITS_A_ROUND):
        await edit(lap)
    return float(1000 * (sum(process.cpu_times()[:2]) - before) / EDITS_A_ROUND)


async def cpu_for_an_edit(app: Server, least: Server, words: int, dim: int) -> None:
    query = f"lesson={links.pack(lesson_of(words, dim))}"
    async with Visitor(least) as plain, Visitor(app, query=query) as visitor:
        rounds = [
            (
                await _cpu(least, lambda lap: plain.type("Value", str(lap))),
                await _cpu(
                    app, lambda lap: visitor.act("set_weight", name="w_in", at=[0, 0], text=f"0.{lap}1")
                ),
            )
            for _ in range(ROUNDS)
        ]
    floor, ours = map(median, zip(*rounds, strict=True))
    print(
        f"CPU for an edit, V={words}, d={dim}: {ours:.1f} ms, the floor {floor:.1f} ms: {ours / floor:.2f}×",
        flush=True,
    )


async def main(visitors: int, cpu: bool) -> None:
    with Server() as app, Server(ROOT / "benchmarks" / "floor_app.py") as least:
        if cpu:
            for words, dim in ((10, 3), (50, 10)):
                await cpu_for_an_edit(app, least, words, dim)
        else:
            floor = await p95(least, visitors, typing_in_the_floor)
            # `editing` fails unless the server ends with every one of a visitor's values, and no other's.
            ours = await p95(app, visitors, editing, query=SMALL_LESSON)
            print(
                f"{visitors} visitors, an edit every {PAUSE} s: none of {visitors * EDITS} lost; "
                f"the answer's p95 {ours:.0f} ms, the floor {floor:.0f} ms: {ours / floor:.1f}×"
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, default=300)
    parser.add_argument("--cpu", action="store_true", help="measure one visitor's edits in place of the hall")
    arguments = parser.parse_args()
    asyncio.run(main(arguments.visitors, arguments.cpu))
