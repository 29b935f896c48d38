import json
import re
from contextlib import suppress
from typing import get_args

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cbow_core import InputError, Lesson, step
from cbow_core.lesson import KEYS, links
from cbow_core.lesson.courses import COURSES
from cbow_core.lesson.lesson import CourseName
from tests.support import LOADED, ROOT, VARIANTS, lessons

TREE = {"text": "a b c", "objective": "hierarchical_softmax"}


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"text": " ?! "}, "no words"),
        ({"text": "hello"}, "only one word"),
        ({"text": "hello", "method": "attention"}, "that word has no neighbour"),
        ({"text": "a " * 100_000}, "limit is 20,000"),
        ({"text": " ".join(f"w{n}" for n in range(501))}, "501 words; the limit is 500"),
        ({"text": "a b", "dim": 1000}, "dim is “1000”, but must be at most 100"),
        ({"text": "a b", "window": 0}, "window is “0”, but must be at least 1"),
        ({"text": "a b", "windw": 1}, "Did you mean “window”"),
        ({"text": "a b", "version": 2, "novelty": 1}, "version 2"),
        ({"text": "a b", "edges": "loop"}, "edges is “loop”, but must be one of 'shorten'"),
        ({"text": "a b", "position": 2}, "position is 2"),
        ({"text": "a b", "w_in": [[1, 2]]}, "w_in has the shape 1×2, but must be 2×2"),
        ({"text": "a b", "w_in": [[1, 2], [3]]}, "w_in has the shape 2×1 / 2×2"),
        ({"text": "a b", "w_in": [[1], [float("inf")]]}, "w_in, row 2, column 1"),
        ({"text": "a b", "w_out": [["x", 1]]}, "w_out, row 1, column 1 is “x”"),
        ({"text": "a b", "w_in": [[1], [2e6]]}, "at most 1,000,000"),
        ({"text": "a b", "vocabulary": ["a"]}, "lacks “b”"),
        ({"text": "a b", "vocabulary": ["a", "b", "a"]}, "“a” twice"),
        ({"examples": [{"context": [], "target": "a"}]}, r"examples\[0\].context is empty"),
        (
            {"examples": [{"context": ["a"], "target": "b", "negatives": ["b"]}]},
            "“b” cannot be among the neg",
        ),
        ({"examples": [{"context": ["a"], "target": "b", "negatives": ["z"]}]}, "“z”.*not in the vocabulary"),
        (TREE | {"codes": {"a": "0", "b": "1"}}, "no code for “c”"),
        (TREE | {"codes": {"a": "0", "b": "01", "c": "1"}}, "code of “a” is the start of the code of “b”"),
        (TREE | {"codes": {"a": "00", "b": "01", "c": "10"}}, "branch 11 leads to no word"),
        (TREE | {"codes": {"a": "0", "b": "1x", "c": "11"}}, "“b” the code “1x”"),
        ({"text": "a b", "b_out": [1]}, "b_out has length 1, but must have length 2"),
        ({"text": "a b", "dim": 2, "b_hidden": [1, "x"]}, r"b_hidden\[1\] is “x”"),
        (
            {"text": "a b", "biases": "output", "b_hidden": [1, 2]},
            "b_hidden is given, but biases is “output”",
        ),
        ({"text": "a b", "batch": 0}, "batch is “0”"),
        (TREE | {"b_out": [1, 2, 3]}, "must have length 2"),
        (TREE | {"text": "a a"}, "two different words"),
    ],
)
def test_bad_lessons_are_refused_by_name(keys, message):
    with pytest.raises(InputError, match=message):
        Lesson(**keys)


@given(st.sampled_from(VARIANTS + LOADED).flatmap(lambda variant: lessons(**variant)))
def test_a_saved_lesson_opens_as_it_was(lesson):
    assert Lesson.from_json(lesson.to_json()) == lesson


JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.sampled_from(["a", "b", "", "sum", "0", "\ud800"]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["context", "target", "a"]), inner)
    ),
)


@settings(max_examples=100)
@given(st.dictionaries(st.sampled_from(KEYS), JSON, max_size=2))
def test_any_file_gives_a_working_lesson_or_a_refusal(keys):
    with suppress(InputError):
        assert np.isfinite(step(Lesson.from_json(json.dumps({"text": "a b"} | keys)))["loss"])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_with_a_byte_order_mark(tmp_path, encoding):
    path = tmp_path / "lesson.json"
    path.write_text(
        '{"text": "Tôi học",\r\n"edges": "Wrap", "vocabulary": ["Học", "Tôi"]}', encoding=encoding
    )
    assert Lesson.load(path) == Lesson(text="Tôi học", edges="wrap", vocabulary=["học", "tôi"])


