"""Between Python and the browser: views are drawn by the modules in web/, and actions come back."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from cbow_core.base.messages import catalogue
from cbow_core.export.packing import as_json
from cbow_ui.shell import assets
from cbow_ui.shell.changes import Sent
from cbow_ui.shell.state import Workspace

# The page has its modules already, from shell/assets.py. One that was opened before an upgrade loads again.
_LOADER = """export default function (component) {
  if (!document.getElementById("modules").src.endsWith(component.data.version)) location.reload();
  else import("lab/shell/bridge.js").then((bridge) => bridge.show(component));
}"""

_MOST_REFUSED = 10

# What one view is sent.
Payload = dict[str, str]
Handler = TypeVar("Handler", bound=Callable[..., None])
_HANDLERS: dict[str, Callable[..., None]] = {}


def action(handler: Handler) -> Handler:
    """Let the browser call `handler(workspace, **details)` with `send("handler", details)`."""
    _HANDLERS[handler.__name__] = handler
    return handler


def carry_out(work: Workspace, actions: Iterable[dict[str, Any]]) -> None:
    """The browser resends each action until it is acknowledged, so none is lost or done twice."""
    page = work.page
    for each in actions:
        if each["number"] <= work.handled:
            continue
        # An action goes to what was on show on the page that sent it.
        work.handled, work.page, work.problem = each["number"], each.get("page", page), None
        try:
            with work.attempt():
                _HANDLERS[each["name"]](work, **each["details"])
        finally:
            work.page = page
        if work.problem:
            work.refused = (*work.refused, work.handled)[-_MOST_REFUSED:]


def acknowledgement(work: Workspace) -> dict[str, Any]:
    """The part of a view's content that tells it which of its actions were taken, and which refused."""
    return {"handled": work.handled, "refused": work.refused, "revision": work.revision}


@st.cache_resource(show_spinner=False)
def _component() -> ComponentRenderer:
    return st.components.v2.component("cbow_view", js=_LOADER, isolate_styles=False)


class _Component:
    """Kept with the visitor, since even asking Streamlit's cache for it shows in the cost of an edit."""

    def __init__(self) -> None:
        self.mount, self.version = _component(), assets.modules_version()


def whole(work: Workspace, view: str, content: dict[str, Any]) -> Payload:
    """`content` for web/<view>.js. It may hold Messages; its numbers must be finite."""
    return {"view": view, "content": as_json(content, work.language)}


def changed(work: Workspace, view: str, content: dict[str, Any]) -> Payload:
    """The same for a view that changes a little at a time. Nothing in `content` may be changed afterwards."""
    name = f"{view} {work.language}"
    changes = as_json(work.part(Sent).next(name, content), work.language)
    return {"view": view, "session": work.session, "name": name, "changes": changes}


def show(work: Workspace, view: str, content: dict[str, Any], key: str | None = None, **options: Any) -> None:
    place(work, key or view.rpartition("/")[2], whole(work, view, content), **options)


def place(work: Workspace, key: str, *payloads: Payload, **options: Any) -> None:
    """Draw some views, one under another, as one element of the page."""
    component = work.part(_Component)
    data: dict[str, Any] = {"version": component.version, "language": work.language, "payloads": payloads}
    if work.language not in work.part(Sent).languages:
        data["catalogue"] = catalogue(work.language, ".js")
    component.mount(key=key, data=data, **options)
