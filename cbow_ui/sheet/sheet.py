"""The sheet's content, as this visitor has chosen to see it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from cbow_core.export.sheet import content
from cbow_core.export.sheet.program import can_be_held
from cbow_core.export.sheet.viewing import Viewing
from cbow_core.models.word2vec.trace import Trace
from cbow_ui.sheet import editing  # noqa: F401  (its actions answer the sheet's edits)
from cbow_ui.shell import bridge
from cbow_ui.shell.state import Workspace


@dataclass
class _Doubt:
    # The revision of the work for which the browser's headline was not Python's.
    revision: int | None = None


def viewing(work: Workspace) -> Viewing:
    return Viewing(work.language, work.decimals, work.preference("course", ""), dict(work.unfolded))


def is_held(work: Workspace, trace: Trace) -> bool:
    """Whether the browser works this step's numbers for itself."""
    return can_be_held(trace) and work.part(_Doubt).revision != work.revision


def sheet_content(
    work: Workspace, trace: Trace, names: Iterable[str] | None = None, held: bool = False
) -> dict[str, Any]:
    answered = {"revision": work.revision, "handled": work.handled}
    return content.sheet_content(trace, viewing(work), names, held) | answered


def stages_content(work: Workspace, trace: Trace, held: bool = False) -> dict[str, Any]:
    return content.stages_content(trace, viewing(work), held)


@bridge.action
def ask_for_numbers(work: Workspace, revision: int) -> None:
    work.part(_Doubt).revision = revision


@bridge.action
def unfold(work: Workspace, axis: str, block: int | None) -> None:
    if block is None:
        work.unfolded.pop(axis, None)
    else:
        work.unfolded[axis] = max(block, 0)
