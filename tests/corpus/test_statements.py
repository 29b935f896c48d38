"""What is said of a text, against plain counting, over seeded random texts."""

import random
import re
from collections import Counter

import pytest

from cbow_core import InputError
from cbow_core.corpus import limits
from cbow_core.corpus.account import account
from cbow_core.corpus.settings import Settings
from cbow_core.corpus.training import Training
from tests.corpus.support import corpus_of

LONG = "x" * (limits.WORD_CHARACTERS + 1)


def random_sentences(seed):
    chance = random.Random(seed)
    words = (
        [f"w{n}" for n in range(chance.randint(3, 30))] + list("123456789"[: chance.randint(0, 9)]) + [LONG]
    )
    return [["so", *chance.choices(words, k=chance.randint(1, 9))] for _ in range(chance.randint(3, 20))]


def said(pattern, lines):
    found = re.search(pattern, "\n".join(map(str, lines)))
    return found and [float(number) for number in found.groups()]


def test_the_account_gives_the_counts_of_the_text():
    for seed in range(100):
        sentences, least = random_sentences(seed), 1 + seed % 4
        counts = Counter(word for sentence in sentences for word in sentence)
        long, total = counts.pop(LONG, 0), counts.total()
        lines = account(corpus_of("\n\n".join(map(" ".join, sentences))), least)
        assert str(lines[1]) == "Commonest words: " + " · ".join(word for word, _ in counts.most_common(10))
        assert said(r"for their length: (\d+)", lines) == ([long] if long else None)
        rare = [count for count in counts.values() if count < least]
        expected = pytest.approx([len(rare), 100 * sum(rare) / total], abs=0.051) if rare else None
        assert said(r"(\d+) words occur fewer .* They are ([\d.]+)%", lines) == expected
        share = 100 * sum(count for word, count in counts.items() if word.isdigit()) / total
        expected = pytest.approx([share], abs=0.51) if share >= 20 else None
        assert said(r"(\d+)% of the words are numbers", lines) == expected


@pytest.mark.parametrize(
    ("keys", "advice", "step"),
    [
        ({"min_count": 1000}, r"Lower the minimum count to (\d+)", 1),
        ({"min_count": 1, "objective": "softmax"}, r"Raise the minimum count to (\d+)", -1),
    ],
)
def test_the_minimum_count_that_is_advised_is_the_nearest_that_works(keys, advice, step, monkeypatch):
    monkeypatch.setattr(limits, "SOFTMAX_VOCABULARY", 3)
    for seed in range(30):
        text = "\n\n".join(map(" ".join, random_sentences(seed))) + " a b c" + " d e" * 50
        with pytest.raises(InputError) as refusal:
            Training(corpus_of(text), Settings(**keys))
        (count,) = said(advice, [refusal.value])
        counts = Counter(word for word in text.split() if word != LONG).values()
        advised, beyond = (sum(each >= least for each in counts) for least in (count, count + step))
        assert (advised >= 2 > beyond) if step > 0 else (advised <= 3 < beyond)
