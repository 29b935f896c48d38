from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cbow_core import InputError, Lesson
from cbow_core.checking.practice import Size
from cbow_core.checking.series import Series, read_number
from tests.support import ADDITIONS, VARIANTS

ON_SHOW = Lesson(text="x y z", architecture="skipgram", learning_rate=3)


def opened(number, on_show=ON_SHOW):
    series, place = read_number(number, on_show)
    return series.problem(place)


# Sheets are printed with these, so they must never change. The seeds are those of the first release.
@pytest.mark.parametrize(
    ("number", "text", "seed"),
    [
        ("0-2", "cats like boats", 3865820186434559),
        ("7-3-w5-d3-c2-sg-hs", "small children like shiny stones", 1443451792039570),
        (" 7 – 3 – W4-NS", "small children like kites", 5952887026243798),
    ],
)
def test_a_number_opens_the_sheet_that_the_first_release_printed_in_that_place(number, text, seed):
    assert (opened(number).text, opened(number).seed) == (text, seed)


@settings(max_examples=15, derandomize=True, deadline=None)
@given(
    st.integers(-5, 10**20),
    st.builds(Size, st.integers(3, 8), st.integers(1, 6), st.integers(1, 3)),
    st.sampled_from(VARIANTS),
    st.sampled_from(ADDITIONS),
    st.fixed_dictionaries({"learning_rate": st.floats(0, 1e6), "negative": st.integers(1, 5)}),
)
def test_a_sheets_number_opens_that_sheet_whatever_is_on_show(seed, size, variant, additions, amounts):
    series = Series(seed, size, variant | additions | amounts)
    assert opened(series.number(2)) == series.problem(2)


def test_a_sheet_on_ones_own_text_opens_only_on_that_text():
    series = Series(4, like=Lesson(text="one two three", combine="sum"))
    assert opened(series.number(2), series.problem(1)) == series.problem(2)
    with pytest.raises(InputError, match="another text"):
        opened(series.number(2))


@pytest.mark.parametrize(
    "number", ["", "0-0", "0-501", "0-1-w9", "0-1-w4.5", "0-1-sg-sg", "0-1-zz", "0-1-b0"]
)
def test_other_numbers_are_refused(number):
    with pytest.raises(InputError):
        read_number(number, ON_SHOW)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.text("0123456789-.wdckbrtsg²٣ ", max_size=8))
def test_any_ending_is_refused_or_spelt_back_to_the_same_series(ending):
    with suppress(InputError):
        series, place = read_number(f"1-1-{ending}", ON_SHOW)
        assert read_number(series.number(place), ON_SHOW)[0].number(place) == series.number(place)
