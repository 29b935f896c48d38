"""All that the app takes from Streamlit beyond its documented calls.

tests/ui/test_serving.py and tests/browser/test_hosting.py try each on a real server, and fail if it moves.
"""

import re
from pathlib import Path

import streamlit as st
from streamlit.runtime import Runtime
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


def session_id() -> str | None:
    """None outside a server, as under AppTest, whose runtime is a mock."""
    context = get_script_run_ctx(suppress_warning=True)
    is_served = context and Runtime.exists() and type(Runtime.instance()) is Runtime
    return context.session_id if context and is_served else None


def take_upload(file: object) -> bytes | None:
    """An uploader's content, which Streamlit then no longer holds. None if it was taken before."""
    if not isinstance(file, UploadedFile) or len(data := file.getvalue()) < file.size:
        return None
    file.truncate(0)
    if session := session_id():
        Runtime.instance().uploaded_file_mgr.remove_file(session, file.file_id)  # type: ignore[attr-defined]
    return data
