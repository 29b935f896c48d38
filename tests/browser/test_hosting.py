"""docs/hosting.md, tried: its nginx block."""

import re
import socket
import subprocess
from contextlib import contextmanager

from playwright.sync_api import expect

from benchmarks.serving import Server, free_port
from cbow_core.lesson.presets import PRESETS
from tests.support import ROOT, program
from tests.waiting import until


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


def test_a_long_link_opens_behind_the_documented_proxy_under_a_base_path(visitor, tmp_path):
    with Server(ROOT / "app.py", "--server.baseUrlPath=lab") as server, nginx(tmp_path, server.port) as url:
        teacher = visitor(f"{url}/lab").open(lesson=PRESETS["fifty-words"].lesson)
        teacher.set_cell("w_in", "0,0", "0.731")
        link = teacher.link()
        assert link.startswith(f"{url}/lab/?")
        assert b"0.731" in teacher.download("Save this lesson")

        student = visitor()
        # Released links have no slash, and are redirected.
        student.page.goto(link.replace("/lab/?", "/lab?"))
        expect(student.cell("w_in").first).to_contain_text("0.731")
