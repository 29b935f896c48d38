import bz2
import subprocess
import sys
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cbow_core import InputError
from cbow_core.io.archives import members
from tests.archives import PACKINGS, gzipped, tarred, zipped
from tests.support import ROOT

LIMIT = 1_000_000


def test_members_keep_their_names_and_junk_is_left_out():
    inner = zipped({"b.json": "2"})
    workbook = zipped({"[Content_Types].xml": "", "xl/workbook.xml": ""})
    files = {"class/": "", "class/ho\u0323c.json": "1", "class\\w.xlsx": workbook, "7.zip": inner}
    junk = ["__MACOSX/class/._a.json", "class/.DS_Store", "class/~$w.xlsx", "Thumbs.db", ".git/HEAD"]
    assert members(zipped(files | dict.fromkeys(junk, "x")), LIMIT, "all.zip") == [
        ("class/học.json", b"1", None),
        ("class/w.xlsx", workbook, None),
        ("7.zip/b.json", b"2", None),
    ]
    assert members(workbook, LIMIT, "w.xlsx") == [("w.xlsx", workbook, None)]
    assert members(gzipped(b"1"), LIMIT, "a.csv.gz") == [("a.csv", b"1", None)]
    assert members(gzipped(tarred({"./d/a": b"1", "./._a": b"x"})), LIMIT) == [("d/a", b"1", None)]


def test_a_member_that_cannot_be_read_leaves_the_others():
    damaged = zipped({"a": "owls", "b": "mice"}, zipfile.ZIP_STORED).replace(b"owls", b"bats")
    first, second = members(damaged, LIMIT)
    assert "damaged" in str(first.problem)
    assert second == ("b", b"mice", None)
    assert "unusual compression" in str(members(zipped({"a": "owls"}, zipfile.ZIP_BZIP2), LIMIT)[0].problem)


@given(st.binary(max_size=200).map(b"text".__add__), st.sampled_from(list(PACKINGS)))
def test_what_was_packed_comes_back(data, packing):
    assert [member.data for member in members(PACKINGS[packing](data), LIMIT)] == [data]


@given(st.sampled_from(list(PACKINGS)), st.integers(0, 400), st.integers(0, 400), st.binary(max_size=4))
def test_any_damage_gives_files_within_the_limit_or_a_refusal(packing, start, length, patch):
    data = PACKINGS[packing](b"owls hunt mice " * 9)
    try:
        found = members(data[:start] + patch + data[start + length :], LIMIT)
    except InputError as error:
        assert "damaged" in str(error) or "password" in str(error) or "limit" in str(error)
    else:
        assert sum(len(member.data) for member in found) <= LIMIT


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (gzipped(b"owls hunt mice")[:-6], "cut short"),
        (zipped({"a": "owls"})[:-6], "cut short"),
        (zipped(dict.fromkeys("abcd", "")), "limit of 3 files"),
        (zipped(dict.fromkeys("ab", gzipped(bytes(LIMIT - 1)))), "limit of 1 MB"),
    ],
    ids=range(4),
)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        members(data, LIMIT, most_files=3)


CAPPED = """
import resource, sys, psutil
from cbow_core.io.archives import InputError, members
cap = psutil.Process().memory_info().vms + 40_000_000
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
for path in sys.argv[1:]:
    try:
        members(open(path, "rb").read(), 10_000_000)
    except InputError as error:
        print(error)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_ten_times_the_limit_is_refused_with_less_memory_than_it_would_take(tmp_path):
    megabyte = b"a " * 500_000
    bombs = {
        "gz": gzipped(megabyte) * 100,
        "bz2": bz2.compress(bytes(1_000_000)) * 100,
        "zip": zipped({"a": megabyte * 100}),
    }
    for name, bomb in bombs.items():
        (tmp_path / name).write_bytes(bomb)
    command = [sys.executable, "-c", CAPPED, *(tmp_path / name for name in bombs)]
    said = subprocess.check_output(command, cwd=ROOT, text=True)
    assert said.splitlines() == ["Unpacked, the file is larger than the limit of 10 MB."] * 3


def test_names_in_an_old_encoding_lose_no_file():
    """The last byte of 誠 in GBK is that of a backslash."""
    data = zipped({"AAAA.json": "1", "BBBB.json": "2"})
    data = data.replace(b"AAAA", "学甲".encode("gbk")).replace(b"BBBB", "学誠".encode("gbk"))
    assert [member.data for member in members(data, LIMIT)] == [b"1", b"2"]
    assert [member.name for member in members(data, LIMIT, encoding="gbk")] == ["学甲.json", "学誠.json"]
