import unicodedata

import pytest

from cbow_core import Lesson, step
from cbow_core.lesson.editing import change
from cbow_core.lesson.text import split_sentences


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("The cat sat. the dog ran!", ["the cat sat", "the dog ran"]),
        ("one, two\r\nthree", ["one two", "three"]),
        ("don't pay 3.14 _now_", ["don't pay 3.14 now"]),
        ("自然语言处理。很好", ["自然 语言 处理", "很好"]),
        (unicodedata.normalize("NFD", "Tôi thích học_máy"), ["tôi thích học_máy"]),
        ("मैं घर गया। वह आया", ["मैं घर गया", "वह आया"]),
        ("oui\u202f! non", ["oui", "non"]),
        ("I 😀 you", ["i 😀 you"]),
    ],
)
def test_words(text, sentences):
    assert [" ".join(words) for words in split_sentences(text)] == sentences


def test_spaces_keep_everything_as_typed():
    assert split_sentences("The <b>. =1+1\n$x$", "spaces") == (("The", "<b>.", "=1+1"), ("$x$",))


@pytest.mark.parametrize(
    ("keys", "examples"),
    [
        ({"text": "a b. c d"}, ["b→a", "a→b", "d→c", "c→d"]),
        ({"text": "a b c d", "edges": "skip"}, ["ac→b", "bd→c"]),
        ({"text": "a b c", "window": 2}, ["bc→a", "ac→b", "ab→c"]),
        ({"text": "a b c", "edges": "wrap"}, ["cb→a", "ac→b", "ba→c"]),
        ({"text": "a b", "edges": "wrap", "window": 2}, ["bb→a", "aa→b"]),
        ({"text": "a. b", "edges": "wrap"}, []),
    ],
)
def test_examples(keys, examples):
    assert [f"{''.join(each.context)}→{each.target}" for each in Lesson(**keys).all_examples] == examples


# As the first release saved it, with a second dot on the first word's i.
TURKISH = {
    "text": "İki kedi geldi. Sonra iki kedi",
    "vocabulary": ["i\u0307ki", "kedi", "geldi", "sonra", "iki"],
    "w_in": [[-0.3], [-0.7], [-0.3], [-0.8], [0.1]],
    "w_out": [[-0.4, -0.2, -0.2, 0.3, 0.1]],
}


def test_a_new_turkish_lesson_has_one_iki_and_a_stored_one_keeps_its_words_and_numbers():
    assert Lesson(text=TURKISH["text"]).vocabulary == ("iki", "kedi", "geldi", "sonra")
    for stored in (Lesson(**TURKISH), Lesson(**TURKISH | {"vocabulary": None})):
        assert step(stored)["loss"] == pytest.approx(1.400204898089331, rel=1e-14)
        for kept in (Lesson.from_json(stored.to_json()), change(stored, window=2, dim=3)):
            assert list(kept.vocabulary) == TURKISH["vocabulary"]
            assert kept.frequencies == (1, 2, 1, 1, 1)
