"""A sheet as one web page that needs no server: a student fills it in, and it saves their hand-in."""

import json
from functools import cache

import numpy as np
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from cbow_core.base.messages import msg
from cbow_core.calc.cells import Ref
from cbow_core.checking.checker import check
from cbow_core.checking.issued import Sheet
from cbow_core.export import html
from cbow_core.export.document import Document
from cbow_core.marking.hand_in import LONGEST_NAME
from cbow_core.marking.worksheets import to_fill_in
from cbow_core.models.methods import calculate

_TEXTS = {
    "name": msg("Your name"),
    "save": msg("Save my hand-in"),
    "hint": msg("Hint"),
    "noScript": msg("To fill in this sheet, save the file and open it in a web browser."),
    "noName": msg("Type your name first."),
    "empty": msg("Nothing is filled in yet."),
    "notANumber": msg("This cell does not hold a number. Type one such as 0.5, −0.3 or 1/3:"),
    "saved": msg("Saved among your downloads. Give that file to your teacher."),
    "unfinished": msg("These tables still have blank cells, which cost their marks:"),
    "notKept": msg("This browser does not keep what you type. Save your hand-in before you close the page."),
}


@cache
def _templates() -> Environment:
    return Environment(loader=PackageLoader("cbow_core.marking"), autoescape=True, undefined=StrictUndefined)


def offline_page(sheet: Sheet, blank: Document) -> str:
    """It holds no result but those that the sheet gives, so it can offer hints but no verdicts."""
    calculation, exercise = calculate(sheet.lesson), sheet.exercise
    hints = None if sheet.help == "none" else check(sheet.lesson, {}, asked=sheet.asked)

    def table(name: str) -> dict[str, object]:
        shape = calculation.arrays[name].shape
        cells = [Ref(name, at) for at in np.ndindex(shape)]
        return {
            "shape": shape,
            "symbol": calculation.plan.quantities[name].symbol,
            "hasMarks": name in exercise.marks,
            "labels": [calculation.label(cell) for cell in cells],
            "hints": [hints.hint(cell) for cell in cells] if hints else [],
        }

    texts = {name: text.render(blank.language) for name, text in _TEXTS.items()}
    content = {
        "number": sheet.number,
        "short": sheet.short,
        "lesson": json.loads(sheet.lesson.to_json()),
        "tables": {name: table(name) for name in to_fill_in(sheet)},
        "texts": texts,
    }
    page = _templates().get_template("offline.html")
    body = Markup(html.fragment([blank]))
    return page.render(document=blank, body=body, content=content, texts=texts, longest_name=LONGEST_NAME)
