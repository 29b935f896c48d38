from pathlib import Path
from unittest import mock

import numpy as np
import pandas as pd
import pytest
from gensim.models import KeyedVectors
from gensim.test.utils import datapath
from hypothesis import given
from hypothesis import strategies as st

from cbow_core import InputError
from cbow_core.vectors.benchmark_files import Pair, Question, read_test
from cbow_core.vectors.evaluation import score_file
from cbow_core.vectors.space import WordSpace
from tests.archives import zipped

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
    with mock.patch("cbow_core.vectors.evaluation.ANALOGY_WORDS", 700):
        score = score_file(ours, (tmp_path / "q").read_bytes())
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
        ",a,b,score\n0,cup,mug,8.5\n1,học,máy,2",
        "score,a,b,\n8.5,cup,mug,0\n2,học,máy,1",
        "7,cup,mug,8.5\n3,học,máy,2",
        ",similarity,word1,word2\n0,8.5,cup,mug\n1,2,học,máy",
        "8.5 cup mug\n2 học máy",
        "s\tcup\tmug\t8.5\nt\thọc\tmáy\t2",
        "cup,mug,8.5\nhọc,máy,2\t",
        "cup\t\tmug\t8.5\nhọc\tmáy\t\t2",
        "cup\tmug\t8.5\t9\t8\nhọc\tmáy\t2\t1\t2\t3",
        "cup\tmug\tN\t8.5\tSYNONYMS\nhọc\tmáy\tV\t2\tNONE",
        "WORD1 WORD2 POS TYPE AVG_SCORE\ncup mug N syn 8.5\nhọc máy V none 2",
        "ID,Word 1,Word 2,PoS,Annotator 1,Annotator 2\n1,cup,mug,nouns,8,9\n2,học,máy,verbs,3,1",
        "w1,w2,rank,score\ncup,mug,1,8.5\nhọc,máy,2,2",
    ],
)
def test_a_similarity_file_as_people_save_it_reads_the_same(text):
    assert read_test(text.encode())[1] == PAIRS


def test_a_row_of_totals_is_no_pair():
    notes, rows = read_test("cup,mug,8.5\nhọc,máy,2\nTotal,,10.5".encode())
    assert rows == PAIRS and "Line 3" in str(notes[0])


def test_a_first_row_that_is_taken_as_a_header_is_named():
    space = WordSpace(list("abc"), np.tri(3))
    assert "header: “a b n/a”" in str(score_file(space, b"a b n/a\na c 1\nb c 2").description)


def test_a_bad_row_is_skipped_counted_and_shown_and_an_archive_is_opened():
    notes, rows = read_test(
        zipped({"README.txt": "a b 1", "about": "Rated pairs", "pairs": "cup mug 8.5\ncup pot\nhọc máy 2"})
    )
    assert rows == PAIRS
    assert list(map(str, notes)) == [
        "From the archive, “pairs” is read.",
        "Rows skipped: 1. Line 2, “cup pot”, does not fit. "
        "A row must be two words and a rating (cup mug 8.5), or four words (man woman king queen).",
    ]


@pytest.mark.parametrize("words", [["cup", "mug", "tea_pot"], ["cup-n", "mug-n", "tea pot-n"]])
def test_parts_of_speech_and_phrases_find_their_vectors(words):
    space = WordSpace(words, np.array([[1, 0], [1, 0.1], [0, 1]]))
    assert score_file(space, b"cup-n,mug-n,9\ncup-n,tea pot-n,1").value == pytest.approx(1)


@pytest.mark.parametrize(
    "text",
    [
        ",type,word1,word2,word3,target\n0,family,man,woman,king,queen\n1,family,he,she,his,her",
        "family man woman king queen\nfamily he she his her",
        "man woman king NN_NNS queen\nhe she his NN_NNS her",
        "d,c,b,a,kind,\nqueen,king,woman,man,family,0\nher,his,she,he,family,1",
        "a,b,c,d\nman,woman,king,queen\nhe,she,his,her",
        "1\tman\twoman\tking\tqueen\n2\the\tshe\this\ther",
    ],
)
def test_an_analogy_file_as_published_reads_the_same(text):
    rows = read_test(text.encode()).rows
    assert [" ".join(row.words) for row in rows] == ["man woman king queen", "he she his her"]


@given(
    st.lists(
        st.tuples(*[st.sampled_from(["cup", "mug", "học"])] * 2, st.floats(0.1, 0.9)), min_size=1, max_size=5
    ),
    st.sampled_from(",;\t "),
    st.booleans(),
    st.booleans(),
)
def test_any_pairs_that_pandas_writes_come_back(pairs, separator, index, header):
    text = pd.DataFrame(pairs, columns=["word1", "word2", "score"]).to_csv(
        sep=separator, index=index, header=header
    )
    assert read_test(text.encode()).rows == pairs


def test_analogy_rows_keep_their_section():
    assert read_test(b"Questions\n: family\nMan,woman,king,queen")[1] == [
        Question(("man", "woman", "king", "queen"), "family")
    ]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no rows"),
        (b"# only this", "no rows"),
        (b"a b\na c\nb c", "Line 1, “a b”"),
        (b"a,b,7,5\nb,c,2,25", "“7,5” could be one rating or two"),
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
