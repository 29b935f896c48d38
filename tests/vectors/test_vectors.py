"""The Python face for vectors, held to gensim."""

import subprocess
import sys

import numpy as np
import pytest
from gensim.models import KeyedVectors

from cbow_core import InputError, Vectors, embed, load_vectors, preset, train
from tests.support import ROOT

WORDS = [f"w{index}" for index in range(40)]
ROWS = (np.random.default_rng(0).normal(size=(40, 6)) * np.arange(1, 41)[:, None]).astype(np.float32)
OURS, GENSIM = Vectors(WORDS, ROWS), KeyedVectors(6)
GENSIM.add_vectors(WORDS, ROWS)


@pytest.mark.parametrize(
    "asked",
    [
        {"positive": "w3"},
        {"positive": ["w3", "w9"], "negative": ["w20"], "topn": 3},
        {"positive": ["w3", "w9"], "negative": "w20", "topn": 100},
        {"negative": ["w1"]},
        {"positive": ["w3", "w3", "w4"]},
        {"positive": [("w3", 2.0), ("w4", -0.5)], "negative": [("w5", 0.3)]},
        {"positive": ROWS[7]},
        {"positive": [ROWS[0], "w8"], "negative": [ROWS[1]]},
        {"positive": "w3", "topn": 0},
    ],
    ids=range(9),
)
def test_most_similar_is_gensims(asked):
    ours, theirs = dict(OURS.most_similar(**asked)), dict(GENSIM.most_similar(**asked))
    assert list(ours) == list(theirs)
    assert ours == pytest.approx(theirs, abs=1e-6)


def test_similarity_and_looking_up():
    assert OURS.similarity("w1", "W2") == pytest.approx(GENSIM.similarity("w1", "w2"), abs=1e-6)
    assert (len(OURS), list(OURS), "w1" in OURS, "x" in OURS) == (40, WORDS, True, False)
    OURS["w1"][:] = 0
    assert OURS["w1"].tolist() == ROWS[1].tolist()


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: OURS.most_similar("w300"), "Try: w30"),
        (lambda: OURS.most_similar(), "at least one word"),
        (lambda: OURS.most_similar(np.ones(5)), "6 numbers"),
        (lambda: Vectors(["a", "a"], [[1], [2]]), "different words"),
        (lambda: Vectors(["a", "b"], [[1, 2]]), "one row"),
        (lambda: Vectors(["a", "b"], [[1], [np.nan]]), "finite"),
        (lambda: preset("kings"), "royals"),
    ],
)
def test_refusals_name_the_cause(ask, message):
    with pytest.raises(InputError, match=message):
        ask()


@pytest.mark.parametrize("name", ["vectors.txt", "vectors.bin"])
def test_saved_vectors_open_here_and_in_gensim(tmp_path, name):
    OURS.save(str(tmp_path / name))
    theirs = KeyedVectors.load_word2vec_format(tmp_path / name, binary=name.endswith("bin"))
    again = load_vectors(tmp_path / name)
    assert theirs.index_to_key == list(again) == WORDS
    assert theirs.vectors.tolist() == [again[word].tolist() for word in WORDS] == ROWS.tolist()
    with pytest.warns(UserWarning, match="first 3"):
        assert list(load_vectors(tmp_path / name, limit=3)) == WORDS[:3]


@pytest.mark.filterwarnings("ignore:Few lines", "ignore:.* of the words are numbers")
def test_embed_says_how_it_read_a_text_and_can_read_it_otherwise(tmp_path):
    (path := tmp_path / "reviews.csv").write_text(
        "label,text\n" + "1,the soup was good\n0,cold tea again\n" * 3
    )
    with pytest.warns(UserWarning, match="only the column “text”"):
        assert "1" not in embed(path, epochs=1)
    with pytest.warns(UserWarning, match="“table” fits this text, but is switched off"):
        assert "label" in embed(path, epochs=1, without="table")


def test_words_may_come_with_the_numbers_of_their_rows():
    assert Vectors({"b": 1, "a": 0}, [[3, 4], [5, 6]])["a"].tolist() == [3, 4]


def test_a_score_is_gensims(tmp_path):
    (tmp_path / "pairs.tsv").write_text("".join(f"w{n}\tw{n + 9}\t{n % 7}\n" for n in range(30)))
    score = OURS.score(tmp_path / "pairs.tsv")
    assert score.value == pytest.approx(GENSIM.evaluate_word_pairs(str(tmp_path / "pairs.tsv"))[1][0])
    assert "30 of 30" in score.description


def test_a_plot_has_a_word_and_its_neighbours_or_the_words_listed():
    neighbours = [word for word, _ in GENSIM.most_similar("w3", topn=15)]
    assert list(OURS.plot("w3").data[0].text) == [*neighbours, "w3"]
    assert list(OURS.plot(["w2", "w1"]).data[0].text) == ["w2", "w1"]
    assert list(Vectors(["<b>", "a"], [[1], [0]]).plot().data[0].text) == ["&#60;b&#62;", "a"]


def test_the_labels_of_words_that_coincide_take_different_sides():
    vectors = Vectors(["cat", "dog", "cow", "tea"], [[1, 0], [1, 0], [1, 0], [0, 1]])
    assert len(set(vectors.plot().data[0].textposition[:3])) == 3


def test_a_runs_vectors_solve_the_presets_analogy():
    run = train(preset("royals"), 100)
    assert run.vectors.most_similar(["king", "woman"], ["man"])[0][0] == "queen"
    assert run.vectors["king"].tolist() == run.w_in.loc["king"].tolist()


def test_embed_takes_the_commands_flags(tmp_path):
    (tmp_path / "text.txt").write_text(
        "The cat drinks milk. The dog drinks milk. We read books.\n" * 50 + "Rare."
    )
    vectors = embed(tmp_path / "text.txt", dim=8, min_count=2, epochs=30)
    assert (vectors["cat"].shape, vectors.most_similar("cat")[0][0]) == ((8,), "dog")
    with pytest.raises(InputError, match="min_count=2"):
        vectors["rare"]
    with pytest.raises(InputError, match="dim"):
        embed(tmp_path / "text.txt", dims=8)


def test_importing_the_package_brings_no_slow_library():
    code = "import sys, cbow_core; print({'numba', 'plotly', 'torch', 'pandas', 'jinja2'} & set(sys.modules))"
    assert (
        subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, cwd=ROOT).stdout
        == "set()\n"
    )
