"""A run as the task of a job. A worker starts sooner for not importing Streamlit."""

import uuid
from dataclasses import dataclass
from typing import Any, NamedTuple

from cbow_core.base import progress
from cbow_core.lesson import Lesson
from cbow_core.plots import animation
from cbow_core.plots.offline import offline_html
from cbow_core.training.review import Review, Suggestion
from cbow_core.training.run import Run, train
from cbow_core.vectors.questions import WordSum


class Settings(NamedTuple):
    epochs: int
    decay: bool
    shuffle: bool


@dataclass(frozen=True)
class Shown:
    review: Review
    settings: Settings
    content: dict[str, Any]
    suggestion: Suggestion | None

    @property
    def run(self) -> Run:
        return self.review.run


def made(lesson: Lesson, settings: Settings) -> Shown:
    review = Review.of(train(lesson, **settings._asdict(), progress=progress.report))
    content = animation.player_content(review) | {"id": uuid.uuid4().hex}
    return Shown(review, settings, content, review.suggestion)


def with_every_view(content: dict[str, Any], run: Run, words: WordSum | None, language: str) -> str:
    """The offline file cannot ask the server for another view."""
    return offline_html(content | animation.views_content(run, words, language), language)
