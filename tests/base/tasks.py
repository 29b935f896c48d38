"""Tasks for the tests of jobs. A worker imports them by name."""

import os
import time

from cbow_core.base import progress
from cbow_core.base.messages import InputError, msg


def endless():
    while True:
        progress.report(0.5)
        time.sleep(0.01)


def until_stopped():
    watch = progress.watch()
    watch.on_progress(progress.JobProgress(0.5, can_stop_early=True))
    watch.stop.wait()
    return "so far"


def busy_in(process):
    """It never ends in that process, and ends at once in any other."""
    while os.getpid() == process:
        progress.heartbeat()
    return os.getpid()


def refusing():
    print("noise that must not reach the pipe")
    raise InputError(msg("The file is empty."))
