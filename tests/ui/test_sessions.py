"""Streamlit's own sessions, with no web server. If an upgrade breaks this, resources.py must follow."""

import asyncio
import weakref
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

from starlette.requests import Request
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.runtime import Runtime, RuntimeConfig
from streamlit.runtime.memory_media_file_storage import MemoryMediaFileStorage
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager

from cbow_ui.shell import downloads, resources
from cbow_ui.shell.state import workspace
from tests.waiting import PATIENCE_SECONDS


def test_a_file_outlives_other_visitors_reruns_and_what_a_gone_session_held_is_freed(monkeypatch):
    monkeypatch.setattr(Runtime, "_instance", None)
    monkeypatch.setattr(resources, "STOP_AFTER_SECONDS", 0)
    works = []

    def page():
        works.append(workspace())
        resources.refresh(workspace())

    async def visit():
        stores = MemoryMediaFileStorage("/media"), MemoryUploadedFileManager("/upload")
        runtime, messages = Runtime(RuntimeConfig(__file__, *stores, script_entrypoint=page)), asyncio.Queue()
        await runtime.start()

        async def rerun(session):
            runtime.handle_backmsg(session, BackMsg(rerun_script={}))
            while not (await messages.get()).HasField("script_finished"):
                pass
            resources.tidy()
            return works[-1]

        client = SimpleNamespace(write_forward_msg=messages.put_nowait, client_context=None)
        first, second = (runtime.connect_session(client, {}) for _ in range(2))
        work = await rerun(first)
        downloads.start(work, "loss.csv", "text/csv", lambda: "mine")
        for _ in range(3):
            downloads.start(await rerun(second), "loss.csv", "text/csv", lambda: "theirs")
        (file,) = downloads.waiting(work)
        secret = file["address"].rpartition("/")[2]
        assert downloads.serve(Request({"type": "http", "path_params": {"secret": secret}})).body == b"mine"

        held = [weakref.ref(resources.page_jobs(each, resources.PageJobs)) for each in (work, works[-1])]
        runtime.disconnect_session(first)
        await rerun(second)
        assert [each() is not None for each in held] == [False, True]
        runtime.stop()
        await runtime.stopped

    # Playwright may have an event loop running in this thread.
    with ThreadPoolExecutor(1) as pool:
        pool.submit(asyncio.run, asyncio.wait_for(visit(), PATIENCE_SECONDS)).result()
