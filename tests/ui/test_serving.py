"""A real server without a browser. A failure after an upgrade means that internals.py must follow."""

import gzip
import re
import sys
from http.client import HTTPConnection

import pytest

from benchmarks.serving import Server
from cbow_ui.shell import assets, internals
from tests.support import ROOT, is_listening


@pytest.fixture(scope="module")
def server():
    with Server(ROOT / "app.py", "--server.baseUrlPath=lab") as running:
        yield running


def get(server, path, **headers):
    connection = HTTPConnection(server.host, server.port)
    connection.request("GET", f"/lab/{path}", headers={k.replace("_", "-"): v for k, v in headers.items()})
    response = connection.getresponse()
    return response.headers, response.read()


def test_a_page_shows_a_sign_and_then_loads_our_modules_before_streamlits(server):
    headers, page = get(server, "training")
    assert headers["Cache-Control"] == "no-cache"
    order = re.findall(r'Loading…|id="modules"|type="module"|rel="stylesheet"', page.decode())
    assert order == ["Loading…", 'id="modules"', 'type="module"', 'rel="stylesheet"']


def test_every_script_of_the_page_is_compressed_and_may_be_kept(server):
    addresses = re.findall(
        r'(?:src|href)="(?:\./)?([^"]+\.(?:js|css)(?:\?v=\w+)?)"', get(server, "")[1].decode()
    )
    assert len(addresses) >= 3
    for address in addresses:
        headers, packed = get(server, address, Accept_Encoding="gzip")
        assert "immutable" in headers["Cache-Control"]
        plain = get(server, address)[1]
        assert gzip.decompress(packed) == plain
        assert address.startswith("cbow/") or plain == internals.scripts()[address].read_bytes()
    assert get(server, f"{assets.PREFIX}/modules.js?v=older")[0]["Cache-Control"] == "no-store"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux answers at a second loopback address")
def test_it_listens_on_localhost_unless_a_host_chooses_another_address(server, monkeypatch):
    assert not is_listening("127.0.0.2", server.port)
    monkeypatch.setenv("STREAMLIT_SERVER_ADDRESS", "127.0.0.2")
    with Server(ROOT / "benchmarks" / "floor_app.py", host="127.0.0.2") as hosted:
        assert not is_listening("127.0.0.1", hosted.port)


def test_only_one_file_reaches_inside_streamlit():
    inside = re.compile(r"\b(?:st|streamlit)\.(?:runtime|web|proto|components\.v1|_\w)")
    sources = [path for folder in ("cbow_ui", "pages") for path in (ROOT / folder).rglob("*.py")]
    assert [path.name for path in sources if inside.search(path.read_text("utf-8"))] == ["internals.py"]
