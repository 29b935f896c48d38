"""What a browser fetches before the app can start: the page itself, our modules, and Streamlit's scripts.

Streamlit sends its scripts uncompressed, and its page is blank until they have come. So this middleware
answers first. It compresses each script once, and adds our modules and a sign of loading to the page.
"""

import gzip
import hashlib
import html
import threading
from collections.abc import Callable
from functools import cache, lru_cache, partial
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

import streamlit as st
from babel import negotiate_locale
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from cbow_core.base.messages import LANGUAGES, msg
from cbow_core.export import bundle
from cbow_core.plots.offline import PLOTLY_SCRIPT
from cbow_ui.shell import internals

# All addresses that the app adds to Streamlit's start with this.
PREFIX = "cbow"
_MODULES, _PLOTLY = f"{PREFIX}/modules.js", f"{PREFIX}/plotly.js"
_TYPES = {".js": "text/javascript", ".css": "text/css"}
_KEEP_FOR_A_YEAR = "public, max-age=31536000, immutable"
# When a whole class arrives at once, one thread compresses a script and the others wait for it.
_COMPRESSING = threading.Lock()


class _Script(NamedTuple):
    compressed: bytes
    # Part of its address, so that a browser never keeps using an older one.
    version: str = ""


def base_path() -> str:
    """The path under which the app lives, with a slash at each end."""
    return f"/{st.get_option('server.baseUrlPath').strip('/')}/".replace("//", "/")


def modules_version() -> str:
    with _COMPRESSING:
        return _modules().version


def plotly_address() -> str:
    """Relative to any page."""
    return f"{_PLOTLY}?v={_plotly_version()}"


@cache
def _plotly_version() -> str:
    return version("plotly")


@cache
def _compressed(path: Path, version: str = "") -> _Script:
    return _Script(gzip.compress(path.read_bytes(), 6), version)


def _modules() -> _Script:
    """Made again whenever a file has changed."""
    return _bundled(tuple((name, (bundle.WEB_FOLDER / name).stat().st_mtime) for name in bundle.all_files()))


@lru_cache(maxsize=1)
def _bundled(files: tuple[tuple[str, float], ...]) -> _Script:
    script = bundle.script(name for name, _ in files).encode()
    return _Script(gzip.compress(script), hashlib.sha256(script).hexdigest()[:12])


def _script(find: Callable[[], _Script], request: Request) -> Response:
    with _COMPRESSING:
        compressed, version = find()
    is_current = request.query_params.get("v", "") == version
    headers = {"Cache-Control": _KEEP_FOR_A_YEAR if is_current else "no-store", "Vary": "Accept-Encoding"}
    kind = _TYPES[Path(request.url.path).suffix]
    if "gzip" not in request.headers.get("Accept-Encoding", ""):
        return Response(gzip.decompress(compressed), headers=headers, media_type=kind)
    return Response(compressed, headers=headers | {"Content-Encoding": "gzip"}, media_type=kind)


def _page(request: Request) -> Response:
    preferred = [each.split(";")[0].strip() for each in request.headers.get("Accept-Language", "").split(",")]
    language = request.query_params.get("lang") or negotiate_locale(preferred[:1], list(LANGUAGES), "-")
    loading = msg("Loading…").render(language if language in LANGUAGES else "en")
    sign = Path(__file__).with_name("loading.html").read_text(encoding="utf-8")
    modules = f'<script id="modules" src="{_MODULES}?v={modules_version()}"></script>'
    page = internals.page_with("CBOW Lab", sign.replace("LOADING", html.escape(loading)) + modules)
    return Response(page, headers={"Cache-Control": "no-cache"}, media_type="text/html")


class Assets:
    """The middleware."""

    def __init__(self, app: ASGIApp) -> None:
        self._app, self._base = app, base_path()
        self._scripts: dict[str, Callable[[], _Script]] = {
            **{name: partial(_compressed, path) for name, path in internals.scripts().items()},
            _PLOTLY: partial(_compressed, PLOTLY_SCRIPT, _plotly_version()),
            _MODULES: _modules,
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self._app
        if scope["type"] == "http" and scope["method"] == "GET" and scope["path"].startswith(self._base):
            name = scope["path"].removeprefix(self._base)
            if name in self._scripts:
                answer = await run_in_threadpool(_script, self._scripts[name], Request(scope))
            elif name == "index.html" or not {"/", "."} & set(name):
                answer = await run_in_threadpool(_page, Request(scope))
        await answer(scope, receive, send)
