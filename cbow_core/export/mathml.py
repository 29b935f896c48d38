"""Formulas as MathML, which browsers draw with no script and no download."""

import re
from functools import cache
from xml.etree import ElementTree


@cache
def mathml(tex: str) -> str:
    """A stage's formula as a `<math>` element. The TeX must hold no words of a person's."""
    from latex2mathml.converter import convert  # slow to import

    # Unlike TeX, MathML leaves no space after ln, and spaces a sign as it does a subtraction.
    markup = convert(tex.replace(r"\ln ", r"\ln\,"), display="block")
    # A name such as exp is upright even where a style sheet sets the italics.
    markup = re.sub(r"<mi>(?=\w\w)", '<mi mathvariant="normal">', markup)
    return re.sub(
        r"(&#x0003D;</mo>|&#x00028;</mo>|</mtext><mrow>)<mo>(?=&#x02212;)", r'\1<mo form="prefix">', markup
    )


def plain_formula(tex: str) -> str:
    """The same formula as one line of text: `p_j = exp(u_j)/Z`."""
    return " ".join(_plain(ElementTree.fromstring(mathml(tex))).split())


def _plain(element: ElementTree.Element) -> str:
    tag, text = element.tag.rpartition("}")[2], element.text or ""
    parts = [_plain(child) for child in element]
    match tag:
        case "mfrac":
            return " " + "/".join(f"({part.strip()})" if " " in part else part for part in parts) + " "
        case "msub" | "munder":
            return f"{parts[0].strip()}_{parts[1]}" + (" " if parts[0] in ("∑", "log") else "")
        case "msup" | "msubsup":
            power = {"′": "′", "⊤": "ᵀ"}.get(parts[-1], "^" + parts[-1].replace(" ", ""))
            return "_".join(parts[:-1]) + power
        case "msqrt":
            return f"√({''.join(parts).strip()})"
        case "mover":
            return parts[0] + "\N{COMBINING CIRCUMFLEX ACCENT}"
        case "mspace":
            return " " if element.get("width", "").startswith("0") else ", "
        case "mo" if element.get("form") == "prefix":
            return text
    return f" {text} " if text in ("=", "+", "−", "·", "⋅", "⊗", "⊙", "≠") else text + "".join(parts)
