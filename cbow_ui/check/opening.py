"""Work that may take a while before something can be opened on Check: reading a file, or drawing a sheet."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from cbow_core.base import jobs
from cbow_core.base.jobs import Job
from cbow_core.base.messages import Message
from cbow_ui.shell import resources
from cbow_ui.shell.state import Workspace

Result = TypeVar("Result")


@dataclass
class _Opening(resources.SingleJob[Any]):
    then: Callable[[Workspace, Any], None] = lambda work, result: None

    def on_finish(self, work: Workspace, job: Job[Any]) -> None:
        if job.result is None:
            work.problem = job.problem
        else:
            with work.attempt():
                self.then(work, job.result)


def start(
    work: Workspace,
    title: Message,
    task: Callable[[], Result],
    seconds: float,
    then: Callable[[Workspace, Result], None],
) -> None:
    """It takes the place of any that is under way. After a reload, `then` is given the new workspace."""
    opening = resources.page_jobs(work, _Opening)
    opening.release()
    opening.job, opening.then = jobs.SERVER.start(title, task, seconds), then
    opening.collect(work)
