"""A formula rewritten in the symbols of somebody's course."""

import re
import unicodedata
from collections.abc import Mapping

from cbow_core.calc.about import Notation
from cbow_core.calc.plan import Plan

_TEX = {
    "ᵀ": r"^{\top}",
    "′": r"^{\prime}",
    "∂": r"\partial ",
    "·": r"\cdot ",
    "−": "-",
    "|": r"\mid ",
    "α": r"\alpha ",
    "η": r"\eta ",
    "σ": r"\sigma ",
    "Σ": r"\sum ",
    "log": r"\log ",
}
# One letter, perhaps with a hat, a prime or a subscript. Anything longer needs brackets inside a formula.
_ONE_SYMBOL = re.compile(r"\w\u0302?′?(_\{[^}]*\})?|[A-Z]+")
# Text, commands and subscripts are never a quantity's symbol.
_OTHER = r"\\text\{[^}]*\}|\\[a-zA-Z]+|_\{[^{}]*\}|_\w"
_UPDATED = r"^{\prime}"


def plain_symbol(notation: Notation, name: str) -> str:
    """What the course calls one of our tables, or "" if it has no name for it."""
    symbol = re.sub(r"_\{(\w)\}", r"_\1", notation.symbols.get(name, ""))
    return symbol.replace("{", "(").replace("}", ")") + "ᵀ" * bool(symbol and name in notation.transposed)


def in_notation(formula: str, plan: Plan, notation: Notation) -> str:
    """The formula's TeX in the course's symbols, or "" if it is the same, or a symbol would be ambiguous."""
    # A gradient's symbol follows from those of the loss and the weight.
    names = {
        _without_index(each.naming.notation): each.name
        for each in plan.tables
        if each.naming.notation and not notation.symbols.get(each.name, "∂").startswith("∂")
    }
    own = {_without_index(each.naming.notation) for each in plan.tables} - names.keys()
    letters = sorted(names.keys() | {each for each in own if len(each) == 1}, key=len, reverse=True)
    token = re.compile(rf"({'|'.join(map(re.escape, letters))})({re.escape(_UPDATED)})?|{_OTHER}")
    meanings: dict[str, set[str]] = {}

    def rewritten(found: re.Match[str]) -> str:
        if found[1]:
            symbol = notation.symbols[names[found[1]]] if found[1] in names else found[1]
            meanings.setdefault(symbol, set()).add(found[1])
        return _symbol(found, names, notation) if found[1] in names else found[0]

    sides = dict.fromkeys(token.sub(rewritten, side) for side in formula.split(" = "))
    is_clear = all(len(each) == 1 for each in meanings.values())
    result = " = ".join(sides)
    return result if is_clear and len(sides) > 1 and result != formula else ""


def _without_index(tex: str) -> str:
    return re.sub(r"(_j|\(j\))$", "", tex)


def _symbol(found: re.Match[str], names: Mapping[str, str], notation: Notation) -> str:
    name, rest = names[found[1]], found.string[found.end() :]
    symbol = unicodedata.normalize("NFD", notation.symbols[name])
    tex = _tex(symbol)
    # The course may use our prime for something else.
    marks = [r"^{\text{new}}"] * bool(found[2]) + [_TEX["ᵀ"]] * (name in notation.transposed)
    for mark in marks:
        tex = f"({tex}){mark}" if "^" in tex else tex + mark
    stands_alone = found[0] == found.string or (found.string[: found.start()][-1:], rest[:1]) == ("(", ")")
    needs_brackets = not _ONE_SYMBOL.fullmatch(symbol) or (rest.startswith("_") and "_" in tex)
    return f"({tex})" if needs_brackets and not stands_alone else tex


def _tex(symbol: str) -> str:
    tex = re.sub("(\\w)\u0302", r"\\hat{\1}", re.sub(r"_\{([\w-]{2,})\}", r"_{\\text{\1}}", symbol))
    return re.sub("|".join(map(re.escape, _TEX)), lambda sign: _TEX[sign[0]], tex)
