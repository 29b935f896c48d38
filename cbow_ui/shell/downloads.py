"""The one way out for files: each is made as a job, and held at a secret address until it is fetched.

Streamlit's own download button does not serve. It makes its file without waiting for the edits that came
with the press, shows no progress, and may delete the file at any visitor's next rerun.
"""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import streamlit as st
from starlette.requests import Request
from starlette.responses import Response

from cbow_core.base import jobs
from cbow_core.base.jobs import Job
from cbow_core.base.messages import Message, msg
from cbow_ui.shell import assets, resources, widgets
from cbow_ui.shell.state import Workspace

FOLDER = f"{assets.PREFIX}/files"
Content = Callable[[], bytes | str]

# Everyone's files that are ready and not yet fetched, by their secrets.
_READY: dict[str, bytes | str] = {}


@dataclass
class _Downloads(resources.PageJobs):
    pressed: set[str] = field(default_factory=set)
    # By the file's name and its type.
    making: dict[tuple[str, str], Job[bytes | str]] = field(default_factory=dict)
    # The name and type of each file that is ready, by its secret.
    made: dict[str, tuple[str, str]] = field(default_factory=dict)

    def jobs(self) -> list[Job[Any]]:
        return list(self.making.values())

    def collect(self, work: Workspace) -> None:
        for file, job in list(self.making.items()):
            if job.finished.is_set():
                del self.making[file]
                work.problem = job.problem or work.problem
                if job.result is not None:
                    secret = secrets.token_hex(16)
                    _READY[secret], self.made[secret] = job.result, file

    def losses(self) -> list[str]:
        return ["file"] if self.making else []

    def release(self) -> None:
        super().release()
        for secret in self.made:
            _READY.pop(secret, None)


def start(work: Workspace, name: str, mime: str, content: Content, seconds: float = 0) -> None:
    """Make a file and hand it to the person. `content` is the task of a job of about so many seconds."""
    downloads = resources.page_jobs(work, _Downloads)
    if earlier := downloads.making.pop((name, mime), None):
        earlier.cancel()
    downloads.making[name, mime] = jobs.SERVER.start(msg("Making {name}", name=name), content, seconds)
    downloads.collect(work)
    if downloads.making:
        # An action may rerun only a fragment. It takes the whole page to show the job and wait for its end.
        work.destination = work.destination or work.page


def button(
    work: Workspace, title: Message, name: str, mime: str, content: Content, seconds: float = 0, key: str = ""
) -> None:
    """A button that calls `start`. It needs a `key` if the name can change with the press."""
    downloads, key = resources.page_jobs(work, _Downloads), key or name
    # A callback, unlike the button's value, outlives a rerun that is cut short.
    st.button(work.say(title), key=f"download-{key}", on_click=downloads.pressed.add, args=(key,))
    if key in downloads.pressed:
        downloads.pressed.remove(key)
        widgets.perform(work, lambda: start(work, name, mime, content, seconds))


def waiting(work: Workspace) -> list[dict[str, str]]:
    """The files for web/shell/downloads.js to fetch."""
    downloads = resources.page_jobs(work, _Downloads)
    downloads.made = {secret: file for secret, file in downloads.made.items() if secret in _READY}
    return [
        {"address": f"{FOLDER}/{secret}", "name": name, "mime": mime}
        for secret, (name, mime) in downloads.made.items()
    ]


def serve(request: Request) -> Response:
    """Each file is given once, and never as a type that a browser would run."""
    content = _READY.pop(request.path_params["secret"], None)
    if content is None:
        return Response(status_code=404)
    # Without a stated encoding, Streamlit would spend the server's time on compressing it.
    headers = {"Cache-Control": "no-store", "Content-Encoding": "identity"}
    return Response(content, headers=headers, media_type="application/octet-stream")


def give_up_on_the_rest(work: Workspace) -> None:
    """At the end of a page: a button that was pressed and is gone must not deliver when it comes back."""
    downloads = resources.page_jobs(work, _Downloads)
    if downloads.pressed:
        downloads.pressed.clear()
        work.problem = work.problem or msg("The page changed before the file was made. Ask for it again.")
        st.rerun()
