"""Matrices as programs print and save them."""

import contextlib
import io
import json
import pickle

import numpy as np
import pandas as pd
import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from cbow_core import InputError, Lesson
from cbow_core.matrices import named_in, place_block, with_matrices, with_titled
from tests.archives import PACKINGS, zipped
from tests.matrices.test_files import read_matrix, workbook

LESSON = Lesson(text="owl bat fox")
W_IN, W_OUT = ((0.3, -0.6), (0.9, 0.1), (-0.2, 0.5)), ((0.1, 0.2, 0.3), (0.4, 0.5, 0.6))
ARRAY, FRAME = np.array(W_IN), pd.DataFrame(W_IN, index=pd.Index(LESSON.vocabulary, name="word"))
SHUFFLED = [(2, "fox"), (0, "owl"), (1, "bat")]
ROWS, OUT_ROWS = "0.3 -0.6\n0.9 0.1\n-0.2 0.5\n", "0.1 0.2 0.3\n0.4 0.5 0.6\n"
FLAT = FRAME.set_axis(["x", "y"], axis=1).reset_index()
R = "     [,1] [,2]\n[1,]  0.3 -0.6\n[2,]  0.9  0.1\n[3,] -0.2  0.5\n"
SHAPES = ["3 2", "3x2", "(3, 2)", "W1.shape = (3, 2)", "torch.Size([3, 2])", "3×2 Matrix{Float64}:", "# 3 2"]


def pasted(text, lesson=LESSON):
    matrix = np.full((3, 2), np.nan)
    for at, cell in place_block(text, [lesson.vocabulary, ["1", "2"]]).items():
        matrix[at] = cell
    return matrix


def both_ways(text):
    return [tuple(map(tuple, each)) for each in (pasted(text), read_matrix(text.encode(), LESSON, "w_in"))]


@pytest.mark.parametrize("shape", SHAPES)
def test_a_shape_is_never_a_row(shape):
    for matrix in (ROWS, ROWS.replace(" ", ","), f"{ARRAY}\n", f"{FRAME}\n"):
        assert both_ways(f"{shape}\n{matrix}") == [W_IN] * 2, matrix
    assert both_ways(ROWS + shape) == [W_IN] * 2


def test_a_row_that_could_be_a_shape_is_kept_among_whole_numbers_and_else_asked_about():
    assert both_ways("2 2\n5 1\n4 7") == [((2, 2), (5, 1), (4, 7))] * 2
    with pytest.raises(InputError, match=r"“2, 2” could be .* the matrix's shape"):
        pasted("2 2\n0.5 0.1\n0.4 0.7")


