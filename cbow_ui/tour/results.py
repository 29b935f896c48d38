"""The tour's last part: what training leaves, and how it reaches a real book."""

from dataclasses import replace

import numpy as np

from cbow_core.base.messages import msg
from cbow_core.base.numerals import format_number
from cbow_core.export.sheet.viewing import Viewing
from cbow_core.lesson import editing
from cbow_core.models.word2vec.conventions import (
    CONVENTIONS,
    REAL_DIM,
    REAL_VOCABULARY,
    scores_at_real_size,
    step_cost,
)
from cbow_core.models.word2vec.step import step
from cbow_core.plots.words import word_map
from cbow_core.vectors.projection import fit_projection
from cbow_core.vectors.questions import WordSum
from cbow_ui.controls import cosine
from cbow_ui.player import player
from cbow_ui.tour import facts
from cbow_ui.tour.facts import DECIMALS, LESSON, WORDS
from cbow_ui.tour.screen import Screen, chart_part, goal, part


def clusters(language: str) -> Screen:
    shown, cat = facts.training(), WORDS.index("cat")
    first, last = (shown.run.frames[at].weights["w_in"] for at in (0, -1))
    before, after = (np.linalg.norm(rows - rows[cat], axis=1) for rows in (first, last))
    others = [row for row in range(len(WORDS)) if row != cat]
    return Screen(
        says=[
            msg(
                "Now hide each word of the text in turn, and make one update for each. One pass through the "
                "text is an epoch. Here are {epochs} epochs, at a lower learning rate of {rate}.",
                rate=shown.run.schedule.lesson.learning_rate,
                epochs=shown.settings.epochs,
            ),
            msg("Nobody tells the model which words are alike. It only lowers the loss."),
        ],
        shows=[part("player", content=player.content(shown, language)), part("choices")],
        asks=msg("Which word ends up next to “cat”? Press Play, then choose it."),
        goals=[
            goal("played", msg("Watch to the end")),
            goal("chosen", words=[WORDS[min(others, key=after.__getitem__)]]),
        ],
        replies={
            WORDS[row]: msg(
                "“{word}” starts {before} away from “cat”, and ends {after} away.",
                word=WORDS[row],
                before=format_number(before[row], 2),
                after=format_number(after[row], 2),
            )
            for row in others
        },
        answer=msg(
            "“cat” and “dog” end up close because they are used in the same places. Both must predict the "
            "same words, so training moves their rows the same way. The same is true of “rice” and “soup”."
        ),
    )


def analogy(language: str) -> Screen:
    space = facts.royal_vectors()
    words = WordSum(((1, "king"), (-1, "man"), (1, "woman")))
    ranking = space.nearest_to_sum(words.added, words.taken, len(space.words))
    offered = {word: value for word, value in sorted(ranking) if word in ("boy", "girl", "queen", "rules")}
    colours = {space.find(word): "muted" for word in offered} | {
        space.find(word): "accent" for _, word in words.terms
    }
    chart = replace(word_map(space, colours, fit_projection(space.unit[list(colours)]), words), to_scale=True)
    viewing = Viewing(language, DECIMALS)
    return Screen(
        says=[
            msg(
                "Trained rows are compared by their cosine: 1 if they point the same way, and 0 if they are "
                "at right angles."
            ),
            msg(
                "Directions have meaning too. These rows were trained on sentences such as “mister king "
                "rules” and “madam woman works”, then scaled to length 1 and flattened by PCA. Take the step "
                "from “man” to “king”, but start at “woman”."
            ),
        ],
        shows=[
            chart_part("chart", chart, language, lines=18),
            part("choices"),
            part("cosines", worked={word: cosine.content(space, words, word, viewing) for word in offered}),
        ],
        asks=msg(
            "Which word has the highest cosine with king − man + woman? Choose one to see the arithmetic."
        ),
        goals=[goal("chosen", words=[ranking[0][0]])],
        replies={
            word: msg("The cosine of “{word}” is {cosine}.", word=word, cosine=format_number(value, DECIMALS))
            for word, value in offered.items()
        },
        answer=msg(
            "In this text, “king” is used with “rules” where “man” is used with “works”. “queen” and “woman” "
            "differ in the same way, so the same step leads from “woman” to “queen”. That is an analogy."
        ),
    )


def cheap(language: str) -> Screen:
    sampled = editing.change(LESSON, objective="negative_sampling", negative=2)
    traces = {"softmax": step(LESSON), "negative_sampling": step(sampled)}
    costs = {name: step_cost(trace).multiplications_at_real_size for name, trace in traces.items()}
    ways = [
        {
            "name": name,
            "title": CONVENTIONS["objective"][name].name,
            "scored": trace.axes_of("u")[0].labels,
            "cost": msg("{count:,}", count=costs[name]),
            "working": msg(
                "Each of {scores:,} scores takes {dim} multiplications, three times: forward, backward and "
                "in the update. The context adds a few more.",
                scores=round(scores_at_real_size(trace)),
                dim=REAL_DIM,
            ),
        }
        for name, trace in traces.items()
    ]
    caption = msg(
        "multiplications for one step, with {words:,} words of {dim} numbers each",
        words=REAL_VOCABULARY,
        dim=REAL_DIM,
    )
    return Screen(
        says=[
            msg(
                "The softmax scores every word of the vocabulary at every step. With a real vocabulary, that "
                "is far too slow."
            ),
            msg(
                "Negative sampling asks an easier question. It scores only the target and a few words drawn "
                "at random, and learns to say yes to the target and no to the rest."
            ),
        ],
        shows=[part("gap"), part("ways", ways=ways, caption=caption)],
        asks=msg("How much work does that save? Switch to negative sampling."),
        goals=[goal("chosen", words=["negative_sampling"])],
        answer=msg(
            "A step needs about {times:,} times fewer multiplications, and their number no longer grows with "
            "the vocabulary. That is how word2vec can learn from billions of words.",
            times=int(float(f"{costs['softmax'] / costs['negative_sampling']:.2g}")),
        ),
    )
