import numpy as np
import pytest

from cbow_core import InputError
from cbow_core.vectors.space import WordSpace

WORDS = ["can’t", "o'clock", "alice", "queen", "1,000", "well,", "我", "你", "他"]
SPACE = WordSpace(WORDS, np.eye(len(WORDS)))


def test_either_apostrophe_finds_a_word_and_the_typed_one_comes_first():
    assert [SPACE.find(word) for word in ("Can't", "can’t", "o’clock")] == [0, 0, 1]
    assert WordSpace(["it’s", "it's"], np.eye(2)).find("it's") == 1


def test_the_minimum_count_is_blamed_only_where_it_left_words_out():
    with pytest.raises(InputError, match="minimum count of 5"):
        WordSpace(WORDS, SPACE.vectors, min_count=5).find("dodo")
    with pytest.raises(InputError) as refusal:
        SPACE.find("dodo")
    assert "minimum count" not in str(refusal.value)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("alice, queen,dodo , alice", ["alice", "queen", "dodo"]),
        ("我，你、他", ["我", "你", "他"]),
        ("well, 1,000, alice", ["well,", "1,000", "alice"]),
        ("", []),
    ],
)
def test_commas_part_a_list_unless_they_belong_to_a_word(typed, words):
    assert SPACE.listed(typed) == words


@pytest.mark.parametrize("kept", ["阿q", "阿ｑ"])
@pytest.mark.parametrize("typed", ["阿Q", "阿Ｑ", "阿ｑ"])
def test_a_letter_is_found_at_either_width(kept, typed):
    assert WordSpace(["a", kept], np.eye(2)).find(typed) == 1
