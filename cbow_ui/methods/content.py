"""What the two pages share."""

from collections.abc import Callable
from typing import Any

from cbow_core.base.messages import InputError
from cbow_core.calc.calculation import Calculation
from cbow_core.lesson.presets import preset_of
from cbow_core.models.methods import calculate
from cbow_ui.controls import lessons
from cbow_ui.controls.examples import no_example
from cbow_ui.sheet import sheet
from cbow_ui.shell import bridge
from cbow_ui.shell.state import Workspace


def payload(
    work: Workspace, view: str, own: Callable[[Workspace, Calculation], dict[str, Any]]
) -> bridge.Payload:
    """The sheet of the page's method, with the page's `own` content beside it."""
    try:
        calculation = calculate(work.lesson_for_page)
    except InputError as error:
        return no_example(work, error)
    preset = preset_of(work.lesson)
    shared = {
        "note": preset.note if preset and preset.lesson.method == work.method else None,
        "lessonsAround": lessons.around(work),
    }
    return bridge.changed(
        work, view, sheet.whole_content(work, calculation) | shared | own(work, calculation)
    )


@bridge.action
def check_by_hand(work: Workspace) -> None:
    """Go to Check with this page's method chosen."""
    work.commit(work.lesson_for_page)
    work.destination = "check"
