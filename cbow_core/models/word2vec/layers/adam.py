"""Adam, as torch.optim.Adam with its defaults: each weight's step comes from running means of its gradient.

A step takes in the means m and v and the number of earlier updates, and hands all three on to the next.
"""

from cbow_core.calc.builder import GraphBuilder
from cbow_core.calc.operations import sqrt, square
from cbow_core.calc.plan import Quantity
from cbow_core.models.word2vec.text import adam as texts

# β and 1 − β. The second is written out, since 1 − 0.9 in binary would be shown as 0.09999999999999998.
M_KEPT, M_ADDED = 0.9, 0.1
V_KEPT, V_ADDED = 0.999, 0.001
EPSILON = 1e-8


def count(b: GraphBuilder) -> None:
    b.give("adam_steps")
    with b.stage(texts.COUNT, every_formula=True):
        b.t = b.adam_steps + 1
        b.m_correction = 1 - M_KEPT**b.t
        b.v_correction = 1 - V_KEPT**b.t


def update(b: GraphBuilder, name: str, gradient: Quantity) -> None:
    weights = b[name]
    m, v = b.give(f"m_{name}", *weights.axes), b.give(f"v_{name}", *weights.axes)
    with b.stage(texts.first_moment(weights)):
        b[f"m_{name}_new"] = M_KEPT * m + M_ADDED * gradient
    with b.stage(texts.second_moment(weights)):
        b[f"v_{name}_new"] = V_KEPT * v + V_ADDED * square(gradient)
    with b.stage(texts.correction(weights), every_formula=True):
        b[f"m_{name}_hat"] = b[f"m_{name}_new"] / b.m_correction
        b[f"v_{name}_hat"] = b[f"v_{name}_new"] / b.v_correction
    with b.stage(texts.update(weights)):
        b[f"{name}_ratio"] = b[f"m_{name}_hat"] / (sqrt(b[f"v_{name}_hat"]) + EPSILON)
        b[f"{name}_step"] = b.rate * b[f"{name}_ratio"]
        b[f"{name}_new"] = weights - b[f"{name}_step"]
