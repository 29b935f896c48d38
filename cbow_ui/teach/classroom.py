"""What the server holds for a teacher's tab: the class list, the homework last made, and the marks."""

from dataclasses import dataclass, field, replace
from typing import Any

from cbow_core.base import jobs
from cbow_core.base.jobs import Job
from cbow_core.base.messages import msg
from cbow_core.marking import submissions
from cbow_core.marking.classes import SECONDS_A_PAPER, mark_class
from cbow_core.marking.homework import Homework, new_seed
from cbow_core.marking.papers import Paper
from cbow_core.marking.roster import Roster
from cbow_ui.shell import resources
from cbow_ui.shell.state import Workspace

Uploads = list[tuple[str, bytes]]
# Less than a command may read, since the server holds them for as long as the tab is open.
MOST_UPLOADED = 30_000_000
_BYTES_A_PAPER = 5_000


@dataclass(frozen=True)
class Request:
    """All that a class's marks depend on."""

    hand_ins: Uploads = field(default_factory=list)
    issued: Uploads = field(default_factory=list)
    roster: Roster | None = None
    shared: bool = False

    def papers(self) -> list[Paper]:
        issued = submissions.read_issued(submissions.from_uploads(self.issued)) if self.issued else None
        if not self.hand_ins:
            return []
        return mark_class(submissions.from_uploads(self.hand_ins), issued, self.roster, self.shared)


@dataclass
class Classroom(resources.SingleJob[list[Paper]]):
    page = "teach"

    seed: int = field(default_factory=new_seed)
    # With the name of its files. Its key stays on offer when the settings change.
    made: tuple[str, Homework] | None = None
    # What `papers` were marked from, and what is being marked or was stopped.
    marked: Request = field(default_factory=Request)
    pending: Request | None = None
    papers: list[Paper] = field(default_factory=list)
    # Whether the marks stand in the place of the sheet, and which paper's feedback is open.
    shows_marks: bool = False
    opened: int | None = None

    @property
    def request(self) -> Request:
        return self.pending or self.marked

    def losses(self) -> list[str]:
        return ["class"] if self.request != Request() else []

    def on_finish(self, work: Workspace, job: Job[list[Paper]]) -> None:
        if job.result is not None:
            self.papers, self.marked, self.pending, self.opened = job.result, self.request, None, None
        elif job.problem:  # the class stays as it was before these files
            work.problem, self.pending = job.problem, None
        self.shows_marks &= bool(self.papers or self.pending)

    def mark(self, **changes: Any) -> None:
        """Mark the class again, with some parts of the request changed."""
        request = replace(self.request, **changes)
        if not (request.hand_ins or request.issued):
            self.marked = request
            return
        size = sum(len(data) for _, data in (*request.hand_ins, *request.issued))
        submissions.check_size(len(request.hand_ins), size, MOST_UPLOADED)
        # Always in a worker: a small zip may hold much.
        seconds = max(
            SECONDS_A_PAPER * max(len(request.hand_ins), size / _BYTES_A_PAPER), jobs.WORKER_SECONDS
        )
        job = jobs.SERVER.start(msg("Marking the class"), request.papers, seconds)
        self.release()
        self.job, self.pending, self.shows_marks = job, request, bool(request.hand_ins)

    def issue(self, wanted: Homework) -> Homework:
        """The first set holds the sheet on show. A later one is new, unless only its links have changed."""
        last = self.made[1] if self.made else wanted
        if replace(wanted, address=last.address, language=last.language) == last:
            return wanted
        return replace(wanted, series=replace(wanted.series, seed=new_seed()))

    def add_hand_ins(self, more: Uploads) -> None:
        self.mark(hand_ins=[*self.request.hand_ins, *more])

    def clear_marks(self) -> None:
        self.release()
        self.marked, self.pending = Request(roster=self.request.roster), None
        self.papers, self.shows_marks, self.opened = [], False, None
