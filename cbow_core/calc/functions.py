"""The functions that a cell's arithmetic is made of. Whatever can work these few can work any calculation."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

# How tightly a piece of notation binds.
SUM, PRODUCT, POWER, ATOM = 1, 2, 3, 4


class Expr(NamedTuple):
    text: str
    binds: int = ATOM

    def bracketed(self, needs: int = ATOM) -> str:
        return f"({self.text})" if self.binds < needs else self.text


class Spelling(NamedTuple):
    """How a notation writes one function: `opening argument separator argument closing`.

    An argument is bracketed if it binds less tightly than `first` or `rest` asks.
    """

    opening: str
    separator: str = ""
    closing: str = ""
    binds: int = ATOM
    first: int = 0
    rest: int = 0

    def write(self, *arguments: Expr) -> Expr:
        texts = (each.bracketed(self.rest if place else self.first) for place, each in enumerate(arguments))
        return Expr(self.opening + self.separator.join(texts) + self.closing, self.binds)


def constant_text(value: float) -> str:
    """A constant in its shortest exact form: 2, 0.75, 1e-08."""
    return "−∞" if value == -np.inf else repr(value).removesuffix(".0")


def infix(sign: str, binds: int, rest: int | None = None) -> Spelling:
    return Spelling("", sign, "", binds, binds, rest or binds + 1)


def call(name: str, separator: str = ", ") -> Spelling:
    return Spelling(f"{name}(", separator, ")")


@dataclass(frozen=True)
class Function:
    name: str
    evaluate: Callable[..., Any]
    numpy: Spelling
    plain: Spelling
    tex: Spelling
    excel: Spelling
    # The workbook's function for a whole range of cells.
    excel_range: str = ""
    # What is drawn between the tables of its operands.
    sign: str = ""
    # The rounding rule: how large the result could be, from its arguments' sizes. A result far smaller
    # than that is what is left of terms that cancel. None for a function that is not a sum or a product.
    size: Callable[..., Any] | None = None


def applied(function: Callable[..., Any], values: list[Any]) -> Any:
    """A function of two arguments runs through any number of them, from the left."""
    return reduce(function, values) if len(values) > 1 else function(*values)


ADD = Function(
    "add",
    np.add,
    numpy=infix(" + ", SUM),
    plain=infix(" + ", SUM),
    tex=infix(" + ", SUM),
    excel=infix("+", SUM),
    excel_range="SUM",
    sign="+",
    size=np.add,
)
SUBTRACT = Function(
    "subtract",
    np.subtract,
    numpy=infix(" - ", SUM),
    plain=infix(" − ", SUM),
    tex=infix(" - ", SUM),
    excel=infix("-", SUM),
    sign="−",
    size=np.add,
)
MULTIPLY = Function(
    "multiply",
    np.multiply,
    numpy=infix(" * ", PRODUCT),
    plain=infix(" × ", PRODUCT),
    tex=infix(r" \cdot ", PRODUCT, PRODUCT),
    excel=infix("*", PRODUCT),
    excel_range="PRODUCT",
    sign="×",
    size=np.multiply,
)
DIVIDE = Function(
    "divide",
    np.divide,
    numpy=infix(" / ", PRODUCT),
    plain=infix(" / ", PRODUCT),
    tex=Spelling(r"\frac{", "}{", "}", POWER),
    excel=infix("/", PRODUCT),
    sign="÷",
    size=np.divide,
)
RAISE = Function(
    "power",
    np.power,
    numpy=Spelling("", " ** ", "", POWER, ATOM, ATOM),
    plain=Spelling("", "^", "", POWER, ATOM, ATOM),
    tex=Spelling("", "^{", "}", POWER, ATOM),
    excel=Spelling("", "^", "", POWER, ATOM, ATOM),
)
NEGATE = Function(
    "negate",
    np.negative,
    numpy=Spelling("-", binds=SUM, first=ATOM),
    plain=Spelling("−", binds=SUM, first=PRODUCT),
    tex=Spelling("-", binds=SUM, first=PRODUCT),
    # Excel reads -A1^2 as (-A1)^2, so whatever is negated is bracketed.
    excel=Spelling("-", binds=SUM, first=ATOM),
    size=np.abs,
)
MAX = Function(
    "max",
    np.maximum,
    numpy=call("np.maximum"),
    plain=call("max"),
    tex=call(r"\max"),
    excel=call("MAX", ","),
    excel_range="MAX",
)
MIN = Function(
    "min",
    np.minimum,
    numpy=call("np.minimum"),
    plain=call("min"),
    tex=call(r"\min"),
    excel=call("MIN", ","),
    excel_range="MIN",
)
ABS = Function(
    "abs",
    np.abs,
    numpy=call("np.abs"),
    plain=Spelling("|", "", "|"),
    tex=Spelling("|", "", "|"),
    excel=call("ABS"),
)
EXP = Function("exp", np.exp, numpy=call("np.exp"), plain=call("exp"), tex=call(r"\exp"), excel=call("EXP"))
LN = Function(
    "ln",
    np.log,
    numpy=call("np.log"),
    plain=call("ln"),
    tex=Spelling(r"\ln ", binds=POWER, first=ATOM),
    excel=call("LN"),
)
LOG2 = Function(
    "log2",
    np.log2,
    numpy=call("np.log2"),
    plain=call("log₂"),
    tex=Spelling(r"\log_2 ", binds=POWER, first=ATOM),
    excel=Spelling("LOG(", closing=",2)"),
)
SQUARE = Function(
    "square",
    np.square,
    numpy=call("np.square"),
    plain=Spelling("", closing="²", binds=POWER, first=ATOM),
    tex=Spelling("", closing="^2", binds=POWER, first=ATOM),
    excel=Spelling("", closing="^2", binds=POWER, first=ATOM),
)
SQRT = Function(
    "sqrt",
    np.sqrt,
    numpy=call("np.sqrt"),
    plain=call("√"),
    tex=Spelling(r"\sqrt{", closing="}"),
    excel=call("SQRT"),
)
SIGMOID = Function(
    "sigmoid",
    lambda value: np.exp(-np.logaddexp(0, -value)),
    numpy=Spelling("np.exp(-np.logaddexp(0, -", closing="))", first=ATOM),
    plain=call("σ"),
    tex=call(r"\sigma"),
    # EXP overflows past 709, where the sigmoid is below 1e-300 anyway.
    excel=Spelling("1/(1+EXP(-MAX(-700,", closing=")))", binds=PRODUCT),
)
# 0.1 + 0.2 − 0.3 is 0 on paper and 5.6e−17 in binary, and must not count as positive.
LEAST_POSITIVE = 1e-12
POSITIVE = Function(
    "positive",
    lambda value: np.where(value > LEAST_POSITIVE, 1.0, 0.0),
    numpy=Spelling("np.where(", closing=f" > {LEAST_POSITIVE}, 1.0, 0.0)"),
    plain=Spelling("[", closing=" > 0]"),
    tex=Spelling("[", closing=" > 0]"),
    excel=Spelling("IF(", closing=f">{LEAST_POSITIVE:G},1,0)"),
)

# ln(e^a + e^b), in which a small term is not lost beside a large one. It is computed, and never written out.
LOG_ADD_EXP = "logaddexp"

FUNCTIONS: Mapping[str, Function] = {
    each.name: each
    for each in (
        ADD,
        SUBTRACT,
        MULTIPLY,
        DIVIDE,
        RAISE,
        NEGATE,
        MAX,
        MIN,
        ABS,
        EXP,
        LN,
        LOG2,
        SQUARE,
        SQRT,
        SIGMOID,
        POSITIVE,
    )
}
