"""Keeps the verdicts up with the answers. Only the tables that changed are sent to be marked."""

from dataclasses import dataclass, field
from functools import partial

from cbow_core.base import jobs
from cbow_core.base.jobs import Job
from cbow_core.base.messages import InputError, Message, msg
from cbow_core.calc.cells import Ref
from cbow_core.checking.checker import check, seconds_to_check
from cbow_core.checking.report import Report
from cbow_core.lesson import Lesson
from cbow_ui.check import kept
from cbow_ui.check.task import task_on_show
from cbow_ui.shell import bridge, resources
from cbow_ui.shell.state import Workspace

# Marking that ends this soon is shown with the answer, and needs no progress bar.
_QUICK_SECONDS = 0.3


@dataclass
class Marking(resources.SingleJob[Report]):
    # Which sheet and lesson the report and the help are for.
    subject: tuple[str, Lesson] | None = None
    report: Report | None = None
    # The answers that the report is on, and those last sent to be marked.
    marked: kept.Kept = field(default_factory=dict)
    sent: kept.Kept = field(default_factory=dict)
    # Why the last job gave no report.
    halted: Message | None = None
    hinted: set[Ref] = field(default_factory=set)
    revealed: set[Ref] = field(default_factory=set)

    def on_finish(self, work: Workspace, job: Job[Report]) -> None:
        if job.result:
            self.report, self.marked = job.result, self.sent
        else:
            self.halted = job.problem or msg("Marking was stopped.")

    def forget_help(self) -> None:
        self.hinted, self.revealed = set(), set()

    @property
    def is_current(self) -> bool:
        return not (self.job or self.halted)

    def catch_up(self, work: Workspace) -> Report:
        """The latest report on the lesson, which is on earlier answers while a job runs or has halted.

        Where a worksheet withholds its verdicts, nothing is marked, and the report stays empty.
        """
        self.collect(work)
        task = task_on_show(work)
        if self.report is None or self.subject != (work.shown_id, work.lesson):
            self.release()
            self.forget_help()
            self.subject, self.report = (work.shown_id, work.lesson), check(work.lesson, {}, asked=task.asked)
            self.marked, self.sent, self.halted = {}, {}, None
        # A job under way is left to end, so that typing on never loses what it has done.
        if task.help == "check" and not self.job and work.now.answers != self.sent:
            self._start(self.report, work.now.answers)
            self.collect(work)
        return self.report

    def _start(self, report: Report, answers: kept.Kept) -> None:
        self.sent, self.halted = answers, None
        changed = {
            name: answers.get(name, {})
            for name in {*answers, *self.marked}
            if answers.get(name) != self.marked.get(name)
        }
        seconds = seconds_to_check(report.calculation, len(answers), kept.cell_count(changed))
        try:
            self.job = jobs.SERVER.start(msg("Marking"), partial(kept.marked_again, report, changed), seconds)
            self.job.finished.wait(_QUICK_SECONDS)
        except InputError as error:
            self.halted = error.message


@bridge.action
def mark_again(work: Workspace) -> None:
    marking = resources.page_jobs(work, Marking)
    if marking.halted:
        marking.sent, marking.halted = marking.marked, None
