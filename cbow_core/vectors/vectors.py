"""Word vectors for scripts and notebooks; docs/scripting.md describes them."""

import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeAlias, cast

import numpy as np
from numpy.typing import ArrayLike

from cbow_core.base import files, notebook
from cbow_core.base.messages import InputError, Message, msg
from cbow_core.vectors.english import english
from cbow_core.vectors.space import Floats, Ranking, WordSpace, unit_length
from cbow_core.vectors.writing import write_as_named

if TYPE_CHECKING:
    import plotly.graph_objects as go

_NEIGHBOURS, _MAPPED = 15, 40

# As in gensim: a word or a vector, or a list of them, each perhaps with a weight.
Key: TypeAlias = str | Floats
Terms: TypeAlias = Key | Iterable[Key | tuple[Key, float]] | None


class Scored(NamedTuple):
    value: float
    description: str


class Vectors:
    """A vector for each word.

    >>> Vectors(["cat", "dog", "tea"], [[1, 0], [4, 3], [0, 1]]).most_similar("cat")
    [('dog', 0.8), ('tea', 0.0)]
    """

    def __init__(self, words: Iterable[str], vectors: ArrayLike, *, min_count: int = 1) -> None:
        # Course code keeps its words as {word: row}, and its weights as a tensor with a gradient.
        self.words = tuple(sorted(words, key=words.__getitem__) if isinstance(words, Mapping) else words)
        rows = np.asarray(vectors.detach().cpu() if hasattr(vectors, "detach") else vectors)
        is_table = rows.ndim == 2 and rows.size and rows.dtype.kind in "fiu" and np.isfinite(rows).all()
        if not (is_table and len(rows) == len(self.words) == len(set(self.words))):
            raise InputError(msg("Give different words, and one row of finite numbers for each."))
        self._space = WordSpace(self.words, rows.astype(np.result_type(rows, np.float32)))
        self._min_count = min_count

    def __repr__(self) -> str:
        return f"<Vectors of {len(self):,} words, dimension {self._space.vectors.shape[1]}>"

    def __len__(self) -> int:
        return len(self.words)

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self._space.row(word) is not None

    def __getitem__(self, word: str) -> Floats:
        return np.array(self._space.vectors[self._row(word)])

    def _row(self, word: str) -> int:
        if not isinstance(word, str):
            raise TypeError(f"A word is needed, not {type(word).__name__}")
        try:
            return self._space.find(word)
        except InputError as unknown:
            if self._min_count == 1:
                raise
            rare = msg(
                "{unknown}. Words rarer than min_count={count} got no vector.",
                unknown=unknown.message,
                count=self._min_count,
            )
            raise InputError(rare) from None

    def most_similar(self, positive: Terms = None, negative: Terms = None, topn: int = 10) -> Ranking:
        """The words nearest to the sum of some unit vectors less others, with their cosines."""
        space, terms = self._space, [*_weighted(positive, 1), *_weighted(negative, -1)]
        if not terms:
            raise InputError(msg('Name at least one word, as in most_similar("king").'))
        dim = space.vectors.shape[1]
        if any(not isinstance(key, str) and np.shape(key) != (dim,) for key, _ in terms):
            raise InputError(msg("Give words, or arrays of {dim} numbers.", dim=dim))
        point = np.sum(
            [weight * (space.unit[self._row(key)] if isinstance(key, str) else key) for key, weight in terms],
            axis=0,
        )
        own = [self._row(key) for key, _ in terms if isinstance(key, str)]
        return space.ranking(space.unit @ unit_length(point), max(topn, 0), own)

    def similarity(self, first: str, second: str) -> float:
        """The cosine of two words."""
        return float(self._space.unit[self._row(first)] @ self._space.unit[self._row(second)])

    def plot(self, words: str | Sequence[str] | None = None) -> "go.Figure":
        """A map of one word and its neighbours, of the words in a list, or else of the first words."""
        if isinstance(words, str):
            rows = {self._row(word): "ink" for word, _ in self.most_similar(words, topn=_NEIGHBOURS)}
            rows[self._row(words)] = "target"
        else:
            listed = [] if words is None else list(words)
            rows = dict.fromkeys(map(self._row, listed or self.words[:_MAPPED]), "ink")
        return cast("go.Figure", notebook.as_figure(self._space, rows))

    def save(self, path: str | Path) -> None:
        """In word2vec's text format, or its binary one for a name that ends in .bin."""
        write_as_named(self._space, Path(path))

    def score(self, path: str | Path, encoding: str = "utf-8") -> Scored:
        """On a file of people's similarity ratings, or of analogy questions."""
        from cbow_core.vectors.evaluation import score_file  # the readers are slow to import

        score = score_file(self._space, files.read_bytes(path), encoding)
        return Scored(score.value, str(score.description))


def _weighted(terms: Terms, sign: int) -> Iterator[tuple[Key, float]]:
    is_one = isinstance(terms, str) or (
        isinstance(terms, np.ndarray) and terms.ndim == 1 and terms.dtype.kind in "fiu"
    )
    for term in [terms] if is_one else [] if terms is None else terms:
        yield cast("tuple[Key, float]", term if isinstance(term, tuple | list) else (term, sign))


def warn_of(notes: Iterable[Message]) -> None:
    """What a reader skipped or assumed, as warnings on the line that asked for the file."""
    for note in notes:
        warnings.warn(str(note), stacklevel=3)


def load_vectors(
    path: str | Path | None = None, encoding: str = "utf-8", *, limit: int | None = None
) -> Vectors:
    """Open a file of word vectors, or only its first `limit` words. No path gives our English ones."""
    from cbow_core.vectors.reading import open_vectors

    if limit is not None and limit < 2:
        raise InputError(msg("Open at least two words."))
    if path is None:
        return Vectors(english().words[:limit], english().vectors[:limit])
    with Path(path).open("rb") as file:
        space, notes = open_vectors(file, encoding, limit)
    warn_of(notes)
    return Vectors(space.words, space.vectors)
