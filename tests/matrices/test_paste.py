import contextlib
import json
import random
import subprocess
from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cbow_core import InputError
from cbow_core.base.numerals import parse_number
from cbow_core.matrices import place_block
from cbow_core.matrices.matching import Target
from cbow_core.matrices.placing import pasted_table
from tests.support import ROOT, program

MATRIX = [[0.1, -0.3], [0.4, 2.0], [0.6, 0.9]]
FRAME = pd.DataFrame(MATRIX, index=["i", "love", "learning"])


WORDS, DIMS = list(FRAME.index), ["1", "2"]


def parse_block(text):
    return pasted_table(text, Target.of([WORDS, DIMS])).cells


def numbers(text):
    return [[parse_number(cell) if cell else None for cell in row] for row in parse_block(text)]


@pytest.mark.parametrize(
    "text",
    [
        "0.1\t-0.3\r\n0.4\t2\r\n0.6\t0.9\r\n",
        "0,1\t−0,3\n0,4\t2\n0,6\t0,9",
        "  0.1  -0.3\n\n0.4\u00a02\n0.6 0.9  \n\n",
        "0,1 -0,3\n0,4 2\n0,6 0,9",
        "0,1;-0,3\n0,4;2\n0,6;0,9",
        "0,1, -0,3\n0,4, 2\n0,6, 0,9",
        "0.1,-0.3\n0.4,2\n0.6,0.9",
        "0.1, -0.3,\n0.4, 2,\n0.6, 0.9",
        "0.1，-0.3\n0.4，2\n0.6，0.9",
        '"0,1","-0,3"\n"0,4",2\n"0,6","0,9"',
        str(MATRIX),
        str(np.array(MATRIX)),
        repr(np.array(MATRIX, dtype=np.float32)),
        repr([list(row) for row in np.array(MATRIX)]),
        repr(list(np.array(MATRIX))),
        repr(tuple(map(tuple, MATRIX))),
        "W1 = np.array([\n\t[0.1, -0.3],\n\t[0.4, 2],\n\t[0.6, 0.9],\n])",
        "W = [[0.1, -0.3],  # i\n [0.4, 2],  # love\n [0.6, 0.9]]  # learning",
        "tensor([[ 0.1000, -0.3000],\n [ 0.4000, 2.0000],\n [ 0.6000, 0.9000]], grad_fn=<AddBackward0>)",
        "[0.1 -0.3; 0.4 2; 0.6 0.9]",
        "[0.1 -0.3\n 0.4 2\n 0.6 0.9]",
        "[[0,1; -0,3], [0,4; 2], [0,6; 0,9]]",
        "i: [0.1, -0.3]\nlove: [0.4, 2]\nlearning: [0.6, 0.9]",
        r"$W_{in} = \begin{bmatrix} 0.1 & -0.3 \\ 0.4 & 2 \\ 0.6 & 0.9 \\ \end{bmatrix}$",
        "\\begin{pmatrix}\n\\frac{1}{10} & -0{,}3 \\\\[2pt] % first\n"
        "0.4 & \\phantom{-}2\\\\\n6\\times10^{-1}&.9\\end{pmatrix}",
        "| | 1 | 2 |\n|---|--:|--:|\n| **i** | 0.1 | -0.3 |\n| love | 0.4 | 2 |\n| learning | 0.6 | 0.9 |",
        "a | b\n--- | ---\n0.1 | -0.3\n0.4 | 2\n0.6 | 0.9",
        "| 1 | 2 |\n|---|---|\n| 0.1 | -0.3 |\n| 0.4 | 2 |\n| 0.6 | 0.9 |",
        "\t1\t2\ni\t0.1\t-0.3\nlove\t0.4\t2\nlearning\t0.6\t0.9",
        "\ti\tlove\n1\t0.1\t-0.3\n2\t0.4\t2\n3\t0.6\t0.9",
        "\ti\t7\n1\t0.1\t-0.3\n2\t0.4\t2\n3\t0.6\t0.9",
        "\t9\t7\n1\t0.1\t-0.3\n2\t0.4\t2\n3\t0.6\t0.9",
        "1\t2\ni\t0.1\t-0.3\nlove\t0.4\t2\nlearning\t0.6\t0.9",
        "W_in\t1\t2\ni\t0.1\t-0.3\nlove\t0.4\t2\nlearning\t0.6\t0.9",
        "Table 1\n\nword,dim 1,dim 2\ni,0.1,-0.3\nlove,0.4,2\nlearning,0.6,0.9",
        str(FRAME),
        str(pd.DataFrame(MATRIX)),
        FRAME.to_csv(),
        f"(3, 2)\n{np.array(MATRIX)}",
        f"{np.array(MATRIX)}\nshape: (3, 2)",
        f"torch.Size([3, 2])\nParameter containing:\ntensor({MATRIX}, requires_grad=True)",
        FRAME.set_axis(["x", "y"], axis=1).reset_index(names="word").to_csv(),
        str(FRAME.set_axis(["x", "y"], axis=1).reset_index(names="word")),
        "word,index,d1,d2\ni,0,0.1,-0.3\nlove,1,0.4,2\nlearning,2,0.6,0.9",
    ],
)
def test_each_form_gives_the_same_numbers(text):
    assert numbers(text) == MATRIX


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("0,5", [["0,5"]]),
        (" −0.30\n", [["−0.30"]]),
        ("- 0.3", [["- 0.3"]]),
        ("1 / 3", [["1 / 3"]]),
        ("", [[""]]),
        ("1, 2", [["1", "2"]]),
        ("1,0,0", [["1", "0", "0"]]),
        ("[1,2]", [["1", "2"]]),
        ("(3, 2)", [["3", "2"]]),
        ("(3, 2)\n(0.5, 1)", [["3", "2"], ["0.5", "1"]]),
        ("1 2\n3 4", [["1", "2"], ["3", "4"]]),
        ("1\t3\n0.3\t4", [["1", "3"], ["0.3", "4"]]),
        ("i 1 2\nlove 3 4", [["1", "2"], ["3", "4"]]),
        ("-0,5\n0,25", [["-0,5"], ["0,25"]]),
        ("0.1\n\n0.30\n", [["0.1"], [""], ["0.30"]]),
        ("\t0.20\n\t\n0.3\t", [["", "0.20"], ["", ""], ["0.3", ""]]),
        ("\t\n0.1\t0.2\n0.3", [["", ""], ["0.1", "0.2"], ["0.3", ""]]),
        ("\t1\t2\nh\t0.35\t0.60", [["0.35", "0.60"]]),
        ("\t1\t2\n\t0.35\t0.60", [["0.35", "0.60"]]),
        ("i\tlove\n0.35\t0.60", [["0.35", "0.60"]]),
        ("h = [0.35, 0.60]", [["0.35", "0.60"]]),
        ("L = 1.136", [["1.136"]]),
        ("\t1\t2\ni\t\t\nlove\t0.1\t\nlearning\t\t", [["", ""], ["0.1", ""], ["", ""]]),
        ("\ta\tb\ni\t\t\nlove\t0.1\t\nlearning\t\t", [["", ""], ["0.1", ""], ["", ""]]),
        ("i\t\t\nlove\t0.1\t0.2", [["", ""], ["0.1", "0.2"]]),
    ],
)
def test_digits_and_blanks_stay_as_written(text, cells):
    assert parse_block(text) == cells


