"""The tour as a preview: where the person is, and the actions that move them.

The browser opens the preview with an action, after any edit that is still on its way from another page.
"""

from cbow_ui.check.practice import open_next_problem
from cbow_ui.shell import bridge
from cbow_ui.shell.snapshot import Preview
from cbow_ui.shell.state import Workspace
from cbow_ui.tour import question
from cbow_ui.tour.path import MOVED, stops


def place(work: Workspace) -> str:
    stored = work.preference("tour", "")
    return stored if stored in stops() else MOVED.get(stored, next(iter(stops())))


def solved(work: Workspace) -> list[str]:
    return [name for name in stops() if name in work.preference("tour solved", [])]


def is_open(work: Workspace) -> bool:
    """An example that an earlier release stored has another seed, and the sentences are not true of it."""
    name = place(work)
    return work.preview == Preview("tour", name, "learn") and work.lesson.seed == stops()[name].lesson.seed


@bridge.action
def turn_tour(work: Workspace, name: str) -> None:
    work.preferences["tour"] = name
    work.show(Preview("tour", place(work), "learn"), stops()[place(work)].lesson)
    # The person is there already, or has chosen another page since.
    work.destination = None


@bridge.action
def open_tour(work: Workspace) -> None:
    if not is_open(work):
        turn_tour(work, place(work))


@bridge.action
def restart_tour(work: Workspace) -> None:
    work.preferences["tour solved"] = []
    question.forget(work)
    turn_tour(work, next(iter(stops())))


@bridge.action
def solve_in_tour(work: Workspace, name: str) -> None:
    work.preferences["tour solved"] = [*solved(work), name]


@bridge.action
def choose_in_tour(work: Workspace, number: int) -> None:
    choices = stops()[place(work)].figure.choices
    if is_open(work) and number in range(len(choices)):
        work.change(**choices[number].keys)


@bridge.action
def leave_tour(work: Workspace, keeping: bool = False) -> None:
    if keeping:
        work.keep()
    work.leave()
    work.destination = "walkthrough"


@bridge.action
def practise_after_tour(work: Workspace) -> None:
    open_next_problem(work)
