"""The real app in a real browser. A script error, a traceback or an outside request fails any test."""

import os
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.serving import CHROMIUM_FLAGS, Server, find_chromium
from tests.browser.driving import App
from tests.support import ROOT, program

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def server():
    """CBOW_FLAGS adds to the server's settings, as in CBOW_FLAGS=--runner.fastReruns=true."""
    with Server(ROOT / "app.py", *os.environ.get("CBOW_FLAGS", "").split()) as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    path = find_chromium() or program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)


@pytest.fixture
def visitor(browser, server):
    """Makes an App with a fresh browser profile; options go to Playwright's new_context.

    It starts on a lesson whose numbers are published. With `preset=None` it starts as a newcomer does.
    """
    contexts, faults = [], []

    def note_outside(request):
        address = urlsplit(request.url)
        if address.scheme in ("http", "https") and address.hostname != "localhost":
            faults.append(f"a request left the machine: {request.url}")

    def new(url=server.url, preset="i-love-learning", **options):
        context = browser.new_context(
            **{"viewport": {"width": 1366, "height": 768}, "locale": "en"} | options
        )
        contexts.append(context)
        context.on("request", note_outside)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        return App(page, url, preset)

    yield new
    for context in contexts:
        for page in context.pages:
            faults += page.get_by_test_id("stException").all_inner_texts()
        context.close()
    assert not faults


@pytest.fixture
def app(visitor):
    return visitor()
