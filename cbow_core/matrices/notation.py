"""A text as rows of cells, whether it is a table, nested lists or LaTeX."""

import re
from functools import reduce
from itertools import chain
from typing import NamedTuple

from cbow_core.base import limits
from cbow_core.base.messages import InputError, excerpt, msg
from cbow_core.io.tables import MARKS_OR_SPACES, Rows, counts_up, find_separator, is_number, iter_rows
from cbow_core.matrices.matching import normalized
from cbow_core.matrices.printouts import bare, is_transposed

# The largest matrix, with room for labels and titles around it.
LONG_SIDE, SHORT_SIDE = limits.VOCABULARY + 50, limits.DIMENSION + 20
MOST_CHARACTERS = 40 * limits.VOCABULARY * limits.DIMENSION
TOO_LARGE = msg(
    "That is larger than a matrix can be: the limits are {words} words and dimension {dim}.",
    words=limits.VOCABULARY,
    dim=limits.DIMENSION,
)

# Nobody writes a whole number as -0 or 05.
_SURELY_DECIMAL_COMMA = re.compile(r"(?<!\d)[-−]0,\d|\d,0\d")
_COMMENT = re.compile(r"(?<![^\s,;\])])(?:#|%|//)[ \t]*(?=[^\s,;])(?![A-Z/0]+[!?]?(?![^\s,;]))(.*)")
_TEX_MATRIX = re.compile(r"\\begin\{(?:[a-zA-Z]{0,5}matrix\*?\}(?:\[[lcr]\])?|(?:array|tabular)\}\{[^{}]*\})")
_TEX_LAYOUT = re.compile(r"\\h?phantom\{[^{}]*\}|\\(?:hline|\w{3,6}rule|text\w{0,2}|math\w\w|[,;:! ])|[{}$~]")
_CODE = re.compile(
    r"\b(?:dtype|shape|device|grad_fn)=[^,)\n]*|\b(?:In|Out) ?\[\d+\]:|\b[\w.]{1,30}\((?=\s*\[)|\bc(?=\()"
)
# Brackets with no others inside. Those of an index, as in W[2] = …, are part of a name.
_LISTS = [
    re.compile(rf"(?<!\w)\{left}([^\{left}\{right}]*)\{right}(?! *=)") for left, right in ("[]", "()", "{}")
]
# These show that the brackets only belong to a title or a label.
_NUMBERS_OUTSIDE = re.compile(r"\d[.,]\d|[\t,;|] ?[-−]?\d|[ \n][-−]?\d+ +[-−]?\d+ +[-−]?\d|\] +[-−]?\d")
_QUOTED = re.compile(r"\"[^\"]*\"|'[^']*'")


class Block(NamedTuple):
    rows: Rows
    is_literal: bool = False  # as in code, where no number is a header or a row's number
    notes: tuple[str, ...] = ()  # text that stands outside the rows
    is_spaced: bool = False  # spaces part the cells, as they part the words of a title
    indented: tuple[list[str], ...] = ()  # the spaced rows that start further right than the last


def bounded(rows: Rows) -> Rows:
    filled = sum(len(row) - row.count("") for row in rows)
    if (
        sum(map(any, rows)) > 4 * LONG_SIDE
        or filled > LONG_SIDE * SHORT_SIDE
        or any(any(row[LONG_SIDE:]) for row in rows)
    ):
        raise InputError(TOO_LARGE)
    return [[cell.strip() for cell in row[:LONG_SIDE]] for row in rows]


def split_text(text: str) -> Block:
    if len(text) > MOST_CHARACTERS:
        raise InputError(TOO_LARGE)
    lines = (text := normalized(text).rstrip("\n")).split("\n")
    if is_number(text) and "\t" not in text:
        return Block([[text.strip()]])
    # A spreadsheet's labelled cells, whose words may hold brackets or any separator.
    if (
        [line.startswith("\t") for line in lines[:2]] == [True, False]
        and "[" not in lines[0][:2]
        and len({line.count("\t") for line in lines}) == 1
    ):
        return Block(bounded(list(iter_rows(lines, "\t"))))
    text = bare(text)
    block = _latex(text) or _lists(text) or _table(text)
    rows = bounded(block.rows)
    if is_transposed(text) and len(rows) > 1 and len(set(map(len, rows))) == 1:
        rows = list(map(list, zip(*rows, strict=True)))
    return block._replace(rows=rows)


