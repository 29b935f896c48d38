"""Where one update moves the vectors, on a plane."""

from typing import NamedTuple

import numpy as np

from cbow_core.base.diagram import Role
from cbow_core.base.messages import Message, msg
from cbow_core.models.word2vec.trace import Trace
from cbow_core.vectors.projection import Projection, fit_projection
from cbow_core.vectors.space import Floats

MOST_OUTPUTS = 12
# The longest arrow is stretched to about this share of the picture.
ARROW_SHARE = 0.25


class Moving(NamedTuple):
    label: str
    role: Role | None
    at: Floats
    move: Floats


class Geometry(NamedTuple):
    h: Floats
    inputs: list[Moving]
    outputs: list[Moving]
    projection: Projection
    readings: list[Message]

    def stretch(self, vectors: list[Moving]) -> float:
        """A round number by which these moves should be lengthened to be seen."""
        size = max(np.abs(each.at).max() for each in self.inputs + self.outputs)
        longest = max(np.linalg.norm(each.move) for each in vectors)
        return max(float(f"{ARROW_SHARE * size / longest:.0e}"), 1.0) if longest > 1e-9 * size else 1.0


def geometry(trace: Trace) -> Geometry:
    values = trace.shown
    rows = np.flatnonzero(values["x"]).tolist()
    pushes = np.linalg.norm(values[trace.plan.gradient("w_out")], axis=0)
    columns = np.sort(np.argsort(-pushes, kind="stable")[:MOST_OUTPUTS]).tolist()
    vectors = np.vstack([values["h"], values["w_in"][rows], values["w_out"].T[columns]])
    # The origin stays put, because a score is a dot product.
    project = fit_projection(vectors, centred=False)

    def moving(name: str, side: int, places: list[int]) -> list[Moving]:
        axis = trace.axes_of(name)[side]
        at, moves = (project(np.moveaxis(values[each], side, 0)) for each in (name, f"{name}_step"))
        return [Moving(axis.labels[i], axis.roles.get(i), at[i], -moves[i]) for i in places]

    inputs, outputs = moving("w_in", 0, rows), moving("w_out", 1, columns)
    return Geometry(project(values["h"]), inputs, outputs, project, _readings(trace))


def _readings(trace: Trace) -> list[Message]:
    if trace.lesson.optimizer == "adam":
        readings = [
            msg(
                "Filled points are the rows of W_in that make this example's h, and hollow points are "
                "columns of W_out. Adam scales each weight's step separately, and uses earlier gradients "
                "too. So a move may not follow h, and rows that are not shown may move as well."
            )
        ]
    elif trace.others:
        readings = [
            msg(
                "Filled points are the rows of W_in that make this example's h, and hollow points are "
                "columns of W_out. Each move is the mean over the batch, so it may not follow this h."
            )
        ]
    else:
        readings = [
            msg("Filled points are the rows of W_in that make h. They all move in the same direction."),
            msg(
                "Hollow points are columns of W_out. A column whose probability was too low moves the way "
                "h points. One whose probability was too high moves the opposite way."
            ),
        ]
    if "z" in trace or "b_hidden" in trace:
        readings.append(msg("A bias or an activation is applied to the rows, so h may lie away from them."))
    return readings
