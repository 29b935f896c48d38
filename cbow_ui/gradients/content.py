"""The weights beside one view of their gradient, and the actions that choose what to look at."""

from cbow_core.calc.cells import Ref
from cbow_core.export.sheet.content import sheet_content
from cbow_core.gradients.experiments import EXPERIMENTS
from cbow_core.gradients.numerical import EPSILONS
from cbow_core.gradients.slopes import exact_trace
from cbow_ui.controls.examples import example_content, trace_in_view
from cbow_ui.gradients.views import VIEWS, Selection, shown
from cbow_ui.sheet import sheet
from cbow_ui.shell import bridge
from cbow_ui.shell.snapshot import SETTING_KEYS, Preview
from cbow_ui.shell.state import Workspace


def show(work: Workspace) -> None:
    if not (trace := trace_in_view(work)):
        return
    selection = work.part(Selection)
    running = _running(work)
    if running and running != selection.experiment:  # as after a reload
        _look_at_answer(selection, running)
    content = {
        "views": {name: title for name, (title, _) in VIEWS.items()},
        "view": selection.view,
        "shown": shown(work, trace, selection)._asdict() if selection.view in VIEWS else None,
        "picked": [cell._asdict() for cell in selection.cells(trace)],
        "epsilon": {"power": selection.epsilon_power, "most": len(EPSILONS)},
        "experiments": {
            name: {"title": each.title, "question": each.question, "answer": each.answer}
            for name, each in EXPERIMENTS.items()
        },
        "experiment": running,
        **example_content(work),
        **bridge.acknowledgement(work),
    }
    # The page shows the weights and the loss, which are the same under any convention, and true slopes.
    tables = sheet_content(exact_trace(trace), sheet.viewing(work), names=["rate"], as_program=True)
    payload = bridge.changed(work, "gradients/gradients", tables | content)
    bridge.place(work, "gradients", payload)


def _running(work: Workspace) -> str | None:
    """The experiment on show, for as long as it has the text and settings that its answer is about."""
    preview = work.preview
    if not preview or preview.kind != "experiment" or preview.subject not in EXPERIMENTS:
        return None
    asked_of = EXPERIMENTS[preview.subject].lesson
    holds = all(getattr(work.lesson, key) == getattr(asked_of, key) for key in SETTING_KEYS)
    return preview.subject if holds else None


def _look_at_answer(selection: Selection, name: str) -> None:
    selection.experiment, selection.view, selection.picked = (
        name,
        EXPERIMENTS[name].view,
        [EXPERIMENTS[name].cell],
    )


@bridge.action
def pick_weight(work: Workspace, name: str, at: list[int]) -> None:
    selection = work.part(Selection)
    selection.picked = list(dict.fromkeys([Ref(name, tuple(at)), *selection.picked]))[:2]


@bridge.action
def open_gradient(work: Workspace, name: str, at: list[int]) -> None:
    pick_weight(work, name, at)
    look_at(work, "slope")
    work.destination = "gradients"


@bridge.action
def look_at(work: Workspace, view: str) -> None:
    work.part(Selection).view = view


@bridge.action
def set_epsilon(work: Workspace, power: int) -> None:
    work.part(Selection).epsilon_power = power


@bridge.action
def run_experiment(work: Workspace, name: str) -> None:
    work.show(Preview("experiment", name, "gradients"), EXPERIMENTS[name].lesson)
    _look_at_answer(work.part(Selection), name)
