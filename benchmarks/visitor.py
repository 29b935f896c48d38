"""A visitor without a browser: a websocket client that speaks Streamlit's protocol."""

import asyncio
import json
import socket
import time
import uuid
from contextlib import closing
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from typing import Any, Self

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.Common_pb2 import FileURLsRequest
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect
from websockets.typing import Subprotocol

from benchmarks.serving import Server
from cbow_ui.shell.patches import patched


class Visitor:
    """`async with Visitor(server, page, query) as visitor:` opens a page."""

    def __init__(self, server: Server | int, page: str = "", query: str = "") -> None:
        self._port = server if isinstance(server, int) else server.port
        self.page, self._query = page, query
        # The ids of Streamlit's widgets by their labels, and of our views by their names.
        self._ids: dict[str, str] = {}
        # Each view's content and, where it is sent only its changes, the version that it is.
        self._contents: dict[str, Any] = {}
        self._versions: dict[str, int] = {}
        self._actions, self._saved, self._tab = 0, 0, uuid.uuid4().hex
        self._session, self._page_hash, self._fragment = "", "", ""
        # The fragment that shows a running job, and how often it asks.
        self._polling: tuple[str, float] | None = None

    async def __aenter__(self) -> Self:
        self._socket = await connect(
            f"ws://localhost:{self._port}/_stcore/stream",
            subprotocols=[Subprotocol("streamlit")],
            max_size=None,
            proxy=None,
            compression=None,
            open_timeout=None,
        )
        await self.rerun()
        if "sync" in self._ids:
            await self._post([])
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._socket.close()

    def view(self, name: str) -> Any:
        return self._contents[name]

    async def type(self, label: str, text: str) -> float:
        return await self.use(label, string_value=text)

    async def press(self, label: str) -> float:
        return await self.use(label, trigger_value=True)

    async def use(self, label: str, **value: Any) -> float:
        """Give a value to the widget whose label starts like this."""
        widget = next((id for each, id in self._ids.items() if each.startswith(label)), None)
        if widget is None:
            raise LookupError(f"No widget “{label}” among {list(self._ids)}")
        return await self.rerun(id=widget, **value)

    async def upload(self, label: str, name: str, content: bytes) -> float:
        asking = BackMsg(file_urls_request=FileURLsRequest(file_names=[name], session_id=self._session))
        await self._socket.send(asking.SerializeToString())
        while not (urls := (await self._receive()).file_urls_response.file_urls):
            pass
        (cookie,) = SimpleCookie(self._http("GET", "/_stcore/health")["Set-Cookie"]).values()
        boundary = uuid.uuid4().hex
        head = f'--{boundary}\r\nContent-Disposition: form-data; name="file"; filename="{name}"\r\n\r\n'
        headers = {
            "Content-Type": f"multipart/form-data; boundary={boundary}",
            "Cookie": f"{cookie.key}={cookie.coded_value}",
            "X-Xsrftoken": cookie.value,
        }
        self._http(
            "PUT", urls[0].upload_url, head.encode() + content + f"\r\n--{boundary}--".encode(), headers
        )
        file = {"name": name, "size": len(content), "file_id": urls[0].file_id, "file_urls": urls[0]}
        return await self.use(label, file_uploader_state_value={"uploaded_file_info": [file]})

    @property
    def has_job(self) -> bool:
        return self._polling is not None

    async def wait_for_jobs(self) -> None:
        """Ask for their progress as a browser does, and then fetch the files that they made."""
        while self._polling:
            await asyncio.sleep(self._polling[1])
            await self.rerun(self._polling[0])
        if problem := self.view("sync")["problem"]:
            raise RuntimeError(problem)
        for file in self.view("sync")["files"]:
            self._http("GET", f"/{file['address']}")
        self.view("sync")["files"] = []

    def _http(self, method: str, path: str, body: bytes | None = None, headers: Any = None) -> Any:
        with closing(HTTPConnection("localhost", self._port)) as connection:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            if (text := response.read()) and response.status >= 400:
                raise RuntimeError(text)
            return response.headers

    async def act(self, name: str, /, **details: Any) -> float:
        """Send an action, as web/shell/connection.js does."""
        self._actions += 1
        page = self.view("sync")["page"]
        return await self._post([{"number": self._actions, "name": name, "details": details, "page": page}])

    async def _post(self, actions: list[dict[str, Any]]) -> float:
        sync = self.view("sync")
        self._saved = max([self._saved, *(each["number"] for each in sync["patches"])])
        outbox = {"session": sync["session"], "tab": self._tab, "actions": actions, "saved": self._saved}
        outbox["holds"] = {"versions": self._versions, "languages": [sync["language"]]}
        return await self.rerun(
            self._fragment, id=self._ids["sync"], json_value=json.dumps({"outbox": outbox})
        )

    async def rerun(self, fragment: str = "", **widget: Any) -> float:
        """Seconds until the server has sent all of the page, or of a fragment of it."""
        request = BackMsg()
        request.rerun_script.page_name, request.rerun_script.query_string = self.page, self._query
        request.rerun_script.fragment_id, self._query = fragment, ""
        request.rerun_script.page_script_hash = self._page_hash if widget or fragment else ""
        if widget:
            request.rerun_script.widget_states.widgets.add(**widget)
        start = time.perf_counter()
        await self._socket.send(request.SerializeToString())
        while True:
            message = await self._receive()
            if message.HasField("script_finished") and (
                message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
            ):
                return time.perf_counter() - start

    async def _receive(self) -> Any:
        # Linux would otherwise hold its acknowledgement for 40 ms, and hide the server's own time.
        if quick := getattr(socket, "TCP_QUICKACK", None):
            self._socket.transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, quick, 1)
        message = ForwardMsg.FromString(await self._socket.recv(decode=False))
        kind = message.WhichOneof("type")
        if kind == "delta":
            self._note(message.delta)
        elif kind == "navigation":
            self._page_hash, self._polling = message.navigation.page_script_hash, None
        elif kind == "auto_rerun":
            self._polling = message.auto_rerun.fragment_id, message.auto_rerun.interval
        elif kind == "new_session":
            self._session = message.new_session.initialize.session_id or self._session
        return message

    def _note(self, delta: Any) -> None:
        drawn = delta.add_block if delta.HasField("add_block") else delta.new_element
        if (kind := drawn.WhichOneof("type")) is None:
            return
        element = getattr(drawn, kind)
        if kind == "exception":
            raise RuntimeError(element.message)
        if kind == "bidi_component":
            self._note_views(element, delta.fragment_id)
        elif getattr(element, "id", "") and hasattr(element, "label"):
            self._ids[element.label] = element.id

    def _note_views(self, component: Any, fragment: str) -> None:
        name = component.id.rpartition("-")[2]
        self._ids[name] = component.id
        if name == "sync":
            self._fragment = fragment
        for place, payload in enumerate(json.loads(component.json)["payloads"]):
            key = payload["view"].rpartition("/")[2] if place else name
            if "changes" in payload:
                # As web/shell/changes.js does, for a visitor who waits for each answer.
                message = json.loads(payload["changes"])
                self._versions[payload["name"]] = message["version"]
                self._contents[key] = patched(self._contents.get(key), message["changes"])
            else:
                self._contents[key] = json.loads(payload["content"])
