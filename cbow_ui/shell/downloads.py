"""The one way out for files: made after the edits that came with the press, and held until fetched.

Streamlit's own download button makes its file beside those edits, and any visitor's rerun may delete it.
"""

import secrets
import tempfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import Any

import streamlit as st

from cbow_core.base import files, jobs
from cbow_core.base.jobs import Job
from cbow_core.base.messages import Message, msg
from cbow_core.base.worker import attempt
from cbow_ui.shell import bridge, internals, resources
from cbow_ui.shell.state import Workspace


@dataclass
class _Downloads(resources.PageJobs):
    asked: set[str] = field(default_factory=set)
    # By the file's name and its type.
    making: dict[tuple[str, str], Job[bytes | str]] = field(default_factory=dict)
    # By the secret name under which each is served.
    made: dict[str, dict[str, str]] = field(default_factory=dict)

    def jobs(self) -> list[Job[Any]]:
        return list(self.making.values())

    def collect(self, work: Workspace) -> None:
        for (name, mime), job in list(self.making.items()):
            if job.finished.is_set():
                del self.making[name, mime]
                content = job.result
                secret, problem = (None, job.problem) if content is None else attempt(partial(_hold, content))
                work.problem = problem or work.problem
                if secret:
                    address = f"{internals.address_of(Path(_folder().name), 'none')}/{secret}"
                    self.made[secret] = {"secret": secret, "address": address, "name": name, "mime": mime}

    def losses(self) -> list[str]:
        return ["file"] if self.making else []

    def release(self) -> None:
        super().release()
        for secret in list(self.made):
            self.delete(secret)

    def delete(self, secret: str) -> None:
        if self.made.pop(secret, None):
            with suppress(OSError):
                (Path(_folder().name) / secret).unlink()


@cache
def _folder() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="cbow-lab-")


def button(
    work: Workspace,
    title: Message,
    name: str,
    mime: str,
    content: Callable[[], bytes | str],
    seconds: float = 0,
    key: str = "",
) -> None:
    """`content` is the task of a job that takes about so many seconds. A changing name needs a `key`."""
    downloads, key = resources.held(work, _Downloads), key or name
    # A callback, unlike the button's value, outlives a rerun that is cut short.
    st.button(work.say(title), key=f"download-{key}", on_click=downloads.asked.add, args=(key,))
    if key in downloads.asked:
        downloads.asked.remove(key)
        work.problem = None
        if earlier := downloads.making.pop((name, mime), None):
            earlier.cancel()
        with work.attempt():
            downloads.making[name, mime] = jobs.SERVER.start(
                msg("Making {name}", name=name), content, seconds
            )
        st.rerun()


def _hold(content: bytes | str) -> str:
    folder, secret = Path(_folder().name), secrets.token_hex(16)
    folder.mkdir(mode=0o700, exist_ok=True)  # the system may have tidied it away
    with files.replacing(folder / secret) as file:
        file.write(content.encode() if isinstance(content, str) else content)
    return secret


def waiting(work: Workspace) -> list[dict[str, str]]:
    return list(resources.held(work, _Downloads).made.values())


def give_up_on_the_rest(work: Workspace) -> None:
    """At the end of a page: a button that was pressed and is gone must not deliver when it comes back."""
    downloads = resources.held(work, _Downloads)
    if downloads.asked:
        downloads.asked.clear()
        work.problem = work.problem or msg("The page changed before the file was made. Ask for it again.")
        st.rerun()


@bridge.action
def release_file(work: Workspace, secret: str) -> None:
    resources.held(work, _Downloads).delete(secret)
