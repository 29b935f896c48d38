"""How a text was read, so that nobody trains on rubbish unawares."""

from itertools import groupby, islice

import numpy as np

from cbow_core.base.messages import Message, excerpt, msg
from cbow_core.corpus.reading import END, Corpus

_SENTENCES, _WORDS_A_SENTENCE, _COMMONEST = 3, 14, 10
_WORD_CHARACTERS, _SEARCHED = 24, 10_000


def _shown(corpus: Corpus, word: int) -> str:
    return excerpt(corpus.words[word], _WORD_CHARACTERS)


def first_sentences(corpus: Corpus) -> list[str]:
    """Their first words, parted by dots so that it shows where each was cut."""
    runs = groupby(corpus.ids[:_SEARCHED].tolist(), lambda word: word != END)
    return [
        " · ".join(_shown(corpus, word) for word in words[:_WORDS_A_SENTENCE])
        + " …" * (len(words) > _WORDS_A_SENTENCE)
        for words in islice((list(run) for is_sentence, run in runs if is_sentence), _SENTENCES)
    ]


def commonest(corpus: Corpus) -> str:
    return " · ".join(_shown(corpus, word) for word in range(min(_COMMONEST, len(corpus.words))))


def too_rare(corpus: Corpus, min_count: int) -> list[Message]:
    if not len(rare := corpus.counts[corpus.vocabulary_size(min_count) :]):
        return []
    share = np.sum(rare) / corpus.tokens
    texts = msg(
        "{count:,} words occur fewer than {least:,} times, and get no vector. "
        "They are {share:.1%} of the text.",
        least=min_count,
        count=len(rare),
        share=float(share),
    )
    return [texts]


def account(corpus: Corpus, min_count: int = 1) -> list[Message]:
    """As the command prints it, with the flags that would read the text otherwise."""
    lines = [
        msg("First sentences: {sentences}", sentences="  |  ".join(first_sentences(corpus))),
        msg("Commonest words: {words}", words=commonest(corpus)),
    ]
    for message, rule, applied, other_columns in corpus.findings:
        flags = [f'--column "{excerpt(name)}"' for name in other_columns] + [f"--without {rule}"] * applied
        lines.append(
            msg("{finding} Otherwise: {flags}", finding=message, flags=", ".join(flags)) if flags else message
        )
    return lines + too_rare(corpus, min_count)
