import csv
import io

import openpyxl
import pytest

from cbow_core import InputError
from cbow_core.io import read_rows, split_rows
from cbow_core.io.tables import MARKS_OR_SPACES

CLASS_LIST = [["Student", "ID", "Mark"], ["Nguyễn, An", "007", "7,5"], ['Li "Bo"; Jr', "010", ""]]


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_what_csv_writes_comes_back(separator, encoding, quoting):
    csv.writer(file := io.StringIO(), delimiter=separator, quoting=quoting).writerows(CLASS_LIST)
    assert read_rows(file.getvalue().encode(encoding)) == CLASS_LIST


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("0,1;0,3", [["0,1", "0,3"]]),
        ("0,1 0,3", [["0,1", "0,3"]]),
        ("cat 0.1, 0.3", [["cat", "0.1", "0.3"]]),
        ("ice cream,0.1", [["ice cream", "0.1"]]),
        ('"ice cream" 0.1\n\ntea 2', [["ice cream", "0.1"], [], ["tea", "2"]]),
        ('1\t"so he said\n2\tno', [["1", '"so he said'], ["2", "no"]]),
        ('1,"two\nlines"\n2,no', [["1", "two\nlines"], ["2", "no"]]),
    ],
)
def test_the_separator_is_the_one_that_makes_a_table(text, rows):
    assert split_rows(text, MARKS_OR_SPACES) == rows


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def test_a_workbook_gives_its_cells_as_text():
    book = openpyxl.Workbook()
    for row in (["ID", "Mark"], ["007", 7.5], [], [12, None]):
        book.active.append(row)
    book.active["A4"].number_format = "000"
    book.create_sheet("Empty")
    assert read_rows(saved(book)) == [["ID", "Mark"], ["007", "7.5"], [], ["012"]]
    book["Empty"]["A1"] = "=1+1"
    with pytest.raises(InputError, match="Cell A1 of the sheet “Empty” holds a formula"):
        read_rows(saved(book))
    book["Empty"]["A1"] = 2
    with pytest.raises(InputError, match=r"several sheets \(Sheet, Empty\)"):
        read_rows(saved(book))
