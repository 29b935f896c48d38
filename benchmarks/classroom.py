"""Thirty visitors who each start a training run, as real websocket clients on loopback.

python -m benchmarks.classroom [--minutes 0]
"""

import argparse
import asyncio
import gc
import random
import time
from collections.abc import Awaitable, Callable

import numpy as np
import psutil

from benchmarks.painting import lesson_of
from benchmarks.serving import Server
from benchmarks.visitor import Visitor
from cbow_core.lesson import links

PAUSE = 3
EDITS = 8
SMALL_LESSON = f"lesson={links.pack(lesson_of(10, 3))}"
Script = Callable[[Visitor, int], Awaitable[list[float]]]


async def at_intervals(
    number: int, edit: Callable[[int], Awaitable[float]], edits: int = EDITS, pause: int = PAUSE
) -> list[float]:
    """Edits at a seeded moment within each pause, so that some collide, as in a real room."""
    chance, start, times = random.Random(number), time.monotonic(), []
    for lap in range(edits):
        await asyncio.sleep(start + pause * (lap + chance.random()) - time.monotonic())
        times.append(await edit(lap))
    return times


async def typing_in_the_floor(visitor: Visitor, number: int) -> list[float]:
    return await at_intervals(number, lambda lap: visitor.type("Value", str(lap)))


async def editing(visitor: Visitor, number: int) -> list[float]:
    """Each edit is to a cell of its own, with a value that only this visitor uses."""
    values = [number + (lap + 1) / 100 for lap in range(EDITS)]

    def edit(lap: int) -> Awaitable[float]:
        return visitor.act("set_weight", name="w_in", at=divmod(lap, 3), text=str(values[lap]))

    times = await at_intervals(number, edit)
    if visitor.view("walkthrough")["program"]["givens"]["w_in"][:EDITS] != values:
        raise RuntimeError(f"Visitor {number} lost an edit, or saw another's")
    return times


async def starting_a_run(visitor: Visitor, number: int) -> list[float]:
    await asyncio.sleep(random.Random(number).uniform(0, 10))
    rate = f"0.2{number + 1:02}1"
    start = time.perf_counter()
    await visitor.act("set_number", key="learning_rate", text=rate)
    await visitor.wait_for_jobs()
    if visitor.view("training")["frames"][0]["rate"] != rate:
        raise RuntimeError(f"Visitor {number} did not get their own run")
    return [time.perf_counter() - start]


async def p95(server: Server, count: int, script: Script, page: str = "", query: str = "") -> float:
    visitors = [await Visitor(server, page, query).__aenter__() for _ in range(count)]
    # A full garbage collection of this process would stop all visitors at once, and count as the server's.
    gc.freeze()
    times = await asyncio.gather(*(script(visitor, number) for number, visitor in enumerate(visitors)))
    for visitor in visitors:
        await visitor.__aexit__()
    return float(np.percentile(np.concatenate(times), 95) * 1000)


async def _wander(server: Server, number: int, until: float) -> None:
    """Come, work on several pages for about a minute, leave, and come back as someone new."""
    chance = random.Random(number)
    while time.monotonic() < until:
        async with Visitor(
            server, query=f"preset={chance.choice(['royals', 'pets-and-food', 'vietnamese'])}"
        ) as visitor:
            for _ in range(20):
                await asyncio.sleep(chance.uniform(0, 2 * PAUSE))
                visitor.page = chance.choice(["", "", "gradients", "check", "training"])
                await visitor.rerun()
                await visitor.act("set_weight", name="w_in", at=[0, 0], text=str(chance.random()))


async def mixed_use(server: Server, minutes: int) -> list[int]:
    """The server's megabytes at the end of each minute."""
    until = time.monotonic() + 60 * minutes
    room = asyncio.gather(*(_wander(server, number, until) for number in range(30)))
    sizes = []
    for _ in range(minutes):
        await asyncio.sleep(60)
        sizes.append(psutil.Process(server.process.pid).memory_info().rss // 1_000_000)
    await room
    return sizes


async def main(minutes: int) -> None:
    with Server() as app:
        ours = await p95(app, 30, starting_a_run, "training", f"lesson={links.pack(lesson_of(20, 3))}")
        print(f"30 starting a run of 2,000 steps within 10 s: p95 {ours:.0f} ms", flush=True)
        if minutes:
            print("30 in mixed use, MB after each minute:", *await mixed_use(app, minutes))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=int, default=0, help="of mixed use, with the memory after each")
    asyncio.run(main(parser.parse_args().minutes))
