"""docs/hosting.md, tried: the installed package, under a base path, behind its nginx block."""

import re
import socket
import subprocess
import sys
from contextlib import contextmanager

import pytest

from benchmarks.serving import Server, free_port
from cbow_core.lesson.presets import PRESETS
from tests.browser.expecting import expect
from tests.support import ROOT, program
from tests.waiting import until

# Each page's title, and something that only it shows. Those without charts come first.
WITHOUT_CHARTS = {"Check": '.check [data-quantity="h"]', "Walkthrough": ".word-map", "Tour": "article table"}
WITH_CHARTS = {
    "Real text": "button.cosine",
    "Gradients": ".gradients .scatterlayer .point",
    "Training": ".player .scatterlayer .point",
}


def answers(host, port):
    with socket.socket() as probe:
        return probe.connect_ex((host, port)) == 0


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
            until(lambda: answers("127.0.0.1", port))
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


def test_every_page_and_a_long_link_open_behind_the_documented_proxy(installed, visitor, tmp_path):
    with nginx(tmp_path, installed.port) as url:
        app = visitor(f"{url}/class/room").open("check")
        expect(app.page).to_have_title("Check · CBOW Lab")
        for title, sign in (WITHOUT_CHARTS | WITH_CHARTS).items():
            app.go_to(title)
            expect(app.page.locator(sign).first).to_be_attached()
            assert app.page.title() == f"{title} · CBOW Lab"
            assert title in WITH_CHARTS or not app.page.evaluate("'Plotly' in window")
        app.fill("Epochs", 5_000)  # long enough for a worker, which must find the package too
        expect(app.page.locator(".counter").first).to_contain_text("5000")

        app.open(lesson=PRESETS["fifty-words"].lesson)
        with installed.stopped():
            app.set_cell("w_in", "0,0", "0.731")
        expect(app.button("Undo")).to_be_enabled(timeout=60_000)
        link = app.link()
        assert link.startswith(f"{app.url}/?")
        assert b"0.731" in app.download("Save this lesson")

        # Released links have no slash, and are redirected.
        app.start_afresh().page.goto(link.replace("/room/?", "/room?"))
        expect(app.cell("w_in").first).to_contain_text("0.731")
