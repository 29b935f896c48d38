"""Where a class first went wrong: a bar for each stage, in parts for the causes."""

from collections import Counter
from collections.abc import Sequence

from cbow_core.base.messages import Message, msg
from cbow_core.plots.chart import COLOURS, Axis, Chart, Mark, Phrase

# A pattern goes with each colour, so that colour is never the only sign. The last is for all rarer causes.
_LOOKS = (("accent", ""), ("alarm", "/"), ("up", "."), ("down", "\\"), ("muted", "x"))
_BAR_WIDTH = 0.42

Causes = Sequence[tuple[Message, int]]


def first_mistakes_chart(stages: Sequence[tuple[Message, Causes]]) -> Chart:
    """Each stage's title, with how many students went wrong there for each cause."""
    counts = [dict(causes) for _, causes in stages]
    ranked = [why for why, _ in sum(map(Counter, counts), Counter[Message]()).most_common()]
    named = len(ranked) if len(ranked) <= len(_LOOKS) else len(_LOOKS) - 1
    groups = [(why, [why]) for why in ranked[:named]] + [(msg("Rarer causes"), ranked[named:])]
    marks = [
        _part(name, [sum(each.get(why, 0) for why in group) for each in counts], *look)
        for (name, group), look in zip(groups, _LOOKS, strict=False)
        if group
    ]
    longest = 1.02 * max((sum(each.values()) for each in counts), default=1)
    axes = Axis(msg("Students"), (0, longest)), Axis(msg("Stage"), (len(stages) - 0.6, -0.7))
    # Above its bar, a stage's name needs no room at the side, which a phone does not have.
    above = {
        "x": 0,
        "xanchor": "left",
        "yanchor": "bottom",
        "showarrow": False,
        "font": {"color": COLOURS["ink"]},
    }
    names = [
        above | {"y": at - _BAR_WIDTH / 2, "text": Phrase(title)} for at, (title, _) in enumerate(stages)
    ]
    layout = {
        "barmode": "stack",
        "xaxis": {"dtick": max(round(longest / 8), 1), "fixedrange": True},
        "yaxis": {"visible": False, "fixedrange": True},
        "legend": {"traceorder": "normal"},
        "annotations": names,
    }
    return Chart(msg("Where the class first went wrong"), axes, marks, layout=layout)


def _part(name: Message, counts: list[int], colour: str, pattern: str) -> Mark:
    paper = COLOURS["paper"]
    return {
        "type": "bar",
        "orientation": "h",
        "name": Phrase(name),
        "x": counts,
        "y": list(range(len(counts))),
        "width": _BAR_WIDTH,
        "hovertemplate": "%{x} × %{fullData.name}<extra></extra>",
        "marker": {
            "color": COLOURS[colour],
            "line": {"color": paper, "width": 1},
            "pattern": {
                "shape": pattern,
                "fgcolor": paper,
                "fillmode": "overlay",
                "size": 7,
                "solidity": 0.25,
            },
        },
    }
