"""The Check page: work a step by hand and find your first mistake, or fill in a worksheet."""

from cbow_ui.check import blank_sheet
from cbow_ui.check.hand_ins import hand_in_bar
from cbow_ui.check.practice import practice_bar
from cbow_ui.check.task import task_on_show
from cbow_ui.controls.lesson_bar import lesson_bar
from cbow_ui.shell import sync
from cbow_ui.shell.state import workspace


def page() -> None:
    work = workspace()
    sheet = task_on_show(work).sheet
    if not sheet:
        lesson_bar(work)
        practice_bar(work)
    sync.live(work, blank_sheet.show)
    if sheet:
        hand_in_bar(work)
