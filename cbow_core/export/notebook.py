"""What a notebook shows: a live page, and a document in its place wherever scripts do not run."""

import base64
import zlib
from dataclasses import replace

from cbow_core.base.messages import msg
from cbow_core.base.numerals import DEFAULT_DECIMALS, format_number
from cbow_core.calc.calculation import Calculation
from cbow_core.export import html, live
from cbow_core.export.document import Document, Fact, Section, solved_step
from cbow_core.export.sheet.program import fits_in_notebook
from cbow_core.training.run import Run

MOST_CELLS = 1000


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


def of_trace(trace: Calculation) -> str:
    page = live.render(trace, "en", DEFAULT_DECIMALS) if fits_in_notebook(trace) else ""
    return output(solved_step(trace), page, 'trace["{name}"]')


def of_run(run: Run, player: str) -> str:
    """Without scripts, how far the loss fell."""
    losses = " → ".join(map(format_number, run.loss_per_epoch[:1] + run.loss_per_epoch[1:][-1:]))
    facts = [Fact(str(msg("Steps")), f"{run.steps:,}"), Fact(str(msg("Mean loss of an epoch")), losses)]
    return output(Document(str(run.warning or msg("Training")), "en", facts, []), player)
