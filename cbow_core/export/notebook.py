"""What a notebook shows: a live page, and a document in its place wherever scripts do not run."""

import base64
import zlib
from dataclasses import replace

import numpy as np

from cbow_core.base.messages import msg
from cbow_core.base.numerals import DEFAULT_DECIMALS
from cbow_core.calc.calculation import Calculation
from cbow_core.export import html, live
from cbow_core.export.document import Document, Section, solved_step

MOST_CELLS = 1000
# A notebook keeps its outputs in its own file, so a larger calculation gets no live sheet.
MOST_EDITABLE_CELLS = 5_000


def output(document: Document, page: str = "", lookup: str = "{name}") -> str:
    """Very large tables are left out, and `lookup` says how to get one."""

    def shortened(section: Section) -> Section:
        large = [table.name for table in section.tables if sum(map(len, table.cells)) > MOST_CELLS]
        notes = [
            str(msg("This table is too large to show here: {table}", table=lookup.format(name=name)))
            for name in large
        ]
        tables = [table for table in section.tables if table.name not in large]
        return replace(section, tables=tables, remarks=[*notes, *section.remarks])

    parts = [replace(part, sections=[shortened(each) for each in part.sections]) for part in document.parts]
    documents = [replace(document, parts=parts)]
    if not page:
        return html.fragment(documents)
    template = html.templates().get_template("notebook.html")
    packed = zlib.compress(page.encode())
    return template.render(documents=documents, page=base64.b64encode(packed).decode(), id=zlib.crc32(packed))


def of_calculation(calculation: Calculation) -> str:
    editable = sum(np.size(calculation.inputs[name]) for name in calculation.plan.editable)
    is_live = calculation.other_inputs is not None and editable <= MOST_EDITABLE_CELLS
    page = live.render(calculation, "en", DEFAULT_DECIMALS) if is_live else ""
    return output(solved_step(calculation), page, 'trace["{name}"]')
