"""The vectors that come with the package, scored by gensim."""

from pathlib import Path

import pytest
from gensim.models import KeyedVectors
from gensim.test.utils import datapath

from cbow_core import load_vectors
from cbow_core.vectors.english import PATH, english


@pytest.fixture(scope="module")
def theirs():
    vectors = KeyedVectors(english().vectors.shape[1])
    vectors.add_vectors(list(english().words), english().vectors)
    return vectors


def test_they_load_with_no_path():
    vectors = load_vectors()
    assert len(vectors) >= 10_000 and PATH.stat().st_size < 5_000_000
    assert "queen" in dict(vectors.most_similar(["king", "woman"], "man", topn=5))
    assert load_vectors(limit=2).words == vectors.words[:2] == ("the", "of")


def test_most_family_analogies_have_their_answer_in_the_top_five(theirs):
    section = Path(datapath("questions-words.txt")).read_text().split(": family\n")[1].partition(":")[0]
    known = [words for words in map(str.split, section.splitlines()) if all(word in theirs for word in words)]
    found = [d in dict(theirs.most_similar([b, c], [a], topn=5)) for a, b, c, d in known]
    assert len(known) > 200 and sum(found) > 0.7 * len(known)


def test_they_agree_with_peoples_ratings(theirs):
    _, spearman, unknown = theirs.evaluate_word_pairs(datapath("wordsim353.tsv"))
    assert spearman.statistic > 0.6 and unknown < 25
