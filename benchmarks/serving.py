"""A real Streamlit server on loopback and a real browser, for the benchmarks and the browser tests."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import Self

ROOT = Path(__file__).parents[1]
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # Chromium otherwise starts its address bar as two more web pages for each context.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PaintHolding,Translate,MediaRouter,"
    "DestroyProfileOnBrowserClose,OptimizationHints",
]

_CHROMIUM_NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)


def find_chromium() -> str | None:
    """The browser that CBOW_BROWSER names, else the first Chromium or Chrome on this machine."""
    names = [os.environ["CBOW_BROWSER"]] if "CBOW_BROWSER" in os.environ else _CHROMIUM_NAMES
    return next(filter(None, map(shutil.which, names)), None)


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


class Server:
    """`with Server() as server:` runs the app, with the project's own settings, at `server.url`."""

    def __init__(self, script: Path = ROOT / "app.py", *flags: str, host: str = "localhost") -> None:
        self.host, self.port = host, free_port()
        self.url = f"http://{host}:{self.port}"
        flags = (f"--server.port={self.port}", "--server.headless=true", *flags)
        self._command = [sys.executable, "-m", "streamlit", "run", str(script), *flags]

    def __enter__(self) -> Self:
        self._log = tempfile.TemporaryFile("w+")
        self.process = subprocess.Popen(self._command, cwd=ROOT, stdout=self._log, stderr=subprocess.STDOUT)
        deadline = time.monotonic() + 60
        while time.monotonic() < deadline and self.process.poll() is None:
            try:
                # The port opens before the app has been imported, so wait for an answer.
                with closing(HTTPConnection(self.host, self.port, timeout=60)) as connection:
                    connection.request("GET", "/_stcore/health")
                    connection.getresponse().read()
                return self
            except OSError:
                time.sleep(0.1)
        log = self.log()
        self.__exit__()
        raise RuntimeError(f"Streamlit did not start:\n{log}")

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()
        self._log.close()

    @contextmanager
    def stopped(self) -> Iterator[None]:
        self.__exit__()
        try:
            yield
        finally:
            self.__enter__()

    def log(self) -> str:
        self._log.seek(0)
        return self._log.read()
