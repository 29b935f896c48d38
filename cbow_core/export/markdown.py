"""A document as Markdown, with GitHub's tables and `$$` formulas."""

import re
from collections.abc import Iterator

from cbow_core.calc.calculation import Calculation
from cbow_core.export.document import Section, solved_step
from cbow_core.export.tables import Label, Table

PAGE_WIDTH = 100

# An underscore inside a word is no markup. A colon, an @ or "www." could start a link or an emoji.
_MARKUP = re.compile(r"[\\`*[\]<>|$&~#]|(?<![^\W_])_|_(?![^\W_])|[:@](?=\S)|(?<=www)\.")


def render(calculation: Calculation, language: str, decimals: int) -> str:
    document = solved_step(calculation, language, decimals)
    facts = (f"- **{_text(fact.name)}**: {_text(fact.value)}" for fact in document.facts)
    blocks = [f"# {_text(document.title)}", "\n".join(facts)]
    for part in document.parts:
        blocks.append(f"## {_text(part.title)}")
        for section in part.sections:
            blocks += _section(section)
    return "\n\n".join(blocks) + "\n"


def _text(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text).replace("\n", "<br>")


def _section(section: Section) -> Iterator[str]:
    if section.title:
        yield f"### {section.number}. {_text(section.title)}"
    if section.why:
        yield _text(section.why)
    if section.formula:
        yield f"$$\n{section.formula}\n$$"
    if section.course_formula:
        yield from (_text(section.course_label), f"$$\n{section.course_formula}\n$$")
    for table in section.tables:
        yield from _table(table)
    if section.arithmetic:
        yield "\n".join(["```text", *section.arithmetic, "```"])
    yield from map(_text, section.remarks)


def _table(table: Table) -> Iterator[str]:
    symbol = f"**{_text(table.symbol)}**" if table.symbol else ""
    if not table.columns:
        yield f"{symbol} = {_text(table.cells[0][0])} ({_text(table.caption)})"
        return
    yield f"{symbol}: {_text(table.caption)}".removeprefix(": ")
    for piece in table.pieces(PAGE_WIDTH):
        labels = piece.rows or [Label(table.symbol)]
        rows = [
            ["", *(_text(label.text) for label in piece.columns)],
            [":--", *["--:"] * len(piece.columns)],
            *([_text(label.text), *row] for label, row in zip(labels, piece.cells, strict=True)),
        ]
        yield "\n".join(f"| {' | '.join(row)} |" for row in rows)
