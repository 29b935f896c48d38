"""A class's hand-ins on the server: taking them in, marking them, and opening one."""

from dataclasses import dataclass, field
from functools import partial
from typing import Any

from cbow_core.base import jobs
from cbow_core.base.jobs import Job
from cbow_core.base.messages import Message, msg
from cbow_core.marking import submissions
from cbow_core.marking.classes import SECONDS_A_PAPER, mark_class
from cbow_core.marking.papers import Paper
from cbow_core.marking.summary import first_mistakes as stumbles
from cbow_ui.check.kept import by_cell
from cbow_ui.shell import bridge, resources, widgets
from cbow_ui.shell.snapshot import Preview, Snapshot
from cbow_ui.shell.state import Workspace

Uploads = list[tuple[str, bytes]]
# Less than a command may read, since the server holds them for as long as the tab is open.
MOST_UPLOADED = 30_000_000
_BYTES_A_PAPER = 5_000


@dataclass
class Classroom(resources.PageJobs):
    # What `papers` were marked from, and what is being marked or was stopped.
    marked: tuple[Uploads, Uploads] = field(default_factory=lambda: ([], []))
    asked: tuple[Uploads, Uploads] | None = None
    papers: list[Paper] = field(default_factory=list)
    job: Job[list[Paper]] | None = None
    # Whether it stands in the sheet's place.
    on_show: bool = False
    last_visit: Preview | None = None

    def takes_the_page(self, work: Workspace) -> bool:
        """A sheet that has just been opened, as by its link, comes first."""
        visit, before, self.last_visit = work.now.visit, self.last_visit, work.now.visit
        self.on_show &= not (visit and visit != before and visit.page == "check")
        self.page = "check" if self.on_show else None
        return self.on_show

    @property
    def has_set(self) -> bool:
        return bool(self.marked[1])

    def jobs(self) -> list[Job[Any]]:
        return [self.job] if self.job else []

    def losses(self) -> list[str]:
        return ["class"] if self.papers or self.asked else []

    def collect(self, work: Workspace) -> None:
        if not (self.job and self.asked and self.job.finished.is_set()):
            return
        job, self.job = self.job, None
        if job.result is not None:
            self.papers, self.marked, self.asked = job.result, self.asked, None
        elif job.problem:  # the class stays as it was before these files
            work.problem, self.asked = job.problem, None
            self.on_show &= bool(self.papers)

    def mark(self, more: Uploads, issued: Uploads | None = None) -> None:
        earlier, earlier_set = self.asked or self.marked
        uploads, issued = [*earlier, *more], issued or earlier_set
        size = sum(len(data) for _, data in (*uploads, *issued))
        submissions.check_size(len(uploads), size, MOST_UPLOADED)
        # Always in a worker: a small zip may hold much.
        seconds = max(SECONDS_A_PAPER * max(len(uploads), size / _BYTES_A_PAPER), jobs.WORKER_SECONDS)
        job = jobs.SERVER.start(msg("Marking the class"), partial(_marked, uploads, issued), seconds)
        self.release()
        self.job, self.asked, self.on_show = job, (uploads, issued), True

    def forget(self) -> None:
        self.release()
        self.marked, self.asked, self.papers, self.job, self.on_show = ([], []), None, [], None, False


def _marked(uploads: Uploads, issued: Uploads) -> list[Paper]:
    return mark_class(
        submissions.from_uploads(uploads),
        submissions.read_issued(submissions.from_uploads(issued)) if issued else None,
    )


def upload(work: Workspace, label: Message) -> None:
    widgets.upload_many(
        work, "hand-ins", label, lambda more: resources.held(work, Classroom).mark(more), MOST_UPLOADED
    )


def upload_set(work: Workspace, label: Message) -> None:
    def compare(issued: Uploads) -> None:
        resources.held(work, Classroom).mark([], issued)

    widgets.upload_many(work, "issued", label, compare, MOST_UPLOADED)


@bridge.action
def teach_stage(work: Workspace, stage: str) -> None:
    for stumble in stumbles(resources.held(work, Classroom).papers):
        if stumble.stage == stage:
            work.visit(Preview("class", stage, "walkthrough"), Snapshot.opening(stumble.lesson))


@bridge.action
def open_paper(work: Workspace, row: int, file: str) -> None:
    room = resources.held(work, Classroom)
    for paper in room.papers[row : row + 1]:
        if paper.file == file and (report := paper.report):
            snapshot = Snapshot.opening(report.lesson, answers=by_cell(report.tables))
            work.visit(Preview("paper", paper.student or paper.file, "check"), snapshot)
            room.on_show = False
