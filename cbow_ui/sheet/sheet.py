"""The sheet's content, as this visitor has chosen to see it."""

from collections.abc import Callable
from typing import Any

from cbow_core.base.messages import InputError
from cbow_core.calc.calculation import Calculation
from cbow_core.export.sheet import content
from cbow_core.models.methods import calculate
from cbow_ui.controls.examples import no_example
from cbow_ui.sheet import editing  # noqa: F401  (its actions answer the sheet's edits)
from cbow_ui.shell import bridge
from cbow_ui.shell.state import Workspace


def viewing(work: Workspace) -> content.Viewing:
    return content.Viewing(work.language, work.decimals, dict(work.unfolded))


def whole_content(work: Workspace, calculation: Calculation) -> dict[str, Any]:
    return content.whole_content(calculation, viewing(work)) | bridge.acknowledgement(work)


def payload(
    work: Workspace, view: str, content_of: Callable[[Workspace, Calculation], dict[str, Any]]
) -> bridge.Payload:
    """A view of the page's calculation, or why the lesson has none."""
    try:
        calculation = calculate(work.lesson_for_page)
    except InputError as error:
        return no_example(work, error)
    return bridge.changed(work, view, content_of(work, calculation))


@bridge.action
def unfold(work: Workspace, axis: str, block: int | None) -> None:
    if block is None:
        work.unfolded.pop(axis, None)
    else:
        work.unfolded[axis] = max(block, 0)
