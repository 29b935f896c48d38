"""What the app adds to Streamlit's web server."""

import gc
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st
from starlette.middleware import Middleware
from starlette.routing import Route

from cbow_ui.shell import assets, downloads, resources

MIDDLEWARE = [Middleware(assets.Assets)]
ROUTES = [Route(f"{assets.base_path()}{downloads.FOLDER}/{{secret}}", downloads.serve)]


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    # A full garbage collection pauses every visitor, and by default comes every few seconds in a large class.
    # So it comes less often, and skips all that has been imported.
    gc.freeze()
    gc.set_threshold(2_000, 10, 200)
    threading.Thread(target=resources.keep_tidying, daemon=True).start()
    # Streamlit opens a browser for a plain script, but not for an st.App.
    if not st.get_option("server.headless"):
        threading.Thread(target=webbrowser.open, args=(local_address(),), daemon=True).start()
    yield


def local_address() -> str:
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    host = st.get_option("server.address")
    host = "localhost" if host in (None, "0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    return f"{scheme}://{host}:{st.get_option('server.port')}{assets.base_path()}"
