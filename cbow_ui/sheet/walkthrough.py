"""The weights beside every stage of the step."""

from typing import Any

from cbow_core.base.messages import InputError
from cbow_core.export.sheet.content import marks_content
from cbow_core.models.word2vec.step import step
from cbow_core.models.word2vec.trace import Trace
from cbow_ui.controls.examples import example_content, listing_content, no_example
from cbow_ui.sheet import sheet
from cbow_ui.shell import bridge
from cbow_ui.shell.state import Workspace


def content(work: Workspace, trace: Trace) -> dict[str, Any]:
    """What web/sheet/walkthrough.js needs."""
    held = sheet.is_held(work, trace)
    tables = sheet.sheet_content(work, trace, held=held) | sheet.stages_content(work, trace, held)
    return tables | marks_content(trace) | example_content(work) | listing_content(work)


@bridge.action
def go_to_training(work: Workspace) -> None:
    work.destination = "training"


def parcel(work: Workspace) -> bridge.Parcel:
    try:
        trace = step(work.lesson)
    except InputError as error:
        return no_example(work, error)
    return bridge.changed(work, "sheet/walkthrough", content(work, trace))
