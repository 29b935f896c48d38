"""The tour as a preview: where the person is, and the actions that move them.

The browser opens the preview with an action, after any edit that is still on its way from another page.
"""

from cbow_ui.check.practice import open_next_problem
from cbow_ui.shell import bridge
from cbow_ui.shell.snapshot import Preview
from cbow_ui.shell.state import Workspace
from cbow_ui.tour.facts import LESSON, stepped_in_place
from cbow_ui.tour.path import NAMES, STOPS

CHANGES = {stop.name: stop.changes for stop in STOPS}


def place(work: Workspace) -> str:
    name = work.preference("tour", "")
    return name if name in NAMES else NAMES[0]


def solved(work: Workspace) -> list[str]:
    return [name for name in NAMES if name in work.preference("tour solved", [])]


def is_open(work: Workspace) -> bool:
    return work.preview == Preview("tour", place(work), "learn")


@bridge.action
def turn_tour(work: Workspace, name: str) -> None:
    work.preferences["tour"] = name
    work.show(Preview("tour", place(work), "learn"), LESSON)
    # The person is there already, or has chosen another page since.
    work.destination = None


@bridge.action
def open_tour(work: Workspace) -> None:
    if not is_open(work):
        turn_tour(work, place(work))


@bridge.action
def restart_tour(work: Workspace) -> None:
    work.preferences["tour solved"] = []
    turn_tour(work, NAMES[0])


@bridge.action
def solve_in_tour(work: Workspace, name: str) -> None:
    work.preferences["tour solved"] = [*solved(work), name]


@bridge.action
def step_in_tour(work: Workspace) -> None:
    if is_open(work):
        work.go_on(work.now.advanced(stepped_in_place(work.lesson)))


@bridge.action
def leave_tour(work: Workspace, keeping: bool = False) -> None:
    if keeping:
        work.keep()
    work.leave()
    work.destination = "walkthrough"


@bridge.action
def practise_after_tour(work: Workspace) -> None:
    open_next_problem(work)
