"""What one visitor's heavy job does to the edits of thirty others, on loopback.

python -m benchmarks.neighbours JOB [--seconds 20]
"""

import argparse
import asyncio
import multiprocessing
import os
import random
from collections.abc import Awaitable
from contextlib import AsyncExitStack
from multiprocessing.synchronize import Event
from typing import NamedTuple

import numpy as np
import psutil

from benchmarks.classroom import SMALL_LESSON, at_intervals
from benchmarks.heavy import SCENARIOS
from benchmarks.serving import Server
from benchmarks.visitor import Visitor

VISITORS, PAUSE = 30, 2


class Window(NamedTuple):
    # In milliseconds.
    p95: float
    longest: float
    # The share of a core that the server's own process took.
    processor: float

    def __str__(self) -> str:
        return (
            f"p95 {self.p95:.0f} ms, longest {self.longest:.0f} ms, server at {self.processor:.0%} of a core"
        )


async def editing(server: Server, room: list[Visitor], seconds: int) -> Window:
    """At the same seeded moments in every window, so that the same edits collide."""

    async def edit(number: int, visitor: Visitor) -> list[float]:
        def one(lap: int) -> Awaitable[float]:
            return visitor.act("set_weight", name="w_in", at=[0, 0], text=f"{random.random():.3f}")

        return await at_intervals(number, one, seconds // PAUSE, PAUSE)

    process = psutil.Process(server.process.pid)
    process.cpu_percent()
    times = 1000 * np.concatenate(await asyncio.gather(*(edit(*each) for each in enumerate(room))))
    return Window(float(np.percentile(times, 95)), times.max(), process.cpu_percent() / 100)


def heavy_visitor(port: int, job: str, is_ready: Event) -> None:
    """Keeps a job going, from its upload onward. In a real room it has its own machine, so it gives way."""

    async def repeat() -> None:
        async with Visitor(port) as visitor:
            start = await SCENARIOS[job](visitor)
            is_ready.set()
            while True:
                await start()
                await visitor.wait_for_jobs()

    os.nice(19)
    asyncio.run(repeat())


async def main(job: str, seconds: int) -> None:
    processes = multiprocessing.get_context("spawn")
    with Server() as server:
        async with AsyncExitStack() as stack:
            room = [
                await stack.enter_async_context(Visitor(server, query=SMALL_LESSON)) for _ in range(VISITORS)
            ]
            await editing(server, room, PAUSE)
            usual = await editing(server, room, seconds)
            is_ready = processes.Event()
            heavy = processes.Process(target=heavy_visitor, args=(server.port, job, is_ready), daemon=True)
            heavy.start()
            while heavy.is_alive() and not is_ready.is_set():
                await asyncio.sleep(0.05)
            beside = await editing(server, room, seconds)
            if not heavy.is_alive():
                raise RuntimeError("The heavy visitor failed")
            heavy.kill()
    print(f"usual: {usual}\n{job}: {beside}: {beside.p95 / usual.p95:.2f}× the usual p95")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=SCENARIOS)
    parser.add_argument("--seconds", type=int, default=20, help="of editing without the job, and beside it")
    arguments = parser.parse_args()
    asyncio.run(main(arguments.job, arguments.seconds))
