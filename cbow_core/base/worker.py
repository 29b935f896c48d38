"""A Python process that works one task at a time for the server, and ends when its pipe closes.

ProcessPoolExecutor cannot end one task and leave the others, and its processes import `__main__`, which
under Streamlit is the app itself. So a worker is a fresh interpreter that reads and writes pickles.
"""

import ctypes
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any, NamedTuple, cast

from cbow_core.base.messages import InputError, Message, msg
from cbow_core.base.progress import WATCH, JobProgress, Watch

Task = Callable[[], Any]

FAULT = msg("This failed through a fault of the program. Its log says more.")
OUT_OF_MEMORY = msg("The computer ran out of memory. Try again with something smaller.")
_STOP = "stop"
_REPORT_EVERY_SECONDS = 0.2
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1")


class Outcome(NamedTuple):
    result: Any = None
    problem: Message | None = None


def attempt(task: Task) -> Outcome:
    """The result, or whatever went wrong, in words for the person who asked."""
    try:
        return Outcome(task())
    except InputError as error:
        return Outcome(problem=error.message)
    except MemoryError:
        return Outcome(problem=OUT_OF_MEMORY)
    except OSError as error:
        return Outcome(problem=_trouble_with_a_file(error))
    except Exception:
        traceback.print_exc()
        return Outcome(problem=FAULT)


def _trouble_with_a_file(error: OSError) -> Message:
    reason = error.strerror or str(error)
    if error.filename is None:
        return msg("Reading or writing failed: {reason}.", reason=reason)
    return msg("Cannot use the file {path}: {reason}.", path=error.filename, reason=reason)


def _write(pipe: IO[bytes], message: object) -> None:
    pickle.dump(message, pipe, pickle.HIGHEST_PROTOCOL)
    pipe.flush()


class Worker:
    """The server's end."""

    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"import {__name__} as worker; worker.serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | _ONE_THREAD | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )
        self._in, self._out = cast(IO[bytes], self.process.stdin), cast(IO[bytes], self.process.stdout)

    @property
    def is_alive(self) -> bool:
        return self.process.poll() is None

    def work(self, task: Task, on_progress: Callable[[JobProgress], object]) -> Outcome:
        try:
            _write(self._in, task)
            while isinstance(message := pickle.load(self._out), JobProgress):
                on_progress(message)
            return cast(Outcome, message)
        except (EOFError, OSError, pickle.UnpicklingError):
            self.close()
            return Outcome(
                problem=msg("The work was cut off, perhaps because the computer ran out of memory.")
            )
        except BaseException:
            self.close()  # half a message may be left in the pipe
            raise

    def ask_to_stop(self) -> None:
        with suppress(OSError, ValueError):  # it has ended already
            _write(self._in, _STOP)

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
        for pipe in (self._in, self._out):
            with suppress(OSError):
                pipe.close()


def serve() -> None:
    """The worker's end."""
    # The pipes move aside, so that nothing that a library prints or reads can touch them.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server
    _give_way()
    tasks: queue.SimpleQueue[tuple[Task, Watch]] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, replies, tasks), daemon=True).start()
    while True:
        task, watch = tasks.get()
        WATCH.set(watch)
        _write(replies, attempt(task))
        del task


def _give_way() -> None:
    """Where there are too few cores, the server's answers come first."""
    if sys.platform == "win32":
        this_process, below_normal = ctypes.c_void_p(-1), 0x4000
        ctypes.windll.kernel32.SetPriorityClass(this_process, below_normal)
    else:
        os.nice(5)


def _listen(requests: IO[bytes], replies: IO[bytes], tasks: "queue.SimpleQueue[tuple[Task, Watch]]") -> None:
    watch = Watch()
    try:
        while True:
            if (request := pickle.load(requests)) == _STOP:
                watch.stop.set()
            else:
                watch = Watch(_reporter(replies))
                tasks.put((request, watch))
            del request
    except EOFError:
        pass  # the server has gone, however it ended
    except Exception:
        traceback.print_exc()
    finally:
        os._exit(0)


def _phase(progress: JobProgress) -> object:
    return progress.can_stop_early, progress.status and progress.status.template


def _reporter(replies: IO[bytes]) -> Callable[[JobProgress], None]:
    last, due = JobProgress(), 0.0

    def on_progress(progress: JobProgress) -> None:
        nonlocal last, due
        if time.monotonic() > due or _phase(progress) != _phase(last):
            last, due = progress, time.monotonic() + _REPORT_EVERY_SECONDS
            _write(replies, progress)

    return on_progress
