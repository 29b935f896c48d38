import io
import unicodedata

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cbow_core import InputError, Lesson, step
from cbow_core.export import FORMATS
from cbow_core.matrices import with_matrices

LESSON = Lesson(text="Tôi yêu học")
VECTORS = [[0.1, -0.3], [0.4, 2.0], [0.6, 0.9]]
FRAME = pd.DataFrame(VECTORS, index=LESSON.vocabulary)
SHUFFLED = FRAME.iloc[[2, 0, 1]]


def read_matrix(data, lesson, name, encoding="utf-8"):
    return with_matrices(lesson, {name: data}, encoding).weights[name]


def workbook(**sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


@pytest.mark.parametrize("name", ["w_in", "w_out"])
@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize(
    "style", [{}, {"sep": "\t"}, {"sep": ";", "decimal": ","}, {"decimal": ","}], ids=str
)
def test_whatever_pandas_writes_is_read(name, turned, style):
    expected = VECTORS if name == "w_in" else np.transpose(VECTORS).tolist()
    for words in (None, "kept", "numbered"):
        for dimensions in (None, [0, 1], ["dim 1", "dim 2"]):
            frame = {None: FRAME, "kept": SHUFFLED, "numbered": FRAME.reset_index(drop=True)}[words]
            frame = frame.set_axis(dimensions or [0, 1], axis=1)
            index, header = (dimensions, words) if turned else (words, dimensions)
            text = (frame.T if turned else frame).to_csv(index=bool(index), header=bool(header), **style)
            for title in ("", "My weights, week 3\n\n"):
                assert read_matrix((title + text).encode(), LESSON, name).tolist() == expected, title + text


@pytest.mark.parametrize(
    "content",
    [
        SHUFFLED.to_csv().encode("utf-16"),
        SHUFFLED.to_csv(lineterminator="\r\n").encode("utf-8-sig"),
        unicodedata.normalize("NFD", SHUFFLED.to_csv().upper()),
        SHUFFLED.to_csv(index_label="từ"),
        "sep=;\nW_in;;\n;;\n;word;d2;d1;\n;học;0,9;0,6;\n;;;\n;tôi;-0,3;0,1;\n;yêu;2;0,4;\n\nA note;;",
        "x,y,word\n0.6,0.9,học\n0.1,-0.3,tôi\n0.4,2,yêu",
        "word,x,y,note\nhọc,0.6,0.9,ok\ntôi,0.1,-0.3,ok\nyêu,0.4,2,to check",
        "học,tôi,yêu\n-,-,-\n0.6,0.1,0.4\n0.9,-0.3,2",
        "3 2\nhọc 0.6 0.9\ntôi 0.1 -0.3\nyêu 0.4 2",
        "# weights\n1.0e-01 -3.0e-01\n4.0e-01 2.0e+00\n6.0e-01 9.0e-01\n",
        '{"học": [0.6, 0.9], "tôi": [0.1, -0.3], "yêu": [0.4, 2]}',
        workbook(any=[["Title"], [], [None, None, 1, 2], *([None, *row] for row in SHUFFLED.itertuples())]),
        workbook(W_out=[[1, 2]], W_in=VECTORS),
    ],
    ids=range(13),
)
def test_files_as_people_save_them(content):
    assert read_matrix(as_bytes(content), LESSON, "w_in").tolist() == VECTORS


def test_an_older_encoding_must_be_named():
    lesson, data = Lesson(text="自然 语言"), "语言,0.2\n自然,0.1".encode("gbk")
    with pytest.raises(InputError, match="name its encoding"):
        read_matrix(data, lesson, "w_in")
    assert read_matrix(data, lesson, "w_in", "gbk").tolist() == [[0.1], [0.2]]


def test_a_square_matrix_is_turned_only_by_its_labels_or_its_course():
    lesson = Lesson(text="a b")
    assert with_matrices(lesson, {"w_in": b"1 2\n3 4"}, turned=["w_in"]).w_in == ((1, 3), (2, 4))
    assert read_matrix(b"1 2\n3 4", lesson, "w_out").tolist() == [[1, 2], [3, 4]]
    assert read_matrix(b"a 1 2\nb 3 4", lesson, "w_out").tolist() == [[1, 3], [2, 4]]
    assert read_matrix(b"d1 1 2\nd2 3 4", lesson, "w_in").tolist() == [[1, 3], [2, 4]]


@pytest.mark.parametrize("text", ["3 1 2", "nan 2024 a", "A a b", '"x" a,b [1] ; |', "word dim 1.5"])
@pytest.mark.parametrize("objective", ["softmax", "hierarchical_softmax"])
def test_the_products_own_tables_come_back_whatever_the_words(text, objective):
    lesson = Lesson(text=text, tokenizer="spaces", objective=objective)
    for name in ("w_in", "w_out"):
        table = step(lesson)[name]
        for frame in (table, table.T, table.iloc[::-1, ::-1]):
            assert read_matrix(frame.to_csv().encode(), lesson, name).tolist() == table.values.tolist()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("0.1,0.2\n0.3,0.4", "2×2 numbers, which do not fit: the table is 3×2"),
        ("tôi,0.1\nyêu,0.2", "nothing for “học”"),
        ("a,0.1\nb,0.2\nc,0.3", "no “a”. Its labels are: tôi, yêu, học"),
        ("tôi,0.1\nyêu,0.2\nhọc,0.3\ntotal,0.6", "no “total”"),
        ("tôi,0.1\nyêu,0.2\nhọc,0.3\nTôi,0.6", "“tôi” is there twice"),
        ("0.1,0.2\n,0.4\n0.5,0.6", "Row 2, column 1 of the numbers is blank"),
        ("1,0.2\n2,0.4\n3,0.6", "could be labels"),
        ("Week 3\n0,1\n0,4\n0,6", "decimal comma"),
        ("0,1;ok;tôi\n0,4;ok;yêu\n0,6;ok;học", "decimal comma"),
        ("0,1\n0,4\n0,6", "decimal comma"),
        (workbook(a=VECTORS, b=VECTORS), "several sheets"),
        (workbook(a=VECTORS)[:900], "cut short or damaged"),
        (b"\xd0\xcf\x11\xe0", "old or locked"),
        ("0.1,0.2".encode("utf-16-le"), "name its encoding"),
        ("0.1,0.2\n" * 5000, "larger than a matrix"),
        (b"1" * 10_000_001, "10 MB"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "bytes",
)
def test_a_refusal_names_the_matrix_and_the_cause(content, cause):
    with pytest.raises(InputError, match=f"w_in: .*{cause}"):
        read_matrix(as_bytes(content), LESSON, "w_in")


def test_the_lesson_follows_the_files_dimension():
    wider = with_matrices(LESSON, {"w_in": b"5,2,3,4\n5,6,7,8\n9,8,7,6"})
    assert (wider.dim, wider.w_in[2]) == (4, (9, 8, 7, 6))
    assert wider.w_out[:2] == LESSON.w_out
    both = with_matrices(LESSON, {"w_in": b"0.1\n0.2\n0.3", "w_out": b"0.4,0.5,0.6"})
    assert (both.w_in, both.w_out) == (((0.1,), (0.2,), (0.3,)), ((0.4, 0.5, 0.6),))
    with pytest.raises(InputError, match="w_in: 1, w_out: 2"):
        with_matrices(LESSON, {"w_in": b"0.1\n0.2\n0.3", "w_out": FRAME.to_csv().encode()})


CELLS = st.sampled_from(["", "0", "1", "2", "3", "0.5", "tôi", "yêu", "học", "word", "d1", "nan"])
TABLES = st.lists(st.lists(CELLS, max_size=4).map(",".join), max_size=5).map("\n".join)


@given(st.one_of(st.binary(), TABLES.map(str.encode)), st.sampled_from(["w_in", "w_out"]))
def test_any_file_gives_a_lesson_or_a_refusal(data, name):
    try:
        lesson = with_matrices(LESSON, {name: data})
    except InputError:
        return
    assert np.shape(lesson.w_in) == np.shape(lesson.w_out)[::-1] == (3, lesson.dim)


@pytest.mark.parametrize("objective", ["softmax", "hierarchical_softmax"])
def test_an_exported_workbook_gives_its_matrices_back(objective):
    lesson = Lesson(text="the cat sat", dim=3, objective=objective, biases="both")
    workbook = FORMATS["xlsx"].render(step(lesson))
    other = lesson.replace(**dict.fromkeys(lesson.weights), seed=1)
    assert with_matrices(other, dict.fromkeys(lesson.weights, workbook)) == lesson.replace(seed=1)


BIASED = LESSON.replace(biases="both")


@pytest.mark.parametrize(
    "content",
    [
        "0.1,0.4,0.6",
        "0.1\n0.4\n0.6",
        "tensor([0.1, 0.4, 0.6], requires_grad=True)",
        SHUFFLED[0].to_csv(),
        SHUFFLED[0].to_csv(header=False),
        SHUFFLED[0].rename("b_out").to_csv(),
        SHUFFLED[[0]].T.to_csv(index=False),
        FRAME[0].reset_index(drop=True).to_csv(header=False),
    ],
)
def test_a_bias_is_a_row_or_a_column_and_its_words_are_matched(content):
    assert with_matrices(BIASED, {"b_out": content.encode()}).b_out == (0.1, 0.4, 0.6)


def test_a_bias_must_be_whole_at_the_dimension_of_the_matrices_beside_it():
    files = {"b_hidden": b"7,8,9", "w_in": b"5,2,3\n5,6,7\n9,8,7"}
    assert with_matrices(BIASED, files).b_hidden == (7, 8, 9)
    for lesson, content, cause in [
        (BIASED, b"7 8 9", "the table is 1×2"),
        (BIASED, b"7", "the table is 1×2"),
        (BIASED, b"7 8\n9 5", "the table is 1×2"),
        (LESSON, b"7,8", "has no b_hidden"),
    ]:
        with pytest.raises(InputError, match=cause):
            with_matrices(lesson, {"b_hidden": content})
