"""All work that may take long, on a server with many visitors: in turn, with progress and a way to stop.

A job joins a lane by the seconds that it is expected to take, so that none waits for a far longer one.
The lightest are done at once by whoever asks; the rest in worker processes, to which light work
also moves if it turns out heavy. So a task may be begun twice, and must change nothing but its result.
"""

import math
import threading
import time
import uuid
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic, TypeVar

from loky import cpu_count

from cbow_core.base.messages import InputError, Message, msg
from cbow_core.base.progress import JobProgress, Watch, watched_by
from cbow_core.base.worker import Task, Worker, attempt

Result = TypeVar("Result")

# Unlike os.cpu_count, this honours a container's limit.
CORES: int = cpu_count()
MOST_IN_A_LANE = 300
IDLE_SECONDS = 60
# Of the processor's time, for a job in the server's own interpreter.
MOST_SECONDS_HERE = 0.6

# Guards every lane, and wakes the jobs that wait in them.
_TURN = threading.Condition()


class _Overran(BaseException):
    """Not an Exception, so that nothing on the way takes it for a fault."""


class Job(Generic[Result]):
    """Its own thread writes these attributes, and any other may read them."""

    def __init__(self, title: Message, cores: int) -> None:
        self.name, self.title, self.cores = uuid.uuid4().hex, title, cores
        self.progress, self.ahead = JobProgress(), 0
        self.result: Result | None = None
        self.problem: Message | None = None
        self.stopped = False
        self.finished = threading.Event()
        self._worker: Worker | None = None
        self._reason: Message | None = None

    @property
    def status(self) -> Message:
        if self.ahead:
            return msg("Waiting for a turn. Jobs ahead of yours: {count}.", count=self.ahead)
        if self.progress == JobProgress():
            return msg("Starting…")
        return self.progress.status or msg("{share:.0%} done", share=self.progress.share)

    def stop(self, reason: Message | None = None) -> None:
        """End it soon. It still has a result if its work can give what it has so far.

        Unless the person asked for this themselves, give a reason. It becomes the job's problem.
        """
        with _TURN:
            if self.stopped or self.finished.is_set():
                return
            self._reason = reason
            if not (self._worker and self.progress.can_stop_early):
                self.cancel()
            else:
                self.stopped = True
                self._worker.ask_to_stop()

    def cancel(self) -> None:
        """End it now."""
        with _TURN:
            if not self.finished.is_set():
                self.stopped = True
                if self._worker:
                    self._worker.process.kill()
                _TURN.notify_all()


@dataclass(eq=False)
class Lane:
    most_seconds: float
    cores: float
    in_worker: bool
    jobs: list[Job[Any]] = field(default_factory=list)  # those that run, then those that wait

    def join(self, job: Job[Any]) -> None:
        with _TURN:
            if self.in_worker and len(self.jobs) >= MOST_IN_A_LANE:
                raise InputError(msg("Too many jobs are waiting on this server. Try again in a minute."))
            self.jobs.append(job)

    def leave(self, job: Job[Any]) -> None:
        with _TURN:
            self.jobs.remove(job)
            _TURN.notify_all()

    def wait_for_turn(self, job: Job[Any]) -> None:
        with _TURN:
            while not job.stopped:
                ahead = self.jobs[: self.jobs.index(job)]
                if not ahead or sum(each.cores for each in (*ahead, job)) <= self.cores:
                    break
                job.ahead = len(ahead)
                _TURN.wait()
            job.ahead = 0


def _serve(lane: Lane, job: Job[Any], work: Task, admit: Callable[[Any], None]) -> None:
    def admitted() -> Any:
        lane.wait_for_turn(job)
        result = None if job.stopped else work()
        if result is not None:
            admit(result)
        return result

    try:
        job.result, problem = attempt(admitted)
    finally:
        lane.leave(job)
    job.problem = problem or job._reason
    job.finished.set()


def _work_here(task: Task) -> Any:
    deadline = time.thread_time() + MOST_SECONDS_HERE

    def heartbeat() -> None:
        if time.thread_time() > deadline:
            raise _Overran

    with watched_by(Watch(heartbeat=heartbeat)):
        return task()


class Jobs:
    def __init__(self, *lanes: Lane, idle_seconds: float = IDLE_SECONDS) -> None:
        self._lanes, self._idle_seconds = lanes, idle_seconds
        self._idle: list[tuple[Worker, threading.Timer]] = []

    def start(
        self,
        title: Message,
        task: Callable[[], Result],
        seconds: float,
        cores: int = 1,
        admit: Callable[[Result], None] = lambda result: None,
    ) -> Job[Result]:
        """The task and its result must pickle. `admit` may refuse the result, with an InputError."""
        job: Job[Result] = Job(title, cores)
        lanes = [lane for lane in self._lanes if seconds <= lane.most_seconds]
        if not lanes[0].in_worker:
            with suppress(_Overran):
                lanes[0].join(job)
                _serve(lanes[0], job, partial(_work_here, task), admit)
                return job
        lane = next(lane for lane in lanes if lane.in_worker)
        lane.join(job)
        work = partial(self._work_in_worker, job, task, is_long=lane is self._lanes[-1])
        threading.Thread(target=_serve, args=(lane, job, work, admit), daemon=True).start()
        return job

    def _work_in_worker(self, job: Job[Any], task: Task, is_long: bool) -> Any:
        worker = self._take_worker()
        with _TURN:
            job._worker = worker
            if job.stopped:
                worker.process.kill()
        outcome = worker.work(task, lambda progress: setattr(job, "progress", progress))
        with _TURN:
            job._worker = None
        # Only its end gives back all the memory that a long job took.
        if job.stopped or is_long:
            worker.close()
        else:
            self._rest(worker)
        if outcome.problem and not job.stopped:
            raise InputError(outcome.problem)
        return outcome.result

    def _take_worker(self) -> Worker:
        with suppress(IndexError):
            while True:
                worker, timer = self._idle.pop()
                timer.cancel()
                if worker.is_alive:
                    return worker
                worker.close()
        return Worker()

    def _rest(self, worker: Worker) -> None:
        def dismiss() -> None:
            with suppress(ValueError):  # a job has just taken it
                self._idle.remove((worker, timer))
                worker.close()

        timer = threading.Timer(self._idle_seconds, dismiss)
        timer.daemon = True
        self._idle.append((worker, timer))
        timer.start()


# The least that a task can claim to be sure of a worker.
WORKER_SECONDS = 0.31

SERVER = Jobs(
    Lane(0.05, math.inf, in_worker=False),
    # Quicker than starting a worker. Threads of small NumPy calls all finish later, so these take turns.
    Lane(0.3, 1, in_worker=False),
    Lane(10, max(CORES // 2, 2), in_worker=True),
    Lane(math.inf, max(CORES - 1, 2), in_worker=True),
)
