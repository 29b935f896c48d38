"""The Check page: find the first slip in your own working, or mark a class's."""

from cbow_ui.check import blank_sheet, class_results
from cbow_ui.check.classroom import Classroom
from cbow_ui.check.practice import practice_bar
from cbow_ui.controls.lesson_bar import lesson_bar
from cbow_ui.shell import navigation, resources, sync
from cbow_ui.shell.state import workspace


def page() -> None:
    work = workspace()
    room = resources.held(work, Classroom)
    if room.takes_the_page(work):
        class_results.show(work, room)
        return
    lesson_bar(work)
    practice_bar(work)
    sync.live(work, blank_sheet.show)


if __name__ == "__main__":
    navigation.start_from_app(__file__)
