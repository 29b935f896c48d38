"""The Walkthrough's sheet: the picture of one step, and every stage of it."""

from typing import Any

from cbow_core.calc.calculation import Calculation
from cbow_ui.controls.examples import example_content, listing_content
from cbow_ui.sheet import sheet
from cbow_ui.shell import bridge
from cbow_ui.shell.state import Workspace


def content(work: Workspace, calculation: Calculation) -> dict[str, Any]:
    """What web/sheet/walkthrough.js needs."""
    return sheet.whole_content(work, calculation) | example_content(work) | listing_content(work)


def payload(work: Workspace) -> bridge.Payload:
    return sheet.payload(work, "sheet/walkthrough", content)
