"""What the Check page asks of the person, and which help it may give."""

from contextlib import suppress
from typing import NamedTuple

from cbow_core.base.messages import InputError
from cbow_core.checking.issued import Help, Sheet
from cbow_ui.shell.state import Workspace


class Task(NamedTuple):
    """On a person's own lesson or a practice problem, everything is asked and every answer is checked."""

    sheet: Sheet | None = None
    asked: dict[str, float] | None = None
    help: Help = "check"


def task_on_show(work: Workspace) -> Task:
    preview = work.preview
    if not preview or preview.kind != "sheet":
        return Task()
    sheet = Sheet("", work.lesson)
    with suppress(InputError):  # a sheet that was kept under a mistyped number still opens, with no help
        sheet = Sheet(preview.subject, work.lesson)
    return Task(sheet, sheet.asked, sheet.help)
