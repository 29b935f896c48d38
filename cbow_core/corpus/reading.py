"""From a text file of any length to token ids, a block at a time."""

import re
from array import array
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from itertools import groupby
from typing import IO, Any, NamedTuple
from unicodedata import category

import numpy as np
from numpy.typing import NDArray

from cbow_core.base.messages import InputError, joined, msg
from cbow_core.corpus import limits
from cbow_core.corpus.formats.log import Finding, Log
from cbow_core.corpus.formats.notices import notices
from cbow_core.corpus.formats.opening import running_text, texts
from cbow_core.corpus.formats.scripts import UNSPACED, is_spaced, is_turkish
from cbow_core.lesson.text import Tokenizer, lower_case, nfc, plain_spelling, word_tokens

Ids = NDArray[np.int32]

END = -1  # among the ids, where a sentence ends
_END_CHUNK = "\0"  # the same in the text, which cannot hold a NUL of its own

# A wrapped line may break these scripts in the middle of a word.
_WRAP_IN_UNSPACED = re.compile(rf"\n(?<={UNSPACED}\n)(?={UNSPACED})")
_HAS_UNSPACED = re.compile(UNSPACED)
_RARE_LINE_BREAKS = "\v\f\x1c\x1d\x1e\x85\u2028\u2029"
_BLANK_LINE = re.compile(r"\n\s*\n")
# Most chunks of English are one word in punctuation. Their boundaries are known without asking ICU.
_PLAIN_WORD = re.compile(r"""([-"'(\[“‘]{0,9})([A-Za-z]+)([-"'),.:;!?\]”’]{0,9})""")
# The full stop of a title ends no sentence.
_TITLE = re.compile("Mrs?|mrs?|MRS?|Ms|Messrs|Mme|Mlle|Dr|Prof|Rev|Capt|St")
_LONGEST_CHUNK = 10_000
_REMEMBERED_CHUNKS, _REMEMBERED_LENGTH = 200_000, 40
_SLICE = 1 << 18
_MANY_NUMBERS = 0.2


@dataclass(frozen=True, eq=False)
class Corpus:
    """A text as numbers. The most frequent word comes first, so any vocabulary is the first so many."""

    words: NDArray[Any]  # NumPy's strings, which take a quarter of the memory of Python's
    counts: NDArray[np.int64]
    ids: Ids  # the text, with one END after each sentence
    findings: tuple[Finding, ...] = ()

    @cached_property
    def tokens(self) -> int:
        return int(self.counts.sum())

    def vocabulary_size(self, min_count: int) -> int:
        return int(np.count_nonzero(self.counts >= min_count))

    def slices(self) -> Iterator[Ids]:
        """The ids in pieces, so that work on them needs no second array of their size."""
        return _slices(self.ids)


def _slices(ids: Ids) -> Iterator[Ids]:
    return (ids[start : start + _SLICE] for start in range(0, len(ids), _SLICE))


class _Cutting(NamedTuple):
    tokenizer: Tokenizer
    is_spaced: bool = False
    is_turkish: bool = False

    def tokens(self, chunk: str) -> Iterable[str | None]:
        if chunk == _END_CHUNK:
            return [None]
        if self.tokenizer == "spaces":
            return [nfc(chunk)]
        chunk = plain_spelling(chunk)
        if self.is_turkish:
            chunk = lower_case(chunk, turkish=True)
        if plain := _PLAIN_WORD.fullmatch(chunk):
            before, word, after = plain.groups()
            after = "" if after == "." and _TITLE.fullmatch(word) else after
            return [*_punctuation(before), word.lower(), *_punctuation(after)]
        if self.is_spaced and _HAS_UNSPACED.search(chunk):
            return _uncut(lower_case(chunk))
        return word_tokens(chunk)


def _uncut(chunk: str) -> Iterator[str | None]:
    """As `word_tokens`, but only punctuation parts words, and not the dot in a foreign name."""
    for is_word, run in groupby(chunk, lambda each: category(each)[0] in "LMN" or each in "_·・"):
        piece = "".join(run)
        yield from [piece] if is_word else word_tokens(piece)


class _Chunks(dict[str, bytes]):
    """The packed ids of what stands between two spaces. Each distinct chunk is segmented once."""

    def __init__(self, cutting: _Cutting, word_ids: dict[str, int], log: Log) -> None:
        self.tokens, self.word_ids, self.log = cutting.tokens, word_ids, log

    def __missing__(self, chunk: str) -> bytes:
        ids = array("i")
        for token in self.tokens(chunk):
            if token is None:
                ids.append(END)
            elif len(token) <= limits.WORD_CHARACTERS:
                ids.append(self.word_ids.setdefault(token, len(self.word_ids)))
            else:
                self.log.left_out["long words"] += 1
        packed = ids.tobytes()
        if len(self) >= _REMEMBERED_CHUNKS:
            self.clear()
        if len(chunk) <= _REMEMBERED_LENGTH:
            self[chunk] = packed
        return packed