def test_an_older_encoding_is_named_and_never_guessed(tmp_path):
    path = tmp_path / "lesson.json"
    path.write_text('{"text": "自然 语言"}', encoding="gbk")
    with pytest.raises(InputError, match="name its encoding"):
        Lesson.load(path)
    assert Lesson.load(path, "gbk").vocabulary == ("自然", "语言")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'{"text": "a b",}', "line 1, column"),
        (b"[1]", "not a lesson"),
        (b'{"a":' * 10**5, "nested"),
        (b" " * (2 * 10**7 + 1), "20 MB"),
    ],
    ids=["comma", "list", "deep", "large"],
)
def test_broken_files(tmp_path, content, message):
    (tmp_path / "lesson.json").write_bytes(content)
    with pytest.raises(InputError, match=message):
        Lesson.load(tmp_path / "lesson.json")


def test_the_bias_vectors_imply_biases_and_the_other_way_round():
    lesson = Lesson(text="a b", b_hidden=[1, 2, 3])
    assert (lesson.biases, lesson.dim, lesson.b_out) == ("hidden", 3, None)
    assert lesson.replace(b_out=np.zeros(2)).biases == "both"
    other = lesson.replace(biases="output")
    assert (other.b_hidden, len(other.b_out)) == (None, 2)


def test_one_stream_has_windows_across_sentences_and_lines():
    lesson = Lesson(text="a b. c\nd", boundaries="none")
    assert [example.context for example in lesson.all_examples] == [("b",), ("a", "c"), ("b", "d"), ("c",)]


def test_start_values():
    words = {"text": " ".join(f"w{n}" for n in range(100)), "dim": 50}
    tidy, small, uniform, word2vec = (
        Lesson(**words, init=init) for init in ("tidy", "small", "uniform", "word2vec")
    )
    assert set(np.ravel(tidy.w_in)) <= {n / 10 for n in range(-9, 10)}
    assert (np.mean(small.w_in), np.std(small.w_in)) == pytest.approx((0, 0.01), abs=5e-4)
    assert (np.min(uniform.w_out), np.max(uniform.w_out)) == pytest.approx((0, 1), abs=5e-3)
    assert 0.0099 < np.abs(word2vec.w_in).max() <= 0.5 / 50
    assert not np.any(word2vec.w_out)


def test_huffman_codes_are_those_of_the_textbook():
    # The six-letter example of Cormen and others, Introduction to Algorithms, on Huffman codes.
    counts = {"a": 45, "b": 13, "c": 12, "d": 16, "e": 9, "f": 5}
    lesson = Lesson(text=" ".join(word for word, count in counts.items() for _ in range(count)))
    assert lesson.word_codes == ("0", "101", "100", "111", "1101", "1100")


def test_the_manual_describes_every_key():
    manual = (ROOT / "docs" / "lesson-file.md").read_text(encoding="utf-8")
    assert set(KEYS) <= set(re.findall(r"`(\w+)`", manual))


EXTRAS = {"title": "Tuần 3: CBOW", "course": "rong", "epochs": 40, "decay": True, "shuffle": False}


def test_the_title_course_and_training_settings_travel_in_the_file_and_the_link():
    lesson = Lesson(text="a b c", **EXTRAS)
    assert json.loads(lesson.to_json()).items() >= EXTRAS.items()
    assert Lesson.from_json(lesson.to_json()) == links.unpack(links.pack(lesson)) == lesson
    assert lesson.without_extras() == Lesson(text="a b c")
    assert not EXTRAS.keys() & Lesson(text="a b c").model_dump().keys()


def test_a_lesson_can_name_every_course_and_no_other():
    assert get_args(CourseName) == tuple(COURSES)
    with pytest.raises(InputError, match="course is “cs50”, but must be one of"):
        Lesson(text="a b", course="cs50")


@pytest.mark.parametrize(
    ("title", "name"),
    [
        (None, "lesson.json"),
        (" \n", "lesson.json"),
        ("../a/b\\c: d?", "a-b-c-d-lesson.json"),
        ("हिन्दी 第三周", "हिन्दी-第三周-lesson.json"),
        ("x" * 100, "x" * 50 + "-lesson.json"),
    ],
)
def test_the_title_names_a_download(title, name):
    assert Lesson(text="a b", title=title).file_name("lesson.json") == name


@pytest.mark.parametrize("key", ["learning_rate", "window", "architecture", "w_in"])
def test_null_in_a_file_is_refused_by_name(key):
    with pytest.raises(InputError, match=f"^{key} is null"):
        Lesson.from_json(json.dumps({"text": "a b c", key: None}))


def test_null_stands_for_what_a_lesson_can_do_without():
    keys = {"text": "a b c"} | dict.fromkeys(["title", "examples", "what_if", "codes", "b_out"])
    assert Lesson.from_json(json.dumps(keys)) == Lesson(text="a b c")