def _latex(text: str) -> Block | None:
    before, *bodies = _TEX_MATRIX.split(text)
    if len(bodies) > 1:
        raise InputError(msg("That holds more than one matrix. Take one at a time."))
    if not bodies:
        return None
    body, _, after = bodies[0].partition(r"\end")
    comments, body = re.findall(r"(?<!\\)%(.*)", body), re.sub(r"(?<!\\)%.*", "", body)
    body = re.sub(r"\\[dt]?frac\s*\{([^{}]*)\}\s*\{([^{}]*)\}", r"\1/\2", body)
    body = re.sub(r"\s?\\(?:times|cdot)\s*10\^", "e", body)
    lines = (_TEX_LAYOUT.sub("", line).strip() for line in re.split(r"\\\\(?:\[[^][]*\])?|\\cr\b", body))
    rows = _labelled([line.split("&") for line in lines if line], comments)
    return Block(rows, "matrix" in text, (before, *comments, after))


def _lists(text: str) -> Block | None:
    """The innermost lists of Python, JSON, NumPy or MATLAB, each with its name or its comment."""
    text = _CODE.sub("", re.sub(r"\b(?:np|numpy)\.(?:float|int)\d+\(([^()]*)\)", r"\1", text))
    code = _COMMENT.sub(lambda comment: " " * len(comment[0]), text)
    for brackets in _LISTS:
        spans = [found.span(1) for found in brackets.finditer(code) if _holds_numbers(found[1])]
        if spans and not _NUMBERS_OUTSIDE.search(brackets.sub("]", code)):
            break
    else:
        return None
    if len(spans) > LONG_SIDE:
        raise InputError(TOO_LARGE)
    if "..." in code or "…" in code:
        raise InputError(
            msg("Part of this matrix was left out as “...”. Print all of it, for example with .tolist().")
        )
    spans = _matlab_rows(code, *spans[0]) if len(spans) == 1 else spans
    edges = [0, *chain.from_iterable(spans), len(text)]
    gaps = list(map(slice, edges[::2], edges[1::2]))
    names = [_name(code[gap][:-1]) for gap in gaps[:-1]]
    after = [_comment(text[gap].split("\n")[:1]) for gap in gaps[1:]]
    above = [_comment(text[gap].split("\n")[bool(gap.start) :][-2:]) for gap in gaps[:-1]]
    rows = reduce(_labelled, (above, after, names), [_list_cells(code[start:end]) for start, end in spans])
    return Block(rows, True, (*_COMMENT.findall(text), *(code[gap] for gap in gaps), *names[1:]))


def _labelled(rows: Rows, labels: list[str]) -> Rows:
    """The rows with the labels as a first column, if each row has one and they tell the rows apart."""
    if len(labels) != len(rows) or not all(labels) or len(set(labels)) < min(len(rows), 2):
        return rows
    return [[label, *row] for label, row in zip(labels, rows, strict=True)]


def _comment(lines: list[str]) -> str:
    return " ".join(_COMMENT.findall("\n".join(lines))).strip()


def _holds_numbers(text: str) -> bool:
    """As against a list of words, or a remark such as (week 3)."""
    bare_text = _QUOTED.sub(lambda quoted: quoted[0] * is_number(quoted[0][1:-1]), text)
    return bool(
        re.search(r"\d", bare_text)
        and (re.search(r"\.\d", bare_text) or not re.search(r"[^\W\de]", bare_text))
    )


def _name(before: str) -> str:
    """`red` in `red = [` or `{"red": [`, but nothing in `W = [[`."""
    last = re.split(r"[{\n]|\[(?![^]]*\])", before.rstrip()[-200:])[-1]
    return " ".join(word.strip("'") for word in re.findall(r"[^\s\":=→,;()[\]{}]+", last)).strip()


