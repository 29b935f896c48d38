"""The real app in a real browser. A script error, a traceback or an outside request fails any test."""

import os
import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import sync_playwright

from benchmarks.serving import CHROMIUM_FLAGS, Server, find_chromium
from tests.browser.driving import LAPTOP, App
from tests.support import ROOT, program

# A page here lives for seconds, which is too short for fully optimised code to repay its compiling.
SHORT_LIVED = "--js-flags=--no-flush-bytecode --no-turbofan --min-semi-space-size=32"


@pytest.fixture(scope="session")
def server():
    """CBOW_FLAGS adds to the server's settings, as in CBOW_FLAGS=--runner.fastReruns=true."""
    with Server(ROOT / "app.py", *os.environ.get("CBOW_FLAGS", "").split()) as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    shell = "CBOW_BROWSER" not in os.environ and shutil.which("chromium-headless-shell")
    path = shell or find_chromium() or program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[*CHROMIUM_FLAGS, SHORT_LIVED])


@pytest.fixture(scope="session")
def seen_faults():
    return []


@pytest.fixture
def faults(seen_faults):
    seen_faults.clear()
    yield seen_faults
    assert not seen_faults


@pytest.fixture(scope="session")
def new_page(browser, seen_faults):
    """Makes a page with a browser profile of its own; options go to Playwright's new_context."""

    def note_outside(request):
        address = urlsplit(request.url)
        if address.scheme in ("http", "https") and address.hostname != "localhost":
            seen_faults.append(f"a request left the machine: {request.url}")

    def new(**options):
        context = browser.new_context(**{"viewport": LAPTOP, "locale": "en"} | options)
        context.on("request", note_outside)
        context.on("weberror", lambda each: seen_faults.append(each.error.stack))
        return context.new_page()

    return new


@pytest.fixture(scope="session")
def shared_page(new_page):
    """A page that has compiled Streamlit and Plotly once loads them again in less than half the time."""
    return new_page(permissions=["clipboard-read"])


def tracebacks(context):
    return [text for page in context.pages for text in page.get_by_test_id("stException").all_inner_texts()]


@pytest.fixture
def app(shared_page, server, faults):
    """A person who has stored nothing yet. They start on a lesson whose numbers are published."""
    app = App(shared_page, server.url, "i-love-learning")
    yield app
    faults += tracebacks(shared_page.context)
    app.start_afresh()


@pytest.fixture
def visitor(new_page, faults):
    """Makes an App in a new page, for a second person, or for a file that needs no server."""
    contexts = []

    def new(url=None, **options):
        page = new_page(**options)
        contexts.append(page.context)
        return App(page, url)

    yield new
    for context in contexts:
        faults += tracebacks(context)
        context.close()
