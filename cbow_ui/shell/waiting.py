"""How far a tab's jobs have come, each with its Stop. The page is drawn again when one ends."""

from typing import Any

import streamlit as st

from cbow_core.base.jobs import Job
from cbow_core.base.messages import msg
from cbow_ui.shell import bridge, resources
from cbow_ui.shell.state import Workspace

_POLL_SECONDS = 0.5


def content(jobs: list[Job[Any]], in_corner: bool) -> dict[str, Any]:
    kept = msg("What has been learnt so far is kept.")
    rows = [
        {
            "name": job.name,
            "title": job.title,
            "status": job.status,
            "share": min(job.progress.share, 1),
            "aboutStop": kept if job.progress.can_stop_early else None,
        }
        for job in jobs
    ]
    return {"jobs": rows, "inCorner": in_corner}


@st.fragment(run_every=_POLL_SECONDS)
def show(work: Workspace, jobs: list[Job[Any]], key: str = "waiting") -> None:
    if any(job.finished.is_set() for job in jobs):
        st.rerun()
    bridge.show(work, "shell/waiting", content(jobs, in_corner=key == "corner"), key=key)


def show_the_rest(work: Workspace, page: str) -> None:
    """At the end of a page: the jobs that it has not shown."""
    if jobs := [job for each in resources.parts_of(work) if each.page != page for job in each.jobs()]:
        show(work, jobs, key="corner")


@bridge.action
def stop_job(work: Workspace, name: str) -> None:
    for job in (job for part in resources.parts_of(work) for job in part.jobs() if job.name == name):
        job.stop()
