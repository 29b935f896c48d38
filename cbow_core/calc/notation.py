"""A formula rewritten in the symbols of somebody's course."""

import re
import unicodedata

from cbow_core.calc.about import Notation
from cbow_core.calc.plan import Plan

_PRIME, _TRANSPOSED, _NEW = r"^{\prime}", r"^{\top}", r"^{\text{new}}"
_TEX = {"′": _PRIME, "α": r"\alpha ", "η": r"\eta "}
# A letter, perhaps with a hat, a prime or a subscript. Longer names, such as "ŷ − y", are formulas.
_ONE_SYMBOL = re.compile(r"\w\u0302?′?(_\{[^}]*\})?|[A-Z]+")
# Text, commands and subscripts are never a quantity's symbol.
_OTHER = r"\\text\{[^}]*\}|\\[a-zA-Z]+|_\{[^{}]*\}|_\w"


def plain_symbol(notation: Notation, name: str) -> str:
    """What the course calls one of our tables, or "" if it has no name for it."""
    symbol = re.sub(r"_\{(\w)\}", r"_\1", notation.symbols.get(name, ""))
    return symbol.replace("{", "(").replace("}", ")") + "ᵀ" * bool(symbol and name in notation.transposed)


def in_notation(formula: str, plan: Plan, notation: Notation) -> str:
    """The formula's TeX in the course's symbols, or "" if it is the same, or a symbol would be ambiguous."""
    ours = {each.name: re.sub(r"(_j|\(j\))$", "", each.naming.notation) for each in plan.tables}
    renamed = {
        ours[name]: (_tex(symbol), name in notation.transposed)
        for name, symbol in notation.symbols.items()
        if ours.get(name) and _ONE_SYMBOL.fullmatch(symbol)
    }
    symbols = sorted(renamed.keys() | {tex for tex in ours.values() if len(tex) == 1}, key=len, reverse=True)
    token = re.compile(rf"({'|'.join(map(re.escape, symbols))})({re.escape(_PRIME)})?|{_OTHER}")
    meanings: dict[str, set[str]] = {}

    def rewritten(found: re.Match[str]) -> str:
        if not found[1]:
            return found[0]
        tex, is_transposed = renamed.get(found[1], (found[1], False))
        meanings.setdefault(tex, set()).add(found[1])
        if found[1] not in renamed:
            return found[0]
        # A course may use our prime, which marks an updated table, for something else.
        for mark in [_NEW] * bool(found[2]) + [_TRANSPOSED] * is_transposed:
            tex = f"({tex}){mark}" if "^" in tex else tex + mark
        return f"({tex})" if "_" in tex and formula.startswith("_", found.end()) else tex

    result = token.sub(rewritten, formula)
    return result if result != formula and all(len(each) == 1 for each in meanings.values()) else ""


def _tex(symbol: str) -> str:
    tex = re.sub(r"_\{([\w-]{2,})\}", r"_{\\text{\1}}", unicodedata.normalize("NFD", symbol))
    return re.sub(r"(\w)\u0302", r"\\hat{\1}", tex).translate(str.maketrans(_TEX))
