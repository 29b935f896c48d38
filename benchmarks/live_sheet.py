"""Editing and dragging weights in a real browser, beside the floor app, on loopback and over a slow link.

python -m benchmarks.live_sheet [10] [50] [500]
"""

import sys
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.painting import laps_of_typing, lesson_of, open_page
from benchmarks.serving import CHROMIUM_FLAGS, ROOT, Server, find_chromium
from benchmarks.slow_link import SlowLink

POINT = "[data-point].context >> nth=0"
CELL, RESULT = '[data-quantity="w_in"] [data-pick] >> nth=0', '[data-quantity="h"]'
EDITS, WARM_UP = 12, 3
DRAG_SECONDS = 2
SIZES = [(10, 3), (50, 10), (500, 100)]
# What is in view during a drag.
VIEWS = (".model-picture", '[data-stage="grad_w_out"]', '[data-stage="update_w_out"]')

# A driver outside the browser cannot move the mouse as often as a hand does, so the page makes a move
# before each frame. It counts the frames in which the loss on show is new.
_DRAG = """([x, y, seconds]) => new Promise((done) => {
  const loss = document.querySelector('[data-quantity="loss"]');
  const start = performance.now();
  let [moves, fresh] = [0, 0];
  let before = loss.textContent;
  function frame() {
    const elapsed = (performance.now() - start) / 1000;
    fresh += loss.textContent !== before;
    before = loss.textContent;
    if (elapsed > seconds) return done(fresh / elapsed);
    const clientX = x + 3 * Math.abs((++moves % 40) - 20) - 30;
    dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, clientX, clientY: y }));
    requestAnimationFrame(frame);
  }
  requestAnimationFrame(frame);
})"""


def _edits(page: Page, count: int, first: int = 11) -> list[float]:
    return laps_of_typing(page, CELL, RESULT, lambda lap: f"0.{first + lap}", count)


def _frames_a_second(page: Page, view: str, handle: str = CELL) -> float:
    page.locator(view).evaluate("part => part.scrollIntoView({ block: 'center' })")
    page.wait_for_timeout(1000)
    page.locator(handle).hover()
    box = page.locator(handle).bounding_box()
    assert box
    page.mouse.down()
    rate = float(
        page.evaluate(_DRAG, [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, DRAG_SECONDS])
    )
    page.mouse.up()
    return rate


def _floor(browser: Browser, url: str) -> float:
    page = open_page(browser, url)
    laps = laps_of_typing(page, "input", '[data-testid="stText"]', str, WARM_UP + EDITS)
    page.context.close()
    return median(laps[WARM_UP:])


def main() -> None:
    sizes = [each for each in SIZES if str(each[0]) in sys.argv[1:]] or SIZES
    with (
        sync_playwright() as playwright,
        Server() as app,
        Server(ROOT / "benchmarks" / "floor_app.py") as least,
        SlowLink(app.port) as link,
    ):
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS)
        floor = _floor(browser, least.url)
        print(f"The floor app on loopback: {floor:.0f} ms", flush=True)
        for words, dim in sizes:
            print(f"V={words}, d={dim}", flush=True)
            page = open_page(browser, link.url, lesson_of(words, dim))
            _edits(page, WARM_UP, first=91)
            for link.is_slow, where in ((False, "loopback"), (True, "slow link")):
                page.wait_for_timeout(1000)
                before = link.bytes_down
                time = median(_edits(page, EDITS))
                page.wait_for_timeout(1500)
                size = (link.bytes_down - before) / EDITS / 1000
                print(
                    f"  edit to paint, {where}: {time:.0f} ms, {time / floor:.2f} × the floor; "
                    f"{size:.1f} kB an edit"
                )
            link.is_slow = False
            rate = _frames_a_second(page, VIEWS[0], POINT)
            print(f"  drag of a point: {rate:.0f} frames a second")
            for view in VIEWS:
                rate = _frames_a_second(page, view)
                print(
                    f"  drag of a weight, with {view} in view: {rate:.0f} frames a second",
                    flush=True,
                )
            page.context.close()


if __name__ == "__main__":
    main()
