"""A visitor without a browser: a websocket client that speaks Streamlit's protocol."""

import json
import socket
import time
from typing import Any, Self

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect
from websockets.typing import Subprotocol

from benchmarks.serving import Server


class Visitor:
    """`async with Visitor(server, page, query) as visitor:` opens a page."""

    def __init__(self, server: Server, page: str = "", query: str = "") -> None:
        self._address, self.page, self._query = f"ws://localhost:{server.port}/_stcore/stream", page, query
        # The ids of inputs by their labels, and of views by their names.
        self._ids: dict[str, str] = {}
        # Each view's content and, where it is sent only its changes, the version that it is.
        self._contents: dict[str, Any] = {}
        self._versions: dict[str, int] = {}
        self._actions, self._fragment, self._page_hash = 0, "", ""

    async def __aenter__(self) -> Self:
        self._socket = await connect(
            self._address,
            subprotocols=[Subprotocol("streamlit")],
            max_size=None,
            proxy=None,
            compression=None,
        )
        await self.rerun()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._socket.close()

    def view(self, name: str) -> Any:
        return self._contents[name]

    async def type(self, label: str, text: str) -> float:
        return await self.rerun(id=self._ids[label], string_value=text)

    async def act(self, name: str, /, **details: Any) -> float:
        """Send an action, as web/shell/sync.js does."""
        self._actions += 1
        action = {"number": self._actions, "name": name, "details": details}
        sync = self.view("sync")
        saved = max((each["number"] for each in sync["patches"]), default=0)
        outbox = {"session": sync["session"], "actions": [action], "saved": saved}
        outbox["holds"] = {"versions": self._versions, "languages": [sync["language"]]}
        return await self.rerun(
            self._fragment, id=self._ids["sync"], json_value=json.dumps({"outbox": outbox})
        )

    async def rerun(self, fragment: str = "", **widget: Any) -> float:
        """Seconds until the server has sent all of the page, or of a fragment of it."""
        request = BackMsg()
        request.rerun_script.page_name, request.rerun_script.query_string = self.page, self._query
        request.rerun_script.fragment_id, self._query = fragment, ""
        request.rerun_script.page_script_hash = self._page_hash if widget else ""
        if widget:
            request.rerun_script.widget_states.widgets.add(**widget)
        start = time.perf_counter()
        await self._socket.send(request.SerializeToString())
        while True:
            self._acknowledge_at_once()
            message = ForwardMsg.FromString(await self._socket.recv(decode=False))
            kind = message.WhichOneof("type")
            if kind == "delta":
                self._note(message.delta.new_element, message.delta.fragment_id)
            elif kind == "navigation":
                self._page_hash = message.navigation.page_script_hash
            elif kind == "script_finished" and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                return time.perf_counter() - start

    def _acknowledge_at_once(self) -> None:
        """Linux would otherwise hold its acknowledgement for 40 ms, and hide the server's own time."""
        if quick := getattr(socket, "TCP_QUICKACK", None):
            self._socket.transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, quick, 1)

    def _note(self, element: Any, fragment: str) -> None:
        kind = element.WhichOneof("type")
        if kind == "exception":
            raise RuntimeError(element.exception.message)
        if kind == "text_input":
            self._ids[element.text_input.label] = element.text_input.id
        elif kind == "bidi_component":
            component = element.bidi_component
            name = component.id.rpartition("-")[2]
            self._ids[name] = component.id
            if name == "sync":
                self._fragment = fragment
            for place, parcel in enumerate(json.loads(component.json)["parcels"]):
                key = parcel["view"].rpartition("/")[2] if place else name
                if "changes" in parcel:
                    self._follow(key, parcel["name"], json.loads(parcel["changes"]))
                else:
                    self._contents[key] = json.loads(parcel["content"])

    def _follow(self, key: str, name: str, message: dict[str, Any]) -> None:
        """As web/shell/changes.js does, for a visitor who waits for each answer."""
        self._versions[name] = message["version"]
        for path, value in message["changes"]:
            holder, last = self._contents, key
            for each in path:
                holder, last = holder[last], each
            holder[last] = value
