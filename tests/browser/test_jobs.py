"""A long job through a dropped connection, a reload, another page and a restart of the server."""

import re
from urllib.request import ProxyHandler, build_opener

import psutil

from tests.browser.expecting import expect

# At the default rate this run blows up within seconds, and leaves nothing to wait for.
ENDLESS = {"Epochs": 1000, "Negatives": 50, "Learning rate": 0.001}


def never_closed(page_end):
    """The server's end of the connection stays open, as when the network drops without a word."""
    page_end.connect_to_server()
    page_end.on_close(lambda code, reason: None)


def test_a_training_follows_its_tab_and_a_restart_names_what_was_lost(visitor, server):
    app = visitor(server.url, viewport={"width": 390, "height": 664})
    app.page.route_web_socket(re.compile("stream"), never_closed)
    app.open("corpus")
    app.page.get_by_role("radio", name="Generated sample").click()
    app.menu("More")
    for label, value in ENDLESS.items():
        app.fill(label, value)
    app.menu("More")
    app.press("Train")
    progress = re.compile(r"Epoch \d+ of 1000 · [\d,]+ words a second · \d+:\d\d left · loss \d")
    expect(app.page.locator(".job")).to_contain_text(progress, timeout=60_000)
    expect(app.page.get_by_role("progressbar")).to_be_in_viewport()
    expect(app.button("Train")).to_be_disabled()
    workers = psutil.Process(server.process.pid).children()

    app.page.goto(f"{server.url}/learn")
    corner = app.page.locator(".jobs.corner")
    expect(corner).to_contain_text("Training on the text")
    app.page.get_by_role("button", name="Next").click(trial=True)  # fails if the progress covers it
    assert psutil.Process(server.process.pid).children() == workers
    corner.get_by_role("button", name="Stop").click()
    expect(corner).to_have_count(0)

    app.open("corpus")
    expect(app.page.get_by_text("keeping what was learnt")).to_be_visible()
    app.upload("similarity or analogy", "q.txt", b"man woman king queen")
    expect(app.page.get_by_text("of the analogies")).to_be_visible()
    metrics = build_opener(ProxyHandler({})).open(f"{server.url}/_stcore/metrics").read().decode()
    assert "cache_memory_bytes" in metrics
    assert "UploadedFileManager" not in metrics, "Streamlit still holds the upload: see internals.py"

    assert "Traceback" not in server.log()
    with server.stopped():
        expect(app.page.get_by_role("alert").filter(has_text="connection")).to_be_visible()
    app.fill("Nearest neighbours: type a word", "man")
    expect(app.problem).to_contain_text("no longer has your vectors", timeout=60_000)
