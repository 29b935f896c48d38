"""From a person's act on Gradients or Training to the repainted screen, beside the floor app.

python -m benchmarks.painting
"""

from collections.abc import Callable
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.serving import CHROMIUM_FLAGS, ROOT, Server, find_chromium
from cbow_core import Lesson

ROUNDS, WARM_UP = 28, 3

# Times from the next Enter or press of the mouse until the frame after the watched text has changed.
_STOPWATCH = """selector => {
  const read = () => document.querySelector(selector)?.textContent;
  const before = read();
  let start;
  for (const type of ["keydown", "mousedown"])
    addEventListener(type, (event) => (start ??= event.timeStamp), { capture: true, once: true });
  window.lap = new Promise((done) => {
    const observer = new MutationObserver(() => {
      if (!read() || read() === before) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
    });
    observer.observe(document.body, { subtree: true, childList: true, characterData: true });
  });
}"""


def lesson_of(words: int, dim: int) -> Lesson:
    return Lesson(text=" ".join(f"word{n}" for n in range(words)), dim=dim, position=1, init="uniform")


def open_page(browser: Browser, url: str, lesson: Lesson | None = None) -> Page:
    page = browser.new_context(viewport={"width": 1366, "height": 768}, locale="en").new_page()
    page.goto(url)
    # The largest lessons do not fit in a link, so each is typed.
    for label, value in {"Text": lesson.text, "Dimension": lesson.dim}.items() if lesson else ():
        field = page.locator(f':is(input, textarea)[aria-label="{label}"]')
        field.fill(str(value))
        field.press("Enter")
        page.wait_for_timeout(1000)
    page.wait_for_timeout(2000)
    return page


def _laps(
    page: Page, watched: str, prepare: Callable[[int], object], act: Callable[[], object], count: int
) -> list[float]:
    """In milliseconds."""
    laps = []
    for lap in range(count):
        prepare(lap)
        page.wait_for_timeout(250)
        page.evaluate(_STOPWATCH, watched)
        act()
        laps.append(float(page.evaluate("window.lap")))
    return laps


def laps_of_typing(
    page: Page, field: str, watched: str, text: Callable[[int], str], count: int = ROUNDS
) -> list[float]:
    def prepare(lap: int) -> None:
        page.locator(field).click()
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.type(text(lap))

    return _laps(page, watched, prepare, lambda: page.keyboard.press("Enter"), count)


def _typical(page: Page, laps: list[float]) -> float:
    page.context.close()
    return median(laps[WARM_UP:])


def _picking(page: Page) -> float:
    def point(lap: int) -> None:
        page.locator(f'[data-quantity="w_in"] [data-cell="0,{lap % 2}"]').hover()

    def click() -> None:
        page.mouse.down()
        page.mouse.up()

    return _typical(page, _laps(page, ".beside .heading", point, click, ROUNDS))


def main() -> None:
    with (
        sync_playwright() as playwright,
        Server() as app,
        Server(ROOT / "benchmarks" / "floor_app.py") as least,
    ):
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS)
        page = open_page(browser, least.url)
        floor = _typical(page, laps_of_typing(page, "input", '[data-testid="stText"]', str))

        def report(what: str, time: float) -> None:
            print(f"{what:58}{time:7.0f} ms{time / floor:7.1f} × the floor", flush=True)

        report("The floor app", floor)
        for words, dim in ((10, 3), (50, 10)):
            page = open_page(browser, f"{app.url}/gradients", lesson_of(words, dim))
            report(f"Pick a weight on Gradients, V={words}, d={dim}", _picking(page))
        # The page's usual run is 2,000 steps.
        page = open_page(browser, f"{app.url}/training", lesson_of(20, 3))
        field = 'input[aria-label="Learning rate"]'
        laps = laps_of_typing(page, field, ".example .hint", lambda lap: f"0.1{lap + 11}")
        report("New rate to a playable run, 2,000 steps, V=20", _typical(page, laps))


if __name__ == "__main__":
    main()
