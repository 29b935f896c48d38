"""A document as LaTeX, for XeLaTeX."""

import re
import unicodedata
from collections.abc import Iterator
from importlib.resources import files
from itertools import groupby

from rich.cells import cell_len

from cbow_core.base.diagram import Diagram, Role
from cbow_core.calc.calculation import Calculation
from cbow_core.export.diagrams import label_corner
from cbow_core.export.document import SUBSCRIPT, Section, solved_step
from cbow_core.export.tables import Table

# What fits a page: characters and rows of a table, and points of a diagram.
PAGE_WIDTH, PAGE_HEIGHT = 80, 45
LINE_WIDTH = 90
DIAGRAM_WIDTH, DIAGRAM_HEIGHT = 450, 550

_COMMANDS = {
    **{character: "\\" + character for character in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "\n": "\\newline\n",
}
# Signs of ours that Latin Modern has only in its mathematics.
_SIGNS = {
    "∂": r"$\partial$",
    "η": r"$\eta$",
    "σ": r"$\sigma$",
    "Σ": r"$\Sigma$",
    "′": "$'$",
    "∞": r"$\infty$",
    "₂": "$_2$",
    "√": r"$\surd$",
    "‖": r"$\|$",
    "α": r"$\alpha$",
    "ᵀ": r"$^\top$",
}
_IN_LATIN_MODERN = re.compile("[\n -ſơƠưƯẠ-ỹ–—‘’“”…−€]")
_SCRIPTS = {"Arabic", "Bengali", "Devanagari", "Hebrew", "Khmer", "Lao", "Myanmar", "Tamil", "Telugu", "Thai"}
_CJK = re.compile("[\u1100-\u11ff\u2e80-\ud7ff\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef\U00020000-\U0003ffff]")
# In each list, the first font is on Overleaf and Linux and the second comes with TeX Live.
_FONTS = {
    "Cjk": "Noto Serif CJK SC, FandolSong-Regular.otf, Songti SC, SimSun",
    "Other": "DejaVu Serif, FreeSerif.otf, Times New Roman",
}


def render(calculation: Calculation, language: str, decimals: int) -> str:
    document = solved_step(calculation, language, decimals)
    lines = [rf"{{\LARGE\bfseries {_text(document.title)}\par}}\medskip"]
    lines += (rf"\fact{{{_text(fact.name)}}}{{{_marked(fact.value, fact.role)}}}" for fact in document.facts)
    for part in document.parts:
        lines += ["", rf"\phase{{{_text(part.title)}}}"]
        for section in part.sections:
            lines += ["", *_section(section)]
    body = "\n".join(lines)
    preamble = (files(__package__) / "templates" / "preamble.tex").read_text(encoding="utf-8")
    fonts = "".join(map(_font_definition, sorted(set(re.findall(r"\{\\font([A-Z]\w+) ", body)))))
    return f"{preamble}{fonts}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"


def _font_definition(script: str) -> str:
    fonts = _FONTS.get(script, f"Noto Serif {script}, Noto Sans {script}, FreeSerif.otf")
    features = f"Script={script}" if script in _SCRIPTS else ""
    return f"\\firstfont\\font{script}{{{fonts}}}{{{features}}}\n"


def _script(character: str) -> str:
    """The name of the font that a character needs, if the main one lacks it."""
    if _IN_LATIN_MODERN.match(character):
        return ""
    script = unicodedata.name(character, "").partition(" ")[0].title()
    return "Cjk" if _CJK.match(character) else script if script in _SCRIPTS else "Other"


def _text(text: str) -> str:
    runs: list[str] = []
    for script, characters in groupby(text, _script):
        run = "".join(_COMMANDS.get(character, character) for character in characters)
        if script and set(run) <= _SIGNS.keys():
            runs += (_SIGNS[sign] for sign in run)
        else:
            runs.append(rf"{{\font{script} {run}}}" if script else run)
    return "".join(runs)


def _prose(text: str) -> str:
    """A text of ours, in which W_in has a subscript."""
    parts = enumerate(SUBSCRIPT.split(text))
    return "".join(rf"\textsubscript{{{part}}}" if place % 2 else _text(part) for place, part in parts)


def _marked(text: str, role: Role | None) -> str:
    return rf"\textcolor{{{role}}}{{{_text(text)}}}" if role else f"{{{_text(text)}}}"


def _section(section: Section) -> Iterator[str]:
    if section.title:
        yield rf"\stage{{{section.number}}}{{{_prose(section.title)}}}"
        yield f"  {{{_prose(section.why)}}}\n  {{{section.formula}}}"
    elif section.why:
        yield _prose(section.why) + r"\par\nobreak"
    if section.course_formula:
        yield rf"{_text(section.course_label)} $\displaystyle {section.course_formula}$\par\nobreak"
    if section.diagram:
        yield from _diagram(section.diagram)
    boxes = [_table(piece) for table in section.tables for piece in table.pieces(PAGE_WIDTH, PAGE_HEIGHT)]
    lines = [_prose(line) for line in section.arithmetic]
    fits_beside = all(cell_len(line) <= LINE_WIDTH for line in section.arithmetic)
    if lines and fits_beside:
        boxes.append("\\beside{" + "\\\\\n  ".join(lines) + "}")
    # TeX holds a whole paragraph in memory, so a long run of tables is broken into several.
    boxes = [box if number % 12 else box + "\n" for number, box in enumerate(boxes, 1)]
    if boxes:
        yield from (r"\begin{tables}", *boxes, r"\end{tables}")
    if not fits_beside:
        yield "\\below{" + "\\par\n  ".join(lines) + "}"
    yield from (rf"{{\itshape {_text(remark)}\par}}" for remark in section.remarks)


def _number(text: str) -> str:
    return text.replace("∞", _SIGNS["∞"])


def _table(table: Table) -> str:
    if not table.columns:
        return (
            rf"\scalar{{{_prose(table.symbol)}}}{{{_prose(table.caption)}}}{{{_number(table.cells[0][0])}}}%"
        )
    rows = [
        [_number(text) + (rf"\phantom{{{filler}}}" if filler else "") for text, filler in row]
        for row in table.aligned
    ]
    header = [_marked(*label) for label in table.columns]
    if table.rows:
        rows = [[_marked(*label), *row] for label, row in zip(table.rows, rows, strict=True)]
        header.insert(0, "")
    lines = [" & ".join(header) + r" \\\midrule"]
    lines += (" & ".join(row) + r" \\" for row in rows)
    symbol = table.symbol and _prose(table.symbol) + r"\enspace"
    columns = "l" * bool(table.rows) + "r" * len(table.cells[0])
    return rf"\grid{{{symbol}}}{{{_prose(table.caption)}}}{{{columns}}}{{" + "\n  ".join(["", *lines]) + "}%"


def _diagram(diagram: Diagram) -> Iterator[str]:
    scale = min(0.8, DIAGRAM_WIDTH / diagram.width, DIAGRAM_HEIGHT / diagram.height)
    places = [f"({node.x * scale:.1f},{node.y * scale:.1f})" for node in diagram.nodes]
    style = rf"scale={scale / 0.8:.2f}, font=\footnotesize, align=center, inner sep=1pt"
    yield rf"{{\centering\begin{{tikzpicture}}[x=1pt, y=-1pt, every node/.style={{{style}}}]"
    for link in diagram.links:
        pen = f"{link.role}, very thick" if link.role else "draw=black!40"
        label = _text(link.label.replace("\n", ": "))
        start, end = places[link.start], places[link.end]
        yield rf"  \draw[{pen}] {start} -- node[{label_corner(diagram, link)}] {{{label}}} {end};"
    for node, place in zip(diagram.nodes, places, strict=True):
        dot = f"circle ({3 * scale:.1f}pt)"
        label = r"\\".join(f"{{{_text(line)}}}" for line in str(node.label).split("\n"))
        yield rf"  \fill[{node.role or 'black'}] {place} {dot} node[{node.side}=4pt, fill=white] {{{label}}};"
    yield r"\end{tikzpicture}\par}"
