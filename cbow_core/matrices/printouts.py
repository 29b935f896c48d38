"""What NumPy, pandas, R and MATLAB print around a matrix, and how they fold a wide one."""

import re
from itertools import pairwise

from cbow_core.base.messages import InputError, excerpt, msg

_SHAPE = re.compile(r"(?:(?:torch\.)?Size\(\[\d+(?:, \d+)?\]\)|(?<!\w)\(\d+[,x×](?: ?\d+)?\))(?: ?float\d+)?")
_COMMON_FACTOR = re.compile(
    r"^ *+(?:Common scale factor is (?=1)|(?=.*\*))1(?:\.0*)?(e[-+]\d{1,3})[ *]*$", re.MULTILINE
)
_MATLAB_COLUMNS = re.compile(r"^[ \t]*Columns? \d+(?: (?:through|and|to) \d+)?:?[ \t]*$", re.MULTILINE)
_FACTOR = r"(?:\d[\d.,]{0,20}(?:e[-+]?\d+|\^\{?[-−]?\d+\}?)?|\\[dt]?frac\{?\d+\}?\{?\d+\}?)"
_TIMES = r"(?:\\times|\\cdot|[*×·])"
_OPENS = r"(?:\\left[(\[] ?)?(?:\\begin|[\w.]{0,20}\(?\[)"
_CLOSES = r"(?:\]\)?|\\end\{\w+\}(?: ?\\right[])])?)"
_FACTOR_OUTSIDE = re.compile(
    rf"({_FACTOR}\)? ?{_TIMES}) ?{_OPENS}|(?:=|^\$*) ?([-−]?{_FACTOR}|[-−]) ?(?:\\left[(\[] ?)?\\begin"
    rf"|= ?([-−]?{_FACTOR}) ?\[|{_CLOSES} ?((?:{_TIMES}|/) ?{_FACTOR})"
    r"|(?<![\d.])(?<!\d )([×x*] ?(?:10\^\S+|10⁻\S+|1e[-+]\d+))"
)
_TRANSPOSED = re.compile(
    rf"{_CLOSES}(?:\.T\b|\.t\(\)|\.?'|ᵀ|\^\{{?(?:T|\\top|\\mathsf\{{T|\\mathrm\{{T))[\s;$}}\\\]]*$"
)


def bare(text: str) -> str:
    """The text with only the matrix and its labels left, in rows of their full width."""
    if factor := _FACTOR_OUTSIDE.search(text):
        raise InputError(
            msg(
                "The matrix has the factor “{factor}” beside it. Multiply it out first.",
                factor=excerpt(factor[factor.lastindex or 0]),
            )
        )
    text = re.sub(r"(?m)^```\w*$\n?|^## ", "", text)  # as Markdown and R Markdown set it
    # Rows may be written as (3, 2) too, and then that is no shape.
    rest = _SHAPE.sub("", text)
    if re.search(r"\d", rest) and ("[" in rest or not re.search(r"\([-−]?\d*[.,]", rest)):
        text = rest
    if factor := _COMMON_FACTOR.search(text):
        numbers = re.sub(r"(?<!\S)-?\d+\.\d+(?!\S)", rf"\g<0>{factor[1]}", text[factor.end() :])
        text = text[: factor.start()] + numbers
    return _unfolded(text)


def is_transposed(text: str) -> bool:
    return bool(_TRANSPOSED.search(text[-100:]))


def _unfolded(text: str) -> str:
    """Blocks of columns that were printed one under another, side by side again."""
    if len(blocks := _MATLAB_COLUMNS.split(text)[1:]) > 1:
        folds = [block.strip().splitlines() for block in blocks]
        return "\n".join(map(" ".join, zip(*folds, strict=True))) if len(set(map(len, folds))) == 1 else text
    # pandas and R indent each block's header, and repeat the labels of the rows.
    lines = [line.rstrip(" \\") for line in text.splitlines() if line.strip()]
    heads = [
        place for place, line in enumerate(lines) if line.startswith("  ") and not re.search(r"\d\.\d", line)
    ]
    folds = [lines[start:end] for start, end in pairwise([*heads, len(lines)])]
    labels = {tuple("".join(line.split()[:1]) for line in fold[1:]) for fold in folds}
    if len(folds) < 2 or len(labels) > 1 or not all(labels) or re.search(r"\d\.\d", " ".join(*labels)):
        return text
    first, *others = folds
    rest = ([fold[0], *("".join(line.split(maxsplit=1)[1:]) for line in fold[1:])] for fold in others)
    return "\n".join(map(" ".join, zip(first, *rest, strict=True)))
