"""The app as a whole, as it is installed."""

import subprocess
import sys

from playwright.sync_api import expect

from benchmarks.serving import Server
from tests.support import ROOT

# Each page's path, its title, and something that only it shows.
PAGES = [
    ("check", "Check", '.check [data-quantity="h"]'),
    ("", "Walkthrough", '[data-quantity="h"]'),
    ("corpus", "Real text", "button.cosine"),
    ("learn", "Tour", "article table"),
    ("gradients", "Gradients", ".gradients .scatterlayer .point"),
    ("training", "Training", ".player .scatterlayer .point"),
]
WITHOUT_CHARTS = ("Check", "Walkthrough", "Tour")


def test_the_installed_package_serves_a_link_to_every_page_under_a_base_path(visitor, tmp_path, monkeypatch):
    options = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation", "--target", tmp_path]
    subprocess.run([sys.executable, "-m", "pip", "install", *options, ROOT], check=True)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setenv("PYTHONSAFEPATH", "1")  # or the clone, as the working folder, would be imported
    with Server(tmp_path / "cbow_app" / "app.py", "--server.baseUrlPath=class/room") as server:
        app = visitor(f"{server.url}/class/room")
        for path, title, sign in PAGES:
            expect(app.open(path).page.locator(sign).first).to_be_attached()
            expect(app.page).to_have_title(f"{title} · CBOW Lab")
            expect(app.page.get_by_role("link", name="Real text")).to_be_visible()
            if title in WITHOUT_CHARTS:
                assert not app.page.evaluate("'Plotly' in window")
        app.fill("Epochs", 5_000)  # long enough for a worker, which must find the package too
        expect(app.page.locator(".counter").first).to_contain_text("5000")
