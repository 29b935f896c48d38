"""Score vectors against people's similarity ratings, or on analogy questions."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cbow_core.base.messages import InputError, Message, excerpt, joined, msg
from cbow_core.lesson.text import lower_case
from cbow_core.vectors.benchmark_files import Pair, Question, read_test
from cbow_core.vectors.space import WordSpace

# Analogies are asked and answered among this many of the most frequent words, as word2vec's own demo does.
ANALOGY_WORDS = 30_000
_QUESTIONS_AT_ONCE = 256
_PART_OF_SPEECH = re.compile(r"(?<=.)[-_./](?:[nvjar]|nn|vb|jj|noun|verb|adj|adv)$")


class Section(NamedTuple):
    name: str
    right: int
    asked: int


class Score(NamedTuple):
    value: float  # Spearman's correlation, or the share of right answers
    description: Message
    sections: tuple[Section, ...] = ()


def score_file(space: WordSpace, data: bytes, encoding: str = "utf-8") -> Score:
    """Rows of two words and a rating are similarities; rows of four words are analogies."""
    notes, rows = read_test(data, encoding)
    pairs = [row for row in rows if isinstance(row, Pair)]
    questions = [row for row in rows if isinstance(row, Question)]
    score = score_similarities(space, pairs) if pairs else score_analogies(space, questions)
    return score._replace(description=joined(score.description, *notes))


def _rows_in_lower_case(words: Sequence[str], asked: Sequence[str]) -> dict[str, int]:
    """Where a word comes in several cases, the first, which is the most frequent.

    A phrase that is asked for may be joined by underscores. If the test marks parts of speech, as in cup-n,
    the vectors need not.
    """
    rows = {lower_case(words[row]): row for row in reversed(range(len(words)))}
    is_tagged = 2 * sum(bool(_PART_OF_SPEECH.search(word)) for word in asked) > len(asked)
    for word in set(asked) - rows.keys():
        spelling = (_PART_OF_SPEECH.sub("", word) if is_tagged else word).replace(" ", "_")
        if spelling in rows:
            rows[word] = rows[spelling]
    return rows


def _ranks(values: Sequence[float]) -> list[float]:
    """Equal values share the mean of their ranks."""
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    return list((counts.cumsum() - (counts - 1) / 2)[places])


def score_similarities(space: WordSpace, pairs: Sequence[Pair]) -> Score:
    rows = _rows_in_lower_case(space.words, [word for pair in pairs for word in (pair.a, pair.b)])
    known = [pair for pair in pairs if pair.a in rows and pair.b in rows]
    ratings = [pair.rating for pair in known]
    cosines = [float(space.unit[rows[pair.a]] @ space.unit[rows[pair.b]]) for pair in known]
    if min(len(set(ratings)), len(set(cosines))) < 2:
        raise InputError(
            msg(
                "Too few pairs can be ranked: both words are in the vocabulary for {known} of {count:,}, and "
                "their ratings must differ. The first pair was read as “{a}” and “{b}”.",
                known=len(known),
                count=len(pairs),
                a=excerpt(pairs[0].a),
                b=excerpt(pairs[0].b),
            )
        )
    value = float(np.corrcoef(_ranks(ratings), _ranks(cosines))[0, 1])
    return Score(
        value,
        msg(
            "Spearman's correlation with the ratings is {value:.3f}, where 1 is the same order "
            "and 0 is chance. Pairs with both words in the vocabulary: {known:,} of {count:,}.",
            value=value,
            known=len(known),
            count=len(pairs),
        ),
    )


def score_analogies(space: WordSpace, questions: Sequence[Question]) -> Score:
    words, unit = space.words[:ANALOGY_WORDS], space.unit[:ANALOGY_WORDS]
    rows = _rows_in_lower_case(words, [word for question in questions for word in question.words])
    known = [question for question in questions if all(word in rows for word in question.words)]
    if not known:
        raise InputError(
            msg(
                "No question has all four words among the {count:,} most frequent. Train on a longer text, "
                "or choose questions in its language.",
                count=len(words),
            )
        )
    asked = np.array([[rows[word] for word in question.words] for question in known])
    # “King” is the same answer as “king”, and is left out with it.
    same_as = np.array([rows[lower_case(word)] for word in words])
    right = []
    for batch in np.array_split(asked, len(asked) // _QUESTIONS_AT_ONCE + 1):
        scores = (unit[batch[:, 1]] - unit[batch[:, 0]] + unit[batch[:, 2]]) @ unit.T
        for given in batch[:, :3].T:
            scores[same_as == given[:, None]] = -np.inf
        right += (same_as[scores.argmax(axis=1)] == batch[:, 3]).tolist()
    by_section: dict[str, list[bool]] = {}
    for question, is_right in zip(known, right, strict=True):
        by_section.setdefault(question.section, []).append(is_right)
    value = sum(right) / len(right)
    return Score(
        value,
        msg(
            "{value:.1%} of the analogies are answered right. "
            "Questions with all four words among the {words:,} most frequent: {known:,} of {count:,}.",
            value=value,
            words=len(words),
            known=len(known),
            count=len(questions),
        ),
        tuple(Section(name, sum(answers), len(answers)) for name, answers in by_section.items() if name),
    )
