"""A Run as the content of the player. web/player/ declares the shapes."""

import base64
from collections.abc import Container
from typing import Any

import numpy as np

from cbow_core.base.numerals import format_number
from cbow_core.lesson.parameters import Parameter
from cbow_core.lesson.word_order import words_before
from cbow_core.models.word2vec.step import step
from cbow_core.models.word2vec.trace import Trace
from cbow_core.plots.runs import WordsView, word_views
from cbow_core.training.review import Review, loss_text
from cbow_core.training.run import Frame, Run
from cbow_core.vectors.projection import Projection
from cbow_core.vectors.questions import WordSum
from cbow_core.vectors.space import Floats

HEATMAP_WORDS, HEATMAP_DIMS = 60, 16
PREDICTIONS = 5


def player_content(review: Review) -> dict[str, Any]:
    """All that depends on the run alone."""
    run = review.run
    lesson, trace = run.schedule.lesson, step(run.trained)
    frames = zip(run.frames, review.losses, strict=True)
    return {
        "words": lesson.vocabulary,
        "frames": [_frame(run, frame) | {"textLoss": loss_text(loss)} for frame, loss in frames],
        "steps": run.steps,
        "epochs": run.schedule.epochs,
        "perEpoch": run.schedule.per_epoch,
        "heatmaps": [_heatmap(run, trace, each) for each in lesson.parameters],
        "measure": run.schedule.model.objective.measure,
        "comparison": review.comparison,
        "warning": review.warning,
        "remarks": review.remarks,
    }


def _packed(numbers: Floats) -> dict[str, Any]:
    data = base64.b64encode(numbers.astype("<f4").tobytes()).decode()
    return {"shape": numbers.shape, "largest": float(np.abs(numbers).max()), "data": data}


def _heatmap(run: Run, trace: Trace, parameter: Parameter) -> dict[str, Any]:
    """A matrix has a column for each word and a row for each dimension; a vector is one row."""
    values, axes = (
        np.array([frame.weights[parameter.name] for frame in run.frames]),
        trace.axes_of(parameter.name),
    )
    if len(axes) == 1:
        values = values[:, :, None]
    elif parameter.axes[0] == "dim":
        values, axes = values.swapaxes(1, 2), axes[::-1]
    shown = values[:, :HEATMAP_WORDS, :HEATMAP_DIMS]
    return {
        "symbol": parameter.symbol,
        "labels": axes[0].labels[:HEATMAP_WORDS],
        "isPart": shown.shape != values.shape,
        "block": _packed(shown),
    }


def views_content(
    run: Run, words: WordSum | None, language: str, wanted: Container[str] | None = None
) -> dict[str, Any]:
    """Every view of the words by name. One that is not `wanted` is None."""
    views = {
        name: view_content(view, language) if wanted is None or name in wanted else None
        for name, view in word_views(run, words).items()
    }
    return {"views": views}


def view_content(view: WordsView, language: str) -> dict[str, Any]:
    """The tracks are sent once, in up to three coordinates, from which each picture takes its own."""
    flat = view.projection(2)
    widest = view.projection(3) if len(flat.centre) >= 3 else flat

    def picture(projection: Projection) -> dict[str, Any]:
        return {
            "figure": view.chart(projection).spec(language),
            "description": projection.description
            if len(projection.centre) > len(projection.axis_titles)
            else "",
            "directions": (projection.directions.T @ widest.directions).tolist(),
            "offset": projection(widest.centre).tolist(),
        }

    return {
        "tracks": {uid: _packed(widest(track)) for uid, track in view.tracks.items()},
        "flat": picture(flat),
        "in3d": None if widest is flat else picture(widest),
    }


def _frame(run: Run, frame: Frame) -> dict[str, Any]:
    """The example that these weights meet next, and what they make of it."""
    model, example = run.schedule.model, run.schedule.example(frame.step)
    words = {"context": example.context, "target": (example.target,)}
    chances = model.predict(words[model.fed], frame.weights)
    answers = dict.fromkeys(model.ids(words[model.predicted]).tolist())
    shown = list(answers | dict.fromkeys(np.argsort(-chances, kind="stable")[:PREDICTIONS].tolist()))
    givens = model.givens(example, model.lesson.draw + frame.step)
    (loss,) = model.plan.program("loss")(**givens, **frame.weights)
    return {
        "step": frame.step,
        "context": example.context,
        "target": example.target,
        "before": words_before(model.lesson, run.schedule.batch(frame.step).start),
        "batch": len(run.schedule.batch(frame.step)),
        "loss": loss_text(float(loss)),
        "rate": f"{run.schedule.rate(frame.step):.4g}",
        "predictions": [
            {
                "word": model.lesson.vocabulary[word],
                "size": round(float(chances[word]), 3),
                "text": format_number(float(chances[word]), 3),
                "role": model.predicted if word in answers else None,
            }
            for word in sorted(shown[:PREDICTIONS], key=lambda word: -chances[word])
        ],
    }
