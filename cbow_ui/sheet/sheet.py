"""The sheet's content, as this visitor has chosen to see it."""

from collections.abc import Iterable
from typing import Any

from cbow_core.calc.calculation import Calculation
from cbow_core.export.sheet import content
from cbow_ui.sheet import editing  # noqa: F401  (its actions answer the sheet's edits)
from cbow_ui.shell import bridge
from cbow_ui.shell.state import Workspace


def viewing(work: Workspace) -> content.Viewing:
    return content.Viewing(work.language, work.decimals, dict(work.unfolded))


def whole_content(work: Workspace, calculation: Calculation) -> dict[str, Any]:
    return content.whole_content(calculation, viewing(work)) | _answered(work)


def sheet_content(
    work: Workspace, calculation: Calculation, names: Iterable[str] | None = None, as_program: bool = False
) -> dict[str, Any]:
    return content.sheet_content(calculation, viewing(work), names, as_program) | _answered(work)


def stages_content(work: Workspace, calculation: Calculation, as_program: bool = False) -> dict[str, Any]:
    return content.stages_content(calculation, viewing(work), as_program)


def _answered(work: Workspace) -> dict[str, Any]:
    """What tells the browser which of its edits a content already has."""
    return {"revision": work.revision, "handled": work.handled}


@bridge.action
def unfold(work: Workspace, axis: str, block: int | None) -> None:
    if block is None:
        work.unfolded.pop(axis, None)
    else:
        work.unfolded[axis] = max(block, 0)
