"""A first visit with an empty cache over a slow link, beside the floor app.

python -m benchmarks.first_visit
"""

import logging
import time

from playwright.sync_api import Browser, sync_playwright

from benchmarks.serving import CHROMIUM_FLAGS, ROOT, Server, find_chromium
from benchmarks.slow_link import SlowLink


def visit(browser: Browser, server: Server, path: str, *selectors: str) -> list[float]:
    """The seconds until each of these shows. Someone else has been there before, on a fast link."""
    requests: list[str] = []
    with SlowLink(server.port) as link:
        for link.is_slow in (False, True):
            page, link.bytes_down = browser.new_page(locale="en"), 0
            requests.clear()
            page.on("request", lambda request: requests.append(request.url))
            start, seconds = time.monotonic(), []
            page.goto(f"{link.url}/{path}", wait_until="commit")
            for selector in selectors:
                page.locator(selector).first.wait_for(timeout=60_000)
                seconds.append(time.monotonic() - start)
            page.close()
        count = sum(address.startswith("http") for address in requests)
        print(f"({count} requests, {link.bytes_down / 1e6:.2f} MB)", end=" ")
    return seconds


def main() -> None:
    logging.getLogger("asyncio").setLevel(logging.ERROR)  # pages are closed while they still load
    with (
        sync_playwright() as playwright,
        Server() as app,
        Server(ROOT / "benchmarks" / "floor_app.py") as least,
    ):
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS)
        floor, whole = visit(browser, least, "", ".stApp", "text=echo")
        print(f"the floor app: first paint {floor:.1f} s, complete {whole:.1f} s")
        sign, number = visit(browser, app, "", "#loading, .lab", "[data-quantity] [data-cell]")
        print(f"Walkthrough: a sign {sign:.1f} s, the first number {number:.1f} s: {number / floor:.2f}×")
        first, chart = visit(browser, app, "training", ".lab canvas", ".js-plotly-plot .main-svg")
        print(f"Training: its map {first:.1f} s, and with Plotly {chart:.1f} s")


if __name__ == "__main__":
    main()
