"""The example in view under two variants, side by side."""

from itertools import product

import streamlit as st

from cbow_core.base.messages import InputError, msg
from cbow_core.calc.cells import Ref
from cbow_core.models.word2vec.conventions import CONVENTIONS, variant_name
from cbow_core.models.word2vec.cost import REAL_DIM, REAL_VOCABULARY, step_cost
from cbow_core.models.word2vec.step import step
from cbow_core.models.word2vec.trace import Trace
from cbow_ui.shell import figures, widgets
from cbow_ui.shell.form import Form
from cbow_ui.shell.state import Workspace

_VARIANTS = {
    " ".join(pair): variant_name(*pair)
    for pair in product(CONVENTIONS["architecture"], CONVENTIONS["objective"])
}
_ROWS = (
    msg("Loss"),
    msg("Scores worked out"),
    msg("Rows of W_in touched"),
    msg("Columns of W_out touched"),
    msg("Multiplications here"),
    msg("Multiplications at V = {words:,}, d = {dim}", words=REAL_VOCABULARY, dim=REAL_DIM),
)


def side_by_side(work: Workspace) -> None:
    expander = st.expander(work.say(msg("Compare with another variant")), key="compare", on_change="rerun")
    if not expander.open:
        return
    own = f"{work.lesson.architecture} {work.lesson.objective}"
    others = {key: name for key, name in _VARIANTS.items() if key != own}
    with expander:
        chosen = Form(work).choice("compared", msg("Other variant"), next(iter(others)), others, width=340)
        architecture, objective = chosen.split()
        try:
            other = step(work.changed(architecture=architecture, objective=objective))
        except InputError as error:
            figures.warn(work, "comparison", error.message)
            return
        columns = [_column(work, each) for each in (step(work.lesson), other)]
        method = msg(
            "Each score costs 3 × d multiplications: for itself, for the gradient of h and for its "
            "update. Updating W_in costs d more, and a mean another d. A real tree is taken to be log₂ V "
            "deep. Each variant has its own kind of loss, so the two cannot be compared. The counts are for "
            "plain gradient descent."
        )
        table = figures.table(["", _VARIANTS[own], _VARIANTS[chosen]], zip(_ROWS, *columns, strict=True))
        figures.draw(work, "comparison", table, figures.note(method, "muted"))
        widgets.button(
            work,
            msg("Switch to the other variant"),
            lambda: work.change(architecture=architecture, objective=objective),
        )


def _column(work: Workspace, trace: Trace) -> list[str]:
    counts = (len(trace.arrays["u"]), *step_cost(trace))
    return [
        trace.text(Ref("loss", ()), work.decimals),
        *(work.say(msg("{count:,}", count=count)) for count in counts),
    ]
