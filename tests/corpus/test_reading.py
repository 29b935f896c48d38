import codecs
import lzma
import tracemalloc
import unicodedata
from collections import Counter
from unittest import mock

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from cbow_core import InputError
from cbow_core.lesson.text import split_sentences
from tests.archives import zipped
from tests.corpus.support import corpus_of, sentences_of

PIECES = [
    "The",
    "cat",
    "don't",
    "3.5",
    "_very_",
    "học",
    "自然语言",
    "处理",
    "ΟΔΟΣ",
    "ภาษาไทย",
    "🙂",
    "a-b",
    "<b>",
]
MARKS = [" ", " ", "\t", ". ", "!", "。", "，", ", ", "\n", "\r\n", "\r", "\n \n", "\u2028", "\u3000", "\xa0"]
TEXTS = st.lists(st.sampled_from(PIECES + MARKS), max_size=30).map(lambda pieces: "so " + "".join(pieces))


def read(text, **options):
    return sentences_of(corpus_of(text, **options))


@given(TEXTS, st.sampled_from(["words", "spaces"]))
def test_one_sentence_a_line_reads_as_a_lesson_does(text, tokenizer):
    assert read(text, tokenizer=tokenizer, lines=True) == split_sentences(text, tokenizer)


@given(st.text("-\"'([“‘", max_size=3), st.text("-\"'),.:;!?]”’", max_size=3))
def test_a_word_in_punctuation_reads_as_in_a_lesson(before, after):
    text = f"a {before}Word{after} b"
    assert read(text) == split_sentences(text)


@given(TEXTS, st.booleans(), st.integers(1, 9))
@example("自然语\n言\r\n\r\n处理 a\n\nb", False, 3)
def test_the_size_of_a_block_changes_nothing(text, lines, size):
    whole = read(text, lines=lines)
    with mock.patch("cbow_core.io.text.BLOCK_BYTES", size):
        assert read(text, lines=lines) == whole


def test_wrapped_lines_are_joined_and_a_blank_line_ends_a_sentence():
    text = "Chapter one\n\nThe cat\nsat. It\nslept"
    assert read(text) == (("chapter", "one"), ("the", "cat", "sat"), ("it", "slept"))
    assert read(text, tokenizer="spaces") == (("Chapter", "one"), ("The", "cat", "sat.", "It", "slept"))


@pytest.mark.parametrize(
    "spelling", ["don’t ﬁnd", "don't fi\xadnd", "do\u200en't find\u200f", "\ufeffDon’t find"]
)
def test_a_typesetters_marks_make_no_new_word(spelling):
    assert read(f"We {spelling}") == (("we", "don't", "find"),)


def test_a_title_ends_no_sentence():
    assert read("Mr. Owl met “Dr. Bat”. It took 5 ms. Then") == (
        ("mr", "owl", "met", "dr", "bat"),
        ("it", "took", "5", "ms"),
        ("then",),
    )


def test_a_chinese_word_broken_by_wrapping_is_mended():
    assert read("自然语\n言处理") == (("自然", "语言", "处理"),)
    assert read("自然\n语言", tokenizer="spaces") == (("自然", "语言"),)


def test_words_are_ordered_by_count_then_by_appearance():
    corpus = corpus_of("c b a a b d")
    assert (corpus.words.tolist(), corpus.counts.tolist(), corpus.tokens) == (list("bacd"), [2, 2, 1, 1], 6)
    assert corpus.vocabulary_size(2) == 2


@pytest.mark.parametrize(("sentence", "times"), [("the quick fox ", 30_000), ("自然语言处理。", 12_000)])
def test_one_huge_line_is_read_in_blocks_with_no_word_cut(sentence, times):
    corpus = corpus_of(sentence * times)
    counts = dict(zip(corpus.words, corpus.counts, strict=True))
    assert counts == Counter(split_sentences(sentence)[0] * times)


def test_memory_follows_the_ids_and_not_the_text():
    data = b"extraordinarily uncharacteristic " * 200_000
    tracemalloc.start()
    corpus = corpus_of(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert corpus.ids.nbytes < peak < 0.75 * len(data)


def test_an_endless_word_is_no_word():
    assert read("a " + "x" * 5_000 + " b") == (("a", "b"),)


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: unicodedata.normalize("NFD", text.upper()).encode(),
    ],
)
def test_a_file_as_people_save_it_reads_the_same(saved):
    assert read(saved("Tôi học\nmáy.\n\nhết")) == (("tôi", "học", "máy"), ("hết",))


def test_an_older_encoding_must_be_named():
    data = "自然语言处理".encode("gbk")
    with pytest.raises(InputError, match="name its encoding"):
        read(data)
    assert read(data, encoding="gbk") == (("自然", "语言", "处理"),)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no words"),
        (b" \n... 12\x00", "not utf-8 text"),
        (b" \n... --\n", "no words"),
        (b"%PDF-1.7\n\xe2\xe3", "PDF"),
        (zipped({"[Content_Types].xml": "", "word/document.xml": "a text"}), "docx"),
        (lzma.compress(b"a text"), "compressed"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "picture"),
    ],
)
def test_what_is_not_a_text_is_refused_by_its_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read(data)


@given(st.binary(max_size=60) | st.text(max_size=60).map(lambda text: text.encode(errors="ignore")))
def test_any_bytes_give_a_corpus_or_a_refusal(data):
    try:
        corpus = corpus_of(data)
    except InputError:
        return
    assert all(corpus.words)
    assert (corpus.ids >= 0).sum() == corpus.tokens > 0
