"""Questions to ask of word vectors: neighbours, analogies and similarities."""

import difflib
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cbow_core.base.messages import InputError, excerpt, msg
from cbow_core.lesson.text import lower_case, nfc, plain_spelling, word_tokens

Floats = NDArray[np.floating[Any]]
Ranking = list[tuple[str, float]]

# difflib is slow, and a misspelt word is most likely a frequent one.
_SUGGESTION_POOL = 20_000
_COMMAS = ",，、،;；"
# Chinese and Japanese texts and keyboards have Latin letters and digits at full width too: Ｑ for Q.
_WIDE = {code: code + 0xFEE0 for code in range(ord("!"), ord("~") + 1)}
_NARROW = {wide: code for code, wide in _WIDE.items()}


def unit_length(vectors: Floats) -> Floats:
    """Each vector scaled to length 1; a zero vector stays zero."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.where(lengths == 0, 1, lengths))


@dataclass(frozen=True, eq=False)
class WordSpace:
    words: Sequence[str]
    vectors: Floats  # a row for each word
    min_count: int = 1  # rarer words of the text were left out

    @cached_property
    def _ids(self) -> dict[str, int]:
        return {word: index for index, word in enumerate(self.words)}

    @cached_property
    def unit(self) -> Floats:
        return unit_length(self.vectors)

    def row(self, word: str) -> int | None:
        """A word's row, if it has one: as typed or in lower case, with either apostrophe, at either width."""
        typed = nfc(word.strip())
        for form in (word, typed, lower_case(typed), lower_case(typed, turkish=True), nfc(typed.lower())):
            plain = plain_spelling(form)
            for spelling in (
                form,
                plain,
                plain.replace("'", "’"),
                form.translate(_NARROW),
                form.translate(_WIDE),
            ):
                if spelling in self._ids:
                    return self._ids[spelling]
        return None

    def find(self, word: str) -> int:
        """A word's row, or a refusal that offers similar words."""
        if (row := self.row(word)) is not None:
            return row
        parts = word.split() if " " in word.strip() else list(filter(None, word_tokens(word[:100])))
        if len(parts) > 1 and any(self.row(part) is not None for part in parts):
            raise InputError(
                msg(
                    "“{word}” has no vector of its own, because it is read as several words: {parts}. "
                    "Ask about one of those.",
                    word=excerpt(word),
                    parts=excerpt(" · ".join(parts), 80),
                )
            )
        near = difflib.get_close_matches(excerpt(word).lower(), self.words[:_SUGGESTION_POOL])
        unknown = msg(
            "“{word}” is not in the vocabulary, so it has no vector. Try: {words}",
            word=excerpt(word),
            words=" · ".join(near or self.words[:5]),
        )
        if self.min_count > 1:
            unknown = msg(
                "{unknown}. Words rarer than the minimum count of {count} get no vector. "
                "You can lower it under More, and train again.",
                unknown=unknown,
                count=self.min_count,
            )
        raise InputError(unknown)

    def listed(self, typed: str) -> list[str]:
        """The distinct words of a typed list. Commas part them, except in a known word such as 1,000."""
        words: list[str] = []
        for chunk in typed.split():
            whole = [form for form in (chunk, chunk.strip(_COMMAS)) if self.row(form) is not None]
            words += whole[:1] or re.findall(f"[^{_COMMAS}]+", chunk)
        return list(dict.fromkeys(words or typed.split()))

    def ranking(self, scores: Floats, count: int, without: Iterable[int] = ()) -> Ranking:
        """The words with the highest scores."""
        left_out = set(without)
        best = np.argsort(-scores, kind="stable")[: count + len(left_out)]
        return [(self.words[index], float(scores[index])) for index in best if index not in left_out][:count]

    def neighbours(self, word: str, count: int = 8) -> Ranking:
        """The other words by their cosine with this one."""
        index = self.find(word)
        return self.ranking(self.unit @ self.unit[index], count, [index])

    def nearest_to_sum(self, added: Sequence[str], taken: Sequence[str], count: int = 8) -> Ranking:
        """As in word2vec, the sum is of unit vectors, and its own words are left out."""
        plus, minus = ([self.find(word) for word in words] for words in (added, taken))
        point = self.unit[plus].sum(axis=0) - self.unit[minus].sum(axis=0)
        return self.ranking(self.unit @ unit_length(point), count, plus + minus)

    def similarities(self, words: Sequence[str]) -> Floats:
        chosen = self.unit[[self.find(word) for word in words]]
        return np.asarray(chosen @ chosen.T)