@pytest.mark.parametrize(
    "text",
    [
        f"{ARRAY.shape} {ARRAY}",
        f"[1] 3 2\n{R}",
        "## " + R.strip("\n").replace("\n", "\n## "),
        str(FRAME),
        str(FRAME.T.rename_axis("dim")),
        FRAME.rename_axis(None).T.to_string(line_width=14),
        str(FLAT.iloc[[2, 0, 1]]),
        FLAT.iloc[[2, 0, 1]].to_csv(),
        FLAT.reset_index().to_csv(),
        FLAT.assign(note="fine")[["note", "x", "word", "y"]].to_csv(),
        FLAT.assign(id=[0.0, 1.0, 2.0]).to_csv(index=False),
        f"```text\r{ROWS}```",
        FLAT.assign(count=[7, 4, 4]).to_csv(index=False),
        "Week 3\n" + FLAT.reset_index()[["word", "index", "x", "y"]].iloc[::-1].to_csv(index=False),
        '"V1" "V2"\n"fox" -0.2 0.5\n"owl" 0.3 -0.6\n"bat" 0.9 0.1',
        "W =\n\n   1.0e+02 *\n\n  0.003 -0.006\n  0.009  0.001\n -0.002  0.005\n",
        "W =\n\n 1.0e-01 *\n\n Columns 1 through 2\n\n 3.0 9.0\n -6.0 1.0\n\n Column 3\n\n -2.0\n 5.0\n",
        *(
            start + "\n".join(line.format(word, *W_IN[at]) for at, word in SHUFFLED) + end
            for start, line, end in [
                ("", "{} = np.array([{}, {}])", ""),
                ("import numpy as np\n\n", "v_{} = torch.tensor([{}, {}], dtype=torch.float32)", ""),
                ("", "{}_vec = ({}, {})", ""),
                ("", 'E["{}"] = [{}, {}]', ""),
                ("", "v({}) = [{} {}];", ""),
                ("", "{} <- c({}, {})", ""),
                ("W = {\n", "    '{}': array([{}, {}]),", "\n}"),
                ("[", '{{"word": "{}", "vector": [{}, {}]}},', "]"),
                ("[", '("{}", [{}, {}]),', "]"),
                ("[", '["{}", {}, {}],', "]"),
                ("[\n", "  [{1}, {2}],  # {0}", "\n]"),
                ("# 3 words\nW_in = np.array([  # inputs\n", "  [{1}, {2}],  # the vector of '{0}'", "\n])"),
                ("const w = [\n", "  // {}\n  [{}, {}],", "\n];"),
                ("W = [", "{1} {2}; % {0}", "\n]"),
                ("\\begin{bmatrix}\n", "{1} & {2} \\\\ % {0}", "\n\\end{bmatrix}"),
                ("", "{1} {2}  # {0}", ""),
                ("", "{1}, {2}, # {0}", ""),
                ("", "{1},{2} # {0}", ""),
                ("", "{1}\t{2}\t{0}", ""),
                ("", "{}: {}, {}", ""),
                ("", "{}\t{} {}", ""),
                ("", "{} → {} {}", ""),
            ]
        ),
        "W[2] = [-0.2, 0.5]\nW[0] = [0.3, -0.6]\nW[1] = [0.9, 0.1]",
        '"word" "V1" "V2"\n"1" "fox" -0.2 0.5\n"2" "owl" 0.3 -0.6\n"3" "bat" 0.9 0.1',
        "id,1,2,3\nd2,-0.6,0.1,0.5\nd1,0.3,0.9,-0.2",
        " d2 d1 word\n0 0.5 -0.2 fox\n1 -0.6 0.3 owl\n2 0.1 0.9 bat",
        " | d2 | d1 | word\n0 | 0.5 | -0.2 | fox\n1 | -0.6 | 0.3 | owl\n2 | 0.1 | 0.9 | bat",
        "word;;0;1\nfox;0;-0.2;0.5\nowl;1;0.3;-0.6\nbat;2;0.9;0.1",
        "word,d2,d1,\nfox,0.5,-0.2,ok\nowl,-0.6,0.3,ok\nbat,0.1,0.9,ok",
        "# fox owl bat\n-0.2 0.3 0.9\n0.5 -0.6 0.1",
        "vocab = ['owl', 'bat', 'fox']\nW = [[0.3, -0.6],  # changed today\n [0.9, 0.1], [-0.2, 0.5]]",
    ],
    ids=lambda text: text[:25],
)
def test_a_printout_gives_the_same_pasted_and_as_a_file(text):
    assert both_ways(text) == [W_IN] * 2


@pytest.mark.parametrize("title", ["W_in (3x2)", "The vectors (week 3)", "Weights\n"])
@pytest.mark.parametrize("separator", " ;\t")
def test_a_title_takes_no_column_of_whole_numbers_for_row_numbers(title, separator):
    assert both_ways(f"{title}\n" + "8 3\n3 8\n5 5".replace(" ", separator)) == [((8, 3), (3, 8), (5, 5))] * 2


def test_a_transposing_mark_counts():
    square = Lesson(text="a b")
    for text in (b"np.array([[5, 6], [7, 8]]).T", rb"$\begin{bmatrix}5&6\\7&8\end{bmatrix}^\top$"):
        assert read_matrix(text, square, "w_in").tolist() == [[5, 7], [6, 8]]


def saved(save, *plain, **named):
    save(file := io.BytesIO(), *plain, **named)
    return file.getvalue()


