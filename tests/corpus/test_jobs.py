import contextvars

import pytest

from cbow_core.base.progress import WATCH, Watch
from cbow_core.corpus.jobs import Source, needs, read_and_train
from cbow_core.corpus.sample import sample_text
from cbow_core.corpus.settings import Settings
from cbow_ui.real_text.result import about, from_training
from tests.corpus.support import sample_corpus

SAMPLE = Source(sample_text().encode())
# At the default rate this run blows up within seconds, and so ends.
ENDLESS = Settings(epochs=1000, dim=500, negative=50, learning_rate=0.001)


def test_it_reports_reading_and_then_training_and_keeps_what_it_learnt_when_stopped():
    reports = []

    def tell(report):
        reports.append(report)
        if report.can_stop_early:
            watch.stop.set()

    watch, context = Watch(tell), contextvars.copy_context()
    context.run(WATCH.set, watch)
    assert context.run(read_and_train, SAMPLE, ENDLESS).stopped
    assert (str(reports[0].status), reports[0].can_stop_early) == ("Reading the text…", False)
    assert "words a second" in str(reports[-1].status)


def test_a_training_that_runs_too_long_is_stopped_and_keeps_what_it_learnt():
    assert read_and_train(sample_corpus(), ENDLESS, seconds=0).stopped


def test_the_memory_of_a_text_that_has_been_read_is_foreseen():
    settings = Settings(epochs=10, dim=200)
    result = from_training(sample_corpus(), settings, about(SAMPLE, "sample"))
    assert needs(sample_corpus(), settings).memory == pytest.approx(result.memory, rel=0.25)
    assert needs(SAMPLE, settings).memory > result.memory
    assert needs(SAMPLE, Settings()).seconds < 10 < needs(SAMPLE, ENDLESS).seconds
