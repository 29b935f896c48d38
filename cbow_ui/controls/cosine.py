"""The arithmetic of the cosine that was clicked, in a ranking or in the heatmap."""

from dataclasses import dataclass
from typing import Any

from cbow_core.base.messages import InputError, excerpt, msg
from cbow_core.calc.cells import Ref
from cbow_core.export.sheet.content import Viewing, whole_content
from cbow_core.models.cosine.model import calculate_cosine
from cbow_core.vectors.questions import WordSum
from cbow_core.vectors.space import WordSpace
from cbow_ui.shell import bridge, figures
from cbow_ui.shell.state import Workspace

INVITATION = msg("Click any cosine to see its arithmetic.")


@dataclass
class _Chosen:
    place: str | None = None
    pair: tuple[WordSum, str] | None = None

    def at(self, place: str) -> tuple[WordSum, str] | None:
        return self.pair if place == self.place else None


def content(space: WordSpace, words: WordSum, other: str, viewing: Viewing) -> dict[str, Any]:
    """What web/sheet/cosine.js needs."""
    rows = [space.find(word) for _, word in words.terms]
    calculation = calculate_cosine(words.terms, space.vectors[rows], space.vectors[space.find(other)])
    sheet = whole_content(calculation, viewing)
    named = {"first": str(words), "second": other}
    captions = {
        name: sheet["quantities"][name] | {"caption": msg("“{words}”", words=excerpt(text, 30))}
        for name, text in named.items()
    }
    title = msg(
        "The cosine of “{first}” and “{second}” is {cosine}",
        cosine=calculation.text(Ref("cosine", ()), viewing.decimals),
        **named,
    )
    return sheet | {"quantities": sheet["quantities"] | captions, "title": title}


def offer(work: Workspace, place: str, words: WordSum | None = None) -> figures.Figure:
    """What makes a figure's cosines open at `place`. Those of a ranking are with `words`."""
    pair = work.part(_Chosen).at(place)
    chosen = pair and (pair[0].terms, pair[1])
    return {"cosines": {"place": place, "terms": words and words.terms, "chosen": chosen}}


def show(work: Workspace, place: str, space: WordSpace) -> None:
    if pair := work.part(_Chosen).at(place):
        viewing = Viewing(work.language, work.decimals, unfolded=work.unfolded)
        try:
            bridge.show(work, "sheet/cosine", content(space, *pair, viewing))
        except InputError as error:
            figures.warn(work, "no-cosine", error.message)


@bridge.action
def work_cosine(work: Workspace, place: str, terms: list[tuple[int, str]], word: str) -> None:
    chosen = work.part(_Chosen)
    chosen.place, chosen.pair = place, (WordSum(tuple((sign, each) for sign, each in terms)), word)


@bridge.action
def close_cosine(work: Workspace) -> None:
    work.part(_Chosen).pair = None
