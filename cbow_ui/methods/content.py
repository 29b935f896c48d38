"""What the two pages share."""

from typing import Any

from cbow_core.calc.calculation import Calculation
from cbow_core.lesson.presets import preset_of
from cbow_ui.controls import lessons
from cbow_ui.sheet import sheet
from cbow_ui.shell import bridge
from cbow_ui.shell.state import Workspace


def shared(work: Workspace, calculation: Calculation) -> dict[str, Any]:
    preset = preset_of(work.lesson)
    return sheet.whole_content(work, calculation) | {
        "note": preset.note if preset and preset.lesson.method == work.method else None,
        "lessonsAround": lessons.around(work),
    }


@bridge.action
def check_by_hand(work: Workspace) -> None:
    """Go to Check with this page's method chosen."""
    work.commit(work.lesson_for_page)
    work.destination = "check"
