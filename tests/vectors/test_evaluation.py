from pathlib import Path

import numpy as np
import pytest
from gensim.models import KeyedVectors
from gensim.test.utils import datapath
from hypothesis import given
from hypothesis import strategies as st

from cbow_core import InputError
from cbow_core.vectors.evaluation import Pair, Question, read_test, score_file
from cbow_core.vectors.space import WordSpace

PAIRS = [Pair("cup", "mug", 8.5), Pair("học", "máy", 2)]


def spaces(words, vectors):
    theirs = KeyedVectors(vectors.shape[1])
    theirs.add_vectors(words, vectors)
    return WordSpace(words, theirs.vectors), theirs


@pytest.mark.parametrize("name", ["wordsim353.tsv", "simlex999.txt"])
def test_similarity_is_gensims_spearman(name):
    data = Path(datapath(name)).read_bytes()
    rows = [line.split("\t") for line in data.decode().splitlines() if line[0] != "#"]
    words = list(dict.fromkeys(word for row in rows for word in row[:2]))[:300]
    ours, theirs = spaces(words, np.random.default_rng(0).normal(size=(300, 8)))
    _, spearman, unknown = theirs.evaluate_word_pairs(datapath(name))
    score = score_file(ours, data)
    assert score.value == pytest.approx(spearman.statistic, abs=1e-4)
    assert f"{round(len(rows) * (1 - unknown / 100))} of {len(rows)}" in str(score.description)


def test_analogies_are_gensims_accuracy_section_by_section(tmp_path):
    lines = Path(datapath("questions-words.txt")).read_text().splitlines()
    lines = [line for number, line in enumerate(lines) if line[0] == ":" or number % 20 == 0]
    (tmp_path / "q").write_text("\n".join(lines))
    chance, vectors = np.random.default_rng(0), {}
    for first, second in (line.split()[at : at + 2] for line in lines if line[0] != ":" for at in (0, 2)):
        vectors.setdefault(
            second, vectors.setdefault(first, chance.normal(size=8)) + chance.normal(0.5, 0.3, 8)
        )
    ours, theirs = spaces(list(vectors), np.array(list(vectors.values())))
    accuracy, sections = theirs.evaluate_word_analogies(str(tmp_path / "q"), restrict_vocab=700)
    score = score_file(ours, (tmp_path / "q").read_bytes(), most_words=700)
    assert 0.1 < score.value == pytest.approx(accuracy)
    counted = [(s["section"], len(s["correct"]), len(s["correct"] + s["incorrect"])) for s in sections[:-1]]
    assert list(score.sections) == [section for section in counted if section[2]]


@pytest.mark.parametrize(
    "text",
    [
        "cup mug 8.5\nhọc máy 2",
        "# a comment\r\nCUP\tMug\t8.5\r\n\r\nho\u0323c\tmáy\t2\r\n",
        "\ufeffMy own rated pairs\n,,\nWord 1,Word 2,Human (mean)\ncup,mug,8.5\nhọc,máy,2\n",
        '"cup";"mug";"8,5"\nhọc; máy; 2;;',
        'cup,mug,"8,5"\nhọc,máy,2',
        "cup mug 8,5\nhọc máy 2",
        "word1\tword2\tPOS\tSimLex999\tconc(w1)\ncup\tmug\tN\t8.5\t4.1\nhọc\tmáy\tV\t2\t3.3",
    ],
)
def test_a_similarity_file_as_people_save_it_reads_the_same(text):
    assert read_test(text.encode())[1] == PAIRS


def test_a_first_row_that_is_taken_as_a_header_is_named():
    space = WordSpace(list("abc"), np.tri(3))
    assert "header: “a b n/a”" in str(score_file(space, b"a b n/a\na c 1\nb c 2").description)


def test_analogy_rows_keep_their_section():
    assert read_test(b"Questions\n: family\nMan,woman,king,queen")[1] == [
        Question(("man", "woman", "king", "queen"), "family")
    ]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"# only this", "no rows"),
        (b"a b 1\na c\nb c 2", "Line 2, “a c”"),
        (b"a b 1\nb c 2\na b c d", "Line 3"),
        (b"a b 1\nx y 2", "for 1 of 2"),
        (b"a b c x", "No question has all four"),
        (b"a" * 10_000_001, "limit of 10 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_by_its_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        score_file(WordSpace(list("abc"), np.eye(3)), data)


@given(
    st.lists(st.sampled_from([*'abcd:,;\t\n\n  #"', "1", "2.5", "1e999", "a b 1\n", "c d 3\n"]), max_size=20)
)
def test_any_text_gives_a_score_or_a_refusal(pieces):
    space = WordSpace(list("abcd"), np.random.default_rng(0).normal(size=(4, 3)))
    try:
        assert -1.000001 <= score_file(space, "".join(pieces).encode()).value <= 1.000001
    except InputError as error:
        assert str(error)
