"""A run's words as a chart of its last frame, with the tracks along which the player moves them."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from cbow_core.base.messages import InputError, excerpt, msg
from cbow_core.base.numerals import Array
from cbow_core.models.word2vec.step import step
from cbow_core.plots.chart import Axis, Chart, Mark
from cbow_core.plots.losses import epoch_loss
from cbow_core.plots.marks import Dot, dots, line
from cbow_core.plots.words import Walk, walk, walk_marks
from cbow_core.training.review import Review
from cbow_core.training.run import Run
from cbow_core.vectors.projection import Projection, fit_projection
from cbow_core.vectors.questions import WordSum
from cbow_core.vectors.space import Floats

if TYPE_CHECKING:
    import plotly.graph_objects as go

LABELLED_WORDS = 60
ROOM_FOR_LABELS = 0.06


@dataclass(frozen=True)
class Cloud:
    """Vectors through a run, as frame × owner × dimension."""

    owners: tuple[str, ...]
    vectors: Array
    labelled: frozenset[int]


@dataclass(frozen=True)
class WordsView:
    # The "filled" dots, the "hollow" ones, or both.
    clouds: dict[str, Cloud]
    words: WordSum | None = None

    @property
    def tracks(self) -> dict[str, Floats]:
        """The points of each moving mark at each frame, by the mark's `uid`."""
        tracks: dict[str, Floats] = {uid: cloud.vectors for uid, cloud in self.clouds.items()}
        if self.words:
            cloud = self.clouds["filled"]
            tracks |= walk(self.words, lambda word: cloud.vectors[:, cloud.owners.index(word)])._asdict()
        return tracks

    def projection(self, axes: int) -> Projection:
        """One for the whole run, so that only the words move."""
        return fit_projection(np.hstack([cloud.vectors for cloud in self.clouds.values()]), axes=axes)

    def chart(self, projection: Projection) -> Chart:
        tracks = {uid: projection(track) for uid, track in self.tracks.items()}
        every = np.hstack(list(tracks.values()))
        low, high = every.min(axis=(0, 1)), every.max(axis=(0, 1))
        widest = (high - low).max() or np.abs(high).max() or 1
        # Space is drawn as a cube, so its axes must be equally long.
        reach = ROOM_FOR_LABELS * widest + (widest if len(low) == 3 else high - low) / 2
        spans = zip((low + high) / 2 - reach, (low + high) / 2 + reach, strict=True)
        nowhere = np.empty((0, len(low)))
        marks = [
            line(nowhere, "muted", faint=True) | {"uid": "trails", "opacity": 0.35},
            line(nowhere, "negative") | {"uid": "followed", "hoverinfo": "skip", "hovertemplate": ""},
            *(_dots(uid, cloud, tracks[uid][-1]) for uid, cloud in self.clouds.items()),
        ]
        if self.words:
            marks += walk_marks(self.words, Walk(*(tracks[uid][-1] for uid in Walk._fields)))
        axes = [Axis(title, span) for title, span in zip(projection.axis_titles, spans, strict=True)]
        return Chart(msg("The words' vectors"), axes, marks, to_scale=True)


def _dots(uid: str, cloud: Cloud, points: Floats) -> Mark:
    colour = "muted" if uid == "hollow" else "ink"
    each = (
        Dot(point, owner, colour, labelled=row in cloud.labelled)
        for row, (owner, point) in enumerate(zip(cloud.owners, points, strict=True))
    )
    return dots(*each, hollow=uid == "hollow") | {"uid": uid}


def word_views(run: Run, words: WordSum | None = None) -> dict[str, WordsView]:
    """W_in, with a sum of words if one is given; W_out; both; and their mean where both are the words'."""
    lesson, trace = run.schedule.lesson, step(run.trained)
    frequent = frozenset(np.argsort(-np.array(lesson.frequencies), kind="stable")[:LABELLED_WORDS].tolist())
    inputs = Cloud(lesson.vocabulary, np.array([frame.weights["w_in"] for frame in run.frames]), frequent)
    owners = trace.axes_of("w_out")[1]
    of_words = owners is trace.axes["word"]
    outputs = Cloud(
        owners.labels,
        np.array([frame.weights["w_out"].T for frame in run.frames]),
        frequent if of_words else frozenset(range(LABELLED_WORDS)),
    )
    views = {
        "in": WordsView({"filled": inputs}, words),
        "out": WordsView({"hollow": outputs}),
        "both": WordsView({"hollow": outputs, "filled": inputs}),
    }
    if of_words:
        mean = Cloud(inputs.owners, (inputs.vectors + outputs.vectors) / 2, frequent)
        views["mean"] = WordsView({"filled": mean})
    return views


def run_figure(run: Run, kind: str) -> "go.Figure":
    if kind == "loss":
        return epoch_loss(Review.of(run)).figure()
    if kind not in ("words", "3d"):
        raise InputError(msg("“{kind}” is no kind of plot. Choose words, 3d or loss.", kind=excerpt(kind)))
    if kind == "3d" and run.schedule.lesson.dim < 3:
        raise InputError(msg("A view in 3-D needs a dimension of at least 3."))
    view = word_views(run)["in"]
    return view.chart(view.projection(3 if kind == "3d" else 2)).figure()
