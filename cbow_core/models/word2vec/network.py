"""The network of one step as a diagram: the words fed in, the hidden layer, and the scores."""

from functools import lru_cache

from cbow_core.base.diagram import Diagram, Link, Node
from cbow_core.base.messages import excerpt, msg
from cbow_core.calc.calculation import Axis
from cbow_core.models.word2vec.trace import Trace

WIDTH, TOP, ROW = 320, 40, 24
MOST_NODES = 5


def network_diagram(trace: Trace) -> Diagram:
    fed = trace.axes["context" if trace.lesson.architecture == "cbow" else "target"]
    return _drawn(fed, trace.axes["dim"], trace.axes_of("u")[0], trace.plan.weights)


@lru_cache(maxsize=256)
def _drawn(fed: Axis, hidden: Axis, output: Axis, weights: tuple[str, ...]) -> Diagram:
    layers = [(fed, "input", 80), (hidden, "hidden", 160), (output, "output", 240)]
    rows = min(max(len(axis.labels) for axis, _, _ in layers), MOST_NODES)
    nodes: list[Node] = []
    members: dict[str, list[int]] = {}
    for axis, part, x in layers:
        places = list(dict.fromkeys([*axis.roles, *range(len(axis.labels))]))
        folded = len(places) > MOST_NODES
        places = sorted(places[: MOST_NODES - 1] if folded else places)
        y = TOP + (rows - len(places) - folded) * ROW / 2
        members[part] = list(range(len(nodes), len(nodes) + len(places)))
        for place in places:
            label = "" if part == "hidden" else excerpt(axis.labels[place], 10)
            role = axis.roles.get(place)
            nodes.append(Node(x, y, label, "left" if part == "input" else "right", role=role, part=part))
            y += ROW
        if folded:
            nodes.append(Node(x, y + 12, "⋮", "above", part=part, dot=False))
    titles = {"input": msg("input"), "hidden": msg("hidden h"), "output": msg("output")}
    nodes += [Node(x, TOP - 12, titles[part], "above", part=part, dot=False) for _, part, x in layers]
    bottom = TOP + (rows - 1) * ROW
    nodes += [
        Node(120, bottom, "W_in", part="w_in", dot=False),
        Node(200, bottom, "W_out", part="w_out", dot=False),
    ]
    biases = [(name, x) for name, x in (("b_hidden", 160), ("b_out", 240)) if name in weights]
    nodes += [Node(x, bottom + 16, f"+ {name}", part=name, dot=False) for name, x in biases]
    links = [
        Link(start, end, part=part)
        for part, left, right in (("w_in", "input", "hidden"), ("w_out", "hidden", "output"))
        for start in members[left]
        for end in members[right]
    ]
    return Diagram(msg("The network"), WIDTH, bottom + (44 if biases else 28), tuple(nodes), tuple(links))
