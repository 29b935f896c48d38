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
class _Opening(resources.PageJobs):
    job: Job[Any] | None = None
    then: Callable[[Workspace, Any], None] = lambda work, result: None

    def jobs(self) -> list[Job[Any]]:
        return [self.job] if self.job else []

    def collect(self, work: Workspace) -> None:
        if self.job and self.job.finished.is_set():
            job, self.job = self.job, None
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
    opening = resources.held(work, _Opening)
    opening.release()
    opening.job, opening.then = jobs.SERVER.start(title, task, seconds), then
    opening.collect(work)
