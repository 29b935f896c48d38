import codecs
import io
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cbow_core import InputError
from cbow_core.io import decode, is_undecodable
from tests.archives import zipped


@pytest.mark.parametrize(
    ("name", "text"),
    [
        *((name, "café au lait") for name in ("latin-1", "cp850", "mac_roman", "utf-8-sig", "UTF_8")),
        *((name, "猫が庭にいる①") for name in ("cp932", "utf_16", "utf-16-be")),
        *((name, "自然语言") for name in ("cp936", "gb18030", "gbk")),
        ("cp949", "고양이"),
    ],
)
def test_pythons_names_mean_what_they_mean_in_python(name, text):
    assert decode(text.encode(name), name) == text


def test_a_browsers_names_keep_their_meaning():
    assert decode(b"don\x92t", "iso-8859-1") == "don’t"
    assert decode(b"\xa1", "windows-874") == "ก"


def test_a_byte_order_mark_overrules_the_name_and_lines_end_alike():
    assert decode(codecs.BOM_UTF16_BE + "é\r\nb\rc".encode("utf-16-be"), "gbk") == "é\nb\nc"


@pytest.mark.parametrize("name", ["", "klingon", "base64", "rot13", "zlib", "a\0", "\ud800"], ids=ascii)
def test_other_names_are_refused(name):
    with pytest.raises(InputError, match="is not an encoding"):
        decode(b"text", name)


def saved(array):
    np.save(file := io.BytesIO(), array)
    return file.getvalue()


NO_TEXTS = {
    "NumPy": saved(np.eye(2)),
    "workbook": zipped({"[Content_Types].xml": "", "xl/workbook.xml": ""}),
    "pickle": pickle.dumps({"a": 0.5}),
    "picture": b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR",
    "Parquet": b"PAR1\x15\x04\x15\xb0\x01",
    "PDF": b"%PDF-1.7",
}


@pytest.mark.parametrize("kind", NO_TEXTS)
def test_a_format_that_is_not_text_is_named(kind):
    with pytest.raises(InputError, match=kind) as refusal:
        decode(NO_TEXTS[kind])
    assert not is_undecodable(refusal.value)


@pytest.mark.parametrize("saved_as", ["cp1252", "utf-16-le", "utf-32"])
def test_a_text_in_another_encoding_is_asked_about(saved_as):
    with pytest.raises(InputError, match="name its encoding") as refusal:
        decode("cafe au lait é".encode(saved_as))
    assert is_undecodable(refusal.value)


@given(st.binary(max_size=30), st.sampled_from(["utf-8", "utf_16", "cp932", "latin-1", "iso2022_jp"]))
def test_any_bytes_give_text_or_a_refusal(data, name):
    try:
        assert b"\0" not in decode(data, name).encode()
    except InputError as error:
        assert str(error).startswith("The file ")
