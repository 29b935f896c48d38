"""All that the app takes from Streamlit beyond its documented calls.

tests/browser/test_internals.py tries each on a real server, and fails if an upgrade has moved it.
"""

import hashlib
import re
from pathlib import Path
from weakref import WeakValueDictionary

import streamlit as st
from streamlit.components.v1 import declare_component
from streamlit.runtime import Runtime
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

_FRONT_END = Path(st.__file__).with_name("static")
_MODULE_TAG = re.compile(r'<script type="module".*?</script>|<link rel="(?:modulepreload|stylesheet)".*?>')


def scripts() -> dict[str, Path]:
    """Streamlit's scripts and styles, by their addresses. Each name holds a hash of the content."""
    paths = [*_FRONT_END.glob("static/js/*.js"), *_FRONT_END.glob("static/css/*.css")]
    return {path.relative_to(_FRONT_END).as_posix(): path for path in paths}


def page_with(title: str, first: str) -> str:
    """Streamlit's page, with some HTML that is shown and run before any of its own scripts and styles."""
    page = (_FRONT_END / "index.html").read_text(encoding="utf-8")
    own = "".join(_MODULE_TAG.findall(page))
    page = _MODULE_TAG.sub("", page).replace("<title>Streamlit", f"<title>{title}")
    return page.replace("</body>", f"{first}{own}</body>")


@st.cache_resource(show_spinner=False)
def address_of(folder: Path, pattern: str) -> str:
    """Serve a folder, as that of a component that is never drawn.

    The address is relative to any page. It changes with the files that match, so no browser keeps an older
    release's.
    """
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(folder.glob(pattern))))
    return f"component/{declare_component(digest.hexdigest()[:12], path=folder).name}"


_SESSIONS: WeakValueDictionary[str, AppSession] = WeakValueDictionary()


def session_id() -> str | None:
    """None outside a server, as under AppTest, whose runtime is a mock."""
    context = get_script_run_ctx(suppress_warning=True)
    if not (context and Runtime.exists() and type(Runtime.instance()) is Runtime):
        return None
    if session := Runtime.instance().get_app_session(context.session_id):
        _SESSIONS[session.id] = session
    return context.session_id


def is_connected(session: str) -> bool:
    """Whether its websocket is open, as it stays on any page and in a background tab."""
    return Runtime.instance().is_active_session(session)


def close(session: str) -> None:
    """Streamlit keeps a disconnected session, with its uploads, until another visitor disconnects."""
    runtime = Runtime.instance()

    def on_its_own_thread() -> None:
        if is_connected(session):
            return
        runtime.close_session(session)
        runtime._session_mgr.list_sessions()  # drops those past their time, which close_session misses
        # Its loop still refers to the last session that it served.
        if left := _SESSIONS.get(session):
            left.shutdown()
            left.session_state.clear()
            left._fragment_storage.clear()

    runtime._get_async_objs().eventloop.call_soon_threadsafe(on_its_own_thread)


def take_upload(file: object) -> bytes | None:
    """An uploader's content, which Streamlit then no longer holds. None if it was taken before."""
    if not isinstance(file, UploadedFile) or len(data := file.getvalue()) < file.size:
        return None
    file.truncate(0)
    if session := session_id():
        Runtime.instance().uploaded_file_mgr.remove_file(session, file.file_id)  # type: ignore[attr-defined]
    return data
