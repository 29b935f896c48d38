"""Reading and training as one job of a server, and what it is likely to take."""

import hashlib
import io
import math
import time
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from cbow_core.base import progress
from cbow_core.base.messages import excerpt, msg
from cbow_core.corpus import limits
from cbow_core.corpus.formats.log import Log
from cbow_core.corpus.formats.opening import running_text, texts
from cbow_core.corpus.reading import Corpus, read_corpus
from cbow_core.corpus.settings import Settings
from cbow_core.corpus.trained import Trained
from cbow_core.corpus.training import SNAPSHOT_WORDS, SNAPSHOTS, Progress, Training
from cbow_core.lesson.text import Tokenizer

# A word as a Python string, with its place in a list and in a dictionary.
BYTES_A_WORD = 150


@dataclass(frozen=True)
class Source:
    """A text and how to read it."""

    data: bytes = field(repr=False)
    tokenizer: Tokenizer = "words"
    lines: bool = False
    encoding: str = "utf-8"
    name: str = ""
    column: str | None = None
    without: tuple[str, ...] = ()
    unpacked_size: int = 0

    @property
    def size(self) -> int:
        return self.unpacked_size or len(self.data)

    @cached_property
    def key(self) -> tuple[object, ...]:
        """The same for sources that give the same Corpus."""
        return hashlib.sha256(self.data).digest(), replace(self, data=b"")

    def opening(self, length: int) -> str:
        """The text's first words."""
        log = Log(self.without)
        first = next(texts(io.BytesIO(self.data), self.name, self.encoding, limits.APP_TEXT_BYTES, log))
        return excerpt(" ".join(running_text(first, self.column, log).head.split(maxsplit=length)), length)


def checked_size(data: bytes, name: str, encoding: str) -> int:
    """About the bytes of a file's text. One that is too large, or no text in this encoding, is refused."""
    each_text = texts(io.BytesIO(data), name, encoding, limits.APP_TEXT_BYTES, Log())
    return sum(len(block.encode()) for text in each_text for block in text.blocks)


class Needs(NamedTuple):
    seconds: float
    memory: int  # in bytes, to hold the result and ask it questions


def needs(text: Source | Corpus, settings: Settings) -> Needs:
    """Roughly. The vocabulary of a text not yet read is guessed by Heaps' law."""
    tokens = text.tokens if isinstance(text, Corpus) else text.size // 5 + 1
    settings = settings.suited(tokens)
    if isinstance(text, Corpus):
        words, reading = text.vocabulary_size(settings.min_count), 0.0
    else:
        words = int(min(60 * math.sqrt(tokens), tokens) / settings.min_count**0.75)
        reading = text.size / 5e6
    words = min(words, limits.APP_WEIGHTS // settings.dim)
    scores = {"softmax": words, "negative_sampling": settings.negative + 1}.get(settings.objective, 12)
    rows = settings.window * scores if settings.architecture == "skipgram" else settings.window + scores
    seconds = reading + tokens * settings.epochs * (rows * settings.dim / 2e9 + 1e-7)
    vectors = 3 * words + SNAPSHOTS * min(words, SNAPSHOT_WORDS)  # W_in, its unit vectors and W_out
    return Needs(seconds, 4 * vectors * settings.dim + BYTES_A_WORD * words + 6 * tokens)


def read_and_train(
    text: Source | Corpus, settings: Settings, seconds: float = 60 * limits.APP_MINUTES
) -> Trained | None:
    """When told to stop, or out of time, it gives what was learnt so far, if anything was."""
    watch, deadline = progress.watch(), time.monotonic() + seconds

    def report(so_far: Progress) -> None:
        watch.on_progress(progress.JobProgress(so_far.share, so_far.description, can_stop_early=True))
        if time.monotonic() > deadline:
            watch.stop.set()

    corpus = _read(text) if isinstance(text, Source) else text
    progress.report(0, msg("Getting ready. The first time, compiling takes a few seconds…"))
    trained = Training(corpus, settings, limits.APP_WEIGHTS).run(report, watch.stop, snapshots=True)
    return trained if trained.losses else None


def _read(source: Source) -> Corpus:
    file = io.BytesIO(source.data)

    def on_block() -> None:
        progress.report(file.tell() / len(source.data), msg("Reading the text…"))

    return read_corpus(
        file,
        source.tokenizer,
        source.lines,
        source.encoding,
        on_block,
        column=source.column,
        without=source.without,
        name=source.name,
        limit=limits.APP_TEXT_BYTES,
    )