@lru_cache(maxsize=1024)
def _punctuation(marks: str) -> tuple[str | None, ...]:
    return tuple(word_tokens(marks))


def _safe_cut(text: str) -> int:
    """Where the part begins that the next block may continue: a word, a wrapped line or a blank line."""
    tail = text[-_LONGEST_CHUNK:]
    words = tail.rstrip()
    if not words:
        return len(text) if len(text) > len(tail) else 0
    cut = len(words) - len(words.rsplit(maxsplit=1)[-1])
    if cut == 0 and len(text) > len(tail):
        cut = max(words.rfind("。"), words.rfind("、")) + 1 or len(words)
    return len(text) - len(tail) + cut


def _chunked(blocks: Iterable[str], lines: bool, mend_words: bool) -> Iterator[list[str]]:
    """Each block, split at white space, with _END_CHUNK where the layout ends a sentence."""
    end = f" {_END_CHUNK} "

    def split(text: str) -> list[str]:
        return (text.replace("\n", end) if lines else _BLANK_LINE.sub(end, text)).split()

    held = ""
    for block in blocks:
        for line_break in _RARE_LINE_BREAKS:
            block = block.replace(line_break, "\n")
        text = _WRAP_IN_UNSPACED.sub("", held + block) if mend_words else held + block
        cut = _safe_cut(text)
        yield split(text[:cut])
        held = text[cut:]
    yield split(held + end)


def read_corpus(
    file: IO[bytes],
    tokenizer: Tokenizer = "words",
    lines: bool = False,
    encoding: str = "utf-8",
    on_block: Callable[[], object] = lambda: None,
    *,
    column: str | int | None = None,
    without: Iterable[str] = (),
    name: str | None = None,
    limit: int | None = None,
) -> Corpus:
    """Read a text as it was published. Wrapped lines are joined, unless `lines` says that each is a sentence.

    `column` picks a table's column, and `without` names rules of formats/log.py that are not to be followed.
    `limit` is in unpacked bytes.
    """
    log, word_ids = Log(without), dict[str, int]()
    chunks_for = cache(lambda cutting: _Chunks(cutting, word_ids, log))
    packed, previous = bytearray(), END
    for each in texts(file, name or str(getattr(file, "name", "")), encoding, limit, log):
        text = running_text(each, None if column is None else str(column), log)
        cutting = _cutting(text.head, tokenizer, log)
        chunks, by_line = chunks_for(cutting), lines or cutting.is_spaced
        for notice in notices(text.head, by_line, tokenizer == "spaces"):
            log.notices.setdefault(notice.template, notice)
        for block in _chunked(text.blocks, by_line, tokenizer == "words" and not by_line):
            ids = np.frombuffer(
                array("i", [previous]).tobytes() + b"".join(map(chunks.__getitem__, block)), np.int32
            )
            packed += ids[1:][(ids[1:] != END) | (ids[:-1] != END)].data
            previous = int(ids[-1])
            on_block()
    if not packed:
        problem = msg("The text has no words. Choose a text with at least one sentence.")
        raise InputError(joined(problem, *(finding.message for finding in log.findings())))
    chunks.clear()
    corpus = _by_frequency(np.array(list(word_ids), np.dtypes.StringDType()), np.frombuffer(packed, np.int32))
    return replace(corpus, findings=(*log.findings(), *_of_numbers(corpus)))


def _cutting(head: str, tokenizer: Tokenizer, log: Log) -> _Cutting:
    if tokenizer == "spaces":
        return _Cutting(tokenizer)
    return _Cutting(
        tokenizer, is_spaced(head) and log.applies("spaced"), is_turkish(head) and log.applies("turkish")
    )


def _of_numbers(corpus: Corpus) -> Iterator[Finding]:
    """The mark of a kind of file that no rule knows."""
    share = int(corpus.counts[np.strings.isdigit(corpus.words)].sum()) / corpus.tokens
    if share >= _MANY_NUMBERS:
        yield Finding(
            msg("{share:.0%} of the words are numbers. Is this the text that you meant?", share=share)
        )


def _by_frequency(words: NDArray[Any], ids: Ids) -> Corpus:
    counts = np.zeros(len(words) + 1, np.int64)  # END counts in the last place
    for piece in _slices(ids):
        np.add.at(counts, piece, 1)
    order = np.argsort(-counts[:-1], kind="stable")
    renumbered = np.full(len(counts), END, np.int32)
    renumbered[order] = np.arange(len(order))
    for piece in _slices(ids):
        piece[:] = renumbered[piece]
    return Corpus(words[order], counts[order], ids)
