"""The tour as a visit: where the person is, and the actions that move them.

The browser opens the visit with an action, so an edit that is still on its way from another page comes first,
and goes to the lesson that it was meant for.
"""

from dataclasses import replace

from cbow_ui.check.practice import open_next_problem
from cbow_ui.shell import bridge
from cbow_ui.shell.snapshot import Preview, Snapshot
from cbow_ui.shell.state import Workspace
from cbow_ui.tour.facts import LESSON, stepped_in_place
from cbow_ui.tour.path import NAMES, STOPS

CHANGES = {stop.name: stop.changes for stop in STOPS}


def place(work: Workspace) -> str:
    name = work.preference("tour", "")
    return name if name in NAMES else NAMES[0]


def solved(work: Workspace) -> list[str]:
    return [name for name in NAMES if name in work.preference("tour solved", [])]


def _stop_of(snapshot: Snapshot | None) -> str | None:
    """None once other pages have made more of the tour's lesson than its task asks for."""
    if (
        not (snapshot and snapshot.visit and snapshot.visit.kind == "tour")
        or snapshot.answers
        or snapshot.shelved
    ):
        return None
    free = set(CHANGES.get(snapshot.visit.subject, ()))
    is_same = snapshot.lesson.model_dump(exclude=free) == LESSON.model_dump(exclude=free)
    return snapshot.visit.subject if is_same else None


def is_open(work: Workspace) -> bool:
    return _stop_of(work.now) == place(work)


@bridge.action
def close_tour(work: Workspace) -> None:
    """A task's moves are scrap paper. Without them, the visit before the tour can be returned to."""
    work.leave()
    while work.visited and _stop_of(work.visited.now):
        work.visited = replace(work.visited.undone, future={}) if work.visited.past else None


@bridge.action
def turn_tour(work: Workspace, name: str) -> None:
    work.preferences["tour"] = name
    close_tour(work)
    work.visit(Preview("tour", place(work), "learn"), Snapshot.opening(LESSON))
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
def undo_in_tour(work: Workspace) -> None:
    """Undo stops at the screen's start, so that a held key never reaches the person's own lesson."""
    if is_open(work) and _stop_of(work.history.previous) == place(work):
        work.undo()


@bridge.action
def leave_tour(work: Workspace, keeping: bool = False) -> None:
    if keeping:
        work.keep()
    close_tour(work)
    work.destination = "walkthrough"


@bridge.action
def practise_after_tour(work: Workspace) -> None:
    close_tour(work)
    open_next_problem(work)
