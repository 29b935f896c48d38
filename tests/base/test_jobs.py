import math
import os
import subprocess
import sys
from functools import partial

import psutil
import pytest

from cbow_core.base import jobs, worker
from cbow_core.base.jobs import Jobs, Lane
from cbow_core.base.messages import InputError, msg
from tests.base import tasks
from tests.waiting import finished, until

TITLE = msg("Training")
LIGHT, SHORT, LONG = 0, 5, 500


@pytest.fixture
def start():
    """Starts a job on a server with one core for each lane."""
    server, started = (
        Jobs(Lane(1, 1, False), Lane(10, 1, True), Lane(math.inf, 1, True), idle_seconds=0.5),
        [],
    )

    def one(*arguments, **options):
        started.append(server.start(TITLE, *arguments, **options))
        return started[-1]

    yield one
    for job in started:
        job.cancel()


def test_long_jobs_wait_in_order_and_say_so_while_shorter_ones_pass(start, monkeypatch):
    monkeypatch.setattr(jobs, "MOST_IN_A_LANE", 3)
    first, second, third = (start(task, LONG) for task in (tasks.endless, tasks.endless, tasks.until_stopped))
    until(lambda: str(first.status) == "50% done" and "ahead of yours: 2" in str(third.status))
    with pytest.raises(InputError, match="Too many jobs"):
        start(os.getpid, LONG)
    assert start(os.getpid, LIGHT).result == os.getpid()
    assert finished(start(os.getpid, SHORT)).result not in (None, os.getpid())

    second.stop()
    assert (finished(second).result, second.problem) == (None, None)
    until(lambda: "ahead of yours: 1" in str(third.status))
    first.stop()
    assert (finished(first).result, first.problem) == (None, None)
    until(lambda: third.progress.can_stop_early)
    third.stop(reason=TITLE)
    assert (finished(third).result, third.problem) == ("so far", TITLE)


def test_a_job_with_several_threads_takes_as_many_cores():
    server = Jobs(lane := Lane(math.inf, 2, True))
    lane.join(jobs.Job(TITLE, 1))
    waiting = server.start(TITLE, os.getpid, LONG, cores=2)
    until(lambda: waiting.ahead or waiting.finished.is_set())
    assert "ahead of yours: 1" in str(waiting.status)
    waiting.cancel()


def test_light_work_that_turns_out_heavy_moves_to_a_worker_which_ends_when_idle(start, monkeypatch):
    monkeypatch.setattr(jobs, "MOST_SECONDS_HERE", 0.01)
    process = finished(start(partial(tasks.busy_in, os.getpid()), LIGHT)).result
    assert finished(start(os.getpid, SHORT)).result == process != os.getpid()
    until(lambda: not psutil.pid_exists(process))


def test_each_way_to_fail_is_the_jobs_problem_and_frees_its_place(start):
    def refuse(result):
        raise InputError(TITLE)

    assert str(finished(start(tasks.refusing, SHORT)).problem) == "The file is empty."
    assert finished(start(partial(divmod, 1, 0), SHORT)).problem == worker.FAULT
    assert finished(start(partial(bytearray, 2**60), SHORT)).problem == worker.OUT_OF_MEMORY
    refused = finished(start(os.getpid, SHORT, admit=refuse))
    assert (refused.result, refused.problem) == (None, TITLE)
    assert "cut off" in str(finished(start(partial(os._exit, 1), SHORT)).problem)
    assert finished(start(lambda: "no pickle", SHORT)).problem == worker.FAULT
    assert finished(start(os.getpid, SHORT)).result


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="needs Linux")
def test_the_count_of_cores_honours_a_limit():
    script = (
        "import os; os.sched_setaffinity(0, [min(os.sched_getaffinity(0))]); "
        "from cbow_core.base import jobs; print(jobs.CORES)"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b"1"


def test_a_busy_worker_ends_with_a_server_that_is_killed():
    script = (
        "from cbow_core.base.worker import Worker; from tests.base import tasks; worker = Worker(); "
        "worker.work(tasks.until_stopped, lambda progress: print(worker.process.pid, flush=True))"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as server:
        left = psutil.Process(int(server.stdout.readline()))
        server.kill()

    def has_ended():
        try:
            return left.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    until(has_ended)
