import time

import pytest

from cbow_core import InputError
from cbow_core.corpus.jobs import JobQueue, Source
from cbow_core.corpus.settings import Settings
from tests.corpus.support import sample_corpus

SHORT = Source(b"The cat sat on the mat.")
# At the default rate this run blows up within seconds, and so ends.
ENDLESS = Settings(epochs=1000, dim=500, negative=50, learning_rate=0.001)


def until(job, words):
    deadline = time.monotonic() + 60
    while words not in str(job.status):
        assert time.monotonic() < deadline, job.status
        time.sleep(0.005)


def finished(job):
    assert job.finished.wait(60)
    return job


def test_jobs_past_the_bound_wait_in_order_and_say_so():
    queue = JobQueue(threads=1, most_jobs=3)
    first = queue.start(sample_corpus(), ENDLESS)
    second, third = queue.start(SHORT, Settings()), queue.start(SHORT, Settings())
    until(first, "words a second")
    until(third, "ahead of yours: 2")
    with pytest.raises(InputError, match="Too many trainings"):
        queue.start(SHORT, Settings())

    second.stop.set()
    assert (finished(second).result, second.problem) == (None, None)
    until(third, "ahead of yours: 1")
    first.stop.set()
    assert finished(first).result.stopped
    assert finished(third).result.space.words[0] == "the"


def test_jobs_within_the_bound_run_together():
    queue = JobQueue(threads=2)
    long = queue.start(sample_corpus(), ENDLESS)
    assert finished(queue.start(SHORT, Settings())).result
    assert not long.finished.is_set()
    long.stop.set()
    finished(long)


def test_a_job_that_runs_too_long_is_stopped_and_keeps_what_it_learnt():
    finished(JobQueue(1).start(SHORT, Settings()))  # compiles
    job = finished(JobQueue(threads=1, seconds=0.5).start(sample_corpus(), ENDLESS))
    assert job.out_of_time and job.result.stopped


def test_a_refusal_is_the_jobs_problem_and_frees_its_place():
    queue = JobQueue(threads=1)
    refused, next_job = queue.start(Source(b"%PDF-1.4"), Settings()), queue.start(SHORT, Settings())
    assert "PDF" in str(finished(refused).problem)
    assert finished(next_job).result