def unworked():
    """XlsxWriter stores 0 for each formula."""
    with xlsxwriter.Workbook(file := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        for place, row in enumerate(W_IN):
            sheet.write_row(place, 0, [row[0], f"=A{place + 1}*2"])
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"np.array([[3, -6], [9, 1], [-2, 5]]) / 10", "factor “/ 10”"),
        (rb"W = \frac{1}{10}\begin{bmatrix}3&-6\\9&1\\-2&5\end{bmatrix}", "factor"),
        (b"fox,2,-0.2,0.5\nowl,0,0.3,-0.6\nbat,1,0.9,0.1", "“2, 0, 1” could be labels"),
        (workbook(a=[[0.3, "=A1*2"], [0.9, "=A2*2"], [-0.2, "=A3*2"]]), "Cell B1 .* no stored value"),
        (unworked(), "Cell B1 .* no stored value"),
        (saved(np.save, np.array([{"a": 1}])), "other than one matrix"),
        (saved(np.save, np.ones((2, 3, 2))), "other than one matrix"),
        (saved(np.save, ARRAY)[:-9], "damaged"),
        (
            saved(np.save, ARRAY).replace(b"(3, 2), }" + b" " * 14, b"(99999999, 99999999), }"),
            "larger|damaged",
        ),
        (saved(np.save, np.ones((5000, 2))), "larger than a matrix"),
        (saved(np.savez, ARRAY, ARRAY), "must hold one matrix"),
        (b",owl,bat,fox\n1,0.1,0.2,\n2,0.4,0.5,", "could be labels"),
        (b"0,1\n0.3,-0.6\n0.9,0.1", "a header, a row may be missing"),
        (b"# fox, owl, bat\n[[-0.2, 0.5], [0.3, -0.6], [0.9, 0.1]]", "belong to “fox, owl, bat”"),
        (b'{"words": ["fox", "owl", "bat"], "w": [[-0.2, 0.5], [0.3, -0.6], [0.9, 0.1]]}', "belong to"),
        (b"[[-0.2, 0.5],  # fox\n [0.3, -0.6],\n [0.9, 0.1]]", "belong to “fox”"),
        (b"  d2 d1\n1 fox 0.5 -0.2\n2 owl -0.6 0.3\n3 bat 0.1 0.9", "belong to “d2, d1”"),
        (b"cat = [-0.2, 0.5]\nowl = [0.3, -0.6]\nbat = [0.9, 0.1]", "no “cat”"),
        (b"owl,0.3,x\nbat,0.9,y\nfox,-0.2,z", "“x”"),
        (pickle.dumps(ARRAY), "pickle"),
        (f"W_in\n{ROWS}W_out\n{OUT_ROWS}W_in\n{ROWS}".encode(), "Two tables have the title w_in"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_would_be_misread_is_refused(content, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        read_matrix(content, LESSON, "w_in")
    assert "encoding" not in str(refusal.value)


def test_formulas_with_stored_values_are_read():
    with xlsxwriter.Workbook(file := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        for (row, column), value in np.ndenumerate(W_IN):
            sheet.write_formula(row, column, f"={value}", None, value)
    assert with_matrices(LESSON, {"w_in": file.getvalue()}).w_in == W_IN


@given(
    arrays(
        st.sampled_from(["<f8", ">f8", "i2"]),
        array_shapes(min_dims=1, max_dims=1, max_side=4).map(lambda shape: (3, *shape)),
        elements=st.integers(-3, 3),
    )
)
def test_any_saved_array_comes_back_though_its_numbers_look_like_labels(array):
    assert np.array_equal(read_matrix(saved(np.save, array), LESSON, "w_in"), array)


@pytest.mark.parametrize("pack", [bytes, *PACKINGS.values()])
def test_an_array_or_a_text_may_be_packed(pack):
    for data in (saved(np.save, np.asfortranarray(ARRAY, np.float32)), ROWS.encode()):
        assert with_matrices(LESSON, {"w_in": pack(data)}).w_in == W_IN


BESIDE = [["W_in", "", "", "", "W_out"], ["owl", 0.3, -0.6, "", "", "owl", "bat", "fox"]]
BESIDE += [["bat", 0.9, 0.1, "", 1, 0.1, 0.2, 0.3], ["fox", -0.2, 0.5, "", 2, 0.4, 0.5, 0.6]]
TITLED = [
    f"W_out\n{OUT_ROWS}W_in\n{ROWS}",
    f"Homework: W_in and W_out\n\nInput matrix (3x2):\n{ROWS}\nOutput matrix (2x3):\n{OUT_ROWS}",
    f"W1 = {ARRAY!r}\nW2 = {np.array(W_OUT)!r}",
    json.dumps({"w_in": W_IN, "w_out": W_OUT}),
    "W_in;1;2;\nowl;0,3;-0,6;\nbat;0,9;0,1;\nfox;-0,2;0,5;\n;;;\nW_out;owl;bat;fox\n1;0,1;0,2;0,3\n2;0,4;0,5;0,6",
    "\n".join("\t".join(map(str, row)) for row in BESIDE),
    ",W_in,,W_out,\nfox,-0.2,0.5,0.3,0.6\nowl,0.3,-0.6,0.1,0.4\nbat,0.9,0.1,0.2,0.5",
]


@pytest.mark.parametrize("content", [*TITLED, workbook(a=BESIDE)], ids=range(len(TITLED) + 1))
def test_titled_matrices_on_one_sheet_come_together(content):
    both, data = (
        LESSON.replace(w_in=W_IN, w_out=W_OUT),
        content if isinstance(content, bytes) else content.encode(),
    )
    assert named_in(data, LESSON) == ["w_in", "w_out"]
    assert with_matrices(LESSON, {"w_in": data}) == with_matrices(LESSON, {"w_out": data}) == both
    assert content is data or with_titled(LESSON, content) == both


def test_a_file_of_its_own_leads_and_a_titled_bias_is_switched_on():
    sheet = f"{TITLED[0]}b_out\n0.7 0.8 0.9".encode()
    lesson = with_matrices(LESSON, {"w_in": sheet, "w_out": b"5 5 5\n6 6 6"})
    assert (lesson.w_in, lesson.w_out, lesson.b_out) == (W_IN, ((5, 5, 5), (6, 6, 6)), (0.7, 0.8, 0.9))


def test_words_that_look_like_titles_stay_words():
    lesson = Lesson(text="w1 w2 w_in w_out")
    text = "w_out 0.4\nw_in 0.3\nw2 0.2\nw1 0.1"
    assert with_titled(lesson, text) is None
    assert with_matrices(lesson, {"w_in": text.encode()}).w_in == ((0.1,), (0.2,), (0.3,), (0.4,))


def test_a_file_names_its_matrices_in_many_ways():
    for data in (
        saved(np.savez, w_out=W_OUT, w_in=W_IN),
        zipped({"W_in.csv": ROWS, "W_out.csv": OUT_ROWS}),
        workbook(W_in=W_IN, W_out=W_OUT),
        workbook(W2=W_OUT, W1=W_IN),
        saved(np.savez, W1=W_IN, W2=W_OUT),
    ):
        lesson = with_matrices(LESSON, dict.fromkeys(named_in(data, LESSON), data))
        assert (lesson.w_in, lesson.w_out) == (W_IN, W_OUT)
    assert named_in(f"W_out\n{OUT_ROWS}".encode(), LESSON) == ["w_out"]
    assert named_in(ROWS.encode(), LESSON, file_name="my W_out (2).csv") == ["w_out"]
    for text in (ROWS, f"W =\n{ROWS}", f"grad_W_in\n{ROWS}", f"W_in and W_out\n{ROWS}"):
        assert named_in(text.encode(), LESSON, file_name="win.csv") == []


PIECES = [
    "W_in",
    "W_out",
    "b1",
    "W",
    "\n",
    "\n",
    "\n  ",
    ",",
    "\t",
    " ",
    "0.5",
    "2",
    "3",
    "[",
    "]",
    "owl",
    "=",
]
PIECES += ["1.0e-03 *", "Column 3", "3x2", "##", ROWS, OUT_ROWS]


@given(
    st.lists(st.sampled_from(PIECES), max_size=14).map("".join), st.integers(0, 130), st.binary(max_size=3)
)
def test_any_titles_or_damage_give_a_lesson_or_a_refusal(text, place, patch):
    array = saved(np.save, ARRAY)
    for data in (text.encode(), array[:place] + patch + array[place + len(patch) :]):
        with contextlib.suppress(InputError):
            lesson = with_matrices(LESSON, dict.fromkeys(named_in(data, LESSON) or ["w_in"], data))
            assert np.shape(lesson.w_in) == np.shape(lesson.w_out)[::-1] == (3, lesson.dim)


@pytest.mark.parametrize(
    "text",
    [
        "My input vectors\nowl 0 0.11 0.11\nbat 1 0.7 0.5\nfox 2 0.5 0.5",
        "My input vectors\n1 0.5 owl\n2 0.7 bat\n3 0.11 fox",
        "My input vectors\nfox 0 -0,3 0,5\nbat 1 0,5 -0,3\nowl 2 0,25 0,5",
        "My input vectors\n0 0,25 bat\n1 -0,3 fox\n2 0,25 owl",
        " p\n1 4\n2 7\n3 7",
        "Week 3\n p\n0 9\n1 4\n2 5",
        " d1 \n1 4 bat\n2 5 fox\n3 9 owl\n",
    ],
)
def test_row_numbers_under_what_may_be_a_title_or_a_header_are_asked_about(text):
    with pytest.raises(InputError, match=r"“(0, 1, 2|1, 2, 3)” could be labels"):
        read_matrix(text.encode(), LESSON, "w_in")


@pytest.mark.parametrize("above", ["Weights", "  age size", "age,size"])
def test_whole_weights_that_count_up_are_kept_under_a_plain_title_or_header(above):
    rows = "1 4\n2 7\n3 7".replace(" ", "," if "," in above else " ")
    assert both_ways(f"{above}\n{rows}") == [((1, 4), (2, 7), (3, 7))] * 2


def test_a_title_with_a_number_is_not_read_in_place_of_a_row_of_whole_numbers():
    with pytest.raises(InputError, match="“d1,9,4,5” has 1 where another has 2"):
        pasted("Week 3\nd1,9,4,5\n,ok,ok,ok")
