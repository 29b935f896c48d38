"""docs/hosting.md, tried: the installed package, under a base path, behind its nginx block."""

import re
import subprocess
import sys
from contextlib import contextmanager
from urllib.request import ProxyHandler, build_opener

import psutil
import pytest

from benchmarks.serving import Server, free_port
from cbow_core.lesson.presets import PRESETS
from tests.browser.expecting import expect
from tests.support import ROOT, is_listening, program
from tests.waiting import until

# Each page that draws no chart, and something that only it shows.
WITHOUT_CHARTS = {"Check": ".check table", "Walkthrough": ".word-map", "Tour": "article table"}
# At the default rate this run blows up within seconds, and leaves nothing to wait for.
ENDLESS = {"Epochs": 1000, "Negatives": 50, "Learning rate": 0.001}


def never_closed(page_end):
    """The server's end of the connection stays open, as when the network drops without a word."""
    page_end.connect_to_server()
    page_end.on_close(lambda code, reason: None)


@contextmanager
def nginx(folder, upstream_port):
    port = free_port()
    block = re.search(r"```nginx\n(.*?)```", (ROOT / "docs" / "hosting.md").read_text("utf-8"), re.DOTALL)[1]
    block = re.sub(r":850\d", f":{upstream_port}", block).replace("listen 80", f"listen 127.0.0.1:{port}")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {}"
        f"http {{ access_log off; {scratch} {block} }}"
    )
    command = [program("nginx", "/usr/sbin/nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
    with subprocess.Popen(command) as process:
        try:
            until(lambda: is_listening("127.0.0.1", port))
            yield f"http://localhost:{port}"
        finally:
            process.terminate()


@pytest.fixture
def installed(tmp_path, monkeypatch):
    options = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation", "--target", tmp_path]
    subprocess.run([sys.executable, "-m", "pip", "install", *options, ROOT], check=True)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setenv("PYTHONSAFEPATH", "1")  # or the clone, as the working folder, would be imported
    with Server(tmp_path / "cbow_app" / "app.py", "--server.baseUrlPath=class/room") as server:
        yield server


def test_a_long_job_and_a_long_link_outlive_a_dropped_connection_and_a_restart(installed, visitor, tmp_path):
    with nginx(tmp_path, installed.port) as url:
        app = visitor(f"{url}/class/room", viewport={"width": 390, "height": 664})
        app.page.route_web_socket(re.compile("stream"), never_closed)
        app.open("check", PRESETS["fifty-words"].lesson)
        for title, sign in WITHOUT_CHARTS.items():
            app.go_to(title)
            expect(app.page.locator(sign).first).to_be_attached()
            assert app.page.title() == f"{title} · CBOW Lab"
            assert not app.page.evaluate("'Plotly' in window")

        app.go_to("Real text")
        expect(app.page.locator(".scatterlayer .point").first).to_be_attached()
        a_training_follows_its_tab(app, installed)

        app.go_to("Walkthrough")
        app.set_cell("w_in", "0,0", "0.731")
        assert "Traceback" not in installed.log()
        with installed.stopped():
            expect(app.page.get_by_role("alert").filter(has_text="connection")).to_be_visible()
        expect(app.problem).to_contain_text("no longer has your vectors", timeout=60_000)
        link = app.link()
        assert link.startswith(f"{app.url}/?")
        assert b"0.731" in app.download("Save this lesson")

        # Released links have no slash, and are redirected.
        app.start_afresh().page.goto(link.replace("/room/?", "/room?"))
        expect(app.cell("w_in").first).to_contain_text("0.731")


def a_training_follows_its_tab(app, server):
    """It runs in a worker, which must find the installed package too."""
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

    app.page.goto(f"{app.url}/learn")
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
    metrics = build_opener(ProxyHandler({})).open(f"{server.url}/class/room/_stcore/metrics").read().decode()
    assert "cache_memory_bytes" in metrics
    assert "UploadedFileManager" not in metrics, "Streamlit still holds the upload: see internals.py"
