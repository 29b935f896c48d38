"""Questions to ask of word vectors: neighbours, analogies and similarities."""

import difflib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cbow_core.messages import InputError, excerpt, msg
from cbow_core.text import nfc

Floats = NDArray[np.floating[Any]]
Ranking = list[tuple[str, float]]

# difflib is slow, and a misspelt word is most likely a frequent one.
_SUGGESTION_POOL = 20_000


def unit_length(vectors: Floats) -> Floats:
    """Each vector scaled to length 1; a zero vector stays zero."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.where(lengths == 0, 1, lengths))


@dataclass(frozen=True, eq=False)
class WordSpace:
    words: Sequence[str]
    vectors: Floats  # a row for each word

    @cached_property
    def _ids(self) -> dict[str, int]:
        return {word: index for index, word in enumerate(self.words)}

    @cached_property
    def unit(self) -> Floats:
        return unit_length(self.vectors)

    def find(self, word: str) -> int:
        """A word's row, as typed or in lower case."""
        for form in (word, nfc(word.strip()), nfc(word.strip().lower())):
            if form in self._ids:
                return self._ids[form]
        near = difflib.get_close_matches(excerpt(word).lower(), self.words[:_SUGGESTION_POOL])
        raise InputError(
            msg(
                "“{word}” is not in the vocabulary, so it has no vector. Try: {words}",
                word=excerpt(word),
                words=" · ".join(near or self.words[:5]),
            )
        )

    def ranking(self, scores: Floats, count: int, without: Iterable[int] = ()) -> Ranking:
        """The words with the highest scores."""
        left_out = set(without)
        best = np.argsort(-scores, kind="stable")[: count + len(left_out)]
        return [(self.words[index], float(scores[index])) for index in best if index not in left_out][:count]

    def neighbours(self, word: str, count: int = 8) -> Ranking:
        """The other words by their cosine with this one."""
        index = self.find(word)
        return self.ranking(self.unit @ self.unit[index], count, [index])

    def analogy(self, a: str, b: str, c: str, count: int = 8) -> Ranking:
        """The words nearest to a − b + c. As in word2vec, it uses unit vectors and leaves the three out."""
        rows = [self.find(word) for word in (a, b, c)]
        point = self.unit[rows[0]] - self.unit[rows[1]] + self.unit[rows[2]]
        return self.ranking(self.unit @ unit_length(point), count, rows)

    def similarities(self, words: Sequence[str]) -> Floats:
        chosen = self.unit[[self.find(word) for word in words]]
        return np.asarray(chosen @ chosen.T)