def _matlab_rows(code: str, start: int, end: int) -> list[tuple[int, int]]:
    """One pair of brackets may hold rows, parted by semicolons or line breaks."""
    text = code[start:end]
    # Lines as long as this are one list that NumPy has wrapped.
    if ";" not in text and (len(text.strip().split("\n")[0].rstrip()) >= 50 or re.search(r",\s*\n", text)):
        return [(start, end)]
    if ";" in text and "," in text and not re.search(r"\.|\d,?\s+[-−]?\d|,\d+,", text):
        if _SURELY_DECIMAL_COMMA.search(text):
            return [(start, end)]
        raise _unclear_comma(text)
    return [row.span() for row in re.compile(r"[^;\s](?:[^;\n]*[^;\s])?").finditer(code, start, end)]


def _list_cells(text: str) -> list[str]:
    text = re.sub(r"[\"']", "", text).strip().rstrip(",")
    has_decimal_commas = "." not in text and re.search(r"\d,\d", text) and re.search(r"[\s;]", text)
    if "." not in text and not has_decimal_commas and _SURELY_DECIMAL_COMMA.search(text):
        raise _unclear_comma(text)
    return re.split(r"\s*;\s*|,?\s+" if has_decimal_commas else r"\s*,\s*|\s+", text, maxsplit=LONG_SIDE)


def _table(text: str) -> Block:
    if text.count("\n") > 10 * LONG_SIDE:
        raise InputError(TOO_LARGE)
    lines = re.sub(r"(?<=\d) +,", ",", text).split("\n")
    numbered = [line[:1000] for line in lines if re.search(r"(?<![^\W_])\d+\b(?!\))", line)]
    separator = find_separator(numbered[-20:], MARKS_OR_SPACES)
    if separator == "," and _has_decimal_commas(text, numbered):
        separator = "\t"  # a single column
    if separator == "|":
        return Block(_markdown(lines))
    if separator == " ":
        lines = [
            re.sub(r"(?<=[-−+]) (?=\d)", "", re.sub(r"=(?= *\S)|(?<=\w:)(?=\S)", " ", line)) for line in lines
        ]
    # A comment after a row is a cell of its own.
    rows = [
        row and [*row[:-1], *re.split(r"(?<=\d) +(?=# ?\w)", row[-1], maxsplit=1)]
        for row in iter_rows(lines, separator)
    ]
    if separator != " ":
        return Block(rows)
    starts = [(len(line) - len(line.lstrip()), row) for line, row in zip(lines, rows, strict=True) if row]
    return Block(rows, is_spaced=True, indented=tuple(row for start, row in starts if start > starts[-1][0]))


def _has_decimal_commas(text: str, numbered: list[str]) -> bool:
    """Whether commas that could part the cells are decimal commas. An unclear text is refused."""
    # A decimal point, a quote or a comma after a word shows that they part the cells.
    if not re.search(r"\d,\d", text) or re.search(r'\.\d|\d\.|"|(?m:^)[^\s\d,]+,\S', text):
        return False
    rows = [line for line in numbered if "," in line or is_number(line)]
    is_sure, is_column = _SURELY_DECIMAL_COMMA.search(text), all(map(is_number, rows))
    if is_column and (is_sure or not all("," in line for line in rows)):
        return True
    if is_column or is_sure or re.search(r"\d,\d+[ ;|]+\w", text):
        raise _unclear_comma(next((line for line in rows if "," in line), text))
    return False


def _markdown(lines: list[str]) -> Rows:
    rows: Rows = []
    has_borders = all(line.lstrip().startswith("|") for line in lines if "|" in line)
    for line in lines:
        inner = line.strip().removeprefix("|").removesuffix("|") if has_borders else line
        cells = re.split(r"(?<!\\)\|", inner, maxsplit=LONG_SIDE)
        if line.strip(" |:-") or "-" not in line:
            rows.append([re.sub(r"\\(.)|[*`$]", r"\1", cell).strip() for cell in cells])
        elif rows and counts_up(rows[-1]):
            rows.pop()  # above the line of dashes, numbers are a header
    return rows


def _unclear_comma(line: str) -> InputError:
    return InputError(
        msg(
            "In “{line}” a comma could be a decimal comma or stand between two numbers. "
            "Write decimals with a point, and put spaces between the numbers.",
            line=excerpt(line),
        )
    )