@pytest.mark.parametrize("size", [30, 36])
def test_numpy_wrapping_a_long_row_does_not_start_a_new_one(size):
    row = np.arange(size) / 8 + 10
    assert numbers(str(row)) == numbers(repr(row)) == [row.tolist()]
    assert numbers(str(np.array([row, -row]))) == [row.tolist(), (-row).tolist()]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0,5\n0,3", "decimal comma"),
        ("-0,5,0,05", "decimal comma"),
        ("[-0,5,0,05]", "decimal comma"),
        ("[1,2;3,4]", "decimal comma"),
        ("0.1 0.2\n0.3", "differ in length"),
        ("0.1 0.2x\n0.3 0.4", "“0.2x” is not a finite number"),
        ("0.1\tabc\n0.3\t0.4", "“abc”"),
        ("0.1\t0.2\nabc\t0.4", "“abc”"),
        ("nan\t0.2\nnan\t0.4", "“nan”"),
        ("Week 3\nd1,0.5,2,-0.3", "differ in length"),
        ("hello", "“hello”"),
        ("1,234\t0.5", "could be 1.234 or 1234"),
        ("1 2\n0.5 0.3", "could be labels"),
        ("a 0 0.2\nb 1 0.7\nc 2 0.4", "could be labels"),
        (str(np.ones((50, 50))), "left out"),
        (r"\begin{bmatrix}1\end{bmatrix}\begin{bmatrix}2\end{bmatrix}", "more than one"),
        ("1\n" * 6000, "larger"),
        ("1 " * 5000, "larger"),
        ("[" + "[1]," * 5000 + "]", "larger"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_unclear_gets_a_message_that_names_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_block(text)


PIECES = [*'012-.,;|[]() \t\n"&a', "0.5", r"\\", r"\begin{bmatrix}", "---", "word", "\r", "\0", "²"]


@given(st.one_of(st.text(), st.lists(st.sampled_from(PIECES)).map("".join)))
def test_any_text_gives_a_rectangle_of_numbers_or_a_refusal(text):
    try:
        cells = parse_block(text)
    except InputError:
        return
    assert len({len(row) for row in cells}) == 1
    assert cells[0]
    assert all(np.isfinite(parse_number(cell)) for row in cells for cell in row if cell)


def test_the_largest_matrix_may_have_a_line_for_each_number():
    words, dims = [f"w{n}" for n in range(500)], [str(n + 1) for n in range(20)]
    assert len(place_block(json.dumps([[0.5] * 20] * 500, indent=1), [words, dims])) == 10_000


def placed(text, sides, at=(0, 0), transposed=False):
    table = np.full([len(side) for side in sides], None)
    for index, cell in place_block(text, sides, at, transposed).items():
        table[index] = parse_number(cell) if cell else None
    return table.tolist()


@pytest.mark.parametrize("style", [{}, {"sep": "\t"}, {"sep": ";", "decimal": ","}], ids=str)
def test_labelled_numbers_land_on_their_words_from_any_cell_and_either_way_round(style):
    shuffled = FRAME.iloc[[2, 0, 1]].rename(str.upper)
    frames = [shuffled, shuffled.set_axis(["d1", "d2"], axis=1).iloc[:, ::-1]]
    texts = [each.to_csv(**style) for frame in frames for each in (frame, frame.T)]
    for text, transposed in product([*texts, shuffled.to_csv(header=False, **style)], [False, True]):
        assert placed(text, [WORDS, DIMS], (1, 0), transposed) == MATRIX, text
        assert placed(text, [DIMS, WORDS], (0, 2), transposed) == np.transpose(MATRIX).tolist(), text


_ = None


@pytest.mark.parametrize(
    ("text", "sides", "at", "table"),
    [
        ("learning 5 6\ni 7 8", [WORDS, DIMS], (1, 0), [[7, 8], [_, _], [5, 6]]),
        ("learning\t5\t6\n\t\t\ni\t7\t8", [WORDS, DIMS], (1, 0), [[7, 8], [_, _], [5, 6]]),
        ("learning\t5\t6", [WORDS, DIMS], (0, 0), [[_, _], [_, _], [5, 6]]),
        ("v_learning = [5, 6]", [WORDS, DIMS], (0, 0), [[_, _], [_, _], [5, 6]]),
        ("[5, 6]  # learning", [WORDS, DIMS], (0, 0), [[_, _], [_, _], [5, 6]]),
        ("d2 5 6 7", [WORDS, DIMS], (0, 0), [[_, 5], [_, 6], [_, 7]]),
        ("h = [5, 6]", [WORDS, DIMS], (1, 0), [[_, _], [5, 6], [_, _]]),
        ("\t1\t2\nh =\t5\t6", [WORDS, DIMS], (1, 1), [[_, _], [5, 6], [_, _]]),
        ("\t1\t2\nh =\t5\t6", [DIMS, WORDS], (0, 1), [[_, 5, _], [_, 6, _]]),
        ("1\t2\n3\t4", [WORDS, DIMS], (1, 0), [[_, _], [1, 2], [3, 4]]),
        ("[[0, 1], [0.5, 0.2], [1, 0]]", [WORDS, DIMS], (0, 0), [[0, 1], [0.5, 0.2], [1, 0]]),
        ("0.1 0.4 0.6\n-0.3 2 0.9", [WORDS, DIMS], (0, 0), MATRIX),
        (pd.DataFrame(MATRIX).to_csv(index=False), [WORDS, DIMS], (0, 0), MATRIX),
        (pd.DataFrame(MATRIX).to_csv(header=False), [WORDS, DIMS], (0, 0), MATRIX),
        (str(pd.DataFrame(MATRIX)), [["1", "a", "b"], DIMS], (0, 0), MATRIX),
        ("1\t2\n0.35\t0.6", [DIMS], (0,), [0.35, 0.6]),
        ("1\t2\n3\t4", [DIMS], (0,), [3, 4]),
        ("0.35\n0.6", [WORDS], (1,), [_, 0.35, 0.6]),
        ("love,i\n2,1", [WORDS], (0,), [1, 2, _]),
        ("love 0.2\ni 0.7", [WORDS], (2,), [0.7, 0.2, _]),
        ("love\ti\n0.2\t0.7", [WORDS], (2,), [0.7, 0.2, _]),
        ("e 0.3 0.2 0.5", [["d", "e", "f"]], (0,), [0.3, 0.2, 0.5]),
        ("the 1\ncat 2\nthe 3", [["cat", "the", "the"]], (0,), [2, 1, 3]),
        ("L = 1.136", [], (), 1.136),
    ],
)
def test_where_a_block_lands(text, sides, at, table):
    assert placed(text, sides, at) == table


@pytest.mark.parametrize(
    ("text", "at", "cause"),
    [
        ("love 1 5\nhate 3 4", (0, 0), "no “hate”"),
        ("cat 1 5\ndog 3 4", (0, 0), "no “cat”"),
        ("love 1 5\nLove 3 4", (0, 0), "“love” is there twice"),
        ("1\t2\n0.35\t0.6", (1, 0), "could be labels"),
        ("1 0.2\n2 0.4\n3 0.6", (0, 0), "could be labels"),
        ("5 6\n7 8", (2, 0), "2×2 numbers, which do not fit"),
        ("0\n0.5\n0.3\n0.2", (0, 0), "do not fit"),
        ("5 6 7", (0, 0), "the table is 3×2"),
    ],
)
def test_a_block_that_has_no_sure_place_is_refused(text, at, cause):
    with pytest.raises(InputError, match=cause):
        place_block(text, [WORDS, DIMS], at)


@given(st.lists(st.sampled_from([*PIECES, "i", "love", "\t", "\n"])).map("".join), st.integers(0, 2))
def test_any_text_lands_inside_the_table_or_is_refused(text, rank):
    with contextlib.suppress(InputError):
        assert np.shape(placed(text, [WORDS, DIMS][:rank], (0,) * rank)) == (3, 2)[:rank]


VOCABULARIES = [
    *("i love learning", "3 1 2", "2 1", "nan 2024 a", "A a b", "word dim 1.5", "h u p", "the cat the"),
    *('"x" a,b [1] ; |', "=1+1 'tis -1 @a", "自然， 语言 ０", "nan inf", "d1 d2", "(1) (2)", "a", "7"),
]  # fmt: skip


def in_node(function, calls):
    script = f"""import {{ {function} }} from "./cbow_ui/web/sheet/clipboard.js"; import fs from "fs";
        const calls = JSON.parse(fs.readFileSync(0, "utf8"));
        console.log(JSON.stringify(calls.map((each) => {function}(...each))));"""
    command = [program("node"), "--input-type=module", "-e", script]
    return json.loads(subprocess.check_output(command, input=json.dumps(calls), encoding="utf-8", cwd=ROOT))


def as_dict(cells):
    return cells and {tuple(at): text for at, text in cells}


def filled_only(cells):
    return {at: text for at, text in cells.items() if text}


def test_what_our_own_copy_button_gives_pastes_back():
    """Whole, folded to its last places, partly blank and transposed, whatever the words look like."""
    cases = []
    for words, dim in product(map(str.split, VOCABULARIES), [1, 2, 3]):
        dims = [str(number + 1) for number in range(dim)]
        for sides, turn, skip, filled in product(
            [[words, dims], [dims, words], [words], [dims]], [1, -1], [0, 1], [1, 2]
        ):
            if skip and (len(set(words)) < len(words) or min(map(len, sides)) == 1):
                continue
            shape = [len(side) for side in sides]
            texts = [f"{n + 1}" if n % filled == 0 else "" for n in range(np.prod(shape))]
            part = np.reshape(texts, shape)[(slice(skip, None),) * len(sides)]
            labels = [[], *(side[skip:] for side in sides[::turn])][-2:]
            expected = {tuple(i + skip for i in at): text for at, text in np.ndenumerate(part)}
            copied = ["h", *labels, np.atleast_2d(part.T if turn < 0 else part).tolist()]
            if any(expected.values()):
                cases.append((copied, sides, turn < 0 and len(sides) == 2, expected))
    texts = in_node("tabbed", [case[0] for case in cases])
    offline = in_node(
        "readPaste",
        [[text, case[1], [0] * len(case[1]), case[2]] for text, case in zip(texts, cases, strict=True)],
    )
    for text, cells, (_, sides, transposed, expected) in zip(texts, offline, cases, strict=True):
        assert place_block(text, sides, [0] * len(sides), transposed) == expected, (text, sides)
        if all(len(set(side)) == len(side) for side in sides):
            assert as_dict(cells) == filled_only(expected), (text, sides)


def test_the_live_file_reads_a_paste_as_the_app_does_or_refuses_it():
    chance, cases = random.Random(0), []
    for _ in range(1500):
        sides = chance.choice([[WORDS, DIMS], [DIMS, WORDS], [WORDS], [DIMS], [["3", "1", "2"], DIMS]])
        cells = chance.choice([["0.5", "-0.3", "7"], ["0,5", "1,2", "7"], ["0", "1", "2", "3", "0.5", ""]])
        height, width = chance.randint(1, 3), chance.randint(1, 3)
        rows = [chance.choices(cells, k=width) for _ in range(height)]
        if chance.random() < 0.4:
            rows = [
                [word, *row] for word, row in zip(chance.sample([*WORDS, "h"], height), rows, strict=True)
            ]
        if chance.random() < 0.2:
            rows.insert(0, ["", *chance.choice([DIMS, WORDS])][: len(rows[0])])
        text = "\n".join(map(chance.choice(["\t", " ", ",", ", ", ";"]).join, rows))
        cases.append([text, sides, [chance.choice([0, 0, 1]) for _ in sides], chance.random() < 0.3])
    read = [(case, cells) for case, cells in zip(cases, in_node("readPaste", cases), strict=True) if cells]
    assert len(read) > 250
    for case, cells in read:
        assert as_dict(cells) == filled_only(place_block(*case)), case


def test_the_live_file_puts_rows_on_their_words_and_refuses_an_unclear_comma():
    texts = ["learning 5 6\ni 7 8", "1,2\n3,4"]
    placed, refused = in_node("readPaste", [[text, [WORDS, DIMS], [0, 0], False] for text in texts])
    assert as_dict(placed) == {(2, 0): "5", (2, 1): "6", (0, 0): "7", (0, 1): "8"}
    assert refused is None
