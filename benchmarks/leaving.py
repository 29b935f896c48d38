"""What a server and its workers still hold after their visitors have gone, on loopback.

python -m benchmarks.leaving

For this the server keeps a tab's results for 12 seconds, in place of 30 minutes.
"""

import asyncio
from contextlib import suppress

import psutil

from benchmarks.heavy import SCENARIOS
from benchmarks.serving import ROOT, Server
from benchmarks.visitor import Visitor

PAGES = ("", "training", "gradients", "check", "corpus")
# Each job, and whether its visitor waits for the end.
VISITS = [("vector_file", True)] * 3 + [("training", False), ("workbook", False), ("real_text", False)]


def megabytes(server: psutil.Process) -> int:
    total = 0
    for process in (server, *server.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total // 1_000_000


async def main() -> None:
    with Server(ROOT / "benchmarks" / "hasty_app.py") as app:
        server = psutil.Process(app.process.pid)
        for page in PAGES:
            async with Visitor(app, page) as visitor:
                await visitor.wait_for_jobs()
        idle = megabytes(server)
        print(f"idle, once each page has been opened: {idle} MB")
        for job, waits in VISITS:
            async with Visitor(app) as visitor:
                start = await SCENARIOS[job](visitor)
                await start()
                if waits:
                    await visitor.wait_for_jobs()
                print(f"{job}: {megabytes(server)} MB", flush=True)
        await asyncio.sleep(20)
        now = megabytes(server)
        print(f"once all has expired: {now} MB, {now / idle:.2f}× the idle memory")


if __name__ == "__main__":
    asyncio.run(main())
