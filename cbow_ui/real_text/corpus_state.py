"""One visitor's text, settings, running job and vectors, within a memory budget that all visitors share."""

import os
import threading
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple
from zlib import crc32

from cbow_core.base import files, jobs
from cbow_core.base.jobs import Job
from cbow_core.base.messages import InputError, Message, msg
from cbow_core.corpus import limits
from cbow_core.corpus.jobs import Source, checked_size, needs
from cbow_core.corpus.sample import sample_text
from cbow_core.corpus.settings import Settings
from cbow_core.corpus.trained import Trained
from cbow_core.io import archives
from cbow_core.lesson.text import Tokenizer
from cbow_core.vectors.benchmark_files import count_lines
from cbow_core.vectors.evaluation import ANALOGY_WORDS, Score, score_file
from cbow_ui.real_text.result import NotText, Origin, Result, about, english_vectors, from_file, from_training
from cbow_ui.shell import resources
from cbow_ui.shell.state import Workspace
from cbow_ui.shell.widgets import Undecoded

MOST_THREADS = min(jobs.CORES, limits.THREADS)
BUDGET_BYTES = 1_000_000 * int(os.environ.get("CBOW_MEMORY_MB", limits.APP_MEMORY_MB))
_TIMINGS = 6
# Held from finding room to taking it.
_BUDGET = threading.RLock()


class TextFile(NamedTuple):
    data: bytes
    encoding: str
    name: str = ""
    unpacked_size: int = 0


class ReadOptions(NamedTuple):
    """How the person has asked for one text to be read."""

    column: str | None = None
    without: tuple[str, ...] = ()
    # In place of the one that is chosen under More.
    tokenizer: Tokenizer | None = None


@dataclass
class Timing:
    settings: Settings
    vocabulary: int
    epochs_done: float
    seconds: float
    words_per_second: float


