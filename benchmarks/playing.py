"""The player's frame rate with 50 words and trails, beside that of an earlier commit in the same run.

python -m benchmarks.playing [--against COMMIT] [--rounds N]
"""

import argparse
import subprocess
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from benchmarks.serving import CHROMIUM_FLAGS, ROOT, Server, find_chromium

RELEASED = "32bf310"
ROUNDS = 7

# Counts the screen's frames in which any word has moved, whether Plotly draws it or a canvas.
# One word would not do, since it keeps still while other words have their turn.
_FRAME_RATE = """() => new Promise((done) => {
  const map = document.querySelector(".plot");
  const arc = CanvasRenderingContext2D.prototype.arc;
  const painted = [];
  CanvasRenderingContext2D.prototype.arc = function (...place) {
    if (map.contains(this.canvas)) painted.push(place[0], place[1]);
    arc.apply(this, place);
  };
  let places = "";
  function dots() {
    const points = [...map.querySelectorAll(":not(.sketched).js-plotly-plot .scatterlayer .point")];
    const now = points.length ? points.map((point) => point.getAttribute("transform")) : painted.slice(-100);
    return (places = String(now) || places);
  }
  let [frames, before, start] = [0, dots(), performance.now()];
  const tick = (now) => {
    if (before !== (before = dots())) frames++;
    if (now - start < 3000) requestAnimationFrame(tick);
    else done((1000 * frames) / (now - start));
  };
  requestAnimationFrame(tick);
})"""


def frame_rate(browser: Browser, server: Server) -> float:
    with browser.new_context(viewport={"width": 1366, "height": 768}, locale="en") as context:
        page = context.new_page()
        page.goto(f"{server.url}/training?preset=fifty-words")
        page.locator(".label").first.wait_for()
        trails = page.get_by_role("button", name="Trails")
        if trails.get_attribute("aria-pressed") == "false":
            trails.click()
        # At twice the usual speed, a run asks for 60 frames a second.
        page.get_by_label("Speed").select_option(index=3)
        page.locator("textarea").first.evaluate("text => text.scrollIntoView({ block: 'end' })")
        page.wait_for_timeout(1000)
        page.get_by_role("button", name="Play", exact=True).click()
        return float(page.evaluate(_FRAME_RATE))


def main(commit: str, count: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        files = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True, check=True).stdout
        subprocess.run(["tar", "-x", "-C", folder], input=files, check=True)
        with sync_playwright() as playwright, Server() as now, Server(Path(folder) / "app.py") as earlier:
            browser = playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS)
            rounds = [(frame_rate(browser, now), frame_rate(browser, earlier)) for _ in range(count)]
    ours, theirs = (median(rates) for rates in zip(*rounds, strict=True))
    ratios = sorted(mine / other for mine, other in rounds)
    print(f"{ours:.0f} frames a second of the 60 asked for, and {theirs:.0f} at {commit}")
    print(f"ratio {median(ratios):.2f}, from {ratios[0]:.2f} to {ratios[-1]:.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", default=RELEASED, metavar="COMMIT")
    parser.add_argument("--rounds", default=ROUNDS, type=int)
    arguments = parser.parse_args()
    main(arguments.against, arguments.rounds)
