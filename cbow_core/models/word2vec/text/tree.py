"""The tree of hierarchical softmax, in words and as a diagram."""

from typing import Any

import numpy as np

from cbow_core.base.diagram import Diagram, Link, Node, Role
from cbow_core.base.messages import Message, msg
from cbow_core.base.numerals import format_number
from cbow_core.lesson.huffman import inner_nodes
from cbow_core.models.word2vec.objectives import HierarchicalSoftmax
from cbow_core.models.word2vec.trace import Trace

# A larger tree is drawn with the branches off the path folded.
MOST_LEAVES = 12
LEAF_WIDTH, LEVEL_HEIGHT = 84, 58


def _whole_tree(trace: Trace, *wanted: str) -> tuple[Any, ...]:
    """The same stages, with every word of the vocabulary as a predicted word."""
    every_word = np.arange(len(trace.lesson.vocabulary))
    return trace.compute(
        *wanted, **HierarchicalSoftmax(trace.lesson, trace.plan).givens(every_word, None, 0, ())
    )


def remarks(trace: Trace) -> list[Message]:
    (chances,) = _whole_tree(trace, "p_target")
    codes = dict(zip(trace.lesson.vocabulary, trace.lesson.word_codes, strict=True))
    predicted = dict.fromkeys(trace.axes_of("p_target")[0].labels)
    return [
        msg("Path from the root: {paths}", paths=" · ".join(f"{word} = {codes[word]}" for word in predicted)),
        msg(
            "The probabilities of all {count} words sum to {total}, with no division needed.",
            count=len(chances),
            total=format_number(float(chances.sum())),
        ),
    ]


def diagram(trace: Trace) -> Diagram:
    lesson = trace.lesson
    turns, chances = _whole_tree(trace, "p_right", "p_target")
    branches = [code[: depth + 1] for code in lesson.word_codes for depth in range(len(code))]
    turn_to = dict(zip(branches, turns.tolist(), strict=True))
    leaves = {code: index for index, code in enumerate(lesson.word_codes)}
    forks = dict(zip(inner_nodes(lesson.word_codes), trace.axes["node"].labels, strict=True))
    predicted = trace.axes_of("p_target")[0]
    paths = [lesson.word_codes[lesson.vocabulary.index(word)] for word in predicted.labels]
    nodes: list[Node] = []
    links: list[Link] = []

    def role_of(prefix: str) -> Role | None:
        return predicted.roles[0] if any(path.startswith(prefix) for path in paths) else None

    def place(prefix: str) -> int:
        """Add the branch that starts here, and give the index of its top node."""
        y, role = 24 + len(prefix) * LEVEL_HEIGHT, role_of(prefix)
        if prefix in forks and (role or len(leaves) <= MOST_LEAVES):
            children = {bit: place(prefix + bit) for bit in "01"}
            x = sum(nodes[child].x for child in children.values()) / 2
            for bit, child in children.items():
                links.append(Link(len(nodes), child, bit, turn_to[prefix + bit], role_of(prefix + bit)))
            nodes.append(Node(x, y, forks[prefix], "above", role=role))
        else:
            below = [word for code, word in leaves.items() if code.startswith(prefix)]
            label = (
                lesson.vocabulary[below[0]] if prefix in leaves else msg("{count} words", count=len(below))
            )
            x = (sum(node.side == "below" for node in nodes) + 0.5) * LEAF_WIDTH
            nodes.append(Node(x, y, label, "below", float(chances[below].sum()), role))
        return len(nodes) - 1

    place("")
    width, height = max(node.x for node in nodes) + LEAF_WIDTH / 2, max(node.y for node in nodes) + 44
    return Diagram(
        msg("The tree, with the probability of each branch"), width, height, tuple(nodes), tuple(links)
    )