@dataclass(eq=False)
class CorpusState(resources.PageJobs):
    page = "corpus"
    origin: Origin = "english"
    pasted: str = ""
    file: TextFile | None = None
    undecoded: Undecoded = field(default_factory=Undecoded)
    tokenizer: Tokenizer = "words"
    lines: bool = False
    read_options: dict[Origin, ReadOptions] = field(default_factory=dict)
    first_words: int | None = None
    # Only what the person chose; the rest follows the size of the text.
    chosen: dict[str, Any] = field(default_factory=dict)
    job: Job[Result | NotText | None] | None = None
    result: Result | None = None
    # Why the last job gave no result, or ended early.
    notice: Message | None = None
    test_file: TextFile | None = None
    scoring: Job[Score] | None = None
    score: Score | Message | None = None
    timings: list[Timing] = field(default_factory=list)
    # The vector file that the job reads, and the bytes set aside for the job's result.
    _reading: bytes = b""
    _promised: int = 0
    _test_lines: int = 0
    # The origins whose text is the one that was last trained on, with that text's id.
    _text_ids: dict[Origin, int] = field(default_factory=dict)

    @property
    def settings(self) -> Settings:
        return Settings(**self.chosen)

    @property
    def shown(self) -> Result | None:
        return english_vectors() if self.origin == "english" else self.result

    @property
    def tokenizer_in_use(self) -> Tokenizer:
        return self.read_options.get(self.origin, ReadOptions()).tokenizer or self.tokenizer

    @property
    def memory(self) -> int:
        """In bytes. A job's result will take the place of the one before."""
        held = [self.pasted, self.undecoded.data, self._reading]
        held += [each.data for each in (self.file, self.test_file) if each]
        return sum(map(len, held)) + self._for_vectors

    @property
    def _for_vectors(self) -> int:
        return max(self._promised, self.result.memory if self.result else 0)

    def jobs(self) -> list[Job[Any]]:
        return [job for job in (self.job, self.scoring) if job]

    def losses(self) -> list[str]:
        has = {
            "text": self.file or self.pasted.strip(),
            "training": self.job and not self._reading,
            "vectors": self.result or self._reading,
        }
        return [loss for loss in has if has[loss]]

    def release(self) -> None:
        """Streamlit may keep a closed session for long, and its widgets still refer to this object."""
        super().release()
        vars(self).update(vars(CorpusState()))

    def choose(self, key: str, value: object) -> None:
        self.chosen = Settings(**self.chosen | {key: value}).model_dump(exclude_unset=True)

    def choose_origin(self, origin: Origin) -> None:
        before, self.origin = self.shown, origin
        if self.shown is not before:
            self._score_anew()

    def choose_tokenizer(self, tokenizer: Tokenizer) -> None:
        self.tokenizer = tokenizer
        if options := self.read_options.get(self.origin):
            self.read_options[self.origin] = options._replace(tokenizer=None)

    def train(self) -> None:
        source, result, settings = self._source(), self.result, self.settings
        # Another setting needs no second reading of the same text.
        is_read = result and result.about.source_key == source.key
        text = result.trained.corpus if result and result.trained and is_read else source
        seconds, memory = needs(text, settings)
        origin = about(source, self.origin)
        task, self._text_ids[self.origin] = partial(from_training, text, settings, origin), origin.text_id
        # Even a short training needs numba, whose memory the server could never give back.
        self._start(
            msg("Training on the text"), task, seconds + jobs.WORKER_SECONDS, memory, cores=settings.threads
        )

    def _source(self) -> Source:
        if self.origin == "file":
            if self.file is None:
                raise InputError(msg("Choose a text file first."))
            data, encoding, name, size = self.file
        else:
            text = sample_text() if self.origin == "sample" else self.pasted
            if not text.strip():
                raise InputError(msg("Paste a text into the box first."))
            data, encoding, name, size = TextFile(text.encode(errors="replace"), "utf-8")
        column, without, _ = self.read_options.get(self.origin, ReadOptions())
        return Source(data, self.tokenizer_in_use, self.lines, encoding, name, column, without, size)

    def holds_text_of(self, result: Result) -> bool:
        """Whether Train would read the same text again."""
        return self.origin == result.about.origin and self._text_ids.get(self.origin) == result.about.text_id

    def _forget_text(self, origin: Origin) -> None:
        self.read_options.pop(origin, None)
        self._text_ids.pop(origin, None)

    def open_vectors(self, data: bytes, encoding: str) -> None:
        files.within_limit(data, limits.APP_VECTOR_BYTES)
        task = partial(from_file, data, encoding, crc32(data), self.first_words)
        seconds = len(data) / (3e6 if archives.is_packed(data) else 20e6)
        self._start(msg("Reading the vectors"), task, seconds, 2 * len(data), reading=data)

    def _start(
        self,
        title: Message,
        task: Callable[[], Result | NotText | None],
        seconds: float,
        memory: int,
        cores: int = 1,
        reading: bytes = b"",
    ) -> None:
        with _BUDGET:
            _find_room(memory - self._for_vectors + len(reading) - len(self._reading))
            if self.job:
                self.job.cancel()
            self.job, self.notice, self._reading, self._promised = None, None, reading, memory
        try:
            self.job = jobs.SERVER.start(title, task, seconds, cores, self._admit)
        finally:
            if not self.job:
                self._reading, self._promised = b"", 0

    def _admit(self, result: Result | NotText | None) -> None:
        """What was set aside was a guess."""
        if isinstance(result, Result):
            with _BUDGET:
                _find_room(result.memory - self._for_vectors)
                self._promised = max(result.memory, self._promised)

    def collect(self, work: Workspace) -> None:
        """Where a job left no vectors, the earlier ones stay."""
        if self.scoring and self.scoring.finished.is_set():
            scoring, self.scoring = self.scoring, None
            self.score = scoring.result or scoring.problem or msg("Scoring was stopped.")
        if not (self.job and self.job.finished.is_set()):
            return
        job, self.notice, self.job = self.job, self.job.problem, None
        if isinstance(job.result, NotText):
            self.notice = job.result.problem
            self.undecoded.keep(work, "vectors", self._reading)
        elif job.result:
            if job.result.trained:
                self._note(job.result, job.result.trained, job.stopped)
            self.result = job.result
            self._score_anew()
        elif not job.problem:
            self.notice = msg("It was stopped before there were any vectors to keep.")
        self._reading, self._promised = b"", 0

    def _note(self, result: Result, trained: Trained, was_stopped: bool) -> None:
        if trained.stopped and not was_stopped:
            self.notice = msg(
                "The app stops a training after {minutes} minutes. The command “cbow embed” has no "
                "such limit.",
                minutes=limits.APP_MINUTES,
            )
        is_same_text = self.result and self.result.about.source_key == result.about.source_key
        timing = Timing(
            trained.settings,
            len(trained.space.words),
            trained.epochs_done,
            trained.seconds,
            trained.words_per_second,
        )
        self.timings = [*(self.timings if is_same_text else []), timing][-_TIMINGS:]

    def paste(self, text: str) -> None:
        with _BUDGET:
            _find_room(len(text) - len(self.pasted))
            self.pasted = text
        self._forget_text("paste")

    def open_text(self, data: bytes, encoding: str, name: str = "") -> None:
        """Keep a file, unless it is not text in this encoding."""
        more_bytes = len(files.within_limit(data, limits.APP_TEXT_BYTES)) - len(self.undecoded.data)
        _find_room(more_bytes - _size(self.file))  # a file that does not decode is kept too
        size = checked_size(data, name, encoding)
        with _BUDGET:
            _find_room(more_bytes - _size(self.file))
            self.file = TextFile(data, encoding, name, size)
            self.undecoded.drop()
        self._forget_text("file")

    def open_test_file(self, data: bytes, encoding: str) -> None:
        lines = count_lines(data, encoding)
        with _BUDGET:
            _find_room(len(data) - _size(self.test_file))
            self.test_file, self._test_lines = TextFile(data, encoding), lines
        self._score_anew()

    def _score_anew(self) -> None:
        if self.scoring:
            self.scoring.cancel()
        self.scoring, self.score = None, None
        if self.shown and self.test_file:
            space, rows = replace(self.shown.space), self._test_lines
            compared = min(len(space.words), ANALOGY_WORDS) * (space.vectors.shape[1] + 20)
            seconds = 2e-6 * len(space.words) + space.vectors.size / 1e8 + rows * (3e-5 + compared / 1e10)
            try:
                self.scoring = jobs.SERVER.start(
                    msg("Scoring"),
                    partial(score_file, space, self.test_file.data, self.test_file.encoding),
                    seconds,
                )
            except InputError as error:
                self.score = error.message


def _size(file: TextFile | None) -> int:
    return len(file.data) if file else 0


def _find_room(more_bytes: int) -> None:
    def free() -> int:
        return BUDGET_BYTES - sum(state.memory for state in resources.in_all_tabs(CorpusState))

    # Nobody loses their vectors for a request that could never fit.
    while max(free(), 0) < more_bytes <= BUDGET_BYTES and resources.make_room(CorpusState):
        pass
    if more_bytes > (room := max(free(), 0)):
        raise InputError(
            msg(
                "This needs about {needed:,} MB more memory. The server has {free:,} MB left of the "
                "{budget:,} MB that all its visitors share. Try a smaller file or dimension, or come back "
                "later.",
                needed=-(-more_bytes // 1_000_000),
                free=room // 1_000_000,
                budget=BUDGET_BYTES // 1_000_000,
            )
        )
