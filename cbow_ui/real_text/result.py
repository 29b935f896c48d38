"""Vectors to explore, and the tasks that make them. A worker starts sooner for not importing Streamlit."""

import io
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import chain
from typing import IO, Literal, NamedTuple
from zlib import crc32

import numpy as np

from cbow_core.base.messages import InputError, Message, excerpt, msg
from cbow_core.corpus import limits
from cbow_core.corpus.jobs import BYTES_A_WORD, Source, read_and_train
from cbow_core.corpus.reading import Corpus
from cbow_core.corpus.sample import SAMPLE_WORDS
from cbow_core.corpus.sentences import well_guessed
from cbow_core.corpus.settings import Settings
from cbow_core.corpus.trained import Trained
from cbow_core.io import archives, is_undecodable
from cbow_core.lesson.text import Tokenizer
from cbow_core.vectors import writing
from cbow_core.vectors.english import english
from cbow_core.vectors.reading import Limits, open_vectors
from cbow_core.vectors.space import WordSpace

Origin = Literal["english", "sample", "paste", "file", "vectors"]

_FREQUENT, _NAME_CHARACTERS = 200, 60
_ENGLISH_WORDS = ("king", "queen", "man", "woman", "horse", "cow", "dog", "red", "green", "blue")


class About(NamedTuple):
    """Where vectors come from."""

    origin: Origin
    provenance: Message
    text_id: int  # the same for every training on one text
    source_key: object = None
    tokenizer: Tokenizer = "words"
    column: str | None = None


def about(source: Source, origin: Origin) -> About:
    start = source.opening(_NAME_CHARACTERS)
    provenance = {
        "sample": msg("Trained on the generated sample."),
        "paste": msg("Trained on the pasted text that begins “{start}”", start=start),
        "file": msg("Trained on the file that begins “{start}”", start=start),
    }
    return About(origin, provenance[origin], crc32(source.data), source.key, source.tokenizer, source.column)


@dataclass(eq=False)
class Result:
    """Vectors trained here or opened from a file."""

    space: WordSpace
    about: About
    trained: Trained | None = None
    notes: tuple[Message, ...] = ()  # what was skipped in a vector file

    @cached_property
    def memory(self) -> int:
        """In bytes."""
        arrays = [self.space.vectors, self.space.unit]
        if trained := self.trained:
            corpus = trained.corpus
            arrays += [trained.w_out, *trained.answers, corpus.ids, corpus.counts, corpus.words]  # type: ignore[list-item]
            arrays += [snapshot.vectors for snapshot in trained.snapshots]
        return sum(array.nbytes for array in arrays) + BYTES_A_WORD * len(self.space.words)

    @cached_property
    def around_blank(self) -> tuple[list[str], list[str]]:
        """The words before and after the blank to start from."""
        return well_guessed(self.trained, self.suggestions) if self.trained else ([], [])

    @cached_property
    def suggestions(self) -> list[str]:
        """Words to start from: of the frequent ones, the few groups of three that lie closest together."""
        words = self.space.words
        known = {"english": _ENGLISH_WORDS, "sample": SAMPLE_WORDS}.get(self.about.origin)
        if known and set(known) <= set(words):
            return list(known)
        unit = self.space.unit[:_FREQUENT]
        cosines = unit @ unit.T
        groups = np.argsort(-cosines, axis=1)[:, :3]
        chosen: list[list[int]] = []
        for group in groups[np.argsort(-np.take_along_axis(cosines, groups, axis=1).sum(axis=1))].tolist():
            if all(not re.search(r"[\d\s]", words[row]) for row in group) and set(group).isdisjoint(
                chain(*chosen)
            ):
                chosen.append(sorted(group))
        return [words[row] for row in chain(*sorted(chosen[:4]))] or list(words[:3])

    def prepared(self) -> "Result":
        """With all that the page first asks of it worked out, which spares the server."""
        _ = self.memory, self.suggestions, self.around_blank
        return self


@cache
def english_vectors() -> Result:
    """All visitors share them."""
    provenance = msg(
        "They were learnt mostly from old texts, such as a dictionary of 1913 and the King James Bible, so "
        "they lack many modern words and repeat the prejudices of those times."
    )
    return Result(english(), About("english", provenance, text_id=0)).prepared()


class NotText(NamedTuple):
    """The refusal of a file that may open in another encoding."""

    problem: Message


def from_training(text: Source | Corpus, settings: Settings, origin: About) -> Result | None:
    if (trained := read_and_train(text, settings)) is None:
        return None
    # Without their padding, the matrices reach the server with no further copy.
    space = replace(trained.space, vectors=np.ascontiguousarray(trained.space.vectors))
    trained = replace(trained, space=space, w_out=np.ascontiguousarray(trained.w_out))
    return Result(space, origin, trained).prepared()


def from_file(data: bytes, encoding: str, text_id: int, first: int | None) -> Result | NotText:
    most = Limits(limits.APP_UNPACKED_VECTOR_BYTES, limits.APP_VECTOR_NUMBERS, limits.APP_VECTOR_WORDS)
    if first is None:
        archives.check_size(data, most.unpacked_bytes)
    try:
        space, notes = open_vectors(io.BytesIO(data), encoding, first, most)
    except InputError as error:
        if is_undecodable(error):
            return NotText(error.message)
        raise
    start = excerpt(" · ".join(space.words[:5]), _NAME_CHARACTERS)
    provenance = msg("The file's first words are “{start}”.", start=start)
    return Result(space, About("vectors", provenance, text_id), notes=notes).prepared()


def as_file(write: Callable[[WordSpace, IO[bytes]], None], space: WordSpace) -> bytes:
    file = io.BytesIO()
    write(space, file)
    if write is writing.write_text and file.tell() > limits.APP_VECTOR_BYTES:
        raise InputError(
            msg(
                "As text these vectors pass {size} MB, too large to open here again. Take the binary file.",
                size=limits.APP_VECTOR_BYTES // 1_000_000,
            )
        )
    return file.getvalue()
