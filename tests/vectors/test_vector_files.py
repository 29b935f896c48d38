"""Both ways with gensim: it loads what we write, and we load what it writes."""

import io
import json
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from gensim.models import KeyedVectors
from gensim.test.utils import datapath
from hypothesis import example, given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from cbow_core import InputError
from cbow_core.vectors import writing
from cbow_core.vectors.reading import Limits, open_vectors
from cbow_core.vectors.space import WordSpace
from tests.archives import PACKINGS, gzipped, zipped

WORDS = ["the", "học", "自然", "50%", "<b>", "2024"]
VECTORS = np.random.default_rng(0).normal(size=(6, 5)).astype(np.float32) * np.float32([1e-9, 1, 1, 1, 1e4])
SPACE = WordSpace(WORDS, VECTORS)
BOTH = pytest.mark.parametrize("binary", [False, True])


def opened(data, *options):
    space, notes = open_vectors(io.BytesIO(data), *options)
    return space, " ".join(map(str, notes))


def read_vectors(data, *options):
    space, notes = opened(data, *options)
    assert not notes
    return space


def written(write, space=SPACE):
    file = io.BytesIO()
    write(space, file)
    return file.getvalue()


def word2vec(binary, space=SPACE):
    return written(writing.write_binary if binary else writing.write_text, space)


def assert_same(space, words, vectors):
    assert list(space.words) == list(words)
    assert np.array_equal(space.vectors, vectors)


@BOTH
def test_gensim_loads_what_we_write_even_a_word_with_a_space(binary, tmp_path):
    (tmp_path / "v").write_bytes(word2vec(binary, WordSpace(["new york", *WORDS[1:]], VECTORS)))
    loaded = KeyedVectors.load_word2vec_format(tmp_path / "v", binary=binary)
    assert_same(WordSpace(loaded.index_to_key, loaded.vectors), ["new_york", *WORDS[1:]], VECTORS)


@pytest.mark.parametrize("options", [{}, {"binary": True}, {"write_header": False}])
def test_we_load_what_gensim_writes(options, tmp_path):
    theirs = KeyedVectors(5)
    theirs.add_vectors(WORDS, VECTORS)
    theirs.save_word2vec_format(str(tmp_path / "v"), **options)
    assert_same(read_vectors((tmp_path / "v").read_bytes()), WORDS, VECTORS)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("test_glove.txt", {"no_header": True}),
        ("euclidean_vectors.bin", {"binary": True}),
        ("toy-model.vec", {}),
    ],
)
def test_files_from_glove_word2vec_and_fasttext_read_as_in_gensim(name, options):
    theirs = KeyedVectors.load_word2vec_format(datapath(name), **options)
    assert_same(read_vectors(Path(datapath(name)).read_bytes()), theirs.index_to_key, theirs.vectors)


@given(
    arrays(np.float32, st.tuples(st.just(6), st.integers(1, 4)), elements=st.floats(-8, 8, width=32)),
    st.booleans(),
)
@example(np.full((6, 1), 0.01, np.float32), True)  # its first byte is a line break
def test_any_vectors_come_back_exactly(vectors, binary):
    assert_same(read_vectors(word2vec(binary, WordSpace(WORDS, vectors))), WORDS, vectors)


def test_the_projector_gets_rows_of_numbers_and_words_with_no_header():
    assert written(writing.write_projector_metadata).decode().splitlines() == WORDS
    table = io.BytesIO(written(writing.write_projector_vectors))
    assert np.array_equal(np.loadtxt(table, np.float32, delimiter="\t"), VECTORS)


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", " \r\n\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace(" ", "\t").encode(),
        lambda text: text.partition("\n")[2].replace(" ", ", ").replace(" -", " −").encode(),
        lambda text: text.replace("ọ", "o\u0323").rstrip().encode(),
    ],
)
def test_a_text_file_as_people_save_it_reads_the_same(saved):
    assert_same(read_vectors(saved(word2vec(False).decode())), WORDS, VECTORS)


@pytest.mark.parametrize(
    "style", [{}, {"sep": "\t"}, {"sep": ";", "decimal": ","}, {"decimal": ","}], ids=str
)
@pytest.mark.parametrize("header", [True, False, list("vwxyz")], ids=str)
def test_a_table_that_pandas_writes_is_read(style, header):
    words = [*WORDS[:-1], "1,000"]
    assert_same(
        read_vectors(pd.DataFrame(VECTORS, words).to_csv(header=header, **style).encode()), words, VECTORS
    )


@pytest.mark.parametrize("indent", [None, 2])
def test_json_gives_each_word_its_list(indent):
    text = json.dumps(dict(zip(WORDS, VECTORS.tolist(), strict=True)), indent=indent)
    assert_same(read_vectors(text.encode()), WORDS, VECTORS)


def test_short_rows_of_other_scripts_are_not_taken_for_binary():
    assert_same(read_vectors("2 2\n自 1 2\n然 3 4\n".encode()), ["自", "然"], [[1, 2], [3, 4]])


def test_glove_words_may_hold_spaces_and_a_repeated_word_keeps_its_first_vector():
    space, notes = opened(b"a 1 2\n. . . 3 4\na 5 6\n")
    assert_same(space, ["a", ". . ."], [[1, 2], [3, 4]])
    assert "first vector: 1" in notes


