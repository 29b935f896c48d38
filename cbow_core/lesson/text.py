"""From a text to its sentences, tokens and context windows."""

import unicodedata
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from icu4py.breakers import WordBreaker

Tokenizer = Literal["words", "spaces"]
Edges = Literal["shorten", "skip", "wrap"]
Boundaries = Literal["sentence", "none"]
Sentences = tuple[tuple[str, ...], ...]

# ICU's own sentence breaker needs a capital after a full stop, which typed examples lack.
_SENTENCE_ENDS = frozenset(".!?…‼⁇⁈⁉。｡．！？؟۔।॥።։။។")
# French sets it before ! and ?, and ICU would take it for part of the word.
_NARROW_SPACE = "\u202f"
# What str.lower makes of the Turkish İ. It looks like an i, and is another word's letter.
TWICE_DOTTED_I = "i\N{COMBINING DOT ABOVE}"

# Soft hyphens and marks of direction vanish. Joiners stay, since Persian and Hindi spell with them.
_INVISIBLE = "\xad\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\u2066\u2067\u2068\u2069\ufeff"
_LIGATURES = {letters: unicodedata.normalize("NFKC", letters) for letters in "ﬀﬁﬂﬃﬄﬅﬆ"}
_PLAIN = str.maketrans({"’": "'", **_LIGATURES, **dict.fromkeys(_INVISIBLE, "")})


def plain_spelling(text: str) -> str:
    """One spelling for words that a typesetter made differ: by apostrophe, ligature or invisible mark."""
    return text if text.isascii() else text.translate(_PLAIN)


def nfc(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def _is_word(segment: str) -> bool:
    is_emoji = segment >= "☀" and unicodedata.category(segment[0]) == "So"
    return is_emoji or any(character.isalnum() for character in segment)


def lower_case(text: str, turkish: bool = False) -> str:
    """İ becomes a plain i. In Turkish, I becomes ı."""
    return nfc((nfc(text).replace("I", "ı") if turkish else text).lower().replace(TWICE_DOTTED_I, "i"))


def word_tokens(line: str, lower: Callable[[str], str] = lower_case) -> Iterator[str | None]:
    """The lower-case words of a line, with None wherever a sentence ends."""
    for segment in WordBreaker(nfc(lower(line)).replace(_NARROW_SPACE, " "), "en"):
        if _is_word(segment):
            yield segment.strip("_")
        elif not _SENTENCE_ENDS.isdisjoint(segment):
            yield None


@lru_cache(maxsize=64)
def split_sentences(
    text: str, tokenizer: Tokenizer = "words", lower: Callable[[str], str] = lower_case
) -> Sentences:
    """`"The cat sat. It slept"` gives `(("the", "cat", "sat"), ("it", "slept"))`."""
    sentences: list[list[str]] = []
    for line in text.splitlines():
        sentences.append([])
        for token in word_tokens(line, lower) if tokenizer == "words" else nfc(line).split():
            if token is None:
                sentences.append([])
            else:
                sentences[-1].append(token)
    return tuple(tuple(sentence) for sentence in sentences if sentence)


class Window(NamedTuple):
    """Where an example stands in the text: places are counted within the sentence."""

    sentence: int
    target: int
    context: tuple[int, ...]


def _context_places(length: int, target: int, window: int, edges: Edges) -> tuple[int, ...]:
    places = range(target - window, target + window + 1)
    if edges == "wrap":
        return tuple(place % length for place in places if place % length != target)
    if edges == "skip" and (places[0] < 0 or places[-1] >= length):
        return ()
    return tuple(place for place in places if 0 <= place < length and place != target)


def find_windows(sentences: Sentences, window: int, edges: Edges) -> tuple[Window, ...]:
    """Every target that has a context, left to right."""
    return tuple(
        Window(number, target, context)
        for number, sentence in enumerate(sentences)
        for target in range(len(sentence))
        if (context := _context_places(len(sentence), target, window, edges))
    )
