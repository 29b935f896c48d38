"""The tour's first figure: a sum of real word vectors, and the words nearest to it."""

from typing import Any

from cbow_core.base.messages import InputError, msg
from cbow_core.vectors.english import english
from cbow_core.vectors.questions import read_sum
from cbow_ui.shell import bridge, figures
from cbow_ui.shell.state import Workspace

EXAMPLES = ("king − man + woman", "london − england + france", "walked − walk + go", "bigger − big + small")
LONGEST = 200
NUMBERS_SHOWN = 5
WORDS_SHOWN = 5

_KEY = "tour question"


@bridge.action
def ask_in_tour(work: Workspace, text: str) -> None:
    work.tab_state[_KEY] = text[:LONGEST]


def forget(work: Workspace) -> None:
    work.tab_state.pop(_KEY, None)


def content(work: Workspace) -> dict[str, Any]:
    typed = str(work.tab_state.get(_KEY, EXAMPLES[0]))
    asked = {"typed": typed, "examples": EXAMPLES, "longest": LONGEST}
    try:
        return asked | _answer(typed)
    except InputError as error:
        return asked | {"problem": error.message}


def _answer(typed: str) -> dict[str, Any]:
    space = english()
    words = read_sum(typed, space)
    signs = [sign for sign, _ in words.terms]
    vectors = space.unit[[space.find(word) for _, word in words.terms]]
    total = signs @ vectors
    if abs(total).max() < 1e-6:
        raise InputError(msg("These words cancel each other, so no word is nearest. Change one of them."))
    nearest = space.nearest_to_sum(words.added, words.taken, WORDS_SHOWN)
    labels = [f"{'+' if sign > 0 else '−'} {word}" for sign, word in words.terms]
    labels[0] = labels[0].removeprefix("+ ")
    rows = zip([*labels, "="], [*vectors, total], strict=True)
    return {
        "sum": str(words),
        "best": nearest[0][0],
        "caption": msg(
            "The first {shown} of {dim} numbers. Each word's vector has length 1.",
            shown=NUMBERS_SHOWN,
            dim=len(total),
        ),
        "rows": [{"label": label, "values": row[:NUMBERS_SHOWN].tolist()} for label, row in rows],
        "nearest": figures.ranking(nearest, msg("cosine")),
    }