def test_an_older_encoding_must_be_named():
    data = "2 1\ncafé 1\nthé 2\n".encode("cp1252")
    with pytest.raises(InputError, match="name its encoding"):
        read_vectors(data)
    assert read_vectors(data, "windows-1252").words == ["café", "thé"]


@BOTH
def test_a_file_cut_anywhere_before_its_last_row_says_so(binary):
    data = word2vec(binary)
    for length in range(4, data.rindex(b"2024")):
        try:
            space, notes = opened(data[:length])
        except InputError as error:
            assert "cut short" in str(error) or "fewer than two" in str(error)
        else:
            assert "promises 6 words" in notes
            assert np.array_equal(space.vectors[:-1], VECTORS[: len(space.words) - 1])


@BOTH
@pytest.mark.parametrize("packing", PACKINGS)
def test_a_packed_file_reads_the_same(binary, packing):
    assert_same(opened(PACKINGS[packing](word2vec(binary)))[0], WORDS, VECTORS)


def test_the_vectors_are_found_among_an_archives_files():
    space, notes = opened(
        zipped({"README": "a 1\nb 2", "meta.json": '{\n"dim": 5\n}', "model.bin": word2vec(True)})
    )
    assert_same(space, WORDS, VECTORS)
    assert "“model.bin”" in notes


@BOTH
def test_a_large_file_is_opened_by_its_first_words_and_read_no_further(binary):
    many = WordSpace(
        [f"w{n}" for n in range(20_000)], np.random.default_rng(0).normal(size=(20_000, 5)).astype("f")
    )
    packed = gzipped(word2vec(binary, many))
    for first, numbers in ((100, 10**9), (None, 500)):
        space, notes = opened(packed, "utf-8", first, Limits(200_000, numbers))
        assert_same(space, many.words[:100], many.vectors[:100])
        assert notes == "Only the first 100 words are opened."
    with pytest.raises(InputError, match="Unpacked"):
        opened(packed, "utf-8", None, Limits(200_000, 10**9))
    space, notes = opened(packed[: len(packed) // 2])
    assert np.array_equal(space.vectors, many.vectors[: len(space.words)])
    assert "archive is cut short" in notes


def raw(*rows):
    return b"%d 2\n" % len(rows) + b"".join(
        word + b" " + np.float32([1, 2]).tobytes() + b"\n" for word in rows
    )


@pytest.mark.parametrize(
    ("data", "note"),
    [
        (raw(b"owl", "猫头".encode()[:-1], "猫".encode()), "Line 3, “猫\ufffd\ufffd”"),
        (raw(b"owl", b" ", "猫".encode()), "Line 3, “ ”"),
        (b"owl 1 2\n\xe7\x8c 1 2\n" + "猫 1 2".encode(), "Line 2, “\ufffd\ufffd”"),
        ("3 2\nowl 1 2\n  1 2\n猫 1 2".encode(), "Line 3, “  1 2”"),
        ("bat 1\nowl 1 2\n猫 1 2".encode(), "Line 1, “bat 1”"),
        ("owl 1 2\nbat nan 2\n猫 1 2".encode(), "Line 2, “bat”"),
        ('{"owl": [1, 2], "bat": [1], "猫": [1, 2]}'.encode(), "“bat”"),
    ],
    ids=range(7),
)
def test_a_bad_row_is_skipped_counted_and_shown(data, note):
    space, notes = opened(data)
    assert_same(space, ["owl", "猫"], [[1, 2], [1, 2]])
    assert notes.startswith("Rows skipped: 1.") and note in notes
    assert notes.endswith("a whole word and 2 finite numbers.")


def test_a_word_with_a_space_in_a_binary_file_gets_no_shifted_numbers():
    space, notes = opened(raw(b"a", b"b", b"new york", b"c", b"d"))
    assert_same(space, "abd", [[1, 2]] * 3)
    assert "Rows skipped: 2." in notes


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "fewer than two"),
        (pickle.dumps({"a": 1}), "pickle"),
        (b"%PDF-1.5", "PDF"),
        (b"Alice was beginning to get very tired\n", "Line 1, “Alice was"),
        (b"a 0,5 0,1\nb 1 2\n", "Line 1"),
        (b"a 1 2\nb 1 2 3\n", "“b 1 2 3”, .* 2 finite numbers"),
        (b"a 1 2\nb nan 2\n", "“b”, .* finite"),
        (b"a 1 2\nb 1e99 2\n", "“b”, .* finite"),
        (b"999999999999 999999\na \x00\x01", "cut short"),
        (b'{"words": ["a", "b"], "vectors": [[1], [2]]}', "JSON must be one object"),
        (b",word,x\n0,a,0.5\n1,b,0.7", "Line 2"),
        (b"a 1 2\n", "fewer than two"),
        (b"a " * 600_000, "far too long"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_by_its_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read_vectors(data)


@given(st.booleans(), st.integers(0, 150), st.integers(0, 8), st.binary(max_size=4))
def test_any_damage_gives_vectors_or_a_refusal(binary, start, length, patch):
    data = word2vec(binary)
    try:
        space, _ = opened(data[:start] + patch + data[start + length :])
    except InputError:
        return
    assert len(space.words) == len(space.vectors)
    assert np.isfinite(space.unit).all()


def test_the_projectors_numbers_are_refused_but_numbered_words_are_not():
    with pytest.raises(InputError, match="numbers but no words"):
        read_vectors(written(writing.write_projector_vectors))
    assert read_vectors(b"1 0.5 2\n2 0.1 3\n").words == ["1", "2"]
